"""The Writer's numbered PNG files.

The rest of a longer sequence would play as part of the one that replaces it, so it is removed.
To tell it from other pictures with such names, each file carries a mark in a private PNG chunk:
a digest of its sequence's first picture, and a digest of its own name and content.
"""

import hashlib
import os
import re
import struct
import zlib
from contextlib import ExitStack
from itertools import count
from pathlib import Path

from figreel._support.files import Drafts
from figreel.errors import UsageError

_NUMBER = re.compile(r"%\d*d")
_CHUNK_NAME = b"fgRL"  # the capitals say: optional, private, and to be dropped by an editor
_DIGEST_LENGTH = 16
_MARK_START = 33  # past the signature and the header chunk
_MARK_END = _MARK_START + 12 + 2 * _DIGEST_LENGTH


def check_pattern(pattern: Path) -> None:
    if not _NUMBER.search(pattern.name):
        raise UsageError(
            "A PNG sequence needs a number in its name, as in frames/%04d.png. "
            "For one animated PNG, use .apng."
        )


class SequenceFiles(ExitStack):
    """Write each `marked` picture to its `draft`, then `commit`."""

    def __init__(self, pattern: Path) -> None:
        super().__init__()
        self._pattern = pattern
        self._drafts = self.enter_context(Drafts())
        self._sequence = b""
        self._length = 0

    def draft(self, number: int) -> Path:
        self._length = max(self._length, number + 1)
        return self._drafts.path_for(self._path(number))

    def marked(self, number: int, picture: bytes) -> bytes:
        self._sequence = self._sequence or _digest(picture)
        return self._with_mark(number, picture, self._sequence)

    def commit(self) -> None:
        replaced = self._sequence_of(0)
        self._drafts.commit()
        if replaced is None:
            return
        for number in count(self._length):
            if not self._path(number).exists():
                return
            if self._sequence_of(number) == replaced and not self._path(number).is_symlink():
                self._path(number).unlink()

    def _path(self, number: int) -> Path:
        name = _NUMBER.sub(lambda match: match[0] % number, self._pattern.name, count=1)
        return self._pattern.with_name(name)

    def _with_mark(self, number: int, picture: bytes, sequence: bytes) -> bytes:
        mark = sequence + _digest(os.fsencode(self._path(number).name) + picture)
        body = _CHUNK_NAME + mark
        chunk = struct.pack(">I", len(mark)) + body + struct.pack(">I", zlib.crc32(body))
        return picture[:_MARK_START] + chunk + picture[_MARK_START:]

    def _sequence_of(self, number: int) -> bytes | None:
        """None, unless the file is just as the Writer wrote it under this name."""
        try:
            content = self._path(number).read_bytes()
        except OSError:
            return None
        picture = content[:_MARK_START] + content[_MARK_END:]
        sequence = content[_MARK_START + 8 :][:_DIGEST_LENGTH]
        return sequence if content == self._with_mark(number, picture, sequence) else None


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()[:_DIGEST_LENGTH]
