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
from figreel.marks.model import Marks
from figreel.marks.recording import MarkRecorder
from figreel.marks.state import State
from figreel.rendering.margins.story_layout import held_still
from figreel.rendering.stories.hinting import highlighted, hints_now, with_highlight
from figreel.rendering.stories.live_move import LiveMove
from figreel.rendering.stories.run import run_story
from figreel.rendering.stories.shares import shares, span
from figreel.rendering.stories.survey import Outline, not_repeatable
from figreel.transitions.matching import Hints
from figreel.transitions.transition import Transition


class Storyboard:
    def __init__(self, outline: Outline, positions: Sequence[float]) -> None:
        """`during` is called at each of `positions`, which are in order."""
        self._outline, self._positions = outline, positions
        self.values = [float(step.value or 0) for step in outline.steps]
        self.states: list[State] = []
        """As drawn, before any highlight."""
        self._hints: list[Hints] = []
        self._live_moves: dict[int, LiveMove] = {}
        self.transition: Callable[[int], Transition] = lru_cache(maxsize=2)(self._transition)
        """The way into the step of this index."""

    def record(
        self,
        story: Story,
        given: SceneFigure,
        style: Style,
        placing_labels: Callable[[SceneFigure], AbstractContextManager[None]],
    ) -> Generator[tuple[int, SceneFigure], None, None]:
        """Runs the story. Yields each step's index, and the figure that shows it meanwhile."""
        book, recorder = HintBook(given), MarkRecorder(given)

        def take(figure: SceneFigure, index: int) -> State:
            self._outline.layout.apply(figure, index)
            with held_still(figure):
                if figure.layout_callbacks:
                    with placing_labels(figure):
                        figure.run_layout_callbacks()
                return recorder.record()

        for index, (step, figure) in enumerate(run_story(story, given, style, book)):
            recorder.follow(figure)
            self._require_as_surveyed(story, index, step)
            if step.during:
                move = self._live_moves[index] = LiveMove(take(figure, index))
                for share in shares(self._positions, *span(self.values, index)):
                    step.during(share)
                    move.add(share, take(figure, index))
            self.states.append(take(figure, index))
            earlier = self._hints[-1] if self._hints else {}
            self._hints.append(hints_now(book, recorder, earlier))
            figure.is_laid_out = figure.get_layout_engine() is not None
            with held_still(figure):
                yield index, figure
        self._require_as_surveyed(story, len(self.states), None)

    def step_at(self, position: float) -> int:
        """The index of the step that is shown, or that is being moved to."""
        return min(bisect.bisect_left(self.values, position), len(self.values) - 1)

    def is_highlighted(self, index: int) -> bool:
        return bool(highlighted(self._hints[index]))

    def has_live_move(self, index: int) -> bool:
        return index in self._live_moves

    def layers_at(self, position: float) -> list[Marks]:
        index = self.step_at(position)
        start, stop = span(self.values, index)
        share = (position - start) / (stop - start)
        if share >= 1 or not (index or index in self._live_moves):
            return self._layers(self.states[index], index)
        if index not in self._live_moves:
            return self.transition(index).at(share)
        move = self._live_moves[index]
        now = move.at(share)
        if not index:
            return self._layers(now, index)
        before = move.origin(self.states[index - 1], now)
        old_hints, new_hints = self._hints[index - 1 : index + 1]
        if before is now and highlighted(old_hints) == highlighted(new_hints):
            return self._layers(now, index)
        return self._between(before, now, index).at(share)

    def _layers(self, state: State, index: int) -> list[Marks]:
        return [group.marks for group in with_highlight(state, self._hints[index]).groups]

    def _transition(self, index: int) -> Transition:
        new = self._live_moves[index].start if index in self._live_moves else self.states[index]
        return self._between(self.states[index - 1], new, index)

    def _between(self, old: State, new: State, index: int) -> Transition:
        old_hints, new_hints = self._hints[index - 1 : index + 1]
        old, new = with_highlight(old, old_hints), with_highlight(new, new_hints)
        return Transition(old, new, old_hints, new_hints)

    def _require_as_surveyed(self, story: Story, index: int, step: Step | None) -> None:
        expected = self._outline.steps[index : index + 1]
        found = () if step is None else (step,)
        if [(s.value, s.caption) for s in expected] != [(s.value, s.caption) for s in found]:
            raise not_repeatable(story, f"its step {index + 1}")
