"""Sizes of text and panels, estimated before the layout has run."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.text import Text
from matplotlib.transforms import Bbox


def width_in_ems(ax: Axes) -> float:
    """A low estimate of the panel's final width, in ems. One em is the size of ordinary text.

    Args:
        ax: The panel.

    Example:
        ax.locator_params(axis="x", nbins=3 if layout.width_in_ems(ax) < 20 else 8)
    """
    return estimated_width(ax) / em(ax.figure)


def height_in_ems(ax: Axes) -> float:
    """The panel's height with its title and tick labels, in ems, if all rows are equally high.

    Args:
        ax: The panel.

    Example:
        ax.locator_params(axis="y", nbins=int(layout.height_in_ems(ax) / 4))
    """
    cell = ax.get_subplotspec()
    if cell is None:
        return float(ax.bbox.height / em(ax.figure))
    row_height = scene_area(ax.figure).height / cell.get_gridspec().nrows
    return float(row_height * len(cell.rowspan) / em(ax.figure))


def em(fig: Figure | SubFigure) -> float:
    """The size of ordinary text, in pixels."""
    return float(Text().get_fontsize()) * fig.dpi / 72


def scene_area(fig: Figure | SubFigure) -> Bbox:
    """The scene's part of the figure, in pixels. Captions and margins take the rest."""
    return Bbox.unit().transformed(fig.transSubfigure)


def estimated_width(ax: Axes) -> float:
    """A little less than the width that the layout will give the axes, in pixels."""
    cell = ax.get_subplotspec()
    if cell is None:  # placed by hand, so the layout will not move it
        return float(ax.bbox.width)
    ratios: Any = cell.get_gridspec().get_width_ratios() or [1]
    share = sum(ratios[column] for column in cell.colspan) / sum(ratios)
    shares_ticks = len(ax.get_shared_y_axes().get_siblings(ax)) > 1
    # Typical room for the y label and tick labels, which panels with one y axis pay for together.
    margin_ems = 4.5 * share + 1 if shares_ticks else 5.2
    return float(scene_area(ax.figure).width * share - margin_ems * em(ax.figure))


def measure_width(label: Text, text: str) -> float:
    """Put `text` into `label`, and return its width in pixels."""
    label.set_text(text)
    return float(label.get_window_extent().width)


def as_list(text: str | Sequence[str]) -> list[str]:
    return [text] if isinstance(text, str) else list(text)
