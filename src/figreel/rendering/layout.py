"""Settling a figure's layout once, with room for the widest label of any step."""

from collections.abc import Hashable
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.spines import Spine
from matplotlib.transforms import Bbox
from numpy.typing import NDArray

_OUTWARDS = (-1, -1, 1, 1)
_NEGLIGIBLE = 0.5  # pixels


class Layout:
    """Lays the figure out as it is now. `survey` each other state, then `make_room` for them."""

    def __init__(self, figure: Figure) -> None:
        self._figure = figure
        self._engine = figure.get_layout_engine()
        figure.set_layout_engine(None)
        self._frames: dict[Hashable, Bbox | None] = {}
        self._first: dict[Axes, NDArray[np.float64]] = {}
        self._widest: dict[Axes, NDArray[np.float64]] = {}
        self._trim: list[float] = []
        self._run()

    def survey(self) -> None:
        if self._engine is None:
            return
        figure = self._figure
        for ax in figure.axes:
            if ax.get_visible() and ax.get_in_layout():
                overhang = self._overhang(ax)
                self._first.setdefault(ax, overhang)
                self._widest[ax] = np.maximum(self._widest.get(ax, overhang), overhang)
        titles = [text for text in figure.texts if text.get_in_layout() and text.get_text()]
        legends = sum(sum(legend.get_window_extent().size) for legend in figure.legends)
        self._trim.append(legends + sum(min(text.get_window_extent().size) for text in titles))

    @property
    def is_automatic(self) -> bool:
        return self._engine is not None

    @property
    def fullest(self) -> int:
        """Which surveyed state has the largest figure titles and legends."""
        return int(np.argmax(self._trim)) if self._trim else 0

    def make_room(self) -> None:
        """Call with the figure in its `fullest` state."""
        growth = [(self._widest[ax] - first).max() for ax, first in self._first.items()]
        if self.fullest or max(growth, default=0) > _NEGLIGIBLE:
            rooms = [ax.add_artist(_Room(widest)) for ax, widest in self._widest.items()]
            self._run()
            for room in rooms:
                room.remove()

    def _run(self) -> None:
        if self._engine is not None and any(ax.get_subplotspec() for ax in self._figure.axes):
            self._engine.execute(self._figure)
            # The solver's last bits follow memory addresses, and could tip a pixel.
            for ax in self._figure.axes:
                was_in_layout = ax.get_in_layout()
                ax.set_position(Bbox(ax.get_position(original=True).get_points().round(7)))
                ax.set_in_layout(was_in_layout)

    def _overhang(self, ax: Axes) -> NDArray[np.float64]:
        """How far things reach beyond the axes on the left, below, on the right and above."""
        # Measuring ticks is slow, and they seldom change.
        key = _frame_signature(ax)
        if key not in self._frames:
            self._frames[key] = ax.get_tightbbox(bbox_extra_artists=[], for_layout_only=True)
        extras = [a for a in ax.get_default_bbox_extra_artists() if not isinstance(a, Spine)]
        boxes = [self._frames[key], *(artist.get_tightbbox() for artist in extras)]
        seen = [b for b in boxes if b and b.width > 0 and b.overlaps(self._figure.bbox)]
        return np.array(
            np.subtract(Bbox.union([ax.bbox, *seen]).extents, ax.bbox.extents) * _OUTWARDS
        )


def _frame_signature(ax: Axes) -> Hashable:
    titles = [ax.get_title(side) for side in ("left", "center", "right")]
    parts: list[Any] = [ax, ax.axison, *((bool(t), t.count("\n"), "$" in t and t) for t in titles)]
    for axis in (ax.xaxis, ax.yaxis):
        ticks = axis.get_major_formatter().format_ticks(axis.get_majorticklocs())  # type: ignore[arg-type]
        parts += [*axis.get_view_interval(), axis.get_visible(), axis.get_label_text(), *ticks]
    return tuple(parts)


class _Room(Artist):
    """Takes up space around its axes, and draws nothing."""

    def __init__(self, overhang: NDArray[np.float64]) -> None:
        super().__init__()
        self.overhang = overhang
        self.set_clip_on(False)

    def get_tightbbox(self, renderer: Any = None) -> Bbox:
        assert self.axes
        return Bbox.from_extents(*self.axes.bbox.extents + self.overhang * _OUTWARDS)
