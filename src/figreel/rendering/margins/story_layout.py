"""A story's layout: one set of places for all the steps that have the same panels."""

from collections.abc import Hashable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.layout_engine import ConstrainedLayoutEngine, LayoutEngine, TightLayoutEngine
from matplotlib.transforms import Bbox

from figreel.rendering.margins import room
from figreel.rendering.margins.label_signatures import is_shown, label_signature


class StoryLayout:
    """`survey` every step of one run of the story. Then `apply` it to each step of another.

    Axes are known by their order, since a story may clear its figure and make them again.
    """

    def __init__(self) -> None:
        self._by_panels: dict[Hashable, _Arrangement] = {}
        self._by_step: dict[int, _Arrangement] = {}

    def survey(self, figure: Figure, step: int) -> None:
        engine = figure.get_layout_engine()
        if isinstance(engine, ConstrainedLayoutEngine | TightLayoutEngine) and _panels(figure):
            arrangement = self._by_panels.setdefault(_structure(figure), _Arrangement())
            self._by_step[step] = arrangement
            arrangement.make_room(figure, engine)

    def apply(self, figure: Figure, step: int) -> None:
        if step in self._by_step:
            self._by_step[step].apply(figure)


def remove_engine(figure: Figure) -> None:
    figure.set_layout_engine(None)
    if figure.get_layout_engine():  # None stands for the engine that the settings name
        with rc_context({"figure.autolayout": False, "figure.constrained_layout.use": False}):
            figure.set_layout_engine(None)


@contextmanager
def held_still(figure: Figure) -> Iterator[None]:
    """Drawing the figure meanwhile does not lay it out. The story itself still finds its engine."""
    engine = figure.get_layout_engine()
    remove_engine(figure)
    try:
        yield
    finally:
        if engine is not None:
            figure.set_layout_engine(engine)


class _Arrangement:
    def __init__(self) -> None:
        self._places: list[Any] = []
        self._subfigure_places: list[Any] = []
        self._granted: Any = None
        """The overhang that each axes has room for."""
        self._trim = 0.0
        self._bounds = Bbox.unit()
        """What the titles and legends of the figure leave to the axes, in every step."""
        self._first_limits: Any = None
        self._frames: dict[Hashable, Bbox | None] = {}

    def apply(self, figure: Figure) -> None:
        axes, subfigures = _panels(figure), room.with_subfigures(figure)[1:]
        if len(axes) != len(self._places) or len(subfigures) != len(self._subfigure_places):
            return
        for subfigure, corners in zip(subfigures, self._subfigure_places, strict=True):
            subfigure.bbox_relative.set_points(corners.copy())  # type: ignore[union-attr]
        for ax, corners in zip(axes, self._places, strict=True):
            if not np.array_equal(ax.get_position(original=True).get_points(), corners):
                room.place(ax, corners.copy())

    def make_room(self, figure: Figure, engine: LayoutEngine) -> None:
        """Lay the figure out again if this step needs more room than those before."""
        is_first = self._granted is None
        if is_first:
            self._run(figure, engine)
        self.apply(figure)
        axes = _panels(figure)
        needed = np.array([self._overhang(number, ax) for number, ax in enumerate(axes)])
        granted = needed if is_first else self._granted
        limits = np.array([ax.viewLim.extents for ax in axes])
        self._first_limits = limits if is_first else self._first_limits
        # A tick that slides along its axis gets to the very end, with half its label beyond.
        em = FontProperties().get_size_in_points() * figure.dpi / 72
        has_ticks = np.array([[ax.axison and ax.name == "rectilinear"] for ax in axes])
        is_sliding = np.tile((limits != self._first_limits).reshape(-1, 2, 2).any(axis=1), 2)
        needed = np.maximum(needed, has_ticks * is_sliding * em * np.array([0.9, 0.5, 0.9, 0.5]))
        trim = _trim(figure)
        has_grown = (
            needed - granted
        ).max() > room.NEGLIGIBLE or trim > self._trim + room.NEGLIGIBLE
        self._granted, self._trim = np.maximum(needed, granted), max(trim, self._trim)
        has_fixed_shape = [room.has_fixed_shape(ax) for ax in axes]
        if any(has_fixed_shape) if is_first else has_grown:
            with ExitStack() as undo:
                for ax, overhang, is_fixed in zip(
                    axes, self._granted, has_fixed_shape, strict=True
                ):
                    undo.callback(ax.add_artist(room.Room(overhang, is_fixed)).remove)
                self._run(figure, engine)
            self.apply(figure)

    def _run(self, figure: Figure, engine: LayoutEngine) -> None:
        room.run_engine(engine, figure)
        places = np.array([ax.get_position(original=True).get_points() for ax in _panels(figure)])
        subfigures: list[Any] = room.with_subfigures(figure)[1:]
        if not subfigures:
            # An earlier step may have had a title or a legend that this one lacks.
            own = Bbox([places[:, 0].min(axis=0), places[:, 1].max(axis=0)])
            self._bounds = Bbox.intersection(self._bounds, own) or own
            places = self._bounds.p0 + (places - own.p0) / own.size * self._bounds.size
        self._places = list(places.round(7))
        self._subfigure_places = [each.bbox_relative.get_points().round(7) for each in subfigures]
        self._frames.clear()

    def _overhang(self, number: int, ax: Axes) -> room.Overhang:
        key = number, label_signature(ax)
        if key not in self._frames:
            self._frames[key] = room.frame_box(ax)
        return room.overhang(ax, self._frames[key])


def _panels(figure: Figure) -> list[Axes]:
    """Hidden ones keep their place, so that showing one later moves nothing."""
    laid_out = [ax for ax in figure.axes if ax.get_in_layout()]
    return [ax for ax in laid_out if ax.get_subplotspec() or _is_colorbar(ax)]


def _is_colorbar(ax: Axes) -> bool:
    return ax.get_label() == "<colorbar>"


def _structure(figure: Figure) -> Hashable:
    parts: list[Hashable] = [len(room.with_subfigures(figure))]
    for ax in _panels(figure):
        spec = ax.get_subplotspec()
        grid: Any = spec and spec.get_gridspec()
        ratios = grid and (tuple(grid.get_width_ratios()), tuple(grid.get_height_ratios()))
        outer = spec and spec.get_topmost_subplotspec().get_geometry()
        parts.append((ax.name, _is_colorbar(ax), spec and spec.get_geometry(), outer, ratios))
    return tuple(parts)


def _trim(figure: Figure) -> float:
    """Grows with the room that the titles and legends of the figure take."""
    total = 0.0
    for part in room.with_subfigures(figure):
        titles = [text for text in part.texts if text.get_in_layout() and is_shown(text)]
        total += sum(min(text.get_window_extent().size) for text in titles)
        total += sum(sum(legend.get_window_extent().size) for legend in part.legends)
    return total
