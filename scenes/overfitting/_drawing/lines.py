"""The lines drawn among the readings: the true curve, fits and residuals."""

from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D

from figreel import Style
from figreel.layout import point_label

from .._maths.experiment import Experiment
from .._maths.fitting import Floats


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


def miss_bars(ax: Axes, x: Floats, y: Floats, predicted: Floats, style: Style) -> LineCollection:
    """A bar from each reading to what was predicted for it."""
    width = 0.8 * mpl.rcParams["lines.linewidth"]
    appearance: dict[str, Any] = {"color": style.second, "linestyle": "-", "zorder": 2.4}
    return ax.vlines(x, y, predicted, linewidth=width, label="miss", **appearance)


def mark_overshoot(ax: Axes, experiment: Experiment, curve: Floats, style: Style) -> None:
    """An arrow to where a fit leaves the panel, with how far it goes."""
    low, high = ax.get_ylim()
    color = style.readable(style.accent)
    for words, index, edge in (("down to", curve.argmin(), low), ("up to", curve.argmax(), high)):
        if not low <= curve[index] <= high:
            extreme = experiment.y.level(curve[index], more_digits=-1)
            wordings = [f"{words} {extreme}", f"{words}\n{extreme}", extreme]
            point_label(ax, (experiment.fine[index], edge), wordings, color, arrow="-|>")
