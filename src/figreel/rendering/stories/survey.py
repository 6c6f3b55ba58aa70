"""A first run of a story, which finds its steps and its layout."""

import dataclasses
from collections.abc import Callable, Sequence
from typing import NamedTuple

from figreel.authoring.figure import SceneFigure
from figreel.authoring.motion import HintBook
from figreel.authoring.story import Story
from figreel.authoring.style import Style
from figreel.authoring.timeline import Step, Timeline
from figreel.rendering.margins.story_layout import StoryLayout
from figreel.rendering.stories.run import run_story


class Outline(NamedTuple):
    steps: tuple[Step, ...]
    """As yielded, with their values filled in and without `during`, which holds on to a figure."""
    timeline: Timeline
    layout: StoryLayout


def survey(
    story: Story,
    style: Style,
    new_figure: Callable[[Sequence[str]], SceneFigure],
    has_captions: bool,
) -> Outline:
    """`new_figure` gives a figure with room left for these captions."""
    captions: list[str] = []
    if has_captions:  # the room that they take must be known before anything is laid out
        figure = new_figure([])
        draft = _timeline(story, list(run_story(story, figure, style, HintBook(figure))))
        captions = [leg.caption for leg in draft.legs]
    figure, layout = new_figure(captions), StoryLayout()
    steps: list[Step] = []
    for step in run_story(story, figure, style, HintBook(figure)):
        for share in (0.0, 0.5, 1.0) if step.during else (1.0,):
            if step.during:
                step.during(share)
            layout.survey(figure, len(steps))
            figure.run_layout_callbacks()
        steps.append(step)
    plain = tuple(dataclasses.replace(step, during=None) for step in steps)
    return Outline(plain, _timeline(story, steps), layout)


def _timeline(story: Story, steps: list[Step]) -> Timeline:
    timed = [dataclasses.replace(step, during=None) for step in steps]
    if steps[0].during:  # there is no step before it, so it starts from its own share 0
        timed.insert(0, Step((steps[0].value or 0) - 1, stop=False))
    return Timeline.steps(timed, hold=story.hold, move=story.move, easing=story.easing)
