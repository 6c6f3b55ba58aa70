"""An artist that shows marks, so that a figure can stand in for another."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.transforms import Bbox, Transform

from figreel.marks.model import Marks
from figreel.marks.painting import Painter


class MarksArtist(Artist):
    """Set `layers` to what it should show. A layer that is the same object costs little again."""

    def __init__(
        self, size: tuple[float, float], page: Transform, dpi: float | None = None
    ) -> None:
        """`page` takes the unit square to where marks of that size in pixels should go.

        Given the `dpi` of the marks, their lines and text grow and shrink with that place.
        """
        super().__init__()
        self.layers: Sequence[Marks] = ()
        self._size, self._page, self._dpi = size, page, dpi
        self.set_clip_on(False)

    def get_window_extent(self, renderer: Any = None) -> Bbox:
        return Bbox.unit().transformed(self._page)

    def draw(self, renderer: RendererBase) -> None:
        painter = self._painter(renderer)
        draw_immutable = getattr(renderer, "draw_immutable", None)
        for layer in self.layers:
            if draw_immutable and painter.is_as_recorded:
                draw_immutable(layer, partial(painter.paint, layer))
            elif layer and layer[0].pen.is_rasterized:
                renderer.start_rasterizing()  # which may change the figure's dpi
                self._painter(renderer).paint(layer)
                renderer.stop_rasterizing()
            else:
                painter.paint(layer)
        self.stale = False

    def _painter(self, renderer: RendererBase) -> Painter:
        width, height = self._size
        placing = self._page.get_matrix() / (width, height, 1)
        if np.abs(placing - np.eye(3)).max() < 1e-9:
            return Painter(renderer)
        if self._dpi is None:
            return Painter(renderer, placing)
        point_scale = placing[0, 0] * self._dpi / renderer.points_to_pixels(72)
        return Painter(renderer, placing, round(point_scale, 6))
