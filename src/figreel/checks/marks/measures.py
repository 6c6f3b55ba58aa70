"""Arrays of places or colours as a baseline holds them, and whether two look different.

A short array is kept whole. Of a long one, each stretch keeps two numbers for each column: its
mean, which shows a shift of many rows, and a sum with alternating signs, which shows a change in
a single row and in which a slight shift of all rows cancels out.
"""

from typing import Any

import numpy as np

Measure = dict[str, Any]

ANYWHERE = 1e9
"""The slack for a value that is not compared."""
_ROWS_KEPT_WHOLE = 40
_STRETCHES = 16
_FAR_AWAY = 1e5
_GOLDEN_FRACTION = (5**0.5 - 1) / 2


def measure(values: Any, tolerance: float) -> Measure:
    """Describe an array with a row for each element, each value to within `tolerance`."""
    rows = np.nan_to_num(np.clip(values, -_FAR_AWAY, _FAR_AWAY), nan=-2 * _FAR_AWAY)
    count = len(rows)
    kept: Measure = {"count": count, "within": tolerance}
    if count <= _ROWS_KEPT_WHOLE:
        return kept | {"rows": _rounded(rows)}
    rows = rows.reshape(count, -1)
    starts = np.arange(_STRETCHES) * count // _STRETCHES
    lengths = np.diff(starts, append=count)
    means = np.add.reduceat(rows, starts) / lengths[:, None]
    index = np.arange(count)
    weights = (1 + index // 2 * _GOLDEN_FRACTION % 1) * (-1.0) ** index
    centred = rows - np.repeat(means, lengths, axis=0)
    sums = np.add.reduceat(centred * weights[:, None], starts)
    return kept | {"rows": _rounded(means), "sums": _rounded(sums / 3)}


def is_measure(value: object) -> bool:
    return isinstance(value, dict) and "within" in value


def first_difference(old: Measure, new: Measure, slack: float = 0) -> int | None:
    """The first of the stored rows that differs by more than the tolerance, or None."""
    if old["count"] != new["count"] or np.shape(old["rows"]) != np.shape(new["rows"]):
        return 0
    if not old["count"]:
        return None
    gaps = np.abs(np.subtract(old["rows"], new["rows"]))
    if "sums" in old:
        gaps = np.maximum(gaps, np.abs(np.subtract(old["sums"], new["sums"])))
    tolerance = max(old["within"], new["within"], slack)
    wrong = np.flatnonzero(gaps.reshape(len(gaps), -1).max(axis=1) > tolerance)
    return int(wrong[0]) if wrong.size else None


def _rounded(values: Any) -> Any:
    return (np.round(values, 2) + 0.0).tolist()
