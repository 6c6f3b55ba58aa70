"""The panel of readings."""

from collections.abc import Sequence
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import NDArray

from figreel import Style, layout

from .._maths.experiment import Experiment, Readings

MOST_SHOWN = 4000
_MOST_AT_FULL_SIZE = 150


def set_up(
    axes: Sequence[Axes], experiment: Experiment, *, room: float = 0.2, reach: Sequence[float] = ()
) -> None:
    """Limits, ticks and labels. `room` is the margin above and below; `reach` is more x to show."""
    low, high = min([experiment.span[0], *reach]), max([experiment.span[1], *reach])
    heights = [experiment.train.y, experiment.fresh.y, experiment.aside.y]
    heights += [experiment.truth(experiment.fine)] if experiment.truth else []
    bottom, top = min(y.min() for y in heights if y.size), max(y.max() for y in heights if y.size)
    margin = 0.035 * (high - low)
    for ax in axes:
        ax.set_xlim(low - margin, high + max(margin, _to_end_of_day(experiment, high)))
        ax.set_ylim(bottom - room * (top - bottom), top + room * (top - bottom))
        _x_ticks(ax, experiment)
        ax.ticklabel_format(axis="y", useOffset=False)
        ax.locator_params(axis="y", min_n_ticks=3, steps=[1, 2, 5, 10])
    is_row = axes[0].get_gridspec().nrows == 1  # type: ignore[union-attr]
    middle = axes[len(axes) // 2]
    (middle if is_row else axes[-1]).set_xlabel(experiment.x.label, parse_math=False)
    (axes[0] if is_row else middle).set_ylabel(experiment.y.label, parse_math=False)


def dots(ax: Axes, readings: Readings, style: Style, label: str, fresh: bool = False) -> Line2D:
    """Filled for readings that were fitted, hollow for fresh ones."""
    appearance: dict[str, Any] = marker(style, fresh) | {"linestyle": "none", "zorder": 3}
    if readings.size > _MOST_AT_FULL_SIZE:  # smaller and fainter, and under the curves
        appearance |= {"markersize": mpl.rcParams["lines.markersize"] / 2, "zorder": 1.8}
        appearance |= {
            "markeredgewidth": 0.6 if fresh else 0,
            "markerfacecolor": "none" if fresh else style.ink,
        }
        appearance["alpha"] = float(np.clip(600 / readings.size, 0.3, 0.8))
    shown = thinned(readings)
    count = "" if shown.size == readings.size else f" ({shown.size:,} of {readings.size:,})"
    return ax.plot(*shown, label=label + count, **appearance)[0]


def marker(style: Style, fresh: bool) -> dict[str, Any]:
    hollow = {"color": style.second, "markerfacecolor": style.background, "markeredgewidth": 1.3}
    return {"marker": "o"} | (hollow if fresh else {"color": style.ink})


def thinned(readings: Readings, most: int = MOST_SHOWN) -> Readings:
    """As many as a figure can show, the highest and lowest among them."""
    return readings if readings.size <= most else readings.take(picked(readings, most))


def picked(readings: Readings, most: int = MOST_SHOWN) -> NDArray[np.intp]:
    """The indexes of those that `thinned` keeps."""
    if readings.size <= most:
        return np.arange(readings.size)
    indexes = np.random.default_rng(0).choice(readings.size, most, replace=False)
    indexes[:2] = readings.y.argmin(), readings.y.argmax()
    return np.sort(indexes)


def _to_end_of_day(experiment: Experiment, high: float) -> float:
    """The margin that shows the tick at 24:00, if the readings cover nearly a whole day."""
    is_hours = experiment.x.kind == "clock" or experiment.x.unit == "h"
    return 24.1 - high if is_hours and 22 < high < 24 and experiment.span[0] < 6 else 0


def _x_ticks(ax: Axes, experiment: Experiment) -> None:
    low, high = ax.get_xlim()
    if experiment.x.kind == "date":
        layout.date_ticks(ax)
    elif experiment.x.kind == "clock":
        layout.clock_ticks(ax)
    elif experiment.x.unit == "h" and 16 < high - low < 30:
        ax.xaxis.set_major_locator(ticker.MultipleLocator(6 if layout.width_in_ems(ax) > 9 else 12))
