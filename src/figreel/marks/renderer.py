"""A matplotlib renderer that keeps what it is asked to draw, as marks."""

import weakref
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar

import matplotlib as mpl
import numpy as np
import xxhash
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba_array
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.transforms import Transform

from figreel.marks.model import (
    CLEAR,
    Clip,
    Collection,
    Color,
    Dashes,
    Floats,
    Mark,
    Markers,
    Mesh,
    Outlines,
    PathMark,
    Pen,
    Picture,
    Shape,
    TextMark,
    Triangles,
)
from figreel.marks.painting import Painter

T = TypeVar("T")

_MOST_TEXT_LAYOUTS = 4000


class MarkRenderer(RendererBase):
    """It measures text as Agg does, so painting its `marks` gives Agg's own pixels.

    Equal arrays become one object, so what stays the same between states takes no more memory.
    """

    def __init__(self, width: float, height: float, dpi: float) -> None:
        super().__init__()
        self.width, self.height, self.dpi = width, height, dpi
        self.marks: list[Mark] = []
        self._agg = RendererAgg(1, 1, dpi)
        self._arrays: weakref.WeakValueDictionary[object, Any] = weakref.WeakValueDictionary()
        self._fonts: dict[FontProperties, FontProperties] = {}
        self._filter_starts: list[int] = []
        self._text_layouts: dict[Hashable, Any] = {}
        self._settings = ""
        self._is_rasterizing = False

    def cached(self, key: Hashable, compute: Callable[[], T]) -> T:
        """While a recording camera is on, it has the layout of each text kept here."""
        if key not in self._text_layouts:
            self._text_layouts[key] = compute()
        layout: T = self._text_layouts[key]
        return layout

    def begin(self) -> None:
        """Start a state."""
        self.marks = []
        settings = repr(list(dict.values(mpl.rcParams)))
        if settings != self._settings or len(self._text_layouts) > _MOST_TEXT_LAYOUTS:
            self._settings = settings
            self._text_layouts.clear()

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def points_to_pixels(self, points: Any) -> Any:
        return points * self.dpi / 72

    def option_image_nocomposite(self) -> bool:
        return True

    def get_text_width_height_descent(self, s: str, prop: Any, ismath: Any) -> Any:
        return self._agg.get_text_width_height_descent(s, prop, ismath)

    def draw_path(self, gc: Any, path: Path, transform: Transform, rgbFace: Any = None) -> None:
        shape = self.shape(path, transform)
        self.marks.append(PathMark(self._pen(gc), self._clip(gc), shape, _fill(gc, rgbFace)))

    def draw_markers(
        self,
        gc: Any,
        marker_path: Any,
        marker_trans: Any,
        path: Any,
        trans: Any,
        rgbFace: Any = None,
    ) -> None:
        marker, places = self.shape(marker_path, marker_trans), self.shape(path, trans)
        self.marks.append(
            Markers(self._pen(gc), self._clip(gc), marker, places, _fill(gc, rgbFace))
        )

    def draw_path_collection(
        self,
        gc: Any,
        master_transform: Any,
        paths: Any,
        all_transforms: Any,
        offsets: Any,
        offset_trans: Any,
        facecolors: Any,
        edgecolors: Any,
        linewidths: Any,
        linestyles: Any,
        antialiaseds: Any,
        urls: Any,
        offset_position: Any,
        *,
        hatchcolors: Any = None,
    ) -> None:
        if not len(paths):
            return
        outlines = Outlines(
            self._array(np.concatenate([path.vertices for path in paths])),
            self._array([len(path.vertices) for path in paths], np.intp),
            tuple(None if p.codes is None else _shared(p.codes.tobytes()) for p in paths),
        )
        self.marks.append(
            Collection(
                self._pen(gc),
                self._clip(gc),
                outlines,
                self._array(np.reshape(all_transforms, (-1, 3, 3))),
                self._matrix(master_transform),
                self._offsets(offsets, offset_trans),
                self._colors(facecolors),
                self._colors(edgecolors),
                self._array(np.ravel(linewidths)),
                tuple(_shared(_dashes(*each)) for each in linestyles),
                self._array(np.ravel(antialiaseds), bool),
                None if hatchcolors is None else self._colors(hatchcolors),
            )
        )

    def draw_quad_mesh(
        self,
        gc: Any,
        master_transform: Any,
        meshWidth: Any,
        meshHeight: Any,
        coordinates: Any,
        offsets: Any,
        offsetTrans: Any,
        facecolors: Any,
        antialiased: Any,
        edgecolors: Any,
    ) -> None:
        self.marks.append(
            Mesh(
                self._pen(gc),
                self._clip(gc),
                self._array(coordinates),
                self._matrix(master_transform),
                self._offsets(offsets, offsetTrans),
                self._colors(facecolors),
                self._colors(edgecolors),
                bool(antialiased),
            )
        )

    def draw_gouraud_triangles(
        self, gc: Any, triangles_array: Any, colors_array: Any, transform: Any
    ) -> None:
        corners, colors = self._array(triangles_array), self._array(colors_array)
        matrix = self._matrix(transform)
        self.marks.append(Triangles(self._pen(gc), self._clip(gc), corners, matrix, colors))

    def draw_image(self, gc: Any, x: float, y: float, im: Any, transform: Any = None) -> None:
        pixels = self._array(im, np.uint8)
        self.marks.append(Picture(self._pen(gc), self._clip(gc), x, y, pixels))

    def draw_text(
        self,
        gc: Any,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if prop not in self._fonts:
            copy = prop.copy()
            self._fonts[copy] = copy
        # From matplotlib 3.11 on, these two bear on how a string is shaped.
        features = mtext.get_fontfeatures() if hasattr(mtext, "get_fontfeatures") else None
        language = mtext.get_language() if hasattr(mtext, "get_language") else None
        up, font = float(self.height - y), self._fonts[prop]
        pen, clip = self._pen(gc), self._clip(gc)
        self.marks.append(
            TextMark(pen, clip, float(x), up, s, font, float(angle), ismath, features, language)
        )

    def draw_tex(
        self, gc: Any, x: float, y: float, s: str, prop: Any, angle: float, *, mtext: Any = None
    ) -> None:
        self.draw_text(gc, x, y, s, prop, angle, "TeX")

    def start_rasterizing(self) -> None:
        self._is_rasterizing = True

    def stop_rasterizing(self) -> None:
        self._is_rasterizing = False

    @property
    def is_filtering(self) -> bool:
        return bool(self._filter_starts)

    def start_filter(self) -> None:
        self._filter_starts.append(len(self.marks))

    def stop_filter(self, filter_func: Callable[..., Any]) -> None:
        """An artist's `agg_filter` works on pixels, so its marks become one picture."""
        start = self._filter_starts.pop()
        agg = RendererAgg(self.width, self.height, self.dpi)
        Painter(agg).paint(self.marks[start:])
        del self.marks[start:]
        pixels = np.asarray(agg.buffer_rgba())
        rows, columns = (np.flatnonzero(pixels[..., 3].any(axis=axis)) for axis in (1, 0))
        if rows.size:
            inked = pixels[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
            result, right, up = filter_func(inked / 255, self.dpi)
            result = np.asarray(result * 255.0 if result.dtype.kind == "f" else result, np.uint8)
            bottom = int(self.height) - rows[-1] - 1
            self.draw_image(self.new_gc(), columns[0] + right, bottom + up, result[::-1])

    def shape(self, path: Path, transform: Transform) -> Shape:
        codes = None if path.codes is None else self._array(path.codes, np.uint8)
        simplification = path.simplify_threshold if path.should_simplify else 0.0
        return Shape(self._array(path.vertices), codes, self._matrix(transform), simplification)

    def _pen(self, gc: GraphicsContextBase) -> Pen:
        return _shared(
            _pen_of(gc)._replace(is_rasterized=True) if self._is_rasterizing else _pen_of(gc)
        )

    def _array(self, values: Any, dtype: Any = float) -> Any:
        array = np.ascontiguousarray(values, dtype)
        key = array.shape, array.dtype, xxhash.xxh3_128_intdigest(array.ravel().view(np.uint8).data)
        known = self._arrays.get(key)
        if known is None:
            known = self._arrays[key] = array.copy()
        return known

    def _matrix(self, transform: Transform | None) -> Floats | None:
        return None if transform is None else self._array(transform.get_matrix())

    def _offsets(self, offsets: Any, transform: Transform) -> Shape:
        return Shape(self._array(np.reshape(offsets, (-1, 2))), None, self._matrix(transform))

    def _colors(self, colors: Any) -> Any:
        is_array = isinstance(colors, np.ndarray) and colors.shape[-1:] == (4,)
        return self._array(colors.reshape(-1, 4) if is_array else to_rgba_array(colors))

    def _clip(self, gc: Any) -> Clip:
        rectangle, (path, transform) = gc.get_clip_rectangle(), gc.get_clip_path()
        box = None if rectangle is None else tuple(rectangle.get_points().ravel().tolist())
        if path is None or transform is None:
            return _shared(Clip(box))
        return Clip(box, self.shape(path, transform))


_first_equal: Callable[[Any], Any] = lru_cache(maxsize=1024, typed=True)(lambda value: value)


def _shared(value: T) -> T:
    """An earlier value that equals this one, if there is any."""
    earlier: T = _first_equal(value)
    return earlier


def _pen_of(gc: GraphicsContextBase) -> Pen:
    hatch = gc.get_hatch()
    return Pen(
        _color(gc.get_rgb()),
        float(gc.get_linewidth()),
        _dashes(*gc.get_dashes()),
        gc.get_capstyle(),
        gc.get_joinstyle(),
        bool(gc.get_antialiased()),
        None if gc.get_snap() is None else bool(gc.get_snap()),
        hatch,
        _color(gc.get_hatch_color()) if hatch else CLEAR,
        float(gc.get_hatch_linewidth()),
        gc.get_sketch_params(),
        gc.get_url(),
    )


def _dashes(offset: float | None, lengths: Any) -> Dashes:
    return float(offset or 0), None if lengths is None else tuple(map(float, lengths))


def _color(channels: Any) -> Color:
    if channels is None:
        return CLEAR
    red, green, blue, alpha = (*map(float, channels), 1.0)[:4]
    return red, green, blue, alpha


def _fill(gc: GraphicsContextBase, face: Any) -> Color:
    color = _color(face)
    if face is not None and (gc.get_forced_alpha() or len(face) == 3):
        return *color[:3], float(gc.get_alpha())
    return color
