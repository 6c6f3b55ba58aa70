from typing import Any

from matplotlib.figure import Figure

from figreel import Style, layout

from ._drawing import readings
from ._lesson import Lesson


class Data(Lesson):
    """The readings that the lesson starts from."""

    title = "The readings"
    aspect = 1.75

    def draw(self, fig: Figure, style: Style) -> None:
        experiment = self.experiment
        ax = fig.add_subplot()
        readings.set_up([ax], experiment, room=0.08)
        dots = readings.dots(ax, experiment.train, style, "readings")
        if experiment.train.size > readings.MOST_SHOWN:
            layout.legend(fig, [dots])
        layout.footnote(fig, self.notes(), style.readable(style.muted))

    def facts(self) -> dict[str, Any]:
        train, fresh = self.experiment.train, self.experiment.fresh
        shown = {"train_x": train.x.tolist(), "train_y": train.y.tolist()}
        unseen = {"test_x": fresh.x.tolist(), "test_y": fresh.y.tolist()} if fresh.size else {}
        return super().facts() | shown | unseen

    def alt_text(self) -> str:
        e = self.experiment
        peak = e.train.y.argmax()
        return (
            f"{e.train.size:,} readings of {e.y.name} against {e.x.name}. They range from "
            f"{e.y.level(e.train.y.min())} to {e.y.level(e.train.y[peak])}, "
            f"with the highest at {e.x.format(e.train.x[peak])}."
        )

    def caption(self) -> str:
        e = self.experiment
        scatter = f", each off by about {e.y.error(e.sigma)}" if e.sigma else ""
        return f"{e.train.size:,} readings{scatter}. What was the {e.y.name} in between?"
