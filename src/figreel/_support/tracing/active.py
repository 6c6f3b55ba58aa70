"""Which `Reads` record the work of the current thread."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from figreel._support.tracing.reads import Reads

Recorders: TypeAlias = tuple["Reads[Any]", ...]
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
def recording(reads: "Reads[Any]") -> Iterator[None]:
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
    """For reading that has no bearing on the result."""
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
