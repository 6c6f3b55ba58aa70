"""Looking on while a stage draws its scene."""

from contextlib import AbstractContextManager, nullcontext

from figreel.authoring.figure import SceneFigure


class Observer:
    """Checks and lint subclass this. As it is, it does nothing."""

    def placing_labels(self, figure: SceneFigure) -> AbstractContextManager[None]:
        """Is entered while the callbacks of `after_layout` run."""
        return nullcontext()

    def on_story_step(self, position: float, figure: SceneFigure) -> None:
        """A story's or script's own figure shows this step, which it will not do again."""
