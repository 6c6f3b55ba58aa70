"""The geometry of lines and polygons: measuring, cutting, aligning and resampling them."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.path import Path

from figreel.marks.model import Box, Floats

LEAST_OVERLAP = 0.2
"""Lines with this share of their points in common grow or slide. Others change shape."""

_ALIGNMENT_SAMPLES = 96


class Stroke(NamedTuple):
    """One unbroken run of straight segments. A closed one ends on its first point."""

    points: Floats
    is_closed: bool


def strokes(points: Floats, codes: Any) -> list[Stroke]:
    """Curves are flattened, and gaps split the path."""
    if codes is None:
        is_finite = np.isfinite(points).all(axis=1)
        edges = np.flatnonzero(np.diff(is_finite, prepend=False, append=False))
        return [Stroke(points[start:stop], False) for start, stop in edges.reshape(-1, 2)]
    flat = Path(np.clip(points, -1e6, 1e6), codes).cleaned(remove_nans=True)
    vertices, kinds = np.asarray(flat.vertices)[:-1], np.asarray(flat.codes)[:-1]  # less STOP
    starts = np.flatnonzero(kinds == Path.MOVETO)
    found = []
    for start, stop in zip(starts, [*starts[1:], len(kinds)], strict=False):
        run = vertices[start:stop][kinds[start:stop] != Path.CLOSEPOLY]
        is_closed = bool(kinds[stop - 1] == Path.CLOSEPOLY)
        found.append(Stroke(np.vstack([run, run[:1]]) if is_closed else run, is_closed))
    return found


def with_gaps(runs: list[Stroke]) -> Floats:
    """One array, with a row of NaN between the strokes."""
    gap = np.full((1, 2), np.nan)
    return np.vstack([part for run in runs for part in (run.points, gap)] or [gap])[:-1]


def codes_for(runs: list[Stroke]) -> Any:
    parts = [np.full(len(run.points), Path.LINETO, np.uint8) for run in runs]
    for part, run in zip(parts, runs, strict=True):
        part[-1] = Path.CLOSEPOLY if run.is_closed else part[-1]
        part[0] = Path.MOVETO
    return np.concatenate(parts)


class Ruler:
    """Finds the point at a share of a line's length. Only the parts inside `view` count."""

    def __init__(self, points: Floats, view: Box | None) -> None:
        with np.errstate(all="ignore"):
            steps = np.diff(points, axis=0)
            lengths = np.nan_to_num(np.hypot(*steps.T), posinf=0)
            enters, leaves = _crossings(points[:-1], steps, view)
        # Each segment is three pieces: before the view, in it, and after it.
        segments = np.arange(len(steps))
        self._indexes = np.append(
            0, np.column_stack([enters, leaves, np.ones(len(steps))]) + segments[:, None]
        )
        pieces = np.zeros((len(steps), 3))
        pieces[:, 1] = lengths * (leaves - enters)
        # A little for every piece, so that the distance always grows.
        pieces += 1e-7 * (pieces.sum() or 1) / max(pieces.size, 1)
        self._distances = np.append(0, np.cumsum(pieces))

    def distance(self, index: Any) -> Any:
        return self._distances[3 * np.asarray(index)]

    def index(self, distance: float) -> float:
        """A vertex's number, with a fraction for a place between two."""
        return float(np.interp(distance, self._distances, self._indexes))

    @property
    def length(self) -> float:
        return float(self._distances[-1])


def cut(points: Floats, start: float, stop: float) -> Floats:
    """The part of a line between two fractional indexes."""

    def at(index: float) -> Floats:
        whole = min(int(index), len(points) - 1)
        if index == whole or whole == len(points) - 1:
            return points[whole : whole + 1]
        between: Floats = points[whole] + (index - whole) * (points[whole + 1] - points[whole])
        return between[None]

    inner = points[int(start) + 1 : int(np.ceil(stop))]
    return np.vstack([at(start), inner, at(stop)])


def shared_run(first: Floats, second: Floats) -> int | None:
    """The index of `first` from which `second` repeats it, until one of the two ends."""
    if not len(first) or not len(second):
        return None
    with np.errstate(invalid="ignore"):
        candidates = np.flatnonzero(np.abs(first - second[0]).max(axis=1) < 1e-3)
    for start in candidates[:8].tolist():
        count = min(len(first) - start, len(second))
        is_telling = count > 2 or count == min(len(first), len(second))
        if is_telling and np.allclose(
            first[start:][:count], second[:count], 1e-9, 1e-3, equal_nan=True
        ):
            return int(start)
    return None


def resampled(old: Stroke, new: Stroke) -> tuple[Floats, Floats]:
    """Both with the same number of points, and with every corner of either."""
    first, second = old.points, new.points
    turns_of_a_graph = 1 if old.is_closed else 0
    is_along_x = _turns(first) == _turns(second) <= turns_of_a_graph
    if old.is_closed and new.is_closed and not (is_along_x and _start_alike(first, second)):
        is_along_x, first = False, aligned(first, second)
    # A curve or a band keeps its points at the same share of its width, so they move vertically.
    first_shares, second_shares = _shares(first, is_along_x), _shares(second, is_along_x)
    shares = np.union1d(first_shares, second_shares)
    return _at(first, first_shares, shares), _at(second, second_shares, shares)


def aligned(polygon: Floats, target: Floats) -> Floats:
    """The polygon, started and run round so that its points have the least way to the target's."""
    even = np.arange(_ALIGNMENT_SAMPLES) / _ALIGNMENT_SAMPLES
    wanted = _at(target, _shares(target, False), even)
    turns = (np.arange(len(even))[:, None] + np.arange(len(even))) % len(even)
    choices = []
    for candidate in (polygon, polygon[::-1]):
        samples = _at(candidate, _shares(candidate, False), even)
        apart = samples[turns] - samples.mean(axis=0) - wanted + wanted.mean(axis=0)
        costs = (apart**2).sum(axis=(1, 2)).round(6)
        choices.append((costs.min(), even[costs.argmin()], candidate))
    _, share, chosen = min(choices, key=lambda choice: choice[0])
    index = float(np.interp(share, _shares(chosen, False), np.arange(len(chosen))))
    return np.vstack([cut(chosen, index, len(chosen) - 1), cut(chosen, 0, index)[1:]])


def _crossings(starts: Floats, steps: Floats, view: Box | None) -> tuple[Floats, Floats]:
    """The shares of each segment at which it enters and leaves the view."""
    if view is None:
        return np.zeros(len(steps)), np.ones(len(steps))
    corners = np.sort(np.reshape(view, (2, 2)), axis=0) + np.array([[-1], [1]])
    low, high = ((edge - starts) / steps for edge in corners)
    enters = np.clip(np.nan_to_num(np.minimum(low, high).max(axis=1)), 0, 1)
    leaves = np.clip(np.nan_to_num(np.maximum(low, high).min(axis=1)), enters, 1)
    return enters, leaves


def _turns(points: Floats) -> int:
    """How often the line changes between going left and going right."""
    steps = np.diff(points[:, 0])
    return int(np.count_nonzero(np.diff(np.sign(steps[np.abs(steps) > 1e-6]))))


def _start_alike(first: Floats, second: Floats) -> bool:
    """Whether both polygons start at their left end and go the same way round."""
    start_left = all(points[0, 0] - points[:, 0].min() < 1e-6 for points in (first, second))
    return start_left and _sense(first) == _sense(second)


def _sense(polygon: Floats) -> float:
    """1 for anticlockwise and -1 for clockwise."""
    x, y = polygon.T
    return float(np.sign((x[:-1] * y[1:] - x[1:] * y[:-1]).sum()))


def _shares(points: Floats, is_along_x: bool) -> Floats:
    steps = np.abs(np.diff(points, axis=0))
    lengths = steps[:, 0] + 1e-6 * steps[:, 1] if is_along_x else np.hypot(*steps.T)
    distances = np.append(0, np.cumsum(lengths + 1e-9))
    shares: Floats = distances / (distances[-1] or 1)
    return shares


def _at(points: Floats, own_shares: Floats, shares: Floats) -> Floats:
    return np.column_stack([np.interp(shares, own_shares, values) for values in points.T])
