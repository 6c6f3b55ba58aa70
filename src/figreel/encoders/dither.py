"""Dithering for photographs and wide gradients, which one palette cannot cover.

A pixel's entry depends on its colour and position alone, so what is still stays still.
"""

import math

import numpy as np
from numpy.typing import NDArray

from figreel.encoders.base import Change
from figreel.encoders.palette import RGB, Colors, Palette, Tally, channels, from_channels

_PATCH = 8  # pixels a side
_MOST_PATCHES = 1024
_MOST_CONTRAST = 48  # levels within a patch; more than this is an edge
_VISIBLE_ERROR = 8  # squared distance in levels
_STRENGTH = 0.5  # any more adds grain, and hides no more bands
_PATTERN = np.array([[0, 2], [3, 1]], np.uint8)
_BRIGHTNESS = np.array([2, 7, 1])


class Shading:
    """A sample of the colours in softly shaded areas, where a short palette shows as bands."""

    def __init__(self) -> None:
        self._colors = Tally()
        self._is_empty = True

    def add(self, area: Colors, changed: NDArray[np.bool_]) -> None:
        """Sample square patches on a grid, where opposite corners differ and a pixel changed."""
        last = _PATCH - 1
        step = max(_PATCH, math.isqrt(area.size // _MOST_PATCHES))
        corners = area[:-last:step, :-last:step]
        differs = corners != area[last::step, last::step]
        rows, columns = np.nonzero(differs & changed[:-last:step, :-last:step])
        if not rows.size:
            return
        down, across = np.divmod(np.arange(_PATCH**2), _PATCH)
        patches = np.sort(area[step * rows[:, None] + down, step * columns[:, None] + across])
        half = _PATCH**2 // 2
        # Line art lies on a flat colour, which fills more than half of a patch.
        # The colours are sorted, so such a patch has two equal ones that are `half` apart.
        patches = patches[(patches[:, half:] != patches[:, :half]).all(axis=1)] & RGB
        if not patches.size:
            return
        contrast = np.ptp(channels(patches.ravel()).reshape(len(patches), -1, 3), axis=1)
        soft = patches[contrast.max(axis=1) <= _MOST_CONTRAST]
        if soft.size:
            self._colors.add(soft.ravel())
            self._is_empty = False

    def shows_bands(self, palette: Palette) -> bool:
        if self._is_empty:
            return False
        colors, counts = self._colors.totals()
        errors = ((channels(colors) - palette.rgb[palette.indices(colors) - 1]) ** 2).sum(axis=1)
        missed = counts[errors > _VISIBLE_ERROR].sum()
        return bool(missed >= max(2 * _PATCH**2, counts.sum() / 5))


class Dither:
    """Shows each colour as a 2x2 pattern of entries whose average is near it.

    A colour that the palette has gets that entry four times, so flat colours stay flat.
    """

    def __init__(self, palette: Palette) -> None:
        self._palette = palette
        # For each colour, its four entries as the bytes of one number. 0 until it is first needed.
        self._mixes = np.zeros(1 << 24, np.uint32)  # untouched pages take no memory

    def indices(self, colors: Colors, change: Change) -> NDArray[np.uint8]:
        """Entries for the colours of a change's pixels, counted from 1."""
        if (new := np.unique(colors[self._mixes.take(colors) == 0])).size:
            self._mixes[new] = self._mixed(new).view(np.uint32)[:, 0]
        rows, columns = (np.arange(span.start, span.stop) % 2 for span in change.box)
        places = _PATTERN[rows][:, columns][change.mask]
        return np.asarray(self._mixes.view(np.uint8).take(4 * colors + places))

    def _mixed(self, colors: Colors) -> NDArray[np.uint8]:
        """Each entry makes up for the error of those before it. They come darkest first."""
        wanted, rgb = channels(colors), self._palette.rgb
        error = np.zeros_like(wanted)
        entries = np.empty((len(colors), _PATTERN.size), np.uint8)
        for entry in entries.T:
            entry[:] = self._palette.indices(from_channels(wanted + _STRENGTH * error))
            error += wanted - rgb[entry - 1]
        order = (rgb @ _BRIGHTNESS)[entries - 1].argsort(axis=1, kind="stable")
        return np.take_along_axis(entries, order, axis=1)
