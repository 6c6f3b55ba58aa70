import numpy as np

from figreel import Step, Story


class FollowingCamera(Story):
    """The view closes in on a dot, follows it along a sine curve, and opens out again."""

    def draw(self, fig, style):
        x = np.linspace(0, 3 * np.pi, 400)
        ax = fig.add_subplot(xlim=(-1, 10), ylim=(-2, 2))
        ax.plot(x, np.sin(x), "-o", markevery=[0, -1])
        (dot,) = ax.plot(0, 0, "o", color=style.accent, markersize=10)

        def follow(share):
            x, y = 3 * np.pi * share, np.sin(3 * np.pi * share)
            dot.set_data([x], [y])
            ax.set(xlim=(x - 2.75, x + 2.75), ylim=(y - 1, y + 1))

        yield
        follow(0)
        yield
        yield Step(during=follow, move=4)
        ax.set(xlim=(-1, 10), ylim=(-2, 2))
        yield
