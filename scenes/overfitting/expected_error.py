from functools import cached_property
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.figure import Figure

from figreel import Style, layout, panels

from ._drawing import errors, lines
from ._lesson_kinds import Simulation
from ._maths.fitting import Floats, best_index
from ._maths.theory import expected_parts


class ExpectedError(Simulation):
    """With more readings, a higher degree pays, and too high a degree costs little."""

    title = "More readings, higher degree"
    aspect = 1.2

    @cached_property
    def expected_rms(self) -> dict[int, Floats]:
        counts = [self.model.readings * factor for factor in (1, 4, 16)]
        return {n: np.sqrt(expected_parts(self.model, n, self.top).squared_error) for n in counts}

    @property
    def best_degrees(self) -> dict[int, int]:
        return {count: best_index(rms) + 1 for count, rms in self.expected_rms.items()}

    def draw(self, fig: Figure, style: Style) -> None:
        sigma, curves = self.model.sigma, list(self.expected_rms.values())
        whole, zoomed = panels(fig, 2)
        label = self.experiment.y.error_label("expected error")
        errors.log_axis(whole, label, [*curves, np.array([sigma])])
        reach = 1.5 * (curves[0].min() - sigma)
        window = sigma - 0.12 * reach, sigma + reach
        zoomed.set_ylim(window)
        zoomed.set_ylabel(label, parse_math=False)
        zoomed.locator_params(axis="y", steps=[1, 2, 5, 10])
        whole.axhspan(*window, color=style.muted, alpha=0.15, linewidth=0)
        layout.headings([whole, zoomed], [["on fresh readings"], ["the shaded band, enlarged"]])

        size = 0.75 * mpl.rcParams["lines.markersize"]
        appearances: list[dict[str, Any]] = [
            style.series(index) | {"color": color, "marker": shape, "markersize": size}
            for index, (color, shape) in enumerate(
                [(style.second, "o"), (style.ink, "s"), (style.series(3)["color"], "^")]
            )
        ]
        for ax in (whole, zoomed):
            errors.degree_axis(ax, self.top)
            drawn = [ax.axhline(sigma, label="scatter", **lines.reference(style))]
            for (count, rms), appearance in zip(
                self.expected_rms.items(), appearances, strict=True
            ):
                best = self.best_degrees[count]
                name = f"{count:,} readings: best degree {best}"
                drawn += ax.plot(self.fits.degrees, rms, label=name, **appearance)
                errors.ring(ax, (best, rms[best - 1]), style)
        layout.legend(fig, [*drawn[1:], drawn[0]])

    def facts(self) -> dict[str, Any]:
        return super().facts() | {
            "degrees": self.fits.degrees.tolist(),
            "expected_rms": {str(n): rms.tolist() for n, rms in self.expected_rms.items()},
            "best_degree": {str(n): degree for n, degree in self.best_degrees.items()},
        }

    def alt_text(self) -> str:
        minima = "; ".join(
            f"with {count:,} readings at degree {best}, "
            + self.experiment.y.error(self.expected_rms[count][best - 1], more_digits=1)
            for count, best in self.best_degrees.items()
        )
        return f"Expected error on fresh readings against degree. It is least {minima}."

    def caption(self) -> str:
        (few, low), _, (many, high) = self.best_degrees.items()
        return (
            f"{few:,} readings support degree {low}, and {many:,} support degree {high}. "
            f"No fit can beat the scatter of {self.experiment.y.error(self.model.sigma)}."
        )
