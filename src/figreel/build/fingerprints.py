"""Hashes of files, folders and patterns that are the same in every clone of a project."""

import glob
import hashlib
import json
import os
import unicodedata
from pathlib import Path

from figreel._support.files import sha256

RECORD_NAME = "figreel-build.json"
_BLOCK_BYTES = 1 << 20


def fingerprint(path: Path) -> str | None:
    """Of a file's content or a folder's names. None if there is nothing to read."""
    try:
        if path.is_dir():
            return _of_json(sorted(_composed(n) for n in os.listdir(path) if _is_content(n)))
        if not path.is_file():
            return None
        # SQLite leaves an empty log behind after merely reading a database.
        if path.name.endswith("-wal") and path.stat().st_size == 0:
            return None
        return _of_text(path) or sha256(path)
    except OSError:
        return None


def pattern_fingerprint(root: Path, pattern: str) -> str | None:
    """Of the files that a path or glob matches, at any depth in a folder. None if it has none."""
    pattern = os.path.expanduser(pattern)
    if os.path.exists(root / pattern):  # a name may hold brackets
        pattern = glob.escape(pattern)
    found = {
        _composed(Path(name).as_posix()): fingerprint(root / name)
        for each in (pattern, os.path.join(pattern, "**"))
        for name in glob.glob(each, root_dir=root, recursive=True)
        if (root / name).is_file() and {"__pycache__", RECORD_NAME}.isdisjoint(Path(name).parts)
    }
    return _of_json(found) if found else None


def _of_text(path: Path) -> str | None:
    """With LF for CRLF, since git changes line ends on checkout. None for a binary file."""
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(_BLOCK_BYTES):
            # Do not let a block end between the CR and the LF.
            while block.endswith(b"\r") and (following := file.read(1)):
                block += following
            if b"\0" in block:
                return None
            digest.update(block.replace(b"\r\n", b"\n"))
    return digest.hexdigest()


def _of_json(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def _is_content(name: str) -> bool:
    return name not in ("__pycache__", RECORD_NAME) and not name.startswith(".")


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)  # macOS may store é as e and an accent
