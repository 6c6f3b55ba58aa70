"""One line or polygon becoming another."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.path import Path

from figreel.marks.model import Clip, Floats, Marks, PathMark, Shape, same
from figreel.transitions import polylines
from figreel.transitions.blends.basic import Blend, pen_blend
from figreel.transitions.colors import color_blend
from figreel.transitions.forms import PathForm
from figreel.transitions.pacing import mix
from figreel.transitions.panels import Mover, Side

Geometry = Callable[[float, float], Shape]


def path_blend(old: PathForm, new: PathForm, mover: Mover, kind: str) -> Blend | None:
    """None if the two have different numbers of separate pieces."""
    if kind == "band" and (revealing := _band_reveal(old, new, mover)):
        return revealing
    geometry = _growth(old, new, mover) if kind == "line" else None
    geometry = geometry or _point_by_point(old, new, mover, kind) or _morph(old, new, mover)
    if geometry is None:
        return None
    pen = pen_blend(old.mark.pen._replace(snap=False), new.mark.pen._replace(snap=False))
    fill = color_blend(old.mark.fill, new.mark.fill)

    def marks(progress: float, move: float) -> Marks:
        clip = mover.clip_between(old.mark.clip, new.mark.clip, move)
        return (PathMark(pen(progress), clip, geometry(progress, move), fill(progress)),)

    return marks


def _point_by_point(old: PathForm, new: PathForm, mover: Mover, kind: str) -> Geometry | None:
    shape = new.mark.shape
    if old.points.shape != new.points.shape or not same(old.mark.shape.codes, shape.codes):
        return None
    if not np.array_equal(np.isfinite(old.points), np.isfinite(new.points)):
        return None
    if kind == "shape" and _is_twisted(old, new):
        return None

    def geometry(progress: float, move: float) -> Shape:
        points = mover.between(old.points, new.points, progress, move)
        nudge = mix(old.nudge, new.nudge, progress)
        return Shape(points + nudge, shape.codes, None, shape.simplification)

    return geometry


def _is_twisted(old: PathForm, new: PathForm) -> bool:
    """Whether two polygons list their corners from different starts, or in opposite senses."""
    codes = new.mark.shape.codes
    is_polygon = codes is not None and len(codes) > 3 and (codes[1:-1] == Path.LINETO).all()
    if not is_polygon or len(old.points) > 200 or not np.isfinite(old.points).all():
        return False
    first, second = (form.points[:-1] - form.points[:-1].mean(axis=0) for form in (old, new))
    costs = [
        ((np.roll(corners, turn, axis=0) - second) ** 2).sum()
        for corners in (first, first[::-1])
        for turn in range(len(first))
    ]
    return bool(min(costs) < 0.5 * costs[0] - 1)


def _growth(old: PathForm, new: PathForm, mover: Mover) -> Geometry | None:
    """For a line that gains or loses points at its ends. The points that it keeps stay still."""
    if old.mark.shape.codes is not None or new.mark.shape.codes is not None:
        return None
    (first, first_nudge), (second, second_nudge) = _without_end_gaps(old), _without_end_gaps(new)
    first = mover.carried(first, Side.OLD, 1.0)
    if (ahead := polylines.shared_run(first, second)) is not None:
        old_start, new_start = 0, ahead
    elif (behind := polylines.shared_run(second, first)) is not None:
        old_start, new_start = behind, 0
    else:
        return None
    old_stop, new_stop = old_start + len(first), new_start + len(second)
    overlap = min(old_stop, new_stop) - max(old_start, new_start)
    keeps_its_ends = (old_start, old_stop) == (new_start, new_stop)
    if keeps_its_ends or overlap < polylines.LEAST_OVERLAP * min(len(first), len(second)):
        return None
    points, nudges = np.zeros((2, max(old_stop, new_stop), 2))
    points[old_start:old_stop], points[new_start:new_stop] = first, second
    nudges[old_start:old_stop], nudges[new_start:new_stop] = first_nudge, second_nudge
    # The ends may be out of view at the last moment only, so a sliding view counts them all.
    ruler = polylines.Ruler(points, new.mark.clip.box if mover.is_still else None)
    old_tail, old_head = ruler.distance([old_start, old_stop - 1])
    new_tail, new_head = ruler.distance([new_start, new_stop - 1])

    def geometry(progress: float, move: float) -> Shape:
        share = mover.data_share(progress)
        start = ruler.index(mix(old_tail, new_tail, share))
        stop = ruler.index(mix(old_head, new_head, share))
        shown = polylines.cut(mover.carried(points, Side.NEW, move) + nudges, start, stop)
        return Shape(shown, None, None, new.mark.shape.simplification)

    return geometry


def _without_end_gaps(form: PathForm) -> tuple[Floats, Floats]:
    finite = np.flatnonzero(np.isfinite(form.points).all(axis=1))
    kept = slice(finite[0], finite[-1] + 1) if finite.size else slice(0)
    return form.points[kept], form.nudge[kept]


def _morph(old: PathForm, new: PathForm, mover: Mover) -> Geometry | None:
    firsts, seconds = (
        polylines.strokes(form.points + form.nudge, form.mark.shape.codes) for form in (old, new)
    )
    if len(firsts) != len(seconds) or not firsts:
        return None
    pairs = [polylines.resampled(*pair) for pair in zip(firsts, seconds, strict=True)]
    start, stop = (np.vstack(side) for side in zip(*pairs, strict=True))
    runs = [
        polylines.Stroke(points, first.is_closed and second.is_closed)
        for (points, _), first, second in zip(pairs, firsts, seconds, strict=True)
    ]
    codes = polylines.codes_for(runs)
    return lambda progress, move: Shape(mover.between(start, stop, progress, move), codes)


def _comparable(points: Floats) -> Any:
    """One number for each point. The shift keeps round numbers away from where rounding tips."""
    x, y = (points + np.pi).round(3).T
    return x + 1j * y


def _band_reveal(old: PathForm, new: PathForm, mover: Mover) -> Blend | None:
    """A band that gets longer or shorter is uncovered, so that the part it keeps stays still."""
    first, second = mover.carried(old.points, Side.OLD, 1.0), new.points
    if len(first) == len(second) or old.mark.fill != new.mark.fill:
        return None
    if len(first) > len(second):
        short, long, form, side = second, first, old, Side.OLD
    else:
        short, long, form, side = first, second, new, Side.NEW
    if not len(short) or not np.isin(_comparable(short), _comparable(long)).all():
        return None
    spans = [np.array([points.min(axis=0), points.max(axis=0)]) for points in (old.points, second)]

    def marks(progress: float, move: float) -> Marks:
        (left, _), (right, _) = mover.between(spans[0], spans[1], progress, move)
        box, shape = mover.clip_between(old.mark.clip, new.mark.clip, move)
        low, bottom, high, top = box or (-1e5, -1e5, 1e5, 1e5)
        clip = Clip((max(low, left), bottom, max(min(high, right + 1), low, left), top), shape)
        return (form.at(mover.carried(form.points, side, move) + form.nudge, clip),)

    return marks
