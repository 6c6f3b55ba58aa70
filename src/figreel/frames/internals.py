"""Everything figreel knows about matplotlib's private names. No other module uses one."""

import math
import threading
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial, wraps
from operator import attrgetter
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib import collections, contour, image, offsetbox, patches, text, ticker, transforms
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis, Tick, XAxis, YAxis
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.category import UnitData
from matplotlib.colorizer import Colorizer
from matplotlib.figure import FigureBase
from matplotlib.font_manager import fontManager
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.projections import polar
from matplotlib.spines import Spine

from figreel.memo import per_class

# ---- The Agg canvas

PRIMITIVES = (
    "draw_path",
    "draw_markers",
    "draw_path_collection",
    "draw_quad_mesh",
    "draw_gouraud_triangles",
    "draw_image",
    "draw_text_image",
)


def agg_canvas(width: int, height: int, dpi: float) -> Any:
    """The compiled rasteriser. It has the `PRIMITIVES` as methods, and exposes its pixels."""
    renderer: Any = RendererAgg(width, height, dpi)
    return renderer._renderer


def renderer_size(figure: Any) -> tuple[Any, Any]:
    """The size that an Agg canvas gives its renderer. Before 3.11 it can be fractional."""
    if mpl.__version_info__ < (3, 11):
        return tuple(figure.bbox.size)
    return tuple(figure.canvas.get_width_height(physical=True))


class Redirectable(RendererAgg):
    """An Agg renderer whose primitives go to any object that has them."""

    _renderer: Any
    is_dry_run = False

    def __init__(self, width: int, height: int, dpi: float) -> None:
        super().__init__(1, 1, dpi)  # no pixels of its own
        self.width, self.height = width, height
        self.bbox = transforms.Bbox.from_bounds(0, 0, width, height)

    @property
    def target(self) -> Any:
        return self._renderer

    @target.setter
    def target(self, target: Any) -> None:
        self._renderer = target
        self._update_methods()

    if mpl.__version_info__[:2] == (3, 11):  # which renders every glyph anew, at its exact place

        def _draw_text_glyphs_and_boxes(
            self, gc: Any, x: float, y: float, angle: float, glyphs: Any, boxes: Any
        ) -> None:
            original = super()._draw_text_glyphs_and_boxes  # type: ignore[misc]
            cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
            for glyph in glyphs:
                # FreeType places a glyph in 64ths of a pixel, and whole pixels only shift it.
                dx, dy = glyph[-2:]
                right, across = divmod(round(64 * (x + dx * cos - dy * sin)), 64)
                up, above = divmod(round(64 * (self.height - y + dx * sin + dy * cos)), 64)
                key = glyph[:-2], angle, gc.get_antialiased(), across, above
                self.draw_glyph(gc, key, right, up, partial(original, gc, x, y, angle, [glyph], []))
            if boxes := list(boxes):
                original(gc, x, y, angle, [], boxes)

    def draw_glyph(
        self, gc: Any, key: Hashable, right: int, up: int, draw: Callable[[], None]
    ) -> None:
        """Glyphs with one key differ only by their shift in whole pixels."""
        draw()

    @contextmanager
    def _draw_disabled(self) -> Iterator[None]:
        # savefig draws once without output to run a layout engine.
        with super()._draw_disabled(), shadow(self, is_dry_run=True):  # type: ignore[misc]
            yield


def pen_state(gc: GraphicsContextBase) -> tuple[dict[str, Any], Any, Any]:
    """A graphics context as its plain attributes, its clip box and its clip path."""
    state = vars(gc).copy()
    del state["_clippath"], state["_url"], state["_gid"]
    box = state.pop("_cliprect")
    return state, None if box is None else np.asarray(box), gc.get_clip_path()


def clip_sources(gc: Any) -> tuple[object, ...]:
    """Objects by which to tell one clip path from an equal one. Empty if there is none."""
    if gc._clippath is None or (path := gc.get_clip_path()[0]) is None:
        return ()
    # A patch may remake its path on every draw, and then all who clip to it get the new one.
    is_shared = gc._clippath._transform.is_affine and hasattr(gc._clippath, "_patch")
    return path.vertices, gc._clippath._patch if is_shared else gc._clippath


class RestoredPen(GraphicsContextBase):
    """The graphics context that `pen_state` took apart."""

    def __init__(self, state: dict[str, Any], clip_box: Any, clip_path: Any) -> None:
        vars(self).update(state, _cliprect=clip_box)
        self.clip_path = clip_path

    def get_clip_path(self) -> Any:
        return self.clip_path


def font_key(font: Any) -> Hashable:
    return tuple([(*value,) if type(value) is list else value for value in vars(font).values()])


def text_options(mtext: Any) -> Hashable:
    """What the shaping of a string takes from its artist, from matplotlib 3.11 on."""
    options = getattr(mtext, "_features", None), getattr(mtext, "_language", None)
    return repr(options) if any(options) else None


# ---- Getting between a figure and its artists


@contextmanager
def shadow(owner: object, **attributes: object) -> Iterator[None]:
    """Give one object other attributes or methods for a while."""
    state = vars(owner)
    before = {name: state[name] for name in attributes if name in state}
    state.update(attributes)
    try:
        yield
    finally:
        for name in attributes:
            state.pop(name, None)
        state.update(before)


class AlphaAware:
    """For a movie writer."""

    keeps_alpha = False
    """If not, `Animation.save` puts a see-through figure on white."""

    def _supports_transparency(self) -> bool:
        return self.keeps_alpha


class _Hooks:
    """Lets a renderer that has a `reuse` answer for artists. Other renderers see no change."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._users = 0
        self._originals: list[tuple[Any, str, Any]] = []

    def __enter__(self) -> None:
        with self._lock:
            self._users += 1
            if self._users == 1:
                self._wrap(image, "_draw_list_compositing_images", self._draw_children)
                self._wrap(Axis, "get_tightbbox", self._measure_axis)
                self._wrap(text.Text, "_get_layout", self._lay_out_text)

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            while not self._users and self._originals:
                setattr(*self._originals.pop())

    def _wrap(self, owner: Any, name: str, hook: Callable[..., Any]) -> None:
        original = getattr(owner, name)
        self._originals.append((owner, name, original))
        setattr(owner, name, wraps(original)(lambda *a, **k: hook(original, *a, **k)))

    @staticmethod
    def _draw_children(
        original: Any, renderer: Any, parent: Any, artists: Any, suppress_composite: Any = None
    ) -> None:
        # Agg composites images only when asked to, with suppressComposite=False.
        if isinstance(renderer, Redirectable) and suppress_composite in (None, True):
            renderer.reuse.draw_children(parent, artists)  # type: ignore[attr-defined]
        else:
            original(renderer, parent, artists, suppress_composite)

    @staticmethod
    def _measure_axis(original: Any, axis: Axis, renderer: Any = None, **options: Any) -> Any:
        # Placing a title measures the y axis on every draw, which costs as much as drawing it.
        if options or not isinstance(renderer, Redirectable):
            return original(axis, renderer, **options)
        return renderer.reuse.measure(axis, lambda: original(axis, renderer))  # type: ignore[attr-defined]

    @staticmethod
    def _lay_out_text(original: Any, label: Any, renderer: Any) -> Any:
        # Each tick label is laid out three times a draw, and again wherever its axis moves it.
        is_plain = type(label) in (text.Text, text.Annotation) and not label._wrap
        if not (is_plain and isinstance(renderer, Redirectable)):
            return original(label, renderer)
        key = (
            *_TEXT_LAYOUT(label),
            label.get_rotation(),
            label.get_figure(root=True).dpi,
            font_key(label._fontproperties),
            text_options(label),
        )
        return renderer.remembered(key, lambda: original(label, renderer))  # type: ignore[attr-defined]


_TEXT_LAYOUT = attrgetter(
    *("_text", "_usetex", "_parse_math", "_linespacing", "_rotation_mode"),
    *("_horizontalalignment", "_verticalalignment", "_multialignment"),
)
hooks = _Hooks()

# ---- What an artist's picture depends on

# Exactly these classes draw from nothing but their own attributes, their `surroundings` and their
# `outside_state`. A subclass may draw anything.
REUSABLE = frozenset(
    {
        *(XAxis, YAxis, polar.ThetaAxis, polar.RadialAxis, Spine, Legend, Line2D),
        *(text.Text, text.Annotation, image.AxesImage, contour.QuadContourSet),
        *(patches.Rectangle, patches.Polygon, patches.Circle, patches.Ellipse, patches.Wedge),
        *(patches.PathPatch, patches.FancyBboxPatch, patches.FancyArrow, patches.StepPatch),
        *(patches.FancyArrowPatch, patches.RegularPolygon),
        *(collections.PathCollection, collections.LineCollection, collections.PolyCollection),
        *(collections.FillBetweenPolyCollection, collections.PatchCollection, collections.QuadMesh),
    }
)
_PARTS = (Tick, offsetbox.PackerBase, offsetbox.TextArea, offsetbox.DrawingArea)

# Bookkeeping, and values that matplotlib derives from the rest whenever they are needed.
_IRRELEVANT: dict[type, set[str]] = {
    object: {"callbacks"},
    Artist: {"_stale", "stale_callback", "_callbacks", "_remove_method", "_sticky_edges"},
    text.Text: {"_renderer"},
    Line2D: {"_xorig", "_yorig"},  # read only after `_invalidx` or `_invalidy` is set
    transforms.TransformNode: {"_parents", "_invalid", "_inverted"},
    transforms.TransformedBbox: {"_points"},
    transforms.BlendedGenericTransform: {"_affine"},
    contour.ContourSet: {"_contour_generator"},
    Colorizer: {"colorbar"},
    UnitData: {"_counter"},
}


@per_class
def irrelevant_attributes(kind: type) -> frozenset[str]:
    names = {name for base, some in _IRRELEVANT.items() if issubclass(kind, base) for name in some}
    if issubclass(kind, transforms.Transform) and not issubclass(kind, transforms.Affine2D):
        names.add("_mtx")
    return frozenset(names)


Slot = tuple[Any, str]
"""An object, and the one attribute of it that matters."""


class Unprovable(Exception):
    """Something that cannot be watched, such as a user's function, has a say in the picture."""


def slots_of(reached: Artist, root: Artist, parent: Artist) -> Iterable[Slot] | None:
    """Which attributes matter of an artist that `root` refers to. None means all."""
    if reached is parent or isinstance(reached, FigureBase):
        if reached not in (parent, parent.figure, parent.get_figure(root=True)):
            raise Unprovable
        return ()
    if reached is root:
        return None
    if isinstance(reached, Axis):
        return _axis_slots(reached)
    is_own_spine = isinstance(reached, Spine) and isinstance(root, Axis)
    if isinstance(reached, Legend | Spine) and not is_own_spine:
        raise Unprovable  # their extents depend on other artists
    if type(reached) not in REUSABLE and not isinstance(reached, _PARTS):
        raise Unprovable
    # Half of every tick is switched off, and there are hundreds of ticks.
    if (
        isinstance(root, Axis)
        and isinstance(reached, Line2D | text.Text)
        and not reached.get_visible()
    ):
        return [(reached, "_visible")]
    return None


def _axis_slots(axis: Any) -> list[Slot]:
    """What a locator or formatter asks of its axis, which may belong to axes that share it."""
    own = ("major", "minor", "_scale", "_major_tick_kw", "_remove_overlapping_locs", "units")
    slots = [(axis, name) for name in own] + [(axis.axes, "_viewLim"), (axis.axes, "bbox")]
    if any(isinstance(each.locator, ticker.LogLocator) for each in (axis.major, axis.minor)):
        slots.append((axis.axes, "dataLim"))
    return slots


def further_slots(artist: Any) -> list[Slot]:
    """State that an artist reads through its axes, beyond the `surroundings` of them all."""
    if isinstance(artist, Axis):
        return [*_axis_slots(artist), (artist.axes.spines, "_dict")]
    return []


def outside_state(artist: Any, renderer: Any) -> object:
    """A value that stands for what an artist takes from other artists."""
    if isinstance(artist, Axis):
        name = artist._get_axis_name()  # type: ignore[attr-defined]
        group = artist.axes.figure._align_label_groups.get(name)  # type: ignore[union-attr]
        if group is not None and len(group.get_siblings(artist.axes)) > 1:
            return object()  # equal to nothing: the label follows other axes' ticks
    elif isinstance(artist, Legend) and artist._loc == 0:  # type: ignore[attr-defined]
        return artist.get_window_extent(renderer).bounds  # "best" looks at all the data
    return None


def surroundings(parent: Any) -> list[Slot]:
    """The state that all children of a figure or axes draw under."""
    if not (isinstance(parent, FigureBase) or type(parent) in (Axes, polar.PolarAxes)):
        raise Unprovable
    root = parent.get_figure(root=True)
    slots = [(root, "_dpi"), (parent, "_parent_figure")] if parent is not root else [(root, "_dpi")]
    for owner in dict.fromkeys([parent, parent.figure, root]):
        slots += [
            (owner, name)
            for name, value in vars(owner).items()
            if isinstance(value, transforms.TransformNode) and name != "dataLim"
        ]
    if isinstance(parent, Axes):
        for axis in (parent.xaxis, parent.yaxis):
            slots += [(axis, "_scale"), (axis, "units"), (axis, "_converter")]
    return slots


def settings_state() -> object:
    """A value that changes whenever an rc setting or the set of fonts does."""
    values = [[*v] if type(v) is list else v for v in dict.values(mpl.rcParams)]
    return values, len(fontManager.ttflist)


# ---- What checks need to know, and matplotlib has no getter for


def drawn_ticks(axis: Any) -> list[Tick]:
    return list(axis._update_ticks())


def interval_of(animation: Any) -> float:
    """Milliseconds per frame."""
    return float(animation._interval)


def titles(ax: Any) -> list[text.Text]:
    return [ax._left_title, ax.title, ax._right_title]


def figure_titles(figure: Any) -> list[text.Text]:
    return [title for title in (figure._suptitle, figure._supxlabel, figure._supylabel) if title]


def is_annotation_shown(annotation: Any) -> bool:
    """matplotlib leaves one out if the point it refers to is outside the axes."""
    return bool(annotation._check_xy())


def hidden_settings(artist: Any) -> dict[str, Any]:
    """Settings that a user chose, by the names that a failed check gives them."""
    state = vars(artist)
    return {name: state[key] for key, name in _HIDDEN_SETTINGS.items() if key in state}


_HIDDEN_SETTINGS = {
    "_unscaled_dash_pattern": "dashes",
    "_loc_real": "place",
    "_ncols": "columns",
    "_posA_posB": "ends",
    "_nbins": "most ticks",
    "_multialignment": "alignment of lines",
    "_offsets3d": "points",
    "_gc": "look",
    "_offset": "offset",
}
