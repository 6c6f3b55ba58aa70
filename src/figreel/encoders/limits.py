"""How large and how fast a picture or clip may be."""

import math

from figreel.errors import UsageError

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
