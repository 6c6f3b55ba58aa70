"""Lossless animated WebP.

Pillow's and ffmpeg's animation encoders both keep the clip in memory and search every frame for
changes that are known here already. So Pillow compresses each change as a still, and this module
wraps them in the container that https://developers.google.com/speed/webp/docs/riff_container
describes.
"""

import io
import struct
from functools import partial
from html import escape
from pathlib import Path

from PIL import Image

from figreel._support.pixels import OPAQUE, Box, Pixels, box_of, enclosing, packed, within
from figreel.encoders.base import Change, Encoder, Quality, Settings
from figreel.encoders.compressors import Compressors
from figreel.errors import FigreelError

_ALPHA, _XMP, _ANIMATED = 0x10, 0x04, 0x02
_BLEND, _REPLACE = b"\0", b"\2"
_SHORTEST = 11  # milliseconds; browsers stretch anything shorter to 100
_DURATION_OFFSET = 8 + 12  # past a frame's chunk header, corner and size
_EFFORT = {"fast": (0, 0), "normal": (1, 25), "small": (4, 75), "high": (4, 75)}
"""Pillow's `method` and `quality`. Without loss, both trade time for size."""
_XMP_PACKET = (
    '<x:xmpmeta xmlns:x="adobe:ns:meta/">'
    '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
    '<rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:description><rdf:Alt>'
    '<rdf:li xml:lang="x-default">{}</rdf:li>'
    "</rdf:Alt></dc:description></rdf:Description></rdf:RDF></x:xmpmeta>"
)


class WebpEncoder(Encoder):
    def __init__(self, path: Path, settings: Settings) -> None:
        super().__init__(settings)
        self._file = path.open("wb")
        self._compressors = Compressors()
        self._since = 0
        self._boxes: list[Box] = []
        self._is_first = True
        self._longest, self._longest_start = 0, 0

    def start(self) -> None:
        height, width, _ = self.shown.shape
        # A frame is written once its duration is known, by when `shown` has moved on.
        self._waiting, self._written = self.shown.copy(), self.shown.copy()
        flags = _ANIMATED | _ALPHA | (_XMP if self.settings.metadata.get("description") else 0)
        self._file.write(b"RIFF\0\0\0\0WEBP")
        self._file.write(_chunk(b"VP8X", struct.pack("<I", flags) + _u24(width - 1, height - 1)))
        self._file.write(_chunk(b"ANIM", struct.pack("<IH", 0, self.settings.plays)))

    def write(self, change: Change) -> None:
        if self._now() - self._since >= _SHORTEST:
            self._write_waiting(self._now() - self._since)
            self._since = self._now()
        self._waiting[change.box] = self.shown[change.box]
        self._boxes.append(change.box)

    def finish(self) -> None:
        left = self._now() - self._since
        self._write_waiting(max(left, _SHORTEST))
        self._compressors.wait()
        if description := self.settings.metadata.get("description"):
            self._file.write(_chunk(b"XMP ", _XMP_PACKET.format(escape(description)).encode()))
        size = self._file.tell() - 8
        if size >= 2**32 - 10:
            raise FigreelError("The clip is past WebP's limit of 4 GB. Use WebM or MP4.")
        self._file.seek(4)
        self._file.write(struct.pack("<I", size))
        # A last frame that was too short takes its extra time from the longest.
        if left < _SHORTEST:
            self._file.seek(self._longest_start + _DURATION_OFFSET)
            self._file.write(_u24(max(self._longest - (_SHORTEST - left), _SHORTEST)))
        self._file.close()

    def close(self) -> None:
        self._compressors.close()
        self._file.close()

    def _now(self) -> int:
        """When the current frame starts, in milliseconds."""
        return round(self.count * 1000 / self.settings.fps)

    def _write_waiting(self, milliseconds: int) -> None:
        corner = slice(0, 1), slice(0, 1)
        box = enclosing(self._boxes) or corner
        if not self._is_first:
            differs = packed(self._waiting[box]) != packed(self._written[box])
            box = within(box, box_of(differs) or corner)
        # Offsets are stored halved, so they must be even.
        top, left = (span.start - span.start % 2 for span in box)
        box = slice(top, box[0].stop), slice(left, box[1].stop)
        patch = self._waiting[box].copy()
        # Unchanged pixels compress best as transparent ones, which only an opaque patch allows.
        blends = not self._is_first and packed(patch).min() >= OPAQUE
        if blends:
            colors = packed(patch)  # a view, so this changes `patch`
            colors *= colors != packed(self._written[box])  # quicker than assigning through a mask
        height, width, _ = patch.shape
        header = _u24(left // 2, top // 2, width - 1, height - 1, milliseconds)
        header += _BLEND if blends else _REPLACE
        compress = partial(_frame_chunk, header, patch, self.settings.quality)
        self._compressors.submit(compress, partial(self._append, milliseconds))
        self._written[box] = self._waiting[box]
        self._boxes, self._is_first = [], False

    def _append(self, milliseconds: int, frame: bytes) -> None:
        if milliseconds >= self._longest:
            self._longest, self._longest_start = milliseconds, self._file.tell()
        self._file.write(frame)


def _frame_chunk(header: bytes, patch: Pixels, quality: Quality) -> bytes:
    method, effort = _EFFORT[quality]
    still = io.BytesIO()
    Image.fromarray(patch).save(
        still, "webp", lossless=True, exact=True, method=method, quality=effort
    )
    return _chunk(b"ANMF", header + still.getvalue()[12:])  # past the still's own RIFF header


def _u24(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)


def _chunk(name: bytes, payload: bytes) -> bytes:
    """A RIFF chunk, padded to an even length."""
    return name + struct.pack("<I", len(payload)) + payload + bytes(len(payload) % 2)
