"""Compressing pictures on other cores. Pillow releases the GIL while it does."""

import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

_THREADS = min(os.cpu_count() or 1, 4)


class Compressors:
    """Results are delivered on the calling thread, in the order of submission."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(_THREADS)
        self._pending: deque[tuple[Future[bytes], Callable[[bytes], object]]] = deque()

    def submit(self, compress: Callable[[], bytes], deliver: Callable[[bytes], object]) -> None:
        self._pending.append((self._threads.submit(compress), deliver))
        self.wait(leaving=_THREADS + 1)  # limits memory, since each task holds a picture

    def wait(self, leaving: int = 0) -> None:
        while len(self._pending) > leaving:
            work, deliver = self._pending.popleft()
            deliver(work.result())

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
