"""The baseline file: a zip of `baseline.json` and a lossless picture of each key frame."""

import io
import json
import platform
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any

import contourpy
import imageio.v3 as iio
import kiwisolver
import numpy as np
from PIL import Image, PngImagePlugin

from figreel._support.files import write_atomically, zip_bytes
from figreel._support.pixels import Pixels
from figreel.checks.appearance import Item
from figreel.checks.subjects import RecordedFrame, Recording
from figreel.errors import FigreelError, short_path
from figreel.rendering.manifest import library_versions

FORMAT_VERSION = 2

_APPROVAL = "request.json"
_PICTURE_NAME = re.compile(r"frame-(\d+)\.(webp|png)")
_LONGEST_WEBP_SIDE = 16_383


@cache
def environment() -> dict[str, str]:
    """What, besides a figure's content, decides its pixels."""
    return {name: library_versions()[name] for name in ("matplotlib", "freetype", "numpy")} | {
        "contourpy": contourpy.__version__,
        "kiwisolver": kiwisolver.__version__,
        "system": platform.system(),
        "processor": platform.machine(),
    }


@dataclass(frozen=True)
class Approval:
    """What `figreel approve` was given, so that a command without names can repeat it."""

    target: str
    """A scene or an asset, a script's path from the project, or "decks." and a deck's name."""
    flags: dict[str, Any]
    """The values of the scene's own flags. Paths start from the project."""
    options: dict[str, Any]


@dataclass(frozen=True)
class Baseline:
    environment: dict[str, str]
    about: dict[str, Any]
    fps: float | None
    items: list[Item]
    frames: list[RecordedFrame]
    pictures: dict[int, bytes]

    def picture(self, frame: int) -> Pixels:
        content = self.pictures[frame]
        if content.startswith(b"RIFF"):
            return iio.imread(content, extension=".webp", mode="RGBA")
        # Not Image.open, which refuses a large still as a decompression bomb.
        with PngImagePlugin.PngImageFile(io.BytesIO(content)) as image:
            return np.array(image)


def picture_format(pixels: Pixels) -> str:
    """What `compressed` makes of these pixels: "webp", or "png" if they are too large for it."""
    return "png" if max(pixels.shape) > _LONGEST_WEBP_SIDE else "webp"


def compressed(pixels: Pixels) -> bytes:
    file, image = io.BytesIO(), Image.fromarray(pixels)
    if picture_format(pixels) == "png":
        image.save(file, "png", compress_level=3)
    else:
        image.save(file, "webp", lossless=True, exact=True, method=2, quality=30)
    return file.getvalue()


def write_baseline(
    path: Path, recording: Recording, about: dict[str, Any], pictures: dict[int, Pixels]
) -> None:
    stored = {
        "figreel_baseline": FORMAT_VERSION,
        "environment": environment(),
        "about": about,
        "fps": recording.fps,
        "items": recording.content.items,
        "frames": recording.frames,
    }
    members = {"baseline.json": json.dumps(stored, separators=(",", ":")).encode()}
    for frame, pixels in sorted(pictures.items()):
        members[f"frame-{frame}.{picture_format(pixels)}"] = compressed(pixels)
    write_atomically(path, zip_bytes(members))


def copy_with_approval(source: Path, path: Path, approval: Approval) -> None:
    """Copy a baseline to `path`, with a record of how the command line asked for it."""
    with zipfile.ZipFile(source) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members[_APPROVAL] = json.dumps(asdict(approval), sort_keys=True).encode()
    write_atomically(path, zip_bytes(members))


def read_baseline(path: Path) -> Baseline:
    with _opened(path) as (archive, stored):
        matches = (_PICTURE_NAME.fullmatch(name) for name in archive.namelist())
        pictures = {int(match[1]): archive.read(match[0]) for match in matches if match}
        frames = [RecordedFrame(*frame) for frame in stored["frames"]]
        items = [{"kind": item["kind"], **item} for item in stored["items"]]
        last_item = max(max(recorded.content) for recorded in frames)
        if last_item >= len(items) or max(pictures) >= len(frames):
            raise ValueError("it refers to parts that it lacks")
        return Baseline(
            dict(stored["environment"]),
            dict(stored["about"]),
            stored["fps"],
            items,
            frames,
            pictures,
        )


def read_approval(path: Path) -> tuple[int, Approval | None]:
    """The format's version, and the approval. Format 1 has none, and nor has a pytest baseline."""
    with _opened(path) as (archive, stored):
        approval = None
        if _APPROVAL in archive.namelist():
            given = json.loads(archive.read(_APPROVAL))
            approval = Approval(str(given["target"]), dict(given["flags"]), dict(given["options"]))
        return stored["figreel_baseline"], approval


@contextmanager
def _opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, dict[str, Any]]]:
    """The archive and its `baseline.json`. An error inside the block means that it is damaged."""
    try:
        with zipfile.ZipFile(path) as archive:
            stored = json.loads(archive.read("baseline.json"))
            if stored["figreel_baseline"] > FORMAT_VERSION:
                raise FigreelError(
                    f"{short_path(path)} is from a newer figreel. Upgrade to use it."
                )
            yield archive, stored
    except (
        zipfile.BadZipFile,
        zlib.error,
        OSError,
        EOFError,
        RuntimeError,
        ValueError,
        KeyError,
        TypeError,
    ) as error:
        raise FigreelError(
            f"The baseline {short_path(path)} is damaged ({error}). "
            "Restore it from version control, or approve it again."
        ) from None
