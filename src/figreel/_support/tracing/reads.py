"""The record of what a piece of work read, looked for and wrote."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Generic, TypeVar

from figreel._support.tracing.active import recording, untraced
from figreel._support.tracing.listening import listening

T = TypeVar("T")


class Reads(Generic[T]):
    """What work inside `tracing` depends on. Blocks may nest, and each records all inside it.

    >>> reads = Reads(os.path.getsize)
    >>> with reads.tracing():
    ...     text = Path("data.csv").read_text()
    >>> reads.files[Path("data.csv").absolute()]
    120
    """

    def __init__(self, fingerprint: Callable[[Path], T]) -> None:
        self.fingerprint = fingerprint
        self.files: dict[Path, T] = {}
        """Each file read or folder listed, as it was when first read, so a later edit shows."""
        self.looked_for: dict[Path, str | None] = {}
        """Each path of which only the existence was asked, with its `kind_of` at that time."""
        self.written: set[Path] = set()
        self.unseen: set[str] = set()
        """Ways in which the work got data that cannot be traced, such as "uses the network"."""

    @contextmanager
    def tracing(self) -> Iterator[None]:
        with listening(), recording(self):
            yield

    def add(self, path: Path) -> None:
        """Record a read. A file that the work wrote first is no input, and is left out."""
        if path not in self.files and path not in self.written:
            with untraced():
                self.files[path] = self.fingerprint(path)

    def look_for(self, path: Path) -> None:
        if path not in self.looked_for and path not in self.written:
            self.looked_for[path] = kind_of(path)

    def merge(self, other: "Reads[Any]") -> None:
        """Take in what another record learnt, such as a worker process's."""
        for path, known in other.files.copy().items():
            if other.fingerprint is not self.fingerprint:
                self.add(path)
            elif path not in self.written:
                self.files.setdefault(path, known)
        for path, kind in other.looked_for.copy().items():
            if path not in self.written:
                self.looked_for.setdefault(path, kind)
        self.written |= other.written
        self.unseen |= other.unseen


@untraced()
def kind_of(path: Path) -> str | None:
    """Either "folder" or "file", or None if there is nothing at `path`."""
    if os.path.isdir(path):
        return "folder"
    return "file" if os.path.exists(path) else None
