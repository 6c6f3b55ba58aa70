"""Ticks for the middle of a deep zoom or a long pan, where neither state's own are of any use."""

from collections.abc import Hashable, Sequence

import numpy as np
from matplotlib.ticker import MaxNLocator

from figreel.marks.model import Mark, Marks, TextMark
from figreel.marks.scales import Scale
from figreel.marks.state import Group
from figreel.transitions.blends.glyphs import width_of
from figreel.transitions.forms import forms_of
from figreel.transitions.panels import Mover, Side

_DEEP_ZOOM, _LONG_PAN = 5.0, 1.2
# A state's own ticks serve until its view has grown, shrunk or slid by this much.
_OWN_ZOOM, _OWN_PAN = 1.6, 0.35


class PassingTicks:
    """For a linear axis labelled with plain numbers. They look like `model`, a tick of the end."""

    def __init__(
        self, scales: Sequence[Scale], model: Sequence[Group], count: int, mover: Mover, dpi: float
    ) -> None:
        self._scales, self._mover, self._dpi = scales, mover, dpi
        self._direction = model[0].source.direction or 0
        self._model = model
        self._locator = MaxNLocator(max(count, 3), steps=[1, 2, 5, 10])

    @staticmethod
    def are_needed(old: Scale, new: Scale) -> bool:
        is_linear = old.kind == new.kind == "linear" and (old.high > old.low) == (
            new.high > new.low
        )
        return is_linear and _differ((old.low, old.high), new, _DEEP_ZOOM, _LONG_PAN)

    def are_shown(self, move: float) -> bool:
        view = self._view(move)
        return all(_differ(view, scale, _OWN_ZOOM, _OWN_PAN) for scale in self._scales)

    def marks(self, part: Group, move: float) -> Marks:
        """One part of the model, such as its grid line, at every tick."""
        if not self.are_shown(move):
            return ()
        low, high = self._view(move)
        values = np.asarray(self._locator.tick_values(*sorted((low, high))))
        decimals = max(int(-np.floor(np.log10(values[1] - values[0]) + 1e-9)), 0)
        start, stop = self._mover.panel.box(move)[:, self._direction]
        marks: list[Mark] = []
        for value in values[(values >= min(low, high)) & (values <= max(low, high))].tolist():
            place = start + (value - low) / (high - low) * (stop - start)
            marks += self._at(part, place, f"{value:z.{decimals}f}".replace("-", "−"), move)
        return tuple(marks)

    def _at(self, part: Group, place: float, words: str, move: float) -> Marks:
        along = np.arange(2) == self._direction
        anchor = np.array(next(group.source.anchor for group in self._model if group.source.anchor))
        glide = self._mover.carried(anchor, Side.NEW, move) - anchor
        marks = []
        for mark in part.marks:
            shift = np.where(along, place - anchor, glide)
            if isinstance(mark, TextMark):
                written = mark._replace(text=words)
                narrower = width_of(mark, self._dpi) - width_of(written, self._dpi)
                alignment = (0.5, 0.0 if "far" in part.source.kind else 1.0)[self._direction]
                mark, shift = written, shift + np.array([alignment * narrower, 0])
            clip = self._mover.carried_clip(mark.clip, Side.NEW, move)
            for form in forms_of(mark, self._dpi):
                points = form.points + shift
                if part.source.anchor is None:  # a grid line spans the panel, whatever its size
                    points = np.where(
                        along, points, self._mover.carried(form.points, Side.NEW, move)
                    )
                marks.append(form.at(points + form.nudge, clip))
        return tuple(marks)

    def _view(self, move: float) -> tuple[float, float]:
        """The limits of the axis now."""
        scale, panel = self._scales[1], self._mover.panel
        first, last = self._mover.carried(panel.boxes[Side.NEW], Side.NEW, move)[:, self._direction]
        low, high = scale.values((panel.box(move)[:, self._direction] - first) / (last - first))
        return float(low), float(high)


def are_evenly_spaced(values: Sequence[Hashable]) -> bool:
    """If not, the author chose these ticks, and wants no others."""
    steps = np.diff(sorted({value for value in values if isinstance(value, float)}))
    return len(steps) > 1 and bool(np.allclose(steps, steps[0], 1e-6, 0))


def has_plain_numbers(ticks: Sequence[Group]) -> bool:
    """Whether every label is level, and spells out its tick's value."""
    labels = [(g.source.name, m) for g in ticks for m in g.marks if isinstance(m, TextMark)]
    try:
        return bool(labels) and all(
            not mark.angle and np.isclose(float(mark.text.replace("−", "-")), float(value), 1e-9, 0)  # type: ignore[arg-type]
            for value, mark in labels
        )
    except ValueError:
        return False


def _differ(view: tuple[float, float], scale: Scale, zoom: float, pan: float) -> bool:
    spans = sorted([abs(view[1] - view[0]), abs(scale.high - scale.low)])
    slid = abs(sum(view) - scale.low - scale.high) / 2
    return spans[1] > zoom * spans[0] or slid > pan * spans[1]
