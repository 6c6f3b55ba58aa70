"""GIF with one palette, exact flat colours and an exact length.

The palette is known only after the last frame, so changes are spooled to disk until then.
"""

import math
import struct
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import IO

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from figreel._support.pixels import OPAQUE, Box, box_of, enclosing, packed, within
from figreel.encoders.base import Change, Encoder, Settings
from figreel.encoders.compressors import Compressors
from figreel.encoders.dither import Dither, Shading
from figreel.encoders.palette import RGB, Colors, Palette, Tally, channels, from_channels

_TRANSPARENT = 0  # the entry that leaves a pixel as it was
# In hundredths of a second. Browsers stretch anything shorter to a tenth.
_SHORTEST, _LONGEST = 2, 0xFFFF
_RECORD = struct.Struct("<6Q")  # in the spool: frame number, count of colours and the box's edges
_HEADER_LENGTH = 13 + 3 * 256  # signature, screen descriptor and a full palette
_CORNER_OFFSET = 8 + 1  # past the graphic control extension and the image separator
_CLEAR = np.uint32(1 << 24)  # in the spool, in place of a colour
_KEEP, _ERASE = 1, 2  # what becomes of a frame when its time is up


class GifEncoder(Encoder):
    def __init__(self, path: Path, settings: Settings) -> None:
        super().__init__(settings)
        self._path = path
        self._colors, self._flat_colors = Tally(), Tally()
        self._shading = Shading()
        self._has_clear_pixels = False
        # Beside the file, since the system's temporary folder may be held in memory.
        self._spool = tempfile.TemporaryFile(dir=path.parent)  # noqa: SIM115
        self._compressors = Compressors()

    def start(self) -> None:
        pass

    def write(self, change: Change) -> None:
        area = packed(self.shown[change.box])
        colors = area[change.mask]
        if self.settings.transparent and colors.min() < OPAQUE:
            is_shown = area > RGB  # alpha is not 0
            area = _on_white(area)
            colors = np.where(is_shown, area, _CLEAR)[change.mask]
            shown = change.mask & is_shown
            self._has_clear_pixels |= bool(colors.max() == _CLEAR)
            self._colors.add(area[shown])
        else:
            colors &= RGB
            shown = change.mask
            self._colors.add(colors)
        self._flat_colors.add(_flat_colors(area, shown))
        self._shading.add(area, shown)
        rows, columns = change.box
        edges = rows.start, rows.stop, columns.start, columns.stop
        self._spool.write(_RECORD.pack(self.count, len(colors), *edges))
        self._spool.write(np.packbits(change.mask).data)
        self._spool.write(colors.data)

    def finish(self) -> None:
        if self._has_clear_pixels:  # the palette needs a colour even if no pixel has one
            self._colors.add(np.array([RGB]))
        palette = Palette(self._colors, self._flat_colors)
        dither = Dither(palette) if self._shading.shows_bands(palette) else None
        end = max(self._time(self.count), _SHORTEST)
        screen = np.zeros(self.shown.shape[:2], np.uint8)
        # Both hold palette entries: the picture now, and what the file shows so far.
        written = screen.copy()
        since, boxes = 0, list[Box]()
        with self._path.open("wb") as file:
            file.write(self._header(palette))
            for number, change, colors in self._spooled():
                # A picture with too little time gives way to the next, and the last always shows.
                now = min(self._time(number), end - _SHORTEST)
                if now - since >= _SHORTEST:
                    self._write_frame(file, screen, written, boxes, now - since)
                    since, boxes = now, []
                rgb = colors & RGB if self._has_clear_pixels else colors
                indices = dither.indices(rgb, change) if dither else palette.indices(rgb)
                if self._has_clear_pixels:
                    indices[colors == _CLEAR] = _TRANSPARENT
                screen[change.box][change.mask] = indices
                boxes.append(change.box)
            self._write_frame(file, screen, written, boxes, end - since)
            self._compressors.wait()
            file.write(b";")

    def close(self) -> None:
        self._compressors.close()
        self._spool.close()

    def _write_frame(
        self,
        file: IO[bytes],
        screen: NDArray[np.uint8],
        written: NDArray[np.uint8],
        boxes: list[Box],
        delay: int,
    ) -> None:
        corner = slice(0, 1), slice(0, 1)
        box = enclosing(boxes) or corner
        while delay:
            # A delay above `_LONGEST` takes several frames, and the last must not be too short.
            part = delay if delay <= _LONGEST else _LONGEST - _SHORTEST
            if self._has_clear_pixels:
                # Only erasing makes a pixel clear again, so every frame is drawn whole.
                box = slice(0, screen.shape[0]), slice(0, screen.shape[1])
                indices, disposal = screen.copy(), _ERASE
            else:
                differs = screen[box] != written[box]
                inner = box_of(differs) or corner
                box = within(box, inner)
                # Quicker than `np.where`. Unchanged pixels become 0, which is `_TRANSPARENT`.
                indices, disposal = screen[box] * differs[inner], _KEEP
            compress = partial(_frame_bytes, indices, box, part, disposal, self._path.parent)
            self._compressors.submit(compress, file.write)
            written[box] = screen[box]
            delay -= part

    def _time(self, frame: int) -> int:
        """When a frame starts, in hundredths of a second."""
        return math.floor(frame * 100 / self.settings.fps + 0.5)

    def _spooled(self) -> Iterator[tuple[int, Change, Colors]]:
        self._spool.seek(0)
        while record := self._spool.read(_RECORD.size):
            number, count, top, bottom, left, right = _RECORD.unpack(record)
            size = (bottom - top) * (right - left)
            bits = np.frombuffer(self._spool.read(math.ceil(size / 8)), np.uint8)
            mask = np.unpackbits(bits, count=size).view(bool).reshape(bottom - top, -1)
            colors = np.frombuffer(self._spool.read(4 * count), np.uint32)
            yield number, Change((slice(top, bottom), slice(left, right)), mask), colors

    def _header(self, palette: Palette) -> bytes:
        height, width, _ = self.shown.shape
        image = Image.new("P", (width, height))
        # Programs that ignore transparency show this entry's colour.
        transparent = b"\xff\xff\xff" if self._has_clear_pixels else bytes(3)
        image.putpalette((transparent + palette.rgb.astype(np.uint8).tobytes()).ljust(768, b"\0"))
        info: dict[str, object] = {"transparency": _TRANSPARENT, "optimize": False, "duration": 10}
        if description := self.settings.metadata.get("description"):
            info["comment"] = description.encode()
        if self.settings.plays != 1:  # the file counts repeats, and no count means once
            info["loop"] = max(self.settings.plays - 1, 0)
        return b"".join(GifImagePlugin.getheader(image, info=info)[0])


def _on_white(area: Colors) -> Colors:
    """A GIF has no half-clear pixels. On white, smooth edges and pale fills keep their look."""
    rgb = area & RGB
    is_partial = (area > RGB) & (area < OPAQUE)
    partial_colors = area[is_partial]
    alpha = (partial_colors >> 24)[:, None] / 255
    rgb[is_partial] = from_channels(255 - alpha * (255 - channels(partial_colors)))
    return rgb


def _flat_colors(area: Colors, changed: NDArray[np.bool_]) -> Colors:
    """The colours of changed pixels that match their neighbours to the right and below."""
    # Every second row is enough to find an area.
    rows, columns = np.divmod(np.flatnonzero(changed[:-1:2]), changed.shape[1])
    rows, right = 2 * rows, np.minimum(columns + 1, changed.shape[1] - 1)
    here = area[rows, columns]
    is_flat = (here == area[rows + 1, right]) & (here == area[rows, right])
    return np.asarray(here[is_flat & (here == area[rows + 1, columns])] & RGB)


def _frame_bytes(
    indices: NDArray[np.uint8], box: Box, delay: int, disposal: int, folder: Path
) -> bytes:
    """Pillow writes a GIF of one picture, which is taken out and moved to its place."""
    options = {"duration": 10 * delay, "transparency": _TRANSPARENT, "disposal": disposal}
    # Only when it writes to a real file does Pillow let other threads run.
    with tempfile.TemporaryFile(dir=folder) as file:
        Image.fromarray(indices).save(file, "gif", optimize=False, interlace=False, **options)
        file.seek(_HEADER_LENGTH)
        frame = bytearray(file.read()[:-1])  # without the byte that ends a file
    struct.pack_into("<HH", frame, _CORNER_OFFSET, box[1].start, box[0].start)
    return bytes(frame)
