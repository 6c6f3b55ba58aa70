"""The shares of a move that its `during` function is called with."""

import bisect
from collections.abc import Sequence

from figreel.authoring.timeline import Timeline


def frame_positions(timeline: Timeline, fps: float) -> list[float]:
    return sorted({cue.position for cue in timeline.cues(fps)})


def span(values: Sequence[float], index: int) -> tuple[float, float]:
    """Where the move into a step starts and stops. `values` are the positions of the steps."""
    start = values[index - 1] if index else values[0] - 1
    return start, values[index]


def shares(positions: Sequence[float], start: float, stop: float) -> list[float]:
    """0, the share of each of the sorted `positions` that lies within the move, and 1."""
    within = positions[bisect.bisect_right(positions, start) : bisect.bisect_left(positions, stop)]
    return [0.0, *((position - start) / (stop - start) for position in within), 1.0]
