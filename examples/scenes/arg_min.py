import numpy as np

from figreel import Step, Story


class ArgMin(Story):
    """A dot slides down a parabola to its minimum."""

    def draw(self, fig, style):
        x, f = np.linspace(0, 10, 201), np.polynomial.Polynomial([50, -20, 2])
        best = x[f(x).argmin()]
        ax = fig.add_subplot(xlabel="$x$", ylabel="$f(x)$")
        ax.plot(x, f(x))
        (dot,) = ax.plot(0, f(0), "o", color=style.accent, markersize=10)
        yield
        yield Step(during=lambda share: dot.set_data([share * best], [f(share * best)]), move=2)
