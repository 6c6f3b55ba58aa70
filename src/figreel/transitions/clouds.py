"""The points of a scatter plot or of a line, each with a place, a size and colours."""

from dataclasses import dataclass, replace
from typing import Any, Self, TypeGuard

import numpy as np
from numpy.typing import NDArray

from figreel.marks.model import (
    Clip,
    Collection,
    Floats,
    Mark,
    Markers,
    Outlines,
    Shape,
    transformed,
)
from figreel.marks.state import Group
from figreel.transitions.forms import Form, stamp_nudge, with_closed_ends
from figreel.transitions.snapping import nudge

MANY_POINTS = 3000
"""Beyond this, points that are alike are stamped on whole pixels, which is several times faster."""

_CLEAR = np.zeros((1, 4))


@dataclass(frozen=True, kw_only=True)
class Cloud(Form):
    """Its mark is `Markers` or a `Collection`. An array has a row per point, or one for all."""

    shapes: tuple[Shape, ...]
    sizes: Floats
    """The radius in pixels. The shapes have a radius of 1."""
    fills: Floats
    edges: Floats
    hatches: Floats
    widths: Floats

    @classmethod
    def of(cls, mark: Markers | Collection, dpi: float) -> Self:
        if isinstance(mark, Markers):
            places, added = (mark.whole or mark.places).points, stamp_nudge(mark, dpi)
            shift = added.mean(axis=0) if len(added) else np.zeros(2)
            outline = with_closed_ends(mark.marker.points, mark.marker.codes) + added - shift
            size = _radius(outline)
            return cls(
                mark,
                places,
                nudge(places) + shift,
                shapes=(Shape(outline / size, mark.marker.codes),),
                sizes=np.array([size]),
                fills=np.array([mark.fill]),
                edges=np.array([mark.pen.color]),
                hatches=_hatches(mark, len(places)),
                widths=np.array([mark.pen.width]),
            )
        places, count = mark.offsets.points, len(mark.offsets.vertices)
        outlines = [
            Shape(transformed(with_closed_ends(each.vertices, each.codes), mark.matrix), each.codes)
            for each in mark.outlines.shapes()
        ]
        size = max(_radius(each.vertices) for each in outlines)
        scales = mark.transforms[:, 0, 0] if len(mark.transforms) else np.ones(1)
        shapes = [each._replace(vertices=each.vertices / size) for each in outlines]
        return cls(
            mark,
            places,
            np.zeros_like(places),
            shapes=tuple(shapes[i % len(shapes)] for i in range(count if len(shapes) > 1 else 1)),
            sizes=_one_or_each(scales * size, count),
            fills=_one_or_each(mark.fills if len(mark.fills) else _CLEAR, count),
            edges=_one_or_each(mark.edges if len(mark.edges) else _CLEAR, count),
            hatches=_hatches(mark, count),
            widths=_one_or_each(mark.widths if len(mark.widths) else np.ones(1), count),
        )

    @property
    def is_stamped(self) -> bool:
        return isinstance(self.mark, Markers) and len(self.points) > MANY_POINTS

    def take(self, indexes: NDArray[np.intp]) -> Self:
        rows: dict[str, Any] = {"points": self.points[indexes], "nudge": self.nudge[indexes]}
        for name in ("sizes", "fills", "edges", "hatches", "widths"):
            values = getattr(self, name)
            rows[name] = values if len(values) == 1 else values[indexes]
        shapes = self.shapes if len(self.shapes) == 1 else tuple(self.shapes[i] for i in indexes)
        return replace(self, shapes=shapes, **rows)

    def dimmed(self, opacities: Any) -> Self:
        """`opacities` is a number, or has one for each point."""
        factors = np.ones((np.size(opacities), 4))
        factors[:, 3] = np.ravel(opacities)
        hatches = self.hatches * factors if self.mark.pen.hatch else self.hatches
        return replace(
            self, fills=self.fills * factors, edges=self.edges * factors, hatches=hatches
        )

    def at(self, points: Floats, clip: Clip) -> Mark:
        pen = self.mark.pen._replace(snap=False)
        is_alike = (
            max(map(len, (self.shapes, self.sizes, self.fills, self.edges, self.widths))) == 1
        )
        if self.is_stamped and is_alike:
            pen = pen._replace(color=tuple(self.edges[0].tolist()), width=float(self.widths[0]))
            marker = self.shapes[0]._replace(vertices=self.shapes[0].vertices * self.sizes[0])
            # Agg centres a stamp on a pixel by itself.
            places = Shape(points - (0.5, -0.5))
            return Markers(pen, clip, marker, places, tuple(self.fills[0].tolist()))
        transforms = np.zeros((len(self.sizes), 3, 3))
        transforms[:, 0, 0] = transforms[:, 1, 1] = self.sizes
        transforms[:, 2, 2] = 1
        outlines = Outlines(
            np.concatenate([shape.vertices for shape in self.shapes]),
            np.array([len(shape.vertices) for shape in self.shapes]),
            tuple(None if shape.codes is None else shape.codes.tobytes() for shape in self.shapes),
        )
        dashes = self.mark.dashes[:1] if isinstance(self.mark, Collection) else ()
        hatch_colors = self.mark.hatch_colors if isinstance(self.mark, Collection) else None
        if pen.hatch:
            pen = pen._replace(hatch_color=tuple(self.hatches[0].tolist()))
            hatch_colors = None if hatch_colors is None else self.hatches
        looks = self.fills, self.edges, self.widths, dashes, np.array([pen.antialiased])
        return Collection(
            pen, clip, outlines, transforms, None, Shape(points), *looks, hatch_colors
        )


def clouds_of(group: Group, dpi: float) -> list[Cloud]:
    """The points of a scatter plot or a line."""
    marks = group.marks if _may_have_points(group) else ()
    return [Cloud.of(mark, dpi) for mark in marks if _is_cloud(mark)]


def without_clouds(group: Group) -> Group:
    if not _may_have_points(group):
        return group
    return group._replace(marks=tuple(mark for mark in group.marks if not _is_cloud(mark)))


def _may_have_points(group: Group) -> bool:
    return group.source.kind.removeprefix("legend ") in ("points", "line")


def _is_cloud(mark: Mark) -> TypeGuard[Markers | Collection]:
    if isinstance(mark, Collection):
        is_round = np.array_equal(
            mark.transforms[:, 0, 0], mark.transforms[:, 1, 1], equal_nan=True
        )
        return is_round and len(mark.offsets.vertices) >= len(mark.outlines.lengths)
    return isinstance(mark, Markers) and len(mark.places.vertices) > 0


def _hatches(mark: Markers | Collection, count: int) -> Floats:
    if not mark.pen.hatch:
        return _CLEAR
    if isinstance(mark, Collection) and mark.hatch_colors is not None and len(mark.hatch_colors):
        return _one_or_each(mark.hatch_colors, count)
    return np.array([mark.pen.hatch_color])


def _radius(points: Floats) -> float:
    return float(np.abs(np.nan_to_num(points)).max(initial=0)) or 1.0


def _one_or_each(rows: Floats, count: int) -> Floats:
    if (rows == rows[0]).all():
        return rows[:1]
    return rows[np.arange(count) % len(rows)]
