"""Readings to fit and readings to test on, whether simulated or measured."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from figreel.data import Measurements, Quantity

from .examples import Curve, Example
from .fitting import Fits, Floats, Indices, Span, span_of, supported_degree
from .quantity import NoisyQuantity


class Readings(NamedTuple):
    """In order of x."""

    x: Floats
    y: Floats

    @property
    def size(self) -> int:
        return len(self.x)

    def take(self, which: Indices) -> "Readings":
        return Readings(self.x[which], self.y[which])


@dataclass(frozen=True)
class Experiment:
    train: Readings
    fresh: Readings
    """Never fitted. They show how each degree does on new readings."""
    aside: Readings
    """Never fitted and never used to choose, so their error is unbiased."""
    shuffle: Indices
    """A random order of the training readings, to cut folds from."""
    x: Quantity
    y: NoisyQuantity
    truth: Curve | None = None
    sigma: float | None = None
    left_out: int = 0

    @cached_property
    def span(self) -> Span:
        return span_of(np.concatenate([self.train.x, self.fresh.x, self.aside.x]))

    @cached_property
    def fine(self) -> Floats:
        """Where curves are drawn."""
        return np.linspace(*self.span, 500)


def simulated(example: Example, seed: int, holdout: float) -> Experiment:
    """Readings set aside are extra ones: taking them out of twenty would leave too few."""
    rng = np.random.default_rng(seed)

    def read(x: Floats) -> Readings:
        return Readings(x, example.curve(x) + example.sigma * rng.standard_normal(len(x)))

    def at_random(count: int) -> Readings:
        return read(np.sort(rng.uniform(*example.span, count)))

    # The order of these draws fixes the lesson's numbers.
    count = example.readings
    train = read(np.linspace(*example.span, count))
    fresh = at_random(count)
    shuffle = rng.permutation(count)
    aside = at_random(_share(count / (1 - holdout), holdout))
    x, y = Quantity(example.x_label), NoisyQuantity(example.y_label, resolution=example.sigma)
    return Experiment(train, fresh, aside, shuffle, x, y, example.curve, example.sigma)


def measured(
    given: Measurements, seed: int, holdout: float, truth: Curve | None, sigma: float | None
) -> Experiment:
    """The readings set aside are also the test set. The order of the rows changes nothing."""
    rng = np.random.default_rng(seed)
    everything = Readings(given.x, given.y).take(np.lexsort((given.y, given.x)))
    order = rng.permutation(everything.size)
    count = _share(everything.size, holdout)
    aside, train = everything.take(np.sort(order[:count])), everything.take(np.sort(order[count:]))
    x = Quantity(given.x_label, given.x_kind)
    y = NoisyQuantity(given.y_label, resolution=sigma or _rough_scatter(everything))
    shuffle = rng.permutation(train.size)
    return Experiment(train, aside, aside, shuffle, x, y, truth, sigma, given.left_out)


def _share(count: float, share: float) -> int:
    return max(round(count * share), 1) if share else 0


def _rough_scatter(readings: Readings) -> float:
    fits = Fits.of(*readings, supported_degree(readings.x, int(np.clip(readings.size // 4, 1, 10))))
    return max(float(fits.train_rms[-1]), 1e-4 * float(np.ptp(readings.y)))
