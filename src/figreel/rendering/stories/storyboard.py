"""The recorded states of a story, and the marks at any position between them."""

import bisect
from collections.abc import Callable, Generator, Sequence
from contextlib import AbstractContextManager
from functools import lru_cache

from figreel.authoring.figure import SceneFigure
from figreel.authoring.motion import HintBook
from figreel.authoring.story import Story
from figreel.authoring.style import Style
from figreel.authoring.timeline import Step
from figreel.errors import SceneError
from figreel.marks.model import Marks
from figreel.marks.recording import MarkRecorder
from figreel.marks.state import State
from figreel.rendering.margins.story_layout import held_still
from figreel.rendering.stories.hinting import hints_now, with_highlight
from figreel.rendering.stories.live_move import LiveMove
from figreel.rendering.stories.run import run_story
from figreel.rendering.stories.survey import Outline
from figreel.transitions.matching import Hints
from figreel.transitions.transition import Transition


class Storyboard:
    def __init__(self, outline: Outline, positions: Sequence[float]) -> None:
        """`positions` are those that will be shown, in order. `during` is called at each."""
        self._outline, self._positions = outline, positions
        self.values = [float(step.value or 0) for step in outline.steps]
        self.states: list[State] = []
        self._hints: list[Hints] = []
        self._live_moves: dict[int, LiveMove] = {}
        self.transition: Callable[[int], Transition] = lru_cache(maxsize=2)(self._transition)
        """The way into the step of this index."""

    def record(
        self,
        story: Story,
        figure: SceneFigure,
        style: Style,
        placing_labels: Callable[[SceneFigure], AbstractContextManager[None]],
    ) -> Generator[int, None, None]:
        """Runs the story. Yields each step's index while the figure shows it."""
        book, recorder = HintBook(figure), MarkRecorder(figure)

        def take(index: int) -> State:
            self._outline.layout.apply(figure, index)
            with held_still(figure):
                if figure.layout_callbacks:
                    with placing_labels(figure):
                        figure.run_layout_callbacks()
                return with_highlight(recorder.record(), book, recorder)

        for index, step in enumerate(run_story(story, figure, style, book)):
            self._require_as_surveyed(story, index, step)
            if step.during:
                move = self._live_moves[index] = LiveMove()
                for share in self._shares(index):
                    step.during(share)
                    move.add(share, take(index))
                step.during(1.0)
            self.states.append(take(index))
            earlier = self._hints[-1] if self._hints else {}
            self._hints.append(hints_now(book, recorder, earlier))
            figure.is_laid_out = figure.get_layout_engine() is not None
            with held_still(figure):
                yield index
        self._require_as_surveyed(story, len(self.states), None)

    def step_at(self, position: float) -> int:
        """The index of the step that is shown, or that is being moved to."""
        return min(bisect.bisect_left(self.values, position), len(self.values) - 1)

    def is_highlighted(self, index: int) -> bool:
        return any(hint.is_highlighted for hint in self._hints[index].values())

    def has_live_move(self, index: int) -> bool:
        return index in self._live_moves

    def layers_at(self, position: float) -> list[Marks]:
        index = self.step_at(position)
        start, stop = self._span(index)
        share = (position - start) / (stop - start)
        if share >= 1 or not (index or index in self._live_moves):
            return [group.marks for group in self.states[index].groups]
        if index not in self._live_moves:
            return self.transition(index).at(share)
        move = self._live_moves[index]
        now = move.at(share)
        before = move.origin(self.states[index - 1], now) if index else None
        if before is None:
            return [group.marks for group in now.groups]
        return Transition(before, now, *self._hints[index - 1 : index + 1]).at(share)

    def _transition(self, index: int) -> Transition:
        old, new = self.states[index - 1 : index + 1]
        if index in self._live_moves:
            new = self._live_moves[index].at(0)
        return Transition(old, new, *self._hints[index - 1 : index + 1])

    def _span(self, index: int) -> tuple[float, float]:
        return self.values[index - 1] if index else self.values[0] - 1, self.values[index]

    def _shares(self, index: int) -> list[float]:
        start, stop = self._span(index)
        first, last = (
            bisect.bisect_right(self._positions, start),
            bisect.bisect_left(self._positions, stop),
        )
        return [
            0.0,
            *((position - start) / (stop - start) for position in self._positions[first:last]),
        ]

    def _require_as_surveyed(self, story: Story, index: int, step: Step | None) -> None:
        expected = self._outline.steps[index : index + 1]
        found = () if step is None else (step,)
        if [(s.value, s.caption) for s in expected] != [(s.value, s.caption) for s in found]:
            raise SceneError(
                f"{story.name} is not repeatable: run again, its step {index + 1} came out "
                "differently. Seed every random generator, as in np.random.default_rng(1), and let "
                "draw start from fresh data each time."
            )
