"""Finding room for a label among what a panel shows. All lengths are in pixels."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection, PolyCollection
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from figreel.layout.sizes import em

_DIRECTIONS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])


def text_box(label: Text) -> Bbox:
    """The extent of the text alone, without an annotation's line."""
    label.get_window_extent()  # makes an annotation work out its position
    return Text.get_window_extent(label)


class FreeSpace:
    """A grid of small cells over a panel. Cells with anything but `label` in them are taken."""

    def __init__(self, ax: Axes, label: Text) -> None:
        self._em = em(ax.figure)
        self._cell, self._corner = self._em / 4, ax.bbox.p0
        shape = np.maximum(np.array(ax.bbox.size) // self._cell, 1).astype(int)
        taken = np.zeros(shape, np.int64)
        for points in (*self._lines(ax), *self._collections(ax), *self._boxes(ax, label)):
            cells = (points[np.isfinite(points).all(axis=1)] - self._corner) // self._cell
            cells = cells[((cells >= 0) & (cells < shape)).all(axis=1)].astype(int)
            taken[cells[:, 0], cells[:, 1]] = 1
        # A summed-area table: four of its entries give the count in any rectangle.
        self._sums = np.pad(taken.cumsum(axis=0).cumsum(axis=1), (1, 0))

    def best_spot(self, size: Any, target: Any) -> tuple[int, Any]:
        """For text of this size near `target`: its overlap (0 if it fits) and its centre."""
        sums = self._sums
        wanted = np.ceil((size + 0.9 * self._em) / self._cell).astype(int)
        across, up = np.minimum(wanted, np.array(sums.shape) - 1)
        covered = (
            sums[across:, up:] - sums[:-across, up:] - sums[across:, :-up] + sums[:-across, :-up]
        )
        corners = np.moveaxis(np.indices(covered.shape), 0, -1)
        centres = (corners + np.array([across, up]) / 2) * self._cell
        apart = np.abs(centres + self._corner - target)
        gap = np.hypot(*np.moveaxis(np.maximum(apart - size / 2, 0), -1, 0))
        # Cover nothing; then leave a gap of 1.5 ems, so that the line shows; then be near.
        cost = 1e6 * covered + np.abs(gap - 1.5 * self._em) + 0.1 * apart.sum(axis=-1)
        best = np.unravel_index(cost.argmin(), cost.shape)
        cells_outside = int((wanted - (across, up)).sum())
        return int(covered[best]) + 1000 * cells_outside, centres[best] + self._corner

    def _lines(self, ax: Axes) -> Iterator[Any]:
        for line in ax.lines:
            points = line.get_transform().transform(line.get_xydata())
            if line.get_linestyle() != "None":
                yield self._points_along(line.get_transform().transform(line.get_path().vertices))
            has_markers = line.get_marker() != "None"
            radius = line.get_markersize() / 2 * ax.figure.dpi / 72 if has_markers else 0
            yield from (points + radius * direction for direction in _DIRECTIONS)

    def _collections(self, ax: Axes) -> Iterator[Any]:
        """Scatter plots, error bars and the outlines of filled bands."""
        for each in ax.collections:
            if isinstance(each, PathCollection):
                points = each.get_offset_transform().transform(
                    np.ma.filled(each.get_offsets(), np.nan)
                )
                radius = np.sqrt(np.max(each.get_sizes(), initial=0)) / 2 * ax.figure.dpi / 72
                yield from (points + radius * direction for direction in _DIRECTIONS)
            elif isinstance(each, LineCollection | PolyCollection):
                for path in each.get_paths():
                    yield self._points_along(each.get_transform().transform(path.vertices))

    def _boxes(self, ax: Axes, label: Text) -> Iterator[Any]:
        boxes = [patch.get_window_extent() for patch in ax.patches]
        boxes += [text_box(text) for text in ax.texts if text is not label]
        if legend := ax.get_legend():
            boxes.append(legend.get_window_extent())
        for whole in boxes:
            if box := Bbox.intersection(whole, ax.bbox):
                grid = np.mgrid[box.x0 : box.x1 : self._cell, box.y0 : box.y1 : self._cell]
                yield grid.reshape(2, -1).T

    def _points_along(self, corners: Any) -> Any:
        """Points on the line through `corners`, about two to a cell."""
        starts, steps = corners[:-1], np.diff(corners, axis=0)
        lengths = np.nan_to_num(np.hypot(*steps.T), posinf=0)
        counts = np.minimum(lengths / self._cell * 2 + 1, 2000).astype(int)
        segment = np.repeat(np.arange(len(steps)), counts)
        number_in_segment = np.arange(len(segment)) - np.repeat(counts.cumsum() - counts, counts)
        shares = number_in_segment / counts[segment]
        return starts[segment] + shares[:, None] * steps[segment]
