"""One palette for a whole clip: flat colours exact, and the rest as near as they can be."""

import numpy as np
from numpy.typing import NDArray

SIZE = 255
"""A GIF has 256 entries, and one stands for pixels that do not change."""

Colors = NDArray[np.uint32]
"""One number for each colour, with red in the lowest byte, as `packed` gives."""
RGB = np.uint32(0xFFFFFF)
"""The mask that removes alpha from such a number."""

_EACH_CHANNEL = 0x010101  # times a level, it gives that level in red, green and blue
_MOST_TALLIED = 400_000
_MOST_CLUSTERED = 12_000
_MOST_FLAT = 224
"""Up to this many flat colours all get an exact entry."""
_PINNED_IF_MORE = 24
_COST_OF_A_PART = 100  # in colours, so that many small parts are merged too


class Tally:
    """How often each colour came up. Past a limit, similar rare ones are counted together."""

    def __init__(self) -> None:
        self._parts: list[tuple[Colors, NDArray[np.float64]]] = []
        self._unmerged = 0

    def add(self, colors: Colors) -> None:
        distinct, counts = np.unique(colors, return_counts=True)
        self._parts.append((distinct, counts.astype(float)))
        self._unmerged += len(distinct) + _COST_OF_A_PART
        if self._unmerged > _MOST_TALLIED // 2:
            self._parts, self._unmerged = [self.totals()], 0

    def totals(self, most: int = _MOST_TALLIED) -> tuple[Colors, NDArray[np.float64]]:
        """The distinct colours and their counts. Rare ones are rounded until `most` are left."""
        colors, counts = _merged(*map(np.concatenate, zip(*self._parts, strict=True)))
        for bits in (1, 2, 3, 4):
            if len(colors) <= most:
                break
            # Round each channel to the middle of its step of 2**bits levels.
            low_bits = np.uint32(_EACH_CHANNEL * (2**bits - 1))
            half_step = np.uint32(_EACH_CHANNEL * 2 ** (bits - 1))
            coarse = (colors & ~low_bits) | half_step
            # The commonest colours, up to a quarter of the limit, stay exact.
            rank = -most // 4
            is_common = counts > np.partition(counts, rank)[rank]
            colors, counts = _merged(np.where(is_common, colors, coarse), counts)
        return colors, counts


class Palette:
    """At most `SIZE` colours, in `rgb`. A flat colour is one that fills an area."""

    def __init__(self, everything: Tally, flat: Tally) -> None:
        colors, counts = everything.totals(_MOST_CLUSTERED)
        if len(colors) <= SIZE:
            self.rgb = channels(colors)
        else:
            fills, areas = flat.totals()
            largest = fills[np.argsort(-areas, kind="stable")]
            # In a colour map or photograph nearly every colour is flat somewhere.
            pinned = largest if len(largest) <= _MOST_FLAT else largest[:_PINNED_IF_MORE]
            # The square root gives a small or brief patch of colour enough weight for an entry.
            self.rgb = _clustered(channels(colors), np.sqrt(counts), channels(pinned))
        # Each colour's entry, or 0 if it was not yet looked up.
        self._table = np.zeros(1 << 24, np.uint8)  # untouched pages take no memory
        self.indices(everything.totals()[0])  # quicker all at once than frame by frame

    def indices(self, colors: Colors) -> NDArray[np.uint8]:
        """The nearest entry to each colour, counted from 1."""
        found = self._table.take(colors)
        if not found.all():
            new = np.unique(colors[found == 0])
            self._table[new] = _nearest(channels(new), self.rgb) + 1
            found = self._table.take(colors)
        return found


def _merged(colors: Colors, counts: NDArray[np.float64]) -> tuple[Colors, NDArray[np.float64]]:
    distinct, where = np.unique(colors, return_inverse=True)
    return distinct, np.bincount(where, counts).astype(float)


def from_channels(rgb: NDArray[np.floating]) -> Colors:
    """The reverse of `channels`, with levels rounded and kept within 0 to 255."""
    red, green, blue = np.rint(rgb).clip(0, 255).astype(np.uint32).T
    return np.asarray(red | (green << 8) | (blue << 16))


def channels(colors: Colors) -> NDArray[np.float32]:
    """A row of red, green and blue for each colour."""
    return colors.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3].astype(np.float32)


def _nearest(points: NDArray[np.float32], centres: NDArray[np.float32]) -> NDArray[np.intp]:
    # |p - c|² = |p|² - 2 p·c + |c|², and the first term is the same for every centre.
    # Whole numbers below 2**24 are exact in float32, so no BLAS kernel can change the answer.
    # Blocks this small also keep BLAS from starting threads.
    lengths, doubled = (centres**2).sum(axis=1), -2 * centres.T
    blocks = np.split(points, range(256, len(points), 256))
    return np.concatenate([(block @ doubled + lengths).argmin(axis=1) for block in blocks])


def _clustered(
    points: NDArray[np.float32], weights: NDArray[np.float64], pinned: NDArray[np.float32]
) -> NDArray[np.float32]:
    """Weighted k-means around fixed centres, seeded wherever the error is largest."""
    centres = np.zeros((SIZE, 3), np.float32)
    centres[: len(pinned)] = pinned
    planes, lengths = points.T.copy(), (points**2).sum(axis=1)
    distances = np.full(len(points), 3 * 255**2, np.float32)
    for index, centre in enumerate(centres):
        if index >= len(pinned):
            centre[:] = points[(distances * weights).argmax()]
        np.minimum(distances, lengths - 2 * centre @ planes + centre @ centre, out=distances)
    for _ in range(4):
        owners = _nearest(points, centres)
        mass = np.bincount(owners, weights, SIZE)
        sums = np.stack([np.bincount(owners, weights * plane, SIZE) for plane in planes], axis=1)
        moves = (mass > 0) & (np.arange(SIZE) >= len(pinned))
        centres[moves] = np.rint(sums[moves] / mass[moves, None])
    return centres
