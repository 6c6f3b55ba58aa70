"""What can be known only with the true curve in hand. Arrays over degree start at degree 1."""

from typing import NamedTuple

import numpy as np

from .examples import Example
from .fitting import Fits, Floats

_TIMES = 500


class Parts(NamedTuple):
    bias2: Floats
    variance: Floats
    noise: float

    @property
    def squared_error(self) -> Floats:
        return self.bias2 + self.variance + self.noise


def grid(example: Example) -> Floats:
    return np.linspace(*example.span, _TIMES)


def expected_parts(example: Example, readings: int, top: int) -> Parts:
    """Exact, since a fit is linear in its readings."""
    x, fine = np.linspace(*example.span, readings), grid(example)
    noiseless = Fits.of(x, example.curve(x), top)
    bias2 = ((noiseless.curves(fine) - example.curve(fine)) ** 2).mean(axis=1)
    leverage = (noiseless.orthonormal(fine) ** 2).mean(axis=0).cumsum()[1:]
    return Parts(bias2, example.sigma**2 * leverage, example.sigma**2)


class Refits:
    """The experiment repeated with new scatter. Every degree sees the same repeats."""

    def __init__(self, example: Example, top: int, repeats: int, seed: int) -> None:
        x = np.linspace(*example.span, example.readings)
        scatter = np.random.default_rng(seed).standard_normal((repeats, len(x)))
        fits = Fits.of(x, example.curve(x), top)
        self._weights = (example.curve(x) + example.sigma * scatter) @ fits.orthonormal(x)
        self._basis = fits.orthonormal(grid(example)).T
        truth = example.curve(grid(example))
        moments = [(c.mean(axis=0), c.var(axis=0)) for c in map(self.curves, fits.degrees)]
        self.bias2 = np.array([np.mean((mean - truth) ** 2) for mean, _ in moments])
        self.variance = np.array([variance.mean() for _, variance in moments])

    def curves(self, degree: int) -> Floats:
        """A row for each repeat, on the `grid`."""
        return np.asarray(self._weights[:, : degree + 1] @ self._basis[: degree + 1])
