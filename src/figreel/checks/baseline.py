"""The baseline file: a zip of `baseline.json` and a lossless picture of each key frame."""

import io
import json
import platform
import zipfile
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import contourpy
import imageio.v3 as iio
import kiwisolver
from PIL import Image

from figreel._support.files import write_atomically, zip_bytes
from figreel._support.pixels import Pixels
from figreel.checks.appearance import Item
from figreel.checks.subjects import RecordedFrame, Recording
from figreel.errors import FigreelError, short_path
from figreel.rendering.manifest import library_versions

FORMAT_VERSION = 1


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
class Baseline:
    environment: dict[str, str]
    about: dict[str, Any]
    fps: float | None
    items: list[Item]
    frames: list[RecordedFrame]
    pictures: dict[int, bytes]

    def picture(self, frame: int) -> Pixels:
        return iio.imread(self.pictures[frame], extension=".webp", mode="RGBA")


def compressed(pixels: Pixels) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "webp", lossless=True, exact=True, method=2, quality=30)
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
    members |= {f"frame-{n}.webp": compressed(pixels) for n, pixels in sorted(pictures.items())}
    write_atomically(path, zip_bytes(members))


def read_baseline(path: Path) -> Baseline:
    try:
        with zipfile.ZipFile(path) as archive:
            stored = json.loads(archive.read("baseline.json"))
            if stored["figreel_baseline"] > FORMAT_VERSION:
                raise FigreelError(
                    f"{short_path(path)} is from a newer figreel. Upgrade to use it."
                )
            names = [name for name in archive.namelist() if name.endswith(".webp")]
            pictures = {
                int(name.removeprefix("frame-").removesuffix(".webp")): archive.read(name)
                for name in names
            }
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
