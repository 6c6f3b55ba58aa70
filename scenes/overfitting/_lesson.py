"""The parameters that the lesson's scenes share, and the numbers that follow from them."""

import dataclasses
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Literal

import numpy as np

from figreel import Scene, UsageError, param

from ._maths.examples import EXAMPLES, Curve, Example, ExampleName
from ._maths.experiment import Experiment, Measurements, measured, simulated
from ._maths.fitting import Fits, Floats, best_index, supported_degree
from ._maths.validation import Folds, Scores, Split, cross_validate, cut_folds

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
        # Left to itself, stop short of the degree that passes through every reading.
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
        # Imported here: most runs read no file.
        from ._tables.arrays import read_arrays
        from ._tables.read import Hints, read_table

        if isinstance(self.data, Path):
            hints = Hints(self.x, self.y, self.sheet, self.decimal, self.date_order)
            given, source = read_table(self.data, hints), str(self.data)
        else:
            given, source = read_arrays(self.data, self.x, self.y), "data"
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


class Simulation(Lesson):
    """For figures that repeat the experiment, which takes the true curve."""

    readings: int | None = param(
        default=None, min=FEWEST_READINGS, max=10_000, help="How many to simulate; 20 in the room."
    )
    data: Path | Sequence[Any] | None = param(default=None, help="Refused: needs the true curve.")

    def validate(self) -> None:
        if self.data is not None:
            raise UsageError(
                f"{self.name} cannot use --data: it repeats the experiment around the true curve, "
                "which nobody knows for real readings. Try choose-degree or cross-validation."
            )
        super().validate()


class Compared(Lesson):
    """A few degrees, in a panel each."""

    middling: ClassVar[int]

    degrees: tuple[int, ...] | None = param(
        default=None,
        min=1,
        max=HIGHEST_DEGREE,
        help="One panel each. By default 1, a middling degree and the highest.",
    )

    def named_degrees(self) -> Sequence[int]:
        if len(self.degrees or ()) > 4:
            raise UsageError("degrees can name at most four, which is as many panels as fit.")
        return self.degrees or ()

    @property
    def shown(self) -> Sequence[int]:
        return self.degrees or sorted({1, min(self.middling, max(self.top - 1, 1)), self.top})


class Tested(Lesson):
    """For figures that compare each fit with readings it has not seen."""

    holdout: float = param(default=0.2, min=0, max=0.9, help="The share of --data kept as fresh.")

    def validate(self) -> None:
        super().validate()
        if not self.experiment.fresh.size:
            raise UsageError(f"{self.name} tests on readings set aside, so --holdout cannot be 0.")

    def facts(self) -> dict[str, Any]:
        errors = {"train_rms": self.fits.train_rms, "test_rms": self.test_rms}
        listed = {key: values.tolist() for key, values in errors.items()}
        degrees = self.fits.degrees.tolist()
        return super().facts() | {"degrees": degrees, **listed, "best_degree": self.best_degree}

    @cached_property
    def test_rms(self) -> Floats:
        return self.fits.rms(*self.experiment.fresh)

    @property
    def best_degree(self) -> int:
        return best_index(self.test_rms) + 1

    def errors(self, degree: int) -> tuple[str, str]:
        """Training and fresh, with their unit."""
        y = self.experiment.y
        return y.error(self.fits.train_rms[degree - 1]), y.error(self.test_rms[degree - 1])

    def scoreline(self, degree: int) -> list[str]:
        training, fresh = self.errors(degree)
        return [f"degree {degree}", f"training {training}", f"fresh {fresh}"]


class Validated(Lesson):
    """For figures that cross-validate."""

    folds: int = param(default=5, min=2, max=100, help="How many folds.")
    split: Split = param(
        default="shuffled", help="Shuffled folds suit interpolation, and forward ones forecasting."
    )

    def facts(self) -> dict[str, Any]:
        return super().facts() | {
            "degrees": self.fits.degrees.tolist(),
            "train_rms": self.fits.train_rms.tolist(),
            "cv_rms": self.scores.rms.tolist(),
            "best_degree": self.scores.best_degree,
        }

    @cached_property
    def cuts(self) -> Folds:
        count = self.experiment.train.size
        most = count - 2 if self.split == "forward" else count
        if self.folds > most:
            raise UsageError(
                f"{count} readings are too few for {self.folds} {self.split} folds. "
                f"Use --folds {max(most, 2)} or fewer, or more readings."
            )
        return cut_folds(self.experiment.shuffle, self.folds, self.split)

    @cached_property
    def scores(self) -> Scores:
        return cross_validate(*self.experiment.train, self.cuts, self.top)

    def _training_sets(self) -> Sequence[Floats]:
        x = self.experiment.train.x
        # Hundreds of readings, evenly picked, tell as well as millions what degree they support.
        sets = (np.unique(x[self.cuts.training(fold)]) for fold in range(self.folds))
        return [each[:: max(len(each) // 2000, 1)] for each in sets]

    @property
    def _fitted_to(self) -> str:
        return f"the {super()._fitted_to} left when a fold is held out"
