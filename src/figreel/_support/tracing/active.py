"""Which `Reads` record the work of the current thread."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol, TypeAlias


class Recorder(Protocol):
    """What tracing reports to. `Reads` is one, and describes these members."""

    fingerprint: Callable[[Path], Any]
    written: set[Path]
    unseen: set[str]

    def add(self, path: Path) -> None: ...

    def look_for(self, path: Path) -> None: ...

    def merge(self, other: Any) -> None: ...


Recorders: TypeAlias = tuple[Recorder, ...]
"""From the outermost `tracing` block to the innermost."""

_local = threading.local()
_running: list[Recorders] = []


def active_reads() -> Recorders:
    """A thread outside any block, such as one that a scene starts, reports to the latest block."""
    own: Recorders | None = getattr(_local, "recorders", None)
    if own is not None:
        return own
    latest = _running[-1:]  # a slice, since another thread may empty the list at any time
    return latest[0] if latest else ()


@contextmanager
def recording(reads: Recorder) -> Iterator[None]:
    """Add `reads` to this thread's recorders."""
    outer: Recorders = getattr(_local, "recorders", None) or ()
    recorders = (*outer, reads)
    _running.append(recorders)
    try:
        with _recorded_by(recorders):
            yield
    finally:
        _running.remove(recorders)


@contextmanager
def untraced() -> Iterator[None]:
    """Record nothing that this thread does in the block. For reads that affect no result."""
    with _recorded_by(()):
        yield


@contextmanager
def _recorded_by(recorders: Recorders) -> Iterator[None]:
    before = getattr(_local, "recorders", None)
    _local.recorders = recorders
    try:
        yield
    finally:
        _local.recorders = before
