"""`manifest.json`: what each file in an output folder shows, and what made it."""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import imageio_ffmpeg
import matplotlib
import numpy
import PIL
from filelock import SoftFileLock, Timeout
from matplotlib import ft2font

from figreel._support.files import Drafts, sha256
from figreel._support.tracing import untraced
from figreel._support.version import __version__
from figreel.errors import FigreelError, UsageError, short_path

FORMAT_VERSION = 1
FILE_NAME = "manifest.json"

Entry = dict[str, Any]


@cache
def library_versions() -> dict[str, str]:
    return {
        "figreel": __version__,
        "freetype": ft2font.__freetype_version__,
        "imageio-ffmpeg": imageio_ffmpeg.__version__,
        "matplotlib": matplotlib.__version__,
        "numpy": numpy.__version__,
        "pillow": PIL.__version__,
    }


@untraced()
def read_manifest(folder: Path) -> dict[str, Entry]:
    path = folder / FILE_NAME
    if not path.is_file():
        return {}
    try:
        stored = json.loads(path.read_bytes())
        version, files = stored["figreel_manifest"], stored["files"]
        if version > FORMAT_VERSION:
            raise UsageError(f"{short_path(path)} is from a newer figreel. Upgrade to write here.")
        return {name: {"sha256": entry["sha256"], **entry} for name, entry in files.items()}
    except UsageError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError):
        raise UsageError(
            f"{short_path(path)} is damaged or is not figreel's. "
            "Delete it, or write to another folder."
        ) from None


@untraced()
def publish(
    folder: Path, drafts: Drafts, entries: dict[str, Entry], superseded: Collection[str]
) -> None:
    """Move the drafts into place and record them, all or none. Call with the folder `locked`.

    The `superseded` files are removed, unless the user has changed them since.
    """
    kept = {}
    for name, entry in read_manifest(folder).items():
        path = folder / name
        if name in entries or not path.is_file():
            continue
        if name not in superseded:
            kept[name] = entry
        elif path.resolve().is_relative_to(folder.resolve()) and sha256(path) == entry["sha256"]:
            drafts.remove(path)
    stored = {"figreel_manifest": FORMAT_VERSION, "files": kept | entries}
    with drafts.path_for(folder / FILE_NAME).open("w", encoding="utf-8", newline="\n") as file:
        json.dump(stored, file, indent=2, sort_keys=True, ensure_ascii=False)
        file.write("\n")
    drafts.commit()


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other renders from publishing to this folder."""
    # This kind of lock leaves no file behind, and is taken over from a process that died.
    lock = folder / ".figreel.lock"
    try:
        with untraced(), SoftFileLock(lock, timeout=60):
            yield
    except Timeout:
        raise FigreelError(
            f"Another render holds {short_path(lock)}. If none is, delete it."
        ) from None
