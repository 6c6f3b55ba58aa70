"""Keeping a render with other flags from replacing an asset that `figreel.toml` publishes."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from figreel.project.config import ASSET_OPTIONS, Config
from figreel.rendering.format_table import DEFAULT_FOR_ANIMATIONS
from figreel.rendering.options import Options
from figreel.rendering.page import parse_size
from figreel.rendering.targets import ScriptTarget, Target


def trial_folder(
    config: Config,
    target: Target,
    flags: Mapping[str, Any],
    given: Mapping[str, Any],
    figure_name: str | None = None,
) -> Path | None:
    """Where to write instead, if this render would replace an asset with something else.

    `figure_name` is the name of the one figure in question, where a script makes several.
    """
    options = target.with_options(given)
    name = target.file_name(options)

    def owners_in(folder: Path) -> set[str]:
        return {
            key for each in {name, figure_name or name} for key in assets_at(config, folder, each)
        }

    owners = owners_in(options.folder)
    # A script that is named by its path is not the asset that has the name of its file.
    is_owner = target.name in owners and "name" in target.options
    loses_own_look = isinstance(target, ScriptTarget) and "style" in given.keys() - target.options
    if not owners or (is_owner and not loses_own_look and _is_as_published(target, flags, options)):
        return None
    folder = config.root / "output"
    while owners_in(folder):
        folder /= "trials"
    return folder


def assets_at(config: Config, folder: Path, name: str) -> list[str]:
    """The assets that write files of this name to this folder."""
    return [
        key
        for key, asset in config.assets.items()
        if str(asset["name"]).casefold() == name.casefold()
        and _place(config.root / os.path.expanduser(str(asset.get("out", "output"))))
        == _place(folder)
    ]


def _place(folder: Path) -> str:
    """The same for every way to write one folder, even where case does not matter."""
    return os.path.realpath(folder).casefold()


def _is_as_published(target: Target, flags: Mapping[str, Any], options: Options) -> bool:
    published = target.with_options({})
    # The folder is known to be the same. Size and formats are compared below.
    for key in set(ASSET_OPTIONS) - {"formats", "out", "size"}:
        if getattr(options, key) != getattr(published, key):
            return False
    if (options.size and parse_size(options.size)) != (
        published.size and parse_size(published.size)
    ):
        return False
    # Rendering only some of an asset's formats gives the same files for those.
    if not set(options.formats or ()) <= set(published.formats or DEFAULT_FOR_ANIMATIONS):
        return False
    return all(
        _is_same(field.convert(flags[name]), target.parameters.get(name, field.default))
        for name, field in target.fields.items()
        if name in flags
    )


def _is_same(given: object, published: object) -> bool:
    if isinstance(given, Path) and isinstance(published, Path):
        return given.resolve() == published.resolve()
    return (given == published) is True  # an array compares item by item
