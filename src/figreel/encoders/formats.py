"""Which formats exist, and what each can do."""

from pathlib import Path

from figreel.encoders.base import Encoder, Settings
from figreel.errors import UsageError

STILLS = ("png", "svg", "pdf")
CLIPS = ("gif", "mp4", "webm", "webp")
FORMATS = (*STILLS, *CLIPS, "frames", "sheet", "vtt")

WITHOUT_ALPHA = {
    "mp4": "H.264 video has no alpha channel",
    "gif": "a GIF pixel is either opaque or clear, which would fray every edge",
}

MAX_STILL_SIDE = 16_384
MAX_CLIP_SIDE = 4_096


def for_stills(formats: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(format for format in formats if format in STILLS)


def check_alpha(format: str) -> None:
    if reason := WITHOUT_ALPHA.get(format):
        raise UsageError(
            f"{format} cannot be transparent: {reason}. Choose formats such as png, webm or webp."
        )


def check_clip_size(width: int, height: int) -> None:
    if max(width, height) > MAX_CLIP_SIDE:
        raise UsageError(
            f"A clip can be at most {MAX_CLIP_SIDE:,} px a side, not {width}x{height}."
        )


def clip_encoder(format: str, path: Path, settings: Settings) -> Encoder:
    # Imported here, so that a run pays only for the formats that it writes.
    if format == "gif":
        from figreel.encoders.gif import GifEncoder

        return GifEncoder(path, settings)
    if format == "webp":
        from figreel.encoders.webp import WebpEncoder

        return WebpEncoder(path, settings)
    from figreel.encoders.video import VideoEncoder

    return VideoEncoder(path, settings, format)
