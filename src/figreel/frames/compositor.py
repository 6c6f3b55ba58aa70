"""Repainting only where the drawing calls changed, in their original order.

Calls are replayed whole and unclipped on a scratch canvas, since a clip would alter Agg's
arithmetic. Only the damaged tiles are copied out.
"""

import math
from dataclasses import dataclass

import numpy as np

from figreel._support.pixels import Box, Frame, Pixels, enclosing
from figreel.frames.calls import Call, Canvas
from figreel.frames.tiles import TileGrid, Tiles

_BACKGROUND_AFTER = 24
"""A call joins the background once it has stayed the same in this many changed frames."""
_CLEAR = (255, 255, 255, 0)


@dataclass(eq=False, slots=True)
class _Placed:
    call: Call
    tiles: Tiles
    last_changed: float
    """The number of the frame in which it was last new, or on top of something new."""


class Compositor:
    """Keeps the current frame in two layers: the background, and what has changed lately.

    The background is kept as pixels, so a change repaints only the foreground calls over it.
    """

    def __init__(self, width: int, height: int, dpi: float) -> None:
        self._height, self._dpi = height, dpi
        self._grid = TileGrid(width, height)
        self._scratch = Canvas(width, height, dpi)
        self._blank = np.broadcast_to(np.full((1, width, 4), _CLEAR, np.uint8), (height, width, 4))
        self._background, self._screen = self._blank.copy(), self._blank.copy()
        self._calls: list[Call] = []
        self._placed: list[_Placed] = []
        self._in_background: list[_Placed] = []
        self._changes = 0
        """How many frames differed from the one before. Frames are numbered by this count."""

    def show(self, calls: list[Call]) -> Frame:
        """The frame that these calls paint. Its pixels are overwritten by the next."""
        is_first = self._changes == 0
        if calls == self._calls and not is_first:
            return Frame(self._screen, None)
        placed = self._place(calls)
        background, foreground = self._split(placed)
        self._repaint(
            self._background, self._blank, background, _damage(self._in_background, background)
        )
        damage = _damage(self._placed, placed)
        boxes = self._repaint(self._screen, self._background, foreground, damage)
        self._calls, self._placed, self._in_background = calls, placed, background
        self._changes += 1
        return Frame.whole(self._screen) if is_first else Frame(self._screen, enclosing(boxes))

    def _place(self, calls: list[Call]) -> list[_Placed]:
        known = {each.call: each for each in self._placed}
        placed = []
        # The calls of the first frame go straight into the background.
        now = self._changes if self._changes else -math.inf
        for call in calls:
            entry = known.get(call)
            if entry is None:
                tiles = self._grid.touching_extent(call.extent(self._height, self._dpi))
                entry = known[call] = _Placed(call, tiles, last_changed=now)
            placed.append(entry)
        return placed

    def _split(self, placed: list[_Placed]) -> tuple[list[_Placed], list[_Placed]]:
        """The background, and the foreground: recent calls and all that lie on top of them."""
        background, foreground, covered = [], [], 0
        recent = self._changes - _BACKGROUND_AFTER
        for each in placed:
            if each.tiles & covered:
                each.last_changed = self._changes
            if each.last_changed > recent:
                foreground.append(each)
                covered |= each.tiles
            else:
                background.append(each)
        return background, foreground

    def _repaint(
        self, layer: Pixels, under: Pixels, calls: list[_Placed], tiles: Tiles
    ) -> list[Box]:
        """In these tiles, make `layer` show `calls` over `under`. Returns the boxes written."""
        boxes = list(self._grid.boxes_around(tiles))
        for box in boxes:
            self._scratch.pixels[box] = under[box]
            tiles |= self._grid.touching_box(box)  # a box can hold undamaged tiles too
        self._scratch.paint(each.call for each in calls if each.tiles & tiles)
        for box in boxes:
            layer[box] = self._scratch.pixels[box]
        return boxes


def _damage(before: list[_Placed], after: list[_Placed]) -> Tiles:
    """The tiles where calls came, went or changed order."""
    if before == after:
        return 0
    old, new = set(before), set(after)
    changed = old ^ new
    order_before = [each for each in before if each in new]
    order_after = [each for each in after if each in old]
    if order_before != order_after:
        shared = min(len(order_before), len(order_after))
        changed.update(order_before[shared:], order_after[shared:])
        for was, now in zip(order_before, order_after, strict=False):
            if was is not now:
                changed.update((was, now))
    tiles = 0
    for each in changed:
        tiles |= each.tiles
    return tiles
