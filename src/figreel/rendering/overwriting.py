"""Which of the files already in an output folder a render may replace."""

import hashlib
import os
from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

import imageio_ffmpeg
from PIL import Image

from figreel._support.files import sha256
from figreel._support.tracing import Reads, untraced
from figreel.authoring.parameters import parameters
from figreel.errors import FigreelError, short_path
from figreel.rendering import manifest
from figreel.rendering.options import option_flag
from figreel.rendering.plan import Plan


class OverwriteGuard:
    """Keeps the files that the scene read, and those that the manifest does not account for."""

    def __init__(self, plan: Plan, reads: Reads[Any]) -> None:
        self._plan, self._reads = plan, reads
        self._folder, self._force = plan.options.folder, plan.options.force
        self._recorded = manifest.read_manifest(self._folder)

    @untraced()
    def is_foreign(self, name: str) -> bool:
        """Whether a file that may be replaced only by the same bytes has this name."""
        path = self._folder / name
        return not self._force and path.is_file() and not _matches(path, self._recorded.get(name))

    @untraced()
    def check_clip(self, name: str) -> None:
        """Before any frame is drawn: a file of another size cannot come out the same."""
        if self.is_foreign(name) and not self._has_page_size(self._folder / name):
            with manifest.locked(self._folder):
                self.check_contents({name: None})

    @untraced()
    def check_contents(self, entries: Mapping[str, manifest.Entry | None]) -> None:
        """Call with the folder locked, since another render may be replacing these files."""
        self._recorded = manifest.read_manifest(self._folder)
        kept = [
            name
            for name, entry in entries.items()
            if self.is_foreign(name) and not _matches(self._folder / name, entry)
        ]
        if not kept:
            return
        cause = "was changed since figreel wrote it"
        if kept[0] not in self._recorded:
            cause = f"is not in the folder's {manifest.FILE_NAME}, so it may be someone's work"
        others = f" The same goes for {len(kept) - 1:,} more." if len(kept) > 1 else ""
        force = option_flag("force", parameters(type(self._plan.scene)))
        raise FigreelError(
            f"{short_path(self._folder / kept[0])} {cause}.{others} Nothing was replaced. "
            f"Move it, or write elsewhere with --name or --out. To replace it, use {force}."
        )

    def check_inputs(self, names: Iterable[str]) -> None:
        """Not even `force` allows this: the next render would draw from this one's result."""
        if inputs := self.inputs_among(names):
            raise FigreelError(
                f"{self._plan.scene.name} reads {short_path(self._folder / inputs[0])}, and would "
                "replace it. Rename that file, or write elsewhere with --name or --out."
            )

    @untraced()
    def inputs_among(self, names: Iterable[str]) -> list[str]:
        read = {_spelling(path): path for path in [*self._reads.files] if path.is_file()}
        return [
            name
            for name in names
            if (path := self._folder / name).is_file()
            and _spelling(path) in read
            and path.samefile(read[_spelling(path)])
        ]

    def _has_page_size(self, path: Path) -> bool:
        width, height = self._plan.page.width, self._plan.page.height
        try:
            if path.suffix not in Image.registered_extensions():
                with closing(imageio_ffmpeg.read_frames(path.absolute())) as video:
                    return tuple(next(video)["size"]) == (width + width % 2, height + height % 2)
            with Image.open(path) as image:
                return image.size == (width, height)
        except (OSError, IndexError, Image.DecompressionBombError):  # IndexError: sound only
            return False


def _spelling(path: Path) -> str:
    """The same for every way to write a file's path, on disks that ignore case too."""
    return os.path.realpath(path).casefold()


def _matches(path: Path, entry: manifest.Entry | None) -> bool:
    if entry is None:
        return False
    if sha256(path) == entry["sha256"]:
        return True
    if path.suffix not in (".svg", ".vtt"):
        return False
    # Git on Windows checks text out with other line ends, which is nobody's edit.
    as_written = path.read_bytes().replace(b"\r\n", b"\n")
    return bool(hashlib.sha256(as_written).hexdigest() == entry["sha256"])
