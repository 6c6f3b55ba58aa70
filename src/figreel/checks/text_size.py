"""Telling what the author chose from what follows from the size of text, or from round-off."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.collections import Collection, QuadMesh
from matplotlib.contour import ContourSet
from matplotlib.figure import Figure
from matplotlib.offsetbox import AnnotationBbox, OffsetBox
from matplotlib.patches import PathPatch, Wedge
from matplotlib.text import Text
from matplotlib.textpath import TextPath
from matplotlib.ticker import FixedLocator

_LEGEND_WIDTH_TOLERANCE = 0.08
"""In inches."""


def is_laid_out(artist: Artist) -> bool:
    """Whether automatic layout has placed the panels of the artist's figure."""
    figure: Any = artist.get_figure(root=True)
    return figure.get_layout_engine() is not None or getattr(figure, "is_laid_out", False)


def is_sized_by_labels(ax: Any) -> bool:
    """Whether a divider of `axes_grid1` leaves room for the panel's labels."""
    divider = getattr(getattr(ax.get_axes_locator(), "func", None), "__self__", None)
    if divider is None or not hasattr(divider, "get_horizontal"):
        return False
    from mpl_toolkits.axes_grid1.axes_size import Add  # the labels' size, plus padding

    sizes = [*divider.get_horizontal(), *divider.get_vertical()]
    return any(isinstance(size, Add) for size in sizes)


def width_tolerance(figure: Figure) -> float:
    """The share of its width that may follow from text: seaborn adds the width of its legend."""
    has_own_legend = bool(figure.legends) and is_laid_out(figure)
    return _LEGEND_WIDTH_TOLERANCE / figure.get_figwidth() if has_own_legend else 0.0


def has_fitted_limits(ax: Any) -> bool:
    """With a fixed aspect, matplotlib may widen the limits to fill what the layout leaves."""
    fills_its_box = ax.get_adjustable() == "datalim" and ax.get_aspect() != "auto"
    return fills_its_box and is_laid_out(ax)


def contour_labels(ax: Any) -> list[Text]:
    contours = [each for each in ax.collections if isinstance(each, ContourSet)]
    return [label for each in contours for label in getattr(each, "labelTexts", ())]


def has_gaps_for_labels(artist: Artist) -> bool:
    """The labels of contour lines cut gaps of their own size into them."""
    return isinstance(artist, ContourSet) and bool(getattr(artist, "labelTexts", None))


def has_thinned_ticks(axis: Axis) -> bool:
    """seaborn's heat maps label every nth cell, and turn the labels if they would touch."""
    has_cells = any(isinstance(each, QuadMesh) for each in axis.axes.collections)
    if not has_cells or not isinstance(axis.get_major_locator(), FixedLocator):
        return False
    places = np.asarray(axis.get_majorticklocs())
    return len(places) > 1 and places[0] == 0.5 and len(set(np.diff(places))) == 1


def has_letter_outlines(artist: Artist) -> bool:
    """Whether it is, or its box holds, a shape that was made from text."""
    if not isinstance(artist, PathPatch | OffsetBox | AnnotationBbox):
        return False
    return any(isinstance(shape.get_path(), TextPath) for shape in artist.findobj(PathPatch))


def is_in_depth_order(artist: Artist) -> bool:
    """A 3D collection sorts its members by depth whenever it is drawn."""
    return isinstance(artist, Collection) and hasattr(artist, "do_3d_projection")


def unsteady_attributes(artist: Any) -> list[str]:
    """The attributes that other libraries may give otherwise. The artist's marks guard them."""
    if is_in_depth_order(artist):
        return ["fill", "edge", "sizes", "widths", "outlines", "x values", "y values"]
    # Round-off decides how many pieces the arc of a wedge has.
    if isinstance(artist, Wedge) or has_letter_outlines(artist) or _is_swarm(artist):
        return ["x values", "y values"]
    if has_gaps_for_labels(artist):
        return ["outlines"]
    if isinstance(artist, Text) and artist.axes and artist in contour_labels(artist.axes):
        return ["place", "angle"]
    if isinstance(artist, Axis) and has_thinned_ticks(artist):
        return ["tick places", "tick labels", "tick label angle", "tick label alignment"]
    if isinstance(artist, Collection) and artist.get_array() is None:
        # The parts of a violin plot have one colour in some versions, and a list of it in others.
        colors = {"fill": artist.get_facecolor(), "edge": artist.get_edgecolor()}
        return [name for name, rows in colors.items() if _is_one_row_repeated(rows)]
    return []


def _is_swarm(artist: Artist) -> bool:
    """seaborn spreads a swarm's points whenever it draws them, to suit the size of the panel."""
    return getattr(artist.draw, "__module__", None) == "seaborn.categorical"


def _is_one_row_repeated(rows: Any) -> bool:
    return len(rows) > 1 and bool((rows == rows[0]).all())
