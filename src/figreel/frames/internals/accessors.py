"""What checks and the Writer need, and matplotlib has no public name for."""

from typing import Any

from matplotlib import text
from matplotlib.axis import Tick


class AlphaAware:
    """For a movie writer."""

    keeps_alpha = False
    """If not, `Animation.save` puts a see-through figure on white."""

    def _supports_transparency(self) -> bool:
        return self.keeps_alpha


def drawn_ticks(axis: Any) -> list[Tick]:
    return list(axis._update_ticks())


def interval_of(animation: Any) -> float:
    """Milliseconds per frame."""
    return float(animation._interval)


def titles(ax: Any) -> list[text.Text]:
    return [ax._left_title, ax.title, ax._right_title]


def figure_titles(figure: Any) -> list[text.Text]:
    return [title for title in (figure._suptitle, figure._supxlabel, figure._supylabel) if title]


def is_annotation_shown(annotation: Any) -> bool:
    """matplotlib leaves one out if the point it refers to is outside the axes."""
    return bool(annotation._check_xy())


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
}
