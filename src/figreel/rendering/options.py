"""Render options. Flags, Python keywords and `figreel.toml` keys are all checked here."""

import dataclasses
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from figreel._support.files import check_file_name
from figreel.authoring.parameters import Parameter, param, parameters
from figreel.authoring.style import Style
from figreel.encoders.base import Quality
from figreel.errors import UsageError, unknown
from figreel.project.loading import DEFAULT_STYLE, Project
from figreel.rendering.format_table import FORMATS
from figreel.rendering.page import PRESETS, parse_size


@dataclass(frozen=True, kw_only=True)
class Options:
    formats: tuple[str, ...] | None = param(
        default=None,
        help=f"Any of {', '.join(FORMATS)}. By default png for a still, and png,gif,mp4 for an "
        "animation.",
    )
    out: Path | None = param(default=None, help="The folder to write to. By default, output/.")
    name: str | None = param(default=None, help="The files' name. By default, the scene's.")
    style: str | Path | Style = param(default=DEFAULT_STYLE, help="A style or an .mplstyle file.")
    size: str | int | tuple[int, int] | None = param(
        default=None,
        help=f"1920x1080, a width such as 800 or 8.5cm, or one of {', '.join(PRESETS)}. "
        "By default 1400 px wide.",
    )
    fps: float = param(default=30, min=0.01, max=120, help="Frames per second.")
    at: float | None = param(default=None, help="The position that stills show; else the last.")
    steps: bool = param(default=False, help="Write one file per step.")
    captions: bool = param(default=False, help="Draw the steps' captions into the picture.")
    transparent: bool = param(default=False, help="Leave the background clear.")
    plays: int = param(default=0, min=0, max=65_535, help="How often a GIF plays; 0 is for ever.")
    quality: Quality = param(default="normal", help="Trades time against size and sharpness.")
    force: bool = param(default=False, help="Replace files that were edited or are not figreel's.")
    jobs: int | None = param(
        default=None, min=1, max=61, help="Processes to use. By default, as many as pay off."
    )
    project: Path | None = param(default=None, help="The project's folder; else the current one.")

    def __post_init__(self) -> None:
        for name, field in parameters(Options).items():
            object.__setattr__(self, name, field.convert(getattr(self, name)))
        if self.formats is not None:
            formats = tuple(dict.fromkeys(each.lower().lstrip(".") for each in self.formats))
            for each in formats or [""]:
                if each not in FORMATS:
                    raise unknown("format", each, FORMATS)
            object.__setattr__(self, "formats", formats)
        if self.name is not None:
            check_file_name(self.name)
        if self.steps and self.at is not None:
            raise UsageError("at picks one moment and steps picks them all. Give one or the other.")
        if self.size is not None:
            parse_size(self.size)

    @classmethod
    def of(cls, given: dict[str, Any]) -> Self:
        for name in given.keys() - OPTIONS.keys():
            raise unknown("option", name, OPTIONS)
        return cls(**given)

    def but(self, **changes: Any) -> Self:
        return dataclasses.replace(self, **changes)

    @property
    def folder(self) -> Path:
        return self.out or (self.project or Path()) / "output"

    def load_style(self) -> Style:
        if isinstance(self.style, Style):
            return self.style
        return Project(self.project).style(self.style)


OPTIONS: dict[str, Parameter] = parameters(Options)
