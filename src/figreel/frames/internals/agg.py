"""Agg's rasteriser and graphics contexts, taken apart so that calls can be recorded."""

import math
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib import transforms
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_agg import RendererAgg

from figreel.frames.override import override

PRIMITIVES = (
    "draw_path",
    "draw_markers",
    "draw_path_collection",
    "draw_quad_mesh",
    "draw_gouraud_triangles",
    "draw_image",
    "draw_text_image",
)

# From 3.11 on, `draw_path_collection` takes this keyword. matplotlib finds that out by trying it.
COLLECTION_KEYWORDS = {"hatchcolors"} if mpl.__version_info__ >= (3, 11) else set()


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

    # 3.11 renders every glyph anew, at its exact place. Going one by one lets them be cached.
    if mpl.__version_info__[:2] == (3, 11):

        def _draw_text_glyphs_and_boxes(
            self, gc: Any, x: float, y: float, angle: float, glyphs: Any, boxes: Any
        ) -> None:
            original = super()._draw_text_glyphs_and_boxes
            cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
            for glyph in glyphs:
                # FreeType places a glyph in 64ths of a pixel, and whole pixels only shift it.
                dx, dy = glyph[-2:]
                right, x_fraction = divmod(round(64 * (x + dx * cos - dy * sin)), 64)
                up, y_fraction = divmod(round(64 * (self.height - y + dx * sin + dy * cos)), 64)
                key = glyph[:-2], angle, gc.get_antialiased(), x_fraction, y_fraction
                self.draw_glyph(gc, key, right, up, partial(original, gc, x, y, angle, [glyph], []))
            if boxes := list(boxes):
                original(gc, x, y, angle, [], boxes)

    def draw_glyph(
        self, gc: Any, key: Hashable, right: int, up: int, draw: Callable[[], None]
    ) -> None:
        """For a subclass to cache. Glyphs with one key differ only by `right` and `up` pixels."""
        draw()

    @contextmanager
    def _draw_disabled(self) -> Iterator[None]:
        # savefig draws once without output to run a layout engine.
        with super()._draw_disabled(), override(self, is_dry_run=True):  # type: ignore[misc]
            yield


def context_state(gc: GraphicsContextBase) -> tuple[dict[str, Any], Any, Any]:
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


class RestoredContext(GraphicsContextBase):
    """The graphics context that `context_state` took apart."""

    def __init__(self, state: dict[str, Any], clip_box: Any, clip_path: Any) -> None:
        vars(self).update(state, _cliprect=clip_box)
        self.clip_path = clip_path

    def get_clip_path(self) -> Any:
        return self.clip_path


def font_key(font: Any) -> Hashable:
    """A copy of a `FontProperties` that can be a key. Its own hash could collide."""
    return tuple([tuple(value) if type(value) is list else value for value in vars(font).values()])


def text_options(mtext: Any) -> Hashable:
    """What the shaping of a string takes from its artist, from matplotlib 3.11 on."""
    options = getattr(mtext, "_features", None), getattr(mtext, "_language", None)
    return repr(options) if any(options) else None
