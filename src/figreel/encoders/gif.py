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

from figreel.encoders.base import Change, Encoder, Settings
from figreel.encoders.compressors import Compressors
from figreel.encoders.palette import Colors, Palette, Tally
from figreel.pixels import Box, box_of, enclosing, packed, within

_UNCHANGED = 0
# In hundredths of a second. Browsers stretch anything shorter to a tenth.
_SHORTEST, _LONGEST = 2, 0xFFFF
_RECORD = struct.Struct("<6Q")
_HEADER_LENGTH = 13 + 3 * 256  # signature, screen descriptor and a full palette
_CORNER_OFFSET = 8 + 1  # past the graphic control extension and the image separator
_RGB = np.uint32(0xFFFFFF)


class GifEncoder(Encoder):
    def __init__(self, path: Path, settings: Settings) -> None:
        super().__init__(settings)
        self._path = path
        self._colors, self._flat_colors = Tally(), Tally()
        # Beside the file, since the system's temporary folder may be held in memory.
        self._spool = tempfile.TemporaryFile(dir=path.parent)  # noqa: SIM115
        self._compressors = Compressors()

    def start(self) -> None:
        pass

    def write(self, change: Change) -> None:
        area = packed(self.shown[change.box])
        colors = area[change.mask] & _RGB
        self._colors.add(colors)
        self._flat_colors.add(_flat_colors(area, change.mask))
        rows, columns = change.box
        edges = rows.start, rows.stop, columns.start, columns.stop
        self._spool.write(_RECORD.pack(self.count, len(colors), *edges))
        self._spool.write(np.packbits(change.mask).data)
        self._spool.write(colors.data)

    def finish(self) -> None:
        palette = Palette(self._colors, self._flat_colors)
        end = max(self._time(self.count), _SHORTEST)
        screen = np.zeros(self.shown.shape[:2], np.uint8)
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
                screen[change.box][change.mask] = palette.indices(colors)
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
            # An hour's rest needs several frames, and none may be left too short.
            part = delay if delay <= _LONGEST else _LONGEST - _SHORTEST
            differs = screen[box] != written[box]
            inner = box_of(differs) or corner
            box = within(box, inner)
            indices = screen[box] * differs[inner]
            compress = partial(_frame_bytes, indices, box, part, self._path.parent)
            self._compressors.submit(compress, file.write)
            written[box] = screen[box]
            delay -= part

    def _time(self, frame: int) -> int:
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
        image = Image.new("P", self.shown.shape[1::-1])
        image.putpalette((bytes(3) + palette.rgb.astype(np.uint8).tobytes()).ljust(768, b"\0"))
        info: dict[str, object] = {"transparency": _UNCHANGED, "optimize": False, "duration": 10}
        if description := self.settings.metadata.get("description"):
            info["comment"] = description.encode()
        if self.settings.plays != 1:  # the file counts repeats, and no count means once
            info["loop"] = max(self.settings.plays - 1, 0)
        return b"".join(GifImagePlugin.getheader(image, info=info)[0])


def _flat_colors(area: Colors, changed: NDArray[np.bool_]) -> Colors:
    """The colours of changed pixels that match their neighbours to the right and below."""
    rows, columns = np.divmod(np.flatnonzero(changed[:-1:2]), changed.shape[1])
    rows, right = 2 * rows, np.minimum(columns + 1, changed.shape[1] - 1)
    here = area[rows, columns]
    is_flat = (here == area[rows + 1, right]) & (here == area[rows, right])
    return np.asarray(here[is_flat & (here == area[rows + 1, columns])] & _RGB)


def _frame_bytes(indices: NDArray[np.uint8], box: Box, delay: int, folder: Path) -> bytes:
    """Pillow writes a GIF of one picture, which is taken out and moved to its place."""
    options = {"duration": 10 * delay, "transparency": _UNCHANGED, "disposal": 1}
    # Only when it writes to a real file does Pillow let other threads run.
    with tempfile.TemporaryFile(dir=folder) as file:
        Image.fromarray(indices).save(file, "gif", optimize=False, interlace=False, **options)
        file.seek(_HEADER_LENGTH)
        frame = bytearray(file.read()[:-1])
    struct.pack_into("<HH", frame, _CORNER_OFFSET, box[1].start, box[0].start)
    return bytes(frame)
