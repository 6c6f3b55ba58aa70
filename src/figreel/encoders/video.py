"""MP4 and WebM, encoded by ffmpeg while the next frames are drawn."""

import itertools
import queue
import struct
import subprocess
import tempfile
import threading
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import IO, Any

import ffmpeg
import imageio_ffmpeg

from figreel.encoders.base import Change, Encoder, Settings
from figreel.encoders.yuv import Planes
from figreel.errors import FigreelError

_QUEUED_BYTES = 40_000_000  # rides out the bursts: a rest is quick to draw and slow to encode
_FRAME_HEADER = "<IQ"
# Both codecs' output depends on the number of threads, so it cannot follow the machine.
_NO_LOOKAHEAD = "scenecut=0:weightp=0:rc-lookahead=0:sync-lookahead=0:bframes=0"
_QUICK_SEARCH = "me=dia:subme=1:partitions=i4x4,i8x8:chroma-me=0:psy=0"
_X264: dict[str, tuple[dict[str, Any], str]] = {
    "fast": ({"threads": 2, "preset": "ultrafast", "qp": 24}, _NO_LOOKAHEAD),
    "normal": ({"threads": 1, "preset": "veryfast", "qp": 24}, f"{_NO_LOOKAHEAD}:{_QUICK_SEARCH}"),
    "small": ({"threads": 2, "preset": "slow", "crf": 25}, "rc-lookahead=10"),
    "high": ({"threads": 2, "preset": "medium", "qp": 12}, "rc-lookahead=10"),
}
_VP9: dict[str, dict[str, Any]] = {
    "fast": {"deadline": "realtime", "cpu-used": 8, "crf": 30},
    "normal": {"deadline": "realtime", "cpu-used": 7, "crf": 24},
    "small": {"deadline": "good", "cpu-used": 4, "crf": 34},
    "high": {"deadline": "good", "cpu-used": 4, "crf": 12},
}


class VideoEncoder(Encoder):
    """Frames travel as IVF, whose time stamps let a repeated frame cross the pipe once."""

    works_in_background = True

    def __init__(self, path: Path, settings: Settings, container: str) -> None:
        super().__init__(settings)
        self._path, self._container = path, container
        self._rate = Fraction(settings.fps).limit_denominator(1001)
        self._alpha = settings.transparent and container == "webm"
        self._process: subprocess.Popen[bytes] | None = None
        self._is_flushed = False
        self._last_sent = 0

    def start(self) -> None:
        height, width, _ = self.shown.shape
        self._planes = Planes(width, height, self._alpha)
        length = struct.calcsize(_FRAME_HEADER) + self._planes.data.size
        queued = min(max(_QUEUED_BYTES // length, 1), 16)
        self._queue: queue.Queue[bytes | bytearray | None] = queue.Queue(queued)
        # One more is being written to the pipe, and one more is being filled.
        self._buffers = itertools.cycle(bytearray(length) for _ in range(queued + 2))
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        try:
            self._process = _start(self._command(), self._log)
        except OSError as error:
            raise FigreelError(f"Cannot start ffmpeg: {error}") from error
        self._feeder = threading.Thread(target=self._feed, args=[self._process.stdin], daemon=True)
        self._feeder.start()
        layout = b"Y4\x0b\x08" if self._alpha else b"I420"
        size = self._planes.width, self._planes.height
        rate = (2 * self._rate).as_integer_ratio()
        self._queue.put(struct.pack("<4sHH4sHHIIII", b"DKIF", 0, 32, layout, *size, *rate, 0, 0))

    def write(self, change: Change) -> None:
        self._planes.update(self.shown, change)
        self._send(2 * self.count)

    def flush(self) -> None:
        if not self._is_flushed:
            # ffmpeg makes the last picture as long as the gap before it. Two that are half a
            # frame apart end the clip exactly, so time stamps count half frames.
            if self._last_sent < 2 * self.count - 2:
                self._send(2 * self.count - 2)
            self._send(2 * self.count - 1)
            self._queue.put(None)
            self._is_flushed = True

    def finish(self) -> None:
        self.flush()
        assert self._process
        self._feeder.join()
        if self._process.wait() or not self._was_delivered:
            raise self._failure()

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()
            if not self._is_flushed:
                self._queue.put(None)
                self._is_flushed = True
            self._feeder.join()
            self._log.close()
            self._process = None
            del self._planes, self._buffers, self.shown  # a scene may have a clip per step

    def _send(self, stamp: int) -> None:
        assert self._process
        if self._process.poll() is not None:
            raise self._failure()
        data = self._planes.data
        # Buffers go round, since fresh memory of this size costs more than the copy.
        buffer = next(self._buffers)
        struct.pack_into(_FRAME_HEADER, buffer, 0, data.size, stamp)
        memoryview(buffer)[-data.size :] = data.data
        self._queue.put(buffer)
        self._last_sent = stamp

    def _feed(self, pipe: IO[bytes]) -> None:
        self._was_delivered = False
        chunks = iter(self._queue.get, None)
        with suppress(OSError):
            with pipe:
                pipe.writelines(chunks)
            self._was_delivered = True
        for _ in chunks:  # ffmpeg died: keep the drawing thread from waiting on a full queue
            pass

    def _failure(self) -> FigreelError:
        assert self._process
        self._log.seek(0)
        said = self._log.read().decode(errors="replace").strip().splitlines()
        cause = said[0] if said else "it gave no reason"
        return FigreelError(f"ffmpeg stopped with status {self._process.wait()}: {cause}")

    def _command(self) -> list[str]:
        options: dict[str, Any] = {"fflags": "+bitexact", "flags": "+bitexact"}
        if self._container == "mp4":
            chosen, tuning = _X264[self.settings.quality]
            options |= chosen | {"vcodec": "libx264", "movflags": "+faststart"}
            options["x264-params"] = f"cpu-independent=1:{tuning}"
        else:
            options |= _VP9[self.settings.quality] | {"vcodec": "libvpx-vp9", "b:v": 0}
            options |= {"threads": 2, "row-mt": 1, "lag-in-frames": 0, "tune-content": "screen"}
        if self.settings.bitrate > 0:
            options = {key: value for key, value in options.items() if key not in ("qp", "crf")}
            options["b:v"] = f"{self.settings.bitrate}k"
        for index, (key, text) in enumerate(self.settings.metadata.items()):
            # A suffix makes the repeated flag a distinct keyword. ffmpeg ignores it.
            options[f"metadata:g:{index}"] = f"{key}={text}"
        frames = ffmpeg.input("pipe:", f="ivf", vcodec="rawvideo", probesize=32)
        # The tags only take effect as a filter. Apple's players brighten a BT.709 transfer tag.
        tagged = frames.filter("fps", str(self._rate)).filter(
            "setparams",
            range="tv",
            colorspace="bt709",
            color_primaries="bt709",
            color_trc="iec61966-2-1",
        )
        # "file:" keeps a colon in the path from being read as a protocol.
        output = tagged.output(f"file:{self._path}", f=self._container, **options)
        program = [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", "-xerror"]
        return list(output.compile(program, overwrite_output=True))


def _start(command: list[str], log: IO[bytes]) -> subprocess.Popen[bytes]:
    streams: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": log, "stderr": log}
    try:
        return subprocess.Popen(command, pipesize=1 << 20, **streams)
    except PermissionError:  # Linux can refuse a pipe that large
        return subprocess.Popen(command, **streams)
