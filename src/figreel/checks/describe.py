"""What an artist shows, in terms that do not depend on how it is rendered.

Positions are in the coordinates that the author used, never in pixels. Whatever follows from the
size of text is left out: where automatic layout puts axes and titles, how many ticks fit, and
where lines of text break.
"""

from collections.abc import Iterator
from functools import singledispatch
from typing import Any

import numpy as np
from matplotlib import dates, ticker
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import Collection, QuadMesh
from matplotlib.figure import FigureBase
from matplotlib.image import AxesImage, BboxImage, FigureImage
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch, Patch, Wedge
from matplotlib.path import Path
from matplotlib.quiver import Quiver
from matplotlib.spines import Spine
from matplotlib.text import Annotation, Text
from matplotlib.transforms import IdentityTransform, Transform

from figreel.checks.appearance import Item, appearance, color_mapping, hex_color
from figreel.checks.drawn import is_shown
from figreel.checks.numbers import KEPT_WHOLE, summarise
from figreel.checks.text_size import has_fitted_limits, is_laid_out
from figreel.frames.internals.accessors import drawn_ticks, figure_titles, hidden_settings, titles

# A transform is described by where it sends these points.
_SAMPLE_POINTS = np.array([[0.25, 0.25], [1, 0.25], [0.25, 1]])
_SIZE_DEPENDENT_LOCATORS = (
    ticker.MaxNLocator,
    ticker.LogLocator,
    ticker.SymmetricalLogLocator,
    ticker.AutoMinorLocator,
    dates.AutoDateLocator,
)
_EXPLICIT_FORMATTERS = (
    ticker.FuncFormatter,
    ticker.StrMethodFormatter,
    ticker.FormatStrFormatter,
    ticker.EngFormatter,
    dates.DateFormatter,
)


@singledispatch
def describe(artist: Artist) -> Item:
    """What an artist shows, as JSON values. Each known kind has its own function below.

    Any other kind, such as a table, may place its parts by the size of their text. So only
    the appearance of the parts is described, and not their places.
    """
    return {"kind": type(artist).__name__} | _parts(artist)


@describe.register
def _figure(figure: FigureBase) -> Item:
    return {"kind": "figure", "colour": hex_color(figure.get_facecolor())}


@describe.register
def _axes(ax: Axes) -> Item:
    item: Item = {"kind": "panel", "projection": ax.name, "aspect": str(ax.get_aspect())}
    item["colour"] = hex_color(ax.get_facecolor()) if ax.axison and ax.get_frame_on() else "none"
    if spec := ax.get_subplotspec():
        grid = spec.get_gridspec()
        item["cell"] = [int(number) for number in spec.get_geometry()]
        item["widths"] = summarise(grid.get_width_ratios() or [1] * grid.ncols)
        item["heights"] = summarise(grid.get_height_ratios() or [1] * grid.nrows)
    locator: Any = ax.get_axes_locator()
    if not locator and not (is_laid_out(ax) and (spec or ax.get_in_layout())):
        item["place"] = summarise(ax.get_position(original=True).bounds)
    for name in "xyz" if ax.name == "3d" else "xy":
        item[f"{name} scale"] = getattr(ax, f"get_{name}scale")()
        if not has_fitted_limits(ax):
            item[f"{name} limits"] = summarise(getattr(ax, f"get_{name}lim")())
    view: Any = ax
    if ax.name == "3d":
        item["view"] = summarise([view.elev, view.azim, view.roll])
    if ax.name == "polar":
        item["view"] = summarise(
            [view.get_theta_offset(), view.get_theta_direction(), view.get_rorigin()]
        )
    return item


@describe.register
def _axis(axis: Axis) -> Item:
    item: Item = {"kind": f"{getattr(axis, 'axis_name', '')} axis"}
    if axis.label.get_text():
        item |= _prefixed("label", appearance(axis.label)) | {"label padding": float(axis.labelpad)}
    ticks = drawn_ticks(axis)
    for level, own, tickers in (
        ("tick", axis.majorTicks, axis.major),
        ("minor tick", axis.minorTicks, axis.minor),
    ):
        if shown := [tick for tick in ticks if tick in own]:
            item |= _prefixed(level, _ticks(axis, shown, tickers.locator, tickers.formatter))
    return item


def _ticks(axis: Axis, ticks: list[Any], locator: Any, formatter: Any) -> Item:
    locator = getattr(locator, "base", locator) if axis.axes.name == "polar" else locator
    first = ticks[0]
    item: Item = {"padding": float(first.get_pad())}
    for name, line in (
        ("mark", first.tick1line),
        ("far mark", first.tick2line),
        ("grid", first.gridline),
    ):
        if line.get_visible():
            item |= _prefixed(name, appearance(line))
    labels = [label for label in (first.label1, first.label2) if label.get_visible()]
    if labels:
        item |= _prefixed("label", appearance(labels[0]) | {"words": "", "sides": len(labels)})
    if not isinstance(locator, _SIZE_DEPENDENT_LOCATORS):
        item["places"] = summarise([tick.get_loc() for tick in ticks])
        item["labels"] = [tick.label1.get_text() for tick in ticks] if labels else []
        item["label colours"] = sorted({hex_color(tick.label1.get_color()) for tick in ticks})
        return item
    item["most"] = str(hidden_settings(locator).get("most ticks"))
    item["format"] = type(formatter).__name__
    if labels and isinstance(formatter, _EXPLICIT_FORMATTERS):
        item["format"] = [str(formatter(value, 0)) for value in axis.get_view_interval()]
    return item


@describe.register
def _line(line: Line2D) -> Item:
    item = (
        {"kind": "line"} | _name(line) | appearance(line) | _placement(line, line.get_transform())
    )
    if hasattr(line, "get_data_3d"):
        return item | {"points": summarise(line.get_data_3d())}
    marked: Any = line.get_markevery()
    item["marked points"] = summarise(marked) if np.ndim(marked) else str(marked)
    return item | _coordinates(line, line.get_xydata())


@describe.register
def _text(text: Text) -> Item:
    item = {"kind": "text"} | appearance(text)
    if box := text.get_bbox_patch():
        item |= _prefixed("box", appearance(box) | {"shape": type(box.get_boxstyle()).__name__})
    if text.axes and text in (own := titles(text.axes)):
        return item | {"side": ("left", "centre", "right")[own.index(text)]}
    if isinstance(text, Annotation):
        item |= {"target": _point(text, text.xy), "offset": _point(text, text.xyann)}
        item["coordinates"] = [
            c if isinstance(c, str) else "other" for c in (text.xycoords, text.anncoords)
        ]
        return item | (_prefixed("arrow", appearance(text.arrow_patch)) if text.arrow_patch else {})
    if is_laid_out(text) and text in figure_titles(text.figure):
        return item
    place = getattr(text, "get_position_3d", text.get_position)()
    return item | {"place": _point(text, place)} | _placement(text, text.get_transform())


@describe.register
def _patch(patch: Patch) -> Item:
    item = {"kind": "shape"} | _name(patch) | appearance(patch)
    if isinstance(patch, Spine):
        bounds = patch.get_bounds()
        place = {"bounds": summarise(bounds) if bounds else None}
        return item | {"kind": f"{patch.spine_type} spine"} | place | _spine_place(patch)
    if isinstance(patch, FancyArrowPatch):
        return item | {
            "kind": "arrow",
            "ends": summarise(hidden_settings(patch).get("ends") or []),
        }
    if isinstance(patch, Wedge):
        radii = [patch.r, patch.width or patch.r]
        parts = {"centre": patch.center, "radii": radii, "angles": [patch.theta1, patch.theta2]}
        item["sector"] = {name: summarise(values) for name, values in parts.items()}
    outline = patch.get_patch_transform().transform(_vertices([patch.get_path()]))
    return item | _coordinates(patch, outline) | _placement(patch, patch.get_data_transform())


def _spine_place(spine: Spine) -> Item:
    is_straight = spine.spine_type in ("left", "right", "top", "bottom")
    return {"place": str(spine.get_position())} if is_straight else {}


@describe.register
def _collection(group: Collection) -> Item:
    item: Item = {"kind": "points" if hasattr(group, "legend_elements") else "collection"}
    item |= _name(group) | appearance(group) | color_mapping(group)
    if isinstance(group, QuadMesh):
        return item | {"corners": summarise(group.get_coordinates())}
    points_3d = hidden_settings(group).get("points")
    item |= (
        {"points": summarise(points_3d)} if points_3d else _coordinates(group, group.get_offsets())
    )
    if isinstance(group, Quiver):
        return item | {"arrows": summarise([group.U, group.V])}
    return (
        item
        | {"outlines": summarise(_vertices(group.get_paths()))}
        | _placement(group, group.get_transform())
    )


@describe.register(AxesImage)
@describe.register(FigureImage)
@describe.register(BboxImage)
def _image(image: Any) -> Item:
    item = {"kind": "image", "origin": image.origin, "smoothing": image.get_interpolation()}
    item["opacity"] = summarise(1 if image.get_alpha() is None else image.get_alpha())
    if not isinstance(image, BboxImage):
        item |= {"extent": summarise(image.get_extent())} | _placement(image, image.get_transform())
    return item | color_mapping(image)


@describe.register
def _legend(legend: Legend) -> Item:
    chosen = hidden_settings(legend)
    item: Item = {"kind": "legend", "place": str(chosen.get("place"))}
    item["columns"] = chosen.get("columns")
    if legend.get_frame_on():
        item |= _prefixed("frame", appearance(legend.get_frame()))
    if legend.get_title().get_text():
        item |= _prefixed("title", appearance(legend.get_title()))
    for number, (text, handle) in enumerate(
        zip(legend.texts, legend.legend_handles, strict=False), 1
    ):
        item |= _prefixed(f"entry {number}", appearance(text))
        item |= _prefixed(f"key {number}", appearance(handle) if handle else {})
    return item


def _coordinates(artist: Artist, points: Any) -> Item:
    item = {}
    for name, values in zip("xy", np.ma.filled(points, np.nan).reshape(-1, 2).T, strict=True):
        is_log = artist.axes and getattr(artist.axes, f"get_{name}scale")() == "log"
        if is_log and len(values) > KEPT_WHOLE:
            # A long array is stored as sums, in which the largest values would hide the smallest.
            with np.errstate(all="ignore"):
                item[f"logarithms of {name}"] = summarise(np.log10(values))
        else:
            item[f"{name} values"] = summarise(values)
    return item


def _point(text: Text, point: Any) -> Any:
    return summarise([text.convert_xunits(point[0]), text.convert_yunits(point[1]), *point[2:]])


def _vertices(paths: Any) -> Any:
    """Without the placeholders that close a polygon, whose values mean nothing."""
    kept = [p.vertices if p.codes is None else p.vertices[p.codes != Path.CLOSEPOLY] for p in paths]
    return np.concatenate(kept) if kept else np.empty((0, 2))


def _placement(artist: Artist, transform: Transform) -> Item:
    """The coordinates that an artist is placed in, and any transform of its own before them."""
    clipping = (
        {"clipped": "to a path" if artist.get_clip_path() else "yes"}
        if artist.get_clip_on()
        else {}
    )
    for name, frame in _frames_of_reference(artist):
        if transform is frame:
            return clipping | {"coordinates": name}
    for name, frame in _frames_of_reference(artist):
        if transform.contains_branch(frame):
            return clipping | {
                "coordinates": name,
                "transform": summarise((transform - frame).transform(_SAMPLE_POINTS)),
            }
    return clipping | {
        "coordinates": "pixels" if isinstance(transform, IdentityTransform) else "other"
    }


def _frames_of_reference(artist: Any) -> Iterator[tuple[str, Transform]]:
    if ax := artist.axes:
        yield "data", ax.transData
        yield "axes", ax.transAxes
        yield "x data, y axes", ax.get_xaxis_transform()
        yield "x axes, y data", ax.get_yaxis_transform()
    yield "figure", artist.figure.transSubfigure


def _name(artist: Artist) -> Item:
    label = str(artist.get_label() or "")
    return {"name": label} if label and not label.startswith("_") else {}


def _prefixed(prefix: str, item: Item) -> Item:
    return {f"{prefix} {key}": value for key, value in item.items()}


def _parts(artist: Artist) -> Item:
    item: Item = {}
    for number, child in enumerate(filter(is_shown, artist.get_children()), 1):
        item |= _prefixed(f"part {number}", appearance(child) | _parts(child))
    return item
