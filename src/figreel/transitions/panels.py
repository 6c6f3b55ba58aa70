"""Where a point is while the limits, the scale or the box of its axes change.

Blending is done on the page, in shares of the axes' box, so a zoom, a change of scale and a panel
that glides are all one thing. Ticks and data use the same map, and therefore always agree.
"""

import enum
from typing import Any

import numpy as np

from figreel.marks.model import Box, Clip, Floats, Shape, same
from figreel.marks.scales import Scale
from figreel.marks.state import Panel
from figreel.transitions.pacing import mix


class Side(enum.Enum):
    OLD = 0
    NEW = 1


class AxisChange:
    def __init__(self, old: Scale | None, new: Scale | None) -> None:
        self.is_still = old is None or new is None or same(old, new)
        self.zoom = 1.0
        """How many times as far apart two values end up."""
        self.is_affine = True
        self._slope, self._shift = 1.0, 0.0
        if self.is_still or old is None or new is None:
            return
        self._scales = {Side.OLD: (old, new), Side.NEW: (new, old)}
        start, stop = new.shares(np.array([old.low, old.high])).tolist()
        is_alike = old.kind == new.kind != "other"
        self.is_affine = is_alike and bool(np.isfinite(stop - start)) and stop != start
        if self.is_affine:
            self._slope, self._shift = stop - start, start
            self.zoom = abs(self._slope)

    def weight(self, share: Any) -> Any:
        """How much of the new map to take, so that a zoom grows by the same factor all along."""
        if abs(self.zoom - 1) < 1e-6:
            return share
        return (self.zoom**share - 1) / (self.zoom - 1)

    def data_share(self, share: Any) -> Any:
        """How far the limits have gone. Data that keep this pace stay in view."""
        return self.weight(share) * self.zoom ** (1 - share)

    def carried(self, shares: Floats, side: Side, share: float) -> Floats:
        """Where the values are now that one side has at these shares of the axis."""
        if self.is_still:
            return shares
        if not self.is_affine:
            own, other = self._scales[side]
            # A value that the other scale cannot show, such as 0 on a log scale, slides out.
            across = other.shares(own.values(shares))
            across = np.clip(across, np.minimum(shares, 0) - 2, np.maximum(shares, 1) + 2)
        elif side is Side.OLD:
            across = shares * self._slope + self._shift
        else:
            across = (shares - self._shift) / self._slope
        weight = self.weight(share)
        moved: Floats = mix(shares, across, weight if side is Side.OLD else 1 - weight)
        return moved


class PanelChange:
    def __init__(self, old: Panel | None, new: Panel | None) -> None:
        """With a side missing, nothing changes."""
        old, new = old or new, new or old
        self.boxes = {Side.OLD: _corners(old), Side.NEW: _corners(new)}
        self.is_box_still = same(self.boxes[Side.OLD], self.boxes[Side.NEW])
        scales = [panel.scales if panel and panel.scales else (None, None) for panel in (old, new)]
        self.axes = [AxisChange(*pair) for pair in zip(*scales, strict=True)]

    def box(self, share: float) -> Floats:
        corners: Floats = mix(self.boxes[Side.OLD], self.boxes[Side.NEW], share)
        return corners


_NO_CHANGE = AxisChange(None, None)


class Mover:
    """Moves the points of one artist. `move` is how far its panel has got, from 0 to 1."""

    def __init__(self, panel: PanelChange, in_data: tuple[bool, bool]) -> None:
        self.panel = panel
        pairs = zip(panel.axes, in_data, strict=True)
        self._axes = [axis if follows else _NO_CHANGE for axis, follows in pairs]
        self._changing = [index for index, axis in enumerate(self._axes) if not axis.is_still]
        self.is_still = panel.is_box_still and not self._changing

    def carried(self, points: Floats, side: Side, move: float) -> Floats:
        """Where one side's points are now, if their data stay the same."""
        if self.is_still:
            return points
        own, now = self.panel.boxes[side], self.panel.box(move)
        with np.errstate(all="ignore"):
            shares = (points - own[0]) / (own[1] - own[0])
            for index in self._changing:
                shares[..., index] = self._axes[index].carried(shares[..., index], side, move)
            moved: Floats = now[0] + shares * (now[1] - now[0])
        return moved

    def between(self, old: Floats, new: Floats, progress: Any, move: float) -> Floats:
        """Points that are `progress` of the way from old data to new. That may be a column."""
        keeps_pace = not np.ndim(progress) and progress == move
        if self.is_still or (keeps_pace and not self._changing):
            straight: Floats = mix(old, new, progress)
            return straight
        start, stop = self.carried(old, Side.OLD, move), self.carried(new, Side.NEW, move)
        shares = np.hstack([axis.data_share(progress) for axis in self._axes])
        points: Floats = mix(start, stop, shares)
        if keeps_pace:
            # A change of scale has no exact way back for every value, but both ends are known.
            for index in (index for index in self._changing if not self._axes[index].is_affine):
                points[..., index] = mix(old[..., index], new[..., index], move)
        return points

    def data_share(self, progress: float) -> float:
        """The pace of the data along the axis that zooms most."""
        axis = max(self._axes, key=lambda axis: abs(np.log(axis.zoom)))
        return float(axis.data_share(progress))

    def carried_clip(self, clip: Clip, side: Side, move: float) -> Clip:
        if self.panel.is_box_still:
            return clip
        follower = Mover(self.panel, (False, False))
        box, shape = clip
        if box:
            box = _box(follower.carried(np.reshape(box, (2, 2)), side, move))
        if shape:
            shape = Shape(follower.carried(shape.points, side, move), shape.codes)
        return Clip(box, shape)

    def clip_between(self, old: Clip, new: Clip, move: float) -> Clip:
        if same(old, new):
            return new
        nearer, side = (old, Side.OLD) if move < 0.5 else (new, Side.NEW)
        box, shape = self.carried_clip(nearer, side, move)
        if old.box and new.box:
            box = _box(mix(np.array(old.box), np.array(new.box), move))
        if old.shape and new.shape and old.shape.vertices.shape == new.shape.vertices.shape:
            shape = Shape(mix(old.shape.points, new.shape.points, move), new.shape.codes)
        return Clip(box, shape)


def _corners(panel: Panel | None) -> Floats:
    left, bottom, right, top = panel.box if panel else (0, 0, 1, 1)
    return np.array([[left, bottom], [max(right, left + 1e-6), max(top, bottom + 1e-6)]], float)


def _box(corners: Floats) -> Box:
    left, bottom, right, top = corners.ravel().tolist()
    return left, bottom, right, top
