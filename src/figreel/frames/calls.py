"""Recorded drawing calls, and which pixels each can touch."""

import math
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np

from figreel._support.pixels import Pixels
from figreel.frames.frozen import unfreeze
from figreel.frames.internals.agg import agg_canvas

Extent = tuple[float, float, float, float]
"""Left, bottom, right and top, in pixels with y upwards."""

EVERYWHERE: Extent = (-1e9, -1e9, 1e9, 1e9)
_NOWHERE: Extent = (1e9, 1e9, -1e9, -1e9)
PASTE = "paste"
"""Not one of Agg's primitives: it replaces every pixel."""
HATCHED_COLLECTION = "hatched collection"
"""`draw_path_collection`, with its keyword `hatchcolors` as the last argument."""

# Antialiasing and snapping each reach up to a pixel beyond the geometry.
_MARGIN = 2


class Call:
    """One or more primitives with frozen arguments. Equal calls paint equal pixels."""

    def __init__(
        self, primitives: tuple[tuple[str, Any], ...], clip_sources: tuple[object, ...] = ()
    ) -> None:
        self.primitives = primitives
        """Each is the name of a method of Agg, and its frozen arguments."""
        self.clip_sources = clip_sources
        """The objects that the clip path came from. Empty if there is no clip path."""
        self._hash = hash(primitives)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: Any) -> bool:
        return bool(self._hash == other._hash and self.primitives == other.primitives)

    @cached_property
    def unfrozen(self) -> list[tuple[str, Any]]:
        unfrozen = [(name, unfreeze(arguments)) for name, arguments in self.primitives]
        if self.clip_sources:
            # `clip_masks` may have put a stroke first. Agg keeps that stroke's mask only if the
            # real primitive has the very same clip path object.
            (_, first_arguments), (_, last_arguments) = unfrozen[0], unfrozen[-1]
            last_arguments[0].clip_path = first_arguments[0].clip_path
        return unfrozen

    def extent(self, height: int, dpi: float) -> Extent:
        """A box that holds every pixel that the call can change. It may be too large."""
        extents = [_extent(name, arguments, height, dpi) for name, arguments in self.unfrozen]
        left, bottom, right, top = zip(*extents, strict=True)
        return min(left), min(bottom), max(right), max(top)


class Canvas:
    """Pixels that calls are painted on."""

    def __init__(self, width: int, height: int, dpi: float) -> None:
        self.agg = agg_canvas(width, height, dpi)
        self.pixels: Pixels = np.asarray(self.agg)
        self._last_clipped: Call | None = None

    def paint(self, calls: Iterable[Call]) -> None:
        for call in calls:
            for name, arguments in call.unfrozen:
                if name == PASTE:
                    self.pixels[:] = arguments[0]
                elif name == HATCHED_COLLECTION:
                    self.agg.draw_path_collection(*arguments[:-1], hatchcolors=arguments[-1])
                else:
                    getattr(self.agg, name)(*arguments)
            if call.clip_sources:
                # Agg knows its last clip path by address. Keep it alive, so no other gets that.
                self._last_clipped = call


def _extent(name: str, arguments: Any, height: int, dpi: float) -> Extent:
    if name == PASTE:
        return EVERYWHERE
    if name == "draw_text_image":
        image, x, y, angle, _ = arguments
        rows, columns = image.shape
        if not image.size:  # a space, whose position is given as the origin
            return _NOWHERE
        if angle:
            return _padded((x, height - y, x, height - y), math.hypot(rows, columns) + 2 * _MARGIN)
        return _padded((x, height - y, x + columns, height - y + rows), _MARGIN)
    gc = arguments[0]
    if name == "draw_image":
        _, x, y, image = arguments
        return _padded((x, y, x + image.shape[1], y + image.shape[0]), _MARGIN)
    clip = _clip_extent(gc)
    if name not in ("draw_path", "draw_markers") or gc.get_sketch_params():
        return clip
    # Agg's mitre limit is the line's width in pixels, as a multiple of half that width.
    width = gc.get_linewidth() * dpi / 72
    reach = width * (max(width, 2) / 2 if gc.get_joinstyle() == "miter" else 1) + _MARGIN
    extent = _path_extent(path=arguments[1], matrix=arguments[2])
    if name == "draw_markers":  # that was the marker's shape, and its positions come next
        reach += max(map(abs, extent)) + _MARGIN
        extent = _path_extent(path=arguments[3], matrix=arguments[4])
    left, bottom, right, top = _padded(extent, reach)
    return max(left, clip[0]), max(bottom, clip[1]), min(right, clip[2]), min(top, clip[3])


def _clip_extent(gc: Any) -> Extent:
    box = gc.get_clip_rectangle()
    if box is None or not box.any() or not np.isfinite(box).all():  # Agg reads zeros as no box
        return EVERYWHERE
    (x0, y0), (x1, y1) = box.tolist()
    return _padded((min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)), _MARGIN)


def _path_extent(path: Any, matrix: Any) -> Extent:
    if not len(path.vertices) or matrix is None:
        return EVERYWHERE
    x, y = path.vertices.T
    xs = float(np.fmin.reduce(x)), float(np.fmax.reduce(x))
    ys = float(np.fmin.reduce(y)), float(np.fmax.reduce(y))
    (a, b, c), (d, e, f), _ = matrix.tolist()
    across = [a * x + b * y + c for x in xs for y in ys]
    up = [d * x + e * y + f for x in xs for y in ys]
    if not all(abs(value) < 1e6 for value in across + up):  # Agg's integers wrap far out
        return EVERYWHERE
    return min(across), min(up), max(across), max(up)


def _padded(extent: Extent, margin: float) -> Extent:
    return extent[0] - margin, extent[1] - margin, extent[2] + margin, extent[3] + margin
