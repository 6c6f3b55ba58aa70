"""Readings passed from Python."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from figreel.data.measurements import Floats, Measurements
from figreel.data.quantity import EPOCH
from figreel.data.rows import MAX_ROWS
from figreel.errors import UsageError


def read_arrays(
    x: ArrayLike, y: ArrayLike, *, x_label: str = "x", y_label: str = "y"
) -> Measurements:
    """Check two arrays as `read_table` checks a file. NaN and masked entries count as empty.

    Args:
        x: Numbers or dates: a list, an array or a pandas column.
        y: As many numbers.
        x_label: The name of x, with its unit.
        y_label: The name of y, with its unit.

    Example:
        table = data.read_arrays([1, 2, 3], [4.0, float("nan"), 4.4], y_label="mass / g")
    """
    try:
        given = np.asarray(x)
        is_date = given.dtype.kind == "M" or hasattr(given.flat[0], "toordinal")
        if is_date:
            x = (given.astype("datetime64[us]") - np.datetime64(EPOCH)) / np.timedelta64(1, "D")
        x, y = _floats(x), _floats(y)
    except (TypeError, ValueError, IndexError):
        raise UsageError(
            "data needs an array of numbers or dates as x, and of numbers as y."
        ) from None
    if x.ndim != 1 or x.shape != y.shape:
        raise UsageError(f"data needs x and y of one length, not shapes {x.shape} and {y.shape}.")
    if len(x) > MAX_ROWS:
        raise UsageError(f"data has more than the limit of {MAX_ROWS:,} readings.")
    if (infinite := np.flatnonzero(np.isinf(x) | np.isinf(y))).size:
        raise UsageError(f"data is infinite at index {infinite[0]}. Correct it, or use NaN.")
    kept = ~(np.isnan(x) | np.isnan(y))
    return Measurements(
        x[kept], y[kept], x_label, y_label, "date" if is_date else "number", int((~kept).sum())
    )


def _floats(values: Any) -> Floats:
    return np.asarray(np.ma.filled(np.ma.asarray(values, float), np.nan))
