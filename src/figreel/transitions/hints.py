"""What a story's author has said about how an artist moves."""

from collections.abc import Hashable
from typing import Literal, NamedTuple

Effect = Literal["fade", "draw", "grow", "write", "none"]


class Hint(NamedTuple):
    key: Hashable = None
    """Which of several artists this is."""
    point_keys: tuple[Hashable, ...] | None = None
    """Which of its points is which."""
    enter: Effect | None = None
    exit: Effect | None = None
    start: float = 0.0
    stop: float = 1.0
    """The shares of the move between which it moves."""
    point_stagger: float = 0.0
    """The share of that time over which the starts of its points are spread."""
    origin: int | None = None
    """The serial number of the artist that it enters as a copy of."""
    count: bool = False  # type: ignore[assignment]  # named as in `motion`; hides tuple.count
    is_highlighted: bool = False


NO_HINT = Hint()
