"""PNG stills and numbered sequences."""

import io
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from figreel._support.pixels import OPAQUE, Pixels, packed
from figreel.encoders.base import Change, Encoder, Settings
from figreel.encoders.compressors import Compressors


def png_bytes(
    pixels: Pixels, metadata: Mapping[str, str] = {}, dpi: float | None = None, effort: int = 4
) -> bytes:
    """A PNG file, without alpha if every pixel is opaque. `effort` is zlib's level."""
    height, width, _ = pixels.shape
    if packed(pixels).min() >= OPAQUE:
        image = Image.frombytes("RGB", (width, height), pixels.tobytes(), "raw", "RGBX")
    else:
        image = Image.fromarray(pixels)
    info = PngInfo()
    for key, text in metadata.items():
        info.add_itxt(key.capitalize(), text)
    file = io.BytesIO()
    resolution = {"dpi": (dpi, dpi)} if dpi else {}
    image.save(file, "png", pnginfo=info, compress_level=effort, **resolution)
    return file.getvalue()


class SequenceEncoder(Encoder):
    """One PNG per frame. A repeated frame is compressed once.

    `mark` turns a frame's number and picture into the content of its file.
    """

    def __init__(
        self,
        path_for: Callable[[int], Path],
        settings: Settings,
        mark: Callable[[int, bytes], bytes] = lambda number, picture: picture,
    ) -> None:
        super().__init__(settings)
        self._path_for, self._mark = path_for, mark
        self._compressors = Compressors()
        self._written = 0
        self._latest = b""

    def start(self) -> None:
        pass

    def write(self, change: Change) -> None:
        effort = {"fast": 1, "normal": 2}.get(self.settings.quality, 9)
        compress = partial(png_bytes, self.shown.copy(), self.settings.metadata, effort=effort)
        self._compressors.submit(compress, partial(self._show_from, self.count))

    def finish(self) -> None:
        self._compressors.wait()
        self._show_from(self.count, b"")

    def close(self) -> None:
        self._compressors.close()

    def _show_from(self, start: int, picture: bytes) -> None:
        """The picture before this one lasts until frame `start`, so its files can be written."""
        for number in range(self._written, start):
            self._path_for(number).write_bytes(self._mark(number, self._latest))
        self._written, self._latest = start, picture
