"""Where the command line keeps baselines, and what it calls them."""

import re
import zlib
from collections.abc import Container, Mapping
from pathlib import Path
from typing import Any

from figreel.authoring.options import Use, option_names
from figreel.authoring.parameters import spell
from figreel.cli.scene_command import Request
from figreel.cli.script_names import baseline_name
from figreel.rendering.targets import ScriptTarget, Target

PICTURE_OPTIONS = option_names(used_in=Use.BASELINES)

_OPTION_PREFIX = "figreel."


def baseline_folder(root: Path) -> Path:
    return root / "tests" / "baselines"


def stem_for(request: Request, target: Target, number: str = "") -> str:
    """Flags make a variant with a baseline of its own, so that none replaces the plain one.

    `number` is what follows the name of a script for one of its figures, such as "-2".
    """
    if "name" in request.options:
        return f"{request.options['name']}{number}"
    given = {key: value for key, value in request.flags.items() if key in target.fields}
    if isinstance(target, ScriptTarget):
        given.pop("figure", None)
    for key in request.options.keys() & PICTURE_OPTIONS:
        # A field of the same name must not share the option's baseline.
        given[_OPTION_PREFIX + key if key in target.fields else key] = request.options[key]
    return baseline_name(target, request.config.root) + number + _safe(_spelt(given))


def slide_stem(part: str, deck: str, options: Mapping[str, Any]) -> str:
    """As in `data@week-3`, or `data@week-3--style=dark`."""
    return f"{part}@{_safe(deck + _spelt(options))}"


def flags_in(stem: str, fields: Container[str]) -> tuple[dict[str, str], dict[str, str]] | None:
    """The scene's flags and figreel's options that a stem spells out. None if it is unclear."""
    _, *pairs = re.split(r"--(?=[\w.]+=)", stem)
    given = dict(pair.split("=", 1) for pair in pairs)
    has_checksum = bool(given) and re.search(r"-[0-9a-f]{8}$", stem)
    if has_checksum or stem.partition("--")[0] + _spelt(given) != stem:
        return None
    flags = {key: value for key, value in given.items() if key in fields}
    options = {key.removeprefix(_OPTION_PREFIX): given[key] for key in given if key not in flags}
    return (flags, options) if options.keys() <= set(PICTURE_OPTIONS) else None


def _spelt(given: Mapping[str, Any]) -> str:
    return "".join(f"--{key}={spell(value)}" for key, value in sorted(given.items()))


def _safe(wanted: str) -> str:
    safe = re.sub(r"[^\w=.,-]", "_", wanted)[:100]
    # A checksum keeps apart two names that differ only in what was replaced or cut off.
    return safe if safe == wanted else f"{safe}-{zlib.crc32(wanted.encode()):08x}"
