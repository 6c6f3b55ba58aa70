"""Mixing colours, and how well one reads on another."""

import numpy as np
from matplotlib.colors import to_hex, to_rgb
from matplotlib.typing import ColorType


def contrast(first: ColorType, second: ColorType) -> float:
    """The WCAG contrast ratio, from 1 to 21."""
    rgb = np.array([to_rgb(first), to_rgb(second)])
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    luminance = linear @ (0.2126, 0.7152, 0.0722) + 0.05
    return float(luminance.max() / luminance.min())


def between(start: ColorType, stop: ColorType, share: float) -> str:
    """The colour that is `share` of the way from `start` to `stop`, as hex."""
    return to_hex(
        tuple(np.average([to_rgb(start), to_rgb(stop)], axis=0, weights=[1 - share, share]))
    )
