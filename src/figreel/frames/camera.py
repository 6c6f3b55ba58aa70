"""Taking frames of a figure."""

import io
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import Any, Self

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from PIL import TiffImagePlugin

from figreel._support.pixels import Frame, Pixels
from figreel.errors import FigreelError
from figreel.frames.override import override


class Camera:
    """Gives what `figure.savefig(dpi=dpi)` would draw. Use it as a context manager.

    This class calls `savefig` for every frame, and uses only matplotlib's public names. Where it
    is safe, `camera_for` gives the faster `RecordingCamera`.
    """

    def __init__(self, figure: Figure, dpi: float) -> None:
        self._figure, self._dpi = figure, dpi
        self._size: tuple[int, int] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def measuring(self) -> AbstractContextManager[None]:
        """Inside this block, measuring text through the canvas uses the camera's caches."""
        return nullcontext()

    def record(self, **savefig_options: Any) -> Any:
        """The figure as it is now, for `develop`. Equal recordings give equal pictures."""
        file = io.BytesIO()
        # TIFF is uncompressed and, unlike raw pixels, states its size.
        options: dict[str, Any] = {"backend": "agg"} | savefig_options
        self._figure.savefig(file, format="tiff", dpi=self._dpi, **options)
        return file.getvalue()

    def develop(self, recording: Any) -> Pixels:
        """Turn a result of `record` into pixels, which later frames do not overwrite."""
        # Not Image.open, which refuses a large still as a decompression bomb.
        with TiffImagePlugin.TiffImageFile(io.BytesIO(recording)) as image:
            self._require_same_size(*image.size)
            return np.array(image.convert("RGBA"))

    def frame(self, **savefig_options: Any) -> Frame:
        """The next frame of a clip."""
        return Frame.whole(self.develop(self.record(**savefig_options)))

    @property
    def unchanged(self) -> Mapping[Artist, object]:
        """The artists that the last frame did not draw again, each with a token.

        While an artist's token is the same object, the artist's state is the same.
        """
        return {}

    def _require_same_size(self, width: int, height: int) -> None:
        self._size = self._size or (width, height)
        if self._size != (width, height):
            raise FigreelError(
                f"The figure went from {self._size[0]}x{self._size[1]} to {width}x{height} pixels "
                "during the clip. All frames must be the same size."
            )


def without_idle_draws(figure: Figure) -> AbstractContextManager[None]:
    """Turn off `draw_idle`, with which `Animation.save` would draw each frame twice."""
    return override(figure.canvas, draw_idle=lambda *args, **kwargs: None)
