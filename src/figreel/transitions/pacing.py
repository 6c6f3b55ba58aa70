"""Shares of a move."""

from typing import Any, NamedTuple


class Window(NamedTuple):
    """A part of a move."""

    start: float = 0.0
    stop: float = 1.0

    def progress(self, share: float) -> float:
        """0 before the window and 1 after it. It starts and stops gently inside the move."""
        if self == WHOLE:
            return share
        linear = ramp(share, self.start, self.stop)
        return linear * linear * (3 - 2 * linear)


WHOLE = Window()


def ramp(share: float, start: float, stop: float) -> float:
    return min(max((share - start) / (stop - start), 0.0), 1.0)


def mix(first: Any, second: Any, share: Any) -> Any:
    return first + (second - first) * share


def steady_opacity(presence: float) -> float:
    """For a cross-fade. One side is opaque at every moment, so the background never shows."""
    return min(2 * presence, 1.0)
