"""Spreading a heavy scene's frames over processes. The pixels are the same whoever draws them."""

import hashlib
import os
import pickle
import tempfile
import time
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import ExitStack
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from figreel._support.pixels import Box, Frame, Pixels
from figreel._support.temporary import temporary_folder
from figreel.authoring.scene import Scene
from figreel.authoring.timeline import Cue
from figreel.rendering.options import Options
from figreel.rendering.plan import Plan
from figreel.rendering.stages.opening import open_stage
from figreel.rendering.stages.stage import Recordings, Stage
from figreel.rendering.workers.pool import Pool, available_cores, stop_if_asked

# A worker takes about half a second to start, and a frame a few milliseconds to hand over.
_SLOW_FRAME_SECONDS, _LONG_WAIT_SECONDS = 0.010, 1.5
_SLOW_STREAK_SECONDS = 0.15
"""Seconds of slow frames in a row that show it is not just the caches filling."""
_WORKER_COSTS = 8
"""A worker runs a story twice before it helps, and shares a core with the encoder."""
_BATCH_PIXELS = 4_000_000
_CHECK_ROUNDS = 20


class _Changed(NamedTuple):
    box: Box
    pixels: Pixels


Run = tuple[Cue, int]
"""A cue, and how many frames in a row have its picture."""
Patch = _Changed | None
"""None for a frame that repeats the one before."""
Drawn = tuple[int, Path]
"""The id of the process that drew a batch, and the file that holds its patches."""

_for_workers_life = ExitStack()
_worker_stage: Stage
_worker_references: Recordings


def shared_frames(stage: Stage, fps: float, jobs: int | None) -> Generator[Frame, None, None]:
    """Every frame of the scene. With `jobs` None, workers join in only if frames prove slow.

    After the last frame it raises `SceneError` if `update` has kept something from the clip.
    """
    references = stage.references()
    long_wait = _LONG_WAIT_SECONDS + _WORKER_COSTS * stage.seconds_to_record
    runs = _runs(stage, fps)
    left = sum(1 for _ in _runs(stage, fps))
    repeats: deque[int] = deque()

    def cues() -> Iterator[Cue]:
        for cue, count in runs:
            repeats.append(count)
            yield cue

    slow: deque[float] = deque(maxlen=20)
    started = time.perf_counter()
    for frame in stage.frames(cues()):
        took = time.perf_counter() - started
        yield from _repeated(frame, repeats.pop())
        left -= 1
        if took > _SLOW_FRAME_SECONDS and took * max(left, 1) > long_wait:
            slow.append(took)
        else:
            slow.clear()
        if jobs is None and len(slow) >= 3 and sum(slow) > _SLOW_STREAK_SECONDS:
            jobs = available_cores()
        if jobs and jobs > 1 and left:
            yield from _with_workers(stage, runs, jobs - 1)
        started = time.perf_counter()
    stage.require_unchanged(references)


def _with_workers(stage: Stage, runs: Iterator[Run], workers: int) -> Iterator[Frame]:
    page = stage.plan.page
    per_batch = int(np.clip(_BATCH_PIXELS // (page.width * page.height), 1, 4))
    batches = iter(lambda: list(islice(runs, per_batch)), [])
    screen = np.empty((page.height, page.width, 4), np.uint8)
    # Batches in the clip's order, each with a worker's promise or the patches drawn here.
    queue: deque[tuple[list[Run], Future[Drawn] | list[Patch]]] = deque()
    drawn_by: dict[int, list[Run]] = {}
    with temporary_folder() as folder, Pool(workers) as pool:
        order = stage.plan.scene, stage.plan.options, _fingerprint(stage)
        ready = pool.submit(_prepare, *order)
        while True:
            has_room = len(queue) < 3 * workers + 2
            are_workers_ready = ready.done() and not ready.exception()
            # Two batches each, so that a worker never waits for its next.
            can_workers_take_more = sum(_is_running(work) for _, work in queue) < 2 * workers
            must_wait = not queue or _is_running(queue[0][1])
            is_for_worker = are_workers_ready and can_workers_take_more
            batch = next(batches, None) if has_room and (is_for_worker or must_wait) else None
            if batch and is_for_worker:
                queue.append((batch, pool.submit(_draw_in_worker, order, batch, folder)))
            elif batch:
                queue.append((batch, [_copied(patch) for patch in _patches(stage, batch)]))
            elif queue:
                batch, work = queue.popleft()
                if isinstance(work, Future) and not work.exception():
                    process, _ = work.result()
                    drawn_by.setdefault(process, []).extend(batch)
                for (_, count), patch in zip(batch, _collect(stage, batch, work), strict=True):
                    if patch:
                        screen[patch.box] = patch.pixels
                    yield from _repeated(Frame(screen, patch.box if patch else None), count)
            else:
                break
        for process in _check_workers(pool, workers, set(drawn_by)):
            for cue, _ in drawn_by[process]:  # so that the check in this process covers them
                stage.seek(cue)


def _is_running(work: Future[Drawn] | list[Patch]) -> bool:
    return isinstance(work, Future) and not work.done()


def _copied(patch: Patch) -> Patch:
    return None if patch is None else _Changed(patch.box, patch.pixels.copy())


def _check_workers(pool: Pool, workers: int, unchecked: set[int]) -> set[int]:
    """Have these processes compare their references. Returns those that could not be reached."""
    # A task goes to whichever worker is free, so ask until each has answered.
    for _ in range(_CHECK_ROUNDS):
        if not unchecked:
            break
        try:
            checks = [pool.submit(_check_in_worker, unchecked) for _ in range(workers)]
            unchecked = unchecked - {check.result() for check in checks}
        except BrokenExecutor:
            break
    return unchecked


def _runs(stage: Stage, fps: float) -> Iterator[Run]:
    for _, alike in groupby(stage.plan.timeline.cues(fps), stage.plan.picture_key):
        cues = list(alike)
        yield cues[0], len(cues)


def _repeated(frame: Frame, count: int) -> Iterator[Frame]:
    yield frame
    for _ in range(count - 1):
        yield Frame(frame.pixels, None)


def _patches(stage: Stage, batch: list[Run]) -> Iterator[Patch]:
    """Each is valid until the next."""
    for pixels, damage in stage.frames(cue for cue, _ in batch):
        yield _Changed(damage, pixels[damage]) if damage else None


def _collect(stage: Stage, batch: list[Run], work: Future[Drawn] | list[Patch]) -> Iterable[Patch]:
    if isinstance(work, list):
        return work
    if work.exception():
        return _patches(stage, batch)  # if the scene is at fault, it fails here with its message
    return _handed_over(work.result()[1], len(batch))


def _handed_over(path: Path, count: int) -> list[Patch]:
    with path.open("rb") as file:
        patches: list[Patch] = [pickle.load(file) for _ in range(count)]
    path.unlink()
    return patches


def _fingerprint(stage: Stage) -> bytes:
    return hashlib.sha256(stage.picture(stage.plan.timeline.rests[-1]).data).digest()


def _prepare(scene: Scene, options: Options, fingerprint: bytes) -> None:
    global _worker_stage, _worker_references
    if "_worker_stage" not in globals():
        stop_if_asked()
        opening = open_stage(Plan.of(scene, options), skip_history_check=True)
        stage = _for_workers_life.enter_context(opening)
        # Unseeded randomness, or a file edited meanwhile, would make the clip flicker.
        if _fingerprint(stage) != fingerprint:
            raise RuntimeError("The scene came out differently in this process.")
        _worker_stage, _worker_references = stage, stage.references()


def _draw_in_worker(order: tuple[Scene, Options, bytes], batch: list[Run], folder: str) -> Drawn:
    stop_if_asked()
    _prepare(*order)
    # A file, since a pipe would have the busy calling process wake for every 64 kB.
    with tempfile.NamedTemporaryFile(dir=folder, delete=False) as file:
        for patch in _patches(_worker_stage, batch):
            pickle.dump(patch, file, protocol=5)
    return os.getpid(), Path(file.name)


def _check_in_worker(unchecked: set[int]) -> int:
    if os.getpid() in unchecked:
        _worker_stage.require_unchanged(_worker_references)
    else:
        time.sleep(0.01)  # leaves the next task to another worker
    return os.getpid()
