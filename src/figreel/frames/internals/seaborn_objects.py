"""The figure behind a plot of `seaborn.objects`, to which seaborn has no public way."""

from typing import Any

from matplotlib.figure import Figure


def figure_of_plot(plot: Any) -> Figure:
    """Takes a `Plot`, or what its method `plot` returned."""
    drawn = plot if hasattr(plot, "_figure") else plot.plot()
    figure: Figure = drawn._figure
    return figure
