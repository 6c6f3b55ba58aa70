"""What importing each module did to matplotlib, kept for the scenes that import that module.

Python runs a module once, however many scene files import it, so its effects are stored by its
name. Names that a library adds, such as seaborn's colour maps, stay for the whole process.
"""

import ast
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from functools import lru_cache
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import resolve_name
from types import ModuleType

from figreel.authoring.isolation import Environment, is_isolated, keep_for_everyone
from figreel.authoring.rc import applied, default_settings
from figreel.authoring.seeding import Generators, seeded_apart
from figreel.authoring.tables import (
    DATE_EPOCH,
    Changes,
    changes_between,
    read_tables,
    write_changes,
)
from figreel.errors import is_installed

PROJECT_PREFIX = "_figreel_project_"


@dataclass
class _Effects:
    source: bytes
    """Empty for a library, whose changes include those of all that it imports."""
    package: str
    changes: Changes = field(default_factory=dict)


class _Importing(threading.local):
    is_in_library = False


_effects: dict[str, _Effects] = {}
_importing = _Importing()


class RecordingLoader(SourceFileLoader):
    """Runs a module, and notes what it changed."""

    def exec_module(self, module: ModuleType) -> None:
        if is_isolated():
            self._record(module)
        else:
            with Environment(default_settings(), {DATE_EPOCH: None}).active():
                self._record(module)

    def _record(self, module: ModuleType) -> None:
        is_in_project = self.name.startswith(PROJECT_PREFIX)
        is_library = not is_in_project and is_installed(self.path)
        source = b"" if is_library else self.get_data(self.path)
        effects = _effects[self.name] = _Effects(source, module.__package__ or "")
        write_changes(changes_of(self.name))  # from the helpers that other files imported first
        before = read_tables()
        # A module runs once, so it must not use up the numbers of whichever scene imports it first.
        randomness: AbstractContextManager[None] = nullcontext()
        if is_library:
            randomness = Generators(None).active()
        elif is_in_project:
            randomness = seeded_apart(self.name.partition(".")[2])
        # The style decides rc settings, so an import's own never count.
        with applied({}), _in_library(is_library), randomness:
            super().exec_module(module)
        changes = changes_between(before, read_tables())
        inherited = changes_of(self.name)
        effects.changes = {
            key: value
            for key, value in changes.items()
            if key not in inherited or inherited[key] is not value
        }
        if not is_in_project:
            added = {at: value for at, value in changes.items() if at[1] not in before[at[0]]}
            keep_for_everyone(added)
            effects.changes = {at: v for at, v in effects.changes.items() if at not in added}


class _Finder:
    """Has the modules that a scene's code imports loaded by `RecordingLoader`."""

    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not is_isolated() or _importing.is_in_library:
            return None
        for finder in sys.meta_path[sys.meta_path.index(_Finder) + 1 :]:
            if hasattr(finder, "find_spec") and (spec := finder.find_spec(name, path, target)):
                if type(spec.loader) is SourceFileLoader:
                    spec.loader = RecordingLoader(name, spec.loader.path)
                return spec
        return None


def watch_imports() -> None:
    """From now on, record what the modules that scenes import do to matplotlib."""
    if _Finder not in sys.meta_path:
        sys.meta_path.insert(0, _Finder)


def changes_of(module: str) -> Changes:
    """What the module and all that it imports did to matplotlib's tables."""
    if not any(effects.changes for effects in list(_effects.values())):
        return {}
    changes: Changes = {}
    for name in _with_imports(module, set()):
        changes |= _effects[name].changes
    return changes


def changes_for(scene: type) -> Changes:
    """What the files that define this class and its bases did to matplotlib's tables."""
    # matplotlib lets the date epoch be set only once. A project's file starts with it unset,
    # while a scene defined in a script or notebook keeps that program's epoch.
    changes: Changes = {DATE_EPOCH: None} if scene.__module__.startswith(PROJECT_PREFIX) else {}
    for base in reversed(scene.__mro__):
        changes |= changes_of(base.__module__)
    return changes


def _with_imports(module: str, seen: set[str]) -> Iterator[str]:
    """The recorded modules that importing this one would run, in that order."""
    if not module or module in seen:
        return
    seen.add(module)
    yield from _with_imports(module.rpartition(".")[0], seen)
    if module in _effects and module in sys.modules:
        for name in _imported_names(_effects[module].source, _effects[module].package):
            yield from _with_imports(name, seen)
        yield module


@lru_cache(256)
def _imported_names(source: bytes, package: str) -> list[str]:
    names: list[str] = []
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):  # importing reports it, with the file's name
        return []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            with suppress(ImportError):  # Python reports it, if the line ever runs
                parent = resolve_name("." * node.level + (node.module or ""), package)
                names += [f"{parent}.{alias.name}" for alias in node.names]
    return names


@contextmanager
def _in_library(is_library: bool) -> Iterator[None]:
    former, _importing.is_in_library = _importing.is_in_library, is_library
    try:
        yield
    finally:
        _importing.is_in_library = former
