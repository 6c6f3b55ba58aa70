"""The result of a check, with what the report needs to show it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from figreel._support.pixels import Pixels
from figreel.checks.timing import Timing

_MOST_LINES = 8


class PicturePair(NamedTuple):
    """The approved and the new picture of one frame, for the report."""

    frame: int
    moment: str
    before: Pixels
    after: Pixels
    before_moment: str
    """Differs from `moment` where the baseline has only a nearby key frame's picture."""


@dataclass
class Verdict:
    """The result of a check. It passed if `problems` is empty."""

    name: str
    problems: list[str] = field(default_factory=list)
    remark: str = ""
    wrong_frames: list[bool] = field(default_factory=list)
    """For each new frame, whether its content differs. Empty if the check could not run."""
    pairs: list[PicturePair] = field(default_factory=list)
    timing: Timing | None = None
    """None for a still."""

    @property
    def summary(self) -> str:
        more = len(self.problems) - _MOST_LINES
        lines = self.problems[:_MOST_LINES]
        if more > 0:
            lines.append(f"... and {more} more")
        return "\n".join(lines)
