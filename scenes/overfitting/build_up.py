from collections.abc import Sequence
from typing import Any

from matplotlib.figure import Figure

from figreel import Steps, Story, Style, layout, param

from ._drawing import lines, readings
from ._lesson import HIGHEST_DEGREE
from ._lesson_kinds import Tested


class BuildUp(Tested, Story):
    """The readings, a fit, fresh readings and their misses, one click at a time."""

    title = "How to test a fit"
    hold = 1.4
    move = 0.8

    degree: int | None = param(default=None, min=1, max=HIGHEST_DEGREE, help="By default 3.")

    def named_degrees(self) -> Sequence[int]:
        return [self.degree] if self.degree else []

    @property
    def shown(self) -> int:
        return self.degree or min(3, self.top)

    def draw(self, fig: Figure, style: Style) -> Steps:
        experiment, count = self.experiment, f"{self.experiment.train.size:,} readings"
        training_error, test_error = self.errors(self.shown)
        degree, trained, missed = self.score_phrases(self.shown)
        ax = fig.add_subplot()
        readings.set_up([ax], experiment, room=0.12)

        readings.dots(ax, experiment.train, style, "training")
        ax.set_title(count, loc="left", parse_math=False)
        legend = layout.legend(fig)
        yield f"Start with {count}."

        curve = self.fits.curves(experiment.fine)[self.shown - 1]
        lines.fit_curve(ax, experiment.fine, curve, style)
        ax.set_title(f"{degree} · {trained}", loc="left")
        legend.remove()
        legend = layout.legend(fig)
        yield f"A fit of degree {self.shown} misses them by {training_error}."

        readings.dots(ax, experiment.fresh, style, "fresh", fresh=True)
        legend.remove()
        legend = layout.legend(fig)
        yield "Now bring in readings that the fit has never seen."

        x, y = readings.thinned(experiment.fresh, 150)
        lines.miss_bars(ax, x, y, self.fits.curves(x)[self.shown - 1], style)
        ax.set_title(f"{degree} · {trained} · {missed}", loc="left")
        legend.remove()
        layout.legend(fig)
        yield f"It misses those by {test_error}. That is its test error."

    def facts(self) -> dict[str, Any]:
        return super().facts() | {"shown_degree": self.shown}

    def alt_text(self) -> str:
        training, fresh = self.errors(self.shown)
        return (
            f"A polynomial of degree {self.shown} is fitted to {self.experiment.train.size:,} "
            f"readings and misses them by {training}. Fresh readings appear, and bars show that "
            f"it misses those by {fresh}."
        )
