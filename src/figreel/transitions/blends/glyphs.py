"""Text taken apart into words, numbers and symbols, each of which can be drawn alone."""

import math
import re
import unicodedata
from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from matplotlib import font_manager
from matplotlib.backends.backend_agg import RendererAgg, get_hinting_flag
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

from figreel.marks.model import Floats, Marks, PathMark, Pen, Shape, TextMark

NUMBER = re.compile(
    r"""(?x:
    (?: (?<![\w)}]) [-−] )?                                  # a minus sign, but not a hyphen
    (?: \d+ (?:,\d{3}(?!\d))* (?:\.\d+)? | (?<![\w.]) \.\d+ )  # 1,200.5 or .05
    (?: [eE] [-−+]? \d+ )?
    )"""
)
# A number is one token, so that no frame shows a part of one as if it were another number.
_TOKEN = re.compile(rf"{NUMBER.pattern}|[^\W\d]+|\S")
_RECTANGLE = np.array([Path.MOVETO, *[Path.LINETO] * 3, Path.CLOSEPOLY], np.uint8)


class Token(NamedTuple):
    key: Hashable
    marks: Marks


class _MathGlyph(NamedTuple):
    file: str
    size: float
    letter: str
    right: float
    up: float


def tokens(mark: TextMark, dpi: float, by_letter: bool = False) -> list[Token]:
    is_joined = any(unicodedata.bidirectional(c) in ("R", "AL", "NSM") for c in mark.text)
    if mark.math == "TeX" or is_joined:
        return [Token(mark.text, (mark,))]
    if mark.math:
        return list(_math_tokens(mark, dpi, by_letter))
    pens = _pen_places(mark.text, mark.font, dpi)
    found = []
    for match in re.finditer(r"\S" if by_letter else _TOKEN, mark.text):
        x, y = _placed(mark, pens[match.start()], 0)
        found.append(Token(match[0], (mark._replace(x=x, y=y, text=match[0]),)))
    return found


def _pen_places(text: str, properties: FontProperties, dpi: float) -> list[float]:
    """How far along the baseline each character starts, with the kerning before it."""
    font = font_manager.get_font(_font_files(properties))

    def glyph_places(words: str) -> Any:
        font.clear()
        font.set_size(properties.get_size_in_points(), dpi)
        return font.set_text(words, 0, flags=get_hinting_flag())[:, 0] / 64

    places = glyph_places(text) if text else []
    if len(places) == len(text):
        return list(places)
    # A ligature is one glyph for several characters, so lay out each beginning on its own.
    return [glyph_places(text[: end + 1])[-1] for end in range(len(text))]


def width_of(mark: TextMark, dpi: float) -> float:
    """With every digit as wide as a 0, so that a number does not shake as it counts."""
    text = mark.text if mark.math else re.sub(r"\d", "0", mark.text)
    return _width(text, mark.font, mark.math, dpi)


@lru_cache(maxsize=1024)
def _width(text: str, font: FontProperties, math: Any, dpi: float) -> float:
    return float(_measurer(dpi).get_text_width_height_descent(text, font, math)[0])


def along_baseline(mark: TextMark, distance: float) -> Floats:
    return np.array(_placed(mark, distance, 0))


def _math_tokens(mark: TextMark, dpi: float, by_letter: bool) -> Iterator[Token]:
    parsed: Any = text_to_path.mathtext_parser.parse(mark.text, dpi, mark.font)
    rules = sorted(parsed.rects)
    # matplotlib 3.11 has one more field than 3.10 between the character and its place.
    glyphs = [
        _MathGlyph(font.fname, size, chr(code), right, up)
        for font, size, code, *_, right, up in parsed.glyphs
    ]
    for _, alike in groupby(glyphs, lambda glyph: (glyph.file, glyph.size, round(glyph.up, 3))):
        run = list(alike)
        letters = "".join(glyph.letter for glyph in run)
        for match in re.finditer(r"\S" if by_letter else _TOKEN, letters):
            chosen = run[match.start() : match.end()]
            while rules and rules[0][0] <= chosen[0].right:
                yield _rule(mark, *rules.pop(0))
            yield Token(match[0], tuple(_glyph(mark, glyph) for glyph in chosen))
    yield from (_rule(mark, *rule) for rule in rules)


def _glyph(mark: TextMark, glyph: _MathGlyph) -> TextMark:
    x, y = _placed(mark, glyph.right, glyph.up)
    return mark._replace(
        x=x, y=y, text=glyph.letter, font=_font(glyph.file, glyph.size), math=False
    )


def _rule(mark: TextMark, right: float, up: float, width: float, height: float) -> Token:
    """The line of a fraction or a root. Agg makes it at least a pixel thick."""
    up, height = up - max(1 - height, 0) / 2, max(height, 1)
    corners = [(0, 0), (width, 0), (width, height), (0, height), (0, 0)]
    points = np.array([_placed(mark, right + dx, up + dy) for dx, dy in corners])
    return Token(
        "rule", (PathMark(Pen(snap=None), mark.clip, Shape(points, _RECTANGLE), mark.pen.color),)
    )


def _placed(mark: TextMark, right: float, up: float) -> tuple[float, float]:
    cos, sin = math.cos(math.radians(mark.angle)), math.sin(math.radians(mark.angle))
    return float(mark.x + right * cos - up * sin), float(mark.y + right * sin + up * cos)


def _font_files(font: FontProperties) -> list[str]:
    """One for each family, since later ones supply the glyphs that the first lacks."""
    files: list[str] = []
    for family in font.get_family():
        single = font.copy()
        single.set_family(family)
        files.append(font_manager.findfont(single))
    return files


@lru_cache(maxsize=256)
def _font(file: str, size: float) -> FontProperties:
    return FontProperties(fname=file, size=size)


@lru_cache(maxsize=4)
def _measurer(dpi: float) -> RendererAgg:
    return RendererAgg(1, 1, dpi)
