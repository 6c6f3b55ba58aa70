"""Figures with the things that a list of artist attributes tends to overlook."""

import numpy as np
from matplotlib import colors, dates, ticker
from matplotlib.artist import Artist
from matplotlib.font_manager import FontProperties
from matplotlib.offsetbox import AnchoredText, AnnotationBbox, OffsetImage, TextArea
from matplotlib.patches import ConnectionPatch, Ellipse
from matplotlib.path import Path
from mpl_toolkits.axes_grid1.anchored_artists import AnchoredSizeBar
from mpl_toolkits.axes_grid1.inset_locator import inset_axes

x = np.linspace(-2, 2, 9)
X, Y = np.meshgrid(x, x)
Z = 3 * np.exp(-(X**2) - Y**2) - X / 2
OWN_FIGURES = {}


def own(draw):
    OWN_FIGURES[draw.__name__] = draw
    return draw


class Gauge(Artist):
    """Talks to the renderer itself, so none of its looks is a property of matplotlib's."""

    level, colour, unit = 200, "teal", "km/h"

    def draw(self, renderer):
        gc = renderer.new_gc()
        wedge = Path.wedge(0, self.level)
        renderer.draw_path(gc, wedge, self.axes.transData, colors.to_rgba(self.colour))
        left, bottom = self.axes.transData.transform((1, 0))
        renderer.draw_text(gc, left, bottom, self.unit, FontProperties(size=10), 0)
        gc.restore()


@own
def custom_artist(ax):
    ax.set(xlim=(-2, 2), ylim=(-2, 2))
    ax.add_artist(Gauge())


@own
def table(ax):
    ax.table([["dose", "10 mg"], ["days", "14"]], colLabels=["what", "amount"], loc="center")
    ax.set_axis_off()


@own
def formatters(ax):
    ax.plot(1000 * (x + 3), x**2 / 4, "o--")
    ax.xaxis.set_major_formatter(ticker.EngFormatter("Hz"))
    ax.yaxis.set_major_formatter(ticker.PercentFormatter(1))


@own
def times_and_offset(ax):
    ax.plot(np.datetime64("2024-03-01T06") + np.arange(9), x * 1e7)
    ax.xaxis.set_major_locator(dates.HourLocator([6, 9, 12]))
    ax.xaxis.set_major_formatter(dates.DateFormatter("%H:%M"))


@own
def quiver(ax):
    ax.quiverkey(ax.quiver(X, Y, -Y, X, scale=30), 0.8, 1.05, 2, "2 m/s", labelpos="E")


@own
def centred_norm(ax):
    ax.figure.colorbar(ax.imshow(Z, norm=colors.TwoSlopeNorm(0, -1, 3), cmap="RdBu"))


@own
def listed_colours(ax):
    cmap = colors.ListedColormap(["navy", "teal", "gold"]).with_extremes(bad="grey")
    ax.pcolormesh(np.ma.masked_greater(Z, 2.5), cmap=cmap, norm=colors.BoundaryNorm(x[2::2], 3))


@own
def mapped_points(ax):
    points = ax.scatter(x, x**2, 120, x + 2, norm=colors.PowerNorm(0.5))
    ax.figure.colorbar(points, label="depth")


@own
def hatched_bars(ax):
    ax.bar_label(ax.bar(list("abc"), [3, 5, 2], hatch="/", label="before"))
    ax.fill_between([0, 2], [1, 2], hatch="x", facecolor="none", label="after")
    ax.legend(loc="upper right", bbox_to_anchor=(1, 1))


@own
def insets(ax):
    ax.plot(x, x**2)
    inset = ax.inset_axes((0.35, 0.55, 0.3, 0.35), xlim=(-0.5, 0.5), ylim=(0, 0.5))
    inset.plot(x, x**2)
    ax.indicate_inset_zoom(inset)
    inset_axes(ax, "20%", "20%", loc="lower right").set(xticks=[], yticks=[])


@own
def connections(ax):
    ax.plot(x, x)
    ax.add_artist(ConnectionPatch((-1, -1), (0.2, 0.8), "data", "axes fraction", arrowstyle="->"))
    ax.annotate("the\nmiddle", (0.5, 0.5), (1, -1.5), arrowprops={"arrowstyle": "->"})
    ax.add_patch(Ellipse((1, 1), 1, 0.5, color="gold"))


@own
def annotation_boxes(ax):
    arrow = {"boxcoords": "offset points", "arrowprops": {"arrowstyle": "->"}}
    ax.add_artist(AnnotationBbox(TextArea("here"), (0.3, 0.3), (30, 40), **arrow))
    ax.add_artist(AnnotationBbox(OffsetImage(Z, zoom=3), (0.7, 0.4), (20, 50), **arrow))


@own
def scale_bar(ax):
    ax.imshow(Z, cmap="Greys")
    ax.add_artist(AnchoredSizeBar(ax.transData, 2, "2 µm", "lower right", size_vertical=0.1))
    ax.add_artist(AnchoredText("(a)", "upper left"))


@own
def pie(ax):
    # Round-off decides which side a label straight below the centre goes to, so it has none.
    ax.pie([1, 2, 3], labels=["a", "b", ""], autopct="%.0f%%")


@own
def violins(ax):
    ax.violinplot(Z[:, :3], showmedians=True)


@own
def labelled_contours(ax):
    ax.clabel(ax.contour(X, Y, Z))


def with_projection(ax, projection):
    figure = ax.figure
    ax.remove()
    return figure.add_subplot(projection=projection)


@own
def polar(ax):
    with_projection(ax, "polar").plot(x, x + 2, "s-")


@own
def points_3d(ax):
    ax = with_projection(ax, "3d")
    ax.scatter(x, x**2, x)
    ax.plot(x, -x, x**2)


@own
def surface_3d(ax):
    with_projection(ax, "3d").plot_surface(X, Y, Z, cmap="viridis")
