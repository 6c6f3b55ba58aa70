"""Frames for the Writer, from whatever options `savefig` is given."""

import io
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from numpy.typing import NDArray
from PIL import Image

from figreel._support.pixels import Frame
from figreel.frames.camera import Camera

_MOST_LAYOUT_PASSES = 20
_SETTLED = 1e-8  # of the figure's size


class FrameSource:
    def __init__(self, figure: Figure, dpi: float, camera: Camera) -> None:
        self._figure, self._dpi, self._camera = figure, dpi, camera

    def first(self, options: dict[str, Any], opaque: bool) -> Frame:
        """A layout engine gets nearer its answer with each draw, so it runs until it is there."""
        for _ in range(_MOST_LAYOUT_PASSES):
            before = self._positions()
            frame = self.next(options, opaque)
            after = self._positions()
            if self._figure.get_layout_engine() is None:
                break
            if before.shape == after.shape and np.allclose(before, after, rtol=0, atol=_SETTLED):
                break
        return Frame.whole(frame.pixels)

    def next(self, options: dict[str, Any], opaque: bool) -> Frame:
        if mpl.rcParams["savefig.bbox"]:  # cropping would change the size from frame to frame
            with mpl.rc_context({"savefig.bbox": None}):
                return self.next(options, opaque)
        options = options | (self._on_white(options.get("facecolor")) if opaque else {})
        backend = options.pop("backend", None)
        if backend is None or backend.lower().endswith("agg"):
            return self._camera.frame(**options)
        file = io.BytesIO()
        self._figure.savefig(file, format="png", dpi=self._dpi, backend=backend, **options)
        with Image.open(file) as picture:
            return Frame.whole(np.array(picture.convert("RGBA")))

    def _positions(self) -> NDArray[np.float64]:
        return np.array([ax.get_position(original=True).extents for ax in self._figure.axes])

    def _on_white(self, facecolor: Any) -> dict[str, Any]:
        """Options that put a see-through figure on white, as `Animation.save` does."""
        color = mpl.rcParams["savefig.facecolor"] if facecolor is None else facecolor
        is_auto = isinstance(color, str) and color == "auto"
        *rgb, alpha = to_rgba(self._figure.get_facecolor() if is_auto else color)
        on_white = {"facecolor": [alpha * c + 1 - alpha for c in rgb]} if alpha < 1 else {}
        return on_white | {"transparent": False}
