"""The legend above the panels, and the footnote below them."""

import math
from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.container import Container
from matplotlib.figure import Figure, SubFigure
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.text import Text

from figreel.errors import UsageError
from figreel.layout.sizes import as_list, measure_width, scene_area

_SPACING = {"columnspacing": 1.3, "handletextpad": 0.5, "handlelength": 1.6, "borderaxespad": 0.1}


def legend(fig: Figure | SubFigure, handles: Sequence[Artist | Container] | None = None) -> Legend:
    """Draw one legend above all panels, in as few rows as fit.

    Args:
        fig: The figure.
        handles: What to list, in order. By default everything with a label, each label once.

    Example:
        ax.plot([0, 1], [0, 1], label="model")
        layout.legend(fig)
    """
    entries = _labelled_artists(fig) if handles is None else list(handles)
    if not entries:
        raise UsageError("The legend would be empty. Plot something with label=... first.")
    for rows in range(1, len(entries) + 1):
        columns = math.ceil(len(entries) / rows)
        made = fig.legend(handles=entries, loc="outside upper center", ncols=columns, **_SPACING)
        if made.get_window_extent().width < 0.98 * scene_area(fig).width or columns == 1:
            break
        made.remove()
    # Markers that are small and faint in the plot must still be easy to see here.
    for handle in made.legend_handles:
        if isinstance(handle, Line2D):
            handle.set(alpha=1, markersize=float(Text().get_fontsize()) / 2)
    return made


def footnote(fig: Figure | SubFigure, text: str | Sequence[str], color: str | None = None) -> None:
    """Write small text below the panels, as typed, wrapped to the figure's width.

    Args:
        fig: The figure.
        text: A string, or a list of sentences. Empty text takes no room.
        color: By default, the style's text colour.

    Example:
        layout.footnote(fig, "Error bars show one standard deviation.")
    """
    words = " ".join(as_list(text)).split()
    if not words:
        return
    label = fig.supxlabel("", x=0.015, ha="left", size="small", color=color, parse_math=False)
    lines = [words[0]]
    for word in words[1:]:
        longer = f"{lines[-1]} {word}"
        if measure_width(label, longer) > 0.96 * scene_area(fig).width:
            lines.append(word)
        else:
            lines[-1] = longer
    label.set_text("\n".join(lines))


def _labelled_artists(fig: Figure | SubFigure) -> list[Any]:
    by_label: dict[str, Any] = {}
    for ax in fig.axes:
        for handle, label in zip(*ax.get_legend_handles_labels(), strict=True):
            by_label.setdefault(label, handle)
    return list(by_label.values())
