"""Choosing the moments between landmarks that the layout must see."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from numpy.typing import NDArray

from figreel.authoring.timeline import Cue, Timeline

Limits = NDArray[np.float64]
"""A row for each axis: where its view starts and ends, along its scale."""

# Ticks keep their spacing while a view grows by a quarter, so steps of this size miss none.
_ZOOM = 1.15
_PAN = 0.5
_MOST_PER_MOVE = 48


def view_limits(figure: Figure) -> Limits:
    axes = [axis for ax in figure.axes for axis in (ax.xaxis, ax.yaxis)]
    return np.array([_along_scale(axis) for axis in axes]).reshape(-1, 2)


def _moves(timeline: Timeline) -> Iterator[tuple[Cue, Cue, float, float]]:
    """Each two landmarks with a move between them, and the shares of that move they stand at."""
    along_sweep = len(timeline.landmarks) - len(timeline.rests)
    for number, (start, stop) in enumerate(pairwise(timeline.landmarks)):
        if number < along_sweep:
            yield start, stop, number / along_sweep, (number + 1) / along_sweep
        elif timeline.legs[stop.step].move:
            yield start, stop, 0.0, 1.0


def visit_moves(
    timeline: Timeline, limits: dict[Cue, Limits], visit: Callable[[Cue], Limits]
) -> None:
    """Visit the middle of each move, and more of it where the limits change fast.

    `limits` are those at the landmarks. The choice does not depend on the frame rate.
    """
    for start, stop, first, last in _moves(timeline):
        leg = timeline.legs[stop.step]
        parts = deque([(first, limits[start], last, limits[stop])])
        for _ in range(_MOST_PER_MOVE):
            if not parts:
                break
            early, before, late, after = parts.popleft()
            middle = (early + late) / 2
            found = visit(Cue(leg.position(middle), stop.step))
            halves = (early, before, middle, found), (middle, found, late, after)
            if late - early > 1 / 64:  # any shorter, and the limits jump
                parts += [half for half in halves if _are_far_apart(half[1], half[3])]


def _along_scale(axis: Axis) -> NDArray[np.float64]:
    return np.ravel(axis.get_transform().transform(np.array(axis.get_view_interval(), float)))


def _are_far_apart(first: Limits, second: Limits) -> bool:
    if first.shape != second.shape:
        return False
    spans = np.abs([first[:, 1] - first[:, 0], second[:, 1] - second[:, 0]])
    shift = np.abs(first - second).max(axis=1)
    narrow, wide = spans.min(axis=0), spans.max(axis=0)
    return bool(np.any((wide > _ZOOM * narrow) | (shift > _PAN * wide)))
