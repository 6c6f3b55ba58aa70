"""One still or clip of a script, as marks."""

import bisect
import statistics
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import Any

from matplotlib.figure import Figure

from figreel.authoring.tables import Changes
from figreel.marks.spool import Spool, Stored
from figreel.rendering.page import Page

Watcher = Callable[[int, int, Figure], None]
"""Gets a capture's serial number, a frame's index, and the live figure while it shows that."""


@dataclass(eq=False)
class Capture:
    serial: int
    """The same in every run of the script."""
    page: Page = Page(0, 0, 1)  # noqa: RUF009
    settings: dict[str, Any] = field(default_factory=dict)
    """The rc settings at its first frame. Painting text reads them."""
    fonts: Changes = field(default_factory=dict)
    title: str = ""
    """The figure's own heading, if it has one."""
    spool: Spool = field(default_factory=Spool)
    frames: list[Stored] = field(default_factory=list)
    durations: list[float] = field(default_factory=list)
    """Seconds for each frame."""
    endless: str = ""
    """If it does not end and was given no length: the script's line that is the cause."""

    @property
    def is_clip(self) -> bool:
        return len(self.frames) > 1

    @cached_property
    def fps(self) -> float:
        return round(1 / statistics.median_low(self.durations), 6)

    @cached_property
    def positions(self) -> list[int]:
        """For each frame, the last frame of the clip that shows it. A long pause takes several."""
        counts = (max(round(seconds * self.fps), 1) for seconds in self.durations)
        return [end - 1 for end in accumulate(counts)]

    def index_at(self, position: float) -> int:
        return bisect.bisect_left(self.positions, round(position)) if self.is_clip else 0
