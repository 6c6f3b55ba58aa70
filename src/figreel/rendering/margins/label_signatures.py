"""Telling whether a figure's labels could need other margins, without measuring them."""

import re
from collections.abc import Collection, Hashable, Iterable
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.text import Annotation, Text


def outline(axes: Iterable[Axes], titles: Iterable[Text], moving: Collection[Axis]) -> Hashable:
    """Roughly what decides the margins. `moving` are the axes whose limits change."""
    parts: list[Hashable] = [_pattern(text.get_text()) for text in titles]
    for ax in axes:
        parts += [ax, *_title_signature(ax)]
        parts += [_pattern(t.get_text()) for t in ax.texts if is_shown(t) and _is_outside(t)]
        for axis in (ax.xaxis, ax.yaxis):
            parts.append(bool(axis.get_label_text()))
            # Formatting ticks is slow, and they seldom change while the limits stay.
            if axis in moving:
                parts.append(frozenset(map(_pattern, _ticks_in_view(axis))))
    return tuple(parts)


def is_shown(text: Text) -> bool:
    return text.get_visible() and bool(text.get_text())


def _is_outside(text: Text) -> bool:
    """Whether a text is placed in axes coordinates at or beyond their edge."""
    assert text.axes
    if isinstance(text, Annotation):
        is_relative = text.anncoords == "axes fraction"
    else:
        is_relative = text.get_transform() is text.axes.transAxes
    return is_relative and not all(0 < share < 1 for share in text.get_position())


def _pattern(words: str) -> str:
    """Digits are all of one width."""
    return re.sub(r"\d", "0", words)


def _ticks_in_view(axis: Axis) -> list[str]:
    low, high = sorted(axis.get_view_interval())
    labels = []
    for places, formatter in (
        (axis.get_majorticklocs(), axis.get_major_formatter()),
        (axis.get_minorticklocs(), axis.get_minor_formatter()),
    ):
        texts = formatter.format_ticks(list(places))
        labels += [text for at, text in zip(places, texts, strict=False) if low <= at <= high]
        labels.append(formatter.get_offset())
    return labels


def _title_signature(ax: Axes) -> list[Hashable]:
    titles = [ax.get_title(side) for side in ("left", "center", "right")]
    return [ax.axison, *((bool(t), t.count("\n"), "$" in t and t) for t in titles)]


def label_signature(ax: Axes) -> Hashable:
    """While this stays the same, the ticks, axis labels and titles need the same room."""
    parts: list[Any] = [*_title_signature(ax)]
    for axis in (ax.xaxis, ax.yaxis):
        ticks = axis.get_major_formatter().format_ticks(axis.get_majorticklocs())  # type: ignore[arg-type]
        parts += [*axis.get_view_interval(), axis.get_visible(), axis.get_label_text(), *ticks]
    return tuple(parts)
