"""The figure that scenes draw on, and helpers for arranging it."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.legend import Legend
from matplotlib.transforms import Bbox, BboxBase, BboxTransformTo, Transform, TransformedBbox

from figreel.authoring.isolation import Environment
from figreel.authoring.rc import current_settings
from figreel.authoring.seeding import seeded
from figreel.frames.internals.retargeting import retarget


class SceneFigure(Figure):
    """A figure that keeps its style wherever it is drawn: ticks and fonts read rc settings late."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.start_scene()

    def start_scene(self) -> None:
        """Add what a plain `Figure` lacks."""
        self.bands: Any = None
        """The heading and caption that a render has made room for, if any."""
        self._earlier_transforms: list[Transform] = []
        self.environment = Environment(current_settings(), {})
        self.layout_callbacks: list[Callable[[], None]] = []
        self.is_laid_out = False
        """Whether the axes are where a layout engine put them."""
        self._confines: BboxBase | None = None
        self.page_transform = self.transFigure
        """Figure coordinates over the whole page, even after `confine`."""

    def run_layout_callbacks(self) -> None:
        """Run what the scene has left for after the layout, once each."""
        while self.layout_callbacks:
            with seeded():
                self.layout_callbacks.pop(0)()

    def styled(self) -> AbstractContextManager[None]:
        return self.environment.active()

    def confine(self, part: Bbox) -> None:
        """Make figure coordinates span this part only, which frees the rest for text."""
        self._confines = TransformedBbox(part, self.transFigure)
        self.transFigure = self.transSubfigure = BboxTransformTo(self._confines)
        for transform in self._earlier_transforms:
            retarget(transform, self._confines)
        for legend in self.legends:
            self.keep_within_confines(legend)

    def free_page(self) -> None:
        """Make the next `confine` apply to what is drawn already, too."""
        self._earlier_transforms.append(self.transFigure)
        self.page_transform = self.transFigure = self.transSubfigure = BboxTransformTo(self.bbox)
        self.patch.set_transform(self.page_transform)

    def keep_within_confines(self, legend: Legend) -> None:
        if self._confines and legend.get_bbox_to_anchor() is self.bbox:
            # Not set_bbox_to_anchor, after which the layout would leave the legend no room.
            vars(legend)["get_bbox_to_anchor"] = self._confines.frozen

    def draw(self, renderer: RendererBase) -> None:
        with self.styled():
            super().draw(renderer)

    def savefig(self, *args: Any, **kwargs: Any) -> None:
        with self.styled():
            super().savefig(*args, **kwargs)

    def legend(self, *args: Any, **kwargs: Any) -> Any:
        legend = super().legend(*args, **kwargs)
        self.keep_within_confines(legend)
        return legend

    def add_subplot(self, *args: Any, **kwargs: Any) -> Any:
        ax = super().add_subplot(*args, **kwargs)
        self.claim_grid(ax)
        return ax

    def claim_grid(self, ax: Axes) -> None:
        """The layout skips a `GridSpec` that was made with no figure, as seaborn's are."""
        spec = ax.get_subplotspec()
        grid: Any = spec and spec.get_topmost_subplotspec().get_gridspec()
        if grid is None or grid.figure is not None:
            return
        grid.figure = self
        if set(grid.locally_modified_subplot_params()) - {"wspace", "hspace"}:
            self.set_layout_engine(None)  # it has margins of its own

    def tight_layout(self, **kwargs: Any) -> None:
        # The constrained layout does that job already, for every frame and with colour bars.
        if kwargs.get("rect") is not None or not isinstance(
            self.get_layout_engine(), ConstrainedLayoutEngine
        ):
            super().tight_layout(**kwargs)

    def subplots_adjust(self, *args: Any, **kwargs: Any) -> None:
        self.set_layout_engine(None)  # the scene lays itself out
        super().subplots_adjust(*args, **kwargs)


def is_wide(fig: Figure) -> bool:
    """Whether the room that a scene has is at least 1.5 times as wide as it is high.

    Args:
        fig: The figure that `draw` was given.

    Example:
        ax.legend(ncols=3 if is_wide(fig) else 1)
    """
    width, height = Bbox.unit().transformed(fig.transSubfigure).size
    return bool(width >= 1.5 * height)


def panels(
    fig: Figure, count: int, *, ratios: Sequence[float] | None = None, share: bool = False
) -> list[Axes]:
    """`count` axes: stacked, or side by side if the figure `is_wide`.

    Args:
        fig: The figure that `draw` was given.
        count: How many axes to make.
        ratios: Their relative sizes, one number for each.
        share: Give all the same limits, with tick labels on the outer ones only.

    Example:
        fit, errors = panels(fig, 2, ratios=(3, 2))
    """
    grid: dict[str, Any] = {"nrows": count, "height_ratios": ratios}
    if is_wide(fig):
        grid = {"ncols": count, "width_ratios": ratios}
    return list(fig.subplots(**grid, sharex=share, sharey=share, squeeze=False).flat)


def after_layout(fig: Figure, callback: Callable[[], None]) -> None:
    """Call `callback` once the axes have their final size, to place a label in a gap, say.

    Args:
        fig: The figure that `draw` was given.
        callback: A function that takes no arguments.

    Example:
        after_layout(fig, lambda: label.set_visible(ax.bbox.width > 300))
    """
    if isinstance(fig, SceneFigure):
        fig.layout_callbacks.append(callback)
    else:
        callback()
