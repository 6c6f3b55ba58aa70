"""Importing a project's files as a package of their own, without touching `sys.path`."""

import importlib
import sys
import zlib
from collections.abc import Mapping, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from figreel.authoring.import_effects import PROJECT_PREFIX, RecordingLoader, watch_imports
from figreel.authoring.rc import lock
from figreel.errors import is_installed

_roots: dict[str, Path] = {}
_before_projects: set[str] = set()


class _Loader(RecordingLoader):
    def path_stats(self, path: str) -> Mapping[str, Any]:
        # Python trusts cached bytecode while size and whole second match, which a quick edit of
        # one digit defeats. Stamp it with the content instead.
        source = self.get_data(path)
        return {"mtime": zlib.crc32(source), "size": len(source)}


class _Finder:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not name.startswith(PROJECT_PREFIX):
            return None
        if name in _roots:
            package = ModuleSpec(name, None, is_package=True)
            package.submodule_search_locations = [str(_roots[name])]
            return package
        spec = PathFinder.find_spec(name, path)
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path)
        return spec


def mount(root: Path) -> str:
    """Make `root` importable, and return its package's name, the same in every process."""
    watch_imports()
    if _Finder not in sys.meta_path:
        sys.meta_path.insert(0, _Finder)
        _before_projects.update(sys.modules)
    name = f"{PROJECT_PREFIX}{zlib.crc32(bytes(root)):08x}"
    _roots[name] = root
    return name


def mounted_roots() -> list[Path]:
    return list(_roots.values())


def import_file(root: Path, file: Path) -> ModuleType:
    """Import one file of the project at `root`."""
    parts = file.relative_to(root).with_suffix("").parts
    if any("." in part for part in parts):
        raise ImportError(f"Python cannot import a name with a dot in it: rename {file.name}")
    name = ".".join([mount(root), *parts])
    if name not in sys.modules:
        importlib.invalidate_caches()  # the file may be newer than Python's listing of its folder
    with lock:  # before Python's lock on the module, so that two threads cannot block each other
        return importlib.import_module(name)


def forget_projects() -> None:
    """Drop the projects' modules, so that the next import reads their files again.

    With them go the user's other modules that were imported since, by their plain names.
    """
    if not _roots:
        return
    for name in sys.modules.keys() - _before_projects:
        file = getattr(sys.modules[name], "__dict__", {}).get("__file__") or ""
        if name.startswith(PROJECT_PREFIX) or (file.endswith(".py") and not is_installed(file)):
            del sys.modules[name]
