"""H.264 and VP9 video, tuned for figures."""

import struct
from fractions import Fraction
from pathlib import Path
from typing import Any

import ffmpeg

from figreel.encoders.base import Change, Encoder, Settings
from figreel.encoders.codecs import CONTAINERS
from figreel.encoders.ffmpeg_pipe import FfmpegPipe
from figreel.encoders.yuv import Planes

# The tags only take effect as a filter. Apple's players brighten a BT.709 transfer tag.
COLOR_TAGS = {
    "range": "tv",
    "colorspace": "bt709",
    "color_primaries": "bt709",
    "color_trc": "iec61966-2-1",
}
# Chroma is averaged at the centre of its four pixels. Untagged, H.264 puts it at their left.
X264_ALWAYS = "cpu-independent=1:chromaloc=1"

_FRAME_HEADER = "<IQ"  # IVF: the frame's length in bytes, and its time stamp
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
# Left to themselves, these codecs aim at 200 kilobits a second, whatever the size.
_WITH_QUANTISER = ("mpeg4", "libxvid", "mpeg1video", "mpeg2video", "mjpeg", "wmv2")
_QUANTISER = {"fast": 4, "normal": 3, "small": 6, "high": 2}


class VideoEncoder(Encoder):
    """Frames travel as IVF, whose time stamps let a repeated frame cross the pipe once."""

    works_in_background = True

    def __init__(self, path: Path, settings: Settings, container: str) -> None:
        super().__init__(settings)
        self._path, self._container = path, container
        self._rate = Fraction(settings.fps).limit_denominator(1001)
        self._alpha = settings.transparent and container == "webm"
        self._pipe: FfmpegPipe | None = None
        self._last_sent = 0

    def start(self) -> None:
        height, width, _ = self.shown.shape
        self._planes = Planes(width, height, self._alpha)
        length = struct.calcsize(_FRAME_HEADER) + self._planes.data.size
        self._pipe = FfmpegPipe(self.settings.ffmpeg, self._arguments(), length)
        layout = b"Y4\x0b\x08" if self._alpha else b"I420"  # ffmpeg's tags: yuva420p, yuv420p
        size = self._planes.width, self._planes.height
        rate = (2 * self._rate).as_integer_ratio()  # time stamps count half frames: see `flush`
        # The file header: signature, version, its own length, layout, size, rate and two unused.
        self._pipe.send(struct.pack("<4sHH4sHHIIII", b"DKIF", 0, 32, layout, *size, *rate, 0, 0))

    def write(self, change: Change) -> None:
        self._planes.update(self.shown, change)
        self._send(2 * self.count)

    def flush(self) -> None:
        assert self._pipe
        if not self._pipe.is_ended:
            # ffmpeg makes the last picture as long as the gap before it. Two that are half a
            # frame apart end the clip exactly, so time stamps count half frames.
            if self._last_sent < 2 * self.count - 2:
                self._send(2 * self.count - 2)
            self._send(2 * self.count - 1)
            self._pipe.end()

    def finish(self) -> None:
        assert self._pipe
        self.flush()
        self._pipe.wait()
        if not self._pipe.took_everything:
            raise self._pipe.failure()

    def close(self) -> None:
        if self._pipe:
            self._pipe.close()
            self._pipe = None
            del self._planes, self.shown  # frees memory, as a scene may have a clip per step

    def _send(self, stamp: int) -> None:
        assert self._pipe
        data, buffer = self._planes.data, self._pipe.next_buffer()
        struct.pack_into(_FRAME_HEADER, buffer, 0, data.size, stamp)
        memoryview(buffer)[-data.size :] = data.data
        self._pipe.send(buffer)
        self._last_sent = stamp

    def _arguments(self) -> list[str]:
        codec = CONTAINERS[self._container].codec
        options = quality_options(codec, self.settings) | {"vcodec": codec}
        options |= common_options(self._container, self.settings)
        if codec == "libx264":
            options["x264-params"] = f"{X264_ALWAYS}:{_X264[self.settings.quality][1]}"
        frames = ffmpeg.input("pipe:", f="ivf", vcodec="rawvideo", probesize=32)
        tagged = frames.filter("fps", str(self._rate)).filter("setparams", **COLOR_TAGS)
        # "file:" keeps a colon in the path from being read as a protocol.
        return list(tagged.output(f"file:{self._path}", **options).get_args(overwrite_output=True))


def quality_options(codec: str, settings: Settings, has_own_rate: bool = False) -> dict[str, Any]:
    """ffmpeg's options for `settings.quality`. A bitrate or the user's own rate comes first."""
    options: dict[str, Any] = {}
    if codec == "libx264":
        options |= _X264[settings.quality][0]
    elif codec == "libvpx-vp9":
        options |= _VP9[settings.quality] | {"b:v": 0}
        options |= {"threads": 2, "row-mt": 1, "lag-in-frames": 0, "tune-content": "screen"}
    elif codec in _WITH_QUANTISER:
        options["q:v"] = _QUANTISER[settings.quality]
    elif codec == "libtheora":  # its scale runs the other way
        options["q:v"] = 12 - _QUANTISER[settings.quality]
    if has_own_rate or settings.bitrate > 0:
        options = {key: value for key, value in options.items() if key not in ("qp", "crf", "q:v")}
    if settings.bitrate > 0:
        options["b:v"] = f"{settings.bitrate}k"
    return options


def common_options(format: str, settings: Settings) -> dict[str, Any]:
    """ffmpeg's options for the file, whatever its codec."""
    muxer = CONTAINERS[format].muxer
    options = {"f": muxer, "fflags": "+bitexact", "flags": "+bitexact"}
    if muxer in ("mp4", "mov"):
        options["movflags"] = "+faststart"
    for index, (key, text) in enumerate(settings.metadata.items()):
        # A suffix makes the repeated flag a distinct keyword. ffmpeg ignores it.
        options[f"metadata:g:{index}"] = f"{key}={text}"
    return options


def mp4_encoder(path: Path, settings: Settings) -> VideoEncoder:
    return VideoEncoder(path, settings, "mp4")


def webm_encoder(path: Path, settings: Settings) -> VideoEncoder:
    return VideoEncoder(path, settings, "webm")
