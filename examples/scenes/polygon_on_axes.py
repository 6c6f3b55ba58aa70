import numpy as np
from matplotlib.patches import Rectangle

from figreel import Step, Story


class PolygonOnAxes(Story):
    """A rectangle keeps an area of 25 as its corner slides along the curve y = 25 / x."""

    def draw(self, fig, style):
        x = np.linspace(2.5, 10, 200)
        ax = fig.add_subplot(xlim=(0, 10.5), ylim=(0, 10.5), xlabel="$x$", ylabel="$y$")
        ax.plot(x, 25 / x)
        yield
        box = ax.add_patch(Rectangle((0, 0), 5, 5, color=style.accent, alpha=0.4))
        (dot,) = ax.plot(5, 5, "o", color=style.ink)
        yield

        def set_width(width):
            box.set(width=width, height=25 / width)
            dot.set_data([width], [25 / width])

        for ends in [(5, 10), (10, 2.5), (2.5, 5)]:
            yield Step(during=lambda share, ends=ends: set_width(np.interp(share, (0, 1), ends)))
