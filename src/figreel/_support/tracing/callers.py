"""Telling what a scene does from what figreel and the libraries do for their own ends."""

import sys
from functools import cache
from types import FrameType

from figreel.errors import is_installed

# These look at the machine, its fonts and its source code, and never at a scene's data.
_HOUSEKEEPING = (
    *("figreel", "matplotlib", "importlib", "_frozen_importlib", "_frozen_importlib_external"),
    *("platform", "ctypes.util", "uuid", "inspect", "linecache", "threadpoolctl"),
    *("imageio_ffmpeg._utils", "multiprocessing.resource_tracker"),
    *("loky.backend.context", "joblib.externals.loky.backend.context"),
)


def calls_from_scene() -> list[FrameType] | None:
    """The library calls, innermost first, by which the user's code got here. None if it did not."""
    calls: list[FrameType] = []
    frame: FrameType | None = sys._getframe(1)
    while frame is not None:
        if _is_users(frame.f_code.co_filename):
            return calls
        module = module_of(frame)
        if not module.startswith("figreel._support.tracing."):
            if _is_housekeeping(module):
                return None
            calls.append(frame)
        frame = frame.f_back
    # A thread that runs library code alone is a scene's, unless it serves figreel's workers.
    return None if any(module_of(call).startswith("loky.") for call in calls) else calls


def module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


@cache
def _is_users(file: str) -> bool:
    return not (file.startswith("<") or is_installed(file))


@cache
def _is_housekeeping(module: str) -> bool:
    return any(module == name or module.startswith(f"{name}.") for name in _HOUSEKEEPING)
