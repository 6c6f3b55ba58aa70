"""What checks and the Writer need, and matplotlib has no quick public way to get.

These run on every version of matplotlib, so none may fail where a private name has gone.
"""

from typing import Any

from matplotlib import text
from matplotlib.axis import Tick


class AlphaAware:
    """A base for a movie writer, which tells matplotlib whether the file can be transparent."""

    keeps_alpha = False
    """If not, `Animation.save` puts a see-through figure on white."""

    def _supports_transparency(self) -> bool:
        return self.keeps_alpha


def drawn_ticks(axis: Any) -> list[Tick]:
    if hasattr(axis, "_update_ticks"):
        return list(axis._update_ticks())
    axis.get_majorticklabels()  # which places and labels all the ticks
    low, high = sorted(axis.get_view_interval())
    margin = (high - low) * 1e-10
    ticks = [*axis.get_major_ticks(), *axis.get_minor_ticks()]
    return [tick for tick in ticks if low - margin <= tick.get_loc() <= high + margin]


def interval_of(animation: Any) -> float:
    """Milliseconds per frame."""
    # The timer is public, but an animation that has ended no longer has one.
    return float(getattr(animation, "_interval", None) or animation.event_source.interval)


def titles(ax: Any) -> list[text.Text]:
    """On the left, in the centre and on the right."""
    # Only the centre title has a public name. The other two follow it among the children.
    children = ax.get_children()
    start = children.index(ax.title)
    centre, left, right = children[start : start + 3]
    return [left, centre, right]


def figure_titles(figure: Any) -> list[text.Text]:
    titles = (getattr(figure, name, None) for name in ("_suptitle", "_supxlabel", "_supylabel"))
    return [title for title in titles if title]


def is_annotation_shown(annotation: Any) -> bool:
    """matplotlib leaves one out if the point it refers to is outside the axes."""
    if hasattr(annotation, "_check_xy"):
        return bool(annotation._check_xy())
    # An annotation that is left out gives the unit box as its extent.
    return bool(annotation.get_window_extent().bounds != (0, 0, 1, 1))


def hidden_settings(artist: Any) -> dict[str, Any]:
    """Settings that a user chose, by the names that a failed check gives them."""
    state = vars(artist)
    return {name: state[key] for key, name in _HIDDEN_SETTINGS.items() if key in state}


_HIDDEN_SETTINGS = {
    "_unscaled_dash_pattern": "dashes",
    "_loc_real": "place",
    "_ncols": "columns",
    "_posA_posB": "ends",
    "_nbins": "most ticks",
    "_multialignment": "alignment of lines",
    "_offsets3d": "points",
    "_gc": "look",
    "_offset": "offset",
    "_linespacing": "line spacing",
    "_autoFontsize": "fitted font",
}
