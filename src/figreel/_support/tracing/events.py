"""What each use of a file, a process or the network means for the active `Reads`."""

import glob
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from figreel._support.tracing.active import active_reads, untraced
from figreel._support.tracing.callers import calls_from_scene, module_of
from figreel.errors import is_installed

_SYSTEM = ("/proc/", "/sys/", "/dev/", "/etc/", "/usr/share/zoneinfo/")
_SIZE_AND_TIME = {"stat", "lstat", "getsize", "getmtime", "getctime"}


def on_audit_event(event: str, arguments: tuple[Any, ...]) -> None:
    if event in _HANDLERS and active_reads():
        _HANDLERS[event](*arguments)


def on_stat(name: object) -> None:
    _on_file_query(name, gives_size=True)


def on_existence_test(name: object) -> None:
    _on_file_query(name, gives_size=False)


def on_process(*_: object) -> None:
    _on_untraceable("starts another process")


def _on_connection(*_: object) -> None:
    _on_untraceable("uses the network")


def _on_untraceable(what: str) -> None:
    if active_reads() and calls_from_scene() is not None:
        for reads in active_reads():
            reads.unseen.add(what)


def _on_file_query(name: object, gives_size: bool) -> None:
    """The scene asked about a file without opening it. Decide whether its content counts."""
    if not active_reads() or (calls := calls_from_scene()) is None:
        return
    functions = [call.f_code.co_name for call in calls]
    if "realpath" in functions or (path := _users_path(name)) is None:
        return
    asks_for_size = gives_size and _SIZE_AND_TIME.issuperset(functions)
    # A library that looks for a file may go on to open it in compiled code.
    packages = {module_of(call).partition(".")[0] for call in calls}
    may_open = not packages <= sys.stdlib_module_names
    with untraced():
        content_matters = (asks_for_size or may_open) and os.path.isfile(path)
    for reads in active_reads():
        if content_matters:
            reads.add(path)
        else:
            reads.look_for(path)


def _on_open(name: object, mode: object, flags: int) -> None:
    if flags & os.O_EXCL:  # this fails if the file exists, so the result depends on that
        on_existence_test(name)
    if flags & (os.O_TRUNC | os.O_EXCL):
        _on_write(name)
        return
    if not flags & os.O_WRONLY:
        _on_read(name)
    if flags & os.O_CREAT and not flags & os.O_APPEND:  # as `Path.touch` does
        _on_creation_if_missing(name)


def _on_read(name: object) -> None:
    if path := _users_path(name):
        if path.parent.name == "__pycache__":  # reading bytecode counts as reading its source
            path = path.parent.with_name(path.name.partition(".")[0] + ".py")
        for reads in active_reads():
            reads.add(path)


def _on_write(name: object) -> None:
    if path := _users_path(name):
        for reads in active_reads():
            reads.written.add(path)


def _on_listing(name: object) -> None:
    caller = sys._getframe(2)  # past this function and `on_audit_event`
    # `import` and the search for installed packages list every folder on the path, but do not
    # depend on their other files.
    if not module_of(caller).startswith(("importlib.", "_frozen_importlib")):
        _on_read(name or ".")


def _on_creation_if_missing(name: Any, *_: object) -> None:
    with untraced():
        is_new = not os.path.exists(name)
    if is_new:
        _on_write(name)


def _on_rename(source: object, destination: object, *_: object) -> None:
    _on_write(destination)


def _on_database(database: Any) -> None:
    name = os.fsdecode(database)
    if name.startswith("file:"):
        from urllib.request import url2pathname

        name = url2pathname(urlsplit(name).path)
    if name not in ("", ":memory:"):
        _on_read(name)
        _on_read(f"{name}-wal")  # where SQLite keeps the latest changes
        _on_creation_if_missing(name)


def _on_path_glob(folder: Path, pattern: object) -> None:
    # From Python 3.13, pathlib's tests for files cannot be traced, so repeat the search with glob.
    # With ** there is no need, as every folder is listed.
    text = str(pattern)
    if "**" not in text and not os.path.isabs(text) and calls_from_scene() is not None:
        glob.glob(text, root_dir=folder, include_hidden=True)


def _users_path(name: object) -> Path | None:
    """None for a file descriptor, and for the files of the system and of libraries."""
    if not isinstance(name, str | bytes | os.PathLike):
        return None
    path = Path(os.path.abspath(os.fsdecode(name)))
    return None if is_installed(path) or path.as_posix().startswith(_SYSTEM) else path


_PROCESS_EVENTS = ("subprocess.Popen", "os.system", "os.fork", "os.posix_spawn", "os.spawn")
_HANDLERS: dict[str, Callable[..., None]] = {
    "open": _on_open,
    "os.listdir": _on_listing,
    "os.scandir": _on_listing,
    "os.mkdir": _on_creation_if_missing,
    "os.rename": _on_rename,
    "pathlib.Path.glob": _on_path_glob,
    "sqlite3.connect": _on_database,
    "socket.connect": _on_connection,
    **dict.fromkeys(_PROCESS_EVENTS, on_process),
}
