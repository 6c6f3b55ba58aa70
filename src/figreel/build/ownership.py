"""Which existing files a build may replace: those that figreel made and nobody has edited."""

import re
from pathlib import Path

from figreel._support.files import sha256
from figreel._support.tracing import untraced
from figreel.authoring.scene import AnimatedScene, Scene
from figreel.build.stamps import Ledger
from figreel.errors import FigreelError, short_path
from figreel.rendering.manifest import read_manifest
from figreel.rendering.options import Options


@untraced()
def needs_force(ledger: Ledger, scene: Scene, options: Options) -> bool:
    """Whether a render would refuse files that the build record alone shows to be figreel's.

    `force` covers all files of a render, so someone's work among them is refused here.
    """
    recorded = {
        options.folder / name: entry["sha256"]
        for name, entry in read_manifest(options.folder).items()
    }
    unknown = [path for path in _in_the_way(scene, options) if recorded.get(path) != sha256(path)]
    foreign = [path for path in unknown if not ledger.made(path)]
    if foreign == unknown:
        return False
    if foreign:
        raise _kept(ledger, foreign[0])
    return True


@untraced()
def refuse_to_lose(ledger: Ledger, file: Path, replacement: Path) -> None:
    if file.is_file() and not ledger.made(file) and sha256(file) != sha256(replacement):
        raise _kept(ledger, file)


def _kept(ledger: Ledger, path: Path) -> FigreelError:
    if ledger.output_fingerprints(path):
        cause = "was changed after figreel made it"
    else:
        cause = "is not a file that this build made"
    return FigreelError(
        f"{short_path(path)} {cause}, so it is kept. Move it, or replace it with --force."
    )


def _in_the_way(scene: Scene, options: Options) -> list[Path]:
    """The existing files that have the names which this render will use."""
    is_animated = isinstance(scene, AnimatedScene)
    formats = options.formats or (("png", "gif", "mp4") if is_animated else ("png",))
    step = r"-\d{2,}" if options.steps and is_animated else ""
    special = {"sheet": r"-sheet\.png", "frames": r"-frames/\d{4,}\.png", "vtt": r"\.vtt"}
    endings = [special.get(format, rf"{step}\.{format}") for format in formats]
    if not step and not {"mp4", "webm"}.isdisjoint(formats):
        endings.append(special["vtt"])
    name, folder = options.name or scene.name, options.folder
    # Case is ignored, as it is by the file systems of macOS and Windows.
    pattern = re.compile(f"{re.escape(name)}({'|'.join(endings)})", re.IGNORECASE)
    files = sorted([*folder.glob("*"), *(folder / f"{name}-frames").glob("*")])
    return [f for f in files if pattern.fullmatch(f.relative_to(folder).as_posix()) and f.is_file()]
