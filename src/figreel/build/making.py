"""Making one asset or deck, and noting everything that it was made from."""

import os
import sys
from pathlib import Path
from typing import NamedTuple

from figreel._support.files import write_atomically
from figreel._support.temporary import temporary_folder
from figreel._support.tracing import Reads, untraced
from figreel.authoring.scene import AnimatedScene, Scene
from figreel.build.fingerprints import fingerprint, pattern_fingerprint
from figreel.build.inputs import add_untraced_inputs
from figreel.build.ownership import needs_force, require_replaceable
from figreel.build.stamping import stamp_for
from figreel.build.stamps import BuildRecord, Stamp
from figreel.build.task import Task
from figreel.build.trials import assets_at
from figreel.decks.deck import check_deck, write_deck
from figreel.decks.listed import listed_parts
from figreel.errors import UsageError
from figreel.project.config import Config, mistake
from figreel.project.mounting import forget_projects
from figreel.rendering.batch import with_fitting_formats
from figreel.rendering.format_table import for_stills
from figreel.rendering.job import Job
from figreel.rendering.script_outputs import record_figures
from figreel.rendering.targets import Part, ScriptTarget, find_target, naming


class _Made(NamedTuple):
    scenes: list[Scene]
    """Those that come from scene classes."""
    scripts: list[Path]
    outputs: list[Path]


def make(task: Task) -> Stamp:
    config, name = task.config, task.name
    listed, reads = _fingerprint_listed_inputs(config, name), Reads(fingerprint)
    forget_projects()  # so that this asset is seen to read its own modules
    try:
        with reads.tracing():
            scenes, scripts, outputs = (_make_deck if name in config.decks else _make_asset)(task)
    finally:
        if reads.unseen:
            _end_reusable_workers()
    add_untraced_inputs(reads, scenes, config.root, scripts)
    return stamp_for(config, name, scenes, outputs, reads, listed)


def _fingerprint_listed_inputs(config: Config, name: str) -> dict[str, str | None]:
    listed = {}
    for pattern, key in config.listed_inputs(name).items():
        listed[pattern] = pattern_fingerprint(config.root, pattern)
        if listed[pattern] is None:  # a misspelt one would leave the asset fresh for ever
            raise mistake(key, f"{pattern} matches no file.")
    return listed


def _end_reusable_workers() -> None:
    """Stop the processes that joblib keeps for later use.

    Tracing notices a scene that starts processes. If the next asset reused these, it would
    start none, and the files that they read for it would go unnoticed.
    """
    for library in ("joblib.externals.loky", "loky"):
        if library in sys.modules:
            sys.modules[library].get_reusable_executor(reuse=True).shutdown()


def refuse_shared_outputs(config: Config) -> None:
    """Two entries that wrote one file would each leave the other stale for ever."""
    owners: dict[str, str] = {}
    outputs = [(f"decks.{name}.file", str(deck["file"])) for name, deck in config.decks.items()]
    for name, asset in config.assets.items():
        formats = asset.get("formats", "png,gif,mp4")
        for format in formats if isinstance(formats, list) else str(formats).split(","):
            stem = f"{asset['name']}-01" if asset.get("steps") else asset["name"]
            outputs.append((f"assets.{name}.name", f"{asset.get('out', 'output')}/{stem}.{format}"))
    for key, file in outputs:
        owner = owners.setdefault(os.path.normpath(file).casefold(), key)
        if owner != key:
            raise mistake(key, f"{file} is also written by {owner.rpartition('.')[0]}.")


def _make_asset(task: Task) -> _Made:
    config, name = task.config, task.name
    target = find_target(config, name)
    with naming(f"assets.{name}"):
        options = target.with_options({})
    if not isinstance(target, ScriptTarget):
        with naming(f"assets.{name}.parameters"):
            parts = target.parts({}, {"jobs": task.jobs})
        return _Made([scene for scene, _ in parts], [], _render(task, parts))
    with naming(f"assets.{name}"):
        parts = target.parts({}, {"jobs": task.jobs})
        figures = [scene.name for scene, _ in parts]
        for figure in figures:
            if others := set(assets_at(config, options.folder, figure)) - {name}:
                raise UsageError(
                    f"its figure {figure} has the name of the files of assets.{min(others)}. "
                    "Give one of them another `name`."
                )
    outputs = _render(task, parts)
    record_figures(options.folder, target.file_name(options), figures)
    return _Made([], [target.path], outputs)


def _render(task: Task, parts: list[Part]) -> list[Path]:
    config, name = task.config, task.name
    is_shared = config.key_of("assets", name, "formats").startswith("defaults")
    outputs = []
    with naming(f"assets.{name}"):
        for scene, options in parts if is_shared else with_fitting_formats(parts):
            if is_shared and options.formats and not isinstance(scene, AnimatedScene):
                options = options.but(formats=for_stills(options.formats) or None)
            force = task.force or needs_force(BuildRecord(config.root), scene, options)
            outputs += Job(scene, options.but(force=force)).run()
    return outputs


def _make_deck(task: Task) -> _Made:
    config, name = task.config, task.name
    deck = config.decks[name]
    parts: list[Part] = []
    scenes, scripts = [], []
    with naming(f"decks.{name}.scenes"):
        targets = [find_target(config, part, config.root) for part in deck["scenes"]]
    for target in targets:
        made = listed_parts(config, name, target, {"jobs": task.jobs})
        parts += made
        if isinstance(target, ScriptTarget):
            scripts.append(target.path)
        else:
            scenes += [scene for scene, _ in made]
    template = config.root / os.path.expanduser(deck["template"]) if "template" in deck else None
    file = config.root / os.path.expanduser(deck["file"])
    with naming(f"decks.{name}"), temporary_folder() as folder:
        check_deck(parts, file, template)
        draft = write_deck(parts, Path(folder, f"deck{file.suffix}"), template)
        if not task.force:
            require_replaceable(BuildRecord(config.root), file, draft)
        with untraced():
            write_atomically(file, draft.read_bytes())
    return _Made(scenes, scripts, [file])
