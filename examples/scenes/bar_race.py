import numpy as np
from matplotlib import colormaps

from figreel import Step, Story, motion

FRUIT = np.array(["apples", "pears", "plums", "cherries", "figs", "grapes", "limes", "melons"])


class BarRace(Story):
    """Made-up harvests add up year by year, and the six largest change rank."""

    def draw(self, fig, style):
        ax, harvests = fig.add_subplot(), np.random.default_rng(4).gamma(3, 20, (10, 8))
        for year, total in enumerate(harvests.cumsum(axis=0)[2:], 2018):
            top = total.argsort()[-6:]
            ax.clear()
            bars = ax.barh(FRUIT[top], total[top], color=colormaps["Set2"](top))
            motion(ax.bar_label(bars, fmt="%.0f", padding=4), keys=FRUIT[top], count=True)
            ax.set(title=f"Harvest to {year}", xlabel="tonnes", xlim=(0, 1.12 * total.max()))
            yield Step(year, hold=0.5, move=1.2)
