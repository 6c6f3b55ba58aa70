import numpy as np

from figreel import AnimatedScene, Timeline, param


class Ripples(AnimatedScene):
    """Every pixel changes in every frame."""

    seconds: float = param(default=4)

    @property
    def timeline(self):
        return Timeline.sweep(0, 6 * self.seconds, seconds=self.seconds)

    def draw(self, fig, style):
        y, x = np.mgrid[-3:3:270j, -5:5:480j]
        ax = fig.add_axes((0, 0, 1, 1))
        ax.set_axis_off()
        shown = ax.imshow(x, vmin=-1, vmax=1, aspect="auto", interpolation="bilinear")
        return lambda phase: shown.set_data(np.sin(3 * np.hypot(x, y) - phase))
