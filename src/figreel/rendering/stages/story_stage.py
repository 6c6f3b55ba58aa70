"""The stage of a story. Its figure shows marks, which come from running the story on another."""

from collections.abc import Generator
from contextlib import closing

from figreel.authoring.figure import SceneFigure
from figreel.authoring.story import Story
from figreel.marks.artist import MarksArtist
from figreel.rendering.figures import NewFigure, story_figure
from figreel.rendering.plan import Plan
from figreel.rendering.stages.observer import Observer
from figreel.rendering.stages.stage import Stage
from figreel.rendering.stories.storyboard import Storyboard


class StoryStage(Stage):
    def __init__(self, plan: Plan, new_figure: NewFigure, observer: Observer) -> None:
        super().__init__(plan, new_figure)
        assert plan.outline
        self._observer = observer
        cues = [*plan.timeline.cues(plan.options.fps), *plan.timeline.landmarks, plan.still_cue]
        self.storyboard = Storyboard(plan.outline, sorted({cue.position for cue in cues}))
        with self.running():
            self.figure.set_layout_engine(None)
            self.figure.patch.set_visible(False)  # the marks have the story's own background
            size = plan.page.width, plan.page.height
            self._marks = MarksArtist(size, self.figure.page_transform)
            self.figure.add_artist(self._marks)

    def prepare(self) -> None:
        with self.running():
            for index, figure in self.run():
                self._observer.on_story_step(self.storyboard.values[index], figure)

    def run(self) -> Generator[tuple[int, SceneFigure], None, None]:
        """Record the steps, and yield the live figure at each. Call it inside `running`."""
        plan = self.plan
        assert isinstance(plan.scene, Story)
        figure = story_figure(plan.page, self._environment, plan.heading, plan.drawn_captions)
        recording = self.storyboard.record(
            plan.scene, figure, plan.style, self._observer.placing_labels
        )
        with closing(recording):
            for index in recording:
                yield index, figure

    def _show(self, position: float) -> None:
        self._marks.layers = self.storyboard.layers_at(position)
        self._marks.stale = True
