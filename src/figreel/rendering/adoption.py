"""Fitting a figure that a scene made for itself to the page that was asked for."""

import copy
from typing import Any

from matplotlib import rcParams
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from figreel.authoring.figure import SceneFigure
from figreel.frames.internals.seaborn_objects import figure_of_plot
from figreel.rendering.margins.story_layout import remove_engine

_MARGINS = ("left", "right", "bottom", "top")


class MadeFigure(SceneFigure):
    """What pyplot makes in a scene. It may be given another size before it is shown."""

    wants_automatic_layout = False

    def tight_layout(self, **_: Any) -> None:
        self.wants_automatic_layout = True

    def subplots_adjust(self, *args: Any, **kwargs: Any) -> None:
        # seaborn adjusts what `tight_layout` gave it, by amounts that suit only its own size.
        if not self.wants_automatic_layout:
            super().subplots_adjust(*args, **kwargs)


def figure_in(given: Any) -> Figure | None:
    """The figure of a Figure, an Axes, a seaborn grid or a plot of `seaborn.objects`."""
    if type(given).__module__ == "seaborn._core.plot":
        given = figure_of_plot(given)
    elif hasattr(given, "flat") and given.size:  # an array of axes, as from pandas
        given = given.flat[0]
    figure = getattr(given, "figure", None)
    return figure.get_figure(root=True) if hasattr(figure, "get_figure") else None  # type: ignore[union-attr]


def as_scene_figure(figure: Figure) -> SceneFigure:
    """The same figure, or a copy of one that the calling program has open in pyplot."""
    if figure.canvas.manager is not None:
        figure = copy.deepcopy(figure)
    FigureCanvasAgg(figure)
    if not isinstance(figure, SceneFigure):
        _choose_engine(figure)
        figure.__class__ = _with_base(SceneFigure, type(figure))
        assert isinstance(figure, SceneFigure)
        figure.start_scene()
    return figure


def made_figure_class(wanted: type[Figure]) -> type[Figure]:
    return _with_base(MadeFigure, wanted)


def fit(figure: SceneFigure, inches: tuple[float, float], dpi: float) -> None:
    if (tuple(figure.get_size_inches()), figure.dpi) != (inches, dpi):
        figure.set_dpi(dpi)
        figure.set_size_inches(inches)
    for ax in figure.axes:
        figure.claim_grid(ax)


def make_room_for_legends(figure: SceneFigure, is_given: bool) -> None:
    """seaborn puts legends at the right edge or beyond it, and counts on widening the figure."""
    if not figure.legends or not isinstance(figure.get_layout_engine(), ConstrainedLayoutEngine):
        return
    for legend in figure.legends:
        # One with an anchor is placed on the whole page, and any other between the bands.
        is_anchored = legend.get_bbox_to_anchor().width == 0
        frame = figure.page_transform if is_anchored else figure.transFigure
        box = legend.get_window_extent().transformed(frame.inverted())
        is_at_edge = box.x0 > 0.95 or (not is_given and box.x1 > 0.9)
        if is_at_edge and abs((box.y0 + box.y1) / 2 - 0.5) < 0.1:
            legend.set_bbox_to_anchor(None)
            legend.set_loc("outside right center")
        figure.keep_within_confines(legend)


def _with_base(ours: type[Figure], theirs: type[Figure]) -> type[Figure]:
    return ours if issubclass(ours, theirs) else type(theirs.__name__, (ours, theirs), {})


def _choose_engine(figure: Figure) -> None:
    engine = figure.get_layout_engine()
    has_own_margins = any(
        getattr(figure.subplotpars, side) != rcParams[f"figure.subplot.{side}"]  # type: ignore[index]
        for side in _MARGINS
    )
    if isinstance(engine, ConstrainedLayoutEngine) or (engine is None and has_own_margins):
        return
    # A colour bar that was made without the constrained layout does not work with it.
    has_colorbar = any(ax.get_label() == "<colorbar>" for ax in figure.axes)
    remove_engine(figure)
    figure.set_layout_engine("tight" if has_colorbar else "constrained")
