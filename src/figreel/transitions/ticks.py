"""How strongly each tick shows while its axis changes.

A tick that only one state has follows its value. It is hidden beyond the ends of the axis, and
wherever its label would touch another.
"""

import math
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from figreel.marks.model import TextMark
from figreel.marks.state import Group
from figreel.transitions.blends.glyphs import width_of
from figreel.transitions.pacing import mix, ramp
from figreel.transitions.panels import Mover, Side


class _Tick(NamedTuple):
    side: Side | None
    """None if both states have it."""
    start: float
    stop: float
    """Its place along the axis in the two states, in pixels."""
    reach: float
    """Half the length of its label along the axis."""


class AxisTicks:
    def __init__(self, mover: Mover, direction: int, dpi: float, changes_unit: bool) -> None:
        """`changes_unit` says that the axis's offset text changes, and with it what labels mean."""
        self._mover, self._direction, self._dpi = mover, direction, dpi
        self._changes_unit = changes_unit
        # Labels in two units must never show together.
        self._fade = (0.5, 0.7) if changes_unit else (0.15, 0.55)
        self._ticks: dict[Hashable, _Tick] = {}
        self._known: tuple[float, dict[Hashable, float]] = -1.0, {}

    def add(self, old: Group | None, new: Group | None) -> None:
        """One part of a tick, such as its label, from the states that have it."""
        groups = [group for group in (old, new) if group]
        anchors = [group.source.anchor for group in groups]
        if not anchors[0] or not anchors[-1]:
            return
        side = None if old and new else Side.OLD if old else Side.NEW
        name = groups[-1].source.name
        reach = max(self._reach(group) for group in groups)
        tick = _Tick(side, anchors[0][self._direction], anchors[-1][self._direction], reach)
        if name not in self._ticks or reach > self._ticks[name].reach:
            self._ticks[name] = tick

    def opacity(self, name: Hashable, side: Side, move: float) -> float:
        if self._known[0] != move:
            self._known = move, self._opacities(move)
        presence = move if side is Side.NEW else 1 - move
        is_own = name in self._ticks and self._ticks[name].side is side
        return self._known[1][name] if is_own else presence

    def _opacities(self, move: float) -> dict[Hashable, float]:
        ticks = list(self._ticks.values())
        if not ticks:
            return {}
        places = self._places(ticks, move)
        shown = self._in_view(places, move)
        reaches = np.array([tick.reach for tick in ticks])
        gaps = np.abs(places - places[:, None]) - reaches - reaches[:, None]
        # How far each label hides each other one: 1 where they touch, and 0 with room between.
        hides = (
            np.clip(1 - gaps / (0.04 * self._dpi), 0, 1)
            * shown
            * np.outer(reaches > 0, reaches > 0)
        )
        np.fill_diagonal(hides, 0)
        opacities = np.ones(len(ticks))
        for side, presence in ((Side.OLD, 1 - move), (Side.NEW, move)):
            is_own = np.array([tick.side is side for tick in ticks])
            is_rival = np.array([tick.side not in (side, None) for tick in ticks])
            # The old ticks give way in the first half, so that the new ones can come in the second.
            strength = np.where(is_rival, 1 - ramp(presence, 0.5, 0.56), 1)
            room = np.maximum(1 - (hides * strength).max(axis=1), ramp(presence, 0.93, 1))
            # One that is in view at both ends comes or goes by time. Any other slides in or out.
            at_other_end = 1.0 if side is Side.OLD else 0.0
            stays = self._in_view(self._places(ticks, at_other_end), at_other_end) > 0
            by_time = np.where(stays | self._changes_unit, ramp(presence, *self._fade), 1)
            opacities[is_own] = (shown * room * by_time)[is_own]
        return dict(zip(self._ticks, opacities.tolist(), strict=True))

    def _places(self, ticks: Sequence[_Tick], move: float) -> np.ndarray:
        starts, stops = (
            np.array([[value] * 2 for value in each])
            for each in zip(*(t[1:3] for t in ticks), strict=True)
        )
        old = self._mover.carried(starts, Side.OLD, move)[:, self._direction]
        new = self._mover.carried(stops, Side.NEW, move)[:, self._direction]
        both = mix(old, new, move)
        sides = [tick.side for tick in ticks]
        return np.select(
            [[s is Side.OLD for s in sides], [s is Side.NEW for s in sides]], [old, new], both
        )

    def _in_view(self, places: np.ndarray, move: float) -> np.ndarray:
        low, high = self._mover.panel.box(move)[:, self._direction]
        beyond = np.nan_to_num(np.maximum(low - places, places - high), nan=np.inf)
        return np.asarray(np.clip(1 - (beyond - 0.01) / (0.012 * self._dpi), 0, 1))

    def _reach(self, group: Group) -> float:
        lines = [mark for mark in group.marks if isinstance(mark, TextMark)]
        if not lines:
            return 0.0
        height = 0.8 * len(lines) * lines[0].font.get_size_in_points() * self._dpi / 72
        angle = math.radians(lines[0].angle - 90 * self._direction)
        cos, sin = abs(math.cos(angle)), abs(math.sin(angle))
        if sin > 0.3:  # slanted labels lie side by side
            return height / sin / 2
        return (max(width_of(line, self._dpi) for line in lines) * cos + height * sin) / 2
