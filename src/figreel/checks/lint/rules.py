"""The rules for one picture. Text is judged by its ink, not by its box."""

import math
import unicodedata
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.collections import Collection, QuadMesh
from matplotlib.colors import to_rgb, to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Rectangle
from matplotlib.spines import Spine
from matplotlib.text import Text
from matplotlib.transforms import Bbox
from numpy.typing import NDArray

from figreel._support.pixels import Box, Pixels, packed
from figreel.authoring.colors import contrast
from figreel.authoring.figure import SceneFigure
from figreel.checks.drawn import drawn
from figreel.checks.lint.findings import Fault
from figreel.checks.lint.measuring import WithoutText
from figreel.checks.lint.places import Place, places_in_figure
from figreel.rendering.page import parse_size
from figreel.rendering.plan import Plan

_OPAQUE = 0.7
_GRAZE = 0.08  # in square ems: about one stroke of a digit
LEAST_CONTRAST = 3
LEAST_PIXELS, LEAST_SHARE, LEAST_POINTS = 9, 1 / 72, 5.5


class _Ink(NamedTuple):
    text: Text
    box: Box
    letters: NDArray[np.bool_]
    """Which pixels of the box it covers."""
    glyphs: NDArray[np.bool_]
    """The letters, grown a little to close the gaps between them."""
    em: float
    """The font size in pixels."""


class Inspector:
    def __init__(self, plan: Plan, figure: SceneFigure) -> None:
        self._plan, self._figure = plan, figure
        size = plan.page.width, plan.page.height, plan.page.dpi
        self._backdrop, self._data = WithoutText(*size), WithoutText(*size)
        self._scratch = RendererAgg(*size)
        _pixels(self._backdrop)[:] = 0
        self.places = places_in_figure(figure, self._backdrop)

    def faults(self) -> Iterator[Fault]:
        self._draw_data()
        inks = [self._ink(text, place) for text, place in self.places.items() if place.is_shown]
        for ink in inks:
            place = self.places[ink.text]
            if place.is_cut_by_page or place.is_cut_by_axes:
                yield Fault("cut-off", (place.words,))
            if self._is_on_data(ink):
                yield Fault("on-data", (place.words,))
            details = {
                "size": self._too_small(ink),
                "glyphs": _missing_glyphs(ink.text),
                "contrast": self._too_faint(ink),
            }
            yield from (Fault(rule, (place.words,), d) for rule, d in details.items() if d)
        staggered = _tick_labels_in_3d(self._figure)
        for pair in combinations(inks, 2):
            may_graze = all(ink.text in staggered for ink in pair)
            if _shared_pixels(*pair) > (_GRAZE * pair[0].em ** 2 if may_graze else 0):
                yield Fault("overlap", tuple(self.places[ink.text].words for ink in pair))

    def _draw_data(self) -> None:
        _pixels(self._data)[:] = 0
        for artist in drawn(self._figure):
            if _is_data(artist):
                artist.draw(self._data)
            elif _hides_what_is_behind(artist):
                _pixels(self._data)[self._box(artist.get_window_extent())] = 0

    def _box(self, extent: Bbox) -> Box:
        height, width, _ = _pixels(self._scratch).shape
        left, bottom, right, top = extent.extents
        rows = slice(*np.clip([height - top, height - bottom], 0, height).astype(int))
        return rows, slice(*np.clip([left, right], 0, width).astype(int))

    def _ink(self, text: Text, place: Place) -> _Ink:
        em, pixels = place.em, _pixels(self._scratch)
        box = self._box(place.extent.padded(em / 2))
        pixels[box] = 0
        frame = text.get_bbox_patch()
        shown_frame = frame if frame is not None and frame.get_visible() else None
        if shown_frame:
            shown_frame.set_visible(False)
        Text.draw(text, self._scratch)  # the base class leaves out an annotation's arrow
        if shown_frame:
            shown_frame.set_visible(True)
        letters = pixels[box][..., 3] > pixels[box][..., 3].max(initial=0) / 4
        glyphs = letters.copy()
        for _ in range(max(round(0.07 * em), 1)):  # each round grows the glyphs by a pixel
            glyphs[1:] |= glyphs[:-1].copy()
            glyphs[:-1] |= glyphs[1:].copy()
            glyphs[:, 1:] |= glyphs[:, :-1].copy()
            glyphs[:, :-1] |= glyphs[:, 1:].copy()
        return _Ink(text, box, letters, glyphs, em)

    def _too_small(self, ink: _Ink) -> str:
        page, size = self._plan.page, self._plan.options.size
        if size and parse_size(size).is_physical:
            points = float(ink.text.get_fontsize())
            if points < LEAST_POINTS:
                return f"{points:.1f} pt, under {LEAST_POINTS}"
            return ""
        least = max(LEAST_PIXELS, LEAST_SHARE * math.sqrt(page.width * page.height))
        needs = f"{page.width}x{page.height} needs {least:.1f}"
        return f"{ink.em:.1f} px, where {needs}" if ink.em < least else ""

    def _too_faint(self, ink: _Ink) -> str:
        has_outline = bool(ink.text.get_path_effects())  # which gives it contrast anywhere
        if has_outline or not ink.glyphs.any():
            return ""
        under = _pixels(self._backdrop)[ink.box][ink.glyphs] / 255
        background = to_rgb(self._plan.style.background)
        behind = np.median(
            under[:, :3] * under[:, 3:] + np.multiply(background, 1 - under[:, 3:]), axis=0
        )
        *rgb, alpha = to_rgba(ink.text.get_color(), ink.text.get_alpha())
        seen = np.multiply(rgb, alpha) + behind * (1 - alpha)
        ratio = contrast(tuple(seen.clip(0, 1)), tuple(behind.clip(0, 1)))
        if ratio < LEAST_CONTRAST:
            return f"{ratio:.1f} to 1, under {LEAST_CONTRAST}"
        return ""

    def _is_on_data(self, ink: _Ink) -> bool:
        """Text wholly inside a bar or band is fine. An edge or a curve through it is not."""
        frame = ink.text.get_bbox_patch()
        if (frame and to_rgba(frame.get_facecolor())[3] > _OPAQUE) or not ink.glyphs.any():
            return False
        area = _pixels(self._data)[ink.box]
        # Count the pixels under the text whose colour is far from the commonest one there.
        values, counts = np.unique(packed(area)[ink.glyphs], return_counts=True)
        rgba = values[:, None].view(np.uint8) / 255
        weighted = np.column_stack([rgba[:, :3] * rgba[:, 3:], rgba[:, 3]])
        stands_out = np.abs(weighted - weighted[counts.argmax()]).max(axis=1) > 0.25
        return bool(counts[stands_out].sum() > 0.01 * ink.em**2)


def _pixels(renderer: RendererAgg) -> Pixels:
    return np.asarray(renderer.buffer_rgba())


def _is_data(artist: object) -> bool:
    """Images and filled contours are a backdrop, which the contrast rule looks after."""
    if isinstance(artist, Spine | QuadMesh) or getattr(artist, "filled", False):
        return False
    return isinstance(artist, Line2D | Collection | Patch)


def _hides_what_is_behind(artist: object) -> bool:
    """As an inset does."""
    if not isinstance(artist, Axes) or not (artist.axison and artist.get_frame_on()):
        return False
    patch = artist.patch
    is_opaque = patch.get_visible() and to_rgba(patch.get_facecolor())[3] > _OPAQUE
    return is_opaque and isinstance(patch, Rectangle)


def _missing_glyphs(text: Text) -> str:
    fonts = []
    for family in text.get_fontfamily():
        wanted = text.get_fontproperties().copy()
        wanted.set_family(family)
        fonts.append(font_manager.get_font(font_manager.findfont(wanted)))
    visible = (
        c for c in text.get_text() if c == "\t" or unicodedata.category(c) not in ("Cc", "Cf")
    )
    lacking = [
        c for c in dict.fromkeys(visible) if not any(f.get_char_index(ord(c)) for f in fonts)
    ]
    return ", ".join(f"{c} (U+{ord(c):04X})" for c in lacking)


def _tick_labels_in_3d(figure: SceneFigure) -> set[Text]:
    """They run along a slope, so neighbours whose corners graze still read as two numbers."""
    axes = (artist for artist in drawn(figure) if isinstance(artist, Axis))
    return {tick.label1 for axis in axes if axis.axes.name == "3d" for tick in axis.majorTicks}


def _shared_pixels(first: _Ink, second: _Ink) -> int:
    shared = [
        (max(a.start, b.start), min(a.stop, b.stop))
        for a, b in zip(first.box, second.box, strict=True)
    ]
    if any(start >= stop for start, stop in shared):
        return 0
    in_first, in_second = (
        tuple(
            slice(start - own.start, stop - own.start)
            for (start, stop), own in zip(shared, ink.box, strict=True)
        )
        for ink in (first, second)
    )
    # Twin axes draw the same tick labels twice, in the same place.
    is_twin = first.box == second.box and first.text.get_text() == second.text.get_text()
    return 0 if is_twin else int((first.glyphs[in_first] & second.letters[in_second]).sum())
