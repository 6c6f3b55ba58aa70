"""Which existing files a build may replace: those that figreel made and nobody has edited."""

import re
from pathlib import Path

from figreel._support.files import sha256
from figreel._support.tracing import untraced
from figreel.authoring.scene import AnimatedScene, Scene
from figreel.build.stamps import BuildRecord
from figreel.errors import FigreelError, short_path
from figreel.rendering.manifest import read_manifest
from figreel.rendering.options import Options


@untraced()
def needs_force(record: BuildRecord, scene: Scene, options: Options) -> bool:
    """Whether the render needs `force` to replace files that an earlier build made.

    A render replaces only files that its folder's manifest lists. If the manifest is lost, the
    build record can still show that a file is figreel's. But `force` replaces every file of the
    render, so this raises an error if one of the others is a person's work.
    """
    recorded = {
        options.folder / name: entry["sha256"]
        for name, entry in read_manifest(options.folder).items()
    }
    unknown = [
        path for path in _existing_outputs(scene, options) if recorded.get(path) != sha256(path)
    ]
    foreign = [path for path in unknown if not record.made(path)]
    if foreign == unknown:  # no file needs force, and the render protects the foreign ones
        return False
    if foreign:
        raise _refusal(record, foreign[0])
    return True


@untraced()
def require_replaceable(record: BuildRecord, file: Path, replacement: Path) -> None:
    if file.is_file() and not record.made(file) and sha256(file) != sha256(replacement):
        raise _refusal(record, file)


def _refusal(record: BuildRecord, path: Path) -> FigreelError:
    if record.output_fingerprints(path):
        cause = "was changed after figreel made it"
    else:
        cause = "is not a file that this build made"
    return FigreelError(
        f"{short_path(path)} {cause}, so it is kept. Move it, or replace it with --force."
    )


def _existing_outputs(scene: Scene, options: Options) -> list[Path]:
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
