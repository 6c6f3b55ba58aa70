"""An ffmpeg process that encodes while the next frames are drawn."""

import itertools
import queue
import subprocess
import tempfile
import threading
from contextlib import suppress
from typing import IO, Any

import imageio_ffmpeg

from figreel.errors import FigreelError

# Frames come in bursts, as repeated ones are quick to draw and slow to encode.
_QUEUED_BYTES = 40_000_000


class FfmpegPipe:
    """`send` the input, then `wait` for the file. Always `close` it."""

    def __init__(self, program: str | None, arguments: list[str], frame_length: int) -> None:
        queued = min(max(_QUEUED_BYTES // frame_length, 1), 16)
        self._queue: queue.Queue[bytes | bytearray | None] = queue.Queue(queued)
        # One more is being written to the pipe, and one more is being filled.
        self._buffers = itertools.cycle(bytearray(frame_length) for _ in range(queued + 2))
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        try:
            program = program or imageio_ffmpeg.get_ffmpeg_exe()
            self._process = _start([program, "-v", "error", "-xerror", *arguments], self._log)
        except (OSError, RuntimeError) as error:  # the second when imageio-ffmpeg finds none
            self._log.close()
            raise FigreelError(f"Cannot start ffmpeg: {error}") from error
        self.is_ended = False
        self.took_everything = False
        self._feeder = threading.Thread(target=self._feed, args=[self._process.stdin], daemon=True)
        self._feeder.start()

    def next_buffer(self) -> bytearray:
        """Buffers are reused, since fresh memory of a frame's size costs more than the copy."""
        return next(self._buffers)

    def send(self, data: bytes | bytearray) -> None:
        if self._process.poll() not in (None, 0):
            raise self.failure()
        self._queue.put(data)

    def end(self) -> None:
        """Close ffmpeg's input once the queue is empty."""
        if not self.is_ended:
            self._queue.put(None)
            self.is_ended = True

    def wait(self) -> None:
        self.end()
        self._feeder.join()
        if self._process.wait():
            raise self.failure()

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self.end()
        self._feeder.join()
        self._log.close()

    def failure(self) -> FigreelError:
        self._log.seek(0)
        lines = self._log.read().decode(errors="replace").strip().splitlines()
        cause = lines[0] if lines else "it gave no reason"
        return FigreelError(f"ffmpeg stopped with status {self._process.wait()}: {cause}")

    def _feed(self, pipe: IO[bytes]) -> None:
        chunks = iter(self._queue.get, None)
        with suppress(OSError):
            with pipe:
                pipe.writelines(chunks)
            self.took_everything = True
        for _ in chunks:  # ffmpeg stopped: keep the drawing thread from waiting on a full queue
            pass


def _start(command: list[str], log: IO[bytes]) -> subprocess.Popen[bytes]:
    streams: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": log, "stderr": log}
    try:
        return subprocess.Popen(command, pipesize=1 << 20, **streams)
    except PermissionError:  # Linux can refuse a pipe that large
        return subprocess.Popen(command, **streams)
