"""Temporary files and folders, named after their process so that a later run can clear them."""

import os
import re
import secrets
import shutil
import socket
import sys
import tempfile
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

from figreel._support.tracing import untraced

_NAME = re.compile(r"\.figreel-(?P<machine>[0-9a-f]{8})-(?P<process>\d{1,10})-\w+\.tmp")


def temporary_path(folder: Path) -> Path:
    """An unused name in this folder."""
    return folder / f"{_prefix()}{secrets.token_hex(6)}.tmp"


@untraced()
def temporary_folder() -> "tempfile.TemporaryDirectory[str]":
    """A `TemporaryDirectory` that a later run removes if this process is killed."""
    remove_abandoned(Path(tempfile.gettempdir()))
    return tempfile.TemporaryDirectory(prefix=_prefix(), suffix=".tmp")


@untraced()
def remove_abandoned(folder: Path) -> None:
    """Remove what killed processes left here. Another machine's may be live, so theirs stay."""
    try:
        names = os.listdir(folder)
    except OSError:
        return
    for match in filter(None, map(_NAME.fullmatch, names)):
        if match["machine"] == _machine() and not is_running(int(match["process"])):
            path = folder / match[0]
            with suppress(OSError):  # it is another user's, or another run removed it first
                if path.is_dir():
                    shutil.rmtree(path)
                else:
                    path.unlink()


def is_running(process_id: int) -> bool:
    if process_id == os.getpid():
        return True
    import psutil  # most runs find no other process's files

    try:
        return bool(psutil.Process(process_id).status() != psutil.STATUS_ZOMBIE)
    except psutil.NoSuchProcess:
        return False
    except psutil.AccessDenied:
        return True


def _prefix() -> str:
    return f".figreel-{_machine()}-{os.getpid()}-"


@cache
@untraced()
def _machine() -> str:
    """A code that is the same wherever a process id means the same process.

    The host's name is not enough, since containers and WSL can share it and the host's folders.
    """
    namespace = os.path.basename(os.path.realpath("/proc/self/ns/pid"))
    identity = f"{socket.gethostname()} {sys.platform} {namespace}"
    return f"{zlib.crc32(os.fsencode(identity)):08x}"
