"""Headings, legends and notes that fit whatever shape and text size they get.

They may hold units from a user's file, so none is read as mathtext.
"""

from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.text import Text
from matplotlib.transforms import Bbox


def em(fig: Figure | SubFigure) -> float:
    """The size of ordinary text, in pixels."""
    return float(Text().get_fontsize()) * fig.dpi / 72


def room_of(fig: Figure | SubFigure) -> Bbox:
    """What the scene has of the figure, in pixels. Captions and margins take the rest."""
    return Bbox.unit().transformed(fig.transSubfigure)


def rough_width(ax: Axes) -> float:
    """A little less than the axes will have, in pixels, before the layout has run."""
    spec = ax.get_subplotspec()
    assert spec
    ratios: Any = spec.get_gridspec().get_width_ratios() or [1]
    share = sum(ratios[column] for column in spec.colspan) / sum(ratios)
    shares_ticks = len(ax.get_shared_y_axes().get_siblings(ax)) > 1
    margins = (4.5 * share + 1 if shares_ticks else 5.2) * em(ax.figure)
    return float(room_of(ax.figure).width * share - margins)


def width_of(label: Text, words: str) -> float:
    label.set_text(words)
    return float(label.get_window_extent().width)


class Heading:
    """Phrases above a panel. They break into lines the same way for every variant shown."""

    def __init__(self, ax: Axes, variants: Sequence[Sequence[str]], spans: bool = False) -> None:
        """With `spans` it may run on over the panel to its right."""
        self._title = ax.set_title("", loc="left", parse_math=False)
        longest = [max(phrases, key=len) for phrases in zip(*variants, strict=True)]
        room = room_of(ax.figure).width - 5 * em(ax.figure) if spans else rough_width(ax)
        widest = max(width_of(self._title, phrase) for phrase in longest)
        if widest > room:
            self._title.set_fontsize(float(self._title.get_fontsize()) * max(room / widest, 0.75))
        self._joints, line = [], longest[0]
        for phrase in longest[1:]:
            fits = width_of(self._title, f"{line} · {phrase}") <= room
            self._joints.append(" · " if fits else "\n")
            line = f"{line} · {phrase}" if fits else phrase
        self.show(variants[0])

    def show(self, phrases: Sequence[str]) -> None:
        rest = (joint + phrase for joint, phrase in zip(self._joints, phrases[1:], strict=True))
        self._title.set_text(phrases[0] + "".join(rest))


def headings(axes: Sequence[Axes], phrases: Sequence[Sequence[str]]) -> None:
    """One heading each, all broken alike."""
    for ax, own in zip(axes, phrases, strict=True):
        Heading(ax, phrases).show(own)


def legend(fig: Figure | SubFigure, handles: Sequence[Artist]) -> Any:
    """Above the panels, in as few rows as fit."""
    spacing = {
        "columnspacing": 1.3,
        "handletextpad": 0.5,
        "handlelength": 1.6,
        "borderaxespad": 0.1,
    }
    for rows in range(1, len(handles) + 1):
        columns = -(-len(handles) // rows)
        made = fig.legend(handles=handles, loc="outside upper center", ncols=columns, **spacing)
        if made.get_window_extent().width < 0.98 * room_of(fig).width or columns == 1:
            break
        made.remove()
    for handle in made.legend_handles:  # faint dots in a crowd are solid in the key
        if handle is not None and hasattr(handle, "set_markersize"):
            handle.set(alpha=1, markersize=float(Text().get_fontsize()) / 2)
    return made


def footnote(fig: Figure | SubFigure, sentences: Sequence[str], color: str) -> None:
    if not sentences:
        return
    look: dict[str, Any] = {"size": "small", "color": color, "parse_math": False}
    label = fig.supxlabel("", x=0.015, ha="left", **look)
    lines = [""]
    for word in " ".join(sentences).split():
        if width_of(label, f"{lines[-1]} {word}") > 0.96 * room_of(fig).width:
            lines.append(word)
        else:
            lines[-1] = f"{lines[-1]} {word}".lstrip()
    label.set_text("\n".join(lines))


def listed(numbers: Sequence[int]) -> str:
    """ "4", "7 to 10" or "2, 4 and 5"."""
    if len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"{numbers[0]} to {numbers[-1]}"
    *rest, last = map(str, numbers)
    return f"{', '.join(rest)} and {last}" if rest else last
