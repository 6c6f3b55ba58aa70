"""Flags for scenes' fields and figreel's options, and who gets a flag that both want."""

import copy
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from figreel.authoring.parameters import Parameter, spell
from figreel.rendering.options import OWN_FLAG_PREFIX

_METAVARS: dict[Any, str] = {int: "N", float: "NUMBER", Path: "PATH", str: "TEXT"}


def option_for(field: Parameter, key: str) -> click.Option:
    """The flag for a field or option, whose value click will store under `key`.

    Values stay text here. The field converts them, as it does for Python and TOML.
    """
    if field.text_type is bool:
        on_and_off = f"{field.flag}/--no-{field.flag.removeprefix('--')}"
        return click.Option([on_and_off, *field.other_flags, key], default=None, help=field.help)
    if field.required:
        remark = " [required]"
    elif field.default is not None:
        remark = f" [default: {spell(field.default)}]"
    elif field.default_text:
        remark = f" [default: {field.default_text}]"
    else:
        remark = ""
    metavar = "|".join(field.choices) or _METAVARS.get(field.text_type, "A,B,...")
    return click.Option(
        [field.flag, *field.other_flags, key], metavar=metavar, help=field.help + remark
    )


def yielding_to(scene_options: Iterable[click.Option], option: click.Option) -> click.Option:
    """A copy of figreel's `option` in which a flag that a scene wants is `--figreel:NAME`."""
    taken = {flag for each in scene_options for flag in (*each.opts, *each.secondary_opts)}
    own = copy.copy(option)
    own.opts = [_prefixed(flag) if flag in taken else flag for flag in option.opts]
    own.secondary_opts = [
        _prefixed(flag) if flag in taken else flag for flag in option.secondary_opts
    ]
    return own


def with_prefixed_flags(option: click.Option) -> click.Option:
    """A copy of figreel's `option` that accepts `--figreel:NAME` as well."""
    own = copy.copy(option)
    own.opts = list(dict.fromkeys([*option.opts, *map(_prefixed, option.opts)]))
    own.secondary_opts = list(
        dict.fromkeys([*option.secondary_opts, *map(_prefixed, option.secondary_opts)])
    )
    return own


def _prefixed(flag: str) -> str:
    """`--size` becomes `--figreel:size`. A short flag stays, since no field can take it."""
    return flag if flag.startswith(OWN_FLAG_PREFIX) else flag.replace("--", OWN_FLAG_PREFIX, 1)
