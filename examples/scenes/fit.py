import numpy as np

from figreel import Story


class Fit(Story):
    """A line misses the readings, and a cubic follows them."""

    def draw(self, fig, style):
        x = np.linspace(0, 6, 60)
        y = np.random.default_rng(1).normal(np.sin(x), 0.15)
        ax = fig.add_subplot(xlabel="time / s", ylabel="signal / V")
        ax.scatter(x, y)
        yield "Sixty readings."
        (line,) = ax.plot(x, np.polyval(np.polyfit(x, y, 1), x), color=style.accent)
        yield "A straight line misses them."
        line.set_ydata(np.polyval(np.polyfit(x, y, 3), x))
        yield "A cubic follows them."
        ax.set(xlim=(0.4, 2.6), ylim=(0.3, 1.4))
        yield "Look at the peak."
