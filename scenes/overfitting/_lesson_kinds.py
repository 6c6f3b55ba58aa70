"""Base classes that add to `Lesson` what only some of the scenes need."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from figreel import UsageError, param

from ._lesson import FEWEST_READINGS, HIGHEST_DEGREE, Lesson
from ._maths.fitting import Floats, best_index
from ._maths.validation import Folds, Scores, Split, cross_validate, cut_folds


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

    middle_degree: ClassVar[int]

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
        return self.degrees or sorted({1, min(self.middle_degree, max(self.top - 1, 1)), self.top})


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

    def score_phrases(self, degree: int) -> list[str]:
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
