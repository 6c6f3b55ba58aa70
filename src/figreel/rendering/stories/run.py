"""Running a story's `draw`, one step at a time."""

import dataclasses
import inspect
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import Any

from figreel.authoring.figure import SceneFigure
from figreel.authoring.motion import HintBook
from figreel.authoring.seeding import Generators
from figreel.authoring.story import Story
from figreel.authoring.style import Style
from figreel.authoring.timeline import Step
from figreel.errors import SceneError, line_at
from figreel.rendering.adoption import figure_in
from figreel.rendering.scene_figures import SceneFigures

MOST_STEPS = 10_000


def run_story(
    story: Story, figure: SceneFigure, style: Style, book: HintBook
) -> Iterator[tuple[Step, SceneFigure]]:
    """Each step with its value filled in, and the figure that shows it meanwhile."""
    size = tuple(figure.get_size_inches())
    figures, generators = SceneFigures(story, figure), Generators()

    @contextmanager
    def running() -> Iterator[None]:
        with book.open(), figures.in_pyplot(), generators.active():
            yield

    def call_during(during: Callable[[float], object], share: float) -> None:
        """It may give hints too, such as new keys for the points that it has changed."""
        with running():
            during(share)
        figures.refuse_new("during")
        figures.note_drawing()
        book.require_on(figures.shown)
        book.check_keys()

    with running():
        generator: Any = story.draw(figure, style)
    if not inspect.isgenerator(generator):
        raise _without_yield(story)
    value, count = 0.0, 0
    with closing(generator):
        while True:
            book.begin_step()
            figures.forget_changes()
            with running():
                try:
                    given = next(generator)
                except StopIteration:
                    break
                named = figure_in(given)
            step, count = _as_step(None if named else given, generator), count + 1
            figures.choose(named)
            figure = figures.shown
            book.require_on(figure)
            if step.value is None:
                step = dataclasses.replace(step, value=value + 1)
            assert step.value is not None
            if count > 1 and step.value <= value:
                cause = f"A story's positions must rise, but {step.value:g} comes after {value:g}."
                raise _at_yield(cause, generator)
            if count > MOST_STEPS:
                cause = f"A story can have at most {MOST_STEPS:,} steps. Does this one ever end?"
                raise _at_yield(cause, generator)
            if tuple(figure.get_size_inches()) != size:
                raise _at_yield(
                    "draw must not resize the figure: set the story's `aspect`.", generator
                )
            book.check_keys()
            value = step.value
            if step.during:
                step = dataclasses.replace(step, during=partial(call_during, step.during))
            yield step, figure
    if not count:
        raise _without_yield(story)
    figures.require_drawing()


def _as_step(given: object, generator: Any) -> Step:
    if given is None or isinstance(given, str):
        return Step(caption=given or "")
    if not isinstance(given, Step):
        cause = f"A story yields nothing, a caption or a Step, not {type(given).__name__}."
        raise _at_yield(cause, generator)
    return given


def _at_yield(cause: str, generator: Any) -> SceneError:
    while inspect.isgenerator(generator.gi_yieldfrom):
        generator = generator.gi_yieldfrom
    frame = generator.gi_frame
    return SceneError(cause + line_at(frame.f_code.co_filename, frame.f_lineno))


def _without_yield(story: Story) -> SceneError:
    code = inspect.unwrap(type(story).draw).__code__
    return SceneError(
        f"{story.name} has no steps: its draw never reaches a `yield`. Put one after each state, "
        f"or make it a Scene.{line_at(code.co_filename, code.co_firstlineno)}"
    )
