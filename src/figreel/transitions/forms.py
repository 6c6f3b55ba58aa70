"""Marks as points that can be moved. Each form turns moved points back into a mark."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from matplotlib.path import Path

from figreel.marks.model import (
    CLEAR,
    Clip,
    Collection,
    Floats,
    Mark,
    Markers,
    Mesh,
    Outlines,
    PathMark,
    Picture,
    Shape,
    TextMark,
    Triangles,
    transformed,
)
from figreel.transitions.snapping import is_snapped, nudge, stroke_nudge

NO_TRANSFORMS = np.empty((0, 3, 3))
NO_OFFSETS = Shape(np.empty((0, 2)))
_MOST_PATHS_TAKEN_APART = 120


@dataclass(frozen=True)
class Form:
    mark: Any
    points: Floats
    nudge: Any = 0.0
    """What snapping added to the points."""

    def at(self, points: Floats, clip: Clip) -> Mark:
        raise NotImplementedError


class PathForm(Form):
    mark: PathMark

    @classmethod
    def of(cls, mark: PathMark, dpi: float) -> Self:
        shape = mark.whole or mark.shape
        points = with_closed_ends(shape.points, shape.codes)
        mark = mark._replace(shape=shape, whole=None)
        if not is_snapped(points, shape.codes, mark.pen):  # type: ignore[arg-type]
            return cls(mark, points, np.zeros_like(points))
        width = mark.pen.width if mark.pen.color[3] else 0
        return cls(mark, points, stroke_nudge(points, width, dpi))

    def at(self, points: Floats, clip: Clip) -> PathMark:
        shape = Shape(points, self.mark.shape.codes, None, self.mark.shape.simplification)
        return PathMark(self.mark.pen._replace(snap=False), clip, shape, self.mark.fill)


class PackedForm(Form):
    """A collection with too many paths to move one by one."""

    mark: Collection

    def at(self, points: Floats, clip: Clip) -> Collection:
        return self.mark._replace(clip=clip, outlines=self.mark.outlines._replace(vertices=points))


class GridForm(Form):
    mark: Mesh | Triangles

    def at(self, points: Floats, clip: Clip) -> Mesh | Triangles:
        return self.mark._replace(clip=clip, corners=points, matrix=None)


class TextForm(Form):
    mark: TextMark

    def at(self, points: Floats, clip: Clip) -> TextMark:
        return text_at(self.mark, points[0], clip)


class PictureForm(Form):
    mark: Picture

    def at(self, points: Floats, clip: Clip) -> Picture:
        """Only the part in view is resampled, however deep the zoom."""
        if np.array_equal(points, self.points):
            return self.mark._replace(clip=clip)
        view = (
            np.reshape(clip.box, (2, 2)) if clip.box else self.points + np.array([[-4096], [4096]])
        )
        low = np.maximum(points.min(axis=0), view.min(axis=0) - 1).round()
        high = np.minimum(points.max(axis=0), view.max(axis=0) + 1).round()
        if not (np.isfinite(points).all() and (high > low).all()):
            return self.mark._replace(opacity=0.0)
        pixels = self.mark.pixels
        for index, axis in ((1, 0), (0, 1)):  # rows are y, and columns are x
            start, stop = points[:, index]
            shares = (np.arange(low[index], high[index]) + 0.5 - start) / (stop - start)
            pixels = pixels.take((shares * pixels.shape[axis]).astype(int), axis, mode="clip")
        return self.mark._replace(clip=clip, x=low[0], y=low[1], pixels=pixels)


def text_at(mark: TextMark, place: Floats, clip: Clip) -> TextMark:
    """Moved by quarters of a pixel. Finer steps do not show, and would each need new glyphs."""
    right, up = place.tolist()
    if not np.isfinite(right + up):
        return mark._replace(pen=mark.pen._replace(color=CLEAR))
    x, y = (
        own if abs(to - own) < 1 / 8 else round(4 * to) / 4
        for own, to in ((mark.x, right), (mark.y, up))
    )
    return mark._replace(x=min(max(x, -1e5), 1e5), y=min(max(y, -1e5), 1e5), clip=clip)


def forms_of(mark: Mark, dpi: float) -> list[Form]:
    """For any mark but the points of a scatter or a line, which are `Cloud`s."""
    if isinstance(mark, PathMark):
        return [PathForm.of(mark, dpi)]
    if isinstance(mark, TextMark):
        return [TextForm(mark, np.array([[mark.x, mark.y]]))]
    if isinstance(mark, Picture):
        height, width, _ = mark.pixels.shape
        corner = np.floor(np.array([mark.x, mark.y]) + 0.5)  # as Agg rounds it
        return [PictureForm(mark, np.array([corner, corner + np.array([width, height])]))]
    if isinstance(mark, Mesh | Triangles):
        points = transformed(mark.corners, mark.matrix)
        is_on_pixels = isinstance(mark, Mesh) and mark.pen.snap
        unsnapped = mark._replace(pen=mark.pen._replace(snap=False))
        return [GridForm(unsnapped, points, nudge(points) if is_on_pixels else 0.0)]
    packed = _packed(_as_collection(mark) if isinstance(mark, Markers) else mark)
    if isinstance(mark, Markers) and len(packed.outlines.lengths) == 1:
        return [_stamped_once(mark, dpi)]
    if len(packed.outlines.lengths) <= _MOST_PATHS_TAKEN_APART:
        return [PathForm.of(path, dpi) for path in _paths(packed)]
    unsnapped_paths = packed._replace(pen=packed.pen._replace(snap=False))
    return [PackedForm(unsnapped_paths, packed.outlines.vertices)]


def with_closed_ends(points: Floats, codes: Any) -> Floats:
    """The vertex that closes a polygon may hold anything. Give it the polygon's first point."""
    if codes is None or not (closes := codes == Path.CLOSEPOLY).any():
        return points
    starts = np.maximum.accumulate(np.where(codes == Path.MOVETO, np.arange(len(codes)), 0))
    return np.where(closes[:, None], points[starts], points)


def stamp_nudge(mark: Markers, dpi: float) -> Floats:
    """What Agg adds to the marker's own points. It also rounds the places to whole pixels."""
    points = with_closed_ends(mark.marker.points, mark.marker.codes)
    if is_snapped(points, mark.marker.codes, mark.pen):  # type: ignore[arg-type]
        return stroke_nudge(points, mark.pen.width, dpi)
    return np.tile([0.5, -0.5], (len(points), 1))


def _stamped_once(mark: Markers, dpi: float) -> PathForm:
    """A tick is such a marker, and so is a collection of one polygon."""
    place, codes = mark.places.points, mark.marker.codes
    points = with_closed_ends(mark.marker.points, codes) + place
    path = PathMark(mark.pen, mark.clip, Shape(points, codes), mark.fill)
    return PathForm(path, points, stamp_nudge(mark, dpi) + nudge(place))


def _as_collection(mark: Markers) -> Collection:
    marker, pen = mark.marker, mark.pen
    codes = None if marker.codes is None else marker.codes.tobytes()
    outlines = Outlines(marker.points, np.array([len(marker.vertices)]), (codes,))
    looks = np.array([mark.fill]), np.array([pen.color]), np.array([pen.width])
    placing = NO_TRANSFORMS, None, mark.places
    return Collection(pen, mark.clip, outlines, *placing, *looks, (), np.array([True]), None)


def _packed(mark: Collection) -> Collection:
    """The same picture, with every path written out in pixels."""
    outlines, offsets = mark.outlines, mark.offsets.points
    count = max(len(outlines.lengths), len(offsets))
    which = np.arange(count) % len(outlines.lengths)
    lengths = outlines.lengths[which]
    owner = np.repeat(np.arange(count), lengths)
    starts = (np.cumsum(outlines.lengths) - outlines.lengths)[which]
    within = np.arange(len(owner)) - (np.cumsum(lengths) - lengths)[owner]
    points = outlines.vertices[starts[owner] + within]
    with np.errstate(all="ignore"):
        if len(mark.transforms):
            own = mark.transforms[owner % len(mark.transforms)]
            points = points[:, :1] * own[:, :2, 0] + points[:, 1:] * own[:, :2, 1] + own[:, :2, 2]
        points = transformed(points, mark.matrix)
        if len(offsets):
            points = points + offsets[owner % len(offsets)]
    written = Outlines(points, lengths, tuple(outlines.codes[index] for index in which))
    return mark._replace(
        outlines=written, transforms=NO_TRANSFORMS, matrix=None, offsets=NO_OFFSETS
    )


def _paths(packed: Collection) -> Iterator[PathMark]:
    def pick(values: Any, index: int, otherwise: Any) -> Any:
        return values[index % len(values)] if values is not None and len(values) else otherwise

    for index, shape in enumerate(packed.outlines.shapes()):
        pen = packed.pen._replace(
            color=tuple(pick(packed.edges, index, CLEAR)),
            width=float(pick(packed.widths, index, 1.0)) if len(packed.edges) else 0.0,
            dashes=pick(packed.dashes, index, packed.pen.dashes),
            antialiased=bool(pick(packed.antialiased, index, True)),
            hatch_color=tuple(pick(packed.hatch_colors, index, packed.pen.hatch_color)),
        )
        yield PathMark(pen, packed.clip, shape, tuple(pick(packed.fills, index, CLEAR)))
