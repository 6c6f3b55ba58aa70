import numpy as np

from figreel import Step, Story


class RotatingSurface(Story):
    """A saddle turns, to show a minimum along x and a maximum along y at the same point."""

    aspect = 1.3

    def draw(self, fig, style):
        ax = fig.add_subplot(projection="3d", xlabel="$x$", ylabel="$y$", zlabel="$z$")
        ax.set(xticks=[-1, 0, 1], yticks=[-1, 0, 1], zticks=[-1, 0, 1], title="$z = x^2 - y^2$")
        x, y = np.meshgrid(np.linspace(-1, 1, 25), np.linspace(-1, 1, 25))
        ax.plot_surface(x, y, x**2 - y**2, cmap=style.cmap, linewidth=0.2, edgecolor=style.ink)

        def turn(start, stop):
            return lambda share: ax.view_init(elev=25, azim=start + share * (stop - start))

        ax.view_init(elev=25, azim=-55)
        yield "The surface is level at the origin."
        yield Step(during=turn(-55, -70), move=1.5, caption="Along x, the origin is a minimum.")
        yield Step(during=turn(-70, -10), move=3, caption="Along y, it is a maximum: a saddle.")
