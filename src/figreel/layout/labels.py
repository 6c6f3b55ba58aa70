"""Labels that choose their place once the layout is known."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Annotation

from figreel.authoring.figure import after_layout
from figreel.errors import UsageError
from figreel.layout.free_space import FreeSpace, text_box
from figreel.layout.sizes import as_list, em

_COMMON: dict[str, Any] = {
    "textcoords": "offset points",
    "parse_math": False,
    "annotation_clip": False,
    "va": "center",
}


def end_labels(ax: Axes, labels: Sequence[tuple[float, str, str]]) -> list[Annotation]:
    """Name curves in the panel's right margin. Labels that would touch move apart.

    Args:
        ax: The panel. Plot and set its limits first.
        labels: For each curve, its last y value, its text and its colour.

    Example:
        layout.end_labels(ax, [(0.31, "training", "black"), (0.33, "test", "teal")])
    """
    if not labels:
        return []
    low, high = sorted(ax.get_ylim())
    margin = ax.get_yaxis_transform()
    made = [
        ax.annotate(
            text, (1, np.clip(y, low, high)), (4, 0), xycoords=margin, color=color, **_COMMON
        )
        for y, text, color in labels
    ]

    def spread() -> None:
        wanted = np.array([ax.transData.transform((1, label.xy[1]))[1] for label in made])
        order = np.argsort(wanted, kind="stable")
        gap = 1.25 * em(ax.figure)
        # With the gaps below each label taken off, labels are apart if their heights never fall.
        gaps_below = gap * np.arange(len(made))
        packed = wanted[order] - gaps_below
        pushed_up = np.maximum.accumulate(packed)
        pushed_down = np.minimum.accumulate(packed[::-1])[::-1]
        lowest, highest = ax.bbox.y0 + gap / 3, ax.bbox.y1 - gap / 3 - gaps_below[-1]
        heights = np.clip((pushed_up + pushed_down) / 2, lowest, highest) + gaps_below
        for index, height in zip(order, heights, strict=True):
            made[index].xyann = 4, (height - wanted[index]) * 72 / ax.figure.dpi

    _after_layout(ax, spread)
    return made


def point_label(
    ax: Axes,
    point: tuple[float, float],
    text: str | Sequence[str],
    color: str | None = None,
    *,
    arrow: str = "-",
    prepare: Callable[[], object] | None = None,
) -> Annotation:
    """Label a point from the nearest free space in the panel, with a line to the point.

    Args:
        ax: The panel.
        point: Its x and y, in data coordinates.
        text: The label, or several from long to short. The first that fits is used.
        color: By default, the style's text colour.
        arrow: A matplotlib arrow style, such as "-|>". By default a plain line.
        prepare: Called just before the place is chosen. In an animation, use it to draw the
            moment that the label must keep clear of.

    Example:
        layout.point_label(ax, (0.5, 0.9), ["highest value: 0.9", "highest"])
    """
    wordings = as_list(text)
    if not wordings:
        raise UsageError("point_label needs some text, not an empty list.")
    color = color or mpl.rcParams["text.color"]
    line = {"arrowstyle": arrow, "color": color, "linewidth": 0.9, "shrinkA": 1}
    line["shrinkB"] = 6 if arrow == "-" else 0  # a plain line stops short of the point's marker
    label = ax.annotate(
        wordings[0],
        point,
        (0, 0),
        arrowprops=line,
        color=color,
        ha="center",
        in_layout=False,
        **_COMMON,
    )

    def place() -> None:
        if prepare is not None:
            prepare()
        was_visible = label.get_visible()
        label.set_visible(True)  # hidden text has no size
        space = FreeSpace(ax, label)
        target = ax.transData.transform((ax.convert_xunits(point[0]), ax.convert_yunits(point[1])))
        candidates = []
        for wording, size in product(wordings, ("medium", "small")):
            label.set(text=wording, fontsize=size)
            overlap, centre = space.best_spot(text_box(label).size, target)
            candidates.append((overlap, centre, size, wording))
            if overlap == 0:
                break
        _, centre, size, wording = min(candidates, key=lambda candidate: candidate[0])
        label.set(text=wording, fontsize=size, visible=was_visible)
        label.xyann = tuple((centre - target) * 72 / ax.figure.dpi)

    _after_layout(ax, place)
    return label


def _after_layout(ax: Axes, callback: Callable[[], None]) -> None:
    whole_figure: Any = ax.get_figure(root=True)  # ax.figure may be a subfigure
    after_layout(whole_figure, callback)
