"""Names that keep apart the files and baselines of scripts."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from figreel.rendering.targets import ScriptTarget, Target


def with_distinct_names(targets: Sequence[Target]) -> list[Target]:
    """Where `old/hist.py` shares its name with another target, call it `old-hist`."""
    return [_renamed(target, targets) if _is_path(target) else target for target in targets]


def baseline_name(target: Target, root: Path) -> str:
    """A script's is `old.hist.py`, so that approving it spares any other `hist`."""
    if not (isinstance(target, ScriptTarget) and _is_path(target)):
        return target.name
    if target.path.is_relative_to(root):
        return ".".join(target.path.relative_to(root).parts)
    return f"{target.name}.py"


def _is_path(target: Target) -> bool:
    """Whether it is a script that was named by its path."""
    return isinstance(target, ScriptTarget) and not target.is_asset


def _renamed(script: Target, targets: Sequence[Target]) -> Target:
    assert isinstance(script, ScriptTarget)
    others = [target for target in targets if target != script]
    for depth in range(len(script.path.parts) - 1):
        name = _name_at(script, depth)
        if all(name.casefold() != _name_at(other, depth).casefold() for other in others):
            return replace(script, name=name)
    return script


def _name_at(target: Target, depth: int) -> str:
    """A script's name with that many of its folders before it."""
    if isinstance(target, ScriptTarget) and _is_path(target):
        return "-".join(target.path.with_suffix("").parts[1:][-depth - 1 :])
    return str(target.options.get("name", target.name))
