"""What all blends share: their type, pens, and the cross-fade that any two marks allow."""

from collections.abc import Callable, Sequence

from figreel.marks.model import CLEAR, Color, Dashes, Marks, Pen
from figreel.marks.opacity import faded
from figreel.transitions.colors import color_blend
from figreel.transitions.forms import Form
from figreel.transitions.pacing import mix, steady_opacity
from figreel.transitions.panels import Mover, Side

Blend = Callable[[float, float], Marks]
"""From an artist's own progress and that of its panel's move, both 0 to 1, to its marks."""
Carry = Callable[[float], Marks]
"""From the progress of a panel's move to the marks of one side, which follow the panel."""


def carry(forms: Sequence[Form], mover: Mover, side: Side) -> Carry:
    def marks(move: float) -> Marks:
        return tuple(
            form.at(
                mover.carried(form.points, side, move) + form.nudge,
                mover.carried_clip(form.mark.clip, side, move),
            )
            for form in forms
        )

    if mover.is_still:
        unmoved = marks(0)
        return lambda move: unmoved
    return marks


def cross_fade(old: Carry, new: Carry) -> Blend:
    def marks(progress: float, move: float) -> Marks:
        leaving = faded(old(move), steady_opacity(1 - progress))
        return leaving + faded(new(move), steady_opacity(progress))

    return marks


def together(blends: Sequence[Blend]) -> Blend:
    if len(blends) == 1:
        return blends[0]
    return lambda progress, move: tuple(mark for blend in blends for mark in blend(progress, move))


def pen_blend(old: Pen, new: Pen) -> Callable[[float], Pen]:
    if old == new:
        return lambda progress: new
    color = color_blend(old.color, new.color)
    hatch_color = color_blend(_hatch_color(old), _hatch_color(new))

    def pen(progress: float) -> Pen:
        nearer = old if progress < 0.5 else new
        blended = nearer._replace(color=color(progress), width=mix(old.width, new.width, progress))
        hatch = nearer.hatch or old.hatch or new.hatch
        blended = blended._replace(hatch=hatch, hatch_color=hatch_color(progress))
        if old.dashes != new.dashes and (dashes := _dashes(old.dashes, new.dashes, progress)):
            blended = blended._replace(dashes=dashes, cap=old.cap if old.dashes[1] else new.cap)
        return blended

    return pen


def _hatch_color(pen: Pen) -> Color:
    return pen.hatch_color if pen.hatch else CLEAR


def _dashes(old: Dashes, new: Dashes, progress: float) -> Dashes | None:
    """A solid line is dashes with no gaps. None if the two patterns cannot be blended."""
    first, second = old[1] or _closed_up(new[1]), new[1] or _closed_up(old[1])
    if not first or len(first) != len(second):
        return None
    lengths = tuple(mix(a, b, progress) for a, b in zip(first, second, strict=True))
    return mix(old[0], new[0], progress), lengths


def _closed_up(lengths: tuple[float, ...] | None) -> tuple[float, ...]:
    pairs = zip((lengths or ())[::2], (lengths or ())[1::2], strict=False)
    return tuple(length for dash, gap in pairs for length in (dash + gap, 0.0))
