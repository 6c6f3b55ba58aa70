"""The build record: what each asset or deck was made from, and whether that still holds.

Checking imports neither matplotlib nor a scene, so a build with nothing to do is quick.
"""

import hashlib
import importlib.metadata
import json
import os
from collections.abc import Collection
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypedDict, cast

from figreel._support.files import sha256, write_atomically
from figreel._support.tracing import kind_of, untraced
from figreel.build.fingerprints import RECORD_NAME, fingerprint, pattern_fingerprint
from figreel.project.discovery import BUNDLED, scene_index, style_files, style_name

FORMAT_VERSION = 1
_BUNDLED_PREFIX = "<figreel>/"


class Stamp(TypedDict):
    """What one asset or deck was made from: its entry in figreel-build.json."""

    recipe: Any
    """The entries of figreel.toml that it follows."""
    scenes: dict[str, list[str]]
    styles: dict[str, list[str]]
    """The project's files that define each name used. A new one would take its place."""
    libraries: dict[str, str | None]
    inputs: dict[str, str | None]
    looked_for: dict[str, str | None]
    """Paths of which only the existence matters: "file", "folder" or None."""
    caches: dict[str, str | None]
    """Files that the scene found missing and wrote. Either state gives the same result."""
    listed: dict[str, str | None]
    """What each pattern under `inputs` matched."""
    unseen: list[str]
    """Why the inputs may be incomplete."""
    outputs: dict[str, str | None]


@cache
def library_version(name: str) -> str | None:
    """The installed version, or None. For figreel itself it is a hash of the code."""
    if name == "figreel":  # in a checkout, the code changes without a new version number
        return code_fingerprint(Path(__file__).parents[1])
    try:
        return importlib.metadata.version(name)
    except importlib.metadata.PackageNotFoundError:
        return None


def code_fingerprint(package: Path) -> str:
    """A hash of a package's code and templates. Bundled scenes count as inputs instead."""
    files = (f for f in package.rglob("*.*") if f.suffix in (".py", ".html", ".js", ".xml"))
    fingerprints = sorted(str(fingerprint(f)) for f in files if "_bundled" not in f.parts)
    return hashlib.sha256("".join(fingerprints).encode()).hexdigest()[:16]


def _describe_change(key: str, before: str | None, now: str | None) -> str:
    if now is None:
        return f"{key} is missing"
    return f"{key} is new" if before is None else f"{key} changed"


class BuildRecord:
    """A project's stamps. Paths in it are relative, so that it can be committed with the files."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._fingerprint = cache(fingerprint)
        self._load()

    @untraced()
    def _load(self) -> None:
        self.stamps: dict[str, Stamp] = {}
        self._former_outputs: dict[str, str | None] = {}
        """Files that no stamp lists any more. They are still figreel's to replace."""
        with suppress(OSError, ValueError, KeyError, TypeError):  # if damaged, build again
            stored = json.loads((self.root / RECORD_NAME).read_bytes())
            if stored["figreel_build"] == FORMAT_VERSION:
                self._former_outputs = dict(stored.get("former_outputs", {}))
                self.stamps = {
                    name: cast(Stamp, stamp)
                    for name, stamp in dict(stored["stamps"]).items()
                    if isinstance(stamp, dict) and isinstance(stamp.get("outputs"), dict)
                }

    def save_stamp(self, name: str, stamp: Stamp, names: Collection[str]) -> None:
        """Save one stamp, and drop those that are not among `names`."""
        from figreel.rendering.manifest import locked  # which imports matplotlib

        with locked(self.root):
            self._load()  # another build may have saved since
            stamps = {n: s for n, s in self.stamps.items() if n in names} | {name: stamp}
            former = self._former_outputs.copy()
            for old in self.stamps.values():
                former |= old["outputs"]
            current = {key for each in stamps.values() for key in each["outputs"]}
            former = {k: v for k, v in former.items() if k not in current and self.path(k).exists()}
            stored = {"figreel_build": FORMAT_VERSION, "stamps": stamps, "former_outputs": former}
            text = json.dumps(stored, indent=1, sort_keys=True) + "\n"
            write_atomically(self.root / RECORD_NAME, text.encode())
            self.stamps, self._former_outputs = stamps, former

    def output_fingerprints(self, path: Path) -> set[str | None]:
        """What builds have left at this path."""
        key = self.key(path.absolute())
        records = [self._former_outputs, *(stamp["outputs"] for stamp in self.stamps.values())]
        return {outputs[key] for outputs in records if key in outputs}

    def made(self, path: Path) -> bool:
        """Whether a file is as a build left it."""
        known = self.output_fingerprints(path)
        # A record may hold the hash of a text file's very bytes, CRLF included.
        return fingerprint(path) in known or sha256(path) in known

    def why_stale(self, name: str, recipe: Any) -> str | None:
        stamp = self.stamps.get(name)
        if stamp is None:
            return "it has not been built"
        if stamp.keys() != Stamp.__required_keys__:
            return "figreel changed"
        if stamp["recipe"] != recipe:
            return "figreel.toml changed"
        for library, version in stamp["libraries"].items():
            if library_version(library) != version:
                return f"{library} changed"
        if change := self._changed_file(stamp):
            return change
        if any(self.files_defining_scene(n) != files for n, files in stamp["scenes"].items()):
            return "another file defines its scene"
        if any(self.files_defining_style(n) != files for n, files in stamp["styles"].items()):
            return "another file defines its style"
        if stamp["unseen"]:
            return (
                f"it {' and '.join(stamp['unseen'])}, so figreel cannot see all that it reads. "
                "List those files under `inputs` in figreel.toml."
            )
        return None

    def _changed_file(self, stamp: Stamp) -> str | None:
        for key, known in (stamp["inputs"] | stamp["outputs"]).items():
            if (now := self._fingerprint(self.path(key))) != known:
                return _describe_change(key, known, now)
        for key, known in stamp["looked_for"].items():
            if (now := kind_of(self.path(key))) != known:
                return _describe_change(key, known, now)
        for key, known in stamp["caches"].items():
            if self._fingerprint(self.path(key)) not in (known, None):
                return f"{key} changed"
        for pattern, known in stamp["listed"].items():
            if (now := pattern_fingerprint(self.root, pattern)) != known:
                return _describe_change(pattern, known, now)
        return None

    def key(self, path: Path) -> str:
        """How the record names a path, so that the name holds in any clone of the project."""
        if path.is_relative_to(BUNDLED) and (
            not path.is_relative_to(self.root) or BUNDLED.name == "_bundled"
        ):
            return _BUNDLED_PREFIX + path.relative_to(BUNDLED).as_posix()
        is_near = path.is_relative_to(self.root.parent)
        return Path(os.path.relpath(path, self.root) if is_near else path).as_posix()

    def path(self, key: str) -> Path:
        """The reverse of `key`."""
        base = BUNDLED if key.startswith(_BUNDLED_PREFIX) else self.root
        return base / key.removeprefix(_BUNDLED_PREFIX)

    def files_defining_scene(self, name: str) -> list[str]:
        return [self.key(file) for file in self._scenes.get(name, [])]

    def files_defining_style(self, name: str) -> list[str]:
        return [self.key(file) for file in self._styles if style_name(file) == name]

    @cached_property
    def _scenes(self) -> dict[str, list[Path]]:
        return scene_index(self.root)

    @cached_property
    def _styles(self) -> list[Path]:
        return style_files(self.root)
