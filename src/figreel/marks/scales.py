"""An axis's scale and limits as plain data."""

from typing import Any, NamedTuple, Self

import numpy as np
from matplotlib.axis import Axis

from figreel.marks.model import Floats

_SAMPLES = np.linspace(-1, 2, 769)


class Scale(NamedTuple):
    """Maps between data and shares of the axis, which are 0 and 1 at its limits."""

    kind: str
    """ "linear", "log", or "other" for one that is known by its `table`."""
    low: float
    high: float
    table: Floats | None = None
    """Shares, and the values at them."""

    @classmethod
    def of(cls, axis: Axis) -> Self:
        low, high = map(float, axis.get_view_interval())
        if axis.get_scale() == "linear" or (axis.get_scale() == "log" and min(low, high) > 0):
            return cls(axis.get_scale(), low, high)
        # Sampled, because a scale's functions may change after this moment.
        transform = axis.get_transform()
        try:
            with np.errstate(all="ignore"):
                start, stop = np.ravel(transform.transform(np.array([low, high])))
                values = np.ravel(transform.inverted().transform(start + _SAMPLES * (stop - start)))
        except Exception:  # a user's function need not be defined beyond the limits
            return cls("linear", low, high)
        values = np.ma.filled(values, np.nan)
        rises = np.sign(np.diff(values, append=np.nan)) == np.sign(high - low)
        if rises.sum() < 2:
            return cls("linear", low, high)
        return cls("other", low, high, np.array([_SAMPLES[rises], values[rises]]))

    def shares(self, values: Floats) -> Any:
        if self.table is not None:
            direction = 1 if self.high > self.low else -1
            return np.interp(direction * values, direction * self.table[1], self.table[0])
        with np.errstate(all="ignore"):
            if self.kind == "log":
                return np.log(np.maximum(values, 0) / self.low) / np.log(self.high / self.low)
            return (values - self.low) / (self.high - self.low)

    def values(self, shares: Floats) -> Any:
        if self.table is not None:
            return np.interp(shares, self.table[0], self.table[1])
        with np.errstate(all="ignore"):
            if self.kind == "log":
                return self.low * (self.high / self.low) ** shares
            return self.low + shares * (self.high - self.low)
