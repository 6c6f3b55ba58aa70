"""Writing files safely: atomic replacement, portable names and repeatable archives."""

import hashlib
import io
import os
import re
import shutil
import stat
import zipfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from types import TracebackType
from typing import Self

from figreel._support.temporary import remove_abandoned, temporary_path
from figreel._support.tracing import untraced
from figreel.errors import FigreelError, UsageError, short_path

_DEVICE = re.compile(r"(CON|PRN|AUX|NUL|CONIN\$|CONOUT\$|(COM|LPT)[1-9¹²³]) *(\..*)?", re.I)


class Drafts:
    """Files written beside their destinations, and moved into place together by `commit`.

    Leaving the `with` block removes whatever was not committed, so earlier files stay whole.
    """

    def __init__(self) -> None:
        self._drafts: dict[str, str | None] = {}
        """The draft for each destination, or None if the destination is to be removed."""
        self._backups: dict[str, str] = {}
        self._folders: set[Path] = set()

    @untraced()
    def path_for(self, destination: Path) -> Path:
        """The temporary file to write, which `commit` moves to `destination`."""
        destination = Path(os.path.expanduser(destination))
        if destination.is_dir():
            raise UsageError(f"Cannot write {short_path(destination)}: it is a folder.")
        target = destination.resolve()  # through a link, so that the link survives
        make_folder(target.parent)
        if target.parent not in self._folders:
            self._folders.add(target.parent)
            remove_abandoned(target.parent)
        draft = temporary_path(target.parent)
        self._drafts[str(target)] = str(draft)
        return draft

    def remove(self, path: Path) -> None:
        """Have `commit` delete this file too."""
        self._drafts.setdefault(os.path.abspath(path), None)

    @untraced()
    def commit(self) -> None:
        """Change every file or none. An `OSError` has the one that failed as its `filename`."""
        # A single file changes in one step, so it needs no way back.
        needs_undo = len(self._drafts) > 1
        begun: list[str] = []
        try:
            for target in self._drafts:
                if needs_undo and os.path.lexists(target):
                    self._backups[target] = str(temporary_path(Path(target).parent))
                    shutil.copy2(target, self._backups[target], follow_symlinks=False)
            for target, draft in self._drafts.items():
                begun.append(target)  # before the move, since Ctrl-C can come right after it
                _put_in_place(draft, target)
        except BaseException as error:
            if needs_undo:
                self._undo(begun)
            if isinstance(error, OSError):
                raise OSError(error.errno, error.strerror or str(error), target) from error
            raise
        self._drafts.clear()
        self._delete_temporary_files()

    def _undo(self, targets: list[str]) -> None:
        for target in targets:
            with suppress(OSError):  # the one that could not be changed cannot be restored either
                _put_in_place(self._backups.get(target), target)

    def _delete_temporary_files(self) -> None:
        for path in filter(None, [*self._drafts.values(), *self._backups.values()]):
            with suppress(OSError):
                _delete(path)
        self._backups.clear()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._delete_temporary_files()


def _put_in_place(source: str | None, target: str) -> None:
    if source is None:
        Path(target).unlink(missing_ok=True)
        return
    with suppress(FileNotFoundError):
        shutil.copymode(target, source)
    os.replace(source, target)


def _delete(path: str) -> None:
    try:
        os.unlink(path)
    except PermissionError:  # Windows keeps a read-only file
        os.chmod(path, stat.S_IWRITE)
        os.unlink(path)


def check_file_name(name: str) -> None:
    """Refuse a name that some system cannot store, so that a project works on all of them."""
    # A slash, a backslash or a control character, or a name that is empty or only dots.
    if re.search(r"[/\\\0-\x1f]|^\.*$", name):
        raise UsageError(f"name must be a plain file name, not {name!r}. Use out for folders.")
    if character := re.search(r'[<>:"|?*]', name):
        cause = f"does not allow {character[0]} in one"
    elif name.endswith((".", " ")):
        cause = "drops a dot or space at the end"
    elif _DEVICE.fullmatch(name):
        cause = "keeps it for a device"
    else:
        return
    raise UsageError(f"{name!r} cannot be a file's name, as Windows {cause}. Choose another name.")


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
            member.create_system = 0  # the default differs between Windows and the rest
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
