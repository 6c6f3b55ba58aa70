"""Handing marks to any of matplotlib's renderers."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox, TransformedPath
from PIL import Image

from figreel.marks.model import (
    Collection,
    Color,
    Dashes,
    Floats,
    Mark,
    Markers,
    Mesh,
    PathMark,
    Picture,
    Shape,
    TextMark,
    Triangles,
    transformed,
)


class Painter:
    def __init__(
        self, renderer: RendererBase, placing: Floats | None = None, point_scale: float = 1.0
    ) -> None:
        """`placing` scales and shifts the marks' pixels, for a page of another size or unit.

        `point_scale` scales what is measured in points: lines, dashes and text.
        """
        self._point_scale = point_scale
        self._renderer: Any = renderer
        self._placing = placing
        self.is_as_recorded = placing is None
        self._scale = 1.0 if placing is None else float(placing[0, 0])

    def paint(self, marks: Iterable[Mark]) -> None:
        for mark in marks:
            gc = self._context(mark)
            _PAINTERS[type(mark)](self, gc, mark)
            gc.restore()

    def _path(self, gc: GraphicsContextBase, mark: PathMark) -> None:
        shape = mark.shape
        self._renderer.draw_path(gc, as_path(shape), self._placed(shape.matrix), _face(mark.fill))

    def _markers(self, gc: GraphicsContextBase, mark: Markers) -> None:
        marker = as_path(mark.marker), self._scaled(mark.marker.matrix)
        places = as_path(mark.places), self._placed(mark.places.matrix)
        self._renderer.draw_markers(gc, *marker, *places, _face(mark.fill))

    def _collection(self, gc: GraphicsContextBase, mark: Collection) -> None:
        has_offsets = bool(len(mark.offsets.vertices))
        hatching = {} if mark.hatch_colors is None else {"hatchcolors": mark.hatch_colors}
        self._renderer.draw_path_collection(
            gc,
            self._scaled(mark.matrix) if has_offsets else self._placed(mark.matrix),
            [Path(shape.vertices, shape.codes) for shape in mark.outlines.shapes()],
            mark.transforms,
            mark.offsets.vertices,
            self._placed(mark.offsets.matrix),
            mark.fills,
            mark.edges,
            mark.widths * self._point_scale,
            [self._dashes(dashes) for dashes in mark.dashes],
            mark.antialiased,
            [None],
            "screen",
            **hatching,
        )

    def _mesh(self, gc: GraphicsContextBase, mark: Mesh) -> None:
        rows, columns, _ = mark.corners.shape
        self._renderer.draw_quad_mesh(
            gc,
            self._placed(mark.matrix),
            columns - 1,
            rows - 1,
            mark.corners,
            mark.offsets.vertices,
            self._scaled(mark.offsets.matrix),
            mark.fills,
            mark.antialiased,
            mark.edges,
        )

    def _triangles(self, gc: GraphicsContextBase, mark: Triangles) -> None:
        placed = self._placed(mark.matrix)
        self._renderer.draw_gouraud_triangles(gc, mark.corners, mark.colors, placed)

    def _picture(self, gc: GraphicsContextBase, mark: Picture) -> None:
        pixels = mark.pixels
        zoom = self._scale * self._renderer.get_image_magnification()
        if abs(zoom - 1) > 1e-6:
            height, width, _ = pixels.shape
            size = max(round(width * zoom), 1), max(round(height * zoom), 1)
            pixels = np.array(Image.fromarray(pixels).resize(size, Image.Resampling.HAMMING))
        if mark.opacity != 1:
            # In the pixels, because Agg ignores an image's alpha unless it has a clip path.
            pixels = pixels.copy()
            pixels[..., 3] = pixels[..., 3] * np.float32(mark.opacity) + 0.5
        if mark.pen.color[3] != 1:
            gc.set_alpha(mark.pen.color[3])
        self._renderer.draw_image(gc, *self._point(mark.x, mark.y), pixels)

    def _text(self, gc: GraphicsContextBase, mark: TextMark) -> None:
        x, y = self._point(mark.x, mark.y)
        if self._renderer.flipy():
            y = self._renderer.get_canvas_width_height()[1] - y
        font = mark.font
        if self._point_scale != 1:
            font = font.copy()
            font.set_size(font.get_size_in_points() * self._point_scale)
        if mark.math == "TeX":
            self._renderer.draw_tex(gc, x, y, mark.text, font, mark.angle)
            return
        shaping = None
        if mark.features or mark.language:
            options: dict[str, Any] = {"fontfeatures": mark.features, "language": mark.language}
            shaping = Text(x, y, **options)
        self._renderer.draw_text(gc, x, y, mark.text, font, mark.angle, mark.math, shaping)

    def _context(self, mark: Mark) -> Any:
        pen, (box, shape) = mark.pen, mark.clip
        gc = self._renderer.new_gc()
        gc.set_foreground(pen.color, isRGBA=True)
        gc.set_linewidth(pen.width * self._point_scale)
        if pen.dashes[1]:
            gc.set_dashes(*self._dashes(pen.dashes))
        gc.set_capstyle(pen.cap)
        gc.set_joinstyle(pen.join)
        gc.set_antialiased(pen.antialiased)
        gc.set_snap(pen.snap)
        gc.set_url(pen.url)
        if pen.hatch:
            gc.set_hatch(pen.hatch)
            gc.set_hatch_color(pen.hatch_color)
            gc.set_hatch_linewidth(pen.hatch_width)
        if pen.sketch:
            gc.set_sketch_params(*pen.sketch)
        if box:
            gc.set_clip_rectangle(Bbox(transformed(np.reshape(box, (2, 2)), self._placing)))
        if shape:
            gc.set_clip_path(TransformedPath(as_path(shape), self._placed(shape.matrix)))
        return gc

    def _dashes(self, dashes: Dashes) -> Dashes:
        offset, lengths = dashes
        if self._point_scale == 1 or lengths is None:
            return dashes
        return offset * self._point_scale, tuple(each * self._point_scale for each in lengths)

    def _point(self, x: float, y: float) -> tuple[float, float]:
        if self._placing is not None:
            x, y = transformed(np.array([x, y]), self._placing)
        return x, y

    def _placed(self, matrix: Floats | None) -> Affine2D:
        if self._placing is None:
            return Affine2D(matrix)
        return Affine2D(self._placing if matrix is None else self._placing @ matrix)

    def _scaled(self, matrix: Floats | None) -> Affine2D:
        """For an outline that is drawn around a point, which `_placed` has shifted already."""
        return Affine2D(matrix) if self._scale == 1 else Affine2D(matrix).scale(self._scale)


_PAINTERS: dict[type, Any] = {
    PathMark: Painter._path,
    Markers: Painter._markers,
    Collection: Painter._collection,
    Mesh: Painter._mesh,
    Triangles: Painter._triangles,
    Picture: Painter._picture,
    TextMark: Painter._text,
}


def as_path(shape: Shape) -> Path:
    """Without the shape's matrix."""
    path = Path(shape.vertices, shape.codes)
    path.should_simplify = shape.simplification > 0
    path.simplify_threshold = shape.simplification
    return path


def _face(color: Color) -> Color | None:
    return color if color[3] else None
