"""All the marks of one artist becoming those of another."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from figreel.marks.model import Marks, TextMark
from figreel.marks.state import Group, Role
from figreel.transitions.blends.areas import grid_blend, packed_blend, picture_blend
from figreel.transitions.blends.basic import Blend, carry, cross_fade, together
from figreel.transitions.blends.paths import path_blend
from figreel.transitions.blends.text import TextBlender
from figreel.transitions.forms import Form, GridForm, PackedForm, PathForm, PictureForm, forms_of
from figreel.transitions.panels import Mover, Side


class GroupBlend(NamedTuple):
    blend: Blend
    is_cross_fade: bool


def group_blend(old: Group, new: Group, mover: Mover, dpi: float, counts: bool) -> GroupBlend:
    """For groups without the points of a scatter plot or a line, which are matched on their own."""
    (old_forms, old_lines), (new_forms, new_lines) = _parts(old, dpi), _parts(new, dpi)
    if bool(old_lines) != bool(new_lines):
        old_forms, new_forms = (_forms(group.marks, dpi) for group in (old, new))
        old_lines = new_lines = []
    blends = (
        _paired(old_forms, new_forms, mover, new.source.kind)
        if _may_morph(old, new, old_forms, new_forms, mover)
        else None
    )
    is_cross_fade = blends is None
    if blends is None:
        blends = [_cross_fade(old, new, old_forms, new_forms, mover)]
    if new_lines:
        blender = TextBlender(mover, dpi, new.source.alignment)
        is_tick = new.source.role is Role.TICK or new.source.kind.endswith("axis offset")
        is_one_line = len(old_lines) == len(new_lines) == 1
        if is_tick and is_one_line and old_lines[0].text != new_lines[0].text:
            blender = TextBlender(mover, dpi, _tick_alignment(new))
            blends.append(blender.swap(old_lines[0], new_lines[0]))
        else:
            blends.append(blender.blend(old_lines, new_lines, counts))
    return GroupBlend(together(blends), is_cross_fade)


def _parts(group: Group, dpi: float) -> tuple[list[Form], list[TextMark]]:
    lines = [mark for mark in group.marks if isinstance(mark, TextMark)]
    return _forms(tuple(mark for mark in group.marks if not isinstance(mark, TextMark)), dpi), lines


def _forms(marks: Marks, dpi: float) -> list[Form]:
    return [form for mark in marks for form in forms_of(mark, dpi)]


def _tick_alignment(tick: Group) -> float:
    if tick.source.direction is None:
        return tick.source.alignment
    if tick.source.direction == 0:
        return 0.5
    return 0.0 if "far" in tick.source.kind else 1.0


def _may_morph(
    old: Group, new: Group, old_forms: Sequence[Form], new_forms: Sequence[Form], mover: Mover
) -> bool:
    if len(old_forms) != len(new_forms):
        return False
    for first, second in zip(old_forms, new_forms, strict=True):
        if (first.mark.clip.shape is None) != (second.mark.clip.shape is None):
            return False
    if new.source.kind in ("contours", "solids"):
        # Contours change their pieces and solids their order, so only the same data can be moved.
        return all(
            a.points.shape == b.points.shape
            and np.allclose(
                mover.carried(a.points, Side.OLD, 1.0), b.points, rtol=0, atol=0.01, equal_nan=True
            )
            for a, b in zip(old_forms, new_forms, strict=True)
        )
    # With path effects a text is outlines, and one letter should not melt into another.
    is_outlined = new.source.anchor and not any(isinstance(mark, TextMark) for mark in new.marks)
    shapes = [[form.points.shape for form in forms] for forms in (old_forms, new_forms)]
    is_other_text = old.source.name != new.source.name or shapes[0] != shapes[1]
    return not (is_outlined and is_other_text and new.source.role is not Role.TICK)


def _paired(
    old: Sequence[Form], new: Sequence[Form], mover: Mover, kind: str
) -> list[Blend] | None:
    blends = []
    for first, second in zip(old, new, strict=True):
        blend = None
        if isinstance(first, PathForm) and isinstance(second, PathForm):
            blend = path_blend(first, second, mover, kind)
        elif isinstance(first, PictureForm) and isinstance(second, PictureForm):
            blend = picture_blend(first, second, mover)
        elif isinstance(first, GridForm) and isinstance(second, GridForm):
            blend = grid_blend(first, second, mover)
        elif isinstance(first, PackedForm) and isinstance(second, PackedForm):
            blend = packed_blend(first, second, mover)
        if blend is None:
            return None
        blends.append(blend)
    return blends


def _cross_fade(
    old: Group, new: Group, old_forms: Sequence[Form], new_forms: Sequence[Form], mover: Mover
) -> Blend:
    if old.source.anchor is None or new.source.anchor is None:
        return cross_fade(carry(old_forms, mover, Side.OLD), carry(new_forms, mover, Side.NEW))
    start, stop = np.array(old.source.anchor), np.array(new.source.anchor)

    def gliding(progress: float, move: float) -> Marks:
        anchor = mover.between(start, stop, progress, move)
        first, second = (
            tuple(
                form.at(form.points + form.nudge + anchor - own, form.mark.clip) for form in forms
            )
            for forms, own in ((old_forms, start), (new_forms, stop))
        )
        return cross_fade(lambda _: first, lambda _: second)(progress, move)

    return gliding
