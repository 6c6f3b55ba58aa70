"""The panel of readings, and the curves through them."""

from collections.abc import Sequence
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib import dates, ticker
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from figreel import Style

from .._maths.experiment import Experiment, Readings
from .._maths.fitting import Floats
from .labels import point_label
from .words import em, rough_width

MOST_SHOWN = 4000
_CROWD = 150
_CLOCK_STEPS = (
    np.array([1, 5, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600]) / 3600
)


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
    look: dict[str, Any] = marker(style, fresh) | {"linestyle": "none", "zorder": 3}
    if readings.size > _CROWD:  # smaller and fainter, and under the curves
        look |= {"markersize": mpl.rcParams["lines.markersize"] / 2, "zorder": 1.8}
        look |= {"markeredgewidth": 0.6 * fresh, "markerfacecolor": "none" if fresh else style.ink}
        look["alpha"] = float(np.clip(600 / readings.size, 0.3, 0.8))
    shown = thinned(readings)
    count = "" if shown.size == readings.size else f" ({shown.size:,} of {readings.size:,})"
    return ax.plot(*shown, label=label + count, **look)[0]


def marker(style: Style, fresh: bool) -> dict[str, Any]:
    hollow = {"color": style.second, "markerfacecolor": style.background, "markeredgewidth": 1.3}
    return {"marker": "o"} | (hollow if fresh else {"color": style.ink})


def thinned(readings: Readings, most: int = MOST_SHOWN) -> Readings:
    """As many as a figure can show, the highest and lowest among them."""
    if readings.size <= most:
        return readings
    picked = np.random.default_rng(0).choice(readings.size, most, replace=False)
    picked[:2] = readings.y.argmin(), readings.y.argmax()
    return readings.take(np.sort(picked))


def true_curve(ax: Axes, experiment: Experiment, style: Style) -> list[Line2D]:
    """Empty when nobody knows it."""
    if experiment.truth is None:
        return []
    x = experiment.fine
    return ax.plot(x, experiment.truth(x), label="true curve", **reference(style))


def reference(style: Style, **changes: Any) -> dict[str, Any]:
    width = 0.7 * mpl.rcParams["lines.linewidth"]
    return {"color": style.muted, "linestyle": "--", "linewidth": width, **changes}


def fit_curve(ax: Axes, x: Floats, y: Floats, style: Style) -> Line2D:
    return ax.plot(x, y, color=style.accent, linestyle="-", label="fit", zorder=2.5)[0]


def miss_bars(ax: Axes, style: Style) -> Line2D:
    width = 0.8 * mpl.rcParams["lines.linewidth"]
    look: dict[str, Any] = {"color": style.second, "linestyle": "-", "solid_capstyle": "butt"}
    return ax.plot([], [], linewidth=width, label="miss", zorder=2.4, **look)[0]


def bars_between(x: Floats, start: Floats, stop: Floats) -> tuple[Floats, Floats]:
    """Data for `miss_bars`."""
    return np.repeat(x, 3), np.column_stack([start, stop, np.full(len(x), np.nan)]).ravel()


def mark_overshoot(ax: Axes, experiment: Experiment, curve: Floats, style: Style) -> None:
    """An arrow to where a fit leaves the panel, with how far it goes."""
    low, high = ax.get_ylim()
    color = style.readable(style.accent)
    for words, index, edge in (("down to", curve.argmin(), low), ("up to", curve.argmax(), high)):
        if not low <= curve[index] <= high:
            extreme = experiment.y.level(curve[index], more_digits=-1)
            wordings = [f"{words} {extreme}", f"{words}\n{extreme}", extreme]
            point_label(ax, (experiment.fine[index], edge), wordings, color, arrow="-|>")


def _to_end_of_day(experiment: Experiment, high: float) -> float:
    is_hours = experiment.x.kind == "clock" or experiment.x.unit == "h"
    return 24.1 - high if is_hours and 22 < high < 24 and experiment.span[0] < 6 else 0


def _x_ticks(ax: Axes, experiment: Experiment) -> None:
    low, high = ax.get_xlim()
    ems = rough_width(ax) / em(ax.figure)
    if experiment.x.kind == "date":
        locator = dates.AutoDateLocator(minticks=2, maxticks=int(np.clip(ems / 5, 4, 8)))
        ax.xaxis.set(major_locator=locator, major_formatter=dates.ConciseDateFormatter(locator))
    elif experiment.x.kind == "clock":
        least = (high - low) / np.clip(ems / 4.6, 2.2, 7)
        step = next((step for step in _CLOCK_STEPS if step >= least), 12 * np.ceil(least / 12))
        ticks = step * np.arange(np.ceil(max(low, 0) / step), high // step + 1)
        ax.set_xticks(ticks, [experiment.x.place(tick) for tick in ticks])
    elif experiment.x.unit == "h" and 16 < high - low < 30:
        ax.xaxis.set_major_locator(ticker.MultipleLocator(6 if ems > 9 else 12))
