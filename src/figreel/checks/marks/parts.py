"""One mark as JSON values. A failed check prints the keys, and baselines store them.

Whatever cannot be seen, such as the dashes of a line with no width, is left out.
"""

import math
from typing import Any

import numpy as np
from matplotlib.collections import PathCollection
from matplotlib.path import Path
from matplotlib.text import Text
from PIL import Image

from figreel.checks.appearance import Item, appearance, font_look, hex_color
from figreel.checks.marks.measures import Measure, measure
from figreel.checks.marks.outlines import corners, outline, reach
from figreel.checks.text_size import has_gaps_for_labels, is_in_depth_order
from figreel.marks import model
from figreel.marks.model import Floats, Pen, Shape

_PLACE_TOLERANCE = 0.15
"""In pixels of the standard drawing."""
_PICTURE_PLACE_TOLERANCE = 2.5
_GAP_TOLERANCE = 8
"""How much the gap for a label may change the reach of a contour line."""
_COLOR_TOLERANCE = 1.1
_MAPPED_COLOR_TOLERANCE = 4.5
"""Round-off can select the next entry of a colour map."""
_PICTURE_COLOR_TOLERANCE = 24
_PICTURE_CELLS = 4
_MOST_IMAGE_ROWS = 200


def part_of(mark: model.Mark, artist: Any, origin: Floats) -> Item:
    """Describe a mark that `artist` drew, with places from `origin`. Empty if nothing shows."""
    match mark:
        case model.TextMark():
            part = _text(mark, artist, origin)
        case model.PathMark():
            part = _path(mark, artist, origin)
        case model.Markers():
            part = _markers(mark, artist, origin)
        case model.Collection():
            part = _collection(mark, artist, origin)
        case model.Mesh():
            part = _mesh(mark, origin)
        case model.Triangles():
            points = model.transformed(mark.corners.reshape(-1, 2), mark.matrix)
            part = {"what": "shading", "place": _places(points - origin)}
            part["colours"] = _colors(mark.colors.reshape(-1, 4))
        case model.Picture():
            part = _picture(mark, artist, origin)
    return part and part | _clipping(mark.clip, origin)


def _text(mark: model.TextMark, artist: Any, origin: Floats) -> Item:
    if not mark.text.strip() or not mark.pen.color[3]:
        return {}
    part: Item = {"what": "text", "words": mark.text, "colour": hex_color(mark.pen.color)}
    part |= font_look(mark.font) | {"maths": str(mark.math)}
    part["letters"] = f"{mark.font.get_variant()} {mark.font.get_stretch()}"
    if mark.math:
        part["maths font"] = mark.font.get_math_fontfamily()
    part["angle"] = measure([(mark.angle + 0.123) % 360 - 0.123], 0.05)
    if isinstance(artist, Text):
        look = appearance(artist)
        part |= {key: look[key] for key in ("alignment", "effects") if key in look}
        part["wrapping"] = bool(artist.get_wrap())
        if mark.angle:
            part["rotation mode"] = artist.get_rotation_mode()
    return part | {"place": _places([(mark.x, mark.y)] - origin)}


def _path(mark: model.PathMark, artist: Any, origin: Floats) -> Item:
    look = _paint(mark.pen, mark.fill)
    if not look or len(mark.shape.vertices) < 2:
        return {}
    part = {"what": "shape" if "fill" in look else "line"} | look
    if has_gaps_for_labels(artist):
        return part | {"reach": measure(reach(corners(mark.shape) - origin), _GAP_TOLERANCE)}
    if mark.shape.codes is not None and "colour" in look:
        part["pieces"] = int(np.sum(mark.shape.codes == Path.MOVETO))
    return part | {"place": _places(outline(mark.shape) - origin)}


def _markers(mark: model.Markers, artist: Any, origin: Floats) -> Item:
    look = _paint(mark.pen, mark.fill)
    if not look or not len(mark.places.vertices):
        return {}
    part = {"what": "marker"} | look | {"place": _places(mark.places.points - origin)}
    symbol = artist.get_marker() if hasattr(artist, "get_marker") else None
    if isinstance(symbol, str) and symbol.startswith("$"):  # its outline comes from a font
        return part | {"symbol": symbol, "size": float(artist.get_markersize())}
    points = outline(mark.marker)
    if len(points) == 2:  # a tick looks the same from either end
        points = points[np.argsort(points @ (1, math.pi))]
    return part | {"outline": _places(points)}


def _paint(pen: Pen, fill: model.Color) -> Item:
    look: Item = {}
    if fill[3]:
        look["fill"] = _colors([fill])
    if pen.width and pen.color[3]:
        look |= {"colour": _colors([pen.color]), "width": measure([pen.width], 0.02)}
        look |= _line_style(pen, [pen.dashes])
    look |= _hatching(pen, [pen.hatch_color])
    return look and look | {"smoothing": pen.antialiased} | _sketching(pen)


def _line_style(pen: Pen, dashes: Any) -> Item:
    patterns = [
        f"{np.round(lengths, 2).tolist()} from {offset:.2f}" if lengths else "solid"
        for offset, lengths in dashes
    ]
    look = {"dashes": patterns[0] if len(set(patterns)) == 1 else "; ".join(patterns)}
    return look | {"ends": pen.cap, "corners": pen.join}


def _sketching(pen: Pen) -> Item:
    return {"sketch": str(pen.sketch)} if pen.sketch else {}


def _hatching(pen: Pen, colors: Any) -> Item:
    if not pen.hatch:
        return {}
    look = {"hatching": pen.hatch, "hatch width": pen.hatch_width}
    return look | {"hatch colour": _colors(np.asarray(colors)[:1])}


def _collection(mark: model.Collection, artist: Any, origin: Floats) -> Item:
    """Each member is a row: where it is, how large, and its colours."""
    shapes = mark.outlines.shapes()
    count = max(len(shapes), len(mark.offsets.vertices))
    own = mark.transforms if len(mark.transforms) else np.eye(3)[None]
    matrices = np.resize(own if mark.matrix is None else mark.matrix @ own, (count, 3, 3))
    offsets = np.resize(mark.offsets.points if len(mark.offsets.vertices) else 0.0, (count, 2))
    paths = [corners(shape) for shape in shapes]
    part: Item = {"what": "collection"}
    if has_gaps_for_labels(artist):
        placed = [model.transformed(path, matrices[0]) - origin for path in paths]
        part["reach"] = measure(np.array([reach(path) for path in placed]), _GAP_TOLERANCE)
        order = np.arange(count)
    else:
        geometry = _geometry(paths, matrices, offsets - origin)
        is_shown = np.isfinite(geometry[:, :2]).all(axis=1)
        order = np.flatnonzero(is_shown)
        if is_in_depth_order(artist):  # members at the same depth come in any order
            order = order[np.argsort(geometry[order] @ np.sqrt([2, 3, 5, 7, 11, 13]), stable=True)]
        part |= {"place": _places(geometry[order, :2]), "outline": _places(geometry[order, 2:])}
        if len(paths) == 1:
            part["form"] = measure(paths[0] / (np.nanmax(np.abs(paths[0]), initial=0) or 1), 0.03)
    if not order.size:
        return {}
    # The fading of far points is matplotlib's own choice, and differs between versions.
    channels = 3 if is_in_depth_order(artist) and isinstance(artist, PathCollection) else 4
    look: Item = {}
    if mark.fills[:, 3].any():
        look["fill"] = _colors(np.resize(mark.fills, (count, 4))[order, :channels])
    if mark.edges[:, 3].any() and mark.widths.any():
        look["colour"] = _colors(np.resize(mark.edges, (count, 4))[order, :channels])
        look["width"] = measure(_one_if_alike(np.resize(mark.widths, count)[order]), 0.02)
        look |= _line_style(mark.pen, mark.dashes or [(0, None)])
    has_hatch_colors = mark.hatch_colors is not None and len(mark.hatch_colors)
    look |= _hatching(mark.pen, mark.hatch_colors if has_hatch_colors else [mark.pen.hatch_color])
    if channels == 3:
        look["depth shading"] = bool(artist.get_depthshade())
    return look and part | look | {"smoothing": bool(mark.antialiased.any())} | _sketching(mark.pen)


def _geometry(paths: list[Floats], matrices: Floats, offsets: Floats) -> Floats:
    """For each member: its centre, its spread in x and y, and a sum that shows any one corner."""
    lengths = np.array([len(path) for path in paths])
    points, owner = np.concatenate(paths), np.repeat(np.arange(len(paths)), lengths)
    is_finite = np.isfinite(points).all(axis=1)
    points, owner = points[is_finite], owner[is_finite]
    lengths = np.bincount(owner, minlength=len(paths))

    def totals(values: Floats) -> Floats:
        return np.column_stack([np.bincount(owner, column, len(paths)) for column in values.T])

    with np.errstate(all="ignore"):
        centres = totals(points) / lengths[:, None]
        centred = points - centres[owner]
        spreads = totals(np.abs(centred)) / lengths[:, None]
        rank = np.arange(len(points)) - (np.cumsum(lengths) - lengths)[owner]
        ripples = totals(centred * np.cos(2.4 * rank)[:, None]) / 2
        centres, spreads, ripples = (
            np.einsum("nij,nj->ni", matrices[:, :2, :2], np.resize(each, offsets.shape))
            for each in (centres, spreads, ripples)
        )
        return np.hstack([centres + matrices[:, :2, 2] + offsets, spreads, ripples])


def _mesh(mark: model.Mesh, origin: Floats) -> Item:
    points = model.transformed(mark.corners.reshape(-1, 2), mark.matrix)
    part: Item = {"what": "mesh", "place": _places(points - origin), "smoothing": mark.antialiased}
    if len(mark.fills):
        part["fill"] = _colors(mark.fills)
    if mark.edges[:, 3].any() and mark.pen.width:
        part |= {"colour": _colors(mark.edges), "width": measure([mark.pen.width], 0.02)}
    return part


def _picture(mark: model.Picture, artist: Any, origin: Floats) -> Item:
    """Versions resample differently, so fine colours come from before the resampling."""
    height, width, _ = mark.pixels.shape
    box = np.array([(mark.x, mark.y), (mark.x + width, mark.y + height)]) - origin
    part: Item = {"what": "image", "place": measure(box, _PICTURE_PLACE_TOLERANCE)}
    if hasattr(artist, "get_interpolation") and (values := artist.get_array()) is not None:
        part["smoothing"] = f"{artist.get_interpolation()} {artist.get_interpolation_stage()}"
        rows, columns = (math.ceil(length / _MOST_IMAGE_ROWS) for length in values.shape[:2])
        part["colours"] = _colors(artist.to_rgba(values[::rows, ::columns]).reshape(-1, 4))
    if min(width, height) >= 4 * _PICTURE_CELLS:
        picture = Image.fromarray(mark.pixels).convert("RGBa")
        cells = picture.resize((_PICTURE_CELLS, _PICTURE_CELLS), Image.Resampling.BILINEAR)
        part["picture"] = measure(np.asarray(cells).reshape(-1, 4), _PICTURE_COLOR_TOLERANCE)
    return part


def _clipping(clip: model.Clip, origin: Floats) -> Item:
    part = {}
    if clip.box is not None:
        part["clipping"] = _places(np.reshape(clip.box, (2, 2)) - origin)
    if isinstance(clip.shape, Shape):
        part["clipping path"] = _places(outline(clip.shape) - origin)
    return part


def _places(points: Any) -> Measure:
    return measure(points, _PLACE_TOLERANCE)


def _colors(colors: Any) -> Measure:
    rows = np.array(colors, float)
    if rows.shape[1] == 4:
        rows[rows[:, 3] == 0] = 0
    rows = _one_if_alike(rows)
    return measure(rows * 255, _COLOR_TOLERANCE if len(rows) == 1 else _MAPPED_COLOR_TOLERANCE)


def _one_if_alike(rows: Floats) -> Floats:
    return rows[:1] if (rows == rows[:1]).all() else rows
