"""The ways to change a live figure, written from matplotlib's API and not from the checker."""

from collections.abc import Callable
from datetime import timedelta, timezone
from typing import NamedTuple

import numpy as np
from matplotlib import colors, dates, patheffects, ticker
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import (
    Collection,
    EllipseCollection,
    LineCollection,
    PathCollection,
    PolyCollection,
    QuadMesh,
)
from matplotlib.figure import Figure
from matplotlib.image import AxesImage, BboxImage, FigureImage
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.offsetbox import AnchoredOffsetbox, AnnotationBbox, OffsetImage
from matplotlib.patches import (
    ConnectionPatch,
    Ellipse,
    FancyArrowPatch,
    FancyBboxPatch,
    Patch,
    PathPatch,
    Polygon,
    Rectangle,
    Wedge,
)
from matplotlib.path import Path
from matplotlib.projections.polar import PolarAxes
from matplotlib.quiver import Barbs, Quiver, QuiverKey
from matplotlib.spines import Spine
from matplotlib.table import Cell, Table
from matplotlib.text import Annotation, Text
from matplotlib.transforms import Affine2D, Bbox, TransformedBbox
from mpl_toolkits.axes_grid1.anchored_artists import AnchoredSizeBar
from mpl_toolkits.axes_grid1.inset_locator import AnchoredSizeLocator
from mpl_toolkits.mplot3d import Axes3D
from mpl_toolkits.mplot3d.art3d import Line3D

from .own_figures import Gauge

# Every figure has text and axes, so a mutation that few figures allow is tried sooner.
EVERYWHERE, COMMON, RARE = 1, 3, 15
IMAGES = (AxesImage, FigureImage, BboxImage)
SHAPES = (Patch, Collection)
MAPPED = (Collection, *IMAGES)


class Mutation(NamedTuple):
    change: Callable
    applies_to: Callable
    weight: int


MUTATIONS = {}


def mutation(kinds, weight, where=lambda artist: True):
    def register(change):
        MUTATIONS[change.__name__] = Mutation(
            change, lambda artist: isinstance(artist, kinds) and where(artist), weight
        )
        return change

    return register


def setting(name, kinds, weight, keyword, values, where=lambda artist: True):
    """A mutation that gives one property one of `values`."""

    def change(artist, rng):
        getattr(artist, f"set_{keyword}")(rng.choice(values))

    change.__name__ = name
    mutation(kinds, weight, where)(change)


def shown_artists(artist):
    if not artist.get_visible() or (isinstance(artist, Text) and not artist.get_text()):
        return []
    if isinstance(artist, Axis):
        children = [artist.label, artist.get_offset_text()]
    elif isinstance(artist, Cell):
        children = [artist.get_text()]
    elif isinstance(artist, Annotation):
        children = [artist.arrow_patch, artist.get_bbox_patch()]
    elif isinstance(artist, Text):
        children = [artist.get_bbox_patch()]
    else:
        children = artist.get_children()
    if isinstance(artist, Axes) and not artist.axison and not isinstance(artist, Axes3D):
        children = [child for child in children if not isinstance(child, Axis | Spine)]
    return [artist, *(each for child in children if child for each in shown_artists(child))]


def nearby_colour(colour, rng):
    rgba = list(colors.to_rgba(colour))
    channel, step = rng.randrange(3), rng.choice([0.08, 0.2, 0.5])
    rgba[channel] += step if rgba[channel] < 0.5 else -step
    return tuple(rgba)


def with_one_changed(values, rng):
    """A copy with one row moved by a few hundredths of the spread."""
    values = np.ma.array(values, dtype=float, copy=True)
    spread = np.ma.masked_invalid(values).ptp(axis=0)
    step = rng.choice([-0.1, -0.03, 0.03, 0.1])
    values[rng.randrange(len(values))] += np.where(spread, spread, 1) * step
    return values


def is_mapped(artist):
    return artist.get_array() is not None and artist.get_array().ndim < 3


def is_flat(artist):
    return not isinstance(artist.axes, Axes3D)


def is_plotted(artist):
    ax = artist.axes
    return isinstance(ax, Axes) and artist in [*ax.lines, *ax.patches, *ax.collections, *ax.images]


def has_markers(line):
    return line.get_marker() not in ("None", "none", "", " ", None)


def has_stroke(line):
    return line.get_linestyle() != "None"


def has_formatter(kinds):
    return lambda axis: isinstance(axis.get_major_formatter(), kinds)


def has_norm(kind):
    return lambda artist: is_mapped(artist) and isinstance(artist.norm, kind)


# Any artist
setting("hidden", (Line2D, Text, Legend, *SHAPES, *IMAGES), COMMON, "visible", [False])
setting("alpha", (Line2D, *SHAPES, *IMAGES), COMMON, "alpha", [0.35, 0.65, 0.85], is_plotted)
setting("order", Artist, COMMON, "zorder", [-5, 50], is_plotted)
setting("unclipped", Artist, EVERYWHERE, "clip_on", [False], is_plotted)
setting("sketch", (Line2D, Patch), EVERYWHERE, "sketch_params", [3], is_plotted)
setting("jagged", (Line2D, *SHAPES), EVERYWHERE, "antialiased", [False], is_plotted)
setting(
    "path_effect",
    (Line2D, Text, Patch),
    EVERYWHERE,
    "path_effects",
    [[patheffects.withStroke(linewidth=4, foreground="gold")]],
)


@mutation(Artist, COMMON, is_plotted)
def removed(artist, rng):
    artist.remove()


@mutation(Artist, EVERYWHERE, is_plotted)
def clip_box(artist, rng):
    box = Bbox([[0, 0], [rng.uniform(0.4, 0.8), 1]])
    artist.set_clip_box(TransformedBbox(box, artist.axes.transAxes))


@mutation(Artist, EVERYWHERE, is_plotted)
def clip_path(artist, rng):
    artist.set_clip_path(Ellipse((0.5, 0.5), 0.7, 0.6, transform=artist.axes.transAxes))


@mutation((Line2D, Patch, *IMAGES), COMMON, is_plotted)
def shifted(artist, rng):
    shift = Affine2D().translate(*rng.choice([(3, 0), (0, -3), (8, 8)]))
    artist.set_transform(Artist.get_transform(artist) + shift)


# Lines
setting("line_style", Line2D, COMMON, "linestyle", ["--", ":", "-."], has_stroke)
setting("line_dashes", Line2D, COMMON, "dashes", [(5, 1.6), (2, 2, 6, 2)], has_stroke)
setting("line_steps", Line2D, COMMON, "drawstyle", ["steps-pre", "steps-mid"], has_stroke)
setting("line_cap", Line2D, EVERYWHERE, "solid_capstyle", ["butt", "round"], has_stroke)
setting("line_gap_colour", Line2D, COMMON, "gapcolor", ["gold"], Line2D.is_dashed)
setting("marker", Line2D, COMMON, "marker", list("s^Dx"))
setting("marker_face", Line2D, COMMON, "markerfacecolor", ["gold", "none"], has_markers)
setting("marker_edge", Line2D, COMMON, "markeredgecolor", ["gold", "navy"], has_markers)
setting("marker_edge_width", Line2D, COMMON, "markeredgewidth", [0, 2.5], has_markers)
setting("marker_fill", Line2D, COMMON, "fillstyle", ["left", "top"], has_markers)
setting("marker_every", Line2D, COMMON, "markevery", [2, 5], has_markers)


@mutation(Line2D, COMMON, lambda line: is_flat(line) and is_plotted(line))
def line_point(line, rng):
    line.set_ydata(with_one_changed(line.get_ydata(orig=False), rng))


@mutation(Line2D, COMMON, is_flat)
def line_gap(line, rng):
    values = np.array(line.get_ydata(orig=False), float)
    values[rng.randrange(len(values))] = np.nan
    line.set_ydata(values)


@mutation(Line2D, COMMON)
def line_colour(line, rng):
    line.set_color(nearby_colour(line.get_color(), rng))


@mutation((Line2D, *SHAPES), COMMON)
def width(artist, rng):
    artist.set_linewidth(np.multiply(artist.get_linewidth(), rng.choice([1.3, 2])).tolist())


@mutation(Line2D, COMMON, has_markers)
def marker_size(line, rng):
    line.set_markersize(line.get_markersize() * rng.choice([0.8, 1.3]))


# Patches and collections
setting("hatch", SHAPES, COMMON, "hatch", ["//", "x", "."], is_plotted)
setting("other_hatch", SHAPES, RARE, "hatch", ["++", "o"], lambda shape: shape.get_hatch())
setting("hatch_width", SHAPES, RARE, "hatch_linewidth", [2.5], lambda shape: shape.get_hatch())
setting("edge_colour", SHAPES, COMMON, "edgecolor", ["crimson", "navy"])
setting("edge_style", SHAPES, COMMON, "linestyle", ["--", ":"])
setting("unfilled", Patch, EVERYWHERE, "fill", [False], is_plotted)
setting("box_style", FancyBboxPatch, COMMON, "boxstyle", ["sawtooth", "square,pad=0.6"])
setting("arrow_style", FancyArrowPatch, RARE, "arrowstyle", ["<->", "-[", "wedge"])
setting("arrow_bend", FancyArrowPatch, RARE, "connectionstyle", ["arc3,rad=0.25"])
setting("arrow_head", FancyArrowPatch, RARE, "mutation_scale", [28])
setting("ellipse_angle", Ellipse, RARE, "angle", [20, 75], lambda e: e.width != e.height)
setting("ellipse_angles", EllipseCollection, RARE, "angles", [[20]])


@mutation(Patch, COMMON)
def patch_colour(patch, rng):
    patch.set_facecolor(nearby_colour(patch.get_facecolor(), rng))


@mutation((Rectangle, Ellipse), COMMON, is_plotted)
def patch_height(patch, rng):
    patch.set_height(patch.get_height() * rng.choice([0.8, 0.95, 1.05]))


@mutation(Wedge, RARE)
def wedge_angle(wedge, rng):
    wedge.set_theta2(wedge.theta2 - rng.choice([2, 10]))


@mutation(Polygon, COMMON)
def polygon_corner(polygon, rng):
    polygon.set_xy(with_one_changed(polygon.get_xy(), rng).data)


@mutation(PathPatch, COMMON)
def path_corner(patch, rng):
    path = patch.get_path()
    patch.set_path(Path(with_one_changed(path.vertices, rng).data, path.codes))


@mutation(ConnectionPatch, RARE)
def connection_end(patch, rng):
    patch.xy2 = np.multiply(patch.xy2, 0.85) + 0.05


@mutation(Collection, COMMON, lambda collection: not is_mapped(collection))
def collection_colour(collection, rng):
    faces = np.array(collection.get_facecolor())
    index = rng.randrange(len(faces))
    faces[index] = nearby_colour(faces[index], rng)
    collection.set_facecolor(faces)


@mutation(PathCollection, COMMON, is_flat)
def scatter_point(collection, rng):
    collection.set_offsets(with_one_changed(collection.get_offsets(), rng))


@mutation(PathCollection, COMMON)
def scatter_size(collection, rng):
    sizes = np.resize(collection.get_sizes(), len(collection.get_offsets())).astype(float)
    sizes[rng.randrange(len(sizes))] *= 2
    collection.set_sizes(sizes)


@mutation(PathCollection, COMMON)
def scatter_shape(collection, rng):
    collection.set_paths([Path.unit_regular_star(5).transformed(Affine2D().scale(0.6))])


@mutation(Collection, COMMON, lambda each: is_flat(each) and not isinstance(each, QuadMesh))
def collection_corner(collection, rng):
    paths = collection.get_paths()
    index = rng.randrange(len(paths))
    paths[index] = Path(with_one_changed(paths[index].vertices, rng).data, paths[index].codes)


@mutation((LineCollection, PolyCollection), COMMON, is_flat)
def collection_member(collection, rng):
    paths = collection.get_paths()
    del paths[rng.randrange(len(paths))]


# Colour mapping and images
setting("colormap", MAPPED, COMMON, "cmap", ["cividis", "plasma", "RdBu_r"], is_mapped)
setting("interpolation", IMAGES, COMMON, "interpolation", ["bicubic", "nearest"])


@mutation(MAPPED, COMMON, lambda artist: artist.get_array() is not None)
def mapped_value(artist, rng):
    values = artist.get_array().copy()
    middle = (float(values.min()) + float(values.max())) / 2
    place = tuple(rng.randrange(length) for length in values.shape[:2])
    values[place] = values.min() if np.mean(values[place]) > middle else values.max()
    artist.set_array(values)


@mutation(MAPPED, COMMON, is_mapped)
def colour_limit(artist, rng):
    low, high = artist.get_clim()
    artist.set_clim(low, high - (high - low) * rng.choice([0.05, 0.3]))


@mutation(MAPPED, COMMON, is_mapped)
def norm_kind(artist, rng):
    artist.set_norm(colors.PowerNorm(0.7, *artist.get_clim()))


@mutation(MAPPED, RARE, has_norm(colors.TwoSlopeNorm))
def norm_centre(artist, rng):
    artist.norm.vcenter += (artist.norm.vmax - artist.norm.vcenter) * 0.3


@mutation(MAPPED, RARE, has_norm(colors.PowerNorm))
def norm_gamma(artist, rng):
    artist.norm.gamma *= 1.4
    artist.changed()


@mutation(MAPPED, RARE, has_norm(colors.BoundaryNorm))
def norm_boundary(artist, rng):
    boundaries = np.array(artist.norm.boundaries, float)
    boundaries[1] = boundaries[1:3].mean()
    artist.set_norm(colors.BoundaryNorm(boundaries, artist.norm.Ncmap, extend=artist.norm.extend))


@mutation(MAPPED, RARE, lambda each: is_mapped(each) and np.ma.is_masked(each.get_array()))
def bad_colour(artist, rng):
    artist.set_cmap(artist.get_cmap().with_extremes(bad="magenta"))


@mutation(MAPPED, COMMON, is_mapped)
def over_colour(artist, rng):
    artist.set_cmap(artist.get_cmap().with_extremes(over="magenta", under="cyan"))


@mutation(MAPPED, RARE, lambda artist: is_mapped(artist) and artist.get_cmap().N < 30)
def listed_colour(artist, rng):
    cmap = artist.get_cmap()
    table = cmap(np.arange(cmap.N))
    index = rng.randrange(cmap.N)
    table[index] = nearby_colour(table[index], rng)
    artist.set_cmap(colors.ListedColormap(table, cmap.name))


@mutation(Collection, COMMON, is_mapped)
def mapped_edges(collection, rng):
    collection.set(facecolor="none", edgecolor=None, linewidth=1)


@mutation(IMAGES, COMMON)
def image_origin(image, rng):
    image.origin = "lower" if image.origin == "upper" else "upper"
    image.changed()


@mutation(AxesImage, COMMON)
def image_extent(image, rng):
    left, right, bottom, top = image.get_extent()
    image.axes.set_autoscale_on(False)
    image.set_extent((left, right - (right - left) * 0.05, bottom, top))


@mutation(Quiver, RARE)
def quiver_scale(quiver, rng):
    quiver.scale *= rng.choice([0.8, 1.5])


@mutation(Quiver, RARE)
def quiver_pivot(quiver, rng):
    quiver.pivot = "tip"


@mutation(Quiver, RARE)
def quiver_head(quiver, rng):
    quiver.headwidth *= 1.6


@mutation(Quiver, RARE)
def quiver_arrow(quiver, rng):
    across = quiver.U.copy()
    across[rng.randrange(len(across))] = -np.abs(across).max()
    quiver.set_UVC(across, quiver.V)


@mutation(Barbs, RARE)
def barb_speed(barbs, rng):
    barbs.set_UVC(barbs.u * 1.4, barbs.v * 1.4)


@mutation(QuiverKey, RARE)
def key_label(key, rng):
    key.text.set_text("7 km/h")


@mutation(QuiverKey, RARE)
def key_length(key, rng):
    key.U *= 1.5


@mutation(QuiverKey, RARE)
def key_place(key, rng):
    key.X -= 0.1


# Text
setting("font_weight", Text, EVERYWHERE, "fontweight", ["bold"])
setting("font_style", Text, EVERYWHERE, "fontstyle", ["italic"])
setting("font_family", Text, EVERYWHERE, "fontfamily", ["serif", "monospace"])
setting("text_rotation", Text, EVERYWHERE, "rotation", [8, 45])
setting("text_across", Text, EVERYWHERE, "horizontalalignment", ["left", "right"])
setting("text_up", Text, EVERYWHERE, "verticalalignment", ["top", "bottom"])
setting("text_alpha", Text, EVERYWHERE, "alpha", [0.5])
setting("text_box", Text, EVERYWHERE, "bbox", [{"facecolor": "wheat"}])
setting("line_spacing", Text, COMMON, "linespacing", [2], lambda text: "\n" in text.get_text())
setting("math_font", Text, COMMON, "math_fontfamily", ["cm"], lambda text: "$" in text.get_text())


@mutation(Text, COMMON)
def string(text, rng):
    old = text.get_text()
    index = rng.choice([index for index, letter in enumerate(old) if letter.isalnum()])
    text.set_text(old[:index] + ("8" if old[index] != "8" else "3") + old[index + 1 :])


@mutation(Text, EVERYWHERE)
def font_size(text, rng):
    text.set_fontsize(text.get_fontsize() * rng.choice([0.85, 1.2]))


@mutation(Text, EVERYWHERE)
def text_colour(text, rng):
    text.set_color(nearby_colour(text.get_color(), rng))


@mutation(Text, COMMON)
def text_place(text, rng):
    transform = text.get_transform()
    moved = transform.transform(text.get_unitless_position()) + rng.choice([(8, 0), (0, 8)])
    text.set_position(transform.inverted().transform(moved))


@mutation(Annotation, RARE, lambda note: note.arrow_patch is not None)
def annotation_target(note, rng):
    note.xy = np.multiply(note.xy, 0.9) + 0.03


# Legends, tables and boxes
setting("legend_place", Legend, COMMON, "loc", ["center", "lower left", "upper center"])
setting("legend_anchor", Legend, COMMON, "bbox_to_anchor", [(0.7, 0.7), (3, 1)])
setting("legend_frame", Legend, COMMON, "frame_on", [False])
setting("legend_title", Legend, EVERYWHERE, "title", ["Groups"])
setting("cell_colour", Cell, RARE, "facecolor", ["mistyrose"])
setting("picture_zoom", OffsetImage, RARE, "zoom", [1.4])
setting("box_anchor", AnchoredOffsetbox, RARE, "bbox_to_anchor", [(150, 120, 100, 80)])


@mutation(Legend, COMMON)
def legend_labels_swapped(legend, rng):
    first, second = rng.sample(legend.get_texts(), 2)
    words = first.get_text()
    first.set_text(second.get_text())
    second.set_text(words)


@mutation(Legend, COMMON)
def legend_handle(legend, rng):
    rng.choice(legend.legend_handles).set_color("magenta")


@mutation(Cell, RARE)
def cell_text(cell, rng):
    cell.get_text().set_text("9000")


@mutation(Cell, RARE)
def cell_edges(cell, rng):
    cell.visible_edges = "horizontal"


@mutation(Table, RARE)
def table_height(table, rng):
    table.scale(1, 1.3)


@mutation(AnchoredOffsetbox, RARE)
def box_corner(box, rng):
    box.loc = box.loc % 4 + 1


@mutation(AnchoredSizeBar, RARE)
def scale_bar_length(bar, rng):
    (rectangle,) = bar.size_bar.get_children()
    rectangle.set_width(rectangle.get_width() * 1.3)


@mutation(AnnotationBbox, RARE)
def annotation_box_place(box, rng):
    box.xybox = np.multiply(box.xybox, 0.7)


@mutation(AnnotationBbox, RARE)
def annotation_box_target(box, rng):
    box.xy = np.multiply(box.xy, 0.8)


@mutation(Gauge, RARE)
def custom_shape(gauge, rng):
    gauge.level *= 0.9


@mutation(Gauge, RARE)
def custom_colour(gauge, rng):
    gauge.colour = nearby_colour(gauge.colour, rng)


@mutation(Gauge, RARE)
def custom_text(gauge, rng):
    gauge.unit = "mph"


# Ticks
@mutation(Axis, COMMON)
def formatter(axis, rng):
    axis.set_major_formatter(rng.choice(["{x:.3f}", "{x:g} m", ticker.PercentFormatter(1)]))


@mutation(Axis, RARE, has_formatter(ticker.PercentFormatter))
def percent_whole(axis, rng):
    axis.get_major_formatter().xmax *= 100


@mutation(Axis, RARE, has_formatter(ticker.EngFormatter))
def formatter_unit(axis, rng):
    axis.get_major_formatter().unit = "W"


@mutation(Axis, COMMON, has_formatter((ticker.FuncFormatter, ticker.FixedFormatter)))
def one_tick_label(axis, rng):
    old, wrong = axis.get_major_formatter(), rng.randrange(len(axis.get_majorticklocs()))
    axis.set_major_formatter(lambda value, index: "other" if index == wrong else old(value, index))


@mutation(Axis, RARE, has_formatter((dates.DateFormatter, dates.ConciseDateFormatter)))
def date_zone(axis, rng):
    old, zone = axis.get_major_formatter(), timezone(timedelta(hours=-5))
    first = old.fmt if isinstance(old, dates.DateFormatter) else axis.get_major_locator()
    axis.set_major_formatter(type(old)(first, tz=zone))


@mutation(Axis, RARE, lambda axis: axis.get_offset_text().get_text())
def offset_text(axis, rng):
    axis.get_offset_text().set_visible(False)


@mutation(Axis, EVERYWHERE, has_formatter(ticker.ScalarFormatter))
def scientific(axis, rng):
    axis.get_major_formatter().set_powerlimits((2, 2))


@mutation(Axis, EVERYWHERE)
def tick_places(axis, rng):
    axis.set_major_locator(ticker.FixedLocator(axis.get_majorticklocs()[::2]))


@mutation(Axis, EVERYWHERE)
def tick_count(axis, rng):
    axis.set_major_locator(ticker.MaxNLocator(rng.choice([2, 16])))


@mutation(Axis, EVERYWHERE)
def minor_ticks(axis, rng):
    axis.set_minor_locator(ticker.AutoMinorLocator(3))


@mutation(Axis, COMMON)
def tick_look(axis, rng):
    looks = {"direction": "in", "length": 8, "width": 2, "color": "red", "pad": 12}
    looks |= {"labelsize": 7, "labelcolor": "teal", "labelrotation": 30, "label1On": False}
    axis.set_tick_params(**dict([rng.choice(list(looks.items()))]))


@mutation(Axis, EVERYWHERE)
def one_tick_colour(axis, rng):
    rng.choice(axis.get_ticklabels()).set_color("red")


@mutation(Axis, EVERYWHERE)
def grid(axis, rng):
    axis.grid()


@mutation(Axis, EVERYWHERE, lambda axis: axis.get_label_text())
def label_pad(axis, rng):
    axis.labelpad += 10


# Axes and figures
setting("spine_place", Spine, EVERYWHERE, "position", [("outward", 8), "center"])
setting("spine_hidden", Spine, EVERYWHERE, "visible", [False])
setting("background", (Axes, Figure), EVERYWHERE, "facecolor", ["ivory", "0.9"])
setting("scale", Axes, EVERYWHERE, "yscale", ["symlog", "log"])
setting("box_aspect", Axes, EVERYWHERE, "box_aspect", [0.5, 1.1], is_flat)
setting("aspect", Axes, EVERYWHERE, "aspect", ["equal", "auto"])
setting("grid_order", Axes, EVERYWHERE, "axisbelow", [True, False])
setting("polar_zero", PolarAxes, RARE, "theta_zero_location", ["S", "NW"])
setting("polar_direction", PolarAxes, RARE, "theta_direction", [-1])
setting("polar_labels", PolarAxes, RARE, "rlabel_position", [100])
setting("polar_origin", PolarAxes, RARE, "rorigin", [-1])
setting("box_aspect_3d", Axes3D, RARE, "box_aspect", [(4, 4, 2), (3, 4, 3)])
setting("projection_3d", Axes3D, RARE, "proj_type", ["ortho"])


@mutation(Axes, COMMON)
def limit(ax, rng):
    name = rng.choice(["xlim", "ylim"])
    low, high = getattr(ax, f"get_{name}")()
    ax.set(**{name: (low, high + (high - low) * rng.choice([0.02, 0.2]))})


@mutation(Axes, EVERYWHERE)
def inverted(ax, rng):
    ax.invert_yaxis()


@mutation(Axes, EVERYWHERE)
def axis_off(ax, rng):
    ax.set_axis_off()


@mutation(Axes, EVERYWHERE)
def added_line(ax, rng):
    ax.add_artist(Line2D([0.2, 0.4], [0.5, 0.6], transform=ax.transAxes))


@mutation(Axes, EVERYWHERE)
def axes_place(ax, rng):
    ax.set_position(ax.get_position().shrunk(0.85, 0.85))


@mutation(Axes, RARE, lambda ax: ax.child_axes)
def inset_place(ax, rng):
    box = TransformedBbox(Bbox.from_bounds(0.3, 0.3, 0.3, 0.3), ax.transAxes)
    rng.choice(ax.child_axes).set_axes_locator(
        lambda inset, renderer: box.transformed(ax.figure.transSubfigure.inverted())
    )


@mutation(Axes, RARE, lambda ax: isinstance(ax.get_axes_locator(), AnchoredSizeLocator))
def inset_corner(ax, rng):
    box_corner(ax.get_axes_locator(), rng)


@mutation(Figure, EVERYWHERE)
def margins(figure, rng):
    figure.subplots_adjust(left=figure.subplotpars.left + 0.08)


@mutation(Figure, EVERYWHERE)
def figure_size(figure, rng):
    figure.set_figwidth(figure.get_figwidth() * 1.1)


@mutation(Axes3D, RARE)
def view_3d(ax, rng):
    angles = [ax.elev, ax.azim, ax.roll]
    angles[rng.randrange(3)] += rng.choice([3, 15])
    ax.view_init(*angles)


@mutation(Axes3D, RARE)
def pane_3d(ax, rng):
    ax.zaxis.set_pane_color("wheat")


@mutation(Line3D, RARE)
def line_point_3d(line, rng):
    across, deep, up = line.get_data_3d()
    line.set_data_3d(across, deep, with_one_changed(up, rng).data)
