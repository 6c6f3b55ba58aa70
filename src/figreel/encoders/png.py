"""PNG stills and numbered sequences."""

import io
from collections.abc import Callable, Mapping
from pathlib import Path

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from figreel.encoders.base import Change, Encoder, Settings
from figreel.pixels import Pixels, packed


def png_bytes(
    pixels: Pixels, metadata: Mapping[str, str] = {}, dpi: float | None = None, effort: int = 4
) -> bytes:
    height, width, _ = pixels.shape
    if packed(pixels).min() >= 0xFF000000:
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
    """One PNG per frame. A repeated frame is compressed once."""

    def __init__(self, path_for: Callable[[int], Path], settings: Settings) -> None:
        super().__init__(settings)
        self._path_for = path_for
        self._written = 0
        self._latest = b""

    def start(self) -> None:
        pass

    def write(self, change: Change) -> None:
        self.finish()
        effort = {"fast": 1, "normal": 2}.get(self.settings.quality, 9)
        self._latest = png_bytes(self.shown, self.settings.metadata, effort=effort)

    def finish(self) -> None:
        for number in range(self._written, self.count):
            self._path_for(number).write_bytes(self._latest)
        self._written = self.count

    def close(self) -> None:
        pass
