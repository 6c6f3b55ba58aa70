"""A histogram that changes its bins. Over each stretch of x, the height goes from old to new."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from figreel.marks.model import CLEAR, Clip, Collection, Floats, Marks, Outlines, PathMark, Shape
from figreel.marks.opacity import faded
from figreel.transitions.blends.basic import Blend
from figreel.transitions.colors import colors_blend
from figreel.transitions.forms import NO_OFFSETS, NO_TRANSFORMS, PathForm
from figreel.transitions.pacing import mix
from figreel.transitions.panels import Mover, Side


class Bins:
    """Bars in the new state's pixels, turned so that they stand along x."""

    def __init__(self, bars: Sequence[PathForm], mover: Mover, side: Side, direction: int) -> None:
        self.order = [0, 1] if direction == 1 else [1, 0]
        corners = np.array([bar.points[[0, 2]] for bar in bars])
        nudges = np.array([bar.nudge[[0, 2]] for bar in bars])
        carried = mover.carried(corners, side, 1.0)[..., self.order]
        by_place = np.argsort(carried[:, 0, 0] + carried[:, 1, 0], kind="stable")
        self.bars = [bars[index] for index in by_place]
        self.spans = np.sort(carried[by_place, :, 0], axis=1)
        self.heights = corners[by_place][..., self.order][..., 1]
        """The base and the top of each, in its own state's pixels."""
        self.nudges = nudges[by_place][..., self.order]

    @property
    def is_histogram(self) -> bool:
        gaps = self.spans[1:, 0] - self.spans[:-1, 1]
        return len(self.bars) > 1 and bool(np.abs(gaps).max() < 1e-3)

    def is_shifted_by(self, mover: Mover) -> bool:
        """Whether the bars move sideways on the page."""
        across = self.order[0]
        corners = self.bars[0].points
        return not np.allclose(mover.carried(corners, Side.NEW, 0)[:, across], corners[:, across])

    def index_at(self, places: Floats) -> tuple[Any, Any]:
        """The nearest bar to each place, and whether it covers that place."""
        index = np.clip(np.searchsorted(self.spans[:, 1], places), 0, len(self.bars) - 1)
        return index, (self.spans[index, 0] <= places) & (places <= self.spans[index, 1])


def are_rebinned(old: Bins, new: Bins) -> bool:
    if not (old.is_histogram and new.is_histogram):
        return False
    first, second = (np.unique((bins.spans + np.pi).round(2)) for bins in (old, new))
    return not (np.isin(first, second).all() and _is_run(first, second)) and not (
        np.isin(second, first).all() and _is_run(second, first)
    )


def _is_run(some: Floats, edges: Floats) -> bool:
    """Whether the edges that both have follow one another, as when bins are only added."""
    return bool(((some[0] <= edges) & (edges <= some[-1])).sum() == len(some))


def rebinning(old: Bins, new: Bins, mover: Mover) -> Blend:
    edges = np.unique(np.concatenate([old.spans, new.spans]).round(4))
    middles = (edges[:-1] + edges[1:]) / 2
    sides = [(bins, *bins.index_at(middles)) for bins in (old, new)]
    # Where a side has no bar, its height is nothing.
    heights = [
        np.where(covers[:, None], bins.heights[index], bins.heights[index][:, :1])
        for bins, index, covers in sides
    ]
    nudges = [bins.nudges[index][..., 1] for bins, index, _ in sides]
    fills = colors_blend(*(np.array([b.bars[i].mark.fill for i in index]) for b, index, _ in sides))
    first, second, order = old.bars[0].mark, new.bars[0].mark, new.order

    def on_page(across: Floats, along: Floats) -> Floats:
        return np.stack(np.broadcast_arrays(across, along), axis=-1)[..., order]

    def marks(progress: float, move: float) -> Marks:
        across = mover.carried(on_page(edges, edges), Side.NEW, move)[:, order[0]].round()
        start, stop = (on_page(each, each) for each in heights)
        along = mover.between(start, stop, progress, move)[..., order[1]] + mix(
            nudges[0], nudges[1], progress
        )
        clip = mover.clip_between(first.clip, second.clip, move)
        left, right, (base, top) = across[:-1], across[1:], along.T
        pieces = on_page(
            np.column_stack([left, right, right, left]), np.column_stack([base, base, top, top])
        )
        outlines = Outlines(pieces.reshape(-1, 2), np.full(len(pieces), 4), (None,) * len(pieces))
        none = np.empty((0, 4))
        pen = (first if progress < 0.5 else second).pen._replace(snap=False)
        placing = NO_TRANSFORMS, None, NO_OFFSETS
        looks: tuple[Any, ...] = fills(progress), none, np.zeros(1), (), np.array([True]), None
        shown: Marks = (Collection(pen, clip, outlines, *placing, *looks),)
        for (bins, index, covers), presence in zip(sides, (1 - progress, progress), strict=True):
            borders = [
                _border(bar, pieces[covers & (index == number)], clip, order)
                for number, bar in enumerate(bins.bars)
                if bar.mark.pen.color[3] and bar.mark.pen.width
            ]
            shown += faded(tuple(borders), presence)
        return shown

    return marks


def _border(bar: PathForm, pieces: Floats, clip: Clip, order: list[int]) -> PathMark:
    """The edge of one bar, around the pieces that it is cut into for now."""
    ring = np.vstack([pieces[:, :2].reshape(-1, 2), pieces[::-1, 2:].reshape(-1, 2)])
    # The pieces have their sides on whole pixels. A thin edge runs half a pixel from there.
    centring = np.zeros(2)
    centring[order[0]] = ((bar.points[0] + bar.nudge[0])[order[0]].round(3) % 1) * (1, -1)[order[0]]
    pen = bar.mark.pen._replace(snap=False, hatch=None)
    return PathMark(pen, clip, Shape(np.vstack([ring, ring[:2]]) + centring), CLEAR)
