"""The stage of a still, or of a scene that moves by `update(position)`."""

import inspect
from typing import Any

import numpy as np

from figreel.authoring.seeding import Generators, seeded
from figreel.authoring.timeline import Cue
from figreel.frames.camera_choice import camera_for
from figreel.rendering.adoption import figure_in
from figreel.rendering.margins.layout import Layout
from figreel.rendering.margins.survey import Limits, view_limits, visit_moves
from figreel.rendering.plan import Plan
from figreel.rendering.scene_figures import SceneFigures
from figreel.rendering.stages.observer import Observer
from figreel.rendering.stages.stage import Recordings, Stage

_LAYOUT_ROUNDS = 3


class SceneStage(Stage):
    def __init__(self, plan: Plan, skip_history_check: bool, observer: Observer) -> None:
        super().__init__(plan)
        self._skip_history_check, self._observer = skip_history_check, observer
        with self.running():
            self._figures = SceneFigures(plan.scene, self.figure)
            with self._figures.in_pyplot(), seeded():
                self._update: Any = plan.scene.draw(self.figure, plan.style)
                returned = None if plan.is_animated else figure_in(self._update)
            if inspect.isgenerator(self._update):
                raise TypeError("draw has a `yield`, so the class must derive from Story")
            if plan.is_animated and not callable(self._update):
                raise TypeError("draw must end with `return update`, a function of the position")
            self._figures.choose(returned)
            if self._figures.shown is not self.figure:
                self.figure = self._figures.shown
                self.camera = camera_for(self.figure, plan.page.dpi)
            if tuple(self.figure.get_size_inches()) != plan.page.inches:
                raise ValueError("draw must not resize the figure: set the scene's `aspect`")
        # Random numbers in `update` must come out differently each time, so that they are refused.
        self._environment.generators = Generators(None)

    def prepare(self) -> None:
        """Lay out once. The same tour shows whether `update` depends on earlier frames."""
        with self.running(), self.camera.measuring():
            first = self.plan.timeline.landmarks[0]
            self.seek(first)
            with self.running(first):
                layout = Layout(self.figure)
            if self.plan.is_animated:
                seen = self._survey(layout, self._probes())
                if len(seen) > 1:
                    seen.popitem()  # comparing it straight away would show nothing
                self.require_unchanged(seen)
            self._make_room(layout)
            self.figure.is_laid_out = layout.is_automatic
            if self.figure.layout_callbacks:
                self.seek(self.plan.still_cue)
                with self._observer.placing_labels(self.figure):
                    with self._figures.in_pyplot():
                        self.figure.run_layout_callbacks()
                    self.seek(self.plan.still_cue)
            self._figures.require_drawing()

    def _show(self, position: float) -> None:
        if self.plan.is_animated:
            with self._figures.in_pyplot():
                self._update(position)
            self._figures.refuse_new("update")
            self._figures.note_drawing()

    def _make_room(self, layout: Layout) -> None:
        for rounds_left in reversed(range(_LAYOUT_ROUNDS)):
            if self.plan.is_animated:
                self.seek(layout.fullest or self.plan.timeline.landmarks[0])
            has_moved = layout.make_room()
            # Axes of another size choose other ticks, which may be wider again.
            if not (has_moved and layout.has_moving_limits and rounds_left):
                break
            self._survey(layout, set())

    def _survey(self, layout: Layout, probes: set[Cue]) -> Recordings:
        """Show the layout the whole clip. Returns the probes as they were drawn on the way."""
        landmarks = set(self.plan.timeline.landmarks)
        seen, limits = {}, {}
        for cue in self._tour():
            with self.running(cue):
                if cue in probes:
                    seen[cue] = self.record(cue)
                else:
                    self.seek(cue)
                if cue in landmarks:
                    layout.survey(cue)
                    limits[cue] = view_limits(self.figure)

        def visit(cue: Cue) -> Limits:
            with self.running(cue):
                self.seek(cue)
                layout.survey_if_new(cue)
                return view_limits(self.figure)

        if layout.is_automatic:
            visit_moves(self.plan.timeline, limits, visit)
        return seen

    def _tour(self) -> list[Cue]:
        """The landmarks, and a moment in the first move between two steps."""
        first, *rest = self.plan.timeline.landmarks
        if rest and rest[0].step and self.plan.timeline.legs[1].move:
            rest.insert(0, Cue((first.position + rest[0].position) / 2, 1))
        return [first, *rest]

    def _probes(self) -> set[Cue]:
        """What to draw on the way out and again on the way back. A short clip affords few."""
        if self._skip_history_check:
            return set()
        tour = self._tour()
        count = int(np.clip(self.plan.timeline.duration / 2, 2, 8))
        return {*tour[:2], *(tour[round(i)] for i in np.linspace(0, len(tour) - 1, count))}
