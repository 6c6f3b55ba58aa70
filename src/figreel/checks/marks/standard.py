"""The standard drawing of a figure, whose marks do not depend on the size of text.

Text is measured as a dot, the page has a fixed size, and every panel gets a box of a fixed size.
So legends, boxes around text, arrows and automatic ticks come out alike with any font engine.
"""

import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from figreel.checks.text_size import has_fitted_limits
from figreel.frames.internals.text_metrics import FlatFonts
from figreel.frames.override import override
from figreel.marks.model import Marks
from figreel.marks.recording import Attribution
from figreel.marks.renderer import MarkRenderer
from figreel.marks.sources import Lineage

DPI = 100
PAGE = Bbox.from_bounds(0, 0, 800, 600)
_PANEL = Bbox.from_bounds(150, 120, 400, 320)


def panel_box(number: int) -> Bbox:
    """The boxes are a little apart, so that a line to another panel shows which one it is."""
    return _PANEL.translated(3 * (number % 40), 3 * (number // 40))


def all_panels(figure: Figure) -> list[Any]:
    """The figure's axes, then their insets and secondary axes."""
    panels: list[Any] = list(figure.axes)
    for ax in panels:
        panels += [child for child in ax.child_axes if child not in panels]
    return panels


def standard_marks(figure: Figure) -> list[tuple[Lineage, Marks]]:
    """The marks of the standard drawing, by artist. The figure is left as it was."""
    runs: list[tuple[Lineage, Marks]] = []
    fitted = [ax for ax in all_panels(figure) if has_fitted_limits(ax)]

    def draw_standard(_: object, **__: object) -> None:
        with _standard_layout(figure, fitted):
            runs.extend(_TextAttribution(_DotTextRenderer(*PAGE.size, DPI)).draw(figure))

    with override(figure, get_layout_engine=lambda: None), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the real drawing has given those that apply
        try:
            _save(figure, draw_standard, DPI)
        finally:
            # Titles, labels and legends stay where the last drawing put them.
            renderer = _IdleRenderer(*figure.bbox.size, figure.dpi)
            _save(figure, lambda _, **__: figure.draw(renderer), figure.dpi)
    return runs


def _save(figure: Figure, draw: Callable[..., None], dpi: float) -> None:
    with override(figure.canvas, print_marks=draw):
        # Not `savefig`, which a running script has had replaced.
        figure.canvas.print_figure("", format="marks", dpi=dpi, bbox_inches=False)  # type: ignore[arg-type]


@contextmanager
def _standard_layout(figure: Figure, fitted: list[Any]) -> Iterator[None]:
    """The limits of the `fitted` panels follow from the layout too."""
    with ExitStack() as undo:
        undo.enter_context(_moved(figure.bbox_inches, PAGE.get_points() / DPI))
        subfigures: list[Any] = list(figure.subfigs)
        for subfigure in subfigures:
            subfigures += subfigure.subfigs
            undo.enter_context(_moved(subfigure.bbox_relative, Bbox.unit().get_points()))
        panels = all_panels(figure)
        for ax in panels:
            undo.callback(ax.set_in_layout, ax.get_in_layout())
            if ax in fitted and np.isfinite(ax.dataLim.get_points()).all():
                undo.enter_context(_moved(ax.viewLim, _around_data(ax)))
            undo.enter_context(override(ax, apply_aspect=_nothing, get_axes_locator=_nothing))
        for ax in panels:
            undo.callback(ax.set_position, ax.get_position(), which="active")
        for number, ax in enumerate(panels):
            place = panel_box(number).transformed(ax.figure.transSubfigure.inverted())
            ax.set_position(place, which="active")
        yield


def _around_data(ax: Any) -> Any:
    """Limits that hold the data, and run in the same directions as the real ones."""
    limits = [
        sorted(axis.get_major_locator().nonsingular(*data), reverse=bool(axis.get_inverted()))
        for axis, data in ((ax.xaxis, ax.dataLim.intervalx), (ax.yaxis, ax.dataLim.intervaly))
    ]
    return np.transpose(limits)


@contextmanager
def _moved(box: Any, points: Any) -> Iterator[None]:
    original = box.get_points().copy()
    box.set_points(np.array(points, float))
    try:
        yield
    finally:
        box.set_points(original)


def _nothing(*_: Any, **__: Any) -> None:
    return None


class _TextAttribution(Attribution):
    def _children_of(self, artist: Artist) -> list[Artist]:
        """A table's cell, or a custom artist, may draw a text that it does not call its child."""
        held = [value for value in vars(artist).values() if isinstance(value, Text)]
        return [*artist.get_children(), *held]

    def _draw(self, artist: Artist, draw: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        if not isinstance(artist, Text):
            return super()._draw(artist, draw, *args, **kwargs)
        with override(artist, get_path_effects=list):  # they would turn letters into outlines
            return super()._draw(artist, draw, *args, **kwargs)


class _DotTextRenderer(FlatFonts, MarkRenderer):
    def get_text_width_height_descent(self, s: str, prop: Any, ismath: Any) -> Any:
        return 1.0, self.text_height, 0.0

    def start_filter(self) -> None:
        pass

    def stop_filter(self, filter_func: Callable[..., Any]) -> None:
        """The artist keeps its marks, and the filter is shown at work on a square."""
        square = np.zeros((24, 24, 4))
        square[6:18, 6:18] = 0.8, 0.5, 0.2, 1
        result, right, up = filter_func(square, self.dpi)
        pixels = result * 255 if result.dtype.kind == "f" else result
        self.draw_image(self.new_gc(), right, up, np.clip(pixels, 0, 255))


class _IdleRenderer(MarkRenderer):
    """Measures text as Agg does, and draws nothing."""

    def __init__(self, width: float, height: float, dpi: float) -> None:
        super().__init__(width, height, dpi)
        drawing = [name for name in vars(RendererBase) if name.startswith("draw_")]
        vars(self).update(dict.fromkeys([*drawing, "start_filter", "stop_filter"], _nothing))
