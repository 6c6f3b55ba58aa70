"""Any codec and arguments that ffmpeg takes. It gets every frame whole, and converts it."""

from fractions import Fraction
from pathlib import Path
from typing import Any

import ffmpeg

from figreel._support.pixels import Pixels
from figreel.encoders.base import Change, Encoder, Settings
from figreel.encoders.codecs import CONTAINERS, Encoding, take_option
from figreel.encoders.ffmpeg_pipe import FfmpegPipe
from figreel.encoders.video import COLOR_TAGS, X264_ALWAYS, common_options, quality_options
from figreel.encoders.yuv import evened
from figreel.errors import FigreelError

# Parts of codec names. Players read the colour tags of these, and take other codecs as BT.601.
_TAGGED = ("264", "265", "hevc", "vp9", "av1", "prores")
# Many players show these only with 4:2:0 chroma.
_PLAYED_AS_420 = ("264", "265", "hevc", "vp9", "av1", "vpx", "mpeg", "xvid", "theora", "wmv")
_RATE_FLAGS = {"-crf", "-qp", "-q", "-qscale", "-b", "-vb", "-maxrate", "-lossless"}
_GIF_PALETTE = "split[a][b];[a]palettegen[p];[b][p]paletteuse"


class CustomEncoder(Encoder):
    works_in_background = True

    def __init__(self, path: Path, settings: Settings, encoding: Encoding) -> None:
        super().__init__(settings)
        self._path, self._encoding = path, encoding
        self._pixel_format = encoding.pixel_format or self._usual_pixel_format()
        self._pipe: FfmpegPipe | None = None
        self._sent = 0

    def start(self) -> None:
        self._picture = self._padded()
        self._pipe = FfmpegPipe(self.settings.ffmpeg, self._arguments(), self._picture.size)

    def write(self, change: Change) -> None:
        self._send_repeats()
        self._picture = self._padded()

    def finish(self) -> None:
        assert self._pipe
        self._send_repeats()
        self._pipe.wait()  # with an argument such as -t, ffmpeg rightly stops reading early
        if not self._path.is_file():
            raise FigreelError("ffmpeg wrote no file. Check extra_args.")

    def close(self) -> None:
        if self._pipe:
            self._pipe.close()
            self._pipe = None

    def _padded(self) -> Pixels:
        names = f"{self._pixel_format} {self._encoding.codec}"
        needs_even_size = any(part in names for part in ("420", "422", "nv12", "prores"))
        return evened(self.shown.copy()) if needs_even_size else self.shown.copy()

    def _send_repeats(self) -> None:
        """Send the last picture once for each frame that it has lasted."""
        assert self._pipe
        for _ in range(self._sent, self.count):
            buffer = self._pipe.next_buffer()
            memoryview(buffer)[:] = self._picture.reshape(-1).data
            self._pipe.send(buffer)
        self._sent = self.count

    def _usual_pixel_format(self) -> str | None:
        codec = self._encoding.codec
        if codec.endswith("rgb") or not any(part in codec for part in _PLAYED_AS_420):
            return None
        return "yuva420p" if self.settings.transparent else "yuv420p"

    def _arguments(self) -> list[str]:
        height, width, _ = self._picture.shape
        frames = ffmpeg.input(
            "pipe:",
            f="rawvideo",
            pix_fmt="rgba" if self.settings.transparent else "rgb0",
            s=f"{width}x{height}",
            framerate=str(Fraction(self.settings.fps).limit_denominator(1001)),
        )
        filters, given = take_option(self._encoding.arguments, "-vf", "-filter:v")
        options = self._options()
        if {"-filter_complex", "-lavfi"}.isdisjoint(given):
            options["vf"] = ",".join(filter(None, [filters or "null", self._conversion()]))
        elif filters:
            options["vf"] = filters
        *ours, target = frames.output(f"file:{self._path}", **options).get_args()
        # More inputs, such as a sound track, must come before any option of the output.
        # The user's other options come last, where they override ours.
        our_inputs = ours.index("pipe:") + 1
        their_inputs = max((at + 2 for at, word in enumerate(given) if word == "-i"), default=0)
        inputs = [*ours[:our_inputs], *given[:their_inputs]]
        return [*inputs, *ours[our_inputs:], *given[their_inputs:], "-y", target]

    def _options(self) -> dict[str, Any]:
        encoding, plays = self._encoding, self.settings.plays
        # The user's flags without their stream ("-b:v" is "-b"), except those for audio.
        flags = {word.partition(":")[0] for word in encoding.arguments if not word.endswith(":a")}
        options: dict[str, Any] = {"threads": 2, "sws_flags": "bicubic+accurate_rnd+bitexact"}
        options |= quality_options(encoding.codec, self.settings, bool(flags & _RATE_FLAGS))
        options |= common_options(encoding.format, self.settings) | {"vcodec": encoding.codec}
        if self._pixel_format:
            options["pix_fmt"] = self._pixel_format
        if encoding.codec == "libx264":
            options["x264-params"] = X264_ALWAYS
        elif encoding.codec == "libx265":
            options["x265-params"] = "log-level=error"
            if CONTAINERS[encoding.format].muxer in ("mp4", "mov"):
                options["tag:v"] = "hvc1"  # Apple's players refuse the other tag
        elif encoding.format == "apng":
            options |= {"plays": plays, "pred": "up"}
        elif encoding.format == "webp":
            options |= {"loop": plays, "lossless": 1}
        elif encoding.format == "gif":  # the file counts repeats, and -1 stands for none
            options["loop"] = -1 if plays == 1 else max(plays - 1, 0)
        return options

    def _conversion(self) -> str | None:
        """The filter that turns RGB into the codec's colours. None leaves that to ffmpeg."""
        codec = self._encoding.codec
        if codec == "gif":
            return _GIF_PALETTE
        is_yuv = (self._pixel_format or "yuv").startswith(("yuv", "nv")) and "rgb" not in codec
        if not is_yuv or not any(part in codec for part in _TAGGED):
            return None
        is_full = "yuvj" in (self._pixel_format or "")
        tags = COLOR_TAGS | {"range": "pc" if is_full else "tv"}
        if "prores" in codec:  # it has no number for the sRGB transfer
            tags["color_trc"] = "bt709"
        scale = f"scale=out_color_matrix=bt709:out_range={tags['range']}"
        return f"{scale},setparams=" + ":".join(f"{key}={tag}" for key, tag in tags.items())
