"""Sets of square tiles of a canvas.

A set is an integer. The tile in row `r` and column `c`, from the top left, is its bit number
`r * columns + c`. So `a | b` is a union and `a & b` is an intersection, and both are quick.
"""

import math
from collections.abc import Iterator
from typing import TypeAlias

from figreel._support.pixels import Box
from figreel.frames.calls import Extent

Tiles: TypeAlias = int

_SIDE = 32  # pixels


class TileGrid:
    """Converts between areas of one canvas and sets of its tiles."""

    def __init__(self, width: int, height: int) -> None:
        self._width, self._height = width, height
        self._columns, self._rows = math.ceil(width / _SIDE), math.ceil(height / _SIDE)
        self._left_column = sum(1 << (row * self._columns) for row in range(self._rows))

    def touching_extent(self, extent: Extent) -> Tiles:
        """All tiles, if an edge is not a number."""
        left, bottom, right, top = extent
        edges = left, right, self._height - top, self._height - bottom
        if math.isnan(sum(edges)):
            return self._rectangle(0, self._columns, 0, self._rows)
        return self._rectangle(*(int(edge // _SIDE) for edge in edges))

    def touching_box(self, box: Box) -> Tiles:
        rows, columns = box
        edges = columns.start, columns.stop - 1, rows.start, rows.stop - 1
        return self._rectangle(*(edge // _SIDE for edge in edges))

    def boxes_around(self, tiles: Tiles) -> Iterator[Box]:
        """One box of pixels for each run of rows that have some of these tiles."""
        whole_row = (1 << self._columns) - 1
        row = 0
        # Each shift drops one row, so the lowest bits are always those of `row`.
        while tiles:
            top, used_columns = row, 0
            while tiles & whole_row:
                used_columns |= tiles & whole_row
                tiles >>= self._columns
                row += 1
            if used_columns:
                lowest_bit = used_columns & -used_columns  # negation flips all the bits above it
                left, right = lowest_bit.bit_length() - 1, used_columns.bit_length()
                yield (
                    slice(top * _SIDE, min(row * _SIDE, self._height)),
                    slice(left * _SIDE, min(right * _SIDE, self._width)),
                )
            tiles >>= self._columns
            row += 1

    def _rectangle(self, left: int, right: int, top: int, bottom: int) -> Tiles:
        """The tiles from column `left` to `right` and row `top` to `bottom`, all included."""
        left, right = max(left, 0), min(right, self._columns - 1)
        top, bottom = max(top, 0), min(bottom, self._rows - 1)
        if left > right or top > bottom:
            return 0
        row_count = bottom - top + 1
        short_column = self._left_column >> ((self._rows - row_count) * self._columns)
        # 2**(right + 1) - 2**left has the bits from left to right. This does that in every row.
        at_top = (short_column << (right + 1)) - (short_column << left)
        return at_top << (top * self._columns)
