"""Readings passed from Python."""

from typing import Any

import numpy as np

from figreel import UsageError

from .._maths.experiment import Measurements
from .._maths.fitting import Floats
from .._maths.quantity import EPOCH
from .rows import MAX_ROWS


def read_arrays(data: Any, x_label: str | None, y_label: str | None) -> Measurements:
    """From a pair (x, y). NaN and masked entries count as empty cells."""
    try:
        given_x, given_y = data
        first = np.asarray(given_x)
        is_date = first.dtype.kind == "M" or hasattr(first.flat[0], "toordinal")
        if is_date:
            given_x = (first.astype("datetime64[us]") - np.datetime64(EPOCH)) / np.timedelta64(
                1, "D"
            )
        x, y = _floats(given_x), _floats(given_y)
    except (TypeError, ValueError, IndexError):
        raise UsageError("data must be a file's path, or a pair (x, y) of arrays.") from None
    if x.ndim != 1 or x.shape != y.shape:
        raise UsageError(f"data needs x and y of one length, not shapes {x.shape} and {y.shape}.")
    if len(x) > MAX_ROWS:
        raise UsageError(f"data has more than the limit of {MAX_ROWS:,} readings.")
    if (infinite := np.flatnonzero(np.isinf(x) | np.isinf(y))).size:
        raise UsageError(f"data is infinite at index {infinite[0]}, so no curve can fit it.")
    kept = ~(np.isnan(x) | np.isnan(y))
    labels = x_label or "x", y_label or "y"
    return Measurements(
        x[kept], y[kept], *labels, "date" if is_date else "number", int((~kept).sum())
    )


def _floats(values: Any) -> Floats:
    return np.asarray(np.ma.filled(np.ma.asarray(values, float), np.nan))
