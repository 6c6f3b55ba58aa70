"""Render options once they are checked. They are declared in `authoring/options.py`."""

import dataclasses
import typing
from collections.abc import Container, Mapping
from pathlib import Path
from typing import Any, Self

from figreel._support.files import check_file_name
from figreel.authoring.options import RenderOptions
from figreel.authoring.parameters import Parameter
from figreel.authoring.style import Style
from figreel.encoders.base import Quality
from figreel.errors import UsageError, refuse_unknown, unknown
from figreel.project.loading import Project
from figreel.rendering.format_table import FORMATS
from figreel.rendering.page import PRESETS, parse_size

OWN_FLAG_PREFIX = "--figreel:"
"""Starts a flag that is always figreel's own, since no field's name can hold a colon."""


class Options(RenderOptions):
    """Options from flags, Python keywords or `figreel.toml`, converted and checked.

    Example:
        options = Options.of({"formats": "png,svg", "size": 800})
        options.but(style="dark").formats  # ("png", "svg")
    """

    # These are given in several types, and converted to one.
    formats: tuple[str, ...] | None
    out: Path | None
    project: Path | None

    if typing.TYPE_CHECKING:  # or it would be an option itself
        given: frozenset[str]
        """The names that it was made with. In a copy from `but`, that is all of them."""

    def __init__(self, **given: Any) -> None:
        refuse_unknown("option", given, OPTIONS)
        values = {
            name: option.convert(given.get(name, option.default))
            for name, option in OPTIONS.items()
        }
        if values["formats"] is not None:
            values["formats"] = _checked_formats(values["formats"])
        super().__init__(**values)
        object.__setattr__(self, "given", frozenset(given))
        if self.name is not None:
            check_file_name(self.name)
        if self.steps and self.at is not None:
            raise UsageError("at picks one moment and steps picks them all. Give one or the other.")
        if self.size is not None:
            parse_size(self.size)

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Self:
        """The options in `given`, and the defaults for the rest."""
        return cls(**given)

    def but(self, **changes: Any) -> Self:
        """A copy with some options changed."""
        return dataclasses.replace(self, **changes)

    @property
    def folder(self) -> Path:
        """Where the files go."""
        return self.out or (self.project or Path()) / "output"

    def load_style(self) -> Style:
        """The style itself, whether it was given as a name, a file or a `Style`."""
        if isinstance(self.style, Style):
            return self.style
        return Project(self.project).style(self.style)


def option_flag(name: str, scene_fields: Container[str]) -> str:
    """The flag that reaches figreel's option `name`, for a scene that has these fields."""
    flag = OPTIONS[name].flag
    return flag.replace("--", OWN_FLAG_PREFIX, 1) if name in scene_fields else flag


def _checked_formats(given: tuple[str, ...]) -> tuple[str, ...]:
    formats = tuple(dict.fromkeys(each.lower().lstrip(".") for each in given))
    if not formats:
        raise unknown("format", "", FORMATS)
    refuse_unknown("format", formats, FORMATS)
    return formats


def _describe_options() -> dict[str, Parameter]:
    # The declarations name these two types without importing them.
    types = typing.get_type_hints(Options, localns={"Style": Style, "Quality": Quality})
    lists = {"formats": ", ".join(FORMATS), "sizes": ", ".join(PRESETS)}
    return {
        field.name: Parameter(
            field.name,
            types[field.name],
            field.default,
            help=field.metadata["help"].format(**lists),
            min=field.metadata["min"],
            max=field.metadata["max"],
            default_text=field.metadata["default_text"],
            other_flags=field.metadata["other_flags"],
        )
        for field in dataclasses.fields(Options)
    }


OPTIONS = _describe_options()
"""Each option's type, default, bounds and help, by its name."""
