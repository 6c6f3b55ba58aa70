"""Where matplotlib meant a contour's label to be, which depends on the width of the label."""

from typing import Any

import numpy as np
from matplotlib.path import Path
from matplotlib.text import Text

from figreel.checks.appearance import Item
from figreel.checks.text_size import has_gaps_for_labels

_SAME_SPOT = 1.5
"""In pixels of the standard drawing."""
_NEAREST_ENDS = 8


def label_spots(ax: Any, room: Any) -> dict[Text, Item]:
    """For each label, its spot: the vertex that it is on, or else the nearest ends of lines.

    A label's place and angle are compared only while its spot stays.
    """
    spots = {}
    for contours in filter(has_gaps_for_labels, ax.collections):
        path: Any = Path.make_compound_path(*contours.get_paths())
        if not len(path.vertices):
            continue
        to_shares = ax.transAxes.inverted()
        points = (contours.get_transform() + to_shares).transform(path.vertices) * room
        starts = np.flatnonzero(path.codes == Path.MOVETO)
        ends = points[np.concatenate([starts, starts - 1])]
        for label in contours.labelTexts:
            place = (label.get_transform() + to_shares).transform(label.get_position()) * room
            is_on_vertex = bool(np.hypot(*(points - place).T).min() < 1e-3)
            nearest = ends[np.argsort(np.hypot(*(ends - place).T))[:_NEAREST_ENDS]]
            spots[label] = {
                "spot": np.round([place] if is_on_vertex else nearest, 2).tolist(),
                "slack": {"place": 2 * _SAME_SPOT, "angle": 5},
                "is on its line": is_on_vertex,
            }
    return spots


def has_other_spot(old: Item, new: Item) -> bool:
    """Whether matplotlib itself put a label elsewhere, so that its old vertex or gap is gone."""
    if "spot" not in old or old["is on its line"] != new.get("is on its line"):
        return False
    distances = np.linalg.norm(np.array(old["spot"])[:2, None] - new["spot"], axis=2)
    return bool(distances.min(axis=1).max() > _SAME_SPOT)
