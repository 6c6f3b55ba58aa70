"""What each built asset was made from, and whether that still holds.

Checking imports neither matplotlib nor a scene, so a build with nothing to do is quick.
"""

import hashlib
import importlib.metadata
import json
import os
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypedDict

from figreel.authoring.discovery import BUNDLED, scene_index, style_files, style_name
from figreel.files import sha256, write_atomically

FILE_NAME = "figreel-build.json"
FORMAT_VERSION = 1
_BUNDLED_PREFIX = "<figreel>/"


class Stamp(TypedDict):
    recipe: Any
    """The entries of figreel.toml that it follows."""
    scenes: dict[str, list[str]]
    styles: dict[str, list[str]]
    """The project's files that claim each name used. A new one would shadow what was used."""
    libraries: dict[str, str | None]
    inputs: dict[str, str | None]
    outputs: dict[str, str | None]


def fingerprint(path: Path) -> str | None:
    """Of a file's bytes or a folder's names. None if there is nothing to read."""
    try:
        if path.is_dir():
            names = sorted(
                n for n in os.listdir(path) if n != "__pycache__" and not n.startswith(".")
            )
            return hashlib.sha256(json.dumps(names).encode()).hexdigest()
        return sha256(path) if path.is_file() else None
    except OSError:
        return None


@cache
def library_version(name: str) -> str | None:
    if name == "figreel":  # by its code, which in a checkout changes without a new version
        engine = Path(__file__).parents[1]
        files = sorted(f for f in engine.rglob("*.*") if f.suffix in (".py", ".html", ".xml"))
        own = (f.read_bytes() for f in files if "_bundled" not in f.parts)
        return hashlib.sha256(b"".join(own)).hexdigest()[:16]
    try:
        return importlib.metadata.version(name)
    except importlib.metadata.PackageNotFoundError:
        return None


class Ledger:
    """A project's stamps. Paths in it are relative, so that it can be committed with the files."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._fingerprint = cache(fingerprint)
        try:
            stored = json.loads((root / FILE_NAME).read_bytes())
            is_current = stored["figreel_build"] == FORMAT_VERSION
            self.stamps: dict[str, Stamp] = dict(stored["stamps"]) if is_current else {}
        except (OSError, ValueError, KeyError, TypeError):
            self.stamps = {}  # which costs a rebuild and nothing else

    def save(self) -> None:
        stored = {"figreel_build": FORMAT_VERSION, "stamps": self.stamps}
        write_atomically(
            self.root / FILE_NAME, json.dumps(stored, indent=1, sort_keys=True).encode() + b"\n"
        )

    def why_stale(self, name: str, recipe: Any) -> str | None:
        stamp = self.stamps.get(name)
        if not isinstance(stamp, dict) or stamp.keys() != Stamp.__required_keys__:
            return "it has not been built"
        if stamp["recipe"] != recipe:
            return "figreel.toml changed"
        for library, version in stamp["libraries"].items():
            if library_version(library) != version:
                return f"{library} changed"
        for key, known in (stamp["inputs"] | stamp["outputs"]).items():
            if (now := self._fingerprint(self.path(key))) != known:
                return f"{key} {'is missing' if now is None else 'changed'}"
        if any(self.scene_claims(n) != files for n, files in stamp["scenes"].items()):
            return "another file defines its scene"
        if any(self.style_claims(n) != files for n, files in stamp["styles"].items()):
            return "another file defines its style"
        return None

    def key(self, path: Path) -> str:
        if path.is_relative_to(BUNDLED) and (
            not path.is_relative_to(self.root) or BUNDLED.name == "_bundled"
        ):
            return _BUNDLED_PREFIX + path.relative_to(BUNDLED).as_posix()
        is_near = path.is_relative_to(self.root.parent)
        return Path(os.path.relpath(path, self.root) if is_near else path).as_posix()

    def path(self, key: str) -> Path:
        base = BUNDLED if key.startswith(_BUNDLED_PREFIX) else self.root
        return base / key.removeprefix(_BUNDLED_PREFIX)

    def scene_claims(self, name: str) -> list[str]:
        return [self.key(file) for file in self._scenes.get(name, [])]

    def style_claims(self, name: str) -> list[str]:
        return [self.key(file) for file in self._styles if style_name(file) == name]

    @cached_property
    def _scenes(self) -> dict[str, list[Path]]:
        return scene_index(self.root)

    @cached_property
    def _styles(self) -> list[Path]:
        return style_files(self.root)
