"""From the matches between points to their blends."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from figreel.marks.state import Group
from figreel.transitions.blends.basic import Blend
from figreel.transitions.blends.points import cloud_blend
from figreel.transitions.clouds import Cloud
from figreel.transitions.effects import Effects, arrivals
from figreel.transitions.hints import Hint
from figreel.transitions.panels import Mover, Side
from figreel.transitions.point_matching import PointSet, match_points


@dataclass(eq=False)
class Points:
    """One cloud of one group."""

    side: Side
    index: int
    group: Group
    cloud: Cloud
    hint: Hint
    mover: Mover


class PointBlends(NamedTuple):
    points: Points
    moving: list[Blend]
    """For new points that come from old ones."""
    moved: int
    alone: Blend | None
    """For those that enter or leave. It takes their presence."""
    left_over: int


def point_blends(
    pairs: Sequence[tuple[Points, Points]], everything: Sequence[Points], dpi: float
) -> Iterator[PointBlends]:
    """`pairs` are the clouds whose groups match."""
    sets = {points: _point_set(points) for points in everything}
    owner = {each: points for points, each in sets.items()}
    old, new = ([sets[points] for points in everything if points.side is side] for side in Side)
    links = match_points([(sets[first], sets[second]) for first, second in pairs], old, new)
    for points in everything:
        own = [link for link in links if link.new is sets[points]]
        moving = [
            cloud_blend(
                owner[link.old].cloud.take(link.old_indexes),
                points.cloud.take(link.new_indexes),
                points.mover,
                points.hint.point_stagger,
            )
            for link in own
        ]
        free = np.flatnonzero(sets[points].is_free)
        alone = _entrance_or_exit(points, free, dpi) if free.size else None
        moved = sum(len(link.new_indexes) for link in own)
        yield PointBlends(points, moving, moved, alone, len(free))


def _point_set(points: Points) -> PointSet:
    places, keys = points.cloud.points, points.hint.point_keys
    if points.side is Side.OLD:
        places = points.mover.carried(places, Side.OLD, 1.0)
    return PointSet(places, keys if keys is not None and len(keys) == len(places) else None)


def _entrance_or_exit(points: Points, free: np.ndarray, dpi: float) -> Blend:
    cloud, hint = points.cloud, points.hint
    effects = Effects(points.group, points.side, points.mover, dpi)
    effect = hint.enter if points.side is Side.NEW else hint.exit
    is_new_end = (
        points.side is Side.NEW and free[0] > 0 and free[0] + len(free) == len(cloud.points)
    )
    if effect is None and points.group.source.kind == "line" and is_new_end:
        return effects.points_along(
            cloud.take(free), arrivals(cloud.points[free[0] - 1 :], cloud)[1:]
        )
    return effects.points(cloud.take(free), effect or "fade", hint.point_stagger)
