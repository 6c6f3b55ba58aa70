"""Every format that a scene can be written in. A new one is an entry here and one module."""

import enum
import pkgutil
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from figreel.encoders.limits import windows_playback_problem


class Kind(enum.Enum):
    """What a format holds, and so how its `maker` is called."""

    STILL = enum.auto()
    """One moment. `maker(stage, cue, metadata)` returns the file's bytes."""
    CLIP = enum.auto()
    """Every frame in one file. `maker(path, settings)` returns an `Encoder`."""
    SEQUENCE = enum.auto()
    """A file per frame. `maker(path_for_number, settings)` returns an `Encoder`."""
    SUMMARY = enum.auto()
    """One file about a whole animation. `maker(stage, metadata)` returns a `Summary`."""


@dataclass(frozen=True)
class Format:
    name: str
    kind: Kind
    maker_name: str
    """Imported on first use, so that a run pays only for the formats that it writes."""
    file_pattern: str = "{name}.{format}"
    recorded_options: tuple[str, ...] = ()
    """The options that bear on its bytes alone, which the manifest therefore gives."""
    why_no_alpha: str = ""
    needs_captions: bool = False
    caption_format: str | None = None
    """Written beside it, if the scene has captions."""
    playback_problem: Callable[[int, int, float], str | None] | None = None
    """From the width, height and frame rate, what to warn of."""

    @property
    def maker(self) -> Any:
        return pkgutil.resolve_name(f"figreel.{self.maker_name}")

    @property
    def has_frames(self) -> bool:
        return self.kind in (Kind.CLIP, Kind.SEQUENCE)


_ALL = (
    Format("png", Kind.STILL, "rendering.formats.picture:png_still"),
    Format("svg", Kind.STILL, "rendering.formats.vector:svg_still"),
    Format("pdf", Kind.STILL, "rendering.formats.vector:pdf_still"),
    Format(
        "gif",
        Kind.CLIP,
        "encoders.gif:GifEncoder",
        recorded_options=("fps", "quality", "plays"),
        why_no_alpha="a GIF pixel is either opaque or clear, which would fray every edge",
    ),
    Format(
        "mp4",
        Kind.CLIP,
        "encoders.video:mp4_encoder",
        recorded_options=("fps", "quality"),
        why_no_alpha="H.264 video has no alpha channel",
        caption_format="vtt",
        playback_problem=windows_playback_problem,
    ),
    Format(
        "webm",
        Kind.CLIP,
        "encoders.video:webm_encoder",
        recorded_options=("fps", "quality"),
        caption_format="vtt",
    ),
    Format(
        "webp", Kind.CLIP, "encoders.webp:WebpEncoder", recorded_options=("fps", "quality", "plays")
    ),
    Format(
        "frames",
        Kind.SEQUENCE,
        "encoders.png:SequenceEncoder",
        file_pattern="{name}-frames/{number}.png",
        recorded_options=("fps",),
    ),
    Format(
        "sheet",
        Kind.SUMMARY,
        "rendering.formats.sheet:sheet_summary",
        file_pattern="{name}-sheet.png",
    ),
    Format(
        "vtt",
        Kind.SUMMARY,
        "rendering.formats.subtitles:vtt_summary",
        recorded_options=("fps",),
        needs_captions=True,
    ),
)
FORMATS = {format.name: format for format in _ALL}
DEFAULT_FOR_STILLS = ("png",)
DEFAULT_FOR_ANIMATIONS = ("png", "gif", "mp4")

Summary = tuple[bytes, dict[str, Any]]
"""A file's content, and anything more that the manifest should say of it."""


def for_stills(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(name for name in names if FORMATS[name].kind is Kind.STILL)
