"""Ridge regression on powers of x, rescaled to [-1, 1]. The constant is not penalised."""

import numpy as np
from numpy.polynomial.polynomial import polyvander
from numpy.typing import ArrayLike

from .fitting import Floats, factor, rescaled, span_of


class Ridge:
    """One singular value decomposition serves every strength of penalty."""

    def __init__(self, x: Floats, y: Floats, degree: int) -> None:
        self._span, self._degree, self._count = span_of(x), degree, len(x)
        r = factor(x, y, self._span, degree, polyvander)
        # The first row holds the means, so the others describe the centred problem.
        self._means = r[0, 1:] / r[0, 0]
        left, self._singular, self._right = np.linalg.svd(r[1:-1, 1:-1])
        self._projected, self._beyond = left.T @ r[1:-1, -1], r[-1, -1] ** 2

    def curve(self, x: ArrayLike, penalty: float) -> Floats:
        weights = self._right.T @ (self._singular * self._projected / (self._singular**2 + penalty))
        return np.asarray((self._powers(x)[:, 1:] - self._means[:-1]) @ weights + self._means[-1])

    def parameters(self, penalty: ArrayLike) -> Floats:
        """The trace of the hat matrix: how many parameters the fit in effect has."""
        return np.asarray(1 + self._kept(penalty).sum(axis=-1))

    def train_rms(self, penalty: ArrayLike) -> Floats:
        rss = (((1 - self._kept(penalty)) * self._projected) ** 2).sum(axis=-1) + self._beyond
        return np.asarray(np.sqrt(rss / self._count))

    def gcv(self, penalty: ArrayLike) -> Floats:
        """Generalized cross-validation's estimate of the squared error on fresh readings."""
        return (self.train_rms(penalty) / (1 - self.parameters(penalty) / self._count)) ** 2

    def _kept(self, penalty: ArrayLike) -> Floats:
        return np.asarray(self._singular**2 / (self._singular**2 + np.asarray(penalty)[..., None]))

    def _powers(self, x: ArrayLike) -> Floats:
        return np.asarray(polyvander(rescaled(x, self._span), self._degree))
