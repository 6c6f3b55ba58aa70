"""The colours, widths, markers and fonts of an artist, apart from where it is."""

from functools import singledispatch
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import Collection
from matplotlib.colors import to_rgba, to_rgba_array
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch, Patch
from matplotlib.text import Text

from figreel.checks.numbers import summarise
from figreel.frames.internals.accessors import hidden_settings

Item = dict[str, Any]
"""The description of one artist. A failed check prints its keys, and baselines store them."""


@singledispatch
def appearance(artist: Artist) -> Item:
    """The colours, widths, markers and fonts of an artist. Empty for a kind that has none."""
    return {}


@appearance.register
def _line(line: Line2D) -> Item:
    item = _effects(line)
    alpha = line.get_alpha()
    if line.get_linestyle() not in ("None", " ", ""):
        item |= _stroke(line) | {
            "colour": hex_color(line.get_color(), alpha),
            "steps": line.get_drawstyle(),
        }
    marker = line.get_marker()
    if not (isinstance(marker, str) and marker in ("None", "none", " ", "")):
        item |= {
            "marker": str(marker) if isinstance(marker, str | int | tuple) else "path",
            "marker size": float(line.get_markersize()),
            "marker fill": [hex_color(line.get_markerfacecolor(), alpha), line.get_fillstyle()],
            "marker edge": hex_color(line.get_markeredgecolor(), alpha),
            "marker edge width": float(line.get_markeredgewidth()),
        }
    return item


@appearance.register
def _text(text: Text) -> Item:
    return _effects(text) | {
        "words": " ".join(text.get_text().split()),
        "colour": hex_color(text.get_color(), text.get_alpha()),
        **font_look(text.get_fontproperties()),
        "angle": round(float(text.get_rotation()), 6)
        if not text.get_transform_rotates_text()
        else 0,
        "alignment": f"{text.get_horizontalalignment()} {text.get_verticalalignment()}",
    }


@appearance.register
def _patch(patch: Patch) -> Item:
    item = _effects(patch) | _stroke(patch) | {"hatching": patch.get_hatch()}
    if isinstance(patch, FancyArrowPatch):
        item["head"] = type(patch.get_arrowstyle()).__name__
    return item | {
        "fill": hex_color(patch.get_facecolor()),
        "edge": hex_color(patch.get_edgecolor()),
    }


@appearance.register
def _collection(group: Collection) -> Item:
    item = _effects(group) | {
        "hatching": group.get_hatch(),
        "widths": summarise(group.get_linewidth()),
    }
    styles: Any = group.get_linestyle()
    item["dashes"] = sorted({str(np.round(dashes or [], 6).tolist()) for _, dashes in styles})
    if hasattr(group, "get_sizes"):
        item["sizes"] = summarise(group.get_sizes())
    if group.get_array() is None:  # mapped colours follow from the values and the map
        for name, colors in (("fill", group.get_facecolor()), ("edge", group.get_edgecolor())):
            rgba = to_rgba_array(colors)
            item[name] = hex_color(rgba[0]) if len(rgba) == 1 else summarise(rgba)
    return item | {"opacity": summarise(1 if group.get_alpha() is None else group.get_alpha())}


def font_look(font: FontProperties) -> Item:
    return {
        "size": float(font.get_size_in_points()),
        # A style's own font is registered under a name that ends in a number for its path.
        "font": [
            f.rstrip("0123456789 ") if f.startswith("figreel ") else f for f in font.get_family()
        ],
        "weight": f"{font.get_weight()} {font.get_style()}".replace("400", "normal"),
    }


def _stroke(artist: Line2D | Patch) -> Item:
    offset, dashes = hidden_settings(artist).get("dashes", (0, None))
    pattern = ", ".join(f"{length:g}" for length in dashes or ())
    return {
        "width": float(artist.get_linewidth()),
        "dashes": f"{pattern} from {offset:g}" if pattern else "solid",
    }


def _effects(artist: Artist) -> Item:
    effects = [
        f"{type(effect).__name__} {hidden_settings(effect).get('look', '')}"
        for effect in artist.get_path_effects() or ()
    ]
    return {"effects": effects} if effects else {}


def color_mapping(artist: Any) -> Item:
    if (values := artist.get_array()) is None:
        return {}
    item: Item = {"values": summarise(values)}
    if values.ndim < 3:  # an RGB image has three dimensions, and no colour map
        item |= {
            "colour limits": summarise(artist.get_clim()),
            "colour scale": type(artist.norm).__name__,
        }
        item["colour map"] = [hex_color(rgba) for rgba in artist.get_cmap()(np.linspace(0, 1, 7))]
    return item


def hex_color(color: Any, alpha: float | None = None) -> str:
    # The 1e-6 makes a channel that is halfway between two levels round up, despite round-off.
    *rgb, opacity = (round(255 * channel + 1e-6) for channel in to_rgba(color, alpha))
    if not opacity:
        return "none"
    return "#{:02x}{:02x}{:02x}".format(*rgb) + (f"{opacity:02x}" if opacity < 255 else "")
