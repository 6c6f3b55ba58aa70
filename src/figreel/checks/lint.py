"""Finding text that an audience could not read. It is judged by its ink, not by its box."""

import math
import unicodedata
import warnings
from collections.abc import Iterator
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from matplotlib import font_manager
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.collections import Collection, QuadMesh
from matplotlib.colors import to_rgb, to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.spines import Spine
from matplotlib.text import Text
from matplotlib.transforms import Bbox
from numpy.typing import NDArray

from figreel._support.pixels import Box, Pixels, packed
from figreel.authoring.colors import contrast
from figreel.authoring.figure import SceneFigure
from figreel.authoring.scene import Scene
from figreel.checks.drawn import drawn, texts_in
from figreel.rendering.options import Options
from figreel.rendering.page import parse_size
from figreel.rendering.plan import Plan
from figreel.rendering.scripts.scene import ScriptScene
from figreel.rendering.stages.observer import Observer
from figreel.rendering.stages.opening import open_stage

LEAST_CONTRAST = 3
LEAST_PIXELS, LEAST_SHARE, LEAST_POINTS = 9, 1 / 72, 5.5


class Finding(NamedTuple):
    rule: str
    words: str


class _Ink(NamedTuple):
    text: Text
    box: Box
    glyphs: NDArray[np.bool_]
    """Within the box, and grown a little so that it closes the gaps between letters."""
    em: float
    """The font size in pixels."""

    @property
    def name(self) -> str:
        return f'"{" ".join(self.text.get_text().split())}"'


def lint(scene: Scene, options: Options) -> list[Finding]:
    """What is wrong at any step, each thing once."""
    name, plan = options.name or scene.name, Plan.of(scene, options)
    linter = _Linter(plan)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        with open_stage(plan, observer=linter) as stage:
            is_live = not plan.outline and not isinstance(scene, ScriptScene)
            for cue in dict.fromkeys(plan.timeline.landmarks) if is_live else ():
                with stage.running(cue):
                    stage.seek(cue)
                    linter.inspect(cue.position, stage.figure)
    return [
        Finding(rule, f"{name}{_where(found) if plan.is_animated else ''}: {words}")
        for (rule, words), found in linter.positions.items()
    ]


class _Linter(Observer):
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._steps = {rest.position for rest in plan.timeline.rests}
        if isinstance(plan.scene, ScriptScene):
            self._steps |= {round(cue.position) for cue in plan.timeline.landmarks}
        self.positions: dict[Finding, list[float]] = {}

    def on_story_step(self, position: float, figure: SceneFigure) -> None:
        if position in self._steps:
            self.inspect(position, figure)

    def inspect(self, position: float, figure: SceneFigure) -> None:
        for finding in dict.fromkeys(_Inspector(self._plan, figure).findings()):
            self.positions.setdefault(finding, []).append(position)


def _where(positions: list[float]) -> str:
    more = f" and {len(positions) - 1} more" if len(positions) > 1 else ""
    return f" at {float(f'{positions[0]:.4g}')}{more}"


class _WithoutText(RendererAgg):
    def draw_text(self, *args: Any, **kwargs: Any) -> None:
        pass


class _Inspector:
    def __init__(self, plan: Plan, figure: SceneFigure) -> None:
        self._plan, self._figure = plan, figure
        size = plan.page.width, plan.page.height, plan.page.dpi
        self._backdrop, self._data = _WithoutText(*size), _WithoutText(*size)
        self._scratch = RendererAgg(*size)

    def findings(self) -> Iterator[Finding]:
        self._backdrop.clear()
        self._figure.draw(self._backdrop)
        artists = list(drawn(self._figure))
        self._data.clear()
        for artist in filter(_is_data, artists):
            artist.draw(self._data)
        inks = []
        for text in dict.fromkeys(text for artist in artists for text in texts_in(artist)):
            extent = Text.get_window_extent(text, self._scratch)
            is_invisible = to_rgba(text.get_color(), text.get_alpha())[3] == 0
            clip = text.get_clip_box() if text.get_clip_on() else None
            if (
                is_invisible
                or not np.isfinite(extent.bounds).all()
                or (clip and not extent.overlaps(clip))
            ):
                continue
            inks.append(ink := self._ink(text, extent))
            faults = {
                "cut-off": _cut_off(ink, extent, [self._figure.bbox, *([clip] if clip else [])]),
                "size": self._too_small(ink),
                "glyphs": _missing_glyphs(text),
                "contrast": self._too_faint(ink),
                "on-data": self._on_data(ink),
            }
            yield from (Finding(rule, f"text {ink.name} {w}") for rule, w in faults.items() if w)
        for first, second in combinations(inks, 2):
            if _overlap(first, second):
                yield Finding("overlap", f"text {first.name} overlaps {second.name}")

    def _ink(self, text: Text, extent: Bbox) -> _Ink:
        pixels = _pixels(self._scratch)
        height, width, _ = pixels.shape
        em = float(text.get_fontsize()) * self._figure.dpi / 72
        left, bottom, right, top = extent.padded(em / 2).extents
        rows = slice(*np.clip([height - top, height - bottom], 0, height).astype(int))
        box = rows, slice(*np.clip([left, right], 0, width).astype(int))
        pixels[box] = 0
        frame = text.get_bbox_patch()
        shown_frame = frame if frame is not None and frame.get_visible() else None
        if shown_frame:
            shown_frame.set_visible(False)
        Text.draw(text, self._scratch)  # the base class leaves out an annotation's arrow
        if shown_frame:
            shown_frame.set_visible(True)
        glyphs = pixels[box][..., 3] > pixels[box][..., 3].max(initial=0) / 4
        for _ in range(max(round(0.07 * em), 1)):  # each round grows the glyphs by a pixel
            glyphs[1:] |= glyphs[:-1].copy()
            glyphs[:-1] |= glyphs[1:].copy()
            glyphs[:, 1:] |= glyphs[:, :-1].copy()
            glyphs[:, :-1] |= glyphs[:, 1:].copy()
        return _Ink(text, box, glyphs, em)

    def _too_small(self, ink: _Ink) -> str:
        page, size = self._plan.page, self._plan.options.size
        if size and parse_size(size).is_physical:
            points = float(ink.text.get_fontsize())
            if points < LEAST_POINTS:
                return f"is too small: {points:.1f} pt, under {LEAST_POINTS}"
            return ""
        least = max(LEAST_PIXELS, LEAST_SHARE * math.sqrt(page.width * page.height))
        needs = f"{page.width}x{page.height} needs {least:.1f}"
        return f"is too small: {ink.em:.1f} px, where {needs}" if ink.em < least else ""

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
            return f"has too little contrast: {ratio:.1f} to 1, under {LEAST_CONTRAST}"
        return ""

    def _on_data(self, ink: _Ink) -> str:
        """Text wholly inside a bar or band is fine. An edge or a curve through it is not."""
        frame = ink.text.get_bbox_patch()
        if (frame and to_rgba(frame.get_facecolor())[3] > 0.7) or not ink.glyphs.any():
            return ""
        area = _pixels(self._data)[ink.box]
        # Count the pixels under the text whose colour is far from the commonest one there.
        values, counts = np.unique(packed(area)[ink.glyphs], return_counts=True)
        rgba = values[:, None].view(np.uint8) / 255
        weighted = np.column_stack([rgba[:, :3] * rgba[:, 3:], rgba[:, 3]])
        stands_out = np.abs(weighted - weighted[counts.argmax()]).max(axis=1) > 0.25
        return "sits on data" if counts[stands_out].sum() > 0.01 * ink.em**2 else ""


def _pixels(renderer: RendererAgg) -> Pixels:
    return np.asarray(renderer.buffer_rgba())


def _is_data(artist: object) -> bool:
    """Images and filled contours are a backdrop, which the contrast rule looks after."""
    if isinstance(artist, Spine | QuadMesh) or getattr(artist, "filled", False):
        return False
    return isinstance(artist, Line2D | Collection | Patch)


def _cut_off(ink: _Ink, extent: Bbox, bounds: list[Any]) -> str:
    # How far the text passes each left, bottom, right and top edge.
    beyond = (extent.extents - np.array([bound.extents for bound in bounds])) * (-1, -1, 1, 1)
    # A line's box is taller than its letters.
    return "is cut off" if beyond.max() > 0.15 * ink.em else ""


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
    listed = ", ".join(f"{c} (U+{ord(c):04X})" for c in lacking)
    return f"has glyphs missing from the style's fonts: {listed}" if lacking else ""


def _overlap(first: _Ink, second: _Ink) -> bool:
    shared = [
        (max(a.start, b.start), min(a.stop, b.stop))
        for a, b in zip(first.box, second.box, strict=True)
    ]
    if any(start >= stop for start, stop in shared):
        return False
    a, b = (
        ink.glyphs[
            tuple(
                slice(start - own.start, stop - own.start)
                for (start, stop), own in zip(shared, ink.box, strict=True)
            )
        ]
        for ink in (first, second)
    )
    # Twin axes draw the same tick labels twice, in the same place.
    is_twin = first.box == second.box and first.text.get_text() == second.text.get_text()
    return not is_twin and bool((a & b).any())
