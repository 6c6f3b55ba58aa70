"""The current frame as BT.709 limited-range 4:2:0, kept up to date block by block."""

import numpy as np
from PIL import Image

from figreel._support.pixels import Pixels, packed
from figreel.encoders.base import Change

# BT.709's weights. Each of _Y, _U and _V is a matrix for Pillow: three factors and an offset.
_RED, _BLUE = 0.2126, 0.0722
_LUMA = np.array([_RED, 1 - _RED - _BLUE, _BLUE])
_Y = (*(_LUMA * 219 / 255), 16)
_U = (*(((0, 0, 1) - _LUMA) / (1 - _BLUE) * 112 / 255), 128)
_V = (*(((1, 0, 0) - _LUMA) / (1 - _RED) * 112 / 255), 128)


class Planes:
    """4:2:0 needs an even size, so an odd one repeats its last row or column."""

    def __init__(self, width: int, height: int, alpha: bool) -> None:
        self.width, self.height = width + width % 2, height + height % 2
        area = self.width * self.height
        # Y and alpha have a byte for each pixel. U and V have one for each 2x2 block.
        self.data = np.zeros(area * (5 if alpha else 3) // 2, np.uint8)
        y, u, v, a = np.split(self.data, [area, area * 5 // 4, area * 3 // 2])
        self._y, self._alpha = y.reshape(-1, self.width), a.reshape(-1, self.width)
        self._u, self._v = u.reshape(-1, self.width // 2), v.reshape(-1, self.width // 2)

    def update(self, pixels: Pixels, change: Change) -> None:
        rows, columns = (slice(span.start // 2, (span.stop + 1) // 2) for span in change.box)
        box = slice(2 * rows.start, 2 * rows.stop), slice(2 * columns.start, 2 * columns.stop)
        is_sparse = np.count_nonzero(change.mask) < change.mask.size / 16
        if is_sparse:
            self._update_blocks(pixels, change)
        else:
            area = evened(pixels[box])
            self._y[box], self._u[rows, columns], self._v[rows, columns] = _converted(area)
        if self._alpha.size:
            self._alpha[box] = evened(pixels[box])[..., 3]

    def _update_blocks(self, pixels: Pixels, change: Change) -> None:
        """Line art changes a few pixels of a large box. Convert their 2x2 blocks as one strip."""
        down, across = np.divmod(np.flatnonzero(change.mask), change.mask.shape[1])
        rows, columns = (down + change.box[0].start) // 2, (across + change.box[1].start) // 2
        # Neighbours in a row share a block. Other repeats remain, and do no harm.
        is_new = np.append(True, (columns[1:] != columns[:-1]) | (rows[1:] != rows[:-1]))
        rows, columns = rows[is_new], columns[is_new]
        pair = np.arange(2)
        ys = np.repeat(2 * rows + pair[:, None], 2, axis=1)
        xs = (2 * columns[:, None] + pair).ravel()
        height, width, _ = pixels.shape
        strip = packed(pixels).take(np.minimum(ys, height - 1) * width + np.minimum(xs, width - 1))
        y, u, v = _converted(strip[..., None].view(np.uint8))
        self._y.put(ys * self.width + xs, y)
        self._u[rows, columns], self._v[rows, columns] = u[0], v[0]


def evened(area: Pixels) -> Pixels:
    """With the last row or column repeated where their number is odd."""
    height, width, _ = area.shape
    if height % 2 or width % 2:
        return np.pad(area, ((0, height % 2), (0, width % 2), (0, 0)), mode="edge")
    return area


def _converted(area: Pixels) -> tuple[Pixels, Pixels, Pixels]:
    size = area.shape[1], area.shape[0]
    full = Image.frombytes("RGB", size, np.ascontiguousarray(area).data, "raw", "RGBX")
    half = full.reduce(2)
    y, u, v = full.convert("L", _Y), half.convert("L", _U), half.convert("L", _V)
    return np.asarray(y), np.asarray(u), np.asarray(v)
