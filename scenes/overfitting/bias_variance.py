from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from figreel import Style, layout, panels, param

from ._drawing import lines, readings
from ._lesson_kinds import Compared, Simulation
from ._maths.fitting import best_index
from ._maths.theory import Refits, grid

_DRAWN = 30


class BiasVariance(Compared, Simulation):
    """Repeat the experiment: a stiff fit is wrong the same way, a free one in a new way."""

    title = "Bias and variance"
    aspect = 1.05
    middle_degree = 4

    seed: int = param(default=2026, min=0, help="Seeds the scatter of the repeats.")
    refits: int = param(default=1000, min=2, max=10_000, help="How often to repeat it.")

    @cached_property
    def repeats(self) -> Refits:
        return Refits(self.model, self.top, self.refits, self.seed)

    def draw(self, fig: Figure, style: Style) -> None:
        axes = panels(fig, len(self.shown), share=True)
        readings.set_up(axes, self.experiment, room=0.3)
        thin: dict[str, Any] = {"color": style.accent, "linestyle": "-", "linewidth": 0.8}
        for ax, degree in zip(axes, self.shown, strict=True):
            ax.plot(grid(self.model), self.repeats.curves(degree)[:_DRAWN].T, alpha=0.3, **thin)
            (truth,) = lines.true_curve(ax, self.experiment, style)
            truth.set(color=style.ink, zorder=3)  # grey would be lost among the refits
        layout.headings(axes, [[f"degree {d}", *self._parts(d)] for d in self.shown])
        count = f"{min(_DRAWN, self.refits)} of {self.refits:,} refits"
        layout.legend(fig, [truth, Line2D([], [], label=count, **thin)])

    def facts(self) -> dict[str, Any]:
        return super().facts() | {
            "degrees": self.fits.degrees.tolist(),
            "bias2": self.repeats.bias2.tolist(),
            "variance": self.repeats.variance.tolist(),
            "best_degree": best_index(np.add(self.repeats.bias2, self.repeats.variance)) + 1,
            "shown_degrees": list(self.shown),
        }

    def alt_text(self) -> str:
        parts = "; ".join("degree {}, {} and {}".format(d, *self._parts(d)) for d in self.shown)
        return f"Fits to repeats of the experiment, drawn around the true curve: {parts}."

    def caption(self) -> str:
        low, high = min(self.shown), max(self.shown)
        return (
            f"Bias is how far the average fit is off, and variance how much fits differ. "
            f"Degree {low} has {self._parts(low)[0]}; degree {high} has {self._parts(high)[1]}."
        )

    def _parts(self, degree: int) -> tuple[str, str]:
        size = self.experiment.y.squared_error
        bias2, variance = self.repeats.bias2[degree - 1], self.repeats.variance[degree - 1]
        return f"bias² {size(bias2)}", f"variance {size(variance)}"
