"""Worker processes that help the calling one, and stop cleanly when it does."""

import os
import signal
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any, Self, TypeVar

from figreel._support.notes import show_warning
from figreel._support.temporary import is_running
from figreel._support.tracing import Reads, untraced
from figreel._support.tracing.active import active_reads
from figreel.errors import FigreelError
from figreel.project.mounting import mount, mounted_roots

Task = TypeVar("Task")
Result = TypeVar("Result")

_WORKER_ENVIRONMENT = {
    "MPLBACKEND": "agg",
    # glibc would hand each frame's large arrays back to the system, and fault them in again.
    "MALLOC_MMAP_THRESHOLD_": str(1 << 28),
    "MALLOC_TRIM_THRESHOLD_": str(1 << 28),
    # loky would take a scene's large data for a leak, warn the user and restart the worker.
    "LOKY_MAX_MEMORY_LEAK_SIZE": str(1 << 50),
}

_stop: Any = None


class Cancelled(BaseException):
    """The calling process gave up. Unwinding removes drafts and ends ffmpeg."""


def available_cores() -> int:
    import loky

    return min(int(loky.cpu_count()), 8)


def jobs_for(are_animated: Sequence[bool]) -> int:
    """How many processes to use. Starting a worker takes as long as two or three stills."""
    work_in_stills = sum(3 if is_animated else 1 for is_animated in are_animated)
    is_long = len(are_animated) > 1 and work_in_stills > 4
    return available_cores() if is_long else 1


def stop_if_asked(*_: object) -> None:
    if _stop is not None and _stop.is_set():
        raise Cancelled


class Pool:
    """loky starts workers afresh on every platform, and never runs the user's script again."""

    def __init__(self, workers: int) -> None:
        import loky

        context = loky.backend.get_context("loky")
        self._stop, self._reads = context.Event(), active_reads()
        self._executor = loky.ProcessPoolExecutor(
            workers,
            context=context,
            initializer=_start_worker,
            initargs=(
                mounted_roots(),
                self._stop,
                os.getpid(),
                warnings.showwarning is show_warning,
            ),
            env=_WORKER_ENVIRONMENT,
        )

    def submit(self, function: Callable[..., Result], *arguments: object) -> Future[Result]:
        """If reads are being traced here, the files that the worker reads count too."""
        future = Future[Result]()

        def deliver(done: Future[tuple[Result, Reads[Any] | None]]) -> None:
            if error := done.exception():
                future.set_exception(error)
                return
            result, read_there = done.result()
            if read_there is not None:
                for reads in self._reads:
                    reads.merge(read_there)
            future.set_result(result)

        # The outermost is a build's, which must know each file as it was when the worker read it.
        fingerprint = self._reads[0].fingerprint if self._reads else None
        self._executor.submit(_traced, fingerprint, function, *arguments).add_done_callback(deliver)
        return future

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._executor.shutdown(wait=True)


def share(
    work: Callable[[Task], Result],
    tasks: Sequence[Task],
    jobs: int,
    here: Callable[[Task], Result] | None = None,
) -> Iterator[tuple[Task, Result | FigreelError]]:
    """Each task with its result or its error, as they finish. This process takes its share.

    `here` stands in for `work` in this process. A task that a worker cannot take, such as a scene
    defined in a notebook, is done here too.
    """
    waiting = deque(tasks)
    done: deque[tuple[Task, Result | FigreelError]] = deque()
    returned: deque[Task] = deque()

    def work_here(queue: deque[Task]) -> Iterator[tuple[Task, Result | FigreelError]]:
        for task in _drain(queue):
            yield task, _attempt(here or work, task)
            yield from _drain(done)

    workers = min(jobs, len(tasks)) - 1
    if workers < 1:
        yield from work_here(waiting)
        return

    def keep_busy(pool: Pool) -> None:
        try:
            pool.submit(_warm_up, work).result()
        except Exception:
            return
        for task in _drain(waiting):
            try:
                done.append((task, pool.submit(_attempt, work, task).result()))
            except Cancelled:
                return
            except Exception:
                returned.append(task)

    with Pool(workers) as pool:
        feeders = [threading.Thread(target=keep_busy, args=[pool]) for _ in range(workers)]
        for feeder in feeders:
            feeder.start()
        try:
            yield from work_here(waiting)
            for feeder in feeders:
                feeder.join()
        finally:
            waiting.clear()
    yield from _drain(done)
    yield from work_here(returned)


def _drain(queue: deque[Task]) -> Iterator[Task]:
    while True:
        try:
            yield queue.popleft()
        except IndexError:
            return


def _attempt(work: Callable[[Task], Result], task: Task) -> Result | FigreelError:
    try:
        return work(task)
    except FigreelError as error:
        return error


def _traced(
    fingerprint: Callable[[Path], Any] | None, function: Callable[..., Result], *arguments: object
) -> tuple[Result, Reads[Any] | None]:
    if fingerprint is None:
        return function(*arguments), None
    reads = Reads(fingerprint)
    with reads.tracing():
        return function(*arguments), reads


def _start_worker(roots: list[Path], stop: Any, caller: int, shows_notes: bool) -> None:
    global _stop
    _stop = stop
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the calling process decides
    threading.Thread(target=_end_with, args=[caller], daemon=True).start()
    if shows_notes:
        warnings.showwarning = show_warning
    for root in roots:
        mount(root)


def _end_with(caller: int) -> None:
    """A caller that is killed cannot stop its workers. Their ffmpeg ends when its input closes."""
    with untraced():
        while is_running(caller):
            time.sleep(0.5)
    os._exit(1)


def _warm_up(work: object) -> None:
    """Receiving `work` makes the worker import its module, so no task waits for that."""
