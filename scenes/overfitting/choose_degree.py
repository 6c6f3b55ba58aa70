from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from figreel import Style, UsageError, is_wide, layout, param
from figreel.data import read_value

from ._drawing import errors, lines, readings
from ._lesson_kinds import Validated
from ._maths.validation import FLAT


class Prediction(NamedTuple):
    x: float
    value: float
    margin: float
    is_extrapolation: bool


class ChooseDegree(Validated):
    """The whole method: set readings aside, cross-validate, refit, and test once."""

    title = "Choosing the degree"
    aspect = 1.15

    holdout: float = param(default=0.2, min=0, max=0.9, help="The share set aside; 0 fits all.")
    predict: str | float | None = param(
        default=None, help="An x to give the value at: a number, 14:30 or 2027-01-31."
    )

    def validate(self) -> None:
        super().validate()
        _ = self.prediction  # computing it refuses a bad --predict before any drawing

    @property
    def degree(self) -> int:
        return self.scores.best_degree

    @cached_property
    def holdout_rms(self) -> float | None:
        aside = self.experiment.aside
        return float(self.fits.rms(*aside)[self.degree - 1]) if aside.size else None

    @cached_property
    def prediction(self) -> Prediction | None:
        if self.predict is None:
            return None
        low, high = self.fits.span
        x = read_value(
            str(self.predict), self.experiment.x, date_order=self.date_order, name="predict"
        )
        if max(low - x, x - high) > 10 * (high - low):
            raise UsageError(f"predict {self.predict} is over ten times the readings' range away.")
        value = self.fits.curves([x])[self.degree - 1, 0]
        margin = self.fits.margin([x], self.degree)
        return Prediction(x, float(value), float(margin[0]), not low <= x <= high)

    def draw(self, fig: Figure, style: Style) -> None:
        if is_wide(fig):
            axes = fig.subplot_mosaic("FC;FA", width_ratios=[1.5, 1])
            axes["C"].tick_params(labelbottom=False)
        else:
            axes = fig.subplot_mosaic("FF;CA", height_ratios=[1.5, 1])
        self._draw_choice(axes["C"], axes["A"], style)
        if is_wide(fig):
            axes["C"].set_xlabel("")
        self._draw_fit(axes["F"], style)
        layout.footnote(fig, [*self._cautions(), *self.notes()], style.readable(style.muted))

    def _draw_choice(self, scored: Axes, criterion: Axes, style: Style) -> None:
        rms, aicc = self.scores.rms, self.fits.criteria()["aicc"]
        errors.log_axis(scored, self.experiment.y.error_label("miss"), [rms], above=10)
        errors.error_curve(scored, rms, style, fresh=True)
        errors.ring(scored, (self.degree, rms[self.degree - 1]), style)
        verdict = "AICc needs more readings"
        if self._aicc_degree:
            excess = aicc - np.nanmin(aicc)
            top = float(np.clip(np.nanmax(excess), 1, 60))
            criterion.set_ylim(-0.15 * top, 1.1 * top)
            errors.error_curve(criterion, excess, style, fresh=False)
            errors.ring(criterion, (self._aicc_degree, 0), style)
            verdict = f"AICc picks {self._aicc_degree}"
        criterion.set_ylabel("ΔAICc")
        for ax in (scored, criterion):
            errors.degree_axis(ax, self.top)
        layout.headings([scored, criterion], [[f"cross-validation picks {self.degree}"], [verdict]])

    def _draw_fit(self, ax: Axes, style: Style) -> None:
        experiment, prediction = self.experiment, self.prediction
        reach = [prediction.x] if prediction else []
        readings.set_up([ax], experiment, room=0.15, reach=reach)
        x = np.linspace(min([experiment.span[0], *reach]), max([experiment.span[1], *reach]), 500)
        y, margin = self.fits.curves(x)[self.degree - 1], self.fits.margin(x, self.degree)
        band: dict[str, Any] = {"color": style.accent, "alpha": 0.18, "linewidth": 0}
        drawn: list[Any] = [
            readings.dots(ax, experiment.train, style, "training"),
            lines.fit_curve(ax, x, y, style),
            ax.fill_between(x, y - margin, y + margin, label="95 % band", **band),
        ]
        phrases = [f"degree {self.degree}"]
        if self.holdout_rms is not None:
            drawn.insert(1, readings.dots(ax, experiment.aside, style, "set aside", fresh=True))
            phrases.append(f"held-out error {experiment.y.error(self.holdout_rms)}")
        if prediction:
            low, high = ax.get_ylim()
            room = 0.1 * (high - low)
            ax.set_ylim(min(low, prediction.value - room), max(high, prediction.value + room))
            ax.axvline(prediction.x, **lines.reference(style, linestyle=":"))
            appearance: dict[str, Any] = {
                "color": style.accent,
                "markeredgecolor": style.background,
            }
            ax.errorbar(*prediction[:3], fmt="D", markersize=8, zorder=5, **appearance)
            phrases.append(self._answer(prediction))
        layout.Heading(ax, [phrases])
        layout.legend(ax.figure, drawn)

    def facts(self) -> dict[str, Any]:
        criteria = {
            name: [None if np.isnan(value) else float(value) for value in values]
            for name, values in self.fits.criteria().items()
        }
        facts = super().facts() | criteria
        facts |= {"fitted": self.fits.count, "held_out": self.experiment.aside.size}
        facts |= {"near_best": self.scores.near_best, "holdout_rms": self.holdout_rms}
        if not (p := self.prediction):
            return facts | {"prediction": None}
        return facts | {
            "prediction": p.value,
            "prediction_x": p.x,
            "prediction_interval": [p.value - p.margin, p.value + p.margin],
            "extrapolation": p.is_extrapolation,
        }

    def alt_text(self) -> str:
        e = self.experiment
        start = f"A polynomial fit of {e.y.name} against {e.x.name}."
        return " ".join([start, self.caption(), *self._cautions()])

    def caption(self) -> str:
        said = f"Cross-validation picks degree {self.degree}."
        if self.holdout_rms is not None:
            size, count = self.experiment.y.error(self.holdout_rms), self.experiment.aside.size
            said += f" It misses the {count:,} readings set aside by {size}."
        return f"{said} The value {self._answer(self.prediction)}." if self.prediction else said

    @property
    def _aicc_degree(self) -> int | None:
        aicc = self.fits.criteria()["aicc"]
        return None if np.isnan(aicc).all() else int(np.nanargmin(aicc)) + 1

    def _answer(self, prediction: Prediction) -> str:
        x, y = self.experiment.x, self.experiment.y
        place = self.predict if ":" in str(self.predict) else x.format(prediction.x)
        more = 1 if prediction.margin < y.resolution / 10 else 0
        return f"at {place}: {y.level(prediction.value, more)} ± {y.error(prediction.margin, more)}"

    def _cautions(self) -> list[str]:
        said, near = [], self.scores.near_best
        if self.prediction and self.prediction.is_extrapolation:
            said.append("This is an extrapolation beyond the readings: do not trust it.")
        if len(near) > 1:
            said.append(f"The bottom is flat: degrees {_listed(near)} are within {100 * FLAT:g} %.")
        if self.degree == self.top:
            said.append("No higher degree was tried.")
        return [*said, "The 95 % band leaves out bias and the choice of degree."]


def _listed(numbers: list[int]) -> str:
    """ "4", "7 to 10" or "2, 4 and 5"."""
    if len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"{numbers[0]} to {numbers[-1]}"
    *rest, last = map(str, numbers)
    return f"{', '.join(rest)} and {last}" if rest else last
