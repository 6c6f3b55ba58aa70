from typing import Any

import numpy as np
from matplotlib.figure import Figure

from figreel import Style, UsageError, param

from ._drawing import errors, lines
from ._lesson_kinds import Tested
from ._maths.fitting import Floats


class ErrorCurve(Tested):
    """Training error only falls with the degree. The error on fresh readings makes a U."""

    title = "The U-shaped curve"
    aspect = 1.75

    expected: bool = param(
        default=False, help="Add the training error that scatter alone would leave."
    )

    def validate(self) -> None:
        super().validate()
        if self.expected and not self.experiment.sigma:
            raise UsageError("--expected needs the scatter of your readings. Give it as --sigma.")

    @property
    def expected_train_rms(self) -> Floats:
        """Holds only once the bias is small."""
        assert self.experiment.sigma
        return self.experiment.sigma * np.sqrt(1 - (self.fits.degrees + 1) / self.fits.count)

    def draw(self, fig: Figure, style: Style) -> None:
        ax, best = fig.add_subplot(), self.best_degree
        more = []
        if self.expected:
            appearance = lines.reference(style, color=style.ink, linestyle=":")
            ax.plot(self.fits.degrees, self.expected_train_rms, **appearance)
            more = [(self.expected_train_rms[-1], "training, if unbiased", style.ink)]
        errors.training_and_test(
            ax, self.experiment, self.fits.train_rms, self.test_rms, style, more
        )
        errors.mark_best(ax, best, self.test_rms, self.errors(best)[1], style)

    def facts(self) -> dict[str, Any]:
        more = {"expected_train_rms": self.expected_train_rms.tolist()} if self.expected else {}
        return super().facts() | more

    def alt_text(self) -> str:
        return (
            f"Error against degree, from 1 to {self.top}. The training error falls to "
            f"{self.errors(self.top)[0]}. The error on fresh readings is least at degree "
            f"{self.best_degree}, {self.errors(self.best_degree)[1]}."
        )

    def caption(self) -> str:
        return (
            f"Training error cannot choose: it always falls. Fresh readings pick degree "
            f"{self.best_degree}, and having picked it, their {self.errors(self.best_degree)[1]} "
            "flatters it."
        )
