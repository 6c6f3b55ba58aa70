"""What a scene's import statements depend on, besides the files that they loaded."""

import ast
import importlib.metadata
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from figreel.build.sources import nodes_in
from figreel.errors import is_installed

CORE_LIBRARIES = (
    "figreel",
    "matplotlib",
    "numpy",
    "pillow",
    "imageio-ffmpeg",
    "contourpy",
    "fonttools",
    "kiwisolver",
)
_TABLE_LIBRARIES = ("charset-normalizer", "python-calamine", "python-dateutil")


class Import(NamedTuple):
    level: int
    """The number of leading dots."""
    parts: list[str]


def libraries_used(sources: Iterable[Path]) -> set[str]:
    """The packages that the user's files import, and those that these require."""
    sources = list(sources)
    others = packages_imported(sources) - {*CORE_LIBRARIES, "PIL", "mpl_toolkits"}
    # One that is not installed counts too: a scene may make use of it once it is.
    pending = [package for name in others for package in _providers().get(name, [name])]
    if any(_reads_tables(each) for source in sources for each in _imports_in(source)):
        pending += _TABLE_LIBRARIES
    found = set(CORE_LIBRARIES)
    while pending:
        if (package := pending.pop()) not in found:
            found.add(package)
            with suppress(importlib.metadata.PackageNotFoundError):
                needs = importlib.metadata.requires(package) or []
                # The name is the start of a requirement such as "numpy>=2". Extras are optional.
                pending += [re.split(r"[^\w.-]", n)[0].lower() for n in needs if "extra" not in n]
    return found


def _reads_tables(imported: Import) -> bool:
    return imported.parts[:2] == ["figreel", "data"]


def packages_imported(sources: Iterable[Path]) -> set[str]:
    """Top-level names, without those of the standard library."""
    imports = (each for source in sources for each in _imports_in(source))
    return {each.parts[0] for each in imports if not each.level} - sys.stdlib_module_names


def shadowing_files(sources: list[Path], root: Path, script_folders: list[Path]) -> Iterator[Path]:
    """The files that, if they appeared, would change what an import finds."""
    search_path = script_folders + [
        folder
        for folder in (Path(entry).absolute() for entry in sys.path)
        if not (is_installed(folder) or folder.parent == Path(sys.prefix))
        and (folder.is_relative_to(root) or any(s.is_relative_to(folder) for s in sources))
    ]
    for source in sources:
        if source.name != "__init__.py":
            yield source.with_suffix("") / "__init__.py"
        if source.is_relative_to(root):
            yield from _files_for(root, source.parent.relative_to(root).parts)
        for level, parts in _imports_in(source):
            if level:
                if level <= len(source.parents):
                    yield from _files_for(source.parents[level - 1], parts)
            elif parts[0] not in (*sys.stdlib_module_names, *CORE_LIBRARIES):
                for folder in search_path:
                    yield from _files_for(folder, parts)


def _files_for(folder: Path, parts: Iterable[str]) -> Iterator[Path]:
    for part in parts:
        if part == "*" or not folder.is_dir():
            return
        yield folder / part / "__init__.py"
        yield folder / f"{part}.py"
        folder = folder / part


def _imports_in(source: Path) -> Iterator[Import]:
    for node in nodes_in(source):
        if isinstance(node, ast.Import):
            yield from (Import(0, alias.name.split(".")) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = node.module.split(".") if node.module else []
            yield from (Import(node.level, [*package, alias.name]) for alias in node.names)


@cache
def _providers() -> Mapping[str, list[str]]:
    return importlib.metadata.packages_distributions()
