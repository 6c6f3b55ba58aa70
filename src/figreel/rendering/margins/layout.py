"""Settling a figure's layout once, with room for the widest label of any moment."""

from collections.abc import Hashable
from contextlib import ExitStack
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text
from matplotlib.transforms import Bbox
from numpy.typing import NDArray

from figreel.authoring.timeline import Cue
from figreel.rendering.margins import room
from figreel.rendering.margins.label_signatures import is_shown, label_signature, outline


class _Title(NamedTuple):
    """A figure's or subfigure's text at one moment."""

    thickness: float
    words: str
    font: FontProperties


class Layout:
    """Lays the figure out as it is now. `survey` each other state, then `make_room` for them."""

    def __init__(self, figure: Figure) -> None:
        self._figure = figure
        self._engine = figure.get_layout_engine()
        figure.set_layout_engine(None)
        self._frames: dict[Hashable, Bbox | None] = {}
        self._outlines: set[Hashable] = set()
        self._granted: dict[Axes, NDArray[np.float64]] = {}
        self._widest: dict[Axes, NDArray[np.float64]] = {}
        self._granted_titles: dict[Text, _Title] = {}
        self._largest_titles: dict[Text, _Title] = {}
        self._trim: dict[Cue, float] = {}
        self._first_views: dict[Axis, tuple[float, ...]] = {}
        self._moving: set[Axis] = set()
        self._longest_ticks: dict[Axis, float] = {}
        self._first_shapes: dict[Axes, float] = {}
        self._reshaped: set[Axes] = set()
        self._is_first_round = True
        self._run()

    def survey(self, cue: Cue) -> None:
        """Measure the figure, which shows `cue`. The first call is for the state laid out."""
        if self._engine is None:
            return
        self._note_motion()
        self._outlines.add(self._outline())
        for ax in self._shown_axes():
            overhang = self._overhang(ax)
            self._widest[ax] = np.maximum(self._widest.get(ax, overhang), overhang)
        titles = {text: _title(text) for text in self._shown_titles()}
        for text, title in titles.items():
            if title.thickness > self._largest_titles.setdefault(text, title).thickness:
                self._largest_titles[text] = title
        if not self._trim:
            self._granted, self._granted_titles = dict(self._widest), titles
        legends = [legend for part in room.with_subfigures(self._figure) for legend in part.legends]
        self._trim[cue] = sum(sum(legend.get_window_extent().size) for legend in legends) + sum(
            title.thickness for title in titles.values()
        )

    def survey_if_new(self, cue: Cue) -> None:
        """Like `survey`, but quick where the labels look like ones that were measured."""
        self._note_motion()
        if self._outline() not in self._outlines:
            self.survey(cue)

    @property
    def is_automatic(self) -> bool:
        return self._engine is not None

    @property
    def has_moving_limits(self) -> bool:
        return bool(self._moving)

    @property
    def fullest(self) -> Cue | None:
        """The surveyed state with the largest figure titles and legends."""
        return max(self._trim, key=self._trim.__getitem__, default=None)

    def make_room(self) -> bool:
        """Call with the figure in its `fullest` state. Returns whether the axes were moved."""
        if self._engine is None:
            return False
        self._allow_for_moving_ticks()
        is_needed = self._has_grown()
        if is_needed:
            self._run_with_room()
        # The engine gives no margin to labels that fit beside a narrow box, then widens the box.
        if cut := [ax for ax in self._shown_axes() if self._is_fixed_and_cut(ax)]:
            for ax in cut:
                self._widest.setdefault(ax, self._overhang(ax))
            self._reshaped.update(cut)
            self._run_with_room()
        self._is_first_round = False
        return is_needed or bool(cut)

    def _has_grown(self) -> bool:
        is_fuller = self.fullest != next(iter(self._trim), None)
        if self._is_first_round and (is_fuller or self._reshaped):
            return True
        return any(
            ax not in self._granted or (widest - self._granted[ax]).max() > room.NEGLIGIBLE
            for ax, widest in self._widest.items()
        ) or any(
            text not in self._granted_titles
            or title.thickness > self._granted_titles[text].thickness + room.NEGLIGIBLE
            for text, title in self._largest_titles.items()
        )

    def _run_with_room(self) -> None:
        """Lay out a figure in which all that ever shows is there at once, at its largest."""
        with ExitStack() as undo:
            for ax, widest in self._widest.items():
                if ax in self._figure.axes:
                    undo.callback(ax.add_artist(room.Room(widest, ax in self._reshaped)).remove)
                    undo.callback(ax.set_visible, ax.get_visible())
                    ax.set_visible(True)
            for text, title in self._largest_titles.items():
                undo.callback(text.set_visible, text.get_visible())
                undo.callback(text.set_text, text.get_text())
                undo.callback(text.set_fontproperties, text.get_fontproperties())
                text.set(visible=True, text=title.words, fontproperties=title.font)
            self._run()
        self._granted, self._granted_titles = dict(self._widest), dict(self._largest_titles)
        self._frames.clear()
        self._outlines.clear()
        self._first_shapes.clear()

    def _shown_axes(self) -> list[Axes]:
        return [ax for ax in self._figure.axes if ax.get_visible() and ax.get_in_layout()]

    def _shown_titles(self) -> list[Text]:
        texts = [text for part in room.with_subfigures(self._figure) for text in part.texts]
        return [text for text in texts if text.get_in_layout() and is_shown(text)]

    def _outline(self) -> Hashable:
        return outline(self._shown_axes(), self._shown_titles(), self._moving)

    def _note_motion(self) -> None:
        for ax in self._shown_axes():
            if ax.get_aspect() != "auto" or room.has_fixed_shape(ax):
                ax.get_position()  # applies the aspect, to the box or to the limits
            if room.has_fixed_shape(ax):
                shape = ax.bbox.width / ax.bbox.height
                if not np.isclose(self._first_shapes.setdefault(ax, shape), shape):
                    self._reshaped.add(ax)
            for axis in (ax.xaxis, ax.yaxis):
                view = tuple(axis.get_view_interval())
                if self._first_views.setdefault(axis, view) != view:
                    self._moving.add(axis)

    def _allow_for_moving_ticks(self) -> None:
        """A tick that slides along its axis gets to the very end, with half its label beyond."""
        for axis in self._moving:
            ax = axis.axes
            if ax in self._widest and ax.name == "rectilinear" and ax.axison and axis.get_visible():
                along = 0 if axis is ax.xaxis else 1
                sides = [along, along + 2]
                self._widest[ax] = self._widest[ax].copy()
                half = self._longest_ticks.get(axis, 0) / 2
                self._widest[ax][sides] = np.maximum(self._widest[ax][sides], half)

    def _is_fixed_and_cut(self, ax: Axes) -> bool:
        if ax in self._reshaped or not room.has_fixed_shape(ax):
            return False
        box = room.frame_box(ax)
        if box is None:
            return False
        beyond_page = np.subtract(box.extents, self._figure.bbox.extents) * room.OUTWARDS
        return bool(beyond_page.max() > 0)

    def _run(self) -> None:
        if self._engine is not None:
            room.run_engine(self._engine, self._figure)

    def _overhang(self, ax: Axes) -> NDArray[np.float64]:
        """How far things reach beyond the axes on the left, below, on the right and above."""
        # Measuring ticks is slow, and they seldom change.
        key = ax, label_signature(ax), ax.xaxis in self._moving, ax.yaxis in self._moving
        if key not in self._frames:
            self._frames[key] = room.frame_box(ax)
            for along, axis in enumerate((ax.xaxis, ax.yaxis)):
                if axis in self._moving:
                    sizes = [t.get_window_extent().size[along] for t in axis.get_ticklabels()]
                    self._longest_ticks[axis] = max([self._longest_ticks.get(axis, 0), *sizes])
        return room.overhang(ax, self._frames[key])


def _title(text: Text) -> _Title:
    width, height = text.get_window_extent().size
    thickness = width if text.get_rotation() % 180 == 90 else height
    return _Title(thickness, text.get_text(), text.get_fontproperties().copy())
