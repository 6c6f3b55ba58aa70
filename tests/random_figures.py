"""Random figures and random changes to them, for comparing frames with full redraws.

Every choice comes from the generator passed in, so the same seed gives the same figure twice.
To grow the vocabulary, add a function under `@content` or `@change`.
"""

import datetime

import matplotlib as mpl
import numpy as np
from matplotlib import patches, patheffects, ticker
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import Collection, LineCollection, QuadMesh
from matplotlib.colors import BoundaryNorm, LogNorm, PowerNorm
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.offsetbox import AnchoredText
from matplotlib.path import Path
from matplotlib.text import Annotation, Text
from matplotlib.transforms import Affine2D

CONTENTS, CHANGES = [], []
WORDS = ["a", "0.32 K", "two\nlines", r"$\frac{x^2}{3}$", r"$\sqrt{\alpha}$ b", "", "Wj fi", "1e3"]


def content(function):
    CONTENTS.append(function)
    return function


def change(function):
    CHANGES.append(function)
    return function


def pick(rng, items):
    items = list(items)
    if not items:
        raise NothingToChange
    return items[rng.integers(len(items))]


def color(rng):
    return (*rng.random(3), pick(rng, [1, 1, 0.5]))


class NothingToChange(Exception):
    pass


class Blob(Artist):
    """Draws from a dictionary that matplotlib knows nothing of."""

    def __init__(self, state):
        super().__init__()
        self.state = state

    def draw(self, renderer):
        gc = renderer.new_gc()
        place = Affine2D().scale(8)
        for step in range(2):  # one transform, changed between the calls
            place.translate(self.state["x"] * 60 + step * 9, 30)
            renderer.draw_path(gc, Path.unit_circle(), place, (0.2, 0.6, 0.1, 0.7))


class Meddler(Artist):
    """Changes another artist while the figure is being drawn."""

    def __init__(self, state, line):
        super().__init__()
        self.state, self.line = state, line

    def draw(self, renderer):
        self.line.set_linewidth(1 + 3 * self.state["x"])


class Inverter(Artist):
    """Reads and writes the renderer's pixels."""

    def draw(self, renderer):
        if not getattr(renderer.draw_path, "__name__", "").startswith("<"):
            np.asarray(renderer.buffer_rgba())[20:50, 30:90, :3] ^= 255


class MovingLine(Line2D):
    def draw(self, renderer):
        self.set_ydata([self.state["x"], 0.5])
        super().draw(renderer)


# ---- What a figure can hold


@content
def line(ax, rng, state):
    count = pick(rng, [2, 7, 40, 1500])
    y = rng.random(count)
    y[rng.random(count) < 0.03] = np.nan
    ax.plot(
        np.sort(rng.random(count)),
        y,
        color=color(rng),
        lw=pick(rng, [0.5, 1.5, 7]),
        ls=pick(rng, ["-", "--", ":"]),
        marker=pick(rng, ["", "o", "*", "$x$"]) if count < 100 else "",
        ms=pick(rng, [4, 22]),
        fillstyle=pick(rng, ["full", "left"]),
        drawstyle=pick(rng, ["default", "default", "steps"]),
        solid_joinstyle=pick(rng, ["round", "miter"]),
        clip_on=rng.random() < 0.7,
        label=pick(rng, ["one", "$y$"]),
    )


@content
def scatter(ax, rng, state):
    ax.scatter(*rng.random((2, 15)), s=rng.random(15) * 90, c=rng.random(15), label="dots")


@content
def text(ax, rng, state):
    box = pick(rng, [None, {"boxstyle": "round", "fc": color(rng)}])
    angle = pick(rng, [0, 0, 30, 90])
    ax.text(*rng.random(2), pick(rng, WORDS), rotation=angle, bbox=box, size=pick(rng, [7, 18]))


@content
def wrapped_text(ax, rng, state):
    ax.text(*rng.random(2), "words that wrap at the edge of the figure", wrap=True)


@content
def annotation(ax, rng, state):
    anchors = ["data", "axes fraction", *ax.texts[:1], *ax.patches[:1]]
    anchors += [ax.get_legend()] if ax.get_legend() else []
    anchors += [lambda renderer: ax.bbox.shrunk(state["x"] + 0.1, 1)]
    arrow = pick(rng, [None, {"arrowstyle": "->"}, {"width": 2}])
    where = {"xycoords": pick(rng, anchors), "textcoords": "offset points"}
    ax.annotate("here", rng.random(2), (15, 20), arrowprops=arrow, **where)


@content
def picture(ax, rng, state):
    smooth = pick(rng, ["nearest", "bilinear", "antialiased"])
    shape = pick(rng, [(5, 6), (4, 4, 3)])
    aspect = pick(rng, ["auto", "equal"])
    ax.imshow(rng.random(shape), extent=(0.1, 0.9, 0.1, 0.8), interpolation=smooth, aspect=aspect)


@content
def mesh(ax, rng, state):
    edges = np.linspace(0.1, 1, 4)
    shading = pick(rng, ["gouraud", "nearest"])
    ax.pcolormesh(edges, edges, rng.random((4, 4)) + 0.1, shading=shading)


@content
def contours(ax, rng, state):
    edges = np.linspace(0.1, 1, 5)
    pick(rng, [ax.contour, ax.contourf])(edges, edges, rng.random((5, 5)), levels=3)


@content
def bars(ax, rng, state):
    ax.bar([0.2, 0.5, 0.8], rng.random(3), 0.2, hatch=pick(rng, [None, "//"]), label="bars")


@content
def shape(ax, rng, state):
    circle = patches.Circle(rng.random(2), 0.2)
    spike = patches.Polygon([(0.2, 0.5), (0.6, 0.51), (0.2, 0.52)], lw=9, ec="k", clip_on=False)
    arrow = patches.FancyArrowPatch(rng.random(2), rng.random(2), mutation_scale=20)
    ax.add_patch(pick(rng, [circle, spike, arrow, patches.Wedge((0.5, 0.5), 0.3, 10, 200)]))


@content
def band(ax, rng, state):
    ax.fill_between(np.linspace(0, 1, 6), rng.random(6), rng.random(6), color=color(rng))


@content
def hatched_collection(ax, rng, state):
    look = {"hatch": pick(rng, ["//", "o", "xx"]), "edgecolor": pick(rng, [None, color(rng)])}
    if rng.random() < 0.5:
        ax.fill_between([0.1, 0.9], rng.random(2), facecolor="none", **look)
    else:
        ax.scatter(*rng.random((2, 4)), s=300, **look)


@content
def locator(ax, rng, state):
    choices = [ticker.IndexLocator(0.3, 0), ticker.LinearLocator(3), ticker.MaxNLocator(3)]
    ax.plot(*rng.random((2, 3)))
    ax.set_xlim(0.01, 2)
    ax.xaxis.set_major_locator(pick(rng, choices))


@content
def segments(ax, rng, state):
    ax.add_collection(LineCollection(rng.random((12, 3, 2)), array=rng.random(12), linestyles="--"))


@content
def composites(ax, rng, state):
    x, y = rng.random((2, 4))
    pick(
        rng,
        [
            lambda: ax.errorbar(x, y, 0.1, capsize=3),
            lambda: ax.quiver(x, y, y, x),
            lambda: ax.axhline(y[0]),
            lambda: ax.axvspan(0.2, x[0], alpha=0.3),
            lambda: ax.axline((0.2, 0.3), (0.9, y[0])),
            lambda: ax.stairs(y, np.linspace(0, 1, 5)),
            lambda: ax.table([["a", "b"]], loc="center"),
            lambda: ax.add_artist(AnchoredText("note", "upper left")),
        ],
    )()


@content
def legend(ax, rng, state):
    ax.plot(*rng.random((2, 3)), label="entry")
    ax.legend(loc=pick(rng, ["best", "best", "upper left"]), shadow=rng.random() < 0.2)


@content
def colorbar(ax, rng, state):
    norm = pick(rng, [None, LogNorm(), PowerNorm(0.5), BoundaryNorm([0.1, 0.2, 0.6, 1.1], 256)])
    if rng.random() < 0.3:
        shown = ax.contourf([0.1, 1], [0.1, 1], rng.random((2, 2)), levels=3)
    else:
        shown = ax.scatter(*rng.random((2, 5)), c=rng.random(5) + 0.1, norm=norm)
    if ax.get_subplotspec():
        side, ends = pick(rng, ["right", "bottom"]), pick(rng, ["neither", "both"])
        bar = ax.figure.colorbar(shown, ax=ax, location=side, extend=ends)
        state.setdefault("bars", []).append(bar)


@content
def inset(ax, rng, state):
    inner = ax.inset_axes((0.55, 0.55, 0.4, 0.4))
    line(inner, rng, state)
    if rng.random() < 0.5:
        ax.indicate_inset_zoom(inner)


@content
def second_axis(ax, rng, state):
    if ax.name == "rectilinear" and ax.get_subplotspec():
        if rng.random() < 0.7:
            line(pick(rng, [ax.twinx, ax.twiny])(), rng, state)
        else:
            ax.secondary_xaxis("top", (lambda x: x + state["x"], lambda x: x - state["x"]))


@content
def custom(ax, rng, state):
    moving = MovingLine([0, 1], [0, 1])
    moving.state = state
    (target,) = ax.plot(*rng.random((2, 3)))
    meddler = Meddler(state, target)
    meddler.set_zorder(pick(rng, [1, 3]))
    ax.add_artist(pick(rng, [Blob(state), Blob(state), moving, meddler, meddler, Inverter()]))


@content
def formatter(ax, rng, state):
    choices = [
        ticker.FuncFormatter(lambda value, _: f"{value + state['x']:.1f}"),
        ticker.PercentFormatter(1),
        ticker.EngFormatter(),
        ticker.StrMethodFormatter("{x:.3f}"),
    ]
    pick(rng, [ax.xaxis, ax.yaxis]).set_major_formatter(pick(rng, choices))


@content
def other_units(ax, rng, state):
    inner = ax.inset_axes((0.1, 0.3, 0.8, 0.3))
    days = [datetime.datetime(2026, 1, day) for day in (1, 2, 4)]
    inner.plot(pick(rng, [days, ["a", "b", "c"]]), rng.random(3))


@content
def figure_level(ax, rng, state):
    figure = ax.figure
    pick(
        rng,
        [
            lambda: figure.suptitle(pick(rng, WORDS)),
            lambda: figure.text(*rng.random(2), "fig", transform=ax.transData),
            lambda: figure.legend([Line2D([], [])], ["all"]),
            lambda: figure.add_artist(Line2D([0, 1], rng.random(2))),
            lambda: ax.get_figure(root=True).figimage(rng.random((9, 9)), 5, 5),
            lambda: figure.canvas.mpl_connect("draw_event", lambda e: Blob(state).draw(e.renderer)),
        ],
    )()


# ---- What an update can do


def flat_axes(figure):
    found = figure.findobj(Axes)
    return [ax for ax in found if ax.name != "3d" and ax.get_label() != "<colorbar>"]


def drawn(figure, kind=Artist):
    kinds = (Line2D, Text, Collection, AxesImage, patches.Patch)
    listed = [a for ax in flat_axes(figure) for a in ax.get_children() if isinstance(a, kinds)]
    return [a for a in [*listed, *figure.texts] if isinstance(a, kind) and is_seen(a)]


def is_seen(artist):
    return not isinstance(artist, Text) or artist.get_text()


def added(figure):
    return [a for ax in flat_axes(figure) for a in (*ax.lines, *ax.texts, *ax.patches, *ax.images)]


@change
def outside_state(figure, rng, state):
    state["x"] = rng.random()


@change
def add(figure, rng, state):
    pick(rng, CONTENTS)(pick(rng, flat_axes(figure)), rng, state)


@change
def remove(figure, rng, state):
    victim = pick(rng, added(figure))
    if not any(note.xycoords is victim for note in figure.findobj(Annotation)):
        victim.remove()


@change
def clear(figure, rng, state):
    ax = pick(rng, flat_axes(figure))
    ax.clear()
    line(ax, rng, state)


@change
def hide(figure, rng, state):
    artist = pick(rng, pick(rng, [drawn(figure), figure.findobj(), figure.axes])[1:])
    if artist is not figure:
        artist.set_visible(not artist.get_visible())


@change
def restyle(figure, rng, state):
    artist = pick(rng, drawn(figure))
    stroke = [patheffects.withStroke(linewidth=4, foreground=color(rng))]
    setting = pick(
        rng,
        [
            {"zorder": rng.random() * 4},
            {"alpha": rng.random()},
            {"clip_on": False},
            {"animated": True},
            {"snap": rng.random() < 0.5},
            {"sketch_params": 2},
            {"agg_filter": lambda image, dpi: (image * state["x"], 2, 3)},
            {} if isinstance(artist, AxesImage | QuadMesh) else {"path_effects": stroke},
        ],
    )
    artist.set(**setting)


@change
def path_effect_in_place(figure, rng, state):
    pick(rng, [e for a in drawn(figure) for e in a.get_path_effects()])._offset = (3, rng.random())


@change
def clip(figure, rng, state):
    artist = pick(rng, added(figure))
    state["clip"] = patches.Circle(rng.random(2), 0.4, transform=artist.axes.transAxes)
    artist.set_clip_path(state["clip"])


@change
def move_clip(figure, rng, state):
    pick(rng, [state["clip"]] if "clip" in state else []).set_center(rng.random(2))


@change
def limits(figure, rng, state):
    ax = pick(rng, flat_axes(figure))
    low = rng.random() * 0.4 + 0.01
    pick(
        rng,
        [
            lambda: ax.set_xlim(low, low + 1),
            lambda: ax.set_ylim(low, low + pick(rng, [1, 1e-4, 30])),
            lambda: (ax.relim(), ax.autoscale()),
            lambda: ax.margins(low),
            lambda: ax.invert_yaxis(),
            lambda: ax.set_yscale(pick(rng, ["log", "linear", "symlog"])),
            lambda: ax.set_aspect(pick(rng, ["auto", 1]), adjustable="box"),
            lambda: ax.set_position([low, 0.15, 0.5, 0.6]),
        ],
    )()


@change
def decorate(figure, rng, state):
    ax = pick(rng, flat_axes(figure))
    words, spine = pick(rng, WORDS), pick(rng, ax.spines.values())
    pick(
        rng,
        [
            lambda: ax.set_title(words, loc=pick(rng, ["left", "center"])),
            lambda: ax.set_xlabel(words),
            lambda: ax.set_ylabel(words, labelpad=rng.random() * 9),
            lambda: ax.grid(),
            lambda: ax.minorticks_on(),
            lambda: ax.set_xticks(np.sort(rng.random(3)), ["p", "q", words]),
            lambda: ax.tick_params(labelsize=6 + rng.random() * 8, length=rng.random() * 9),
            lambda: ax.tick_params(labeltop=True, top=True, labelright=True),
            lambda: ax.xaxis.set_label_position("top"),
            lambda: ax.set_facecolor(color(rng)),
            lambda: ax.set_axisbelow(rng.random() < 0.5),
            lambda: ax.axis(pick(rng, ["on", "off"])),
            lambda: ax.name == "polar" or spine.set_position(("outward", rng.random() * 12)),
            lambda: ax.name == "polar" or spine.set_position(("data", 0.5)),
            lambda: spine.set_linewidth(rng.random() * 4),
            lambda: figure.align_labels(),
            lambda: figure.set_facecolor(color(rng)),
        ],
    )()


@change
def ticks_in_place(figure, rng, state):
    ax = pick(rng, flat_axes(figure))
    axis = pick(rng, [ax.xaxis, ax.yaxis])
    tick = pick(rng, axis.majorTicks[:4])
    pick(
        rng,
        [
            lambda: setattr(tick.label1, "_color", color(rng)),
            lambda: tick.label1.get_fontproperties().set_weight("bold"),
            lambda: setattr(tick.gridline, "_visible", True),
            lambda: setattr(tick.tick2line, "_visible", True),
            lambda: setattr(axis.get_major_locator(), "_nbins", 2 + rng.integers(4)),
            lambda: setattr(axis.get_major_formatter(), "decimals", 1),
            lambda: setattr(axis, "labelpad", rng.random() * 20),
        ],
    )()


@change
def turn(figure, rng, state):
    ax = pick(rng, [ax for ax in figure.axes if ax.name != "rectilinear"])
    if ax.name == "3d":
        ax.view_init(20, rng.random() * 90)
    else:
        setter = [ax.set_theta_offset, ax.set_rlabel_position, ax.set_rorigin, ax.set_thetamin]
        pick(rng, setter)(-rng.random())


@change
def line_data(figure, rng, state):
    target = pick(rng, drawn(figure, Line2D))
    count = len(target.get_xdata())
    pick(
        rng,
        [
            lambda: target.set_ydata(rng.random(count)),
            lambda: target.set_ydata(target.get_ydata()),
            lambda: target.get_xydata().__imul__(0.9),
            lambda: target.get_path().vertices.__iadd__(0.05),
            lambda: setattr(target, "_color", color(rng)),
            lambda: setattr(target, "_linewidth", rng.random() * 5),
            lambda: target.set_marker("s"),
            lambda: target.set_markevery([0]),
        ],
    )()


@change
def shared_transform(figure, rng, state):
    if "shift" not in state:
        target, shift = pick(rng, added(figure)), Affine2D()
        target.set_transform(target.get_transform() + shift)
        state["shift"] = shift
    state["shift"].translate(*rng.random(2) * 5)


@change
def words(figure, rng, state):
    label = pick(rng, drawn(figure, Text))
    pick(
        rng,
        [
            lambda: label.set_text(pick(rng, WORDS)),
            lambda: setattr(label, "_text", pick(rng, WORDS)),
            lambda: label.set_position(rng.random(2)),
            lambda: setattr(label, "xy", rng.random(2)),
            lambda: label.get_fontproperties().set_size(6 + rng.random() * 9),
            lambda: label.set_rotation(rng.random() * 90),
            lambda: label.set_antialiased(False),
            lambda: label.get_bbox_patch() and label.get_bbox_patch().set_facecolor(color(rng)),
        ],
    )()


@change
def mapped_values(figure, rng, state):
    target = pick(
        rng, [a for a in drawn(figure, Collection | AxesImage) if a.get_array() is not None]
    )
    values = target.get_array()
    pick(
        rng,
        [
            lambda: values.__imul__(0.8),
            lambda: values.__setitem__(0, np.ma.masked),
            lambda: target.set_array(rng.random(values.shape) * 0.9 + 0.05),
            lambda: target.set_clim(0.1, rng.random() + 0.2),
            lambda: setattr(target.norm, "_vmax", rng.random() + 2),
            lambda: target.set_cmap(pick(rng, ["gray", "plasma"])),
        ],
    )()


@change
def collection_in_place(figure, rng, state):
    target = pick(rng, [a for a in drawn(figure, Collection) if not isinstance(a, QuadMesh)])
    arrays = [target.get_offsets(), *(path.vertices for path in target.get_paths()[:1])]
    array = pick(rng, [array for array in arrays if array.flags.writeable])
    array *= 0.9


@change
def patch_geometry(figure, rng, state):
    pick(rng, [p for p in added(figure) if type(p) is patches.Rectangle])._height = rng.random()


@change
def grow_data(figure, rng, state):
    pick(rng, flat_axes(figure)).update_datalim([1 + rng.random(2)])


@change
def axes_shape(figure, rng, state):
    pick(rng, [ax for ax in flat_axes(figure) if ax.name != "polar"]).patch.set_width(rng.random())


@change
def legend_parts(figure, rng, state):
    box = pick(rng, [ax.get_legend() for ax in flat_axes(figure) if ax.get_legend()])
    pick(
        rng,
        [
            lambda: box.set_loc(pick(rng, ["best", "lower right", "center"])),
            lambda: box.set_bbox_to_anchor(rng.random(2)),
            lambda: setattr(box.get_texts()[0], "_text", "a longer entry"),
            lambda: box.legend_handles[0].set_alpha(rng.random()),
            lambda: box.set_title(pick(rng, WORDS)),
            lambda: box.axes.plot(*rng.random((2, 30))),
        ],
    )()


@change
def settings(figure, rng, state):
    key, values = pick(
        rng,
        [
            ("axes.unicode_minus", [True, False]),
            ("text.hinting", ["none", "default"]),
            ("mathtext.fontset", ["cm", "stix"]),
            ("font.sans-serif", [["DejaVu Serif"], ["DejaVu Sans"]]),
            ("savefig.facecolor", ["auto", "yellow"]),
            ("savefig.transparent", [True, False]),
        ],
    )
    mpl.rcParams[key] = pick(rng, values)


@change
def alter_colorbar(figure, rng, state):
    bar, amount = pick(rng, state.get("bars", [])), rng.random()
    pick(
        rng,
        [
            lambda: bar.set_label(pick(rng, WORDS)),
            lambda: bar.set_ticks([0.2, 0.3 + amount / 2]),
            lambda: bar.mappable.set_clim(0.1, 0.5 + amount),
            lambda: bar.mappable.set_cmap(pick(rng, ["magma", "gray"])),
            lambda: bar.outline.set(linewidth=3 * amount, edgecolor=color(rng)),
            lambda: bar.ax.set_box_aspect(0.1 + 5 * amount),
            lambda: bar.ax.invert_yaxis(),
            lambda: bar.minorticks_on(),
            lambda: bar._boundaries.__setitem__(1, np.mean(bar._boundaries[:2])),
        ],
    )()


@change
def own_draw(figure, rng, state):
    target = pick(rng, drawn(figure, Line2D))
    target.draw = lambda renderer: state["x"] > 0.5 and Line2D.draw(target, renderer)


# ---- Putting them together


def random_figure(rng, state):
    layout = pick(rng, [None] * 8 + ["constrained", "tight"])
    figure = Figure(figsize=(pick(rng, [3, 3.33]), 2.4), dpi=pick(rng, [60, 100]), layout=layout)
    FigureCanvasAgg(figure)
    kind = pick(rng, ["one", "one", "one", "shared", "polar", "3d", "subfigures"])
    if kind == "shared":
        figure.subplots(2, sharex=True, sharey=rng.random() < 0.5)
    elif kind == "subfigures":
        for part in figure.subfigures(1, 2):
            part.add_subplot()
    elif kind == "3d":
        space = figure.add_subplot(121, projection="3d")
        space.plot(*rng.random((3, 5)))
        space.plot_surface(*np.mgrid[:1:4j, :1:4j], rng.random((4, 4)), cmap="viridis")
        figure.add_subplot(122)
    else:
        figure.add_subplot(polar=kind == "polar")
    for _ in range(2 + rng.integers(5)):
        add(figure, rng, state)
    return figure


def random_clip(seed, frames=22):
    """Yields the figure and what was done to it, once per frame. Rests let caches take hold."""
    rng, state = np.random.default_rng(seed), {"x": 0.3}
    figure = random_figure(rng, state)
    changes = CHANGES
    if seed % 5 == 0:  # a colour bar and a change to it seldom meet by chance
        colorbar(flat_axes(figure)[0], rng, state)
        changes = CHANGES + [alter_colorbar] * len(CHANGES)
    for frame in range(frames):
        done = []
        while frame > 2 and rng.random() < 0.4:
            action = pick(rng, changes)
            try:
                action(figure, rng, state)
                done.append(action.__name__)
            except NothingToChange:
                pass
        yield figure, done
