"""Least-squares polynomials of every degree at once.

One QR factorisation of [basis | y] holds them all, since a fit of lower degree uses its leading
columns. The Chebyshev basis keeps that well conditioned where powers of x are not.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.polynomial.chebyshev import chebvander
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]
Span = tuple[float, float]
Basis = Callable[[Floats, int], Any]

_BLOCK = 4096  # rows at a time, which keeps memory flat and the work in cache
_SINGULAR = 1e-12


def rescaled(x: ArrayLike, span: Span) -> Floats:
    return np.asarray((np.asarray(x, float) - span[0]) / (span[1] - span[0]) * 2 - 1)


def span_of(x: Floats) -> Span:
    return float(x.min()), float(x.max())


def blocks(count: int) -> list[slice]:
    return [slice(start, start + _BLOCK) for start in range(0, count, _BLOCK)]


def r_factor(matrices: Floats) -> Floats:
    """The R of a QR factorisation."""
    return np.asarray(np.linalg.qr(matrices, mode="r"))


def factor(x: Floats, y: Floats, span: Span, top: int, basis: Basis = chebvander) -> Floats:
    """The square R of [basis | y]. For least squares it stands in for all of these readings."""
    r: Floats = np.zeros((top + 2, top + 2))
    for rows in blocks(len(x)):
        columns = np.column_stack([basis(rescaled(x[rows], span), top), y[rows]])
        r = r_factor(np.vstack([r, columns]))
    return r


def solve(r: Floats) -> Floats:
    """Coefficients from one factor or a stack of them. Column d is the fit of degree d."""
    return np.cumsum(np.linalg.inv(r[..., :-1, :-1]) * r[..., None, :-1, -1], axis=-1)


def supported_degree(x: Floats, most: int) -> int:
    """The highest degree, up to `most`, that readings at these x determine."""
    distinct = np.unique(x)
    top = min(most, len(distinct) - 1)
    if top < 1:
        return 0
    diagonal = np.abs(factor(distinct, distinct, span_of(distinct), top).diagonal()[:-1])
    # Count the leading columns that are not singular. The first is the constant.
    return int(np.cumprod(diagonal > _SINGULAR * diagonal[0]).sum()) - 1


def best_index(errors: Floats) -> int:
    """Where the errors are least. Among errors that are all round-off, the first."""
    return int(np.nanargmin(np.maximum(errors, 1e-10 * errors[0])))


@dataclass(frozen=True)
class Fits:
    """The fits of degree 1 to `top`. Arrays over degree start at degree 1."""

    r: Floats
    span: Span
    count: int

    @classmethod
    def of(cls, x: Floats, y: Floats, top: int) -> Self:
        return cls(factor(x, y, span_of(x), top), span_of(x), len(x))

    @property
    def top(self) -> int:
        return len(self.r) - 2

    @property
    def degrees(self) -> NDArray[np.int64]:
        return np.arange(1, self.top + 1)

    @cached_property
    def rss(self) -> Floats:
        """The residual sum of squares: the squares of the entries of y that a fit leaves unused."""
        return np.cumsum(self.r[::-1, -1] ** 2)[::-1][2:]

    @property
    def train_rms(self) -> Floats:
        return np.sqrt(self.rss / self.count)

    def basis(self, x: ArrayLike) -> Floats:
        return np.asarray(chebvander(rescaled(x, self.span), self.top))

    def orthonormal(self, x: ArrayLike) -> Floats:
        """The basis in which the readings' own columns are orthonormal."""
        return self.basis(x) @ np.linalg.inv(self.r[:-1, :-1])

    def curves(self, x: ArrayLike) -> Floats:
        """A row for each degree."""
        return (self.basis(x) @ solve(self.r))[:, 1:].T

    def squared_misses(self, x: Floats, y: Floats) -> Floats:
        parts = [((self.curves(x[rows]) - y[rows]) ** 2).sum(axis=1) for rows in blocks(len(x))]
        return np.asarray(np.sum(parts, axis=0))

    def rms(self, x: Floats, y: Floats) -> Floats:
        return np.sqrt(self.squared_misses(x, y) / len(x))

    def margin(self, x: ArrayLike, degree: int) -> Floats:
        """Half the fit's 95 % interval, if the truth is a polynomial of this degree."""
        freedom = self.count - degree - 1
        leverage = (self.orthonormal(x)[:, : degree + 1] ** 2).sum(axis=1)
        return np.asarray(student_95(freedom) * np.sqrt(leverage * self.rss[degree - 1] / freedom))

    def criteria(self) -> dict[str, Floats]:
        """AICc, AIC and BIC. The scatter counts as a parameter. NaN where one is not defined."""
        n, k = self.count, self.degrees + 2
        with np.errstate(divide="ignore", invalid="ignore"):
            fit = np.where((self.rss > 0) & (k <= n), n * np.log(self.rss / n), np.nan)
            correction = np.where(n > k + 1, 2 * k * (k + 1) / (n - k - 1), np.nan)
        return {"aicc": fit + 2 * k + correction, "aic": fit + 2 * k, "bic": fit + k * math.log(n)}


def student_95(freedom: int) -> float:
    """The t within which 95 % of Student's distribution lies. One quantile is not worth SciPy."""
    t = np.linspace(0, 13, 26_001)
    scale = math.lgamma((freedom + 1) / 2) - math.lgamma(freedom / 2)
    density = np.exp(scale - (freedom + 1) / 2 * np.log1p(t**2 / freedom))
    area = np.cumsum((density[1:] + density[:-1]) * t[1]) / math.sqrt(freedom * math.pi)
    return float(np.interp(0.95, area, t[1:]))
