"""From a requested size to inches and dots per inch."""

import math
import re
from typing import NamedTuple

from figreel.authoring.style import Style
from figreel.encoders.limits import MAX_STILL_SIDE
from figreel.errors import UsageError, closest

PRESETS = {
    "720p": "1280x720",
    "1080p": "1920x1080",
    "1440p": "2560x1440",
    "4k": "3840x2160",
    "square": "1080x1080",
}
_INCHES = {"in": 1, "cm": 1 / 2.54, "mm": 1 / 25.4, "pt": 1 / 72.27}  # TeX's point
_SIZE = re.compile(rf"(\d+\.?\d*)(?:[x×](\d+\.?\d*))?({'|'.join(_INCHES)}|px)?")
_DEFAULT_WIDTH, _SMALLEST_SIDE = 1400, 64
_PRINT_DPI, _SMALLEST_POINTS = 300, 7


class Size(NamedTuple):
    """A size as it was asked for. With no height, the scene or style sets the shape."""

    width: float
    height: float | None
    is_physical: bool
    """Whether the sides are in inches, as opposed to pixels."""


class Page(NamedTuple):
    """A figure's size in pixels, and its resolution."""

    width: int
    height: int
    dpi: float
    scale: float = 1
    """How much smaller than the style's own the text and lines are."""

    @property
    def inches(self) -> tuple[float, float]:
        # matplotlib 3.10 truncates inches × dpi, so err on the high side.
        return (self.width + 1e-9) / self.dpi, (self.height + 1e-9) / self.dpi


def parse_size(size: object) -> Size:
    """Read a size such as "1080p", "1920x1080", 800, (800, 600) or "8.5cm"."""
    text = "x".join(map(str, size)) if isinstance(size, tuple | list) else str(size)
    text = text.lower().replace(" ", "")
    match = _SIZE.fullmatch(PRESETS.get(text, text))
    if not match or (match[3] not in _INCHES and "." in text):
        hint = (
            "Give whole pixels (800 or 1920x1080), a length in "
            f"{', '.join(_INCHES)} (8.5cm), or one of {', '.join(PRESETS)}."
        )
        if preset := closest(text, PRESETS):
            hint = f"Did you mean '{preset}'?"
        raise UsageError(f"Unknown size {size!r}. {hint}")
    unit = _INCHES.get(match[3], 1)
    return Size(
        float(match[1]) * unit, float(match[2]) * unit if match[2] else None, match[3] in _INCHES
    )


def page_for(size: object, style: Style, own_aspect: float) -> Page:
    """The page for a requested size, in a style, of a scene whose shape is `own_aspect`."""
    aspect = style.aspect or own_aspect
    if not (isinstance(aspect, int | float) and 0 < aspect < math.inf):
        raise UsageError(f"A scene's aspect must be a number above 0, not {aspect!r}.")
    wanted = parse_size(_DEFAULT_WIDTH if size is None else size)
    per_unit = _PRINT_DPI if wanted.is_physical else 1
    # min() keeps an infinite side from crashing round(). It is refused below.
    width = round(min(wanted.width * per_unit, 1e12))
    if wanted.height is None:
        height = 2 * round(width / aspect / 2)  # video needs an even size
    else:
        height = round(min(wanted.height * per_unit, 1e12))
    if not all(_SMALLEST_SIDE <= side <= MAX_STILL_SIDE for side in (width, height)):
        raise UsageError(
            f"size must be {_SMALLEST_SIDE} to {MAX_STILL_SIDE:,} px a side, not {width}x{height}."
        )
    if wanted.is_physical:
        least = _SMALLEST_POINTS / style.settings["font.size"]
        dpi = width / wanted.width
        return Page(width, height, dpi, min(max(wanted.width / style.width, least), 1))
    # Another shape gets the area of the figure's own, so its text takes the same share of it.
    return Page(width, height, math.sqrt(width * height * aspect) / style.width)
