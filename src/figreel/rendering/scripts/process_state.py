"""Making this process look like `python script.py`, and putting it back afterwards."""

import logging
import operator
import os
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, chdir, contextmanager
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from figreel.errors import is_installed
from figreel.frames.override import override

_PATCHED_PACKAGES = ("matplotlib", "mpl_toolkits", "seaborn")
_ABSENT = object()


@contextmanager
def as_main_program(script: Path) -> Iterator[ModuleType]:
    """Gives the module `__main__` to run the script in."""
    main = ModuleType("__main__")
    main.__file__ = str(script)
    with ExitStack() as stack:
        stack.enter_context(chdir(script.parent))
        stack.enter_context(
            override(
                sys,
                argv=[str(script)],
                path=[str(script.parent), *sys.path],
                dont_write_bytecode=True,
                stdout=sys.stdout,
                stderr=sys.stderr,
            )
        )
        stack.enter_context(_own_modules(script.parent))
        stack.callback(sys.modules.__setitem__, "__main__", sys.modules["__main__"])
        sys.modules["__main__"] = main
        stack.enter_context(warnings.catch_warnings())
        stack.enter_context(np.printoptions())
        stack.enter_context(np.errstate(**np.geterr()))
        stack.callback(_restore_environment, dict(os.environ))
        stack.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        root = logging.getLogger()
        stack.callback(root.setLevel, root.level)
        stack.enter_context(override(root, handlers=list(root.handlers)))
        stack.enter_context(_undoing_patches())
        yield main


def _restore_environment(variables: dict[str, str]) -> None:
    for name in os.environ.keys() - variables.keys():
        del os.environ[name]
    os.environ.update(variables.items() - os.environ.items())


class _PlainFinder:
    """Loads a script's own modules as Python does. A scene's would lose their rc settings."""

    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in sys.builtin_module_names:
            return None
        spec = PathFinder.find_spec(name, path, target)
        return spec if spec and spec.origin and not is_installed(spec.origin) else None


@contextmanager
def _own_modules(folder: Path) -> Iterator[None]:
    """Two scripts may each have a `utils.py`, and so may the calling program."""
    hidden: dict[str, ModuleType] = {}
    for name in [name for name in sys.modules if "." not in name and name != "__main__"]:
        if _is_users(sys.modules[name]) and PathFinder.find_spec(name, [str(folder)]):
            family = [each for each in sys.modules if each.partition(".")[0] == name]
            hidden |= {each: sys.modules.pop(each) for each in family}
    before, finders = set(sys.modules), set(sys.path_importer_cache)
    sys.path_importer_cache.pop(str(folder), None)  # its list of files may be out of date
    sys.meta_path.insert(0, _PlainFinder)
    try:
        yield
    finally:
        sys.meta_path.remove(_PlainFinder)
        for name in [name for name in sys.modules.keys() - before if _is_users(sys.modules[name])]:
            del sys.modules[name]
        sys.modules.update(hidden)
        for entry in sys.path_importer_cache.keys() - finders:  # such as "..", from this folder
            del sys.path_importer_cache[entry]


def _is_users(module: object) -> bool:
    names = getattr(module, "__dict__", {})
    if file := names.get("__file__"):
        # A compiled module cannot be loaded a second time.
        return str(file).endswith(".py") and not _is_installed(file)
    return any(not _is_installed(folder) for folder in names.get("__path__") or ())


_is_installed = cache(is_installed)


@contextmanager
def _undoing_patches() -> Iterator[None]:
    """Take back what a script assigns to the plotting libraries' modules and classes."""
    modules = [
        m for name, m in list(sys.modules.items()) if name.startswith(_PATCHED_PACKAGES) and m
    ]
    classes = [
        value
        for module in modules
        for value in vars(module).values()
        if isinstance(value, type) and value.__module__ == module.__name__
    ]
    before: list[tuple[Any, dict[str, Any]]] = [(o, vars(o).copy()) for o in (*modules, *classes)]
    try:
        yield
    finally:
        for owner, former in before:
            now = vars(owner)
            if len(now) != len(former) or not all(map(operator.is_, now.values(), former.values())):
                _restore(owner, former)


def _restore(owner: Any, former: dict[str, Any]) -> None:
    for name in former.keys() | vars(owner).keys():
        old, new = former.get(name, _ABSENT), vars(owner).get(name, _ABSENT)
        is_cache = name.startswith("_") and not callable(new)
        if old is new or is_cache or isinstance(new, ModuleType):
            continue
        if old is _ABSENT:
            delattr(owner, name)
        else:
            setattr(owner, name, old)
