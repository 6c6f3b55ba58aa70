from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from figreel import Style, layout

from ._drawing import errors
from ._lesson_kinds import Simulation
from ._maths.fitting import best_index
from ._maths.theory import Parts, expected_parts


class Decomposition(Simulation):
    """Bias², variance and noise add up to the expected squared error."""

    title = "What the error is made of"

    @cached_property
    def parts(self) -> Parts:
        return expected_parts(self.model, self.model.readings, self.top)

    @property
    def best_degree(self) -> int:
        return best_index(self.parts.squared_error) + 1

    def draw(self, fig: Figure, style: Style) -> None:
        y, degrees, total = self.experiment.y, self.fits.degrees, self.parts.squared_error
        best, least = self.best_degree, total.min()
        ax = fig.add_subplot()
        errors.degree_axis(ax, self.top)
        ax.xaxis.grid(visible=False)
        ax.set_ylabel(y.error_label("expected squared error", squared=True), parse_math=False)
        # The tallest bars would flatten all the rest, so they are cut and give their height.
        ceiling = min(total.max(), 3.4 * least)
        ax.set_ylim(0, 1.04 * ceiling if ceiling == total.max() else ceiling)

        layers = [
            ("noise", np.full(self.top, self.parts.noise), style.mix(style.muted, 0.55), None),
            ("variance", self.parts.variance, style.second, None),
            ("bias²", self.parts.bias2, style.accent, "////" if style.markers else None),
        ]
        floor, stacks = np.zeros(self.top), []
        for name, heights, color, hatch in layers:
            appearance: dict[str, Any] = {
                "color": color,
                "hatch": hatch,
                "edgecolor": style.background,
                "linewidth": 0,
            }
            stacks.append(ax.bar(degrees, heights, 0.78, floor, label=name, **appearance))
            floor = floor + heights
        layout.legend(fig, stacks[::-1])

        above: dict[str, Any] = {"textcoords": "offset points", "ha": "center", "va": "bottom"}
        is_cut = total > ceiling
        upright = 90 if (is_cut[1:] & is_cut[:-1]).any() else 0
        for degree, height in zip(degrees[is_cut], total[is_cut], strict=True):
            ax.annotate(
                f"{height:.2g}",
                (degree, ceiling),
                (0, 3),
                size="small",
                rotation=upright,
                annotation_clip=False,
                **above,
            )
        wordings = errors.best_wordings(best, y.squared_error(least))
        layout.point_label(ax, (best, least), wordings, style.ink, arrow="-|>")

    def facts(self) -> dict[str, Any]:
        return super().facts() | {
            "degrees": self.fits.degrees.tolist(),
            "expected_bias2": self.parts.bias2.tolist(),
            "expected_variance": self.parts.variance.tolist(),
            "noise": self.parts.noise,
            "expected_squared_error": self.parts.squared_error.tolist(),
            "best_degree": self.best_degree,
        }

    def alt_text(self) -> str:
        size = self.experiment.y.squared_error
        return (
            f"Stacked bars of noise, variance and bias² for degrees 1 to {self.top}. Noise is "
            f"{size(self.parts.noise)}, variance grows and bias² shrinks. Their sum is least at "
            f"degree {self.best_degree}, {size(self.parts.squared_error.min())}."
        )

    def caption(self) -> str:
        return (
            "Each degree trades bias for variance, on a floor of noise. "
            f"The trade pays up to degree {self.best_degree}."
        )
