"""Describing the artist behind some marks: its role, its kind and what tells it from others."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

import numpy as np
from matplotlib import collections, contour, image, offsetbox, ticker
from matplotlib.artist import Artist
from matplotlib.axis import Axis, Tick
from matplotlib.category import StrCategoryLocator
from matplotlib.container import BarContainer
from matplotlib.figure import Figure, FigureBase
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Rectangle
from matplotlib.spines import Spine
from matplotlib.text import Annotation, Text

from figreel.frames.internals.accessors import figure_titles, titles
from figreel.marks.model import Collection, Color, Markers, Marks, PathMark, TextMark
from figreel.marks.scales import Scale
from figreel.marks.state import Panel, Role, Source

T = TypeVar("T")
Lineage = tuple[Any, ...]
"""An artist and those that it is part of, from the figure down."""

_ALIGNMENTS = {"left": 0.0, "center": 0.5, "right": 1.0}
_COLLECTION_KINDS = (
    (contour.ContourSet, "contours"),
    (collections.PathCollection, "points"),
    (collections.FillBetweenPolyCollection, "band"),
    (collections.LineCollection, "lines"),
    (collections.QuadMesh, "mesh"),
    (collections.Collection, "collection"),
)


class Sources:
    """Use it straight after a draw, while ticks and labels are where they were drawn."""

    def __init__(self, figure: Figure, serial: Callable[[Artist], int]) -> None:
        self._figure, self._serial = figure, serial
        self._panels: dict[Any, Panel] = {}
        self._categories: dict[tuple[Any, int], dict[float, str]] = {}
        self._bars: dict[Artist, tuple[Hashable, int]] = {}
        """Each bar's series, and the axis that it grows along."""

    @property
    def panels(self) -> dict[int, Panel]:
        order = {ax: index for index, ax in enumerate(self._figure.axes)}
        axes = sorted(self._panels, key=lambda ax: order.get(ax, len(order)))
        return {self._serial(ax): self._panels[ax] for ax in axes}

    def describe(self, runs: Sequence[tuple[Lineage, Marks]]) -> list[Source]:
        sources = [self._source(lineage, marks) for lineage, marks in runs]
        bars = [
            (source, marks[-1].shape.points[:4])
            for source, (_, marks) in zip(sources, runs, strict=True)
            if source.kind == "bar" and isinstance(marks[-1], PathMark)
        ]
        return _with_bar_owners(sources, bars) if bars else sources

    def _source(self, lineage: Lineage, marks: Marks) -> Source:
        artist = lineage[-1]
        ax = next((each for each in reversed(lineage) if _is_axes(each)), None)
        if ax is not None and ax not in self._panels:
            self._add_panel(ax)
        panel = None if ax is None else self._serial(ax)
        if tick := _nearest(lineage, Tick):
            return self._tick(tick, artist, _nearest(lineage, Axis), ax, panel)
        label = str(artist.get_label() or "") if not isinstance(artist, Axis) else ""
        source = Source(
            Role.DATA,
            _kind(artist, marks),
            panel,
            self._serial(artist),
            artist.get_gid(),
            label if label and not label.startswith("_") else None,
            color=_main_color(marks),
        )
        if isinstance(artist, Text):
            source = _with_text(source, artist, ax)
        if legend := _nearest(lineage, Legend):
            return _in_legend(source, lineage, legend)
        if place := _fixed_place(lineage, ax):
            role = Role.LABEL if isinstance(artist, Text) else Role.FRAME
            return source._replace(role=role, kind=place, label=None, name=None)
        if artist in self._bars and isinstance(artist, Rectangle):
            source = self._bar(source, artist, ax)
        if ax is None or isinstance(artist, Text):
            return source
        return source._replace(in_data=_in_data(artist, ax))

    def _add_panel(self, ax: Any) -> None:
        is_separable = ax.name == "rectilinear" and ax.transData.is_separable
        self._panels[ax] = Panel(
            ax.name,
            tuple(ax.bbox.extents.tolist()),
            (Scale.of(ax.xaxis), Scale.of(ax.yaxis)) if is_separable else None,
            ax.get_gid(),
            str(ax.get_label()) or None,
            "".join(title.get_text() for title in titles(ax)),
        )
        containers = [each for each in ax.containers if isinstance(each, BarContainer)]
        for number, container in enumerate(containers):
            label = str(container.get_label() or "_")
            series = number if label.startswith("_") else label
            direction = 0 if container.orientation == "horizontal" else 1
            self._bars |= dict.fromkeys(container.patches, (series, direction))

    def _tick(self, tick: Any, artist: Artist, axis: Any, ax: Any, panel: int | None) -> Source:
        parts = ("gridline", "tick1line", "tick2line", "label1", "label2")
        words = ("grid line", "tick", "far tick", "tick label", "far tick label")
        part = next(
            (w for w, p in zip(words, parts, strict=True) if getattr(tick, p) is artist), ""
        )
        letter = getattr(axis, "axis_name", "")
        source = Source(
            Role.TICK,
            f"{letter} {part}",
            panel,
            None,
            name=_rounded(tick.get_loc(), axis) if axis else tick.get_loc(),
        )
        if ax is None or self._panels[ax].scales is None or axis not in (ax.xaxis, ax.yaxis):
            return source
        direction = 0 if axis is ax.xaxis else 1
        transform = ax.get_yaxis_transform() if direction else ax.get_xaxis_transform()
        side = 1.0 if part.startswith("far") else 0.0
        x, y = transform.transform((side, tick.get_loc()) if direction else (tick.get_loc(), side))
        return source._replace(
            name=self._name_at(ax, direction, tick.get_loc()),
            in_data=(direction == 0, direction == 1),
            anchor=None if artist is tick.gridline else (float(x), float(y)),
            direction=direction,
        )

    def _bar(self, source: Source, bar: Any, ax: Any) -> Source:
        series, direction = self._bars[bar]
        across = 1 - direction
        centre = np.mean(bar.get_bbox().get_points()[:, across])
        name = self._name_at(ax, across, centre, reach=0.5)
        return source._replace(kind="bar", name=name, series=series, direction=direction)

    def _name_at(self, ax: Any, direction: int, value: float, reach: float = 1e-9) -> Hashable:
        """The category at this place of an axis, or else the value."""
        if (ax, direction) not in self._categories:
            self._categories[ax, direction] = _categories(ax.yaxis if direction else ax.xaxis)
        categories = self._categories[ax, direction]
        if value in categories:
            return categories[value]
        nearest = min(categories, key=lambda place: abs(place - value), default=None)
        if nearest is not None and abs(nearest - value) < reach:
            return categories[nearest]
        return _rounded(value, ax.yaxis if direction else ax.xaxis)


def _is_axes(artist: Artist) -> bool:
    return hasattr(artist, "transData") and hasattr(artist, "viewLim")  # secondary axes too


def _nearest(lineage: Lineage, kind: type[T]) -> T | None:
    return next((artist for artist in reversed(lineage) if isinstance(artist, kind)), None)


def _rounded(value: float, axis: Axis) -> float:
    """So that 0.1 * 3 is 0.3, and a zero that was computed is zero."""
    is_zero = axis.get_scale() == "linear" and abs(value) < 1e-11 * np.ptp(axis.get_view_interval())
    return 0.0 if is_zero else float(f"{value:.13g}")


def _categories(axis: Axis) -> dict[float, str]:
    """Ticks whose words are names, and not their value spelt out."""
    locator = axis.get_major_locator()
    if not isinstance(locator, StrCategoryLocator | ticker.FixedLocator):
        return {}
    places = list(axis.get_majorticklocs())
    labels = [str(label) for label in axis.get_major_formatter().format_ticks(places)]
    has_names = isinstance(axis.get_major_formatter(), ticker.FuncFormatter | ticker.FixedFormatter)
    is_named = isinstance(locator, StrCategoryLocator) or (
        has_names and not all(map(_spells, labels, places))
    )
    if not is_named or len(set(labels)) < len(labels):
        return {}
    return dict(zip(map(float, places), labels, strict=True))


def _spells(label: str, value: float) -> bool:
    try:
        return bool(np.isclose(float(label.replace("−", "-")), value, atol=0))
    except ValueError:
        return False


def _kind(artist: Artist, marks: Marks) -> str:
    if isinstance(artist, Text):
        return "text"
    if isinstance(artist, Line2D):
        return "points" if all(isinstance(mark, Markers) for mark in marks) else "line"
    if hasattr(artist, "do_3d_projection") and isinstance(artist, collections.Collection):
        return "lines" if isinstance(artist, collections.LineCollection) else "solids"
    if isinstance(artist, image.AxesImage | image.FigureImage | image.BboxImage):
        return "image"
    if isinstance(artist, Patch):
        return "shape"
    return next((name for kind, name in _COLLECTION_KINDS if isinstance(artist, kind)), "drawing")


def _fixed_place(lineage: Lineage, ax: Any) -> str | None:
    """For the parts that a figure or an axes has one of."""
    artist = lineage[-1]
    parent = lineage[-2] if len(lineage) > 1 else None
    if isinstance(artist, Spine):
        return f"{artist.spine_type} spine"
    if isinstance(artist, Axis):
        return f"{getattr(artist, 'axis_name', '')} axis"
    if isinstance(parent, Axis):
        part = {parent.label: "label", parent.offsetText: "offset"}.get(artist, "line")
        return f"{getattr(parent, 'axis_name', '')} axis {part}"
    if (parent is ax or isinstance(parent, FigureBase)) and artist is getattr(
        parent, "patch", None
    ):
        return "background"
    if isinstance(artist, Text) and ax is not None and artist in (own := titles(ax)):
        return ("left title", "title", "right title")[own.index(artist)]
    if isinstance(parent, FigureBase) and artist in figure_titles(parent):
        return "figure title" if artist.get_text() == parent.get_suptitle() else "figure label"
    return None


def _with_text(source: Source, text: Text, ax: Any) -> Source:
    transform, place = text.get_transform(), text.get_unitless_position()
    if isinstance(text, Annotation) and ax is not None and text.xycoords == "data":
        transform = ax.transData
        place = text.convert_xunits(text.xy[0]), text.convert_yunits(text.xy[1])
    x, y = np.ravel(transform.transform(np.array(place, float).reshape(1, 2)))
    in_x, in_y = (False, False) if ax is None else _follows(transform, ax)
    return source._replace(
        name=text.get_text(),
        in_data=(bool(in_x), bool(in_y)),
        anchor=(float(x), float(y)) if np.isfinite(x + y) else None,
        alignment=_ALIGNMENTS[text.get_horizontalalignment()],
    )


def _in_legend(source: Source, lineage: Lineage, legend: Legend) -> Source:
    source = source._replace(role=Role.LEGEND, label=None, in_data=(False, False))
    artist, entry = lineage[-1], _nearest(lineage, offsetbox.HPacker)
    if artist is legend.get_frame() or artist is legend:
        return source._replace(kind="legend frame")
    if artist is legend.get_title() or entry is None:
        return source._replace(kind="legend title")
    words = "".join(text.get_text() for text in entry.findobj(Text))
    return source._replace(kind=f"legend {source.kind}", name=words)


def _in_data(artist: Any, ax: Any) -> tuple[bool, bool]:
    transforms = [artist.get_transform()]
    if isinstance(artist, collections.Collection):
        transforms.append(artist.get_offset_transform())
    if hasattr(artist, "get_xy1"):  # `axline`, whose transform is made anew from the limits
        return True, True
    branches = [_follows(transform, ax) for transform in transforms]
    return any(x for x, _ in branches), any(y for _, y in branches)


def _follows(transform: Any, ax: Any) -> tuple[bool, bool]:
    """Whether x, and y, go through the data transform. matplotlib 3.10 spells the method wrong."""
    test = getattr(transform, "contains_branch_separately", None)
    x, y = (test or transform.contains_branch_seperately)(ax.transData)
    return bool(x), bool(y)


def _main_color(marks: Marks) -> Color | None:
    mark = marks[-1]
    if isinstance(mark, PathMark | Markers):
        return mark.fill if mark.fill[3] else mark.pen.color
    if isinstance(mark, Collection):
        colors = mark.fills if len(mark.fills) else mark.edges
        return tuple(colors[0].tolist()) if len(colors) else None
    return mark.pen.color if isinstance(mark, TextMark) else None


def _with_bar_owners(sources: list[Source], bars: list[tuple[Source, Any]]) -> list[Source]:
    """A text on a bar's centre line, as `bar_label` puts it, goes wherever that bar goes."""
    corners = np.array([points for _, points in bars])
    centres = corners.mean(axis=1)
    along = np.array([bar.direction for bar, _ in bars])
    panels = np.array([bar.panel for bar, _ in bars])
    rows = np.arange(len(bars))
    lows, highs = corners.min(axis=1)[rows, along], corners.max(axis=1)[rows, along]

    def owned(source: Source) -> Source:
        if source.kind != "text" or source.anchor is None or not any(source.in_data):
            return source
        anchor = np.array(source.anchor)
        is_in_line = np.abs(centres[rows, 1 - along] - anchor[1 - along]) < 0.5
        candidates = np.flatnonzero(is_in_line & (panels == source.panel))
        if not candidates.size:
            return source
        gaps = np.maximum(np.maximum(lows - anchor[along], anchor[along] - highs), 0).round(3)
        return source._replace(owner=bars[candidates[gaps[candidates].argmin()]][0].serial)

    return list(map(owned, sources))
