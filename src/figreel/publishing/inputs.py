"""What a scene depends on that tracing cannot see."""

import ast
import importlib.metadata
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import matplotlib

from figreel.authoring.parameters import parameters
from figreel.authoring.scene import Scene
from figreel.tracing import Reads, untraced

CORE_LIBRARIES = (
    *("figreel", "matplotlib", "numpy", "pillow", "imageio-ffmpeg"),
    *("contourpy", "fonttools", "kiwisolver"),
)
_FILE_NAME = re.compile(r"[^\n\0<>{}*|]{0,200}\w\.[A-Za-z]\w{0,7}")


def add_named_files(reads: Reads[Any], scenes: Iterable[Scene], root: Path) -> None:
    """Compiled libraries, such as HDF5's, open files unseen. So count every file that is named."""
    for scene in scenes:
        for value in (getattr(scene, name) for name in parameters(type(scene))):
            for item in value if isinstance(value, tuple | list) else [value]:
                if isinstance(item, Path) or (isinstance(item, str) and _FILE_NAME.fullmatch(item)):
                    reads.add(Path(item).absolute())
    for source in _sources(reads):
        for name in _survey(source)[0] - matplotlib.rcParams.validate.keys():
            places = {root / name, source.parent / name, Path(name).absolute()}
            folders = (path.parent for path in [*reads.files] if path.is_relative_to(root))
            nearby = (folder / name for folder in (*root.iterdir(), *folders))
            with untraced():
                found = [p for p in {*places, *nearby} if _is_file(p)]
            for path in found or [root / name]:
                reads.add(path)


def libraries_used(reads: Reads[Any]) -> set[str]:
    """The installed packages that the user's files import, and those that these require."""
    imported = {name for source in _sources(reads) for name in _survey(source)[1]}
    others = imported - sys.stdlib_module_names - {*CORE_LIBRARIES, "PIL", "mpl_toolkits"}
    pending = [package for name in others for package in _providers().get(name, [])]
    found = set(CORE_LIBRARIES)
    while pending:
        if (package := pending.pop()) not in found:
            found.add(package)
            with suppress(importlib.metadata.PackageNotFoundError):
                needs = importlib.metadata.requires(package) or []
                pending += [re.split(r"[^\w.-]", n)[0].lower() for n in needs if "extra" not in n]
    return found


def _is_file(path: Path) -> bool:
    with suppress(OSError):
        return path.is_file()
    return False


def _sources(reads: Reads[Any]) -> Iterator[Path]:
    return (path for path in [*reads.files] if path.suffix == ".py" and path.is_file())


def _survey(source: Path) -> tuple[set[str], set[str]]:
    with untraced():
        return _names_in(source.read_bytes())


@lru_cache(maxsize=256)
def _names_in(code: bytes) -> tuple[set[str], set[str]]:
    """The strings that look like file names, and the packages imported."""
    files, packages = set(), set()
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                files |= {node.value} if _FILE_NAME.fullmatch(node.value) else set()
            elif isinstance(node, ast.Import):
                packages |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                packages.add(node.module.partition(".")[0])
    return files, packages


@cache
def _providers() -> Any:
    return importlib.metadata.packages_distributions()
