"""Arrays as a baseline holds them, and whether two differ by more than round-off.

A short array is kept whole. A long one is kept as weighted sums over stretches of it, which are
small whatever its length, and still move when any one value does.
"""

import math
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

_RELATIVE_TOLERANCE = 1e-7
_SHARE_OF_LARGEST = 1e-12
_UNSEEN_SHARE = 1e-4
"""Of an array's spread: a small fraction of a pixel, even if the array spans the figure."""
KEPT_WHOLE = 96
"""The longest array that is stored value by value."""
_STRETCHES = 32
_GOLDEN_FRACTION = (5**0.5 - 1) / 2

Summary = dict[str, Any]


def summarise(values: Any) -> Summary:
    array = (
        np.ma.filled(np.ma.asarray(values, float), np.nan)
        if np.ma.isMaskedArray(values)
        else np.asarray(values, float)
    )
    flat, shape = array.ravel(), list(array.shape)
    if flat.size <= KEPT_WHOLE:
        return {
            "shape": shape,
            "values": [v if math.isfinite(v) else str(v) for v in flat.tolist()],
        }
    finite = np.isfinite(flat)
    low, high = (float(flat[finite].min()), float(flat[finite].max())) if finite.any() else (0, 0)
    # A gap counts as a value below all the others, so that moving one shows too.
    filled = np.where(finite, flat - low, -(high - low or 1))
    sums = np.add.reduceat(filled * _weights(flat.size), _starts(flat.size))
    return {"shape": shape, "range": [low, high], "sums": [float(f"{s:.11g}") for s in sums]}


def is_summary(value: object) -> bool:
    return isinstance(value, dict) and "shape" in value and ("values" in value or "sums" in value)


def close(old: float, new: float, is_exact: bool = True) -> bool:
    if not is_exact:
        return math.isclose(old, new, rel_tol=_UNSEEN_SHARE, abs_tol=1e-300)
    return math.isclose(old, new, rel_tol=_RELATIVE_TOLERANCE, abs_tol=1e-300)


def difference(old: Summary, new: Summary, is_exact: bool = True) -> str | None:
    """What changed, worded to follow the array's name, or None.

    Unless `is_exact`, a change that is too small to see is passed over.
    """
    count = math.prod(new["shape"])
    if old["shape"] != new["shape"]:
        return "went from {} to {} values".format(
            *("×".join(map(str, s["shape"])) for s in (old, new))
        )
    if "values" in old:
        before, after = (np.array(each["values"], float) for each in (old, new))
        wrong = np.flatnonzero(~_agree(before, after, is_exact))
        if not wrong.size:
            return None
        if count <= 4:
            return "went from {} to {}".format(*spelt_apart(before, after))
        was, now = spelt_apart(before[wrong[:1]], after[wrong[:1]])
        more = f", and {wrong.size - 1} more changed" if wrong.size > 1 else ""
        return f"had value {wrong[0] + 1} of {count} go from {was} to {now}{more}"
    low, high = old["range"]
    tolerance = _RELATIVE_TOLERANCE * (high - low) + _SHARE_OF_LARGEST * max(abs(low), abs(high))
    unseen = 0 if is_exact else _UNSEEN_SHARE * (high - low)
    if np.abs(np.subtract(old["range"], new["range"])).max() > tolerance + unseen:
        return "spanned {} and now span {}".format(*spelt_apart(old["range"], new["range"]))
    moved = np.abs(np.subtract(old["sums"], new["sums"]))
    wrong = np.flatnonzero(moved > tolerance * math.sqrt(count / _STRETCHES) + unseen)
    if not wrong.size:
        return None
    edges = [*_starts(count), count]
    return (
        f"changed between values {edges[wrong[0]] + 1:,} and {edges[wrong[-1] + 1]:,} of {count:,}"
    )


def spelt_apart(old: Any, new: Any) -> tuple[str, str]:
    """Both with as few digits as still tell them apart."""
    for digits in range(4, 17):
        was, now = (", ".join(f"{v:.{digits}g}" for v in np.ravel(each)) for each in (old, new))
        if was != now:
            break
    return (was, now) if np.size(old) == 1 else (f"({was})", f"({now})")


def _agree(before: NDArray[Any], after: NDArray[Any], is_exact: bool) -> NDArray[np.bool_]:
    finite = before[np.isfinite(before)]
    largest = np.abs(finite).max(initial=0)
    spread = (np.ptp(finite) if finite.size else 0) or largest
    with np.errstate(invalid="ignore"):
        tolerance = (
            _RELATIVE_TOLERANCE * np.minimum(np.abs(before), spread) + _SHARE_OF_LARGEST * largest
        )
        if not is_exact:
            tolerance = tolerance + _UNSEEN_SHARE * spread
        is_near = np.abs(after - before) <= tolerance
    return np.asarray(is_near | (before == after) | (np.isnan(before) & np.isnan(after)))


@lru_cache(maxsize=8)
def _weights(count: int) -> NDArray[np.float64]:
    """Weights between 1 and 2, all different, so that swapping two values changes the sum.

    Multiples of the golden ratio spread evenly and need no random generator.
    """
    return 1 + np.arange(count) * _GOLDEN_FRACTION % 1


def _starts(count: int) -> list[int]:
    return [stretch * count // _STRETCHES for stretch in range(_STRETCHES)]
