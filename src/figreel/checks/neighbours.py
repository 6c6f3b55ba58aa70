"""Judging a frame at a position that was never approved, by the approved frames around it."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

import numpy as np

from figreel.checks import numbers
from figreel.checks.appearance import Item
from figreel.checks.baseline import Baseline
from figreel.checks.differences import Differ, Difference

# Two are too few: the frames on either side of a peak agree, and the peak differs from both.
_FRAMES_THAT_MUST_AGREE = 4
_FRAMES_THAT_SHOW_A_TREND = 8
_MARGIN_IN_BENDS = 3


class Neighbours:
    def __init__(self, baseline: Baseline, new_items: list[Item], differ: Differ) -> None:
        self._old, self._new_items, self._differ = baseline, new_items, differ
        self._among_old = Differ(baseline.items, baseline.items)
        self._moves = [move for move in _moves(baseline) if len(move) >= _FRAMES_THAT_MUST_AGREE]

    def compare(self, position: float, content: list[int]) -> tuple[int, list[Difference]] | None:
        """The nearest approved frame, and the differences that motion does not explain.

        None if no approved move passes through the position.
        """
        outcomes = [
            self._compare_with_move(move, position, content)
            for move in self._moves
            if move[0][0] < position < move[-1][0]
        ]
        return min(outcomes, key=lambda outcome: len(outcome[1]), default=None)

    def _compare_with_move(
        self, move: list[tuple[float, int]], position: float, content: list[int]
    ) -> tuple[int, list[Difference]]:
        close = _around(move, position, _FRAMES_THAT_MUST_AGREE)
        close.sort(key=lambda each: abs(each[0] - position))
        nearest, *others = (self._old.frames[frame].content for _, frame in close)
        found = self._differ.between(nearest, content)
        unexplained = self._steady_changes(found, nearest, others, content)
        if len(unexplained) < len(found):
            wider = _around(move, position, _FRAMES_THAT_SHOW_A_TREND)
            topics = {each.topic for each in found}  # the differ leaves out what libraries decide
            departures = self._departures(wider, position, content)
            unexplained += [each for each in departures if each.topic in topics]
        return close[0][1], unexplained

    def _steady_changes(
        self,
        found: list[Difference],
        nearest: list[int],
        others: list[list[int]],
        content: list[int],
    ) -> list[Difference]:
        """The differences from the nearest frame, in what the others agree with it about."""
        for other in others:
            if not found:
                break
            moving = {each.topic for each in self._among_old.between(nearest, other)}
            found = [each for each in found if each.topic not in moving]
            if found:
                differing = {each.topic for each in self._differ.between(other, content)}
                found = [each for each in found if each.topic in differing]
        return found

    def _departures(
        self, frames: list[tuple[float, int]], position: float, content: list[int]
    ) -> Iterator[Difference]:
        """Numbers that are off the course which they take through the frames."""
        positions = [each for each, _ in frames]
        nearest = int(np.abs(np.subtract(positions, position)).argmin())
        approved = [_by_kind(self._old.items, self._old.frames[n].content) for _, n in frames]
        for kind, items in _by_kind(self._new_items, content).items():
            if any(len(each.get(kind, [])) != len(items) for each in approved):
                continue
            for index, item in enumerate(items):
                course = [each[kind][index] for each in approved]
                old = course[nearest]
                off_course = {
                    key: value
                    for key, value in item.items()
                    if value != old.get(key)
                    and _is_off_course(
                        positions, [each.get(key) for each in course], position, value
                    )
                }
                if off_course:
                    yield from Differ([old], [old | off_course]).between([0], [0])


def _moves(baseline: Baseline) -> list[list[tuple[float, int]]]:
    """Each stretch in which the position only rises or only falls, as sorted (position, frame)."""
    moves: list[list[tuple[float, int]]] = []
    direction = 0
    for frame in range(1, len(baseline.frames)):
        was, now = baseline.frames[frame - 1].position, baseline.frames[frame].position
        if was is None or now is None:
            return []
        previous, direction = direction, int(np.sign(now - was))
        if direction and direction != previous:
            moves.append([(was, frame - 1)])
        if direction:
            moves[-1].append((now, frame))
    return [sorted(move) for move in moves]


def _around(move: list[tuple[float, int]], position: float, count: int) -> list[tuple[float, int]]:
    start = bisect_left(move, (position, 0)) - count // 2
    start = max(0, min(start, len(move) - count))
    return move[start : start + count]


def _by_kind(items: list[Item], content: list[int]) -> dict[str, list[Item]]:
    grouped: dict[str, list[Item]] = {}
    for number in content:
        grouped.setdefault(items[number]["kind"], []).append(items[number])
    return grouped


def _is_off_course(positions: list[float], course: list[Any], position: float, value: Any) -> bool:
    """Whether a value is further outside its two neighbours than the bends of its course allow."""
    rows = [_numbers_in(each) for each in (*course, value)]
    if not rows[0] or any(len(row) != len(rows[0]) for row in rows):
        return False
    table = np.array(rows, float)
    table = table[:, np.isfinite(table).all(axis=0)]
    old, new, at = table[:-1], table[-1], np.array(positions)[:, np.newaxis]
    share = (at[1:-1] - at[:-2]) / (at[2:] - at[:-2])
    bend = np.abs(old[:-2] + share * (old[2:] - old[:-2]) - old[1:-1]).max(initial=0)
    margin = _MARGIN_IN_BENDS * bend + 1e-6 * np.abs(old).max(initial=0)
    after = bisect_left(positions, position)
    sides = old[after - 1 : after + 1]
    return bool(((new < sides.min(axis=0) - margin) | (new > sides.max(axis=0) + margin)).any())


def _numbers_in(value: Any) -> list[float]:
    if numbers.is_summary(value):
        return [float(each) for each in value.get("values", value.get("sums"))]
    if isinstance(value, list):
        return [number for each in value for number in _numbers_in(each)]
    return [value] if type(value) in (int, float) else []
