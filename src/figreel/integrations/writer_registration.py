"""Registering writer="figreel" without importing matplotlib before the user does.

wrapt has such a hook, but importing it takes a tenth as long as importing pyplot.
"""

import importlib
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

_ANIMATION, _WRITER = "matplotlib.animation", "figreel.rendering.writer.writer"


def register_writer() -> None:
    if _ANIMATION in sys.modules:
        importlib.import_module(_WRITER)
    else:
        sys.meta_path.insert(0, _Finder)


class _Finder:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == _ANIMATION else None
        if spec and spec.origin:
            spec.loader = _Loader(name, spec.origin)
        return spec


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        importlib.import_module(_WRITER)
