"""Finding the approved frame that a new frame should look like."""

from typing import NamedTuple

from figreel.checks.appearance import Item
from figreel.checks.baseline import Baseline, environment
from figreel.checks.differences import Differ, Difference
from figreel.checks.neighbours import Neighbours
from figreel.checks.subjects import RecordedFrame
from figreel.checks.timing import same_position

PIXELS_ONLY = Difference("pixels", "the pixels changed, in a way that the content does not show")


class Match(NamedTuple):
    frame: int
    """The approved frame."""
    differences: list[Difference]
    is_exact: bool = True
    """False if the approved frame is only near the new one's position."""


class Matcher:
    def __init__(self, baseline: Baseline, new_items: list[Item]) -> None:
        self._old = baseline
        self._compares_pixels = baseline.environment == environment()
        self._differ = Differ(baseline.items, new_items)
        self._neighbours = Neighbours(baseline, new_items, self._differ)
        self._at_position: dict[float | None, dict[str, int]] = {}
        """One frame for each picture at a position. Captions can give a position several."""
        for number, frame in enumerate(baseline.frames):
            pictures = self._at_position.setdefault(_rounded(frame.position), {})
            known = baseline.frames[pictures.setdefault(frame.digest, number)]
            if len(frame.content) > len(known.content):  # key frames are described more fully
                pictures[frame.digest] = number

    def by_time(self, number: int, new: RecordedFrame) -> Match | None:
        """The approved frame of the same number, if it shows the same position."""
        frames = self._old.frames
        if number < len(frames) and same_position(frames[number].position, new.position):
            return self._match(number, new)
        return None

    def by_position(self, number: int, new: RecordedFrame, by_time: Match | None) -> Match | None:
        """The most similar approved frame at the same position, or else one near it."""
        if new.position is None or (by_time and not by_time.differences):
            return by_time
        if pictures := self._at_position.get(_rounded(new.position)):
            matches = [
                by_time if by_time and frame == number else self._match(frame, new)
                for frame in pictures.values()
            ]
            best = min(matches, key=lambda each: (len(each.differences), abs(each.frame - number)))
            # Round-off in a position can be enough to change a pixel.
            is_rounded = self._old.frames[best.frame].position != new.position
            return Match(best.frame, []) if is_rounded and PIXELS_ONLY in best.differences else best
        nearby = self._neighbours.compare(new.position, new.content)
        return Match(*nearby, is_exact=False) if nearby else None

    def _match(self, frame: int, new: RecordedFrame) -> Match:
        old = self._old.frames[frame]
        found = self._differ.between(old.content, new.content)
        if not found and self._compares_pixels and old.digest != new.digest:
            found = [PIXELS_ONLY]
        return Match(frame, found)


def _rounded(position: float | None) -> float | None:
    return None if position is None else float(f"{position:.9g}")
