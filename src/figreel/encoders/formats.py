"""Which formats exist, and what each can do."""

import math
from functools import partial
from pathlib import Path

from figreel.encoders.base import Encoder, Settings
from figreel.encoders.codecs import Encoding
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
MAX_FPS = 120

# Windows' decoder stops at H.264 level 5.1, which counts blocks of 16x16 pixels.
_WINDOWS_WIDTH, _WINDOWS_HEIGHT = 4_096, 2_304
_WINDOWS_BLOCKS_PER_SECOND = 983_040


class PlaybackWarning(UserWarning):
    """A clip was written, but some players cannot show it.

    warnings.simplefilter("ignore", PlaybackWarning)
    """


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


def windows_playback_problem(width: int, height: int, fps: float) -> str | None:
    """What to tell the user if an H.264 clip, such as an MP4, is beyond Windows' own decoder."""
    most_fps = _WINDOWS_BLOCKS_PER_SECOND / (math.ceil(width / 16) * math.ceil(height / 16))
    if width > _WINDOWS_WIDTH or height > _WINDOWS_HEIGHT:
        limit = f"{_WINDOWS_WIDTH}x{_WINDOWS_HEIGHT}"
    elif fps > most_fps:
        limit = f"{math.floor(most_fps)} fps at that size"
    else:
        return None
    return (
        f"A {width}x{height} clip at {fps:g} fps may not play in PowerPoint or Media Player on "
        f"Windows, whose H.264 decoder stops at {limit}."
    )


def encoder_for(encoding: Encoding, path: Path, settings: Settings) -> Encoder:
    """Like `clip_encoder`, for any codec, container and frame rate."""
    if settings.fps > MAX_FPS:
        from figreel.encoders.thinning import ThinningEncoder

        return ThinningEncoder(partial(encoder_for, encoding, path), settings)
    if encoding.is_built_in:
        return clip_encoder(encoding.format, path, settings)
    from figreel.encoders.custom import CustomEncoder

    return CustomEncoder(path, settings, encoding)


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
