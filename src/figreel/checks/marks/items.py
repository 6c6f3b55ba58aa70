"""The marks of a figure as items of its content: one for each panel's place, and each artist."""

import math
import re
from collections.abc import Container
from itertools import groupby
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axis import Axis, Tick
from matplotlib.figure import Figure, FigureBase
from matplotlib.layout_engine import ConstrainedLayoutEngine, TightLayoutEngine
from matplotlib.table import Table
from matplotlib.text import Text

from figreel.checks import text_size
from figreel.checks.appearance import Item
from figreel.checks.marks.contour_labels import label_spots
from figreel.checks.marks.measures import ANYWHERE, measure
from figreel.checks.marks.parts import part_of
from figreel.checks.marks.standard import PAGE, all_panels, panel_box, standard_marks
from figreel.frames.internals.accessors import figure_titles, hidden_settings
from figreel.marks.model import Floats, Marks
from figreel.marks.sources import Lineage

KIND = "marks"
"""The kind of every item that is made here."""

_LAYOUT_TOLERANCE = 12
"""How far, in points, other text sizes may make automatic layout move a panel or a title."""
_LETTER_TOLERANCE = 3
"""In pixels of the standard drawing."""
_KIND_NAMES = {
    "Path3DCollection": "points",
    "Poly3DCollection": "surface",
    "Line3DCollection": "lines",
    "Line3D": "line",
    "ZAxis": "z axis",
    "Text3D": "text",
    "QuadContourSet": "contours",
    "Line2D": "line",
    "PathCollection": "points",
    "AxesImage": "image",
    "QuadMesh": "mesh",
    "XAxis": "x axis",
    "YAxis": "y axis",
}


def mark_items(figure: Figure, placed_by_text_size: Container[Artist]) -> list[Item]:
    """Call it after the figure is drawn. Of the artists named, places are not compared."""
    panels = all_panels(figure)
    numbers = {ax: number for number, ax in enumerate(panels)}
    items = [_layout(figure)]
    items += [_panel(ax, panels) for ax in panels if ax.get_visible()]
    owners: dict[tuple[Any, Any], list[tuple[Lineage, Marks]]] = {}
    for lineage, marks in standard_marks(figure):
        depth = max(
            depth
            for depth, artist in enumerate(lineage)
            if artist in numbers or isinstance(artist, FigureBase)
        )
        parent, *below = lineage[depth:]
        owners.setdefault((parent, below[0] if below else parent), []).append((lineage, marks))
    spots: dict[Text, Item] = {}
    for ax in panels:
        spots |= label_spots(ax, panel_box(0).size)
    for (parent, artist), runs in owners.items():
        box = panel_box(numbers[parent]) if parent in numbers else PAGE
        item = _item(_kind_name(artist, parent), numbers.get(parent), len(panels))
        item["parts"] = [part for run in runs for part in _parts(*run, box.p0)]
        item["room"] = [float(box.width), float(box.height)]
        if artist in spots:
            item |= spots[artist]
        elif artist in placed_by_text_size:
            item["slack"] = {"place": ANYWHERE}
            item["parts"] = [_without(part, "alignment") for part in item["parts"]]
        elif isinstance(artist, Table) and hidden_settings(artist).get("fitted font"):
            item["slack"] = {"size": 1}
        elif isinstance(artist, Axis) and text_size.has_thinned_ticks(artist):
            item |= _thinned(artist, item["parts"])
        elif text_size.has_letter_outlines(artist):
            item["slack"] = {"place": _LETTER_TOLERANCE}
        elif isinstance(parent, FigureBase):
            item |= _on_the_page(artist, parent, item["parts"])
        if item["parts"]:
            items.append(item)
    return items


def _item(of: str, panel: int | None, panel_count: int) -> Item:
    item: Item = {"kind": KIND, "of": of}
    return item if panel is None else item | {"panel": panel + 1, "panels": panel_count}


def _layout(figure: Figure) -> Item:
    engine = figure.get_layout_engine()
    part: Item = {"what": "layout"}
    if isinstance(engine, ConstrainedLayoutEngine | TightLayoutEngine):
        settings = engine.get().items()
        part |= {key: value for key, value in settings if isinstance(value, int | float)}
    return _item("figure", None, 0) | {"parts": [part]}


def _panel(ax: Any, panels: list[Any]) -> Item:
    """Where the panel really is, which the standard drawing leaves out."""
    part: Item = {"what": "panel", "anchor": str(ax.get_anchor())}
    if ax.name != "3d" and ax.get_box_aspect() is not None:
        part["box aspect"] = float(ax.get_box_aspect())
    follows_text = text_size.is_laid_out(ax) or text_size.is_sized_by_labels(ax)
    tolerance = _LAYOUT_TOLERANCE if follows_text else 0.2
    box = ax.get_position().transformed(ax.figure.transSubfigure)
    part["box in points"] = measure(box.get_points() * 72 / ax.figure.dpi, tolerance)
    parent = next((each for each in panels if ax in each.child_axes), None)
    if parent is not None and ax.get_aspect() == "auto" and "box aspect" not in part:
        shares = parent.transAxes.inverted().transform(box.get_points())
        part["box in % of its parent"] = measure(shares * 100, 0.3)
    if text_size.has_fitted_limits(ax):
        limits = ax.transScale.transform(ax.viewLim.get_points())
        data = ax.transScale.transform(ax.dataLim.get_points())
        if np.isfinite(data).all() and (size := np.ptp(data, axis=0).max()):
            shares = (limits - data[0]) / size * 100
            part["limits in % of its data"] = measure(shares, math.ceil(np.ptp(shares) * 0.04))
    return _item("panel", panels.index(ax), len(panels)) | {"parts": [part]}


def _parts(lineage: Lineage, marks: Marks, origin: Floats) -> list[Item]:
    artist = lineage[-1]
    parts = [part for mark in marks if (part := part_of(mark, artist, origin))]
    if isinstance(artist, Text):
        parts = _with_lines_joined(parts, artist)
    if any(isinstance(each, Tick) for each in lineage):
        names = {"text": "tick label", "marker": "tick", "line": "grid line"}
        parts = [part | {"what": names.get(part["what"], part["what"])} for part in parts]
    return parts


def _with_lines_joined(parts: list[Item], text: Text) -> list[Item]:
    """One part for all the lines of a text, whose distances follow from their size."""
    joined = []
    for is_text, group in groupby(parts, lambda part: part["what"] == "text"):
        first, *others = group
        if not (is_text and others and "\n" in text.get_text()):
            joined += [first, *others]
            continue
        settings = hidden_settings(text)
        spacing = settings.get("line spacing")
        lines = {
            "words": "\n".join(part["words"] for part in (first, *others)),
            "alignment of lines": settings.get("alignment of lines"),
            # The default is 1.2 in matplotlib 3.10, and "normal" from 3.11 on.
            "line spacing": "normal" if spacing == 1.2 else str(spacing),
        }
        joined.append(first | lines)
    return joined


def _on_the_page(artist: Artist, figure: Any, parts: list[Item]) -> Item:
    """A heading or a caption is broken into lines to fit, and moves all else on the page."""
    if getattr(figure, "bands", None):
        parts = [_without(part, "alignment of lines", "line spacing") for part in parts]
        for part in parts:
            if "words" in part:
                part["words"] = " ".join(part["words"].split())
        return {"parts": parts, "slack": {"place": PAGE.height / 10}}
    if text_size.is_laid_out(artist) and artist in figure_titles(figure):
        return {"slack": {"place": _LAYOUT_TOLERANCE}}
    return {}


def _thinned(axis: Axis, parts: list[Item]) -> Item:
    """One tick of each kind stands for all, and labels count where both sides have them."""
    kept: dict[str, Item] = {}
    for number, part in enumerate(parts):
        if part["what"] in ("tick", "grid line"):
            kept.setdefault(part["what"], part)
        elif part["what"] == "tick label":
            is_square = part["angle"]["rows"][0] in (0, 90)
            chosen = ("angle", "alignment", "rotation mode") if is_square else ()
            kept.setdefault(part["what"], _without(part, *chosen))
        else:
            kept[str(number)] = part
    labels = zip(axis.get_majorticklocs(), axis.get_majorticklabels(), strict=False)
    return {
        "parts": list(kept.values()),
        "slack": {"place": 1.5},
        "labels": {f"{place:g}": label.get_text() for place, label in labels},
    }


def _without(part: Item, *keys: str) -> Item:
    return {key: value for key, value in part.items() if key not in keys}


def _kind_name(artist: Artist, parent: Any) -> str:
    if artist is parent.patch:
        return "background"
    name = type(artist).__name__
    return _KIND_NAMES.get(name) or re.sub("(?<=[a-z])(?=[A-Z0-9])", " ", name).lower()
