"""The room that an axes needs around it, and running a layout engine so that it gets it."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.layout_engine import LayoutEngine
from matplotlib.spines import Spine
from matplotlib.transforms import Bbox
from numpy.typing import NDArray

OUTWARDS = (-1, -1, 1, 1)
NEGLIGIBLE = 0.5  # pixels

Overhang = NDArray[np.float64]
"""How far things reach beyond an axes on the left, below, on the right and above, in pixels."""


def frame_box(ax: Axes) -> Bbox | None:
    """Around the axes with its ticks, axis labels and titles. Measuring it is slow."""
    return ax.get_tightbbox(bbox_extra_artists=[], for_layout_only=True)


def overhang(ax: Axes, frame: Bbox | None) -> Overhang:
    page = ax.get_figure(root=True).bbox  # type: ignore[union-attr]
    extras = [a for a in ax.get_default_bbox_extra_artists() if not isinstance(a, Spine)]
    boxes = [frame, *(artist.get_tightbbox() for artist in extras)]
    seen = [box for box in boxes if box and box.width > 0 and box.overlaps(page)]
    return np.array(np.subtract(Bbox.union([ax.bbox, *seen]).extents, ax.bbox.extents) * OUTWARDS)


def run_engine(engine: LayoutEngine, figure: Figure) -> None:
    if any(ax.get_subplotspec() for ax in figure.axes):
        engine.execute(figure)
        # The solver's last bits follow memory addresses, and could tip a pixel.
        for ax in figure.axes:
            place(ax, ax.get_position(original=True).get_points().round(7))


def place(ax: Axes, corners: NDArray[np.float64]) -> None:
    """Like `set_position`, which would also take the axes out of the layout."""
    was_in_layout = ax.get_in_layout()
    ax.set_position(Bbox(corners))
    ax.set_in_layout(was_in_layout)


def with_subfigures(figure: Figure | SubFigure) -> list[Figure | SubFigure]:
    return [figure, *(part for subfigure in figure.subfigs for part in with_subfigures(subfigure))]


def has_fixed_shape(ax: Axes) -> bool:
    has_aspect = ax.get_aspect() != "auto" and ax.get_adjustable() == "box"
    return ax.name == "rectilinear" and (has_aspect or ax.get_box_aspect() is not None)


class Room(Artist):
    """Takes up space around its axes, and draws nothing."""

    def __init__(self, overhang: NDArray[np.float64], is_around_cell: bool) -> None:
        """`is_around_cell` is for axes of a fixed aspect, which may come to fill their cell."""
        super().__init__()
        self.overhang, self.is_around_cell = overhang, is_around_cell
        self.set_clip_on(False)

    def get_tightbbox(self, renderer: Any = None) -> Bbox:
        assert self.axes
        box = self.axes.bbox
        if self.is_around_cell:
            box = self.axes.get_position(original=True).transformed(self.axes.figure.transSubfigure)
        return Bbox.from_extents(*box.extents + self.overhang * OUTWARDS)
