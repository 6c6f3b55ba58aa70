"""Ticks for an x axis of clock times or dates, as many as the panel has room for."""

import numpy as np
from matplotlib import dates
from matplotlib.axes import Axes

from figreel.data.quantity import Quantity
from figreel.layout.sizes import width_in_ems

_STEPS_IN_SECONDS = (1, 5, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600)


def clock_ticks(ax: Axes) -> None:
    """Label an x axis of hours with clock times such as 14:30. Set its limits first.

    Args:
        ax: The panel.

    Example:
        ax.set_xlim(8, 17)
        layout.clock_ticks(ax)
    """
    low, high = sorted(ax.get_xlim())
    least = (high - low) / np.clip(width_in_ems(ax) / 4.6, 2.2, 7)
    steps = (seconds / 3600 for seconds in _STEPS_IN_SECONDS)
    whole_half_days = 12 * np.ceil(least / 12)
    step = next((step for step in steps if step >= least), whole_half_days)
    ticks = step * np.arange(np.ceil(max(low, 0) / step), high // step + 1)
    ax.set_xticks(ticks, [Quantity("time", "clock").format(tick) for tick in ticks])


def date_ticks(ax: Axes) -> None:
    """Label an x axis of dates, or of days since 1970, with short dates.

    Args:
        ax: The panel.

    Example:
        ax.plot([20_820, 20_850], [3, 5])
        layout.date_ticks(ax)
    """
    locator = dates.AutoDateLocator(minticks=2, maxticks=int(np.clip(width_in_ems(ax) / 5, 4, 8)))
    ax.xaxis.set(major_locator=locator, major_formatter=dates.ConciseDateFormatter(locator))
