"""Every render option, declared once.

To add an option, add one field to one of these classes. It becomes a typed Python keyword, a flag
and an attribute of `rendering.options.Options`, and `used_in` says where else it is accepted.

`figreel build` reads this module even when it has nothing to do, so it must not import matplotlib.
"""

# ruff: noqa: RUF009  (`option` returns a dataclass field, not a shared default)

import dataclasses
import enum
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from figreel.authoring.style import Style
    from figreel.encoders.base import Quality

T = TypeVar("T")

DEFAULT_STYLE = "lesson"


class Use(enum.Flag):
    """Where an option is accepted, besides rendering."""

    NOWHERE_ELSE = 0
    ASSETS = enum.auto()
    """In an asset's table of `figreel.toml`, and under `[defaults]`."""
    DECK_DEFAULTS = enum.auto()
    """Its value under `[defaults]` applies to decks too."""
    BASELINES = enum.auto()
    """In `approve`, `check` and `lint`, where each value has a baseline of its own."""
    PREVIEW = enum.auto()
    """In `figreel preview`."""


def option(
    *,
    default: T,
    help: str,
    used_in: Use = Use.NOWHERE_ELSE,
    default_text: str = "",
    other_flags: Sequence[str] = (),
    min: float | None = None,
    max: float | None = None,
) -> T:
    """Declare an option.

    Args:
        default: Its value when it is not given.
        help: What it does. `{formats}` and `{sizes}` stand for the lists of those.
        used_in: Where it is accepted, besides rendering.
        default_text: What a default of None means, for `--help`.
        other_flags: More spellings on the command line, such as `-o`.
        min: The smallest value allowed.
        max: The largest value allowed.
    """
    metadata = {
        "help": help,
        "used_in": used_in,
        "default_text": default_text,
        "other_flags": tuple(other_flags),
        "min": min,
        "max": max,
    }
    return dataclasses.field(default=default, metadata=metadata)


@dataclass(frozen=True, kw_only=True)
class SlideOptions:
    """How a scene looks. Decks take these too."""

    style: "str | Path | Style" = option(
        default=DEFAULT_STYLE,
        help="A style or an .mplstyle file.",
        used_in=Use.ASSETS | Use.DECK_DEFAULTS | Use.BASELINES | Use.PREVIEW,
    )
    size: str | int | tuple[int, int] | None = option(
        default=None,
        help="1920x1080, a width such as 800 or 8.5cm, or one of {sizes}.",
        default_text="1400 px wide",
        used_in=Use.ASSETS | Use.BASELINES | Use.PREVIEW,
    )
    fps: float = option(
        default=30,
        min=0.01,
        max=120,
        help="Frames per second.",
        used_in=Use.ASSETS | Use.DECK_DEFAULTS | Use.BASELINES | Use.PREVIEW,
    )
    quality: "Quality" = option(
        default="normal",
        help="Trades time against size and sharpness.",
        used_in=Use.ASSETS | Use.DECK_DEFAULTS,
    )
    captions: bool = option(
        default=False,
        help="Draw the steps' captions into the picture.",
        used_in=Use.ASSETS | Use.BASELINES | Use.PREVIEW,
    )


@dataclass(frozen=True, kw_only=True)
class FileOptions:
    """Which files a render writes. Decks do not take these."""

    formats: str | Sequence[str] | None = option(
        default=None,
        help="Any of {formats}.",
        default_text="png for a still, png,gif,mp4 for an animation",
        other_flags=("-f", "--format"),
        used_in=Use.ASSETS,
    )
    out: str | Path | None = option(
        default=None,
        help="The folder to write to.",
        default_text="output/",
        other_flags=("-o",),
        used_in=Use.ASSETS,
    )
    name: str | None = option(default=None, help="The files' name.", default_text="the scene's")
    at: float | None = option(
        default=None,
        help="The position that stills show.",
        default_text="the last",
        used_in=Use.ASSETS,
    )
    steps: bool = option(default=False, help="Write one file per step.", used_in=Use.ASSETS)
    transparent: bool = option(
        default=False, help="Leave the background clear.", used_in=Use.ASSETS | Use.BASELINES
    )
    plays: int = option(
        default=0,
        min=0,
        max=65_535,
        help="How often a GIF plays; 0 is for ever.",
        used_in=Use.ASSETS,
    )
    force: bool = option(default=False, help="Replace files that were edited or are not figreel's.")


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    """How the work is done. These never change a picture."""

    jobs: int | None = option(
        default=None,
        min=1,
        max=61,  # the most that Windows can wait for at once
        help="Processes to use.",
        default_text="chosen automatically",
        other_flags=("-j",),
    )
    project: str | Path | None = option(
        default=None, help="The project's folder.", default_text="the current one"
    )


# A dataclass lists the fields of its last base first, and `--help` follows that order.
@dataclass(frozen=True, kw_only=True)
class RenderOptions(RunOptions, SlideOptions, FileOptions):
    """All the options, as a user gives them."""


def option_names(group: type = RenderOptions, used_in: Use = Use.NOWHERE_ELSE) -> tuple[str, ...]:
    """The options of one of the classes above, or just those that are accepted in some place."""
    fields = dataclasses.fields(group)
    return tuple(field.name for field in fields if used_in in field.metadata["used_in"])
