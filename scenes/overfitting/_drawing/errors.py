"""The panel of error against degree."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from figreel import Style
from figreel.layout import end_labels, height_in_ems, point_label, width_in_ems

from .._maths.experiment import Experiment
from .._maths.fitting import Floats
from .lines import reference
from .readings import marker


def degree_axis(ax: Axes, top: int, margin: float = 0) -> None:
    """`margin` is how many ems labels will take from the panel's right."""
    ems = width_in_ems(ax) - margin
    step = next((step for step in (1, 2, 5) if top / step * 1.9 <= ems), 10)
    ticks = range(1, top + 1, step) if step <= 2 else [1, *range(step, top + 1, step)]
    ax.set(xlim=(0.5, top + 0.5), xticks=list(ticks), xlabel="degree")


def log_axis(ax: Axes, label: str, errors: Sequence[Floats], above: float = 1e3) -> None:
    """A logarithmic y axis for these curves.

    It leaves out errors that are only round-off, and those over `above` times the lowest point of
    the first curve.
    """
    values = np.concatenate(errors)
    least = max(errors[0].min(), 1e-6 * errors[0][0])
    low = max(values.min(), least / 100) / 1.3
    high = max(min(values.max(), max(above * least, errors[0][0])) * 1.3, 1.8 * low)
    ticks = _round_numbers(low, high, most=int(np.clip(height_in_ems(ax) / 2.4, 3, 7)))
    ax.set(yscale="log", ylim=(low, high))
    ax.set_yticks(ticks, [f"{tick:g}".replace("e-0", "e−").replace("e+0", "e") for tick in ticks])
    ax.minorticks_off()
    ax.set_ylabel(label, parse_math=False)


def error_curve(ax: Axes, errors: Floats, style: Style, fresh: bool) -> Line2D:
    """The training or the test error, with the same markers as those readings."""
    appearance = marker(style, fresh) | {"markersize": 0.85 * mpl.rcParams["lines.markersize"]}
    return ax.plot(np.arange(1, len(errors) + 1), errors, linestyle="-", **appearance)[0]


def ring(ax: Axes, point: tuple[float, float], style: Style) -> Line2D:
    size = 2.1 * mpl.rcParams["lines.markersize"]
    appearance: dict[str, Any] = {"markerfacecolor": "none", "markeredgewidth": 1.8, "zorder": 4}
    return ax.plot(*point, "o", markersize=size, color=style.accent, **appearance)[0]


def best_wordings(degree: int, amount: str) -> list[str]:
    return [f"best: degree {degree}, {amount}", f"best: {degree}\n{amount}", f"best: {degree}"]


def mark_best(
    ax: Axes,
    degree: int,
    errors: Floats,
    amount: str,
    style: Style,
    prepare: Callable[[], object] | None = None,
) -> list[Artist]:
    point = degree, max(errors[degree - 1], ax.get_ylim()[0])
    wordings = best_wordings(degree, amount)
    label = point_label(ax, point, wordings, style.readable(style.accent), prepare=prepare)
    return [ring(ax, point, style), label]


def training_and_test(
    ax: Axes,
    experiment: Experiment,
    train: Floats,
    test: Floats,
    style: Style,
    more_labels: Sequence[tuple[float, str, str]] = (),
) -> tuple[list[Line2D], list[Artist]]:
    """Both curves with the scatter dashed. Returns the curves, and the labels at their ends."""
    scatter = [experiment.sigma] if experiment.sigma else []
    degree_axis(ax, len(train), margin=5)
    log_axis(ax, experiment.y.error_label("RMS error"), [test, train, np.array(scatter)])
    curves = [error_curve(ax, train, style, False), error_curve(ax, test, style, True)]
    labels = [(train[-1], "training", style.ink), (test[-1], "fresh", style.readable(style.second))]
    for sigma in scatter:
        ax.axhline(sigma, zorder=1.9, **reference(style))
        labels.append((sigma, "scatter", style.readable(style.muted)))
    return curves, [*end_labels(ax, [*labels, *more_labels])[:2]]


def _round_numbers(low: float, high: float, most: int) -> list[float]:
    decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    for digits in ((1, 1.5, 2, 3, 4, 5, 7), (1, 2, 5), (1, 3), (1,)):
        ticks = [float(f"{digit}e{decade}") for decade in decades for digit in digits]
        ticks = [tick for tick in ticks if low <= tick <= high]
        if len(ticks) <= most:
            return ticks
    return ticks[:: math.ceil(len(ticks) / most)]
