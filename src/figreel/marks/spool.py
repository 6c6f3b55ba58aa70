"""Many frames of marks, kept on disk once they are large."""

import io
import itertools
import pickle
import tempfile
import threading
import weakref
from collections.abc import Iterator, Sequence
from typing import Any

import xxhash

from figreel._support.tracing import untraced
from figreel.marks.model import Mark, Marks

Stored = tuple[int, ...]
"""Where each layer of a frame is in a spool. Equal frames have equal places."""

_BYTES_IN_MEMORY = 4_000_000


class Spool:
    """Each distinct layer is stored once, so a frame takes room only for what changed."""

    def __init__(self, content: bytes = b"") -> None:
        self._file = tempfile.SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._lock = threading.Lock()
        self._places: dict[int, int] = {}
        self._append(content)

    def __reduce__(self) -> tuple[Any, ...]:
        with self._lock:
            self._file.seek(0)
            return Spool, (self._file.read(),)

    def add(self, marks: Sequence[Mark]) -> Stored:
        places = []
        for layer in _layers(marks):
            content = _pickled(layer)
            digest = xxhash.xxh3_128_intdigest(content)
            if digest not in self._places:
                self._places[digest] = self._append(content)
            places.append(self._places[digest])
        return tuple(places)

    def layer(self, place: int) -> Marks:
        with self._lock:
            self._file.seek(place)
            layer: Marks = pickle.load(self._file)
        return layer

    @untraced()
    def _append(self, content: bytes) -> int:
        with self._lock:
            place = self._file.seek(0, io.SEEK_END)
            self._file.write(content)
        return place


def _layers(marks: Sequence[Mark]) -> Iterator[Marks]:
    """A layer for each mark, except that those which share a picture in a vector file stay one."""
    for is_rasterized, run in itertools.groupby(marks, lambda mark: mark.pen.is_rasterized):
        if is_rasterized:
            yield tuple(run)
        else:
            yield from ((mark,) for mark in run)


def _pickled(layer: Marks) -> bytes:
    file = io.BytesIO()
    pickler = pickle.Pickler(file, protocol=5)
    pickler.fast = True  # or the bytes would depend on which equal values are one object
    pickler.dump(layer)
    return file.getvalue()
