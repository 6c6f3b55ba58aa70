"""How Agg moves points onto whole pixels.

A snapped line that moves would jump from pixel to pixel. So a move draws without snapping, and
blends the nudge that each end had. It then starts and ends on the very pixels of the steps.
"""

import numpy as np
from matplotlib.path import Path

from figreel.marks.model import Floats, Pen

_MOST_SNAPPED = 1024


def is_snapped(points: Floats, codes: Floats | None, pen: Pen) -> bool:
    if pen.snap is not None:
        return pen.snap
    if not 0 < len(points) <= _MOST_SNAPPED:
        return False
    with np.errstate(invalid="ignore"):
        is_slanted = (np.abs(np.diff(points, axis=0)) >= 1e-4).all(axis=1)
    if codes is None:
        return not is_slanted.any()
    has_curves = ((codes == Path.CURVE3) | (codes == Path.CURVE4)).any()
    return not (has_curves or (is_slanted & (codes[1:] == Path.LINETO)).any())


def nudge(points: Floats, centre: float = 0.0) -> Floats:
    """What rounds the points to whole pixels, and then adds `centre` to the right and downwards."""
    downwards = points * (1, -1)
    with np.errstate(invalid="ignore"):
        shift = (np.floor(downwards + 0.5 + 1e-9) + centre - downwards) * (1, -1)
    return np.where(np.isfinite(shift), shift, 0.0)


def stroke_nudge(points: Floats, width: float, dpi: float) -> Floats:
    """A line an odd number of pixels wide runs along the middles of pixels."""
    is_odd = int(width * dpi / 72 + 0.5) % 2
    return nudge(points, 0.5 if is_odd else 0.0)
