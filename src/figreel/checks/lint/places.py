"""Where each text of a picture is, and whether an edge cuts it."""

import re
from collections.abc import Hashable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.table import Table
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox

from figreel.checks.drawn import drawn, texts_in
from figreel.checks.lint.findings import on_one_line
from figreel.checks.lint.measuring import WithoutText
from figreel.marks.model import Marks, TextMark

_SLACK_IN_EMS = 0.15  # a line's box is taller than its letters


class Place(NamedTuple):
    key: Hashable
    """The same for the same label in every frame."""
    words: str
    extent: Bbox
    clip: Any
    """The box of the axes that clip it, or None."""
    page: Any
    em: float
    """The font size in pixels."""
    opacity: float

    @property
    def is_shown(self) -> bool:
        is_clipped_away = self.clip is not None and not self.extent.overlaps(self.clip)
        return self.opacity > 0 and not is_clipped_away

    @property
    def is_cut_by_axes(self) -> bool:
        return self.clip is not None and self._passes(self.extent, self.clip)

    @property
    def is_cut_by_page(self) -> bool:
        kept = self.extent if self.clip is None else Bbox.intersection(self.extent, self.clip)
        return kept is not None and self._passes(kept, self.page)

    def _passes(self, box: Bbox, bound: Any) -> bool:
        beyond = (box.extents - bound.extents) * (-1, -1, 1, 1)  # left, bottom, right and top
        return bool(beyond.max() > _SLACK_IN_EMS * self.em)


def places_in_figure(figure: Figure, renderer: WithoutText) -> dict[Text, Place]:
    """Draws the figure with the renderer, and gives the texts that it shows."""
    renderer.run(figure)
    places = {}
    for text in _texts(figure):
        extent = Text.get_window_extent(text, renderer)  # without an annotation's arrow
        clip = text.get_clip_box() if text.get_clip_on() else None
        if np.isfinite(extent.bounds).all() and not renderer.has_left_out(text):
            places[text] = Place(
                text,
                on_one_line(text.get_text()),
                extent,
                None if clip is None else clip.frozen(),
                figure.bbox.frozen(),
                float(text.get_fontsize()) * figure.dpi / 72,
                to_rgba(text.get_color(), text.get_alpha())[3],
            )
    return places


def _texts(figure: Figure) -> Iterator[Text]:
    for artist in drawn(figure):
        if isinstance(artist, Table):  # a cell does not list its text as a child
            for cell in artist.get_celld().values():
                yield from texts_in(cell.get_text())
        else:
            yield from texts_in(artist)


def places_in_marks(layers: Iterable[Marks], renderer: RendererAgg) -> Iterator[Place]:
    """The lines of text in a frame of a story. The renderer has the size of its page."""
    page = Bbox.from_bounds(0, 0, renderer.width, renderer.height)
    for mark in (mark for layer in layers for mark in layer):
        if not isinstance(mark, TextMark) or not mark.text.strip():
            continue
        is_math: Any = mark.math
        width, height, descent = renderer.get_text_width_height_descent(
            mark.text, mark.font, is_math
        )
        placing = Affine2D().rotate_deg(mark.angle).translate(mark.x, mark.y)
        corners = placing.transform(Bbox.from_bounds(0, -descent, width, height).corners())
        yield Place(
            re.sub(r"[-−\d.,]+", "0", mark.text),  # a number that counts stays one label
            on_one_line(mark.text),
            Bbox([corners.min(axis=0), corners.max(axis=0)]),
            Bbox.from_extents(*mark.clip.box) if mark.clip.box else None,
            page,
            mark.font.get_size_in_points() * renderer.dpi / 72,
            mark.pen.color[3],
        )
