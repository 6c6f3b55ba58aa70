"""Labels that find their own place once the layout is known, under any seed or style."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Annotation, Text
from matplotlib.transforms import Bbox

from figreel import after_layout

from .words import em

_PLAIN: dict[str, Any] = {"textcoords": "offset points", "parse_math": False}


def end_labels(ax: Axes, labels: Sequence[tuple[float, str, str]]) -> list[Annotation]:
    """Each (height, words, colour) in the right margin, moved apart where they would touch."""
    low, high = ax.get_ylim()
    where: dict[str, Any] = {
        "xycoords": ax.get_yaxis_transform(),
        "annotation_clip": False,
        "va": "center",
    }
    made = [
        ax.annotate(words, (1, np.clip(y, low, high)), (4, 0), color=color, **where, **_PLAIN)
        for y, words, color in labels
    ]

    def spread() -> None:
        wanted = np.array([ax.transData.transform((1, label.xy[1]))[1] for label in made])
        order = np.argsort(wanted, kind="stable")
        gap = 1.25 * em(ax.figure)
        stack = gap * np.arange(len(made))
        lowest = wanted[order] - stack
        # Halfway between pushing all up and pushing all down.
        even = (np.maximum.accumulate(lowest) + np.minimum.accumulate(lowest[::-1])[::-1]) / 2
        heights = np.clip(even, ax.bbox.y0 + gap / 3, ax.bbox.y1 - gap / 3 - stack[-1]) + stack
        for index, height in zip(order, heights, strict=True):
            made[index].xyann = 4, (height - wanted[index]) * 72 / ax.figure.dpi

    after_layout(ax.figure, spread)  # type: ignore[arg-type]
    return made


def point_label(
    ax: Axes,
    point: tuple[float, float],
    wordings: Sequence[str],
    color: str,
    *,
    arrow: str = "-",
    prepare: Callable[[], object] = lambda: None,
) -> Annotation:
    """The first wording that fits a gap, in the gap nearest `point`, with a line to it.

    `prepare` draws whatever else the label must keep clear of.
    """
    line = {"arrowstyle": arrow, "color": color, "linewidth": 0.9, "shrinkA": 1}
    line["shrinkB"] = 6 if arrow == "-" else 0
    look: dict[str, Any] = {"color": color, "ha": "center", "va": "center", "in_layout": False}
    label = ax.annotate(
        wordings[0], point, (0, 0), arrowprops=line, annotation_clip=False, **look, **_PLAIN
    )

    def place() -> None:
        prepare()
        was_visible = label.get_visible()
        label.set_visible(True)
        taken = _Crowding(ax, label)
        target = ax.transData.transform(point)
        spots = []
        for size, words in ((s, w) for w in wordings for s in ("medium", "small")):
            label.set(text=words, fontsize=size)
            extent = _text_box(label).size
            spots.append((*taken.best_spot(extent, target), size, words))
            if not spots[-1][0]:
                break
        _, centre, size, words = min(spots, key=lambda spot: spot[0])
        label.set(text=words, fontsize=size, visible=was_visible)
        label.xyann = tuple((centre - target) * 72 / ax.figure.dpi)

    after_layout(ax.figure, place)  # type: ignore[arg-type]
    return label


def _text_box(label: Annotation) -> Bbox:
    """The extent of the words, without their line."""
    label.get_window_extent()  # moves the words to their place
    return Text.get_window_extent(label)


class _Crowding:
    """Which parts of a panel hold curves, points or other labels, on a grid of small cells."""

    def __init__(self, ax: Axes, own: Annotation) -> None:
        self._em = em(ax.figure)
        self._cell, self._corner = self._em / 4, ax.bbox.p0
        cells = np.maximum(np.array(ax.bbox.size) // self._cell, 1).astype(int)
        taken = np.zeros(cells, np.int64)
        for points in self._ink(ax, own):
            cells = (points[np.isfinite(points).all(axis=1)] - self._corner) // self._cell
            cells = cells[((cells >= 0) & (cells < taken.shape)).all(axis=1)].astype(int)
            taken[cells[:, 0], cells[:, 1]] = 1
        self._sums = np.pad(taken.cumsum(axis=0).cumsum(axis=1), (1, 0))

    def best_spot(self, extent: Any, target: Any) -> tuple[int, Any]:
        """How many taken cells the best spot covers, and its centre."""
        sums = self._sums
        wanted = np.ceil((extent + 0.9 * self._em) / self._cell).astype(int)
        across, up = np.minimum(wanted, np.array(sums.shape) - 1)
        covered = (
            sums[across:, up:] - sums[:-across, up:] - sums[across:, :-up] + sums[:-across, :-up]
        )
        centres = (
            np.moveaxis(np.indices(covered.shape), 0, -1) + np.array([across, up]) / 2
        ) * self._cell
        apart = np.abs(centres + self._corner - target)
        gap = np.hypot(*np.moveaxis(np.maximum(apart - extent / 2, 0), -1, 0))
        # Near, but with room for a line long enough to see.
        cost = 1e6 * covered + np.abs(gap - 1.5 * self._em) + 0.1 * apart.sum(axis=-1)
        best = np.unravel_index(cost.argmin(), cost.shape)
        too_large = int((wanted - (across, up)).sum())
        return int(covered[best]) + 1000 * too_large, centres[best] + self._corner

    def _ink(self, ax: Axes, own: Annotation) -> list[Any]:
        ink = []
        for line in ax.lines:
            points = line.get_transform().transform(line.get_xydata())
            if line.get_linestyle() != "None" and len(points) > 1:
                ink.append(self._along(points))
            radius = line.get_markersize() / 2 * ax.figure.dpi / 72 * (line.get_marker() != "None")
            ink += [points + radius * np.array(way) for way in ((1, 0), (0, 1), (-1, 0), (0, -1))]
        boxes = [bar.get_window_extent() for bar in ax.patches]
        boxes += [_text_box(t) for t in ax.texts if t is not own and isinstance(t, Annotation)]
        for box in filter(None, (Bbox.intersection(box, ax.bbox) for box in boxes)):
            grid = np.mgrid[box.x0 : box.x1 : self._cell, box.y0 : box.y1 : self._cell]
            ink.append(grid.reshape(2, -1).T)
        return ink

    def _along(self, points: Any) -> Any:
        starts, steps = points[:-1], np.diff(points, axis=0)
        lengths = np.nan_to_num(np.hypot(*steps.T), posinf=0)
        counts = np.minimum(lengths / self._cell * 2 + 1, 2000).astype(int)
        which = np.repeat(np.arange(len(steps)), counts)
        shares = (np.arange(len(which)) - np.repeat(counts.cumsum() - counts, counts)) / counts[
            which
        ]
        return starts[which] + shares[:, None] * steps[which]
