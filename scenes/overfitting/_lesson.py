"""The parameters that the lesson's scenes share, and the numbers that follow from them."""

import dataclasses
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import numpy as np

from figreel import Scene, UsageError, param
from figreel.data import Measurements, read_arrays, read_table

from ._maths.examples import EXAMPLES, Curve, Example, ExampleName
from ._maths.experiment import Experiment, measured, simulated
from ._maths.fitting import Fits, Floats, supported_degree

USUAL_TOP, HIGHEST_DEGREE, FEWEST_READINGS = 15, 40, 4


class Lesson(Scene):
    """Readings from a built-in example, or from the user."""

    example: ExampleName = param(default="room", help="Which built-in experiment to simulate.")
    seed: int = param(default=247, min=0, help="Seeds the scatter and every shuffle.")
    readings: int | None = param(
        default=None,
        min=FEWEST_READINGS,
        max=2_000_000,
        help="How many to simulate; 20 in the room.",
    )
    sigma: float | None = param(
        default=None, min=1e-12, max=1e12, help="Their scatter; 0.2 K in the room."
    )
    max_degree: int | None = param(
        default=None, min=1, max=HIGHEST_DEGREE, help="By default 15, or what the readings support."
    )
    data: Path | Sequence[Any] | None = param(
        default=None, help="Your own readings: CSV, TSV, text in columns, or a workbook."
    )
    x: str | None = param(default=None, help="The column of x in --data, by name or number.")
    y: str | None = param(default=None, help="The column of y in --data.")
    sheet: str | None = param(default=None, help="The sheet, if a workbook has several tables.")
    decimal: Literal["point", "comma"] | None = param(
        default=None, help="The decimal mark, if --data leaves it open."
    )
    date_order: Literal["dmy", "mdy", "ymd"] | None = param(
        default=None, help="How dates are written, if --data leaves it open."
    )
    truth: Curve | None = param(default=None, help="Any function of x, as the true curve.")
    span: tuple[float, float] | None = param(default=None, help="The range of x to simulate.")

    def validate(self) -> None:
        for name in ("readings", "span") if self.data is not None else ("x", "y", "sheet"):
            if getattr(self, name) is not None:
                how = "with" if self.data is not None else "without"
                raise UsageError(f"--{name} means nothing {how} --data. Leave it out.")
        if self.span and self.span[0] >= self.span[1]:
            raise UsageError(f"span must run from low to high, not {self.span}.")
        if self.top < 1:
            raise UsageError(f"The readings are too few to fit {self._fitted_to}.")

    def notes(self) -> list[str]:
        count = self.experiment.left_out
        rows = (
            "1 row with an empty cell was"
            if count == 1
            else f"{count:,} rows with an empty cell were"
        )
        return [f"{rows} left out."] if count else []

    def facts(self) -> dict[str, Any]:
        everything = self.experiment.train.size + self.experiment.aside.size
        counts = {"readings": everything, "left_out": self.experiment.left_out}
        return counts if self.data is not None else {"readings": self.model.readings}

    @cached_property
    def model(self) -> Example:
        model = EXAMPLES[self.example]
        if self.truth is not None:
            model = Example(self._checked_truth, model.span, model.readings, model.sigma)
        given: dict[str, Any] = {
            name: getattr(self, name) for name in ("readings", "sigma", "span")
        }
        return dataclasses.replace(model, **{k: v for k, v in given.items() if v is not None})

    @cached_property
    def experiment(self) -> Experiment:
        holdout = getattr(self, "holdout", 0.0)
        if self.data is None:
            return simulated(self.model, self.seed, holdout)
        truth = self.model.curve if self.truth else None
        return measured(self._measurements(), self.seed, holdout, truth, self.sigma)

    @cached_property
    def top(self) -> int:
        """The highest degree fitted."""
        asked = max([self.max_degree or 0, *self.named_degrees()])
        if self.max_degree and asked > self.max_degree:
            raise UsageError(f"Degree {asked} is above --max-degree {self.max_degree}.")
        wanted = self.max_degree or max(asked, USUAL_TOP)
        supported = min(supported_degree(x, wanted) for x in self._training_sets())
        if asked > supported:
            raise UsageError(
                f"Degree {asked} is more than the readings support: "
                f"{self._fitted_to} allow at most degree {supported}."
            )
        # Unless the user asks for it, stop short of the degree that passes through every reading.
        return max(asked, min(supported, max(self.experiment.train.size - 2, 1)))

    @cached_property
    def fits(self) -> Fits:
        return Fits.of(*self.experiment.train, self.top)

    def named_degrees(self) -> Sequence[int]:
        """Degrees that the user asked to see."""
        return ()

    def _training_sets(self) -> Sequence[Floats]:
        return [self.experiment.train.x]

    @property
    def _fitted_to(self) -> str:
        return f"{min(len(np.unique(x)) for x in self._training_sets()):,} different x values"

    def _checked_truth(self, x: Floats) -> Floats:
        if not callable(self.truth):
            raise UsageError(f"truth must be a function of x, not {self.truth!r}.")
        try:
            y = np.broadcast_to(np.asarray(self.truth(x), float), x.shape)
        except (TypeError, ValueError):  # written for one number at a time, like math.sin
            y = np.vectorize(self.truth, [float])(x)
        if not np.isfinite(y).all():
            raise UsageError(f"truth is not finite at x = {x[~np.isfinite(y)][0]:g}. Set span.")
        return np.array(y)

    def _measurements(self) -> Measurements:
        if isinstance(self.data, Path):
            source = str(self.data)
            given = read_table(
                self.data,
                x=self.x,
                y=self.y,
                sheet=self.sheet,
                decimal=self.decimal,
                date_order=self.date_order,
            )
        else:
            source = "data"
            try:
                x, y = self.data  # type: ignore[misc]
            except (TypeError, ValueError):
                raise UsageError(
                    "data must be a file's path, or a pair (x, y) of arrays."
                ) from None
            given = read_arrays(x, y, x_label=self.x or "x", y_label=self.y or "y")
        if len(given.x) < FEWEST_READINGS:
            raise UsageError(
                f"{source} has too few readings: {len(given.x)} of the {FEWEST_READINGS} needed."
            )
        for label, values in ((given.x_label, given.x), (given.y_label, given.y)):
            if values.min() == values.max():
                raise UsageError(f"{source} has a constant {label}, so there is no curve to fit.")
            if not 1e-100 < np.abs(values).max() < 1e100:
                raise UsageError(f"{source} has {label} beyond 1e±100. Use another unit.")
        return given
