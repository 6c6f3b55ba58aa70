"""Taking lint through a scene: every rule at each step, and cut-off text in between."""

import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, cast

from figreel.authoring.figure import SceneFigure
from figreel.authoring.scene import Scene
from figreel.checks.lint.findings import Fault, Finding
from figreel.checks.lint.measuring import Measurer
from figreel.checks.lint.moves import Look, cut_off_on_the_way, moves_of
from figreel.checks.lint.places import Place, places_in_figure, places_in_marks
from figreel.checks.lint.rules import Inspector
from figreel.rendering.options import Options
from figreel.rendering.plan import Plan
from figreel.rendering.scripts.scene import ScriptScene
from figreel.rendering.stages.observer import Observer
from figreel.rendering.stages.opening import open_stage
from figreel.rendering.stages.stage import Stage

if TYPE_CHECKING:
    from figreel.rendering.stages.story_stage import StoryStage


def lint(scene: Scene, options: Options) -> list[Finding]:
    """What is wrong anywhere in the scene, each thing once, whether it is waived or not."""
    plan = Plan.of(scene, options)
    tour = _Tour(plan)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        with open_stage(plan, observer=tour) as stage:
            if plan.outline:
                tour.follow_story(cast("StoryStage", stage))
            elif isinstance(scene, ScriptScene):
                tour.judge_move(list(tour.places.items()))
            else:
                tour.follow_timeline(stage)
    return tour.findings(options.name or scene.name)


class _Tour(Observer):
    def __init__(self, plan: Plan) -> None:
        self._plan, timeline = plan, plan.timeline
        self._measurer = Measurer(plan.page.width, plan.page.height, plan.page.dpi)
        self._moves = moves_of(timeline)
        self._steps = {rest.position for rest in timeline.rests}
        if not plan.outline:
            self._steps.add(timeline.landmarks[0].position)  # the start of a sweep
        self._inspected, self._measured = self._steps, set[float]()
        if isinstance(plan.scene, ScriptScene) and plan.is_animated:
            capture = plan.scene.origin.capture

            def frames_at(positions: Iterable[float]) -> set[float]:
                return {capture.positions[capture.index_at(each)] for each in positions}

            self._steps = frames_at(self._steps)
            self._inspected = frames_at(cue.position for cue in timeline.landmarks)
            self._measured = frames_at(cue.position for move in self._moves for cue in move)
        self._faults: dict[Fault, list[float]] = {}
        self._cut_in_moves: dict[str, list[float]] = {}
        self.places: dict[float, list[Place]] = {}

    def on_story_step(self, position: float, figure: SceneFigure) -> None:
        if position in self._inspected:
            self._inspect(position, figure)
        elif position in self._measured:
            self._measure(position, figure)

    def follow_timeline(self, stage: Stage) -> None:
        for cue in dict.fromkeys(self._plan.timeline.landmarks):
            with stage.running(cue):
                stage.seek(cue)
                self._inspect(cue.position, stage.figure)
        for move in self._moves:
            for cue in move:
                if cue.position not in self.places:
                    with stage.running(cue):
                        stage.seek(cue)
                        self._measure(cue.position, stage.figure)
            self.judge_move([(cue.position, self.places[cue.position]) for cue in move])

    def follow_story(self, stage: "StoryStage") -> None:
        for move in self._moves:
            looks = []
            for cue in move:
                with stage.running(cue):
                    layers = stage.storyboard.layers_at(cue.position)
                    looks.append((cue.position, list(places_in_marks(layers, self._measurer))))
            self.judge_move(looks)

    def judge_move(self, looks: list[Look]) -> None:
        for position, place in cut_off_on_the_way(looks):
            self._cut_in_moves.setdefault(place.words, []).append(position)

    def findings(self, name: str) -> list[Finding]:
        found = [
            Finding(name, *fault, tuple(positions) if self._plan.is_animated else ())
            for fault, positions in self._faults.items()
        ]
        cut_at_steps = [finding.texts[0] for finding in found if finding.rule == "cut-off"]
        for words, positions in self._cut_in_moves.items():
            # A story's marks are single lines of a text.
            if not any(f" {words} " in f" {text} " for text in cut_at_steps):
                where = tuple(dict.fromkeys(positions))
                found.append(Finding(name, "cut-off", (words,), "", where, is_mid_move=True))
        return found

    def _inspect(self, position: float, figure: SceneFigure) -> None:
        inspector = Inspector(self._plan, figure)
        self.places[position] = list(inspector.places.values())
        for fault in dict.fromkeys(inspector.faults()):
            # On the way, whether text is rightly cut off depends on where it is going.
            if fault.rule != "cut-off" or position in self._steps:
                self._faults.setdefault(fault, []).append(position)

    def _measure(self, position: float, figure: SceneFigure) -> None:
        self.places[position] = list(places_in_figure(figure, self._measurer).values())
