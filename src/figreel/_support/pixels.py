"""Frames: the one thing that passes from drawing to encoding."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
"""Rows from the top, columns, and red, green, blue and straight alpha."""

Box = tuple[slice, slice]
"""Rows and columns, each with a start and a stop."""


class Frame(NamedTuple):
    pixels: Pixels
    """Valid until the next frame is taken."""
    damage: Box | None
    """Outside this box the frame equals the one before. None means that it repeats it."""

    @classmethod
    def whole(cls, pixels: Pixels) -> Self:
        return cls(pixels, (slice(0, pixels.shape[0]), slice(0, pixels.shape[1])))


OPAQUE = 0xFF000000
"""Alpha is the highest byte of a `packed` pixel, so one is opaque if it is at least this."""


def packed(pixels: Pixels) -> NDArray[np.uint32]:
    """A view with one number per pixel, red in the lowest byte."""
    return pixels.view("<u4")[..., 0]


def enclosing(boxes: Sequence[Box]) -> Box | None:
    """The smallest box around all of these."""
    if not boxes:
        return None
    rows, columns = (
        slice(min(span.start for span in spans), max(span.stop for span in spans))
        for spans in zip(*boxes, strict=True)
    )
    return rows, columns


def box_of(mask: NDArray[np.bool_]) -> Box | None:
    """The smallest box around what is true."""
    rows = np.flatnonzero(mask.any(axis=1))
    if not rows.size:
        return None
    band = slice(int(rows[0]), int(rows[-1]) + 1)
    columns = np.flatnonzero(mask[band].any(axis=0))
    return band, slice(int(columns[0]), int(columns[-1]) + 1)


def within(outer: Box, inner: Box) -> Box:
    """`inner`, which counts from the corner of `outer`, counted from the picture's corner."""
    rows, columns = (
        slice(a.start + b.start, a.start + b.stop) for a, b in zip(outer, inner, strict=True)
    )
    return rows, columns
