"""Turning all that was learnt while an asset was made into its stamp."""

from pathlib import Path

import matplotlib

from figreel._support.tracing import Reads
from figreel.authoring.scene import Scene
from figreel.build.fingerprints import fingerprint
from figreel.build.imports import libraries_used
from figreel.build.sources import sources_of
from figreel.build.stamps import BuildRecord, Stamp, library_version
from figreel.build.task import recipe
from figreel.project.config import Config
from figreel.project.discovery import style_name


def stamp_for(
    config: Config,
    name: str,
    scenes: list[Scene],
    outputs: list[Path],
    reads: Reads[str | None],
    listed: dict[str, str | None],
) -> Stamp:
    record = BuildRecord(config.root)
    outputs = [path.absolute() for path in outputs]
    # The project and the folders around it exist in any clone, under whatever names.
    parent_folders = {config.root, *config.root.parents}
    ignored = {*outputs, *_temporary_files(reads)}

    def is_input(path: Path) -> bool:
        return path not in ignored and not path.is_relative_to(matplotlib.get_cachedir())

    caches = set(filter(is_input, _caches(reads)))
    ignored |= caches
    inputs = {path: known for path, known in reads.files.items() if is_input(path)}
    looked_for = {
        path: kind
        for path, kind in reads.looked_for.items()
        if is_input(path) and path not in inputs and path not in parent_folders
    }
    libraries = libraries_used(sources_of(reads))
    if name in config.decks:
        libraries |= {"python-pptx", "jinja2"}
    styles = {style_name(path) for path in inputs if path.parent.name == "styles"}
    return Stamp(
        recipe=recipe(config, name),
        scenes={scene.name: record.files_defining_scene(scene.name) for scene in scenes},
        styles={style: record.files_defining_style(style) for style in styles},
        libraries={library: library_version(library) for library in libraries},
        inputs={record.key(path): known for path, known in inputs.items()},
        looked_for={record.key(path): kind for path, kind in looked_for.items()},
        caches={record.key(path): fingerprint(path) for path in caches if path.is_file()},
        listed=listed,
        unseen=[] if config.lists_inputs(name) else sorted(reads.unseen),
        outputs={record.key(path): fingerprint(path) for path in outputs},
    )


def _temporary_files(reads: Reads[str | None]) -> set[Path]:
    """Temporary files: those that were there, or were written, and are gone now."""
    found = {path for path, known in _first_seen(reads) if known is not None}
    return {path for path in found | reads.written if not path.exists()}


def _caches(reads: Reads[str | None]) -> set[Path]:
    """What the scene found missing and then wrote. It will read these the next time."""
    missing = {path for path, known in _first_seen(reads) if known is None}
    return {path for path in reads.written if not missing.isdisjoint([path, *path.parents])}


def _first_seen(reads: Reads[str | None]) -> list[tuple[Path, str | None]]:
    return [*reads.files.items(), *reads.looked_for.items()]
