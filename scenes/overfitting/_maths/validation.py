"""Cross-validation over every degree."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from .fitting import Fits, Floats, Indices, best_index, factor, r_factor, solve, span_of

Split = Literal["shuffled", "blocked", "forward"]

FLAT = 0.05
"""Degrees whose error is within this share of the least are as good as each other."""


class Folds(NamedTuple):
    """Which readings each fold holds out. The readings are in order of x."""

    held: list[Indices]
    split: Split
    readings: int

    def training(self, fold: int) -> Indices:
        if self.split == "forward":
            return np.arange(self.held[fold][0])
        return np.delete(np.arange(self.readings), self.held[fold])


def cut_folds(shuffle: Indices, folds: int, split: Split) -> Folds:
    count = len(shuffle)
    if split == "forward":  # as scikit-learn's TimeSeriesSplit cuts them
        held = np.split(np.arange(count - folds * (count // (folds + 1)), count), folds)
    else:
        held = np.array_split(shuffle if split == "shuffled" else np.arange(count), folds)
    return Folds(held, split, count)


@dataclass(frozen=True)
class Scores:
    squared_misses: Floats
    """Summed within each fold (rows), for each degree from 1 (columns)."""
    sizes: Indices

    @property
    def each(self) -> Floats:
        return np.sqrt(self.squared_misses / self.sizes[:, None])

    @property
    def so_far(self) -> Floats:
        """Row k pools the squared misses of the folds up to k, before the root is taken."""
        pooled: Floats = self.squared_misses.cumsum(axis=0) / self.sizes.cumsum()[:, None]
        return np.sqrt(pooled)

    @property
    def rms(self) -> Floats:
        return np.asarray(self.so_far[-1])

    @property
    def best_degree(self) -> int:
        return best_index(self.rms) + 1

    @property
    def near_best(self) -> list[int]:
        limit = (1 + FLAT) * self.rms[self.best_degree - 1]
        return [degree for degree, error in enumerate(self.rms, 1) if error <= limit]


def cross_validate(x: Floats, y: Floats, folds: Folds, top: int) -> Scores:
    sizes = np.array([len(held) for held in folds.held])
    if folds.split == "forward" or (folds.split == "blocked" and len(sizes) < 4):
        # Each fit sees only part of the range, where a basis for all of it is nearly singular.
        fits = (Fits.of(x[rest], y[rest], top) for rest in map(folds.training, range(len(sizes))))
        misses = [
            f.squared_misses(x[held], y[held]) for f, held in zip(fits, folds.held, strict=True)
        ]
        return Scores(np.array(misses), sizes)
    # Each reading is factored once. Stacking the other folds' factors stands for refitting.
    span = span_of(x)
    own = np.array([factor(x[held], y[held], span, top) for held in folds.held])
    others = np.array([np.delete(own, k, axis=0).reshape(-1, top + 2) for k in range(len(own))])
    residuals = own[..., :-1] @ solve(r_factor(others)) - own[..., -1:]
    return Scores((residuals**2).sum(axis=1)[:, 1:], sizes)
