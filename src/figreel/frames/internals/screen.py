"""Undoing what a high-resolution screen does to a figure."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from matplotlib.animation import Animation
from matplotlib.figure import Figure

from figreel.frames.override import override


@contextmanager
def without_pixel_ratio(subject: object) -> Iterator[None]:
    """Give a figure, or an animation's, the dpi that it had before its window multiplied it."""
    figure = getattr(subject, "_fig", None) if isinstance(subject, Animation) else subject
    if not isinstance(figure, Figure) or figure.dpi == (own_dpi := _own_dpi(figure)):
        yield
        return
    screen_dpi = figure.dpi
    with override(figure.canvas, manager=None):  # or its window would be resized
        figure.set_dpi(own_dpi)
        try:
            yield
        finally:
            figure.set_dpi(screen_dpi)


def _own_dpi(figure: Figure) -> float:
    ratio = figure.canvas.device_pixel_ratio
    original: float = getattr(figure, "_original_dpi", figure.dpi / ratio)
    # If it is no such multiple, the user has chosen a dpi since the window opened.
    return original if math.isclose(figure.dpi, original * ratio) else figure.dpi
