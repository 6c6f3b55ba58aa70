"""Noting which files and folders a piece of work reads, through Python's audit hook."""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar

from figreel.errors import is_installed

T = TypeVar("T")

_SYSTEM = ("/proc/", "/sys/", "/dev/", "/etc/", "/usr/share/zoneinfo/")
_local = threading.local()
_running: list["Reads[Any]"] = []
"""The latest hears the threads that trace nothing themselves, such as those a scene starts."""


class Reads(Generic[T]):
    """Each file with its `fingerprint` as it was when first read, so a later edit shows."""

    def __init__(self, fingerprint: Callable[[Path], T]) -> None:
        self.files: dict[Path, T] = {}
        self.fingerprint = fingerprint
        self._written: set[Path] = set()

    @contextmanager
    def tracing(self) -> Iterator[None]:
        _install_hook()
        wrote_no_bytecode = sys.dont_write_bytecode
        # Cached bytecode would survive an edit made within the same second.
        sys.dont_write_bytecode = True
        _running.append(self)
        try:
            with _active(self):
                yield
        finally:
            _running.remove(self)
            sys.dont_write_bytecode = wrote_no_bytecode

    def add(self, path: Path) -> None:
        if path not in self.files and path not in self._written:
            with untraced():
                self.files[path] = self.fingerprint(path)

    def notice(self, name: str, is_written: bool) -> None:
        path = Path(os.path.abspath(name))
        if path.parent.name == "__pycache__":  # which stands in for the source
            if is_written:
                return
            path = path.parent.with_name(path.name.partition(".")[0] + ".py")
        if is_written:
            self._written.add(path)
        elif not (is_installed(path) or path.as_posix().startswith(_SYSTEM)):
            self.add(path)


@contextmanager
def untraced() -> Iterator[None]:
    """For reading that has no bearing on the result."""
    with _active(None):
        yield


def current_reads() -> Reads[Any] | None:
    reads: Reads[Any] | None = getattr(_local, "reads", _running[-1] if _running else None)
    return reads


@contextmanager
def _active(reads: Reads[Any] | None) -> Iterator[None]:
    state = vars(_local)
    outer, state["reads"] = state.copy(), reads
    try:
        yield
    finally:
        state.clear()
        state.update(outer)


@cache
def _install_hook() -> None:
    sys.addaudithook(_hear)


def _hear(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in ("open", "os.listdir", "os.scandir", "sqlite3.connect"):
        return
    reads = current_reads()
    if reads is None or isinstance(arguments[0], int):
        return
    if event == "os.listdir" and sys._getframe(1).f_code.co_filename.startswith("<frozen import"):
        return
    is_written = event == "open" and bool(arguments[2] & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL))
    reads.notice(os.fsdecode(arguments[0] or "."), is_written)
