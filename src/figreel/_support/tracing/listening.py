"""Getting Python to report its use of files and processes."""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, wraps
from importlib.machinery import SourceFileLoader
from typing import Any

from figreel._support.tracing import events
from figreel.errors import is_installed

_lock = threading.Lock()
_listeners = 0
_undo = ExitStack()


@contextmanager
def listening() -> Iterator[None]:
    """Functions of `os` are wrapped from the start of the first block to the end of the last."""
    global _listeners
    with _lock:
        if _listeners == 0:
            _start()
        _listeners += 1
    try:
        yield
    finally:
        with _lock:
            _listeners -= 1
            if _listeners == 0:
                _undo.close()


def _start() -> None:
    from multiprocessing.process import BaseProcess

    _install_audit_hook()
    _replace(SourceFileLoader, "set_data", _cache_installed_only(SourceFileLoader.set_data))
    # These raise no audit event. On Windows, those of os.path do not go through os.stat.
    for name in ("stat", "lstat"):
        _report_calls(os, name, events.on_stat)
    for name in ("exists", "lexists", "isfile", "isdir"):
        _report_calls(os.path, name, events.on_existence_test)
    _report_calls(os, "access", events.on_existence_test)
    _report_calls(BaseProcess, "start", events.on_process)


def _cache_installed_only(write: Callable[..., None]) -> Callable[..., None]:
    """Cached bytecode of the user's files would survive an edit made within the same second."""

    def set_data(loader: SourceFileLoader, *arguments: Any, **keywords: Any) -> None:
        if is_installed(loader.path):
            write(loader, *arguments, **keywords)

    return set_data


@cache
def _install_audit_hook() -> None:
    sys.addaudithook(events.on_audit_event)


def _report_calls(owner: Any, name: str, handler: Callable[[Any], None]) -> None:
    original = getattr(owner, name)

    @wraps(original)
    def reporting(*arguments: Any, **keywords: Any) -> Any:
        if keywords.get("dir_fd") is None:
            handler(arguments[0] if arguments else keywords.get("path"))
        return original(*arguments, **keywords)

    # pickle finds a function by its module and name.
    reporting.__module__ = getattr(owner, "__module__", owner.__name__)
    # shutil looks functions up in these sets to learn what they can do.
    for supported in (
        os.supports_fd,
        os.supports_dir_fd,
        os.supports_follow_symlinks,
        os.supports_effective_ids,
    ):
        if original in supported:
            supported.add(reporting)
            _undo.callback(supported.discard, reporting)
    _replace(owner, name, reporting)


def _replace(owner: Any, name: str, value: object) -> None:
    _undo.callback(setattr, owner, name, getattr(owner, name))
    setattr(owner, name, value)
