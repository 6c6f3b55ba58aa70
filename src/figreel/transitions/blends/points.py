"""Points that move to other places, sizes and colours."""

from dataclasses import replace
from typing import Any

import numpy as np

from figreel.marks.model import Marks, Shape, same
from figreel.transitions.blends.basic import Blend
from figreel.transitions.clouds import Cloud
from figreel.transitions.colors import colors_blend
from figreel.transitions.pacing import mix, steady_opacity
from figreel.transitions.panels import Mover


def staggered(progress: float, count: int, stagger: float) -> Any:
    """A column with each point's own progress, or the number itself if they all go together."""
    if not stagger or count < 2:
        return progress
    linear = np.clip((progress - np.linspace(0, stagger, count)[:, None]) / (1 - stagger), 0, 1)
    return linear * linear * (3 - 2 * linear)


def cloud_blend(old: Cloud, new: Cloud, mover: Mover, stagger: float = 0.0) -> Blend:
    """The two clouds have the same points in the same order."""
    fills, edges = colors_blend(old.fills, new.fills), colors_blend(old.edges, new.edges)
    hatches = colors_blend(old.hatches, new.hatches)
    is_one_shape = len(old.shapes) == len(new.shapes) == 1
    can_morph = is_one_shape and _are_alike(old.shapes[0], new.shapes[0])
    keeps_shapes = can_morph or same(old.shapes, new.shapes)
    keeps_hatch = old.mark.pen.hatch == new.mark.pen.hatch
    is_stamped = old.is_stamped and new.is_stamped and not stagger

    def marks(progress: float, move: float) -> Marks:
        own = staggered(progress, len(new.points), stagger)
        points = mover.between(old.points, new.points, own, move)
        # Stamps land on whole pixels anyway.
        points += (0.5, -0.5) if is_stamped else mix(old.nudge, new.nudge, own)
        clip = mover.clip_between(old.mark.clip, new.mark.clip, move)
        looks: dict[str, Any] = {
            "sizes": mix(old.sizes, new.sizes, np.ravel(own)),
            "widths": mix(old.widths, new.widths, np.ravel(own)),
            "fills": fills(own),
            "edges": edges(own),
            "hatches": hatches(own),
        }
        if can_morph:
            outline = mix(old.shapes[0].vertices, new.shapes[0].vertices, progress)
            looks["shapes"] = (Shape(outline, new.shapes[0].codes),)
        if keeps_shapes and keeps_hatch:
            nearer = old if progress < 0.5 else new
            return (replace(nearer, **looks).at(points, clip),)
        sides = (old, 1 - progress), (new, progress)
        return tuple(
            replace(cloud, **looks).dimmed(steady_opacity(presence)).at(points, clip)
            for cloud, presence in sides
        )

    return marks


def _are_alike(first: Shape, second: Shape) -> bool:
    """One shape, apart from what snapping did to it."""
    if first.vertices.shape != second.vertices.shape or not same(first.codes, second.codes):
        return False
    return bool(np.abs(first.vertices - second.vertices).max(initial=0) < 0.5)
