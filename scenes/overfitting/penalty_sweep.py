import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from figreel import AnimatedScene, Step, Style, Timeline, Update, layout, panels, param

from ._drawing import errors, lines, readings
from ._lesson import HIGHEST_DEGREE, Lesson
from ._maths.fitting import Floats
from ._maths.ridge import Ridge

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class PenaltySweep(Lesson, AnimatedScene):
    """A growing ridge penalty tames a high degree. Generalized cross-validation picks how much.

    A position is the base-10 logarithm of the penalty.
    """

    title = "Taming a high degree"
    aspect = 1.25

    degree: int | None = param(default=None, min=1, max=HIGHEST_DEGREE, help="By default 15.")

    def named_degrees(self) -> Sequence[int]:
        return [self.degree] if self.degree else []

    @property
    def shown(self) -> int:
        return self.degree or self.top

    @cached_property
    def ridge(self) -> Ridge:
        return Ridge(*self.experiment.train, self.shown)

    @cached_property
    def powers(self) -> Floats:
        """From next to no penalty, to one that outweighs all the readings."""
        strongest = math.ceil(math.log10(self.experiment.train.size))
        return np.arange(-100, 10 * strongest + 1) / 10

    @cached_property
    def candidates(self) -> Floats:
        """With few readings to a parameter, GCV favours overfitting, as AIC does."""
        return self.powers[self.ridge.parameters(10**self.powers) <= self.experiment.train.size / 2]

    @cached_property
    def best(self) -> float:
        return float(self.candidates[self.ridge.gcv(10**self.candidates).argmin()])

    @property
    def timeline(self) -> Timeline:
        weakest, strongest, best = self.powers[0], self.powers[-1], self.best
        at_first, at_best = (f"{self.ridge.parameters(10**power):.1f}" for power in (weakest, best))
        steps = [
            Step(
                weakest,
                caption=f"With next to no penalty, degree {self.shown} uses {at_first} parameters.",
            ),
            Step(
                strongest,
                move=6,
                caption="Penalise large coefficients, and it calms, then goes stiff.",
            ),
            Step(
                best,
                move=2,
                hold=2.5,
                caption=f"Generalized cross-validation settles on {at_best} parameters.",
            ),
        ]
        return Timeline.steps(steps, hold=1.2)

    def draw(self, fig: Figure, style: Style) -> Update:
        experiment, ridge, powers = self.experiment, self.ridge, self.powers
        above, below = panels(fig, 2, ratios=[1.1, 1])

        readings.set_up([above], experiment)
        fit = lines.fit_curve(above, experiment.fine, experiment.fine, style)
        dots = readings.dots(above, experiment.train, style, "readings")
        layout.legend(fig, [*lines.true_curve(above, experiment, style), fit, dots])
        heading = layout.Heading(above, [self._heading_at(p) for p in powers], spans=True)

        estimated, trained = np.sqrt(ridge.gcv(10**powers)), ridge.train_rms(10**powers)
        errors.log_axis(below, experiment.y.error_label("RMS error"), [estimated, trained])
        is_narrow = layout.width_in_ems(below) < 24
        ticks = range(int(powers[0]), int(powers[-1]) + 1, 5 if is_narrow else 2)
        below.set_xticks(ticks, [f"10{str(tick).translate(_SUPERSCRIPTS)}" for tick in ticks])
        below.set(xlim=(powers[0] - 0.4, powers[-1] + 0.4), xlabel="penalty")
        below.plot(powers, trained, color=style.ink, linestyle=style.series(1)["linestyle"])
        doubtful = len(powers) - len(self.candidates)
        below.plot(powers[doubtful:], estimated[doubtful:], color=style.second, linestyle="-")
        if doubtful:
            below.plot(powers[: doubtful + 1], estimated[: doubtful + 1], ":", color=style.second)
            caution = "Dotted: under two readings per parameter, where GCV misleads."
            layout.footnote(fig, [caution], style.readable(style.muted))
        ends = [
            (trained[-1], "training", style.ink),
            (estimated[-1], "GCV", style.readable(style.second)),
        ]
        layout.end_labels(below, ends)
        least = self.best, float(np.sqrt(ridge.gcv(10**self.best)))
        errors.ring(below, least, style)
        wordings = [f"best: {_strength(self.best)}", "best"]
        layout.point_label(below, least, wordings, style.readable(style.accent))
        (cursor,) = below.plot([], [], "o", color=style.accent, zorder=5)

        def update(power: float) -> None:
            fit.set_ydata(ridge.curve(experiment.fine, 10**power))
            cursor.set_data(
                [power] * 2, [np.sqrt(ridge.gcv(10**power)), ridge.train_rms(10**power)]
            )
            heading.show(self._heading_at(power))

        return update

    def facts(self) -> dict[str, Any]:
        penalties = 10**self.candidates
        return super().facts() | {
            "degree": self.shown,
            "penalties": penalties.tolist(),
            "gcv": self.ridge.gcv(penalties).tolist(),
            "penalised_train_rms": self.ridge.train_rms(penalties).tolist(),
            "best_penalty": 10**self.best,
            "effective_parameters": float(self.ridge.parameters(10**self.best)),
        }

    def alt_text(self) -> str:
        return (
            f"A fit of degree {self.shown} to {self.experiment.train.size:,} readings calms as a "
            f"ridge penalty grows. Generalized cross-validation picks a penalty of "
            f"{_strength(self.best)}, which leaves {self._heading_at(self.best)[2]}."
        )

    def _heading_at(self, power: float) -> list[str]:
        parameters = f"{self.ridge.parameters(10**power):.1f} parameters"
        return [f"degree {self.shown}", f"penalty {_strength(power)}", parameters]


def _strength(power: float) -> str:
    digits, exponent = f"{10**power:.1e}".split("e")
    return f"{digits}×10{str(int(exponent)).translate(_SUPERSCRIPTS)}"
