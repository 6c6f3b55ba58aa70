"""How each baseline was asked for, so that a command without names can ask for it again."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from figreel.checks.baseline import Approval, read_approval
from figreel.cli.baseline_names import PICTURE_OPTIONS, flags_in
from figreel.cli.check_command import DECK_PREFIX
from figreel.cli.scene_command import Request
from figreel.errors import FigreelError, UsageError, short_path
from figreel.project.config import Config
from figreel.rendering.targets import ScriptTarget, Target, find_target


class Unclaimed(FigreelError):
    """A baseline belongs to nothing that can be drawn. The message says why."""


def approval_of(request: Request, target: Target) -> Approval:
    root, name = request.config.root, target.name
    if isinstance(target, ScriptTarget) and not target.is_asset:
        name = _from_project(target.path, root, may_lie_outside=True)
    flags = {key: value for key, value in request.flags.items() if key in target.fields}
    flags = _with_paths(target, flags, lambda path: _from_project(path, root))
    kept = (*PICTURE_OPTIONS, "name")
    return Approval(name, flags, {k: v for k, v in request.options.items() if k in kept})


def stored_approval(config: Config, baseline: Path) -> Approval | None:
    """How the command line asked for a baseline. None if pytest stored it."""
    version, approval = read_approval(baseline)
    if version > 1:
        return approval
    # Format 1 has only the file's name to go by.
    name = baseline.stem.partition("--")[0]
    if ".test" in name or any(_quotes(code, baseline.stem) for code in _test_code(config.root)):
        return None
    given = flags_in(baseline.stem, _target(config, name).fields)
    if given is None:
        raise Unclaimed("its name does not show its flags. Approve it again with them")
    return Approval(name, *given)


def repeated(request: Request, approval: Approval) -> Request:
    """The request that made a baseline, in the project that `request` is about."""
    config = request.config
    again = replace(request, names=[approval.target], targets=[], broken=[], flags={})
    again.options = request.options | approval.options
    if approval.target.startswith(DECK_PREFIX):
        if (deck := approval.target.removeprefix(DECK_PREFIX)) not in config.decks:
            raise Unclaimed(f"there is no deck {deck}. Delete it if the deck is gone for good")
        return again
    target = _target(config, approval.target)
    if lost := approval.flags.keys() - target.fields.keys():
        flag = "--" + min(lost).replace("_", "-")
        raise Unclaimed(f"{target.name} has no {flag}. Delete it if the flag is gone for good")
    flags = _with_paths(target, approval.flags, lambda path: short_path(config.root / path))
    return replace(again, targets=[target], flags=flags)


def _target(config: Config, name: str) -> Target:
    try:
        return find_target(config, name, config.root)
    except UsageError:
        raise Unclaimed(
            f"there is no scene {name}. Delete it if the scene is gone for good"
        ) from None


def _with_paths(
    target: Target, flags: dict[str, Any], rewrite: Callable[[Path], str]
) -> dict[str, Any]:
    """The flags, with each path among their values rewritten."""
    rewritten = dict(flags)
    for key, text in flags.items():
        value = target.fields[key].convert(text)
        if isinstance(value, Path):
            rewritten[key] = rewrite(value)
        elif isinstance(value, tuple | list) and all(isinstance(each, Path) for each in value):
            rewritten[key] = [rewrite(each) for each in value]
    return rewritten


def _from_project(path: Path, root: Path, may_lie_outside: bool = False) -> str:
    """A path that still holds when the project is moved, or is checked from another folder."""
    place = Path(os.path.abspath(path))
    is_nearby = may_lie_outside or not path.is_absolute() or place.is_relative_to(root)
    if is_nearby and place.anchor == root.anchor:
        return Path(os.path.relpath(place, root)).as_posix()
    return place.as_posix()


def _test_code(root: Path) -> Iterator[str]:
    for file in (root / "tests").rglob("*.py"):
        code = file.read_text("utf-8", errors="replace")
        if "figreel_check" in code:
            yield code


def _quotes(code: str, name: str) -> bool:
    return re.search(rf"""["']{re.escape(name)}["']""", code) is not None
