"""Figures for the tests of marks. Each of `CHANGES` draws one visible fault if asked to."""

from datetime import UTC, datetime, timedelta, timezone

import matplotlib as mpl
import numpy as np
from matplotlib import colors, dates, offsetbox, patches, ticker
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.path import Path
from mpl_toolkits.axes_grid1.anchored_artists import AnchoredSizeBar
from mpl_toolkits.axes_grid1.axes_divider import make_axes_area_auto_adjustable

T = np.linspace(0, 3, 12)
HILLS = np.add.outer(np.sin(T), np.cos(2 * T))
CHANGES, STEADY = {}, {}


def new_axes(**options):
    return Figure(figsize=(3.6, 2.7)).add_subplot(**options)


def change(words):
    """`words` is part of what the failed check must say."""

    def register(draw):
        def figure(is_wrong):
            ax = new_axes(projection="3d" if draw.__name__.endswith("3d") else None)
            draw(ax, is_wrong)
            return ax.figure

        CHANGES[draw.__name__] = figure, words

    return register


def steady(draw):
    STEADY[draw.__name__] = draw


@change('the table: text "12 kg" became "21 kg"')
def table_cell(ax, is_wrong):
    ax.table([["mass", "21 kg" if is_wrong else "12 kg"]], loc="center")


@change('the x axis: tick label "0 V" became "0 A"')
def formatter(ax, is_wrong):
    ax.xaxis.set_major_formatter(lambda x, _: f"{x:g} {'A' if is_wrong and not x else 'V'}")
    ax.set_xlim(-1, 1)


@change("the y axis: tick label")
def percentages(ax, is_wrong):
    ax.yaxis.set_major_formatter(ticker.PercentFormatter(2 if is_wrong else 1))


@change("the x axis: ")
def date_zone(ax, is_wrong):
    ax.plot([datetime(2020, 5, 1, hour, tzinfo=UTC) for hour in (6, 12)], [0, 1])
    zone = timezone(timedelta(hours=2 if is_wrong else 0))
    ax.xaxis.set_major_formatter(dates.ConciseDateFormatter(ax.xaxis.get_major_locator(), tz=zone))


@change('text "1e9" disappeared')
def offset_text(ax, is_wrong):
    ax.set_xlim(0, 3e9)
    ax.xaxis.offsetText.set_visible(not is_wrong)


@change("the quiver: ")
def quiver_scale(ax, is_wrong):
    ax.quiver(HILLS, HILLS.T, scale=24 if is_wrong else 20)


@change("the quiver key: ")
def quiver_key(ax, is_wrong):
    ax.quiverkey(ax.quiver(HILLS, HILLS.T), 0.8, 1.05, 2 if is_wrong else 1, "wind")


@change("the image: colours changed")
def norm(ax, is_wrong):
    ax.imshow(HILLS + 1, norm=colors.PowerNorm(0.6 if is_wrong else 0.5))


@change("the mesh: fill changed")
def bad_colour(ax, is_wrong):
    colormap = mpl.colormaps["viridis"].with_extremes(bad="pink" if is_wrong else "white")
    ax.pcolormesh(np.ma.masked_equal(HILLS, HILLS.max()), cmap=colormap)


@change("the image: colours #0000ff became #00008b")
def listed_colour(ax, is_wrong):
    listed = ["red"] * 20
    listed[1] = "darkblue" if is_wrong else "blue"
    ax.imshow(np.arange(20).reshape(4, 5), cmap=colors.ListedColormap(listed))


@change("the points: colour #000000 became #ffffff")
def edges_of_mapped_points(ax, is_wrong):
    ax.scatter(T, T, c=T, edgecolors="white" if is_wrong else "black")


@change("hatch width 1.0 became 2.0")
def hatch_width(ax, is_wrong):
    ax.bar([0], [1], hatch="//")[0].set_hatch_linewidth(2.0 if is_wrong else 1.0)


@change("panel 2: box in")
def inset_place(ax, is_wrong):
    ax.figure.set_layout_engine("constrained")
    ax.inset_axes((0.52 if is_wrong else 0.5, 0.5, 0.3, 0.3))


@change("the legend: ")
def legend_anchor(ax, is_wrong):
    ax.plot(T, label="time")
    ax.legend(loc="upper right", bbox_to_anchor=(0.99 if is_wrong else 1, 1))


@change("the connection patch: ")
def connection(ax, is_wrong):
    end = 0.6 if is_wrong else 0.5, 0.5
    ax.figure.add_artist(patches.ConnectionPatch((0, 0), end, ax.transData, "figure fraction"))


@change("the annotation bbox: ")
def annotation_box(ax, is_wrong):
    place = 0.5, 0.55 if is_wrong else 0.5
    ax.add_artist(offsetbox.AnnotationBbox(offsetbox.TextArea("here"), place))


@change("the anchored size bar: ")
def scale_bar(ax, is_wrong):
    ax.add_artist(AnchoredSizeBar(ax.transData, 0.22 if is_wrong else 0.2, "1 mm", "lower left"))


@change("moved from")
def box_aspect_3d(ax, is_wrong):
    ax.set_box_aspect((4, 4, 2.8 if is_wrong else 3))


@change("the points: ")
def one_point_colour_3d(ax, is_wrong):
    ax.scatter(T, T**2, -T, c=["teal"] * 11 + ["navy" if is_wrong else "teal"])


class Needle(Artist):
    def __init__(self, heights):
        super().__init__()
        self.path = Path(np.column_stack([np.linspace(0, 1, len(heights)), heights]))

    def draw(self, renderer):
        renderer.draw_path(renderer.new_gc(), self.path, self.axes.transData)


@change("the needle: a point moved from (100.0%, 50.0%) to (100.0%, 60.0%) of the panel")
def custom_artist(ax, is_wrong):
    ax.add_artist(Needle([0, 0.6 if is_wrong else 0.5]))


@change("the needle: its shape or place changed near")
def one_of_many_points(ax, is_wrong):
    heights = np.linspace(0, 1, 50_000)
    heights[31_234] += 0.01 * is_wrong
    ax.add_artist(Needle(heights))


@change('text "a" is now drawn over text "b"')
def overlapping_texts(ax, is_wrong):
    ax.text(0.5, 0.5, "a", color="red", zorder=5 if is_wrong else 3)
    ax.text(0.5, 0.5, "b", color="blue", zorder=4)


@change('alignment "right center" became "right top"')
def cell_alignment(ax, is_wrong):
    ax.table([["mass"]], loc="center")[0, 0].set_text_props(va="top" if is_wrong else "center")


@change("angle")
def contour_label_angle(ax, is_wrong):
    for label in ax.contour(HILLS).clabel():
        label.set_rotation(30 if is_wrong else 0)


@change("it moved from")
def contour_label_place(ax, is_wrong):
    label = ax.contour(HILLS).clabel()[0]
    label.set_x(label.get_position()[0] + 0.3 * is_wrong)


@change("sketch none became")
def sketched_fill(ax, is_wrong):
    ax.bar([0], [1])[0].set_sketch_params(3 if is_wrong else None)


@steady
def pie():
    ax = new_axes()
    ax.pie([2, 3, 7], labels=["oak", "ash", "elm"], autopct="%.0f%%")
    return ax.figure


@steady
def violins():
    ax = new_axes()
    ax.violinplot(HILLS[:, :4], showmedians=True)
    return ax.figure


@steady
def contour_labels():
    ax = new_axes()
    ax.contour(HILLS).clabel()
    return ax.figure


@steady
def points_in_depth():
    ax = new_axes(projection="3d")
    ax.scatter(T, np.sin(T), T**2)
    return ax.figure


@steady
def text_in_boxes():
    ax = new_axes(title="Two\nlines", xlabel=r"$\sqrt{x}$")
    ax.figure.set_layout_engine("constrained")
    ax.figure.suptitle("Above")
    ax.plot(T, label="first\nand only")
    ax.legend(title="Key")
    ax.annotate("bend", (3, 1), (6, 0.5), bbox={"boxstyle": "round"}, arrowprops={})
    return ax.figure


@steady
def limits_fitted_to_the_layout():
    ax = new_axes(title="Round", xlabel="x")
    ax.plot(np.cos(2 * T), np.sin(2 * T))
    ax.axis("equal")
    ax.figure.tight_layout()
    return ax.figure


@steady
def hidden_ticks():
    ax = new_axes()
    ax.tick_params(bottom=False, labelbottom=False)
    return ax.figure


@steady
def room_for_labels():
    ax = new_axes(title="Title", yticks=[0.5], yticklabels=["a very long label"])
    make_axes_area_auto_adjustable(ax)
    return ax.figure


@steady
def polar_title():
    return new_axes(projection="polar", title="Wind").figure


@steady
def seaborn_swarm():
    import seaborn as sns

    ax = new_axes(title="Crowded", ylabel="height")
    ax.figure.set_layout_engine("constrained")
    return sns.swarmplot(HILLS[:4].T.round(1), ax=ax).figure


@steady
def seaborn_legend():
    import seaborn as sns

    return sns.relplot(x=T, y=-T, hue=["early", "late"] * 6, height=2).figure


@steady
def seaborn_thinned_ticks():
    import seaborn as sns

    return sns.clustermap(
        np.random.default_rng(0).random((60, 60)),
        figsize=(4, 4),
        row_cluster=False,
        col_cluster=False,
    ).figure
