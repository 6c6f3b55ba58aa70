"""A first run of a story, which finds its steps and its layout."""

import dataclasses
import inspect
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from figreel.authoring.figure import SceneFigure
from figreel.authoring.motion import HintBook
from figreel.authoring.story import Story
from figreel.authoring.style import Style
from figreel.authoring.timeline import Easing, Step, Timeline
from figreel.errors import SceneError
from figreel.rendering.margins.story_layout import StoryLayout
from figreel.rendering.stories.run import run_story
from figreel.rendering.stories.shares import frame_positions, shares, span

_MOST_RUNS = 12


class Outline(NamedTuple):
    steps: tuple[Step, ...]
    """As yielded, with their values filled in and without `during`, which holds on to a figure."""
    timeline: Timeline
    layout: StoryLayout
    positions: list[float]
    """Those of the frames, in order, if any step has a `during`. It is called at each."""


def survey(
    story: Story,
    style: Style,
    new_figure: Callable[[Sequence[str]], SceneFigure],
    has_captions: bool,
    fps: float,
) -> Outline:
    """`new_figure` gives a figure with room left for these captions.

    The layout depends on the captions. A `during` that steps a simulation must be called once a
    frame, and may in turn decide captions and steps. So the story is run until these agree.
    """
    captions: list[str] = []
    positions: list[float] = []
    for attempt in range(_MOST_RUNS):
        is_draft = has_captions and attempt == 0  # its layout would not be used
        outline = _run(story, style, new_figure(captions), positions, fps, is_draft)
        found = [leg.caption for leg in outline.timeline.legs] if has_captions else []
        if (found, outline.positions) == (captions, positions):
            return outline
        captions, positions = found, outline.positions
    raise not_repeatable(story, "its steps")


def not_repeatable(story: Story, what: str) -> SceneError:
    return SceneError(
        f"{story.name} is not repeatable: run again, {what} came out differently. Let draw "
        "start from fresh data each time, make its random generators inside it, and keep the "
        "clock out of it."
    )


def _run(
    story: Story,
    style: Style,
    given: SceneFigure,
    positions: list[float],
    fps: float,
    is_draft: bool,
) -> Outline:
    """`positions` are those that the run before found."""
    layout = StoryLayout()
    steps: list[Step] = []
    values: list[float] = []
    with_during: list[int] = []
    for index, (step, figure) in enumerate(run_story(story, given, style, HintBook(given))):
        values.append(step.value or 0)
        calls = [1.0]
        if step.during:
            with_during.append(index)
            start, stop = span(values, index)
            calls = shares(positions, start, stop)
            if not positions or positions[-1] < stop:  # not timed yet, so this is a guess
                seconds = story.move if step.move is None else step.move
                calls = np.linspace(0, 1, max(round(seconds * fps), 1) + 1).tolist()
        for share in calls:
            if step.during:
                step.during(share)
            if not is_draft and share in (calls[0], calls[len(calls) // 2], calls[-1]):
                layout.survey(figure, index)
            figure.run_layout_callbacks()
        steps.append(dataclasses.replace(step, during=None))
    timed = steps
    if 0 in with_during:  # there is no step before it, so it starts from its own share 0
        timed = [Step(values[0] - 1, stop=False), *steps]
    timeline = Timeline.steps(timed, hold=story.hold, move=story.move, easing=_easing_of(story))
    found = frame_positions(timeline, fps) if with_during else []
    return Outline(tuple(steps), timeline, layout, found)


def _easing_of(story: Story) -> Easing:
    """Python makes a method of a function that is given as `easing = ...` in the class."""
    given = inspect.getattr_static(story, "easing")
    return given if inspect.isfunction(given) else story.easing  # type: ignore[misc, return-value]
