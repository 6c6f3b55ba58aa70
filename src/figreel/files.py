"""Replacing files atomically."""

import hashlib
import io
import os
import secrets
import shutil
import zipfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from types import TracebackType
from typing import Self

from figreel.errors import FigreelError, UsageError, short_path


class Drafts:
    """Files written beside their destinations, and moved into place together by `commit`.

    Leaving the `with` block removes whatever was not committed, so earlier files stay whole.
    """

    def __init__(self) -> None:
        self._drafts: dict[str, str] = {}

    def path_for(self, destination: Path) -> Path:
        if destination.is_dir():
            raise UsageError(f"Cannot write {short_path(destination)}: it is a folder.")
        target = destination.resolve()  # through a link, so that the link survives
        make_folder(target.parent)
        draft = target.with_name(f".figreel-{secrets.token_hex(8)}.tmp")
        self._drafts[str(target)] = str(draft)
        return draft

    def commit(self) -> None:
        for target, draft in self._drafts.items():
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            os.replace(draft, target)
        self._drafts.clear()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        for draft in self._drafts.values():
            with suppress(OSError):
                os.unlink(draft)


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError):
        raise UsageError(f"Cannot write into {short_path(folder)}: a file is in the way.") from None


def write_atomically(path: Path, content: bytes | Iterable[bytes]) -> None:
    with Drafts() as drafts:
        try:
            with drafts.path_for(path).open("wb") as file:
                file.writelines([content] if isinstance(content, bytes) else content)
            drafts.commit()
        except OSError as error:
            raise cannot_write(path, error) from error


def zip_bytes(members: Mapping[str, bytes]) -> bytes:
    """An archive with no trace of the clock or the system that made it."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 0
            is_compressed = name.endswith((".png", ".webp", ".mp4"))
            archive.writestr(
                member, content, zipfile.ZIP_STORED if is_compressed else zipfile.ZIP_DEFLATED
            )
    return file.getvalue()


def cannot_write(path: Path, error: OSError) -> FigreelError:
    return FigreelError(f"Cannot write {short_path(path)}: {error.strerror or error}.")


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
