"""Which codec a file gets, from its suffix and the options of matplotlib's writers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self


class Container(NamedTuple):
    muxer: str
    """ffmpeg's name for it."""
    codec: str
    """The codec that it gets unless another is asked for."""


VIDEOS = {
    "mp4": Container("mp4", "libx264"),
    "m4v": Container("mp4", "libx264"),
    "mov": Container("mov", "libx264"),
    "mkv": Container("matroska", "libx264"),
    "avi": Container("avi", "libx264"),
    "flv": Container("flv", "libx264"),
    "mpg": Container("mpeg", "libx264"),
    "mpeg": Container("mpeg", "libx264"),
    "webm": Container("webm", "libvpx-vp9"),
    "ogv": Container("ogg", "libtheora"),
    "wmv": Container("asf", "wmv2"),
}
ANIMATED_PICTURES = {
    "gif": Container("gif", "gif"),
    "webp": Container("webp", "libwebp_anim"),
    "apng": Container("apng", "apng"),
}
CONTAINERS = VIDEOS | ANIMATED_PICTURES

_ALIASES = {"h264": "libx264", "hevc": "libx265", "vp8": "libvpx", "vp9": "libvpx-vp9"}
_FOR_WEBM = ("vp8", "vp9", "vpx", "av1")
_WITH_ALPHA = {
    *("gif", "libwebp_anim", "apng", "png", "tiff", "targa", "qtrle", "rawvideo", "cfhd"),
    *("prores", "prores_aw", "prores_ks", "ffv1", "ffvhuff", "huffyuv", "utvideo"),
}
_PIXELS_WITH_ALPHA = ("yuva", "gbrap", "rgba", "bgra", "argb", "abgr", "ya", "pal8")


@dataclass(frozen=True)
class Encoding:
    """How to write one file."""

    format: str
    codec: str
    pixel_format: str | None = None
    arguments: tuple[str, ...] = ()
    """The user's other arguments for ffmpeg."""

    @classmethod
    def choose(cls, format: str, codec: str, extra_args: Sequence[str]) -> Self:
        named, others = take_option(extra_args, "-vcodec", "-c:v", "-codec:v")
        pixel_format, others = take_option(others, "-pix_fmt", "-pix_fmt:v")
        usual = CONTAINERS[format].codec
        codec = _ALIASES.get(named or codec, named or codec)
        # As in matplotlib, the suffix wins over a codec that the file cannot hold.
        if format in ANIMATED_PICTURES:
            return cls(format, usual, None, others)
        is_wrong_for_webm = format == "webm" and not any(name in codec for name in _FOR_WEBM)
        # H.264 is matplotlib's default, so it is not taken as the user's choice.
        if is_wrong_for_webm or codec == "libx264":
            codec = usual
        if pixel_format == "yuv420p" and codec == "libx264":
            pixel_format = None
        return cls(format, codec, pixel_format, others)

    @property
    def is_built_in(self) -> bool:
        """Whether one of figreel's own encoders writes just this."""
        has_encoder = self.codec in ("libx264", "libvpx-vp9", "gif", "libwebp_anim")
        is_usual = self.codec == CONTAINERS[self.format].codec
        return has_encoder and is_usual and not self.pixel_format and not self.arguments

    @property
    def has_alpha(self) -> bool:
        if self.pixel_format:
            return self.pixel_format.startswith(_PIXELS_WITH_ALPHA)
        return self.codec in _WITH_ALPHA or (self.format, self.codec) == ("webm", "libvpx-vp9")


def take_option(arguments: Sequence[str], *flags: str) -> tuple[str | None, tuple[str, ...]]:
    """The last value given for any of the flags, and the arguments without them."""
    value = None
    others = []
    remaining = list(arguments)
    while remaining:
        word = remaining.pop(0)
        if word in flags and remaining:
            value = remaining.pop(0)
        else:
            others.append(word)
    return value, tuple(others)
