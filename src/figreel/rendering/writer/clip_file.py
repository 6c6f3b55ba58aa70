"""Where the Writer's clip goes: a path, or a file that the program has open."""

import io
import os
import shutil
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO

from figreel._support.files import Drafts
from figreel._support.temporary import temporary_folder
from figreel.errors import UsageError

Target = str | os.PathLike[str] | IO[bytes]

_DESCRIPTORS = range(3, 1024)


def path_of(target: Target) -> Path:
    if isinstance(target, str | os.PathLike):
        return Path(os.path.expanduser(target))
    name = getattr(target, "name", None)
    if not isinstance(name, str | os.PathLike):
        raise UsageError(
            "The Writer needs a path, or an open file with a name: its suffix picks the format."
        )
    if isinstance(getattr(target, "file", target), io.TextIOBase) or not target.writable():
        raise UsageError(f"{name} is not open for writing bytes. Open it with mode 'wb'.")
    return Path(name)


class ClipFile(ExitStack):
    """Write to `draft`, then `commit`. Until then the target is untouched.

    A new file moved into place would leave an open one as it was, so that is filled instead.
    """

    def __init__(self, target: Target) -> None:
        super().__init__()
        self._target, self._path = target, path_of(target)
        self._drafts: Drafts | None = None
        if isinstance(target, str | os.PathLike) and not _must_be_filled(self._path):
            self._drafts = self.enter_context(Drafts())
            self.draft = self._drafts.path_for(self._path)
        else:
            self.draft = Path(self.enter_context(temporary_folder()), "clip")

    def commit(self) -> None:
        if self._drafts:
            self._drafts.commit()
            return
        file = self._target
        if isinstance(file, str | os.PathLike):
            file = self.enter_context(self._path.open("wb"))
        with self.draft.open("rb") as clip:
            shutil.copyfileobj(clip, file)
        file.flush()


def _must_be_filled(path: Path) -> bool:
    if not path.exists() or path.is_dir():
        return False
    status = path.stat()
    # An empty file holds nothing to lose, and whoever made it may be waiting to read it.
    return status.st_size == 0 or _is_open_for_writing(status)


def _is_open_for_writing(status: os.stat_result) -> bool:
    for descriptor in _DESCRIPTORS:
        with suppress(OSError):
            if os.path.samestat(os.fstat(descriptor), status):
                os.write(descriptor, b"")  # raises if it is open only for reading
                return True
    return False
