"""The stage of a story. Its figure shows marks, which come from running the story on another."""

import time
from collections.abc import Generator
from contextlib import closing

from figreel.authoring.figure import SceneFigure
from figreel.authoring.story import Story
from figreel.marks.artist import MarksArtist
from figreel.rendering.figures import story_figure
from figreel.rendering.margins.story_layout import remove_engine
from figreel.rendering.plan import Plan
from figreel.rendering.stages.observer import Observer
from figreel.rendering.stages.stage import Stage
from figreel.rendering.stories.storyboard import Storyboard


class StoryStage(Stage):
    def __init__(self, plan: Plan, observer: Observer) -> None:
        super().__init__(plan)
        assert plan.outline
        self._observer = observer
        self.storyboard = Storyboard(plan.outline, plan.outline.positions)
        self._still_storyboard: Storyboard | None = None
        with self.running():
            remove_engine(self.figure)
            self.figure.patch.set_visible(False)  # the marks have the story's own background
            size = plan.page.width, plan.page.height
            self._marks = MarksArtist(size, self.figure.page_transform)
            self.figure.add_artist(self._marks)

    def prepare(self) -> None:
        started = time.perf_counter()
        with self.running():
            for index, figure in self.run():
                self._observer.on_story_step(self.storyboard.values[index], figure)
            self._record_still()
        self.seconds_to_record = time.perf_counter() - started

    def run(self) -> Generator[tuple[int, SceneFigure], None, None]:
        """Record the steps, and yield the live figure at each. Call it inside `running`."""
        return self._record(self.storyboard, self._observer)

    def _record_still(self) -> None:
        """A still between two frames takes one more call of `during`. That is made in a run of its
        own, since it would push a simulation on, and so change all the frames that follow."""
        outline, position = self.plan.outline, self.plan.still_cue.position
        assert outline
        step = self.storyboard.step_at(position)
        is_recorded = position in outline.positions or position in self.storyboard.values
        if is_recorded or not self.storyboard.has_live_move(step):
            return
        earlier = [frame for frame in outline.positions if frame < position]
        self._still_storyboard = Storyboard(outline, [*earlier, position])
        with closing(self._record(self._still_storyboard, Observer())) as steps:
            for index, _ in steps:
                if index == step:
                    break

    def _record(
        self, storyboard: Storyboard, observer: Observer
    ) -> Generator[tuple[int, SceneFigure], None, None]:
        plan = self.plan
        assert isinstance(plan.scene, Story)
        figure = story_figure(plan.page, self._environment, plan.heading, plan.drawn_captions)
        recording = storyboard.record(plan.scene, figure, plan.style, observer.placing_labels)
        with closing(recording):
            yield from recording

    def _show(self, position: float) -> None:
        storyboard = self.storyboard
        if self._still_storyboard and position == self.plan.still_cue.position:
            storyboard = self._still_storyboard
        self._marks.layers = storyboard.layers_at(position)
        self._marks.stale = True
