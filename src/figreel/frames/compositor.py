"""Repainting only where the drawing calls changed, in their original order.

The canvas is divided into tiles, and a set of tiles is an integer with a bit for each. Calls are
replayed whole and unclipped on a scratch canvas, since a clip would alter Agg's arithmetic, and
only the damaged tiles are copied out.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from figreel._support.pixels import Box, Frame, Pixels, enclosing
from figreel.frames.calls import Call, Canvas

_TILE = 32
_SETTLES_AFTER = 24
"""Changed frames that a call must outlast to count as background."""
_CLEAR = (255, 255, 255, 0)


@dataclass(eq=False, slots=True)
class _Placed:
    call: Call
    tiles: int
    stirred: float
    """The number of the frame in which it was last new, or on top of something new."""


class Compositor:
    """Keeps the current frame in two layers: the background, and what has changed lately."""

    def __init__(self, width: int, height: int, dpi: float) -> None:
        self._width, self._height, self._dpi = width, height, dpi
        self._columns, self._rows = math.ceil(width / _TILE), math.ceil(height / _TILE)
        self._left_column = sum(1 << row * self._columns for row in range(self._rows))
        self._scratch = Canvas(width, height, dpi)
        self._blank = np.broadcast_to(np.full((1, width, 4), _CLEAR, np.uint8), (height, width, 4))
        self._background, self._screen = self._blank.copy(), self._blank.copy()
        self._calls: list[Call] = []
        self._placed: list[_Placed] = []
        self._settled: list[_Placed] = []
        self._changes = 0

    def show(self, calls: list[Call]) -> Frame:
        """The frame that these calls paint. Its pixels are overwritten by the next."""
        is_first = self._changes == 0
        if calls == self._calls and not is_first:
            return Frame(self._screen, None)
        placed = self._place(calls)
        settled, lively = self._split(placed)
        self._repaint(self._background, self._blank, settled, _damage(self._settled, settled))
        damage = _damage(self._placed, placed)
        boxes = self._repaint(self._screen, self._background, lively, damage)
        self._calls, self._placed, self._settled = calls, placed, settled
        self._changes += 1
        return Frame.whole(self._screen) if is_first else Frame(self._screen, enclosing(boxes))

    def _place(self, calls: list[Call]) -> list[_Placed]:
        known = {each.call: each for each in self._placed}
        born = self._changes or -math.inf
        return [
            known.get(call) or known.setdefault(call, _Placed(call, self._tiles(call), born))
            for call in calls
        ]

    def _split(self, placed: list[_Placed]) -> tuple[list[_Placed], list[_Placed]]:
        """A call joins the background unless it is new or lies on top of one that did not."""
        settled, lively, covered = [], [], 0
        recent = self._changes - _SETTLES_AFTER
        for each in placed:
            if each.tiles & covered:
                each.stirred = self._changes
            if each.stirred > recent:
                lively.append(each)
                covered |= each.tiles
            else:
                settled.append(each)
        return settled, lively

    def _repaint(self, layer: Pixels, under: Pixels, calls: list[_Placed], tiles: int) -> list[Box]:
        boxes = list(self._boxes(tiles))
        for box in boxes:
            self._scratch.pixels[box] = under[box]
            tiles |= self._tiles_between(*(edge // _TILE for edge in _last_pixels(box)))
        self._scratch.paint(each.call for each in calls if each.tiles & tiles)
        for box in boxes:
            layer[box] = self._scratch.pixels[box]
        return boxes

    def _tiles(self, call: Call) -> int:
        left, bottom, right, top = call.extent(self._height, self._dpi)
        edges = left, right, self._height - top, self._height - bottom
        if math.isnan(sum(edges)):
            return self._tiles_between(0, self._columns, 0, self._rows)
        return self._tiles_between(*(int(edge // _TILE) for edge in edges))

    def _tiles_between(self, left: int, right: int, top: int, bottom: int) -> int:
        left, right = max(left, 0), min(right, self._columns - 1)
        top, bottom = max(top, 0), min(bottom, self._rows - 1)
        if left > right or top > bottom:
            return 0
        column = self._left_column >> (self._rows - 1 - bottom + top) * self._columns
        return ((column << right + 1) - (column << left)) << top * self._columns

    def _boxes(self, tiles: int) -> Iterator[Box]:
        """One box for each band of rows that has damage."""
        row, whole_row = 0, (1 << self._columns) - 1
        while tiles:
            top, columns = row, 0
            while tiles & whole_row:
                columns |= tiles & whole_row
                tiles >>= self._columns
                row += 1
            if columns:
                left, right = (columns & -columns).bit_length() - 1, columns.bit_length()
                yield (
                    slice(top * _TILE, min(row * _TILE, self._height)),
                    slice(left * _TILE, min(right * _TILE, self._width)),
                )
            tiles >>= self._columns
            row += 1


def _last_pixels(box: Box) -> tuple[int, int, int, int]:
    rows, columns = box
    return columns.start, columns.stop - 1, rows.start, rows.stop - 1


def _damage(before: list[_Placed], after: list[_Placed]) -> int:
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
