"""Blending colours in OKLab, where the way from one to another does not pass through mud.

The matrices are those that Björn Ottosson published with the colour space.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from figreel.marks.model import Color, Floats, same
from figreel.transitions.pacing import mix

_RGB_TO_CONES = np.array(
    [
        [0.4122214708, 0.5363325363, 0.0514459929],
        [0.2119034982, 0.6806995451, 0.1073969566],
        [0.0883024619, 0.2817188376, 0.6299787005],
    ]
)
_CONES_TO_RGB = np.linalg.inv(_RGB_TO_CONES).round(10)


def color_blend(first: Color, second: Color) -> Callable[[float], Color]:
    if first == second:
        return lambda share: first
    if first[:3] == second[:3] or not (first[3] and second[3]):
        red, green, blue, _ = first if first[3] else second
        return lambda share: (red, green, blue, mix(first[3], second[3], share))
    return lambda share: _between(first, second, share)


def colors_blend(first: Floats, second: Floats) -> Callable[[Any], Floats]:
    """For rows of RGBA. A side with no rows is clear. The share may be a column of shares."""
    if same(first, second):
        return lambda share: first
    if not len(first):
        first = second * (1, 1, 1, 0)
    if not len(second):
        second = first * (1, 1, 1, 0)
    if len(first) != len(second):
        count = max(len(first), len(second))
        first, second = np.resize(first, (count, 4)), np.resize(second, (count, 4))
    # A clear colour has no hue to start from.
    start = _to_blending_space(np.where(first[:, 3:] > 0, first, second * (1, 1, 1, 0)))
    stop = _to_blending_space(np.where(second[:, 3:] > 0, second, first * (1, 1, 1, 0)))
    return lambda share: _from_blending_space(mix(start, stop, share))


@lru_cache(maxsize=256)
def _between(first: Color, second: Color, share: float) -> Color:
    red, green, blue, alpha = colors_blend(np.array([first]), np.array([second]))(share)[0].tolist()
    return red, green, blue, alpha


# OKLab is a linear map of the cube roots of the cones' responses, so a straight line between two
# colours is the same in both, and that last map can be left out.


def _to_blending_space(rgba: Floats) -> Floats:
    rgb = np.clip(np.nan_to_num(rgba[:, :3]), 0, 1)
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return np.column_stack([np.cbrt(_times(_RGB_TO_CONES, linear)), rgba[:, 3]])


def _from_blending_space(values: Floats) -> Floats:
    roots = values[:, :3]
    linear = np.clip(_times(_CONES_TO_RGB, roots * roots * roots), 0, 1)
    rgb = np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)
    return np.column_stack([np.clip(rgb, 0, 1), values[:, 3]])


def _times(matrix: Floats, rows: Floats) -> Floats:
    """Not a matrix product, whose last bits follow the machine's BLAS."""
    return rows[:, :1] * matrix[:, 0] + rows[:, 1:2] * matrix[:, 1] + rows[:, 2:] * matrix[:, 2]
