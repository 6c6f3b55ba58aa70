"""What a name on the command line stands for: an asset of `figreel.toml`, a scene or a script."""

import os
from abc import ABC, abstractmethod
from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from figreel._support.tracing import active_reads
from figreel.authoring.names import COMMANDS
from figreel.authoring.parameters import Parameter, parameters
from figreel.authoring.scene import Scene, summary
from figreel.errors import UsageError, blame, short_path, unknown
from figreel.project.config import ASSET_OPTIONS, SCRIPT_TEXTS, Config, mistake
from figreel.project.loading import Project
from figreel.rendering.options import Options

Part = tuple[Scene, Options]

_SLIDE_WIDTH = 1440
_SCRIPT_FIELDS = {
    "figure": Parameter(
        "figure", int, None, "Take only this figure, counted from 1.", min=1, default_text="all"
    ),
    "seconds": Parameter("seconds", float, None, "The length of an endless animation.", min=0.01),
}


@dataclass(frozen=True, kw_only=True)
class Target(ABC):
    """Something to draw, with the parameters and options that `figreel.toml` gives it, if any."""

    name: str
    parameters: Mapping[str, Any] = field(default_factory=dict)
    options: Mapping[str, Any] = field(default_factory=dict)

    @property
    @abstractmethod
    def fields(self) -> dict[str, Parameter]:
        """What its own flags set."""

    @property
    @abstractmethod
    def summary(self) -> str:
        """A sentence for `--help`."""

    def parts(self, flags: Mapping[str, Any], given: Mapping[str, Any]) -> list[Part]:
        """Its scenes, each with its options. Flags that are not its fields are ignored."""
        return self._parts(flags, self.with_options(given), {*self.options, *given})

    def deck_parts(
        self, flags: Mapping[str, Any], given: Mapping[str, Any], defaults: Mapping[str, Any]
    ) -> list[Part]:
        """A slide takes an asset's style, but not the size and timing of its files."""
        kept = {key: self.options[key] for key in ("project", "style") if key in self.options}
        return self._parts(flags, Options.of({**defaults, **kept, **given}), {*kept, *given})

    def with_options(self, given: Mapping[str, Any]) -> Options:
        """Its own options, overridden by those given."""
        return Options.of({**self.options, **given})

    def values(self, flags: Mapping[str, Any]) -> dict[str, Any]:
        """Its parameters, overridden by the flags that are its fields."""
        own = {name: value for name, value in flags.items() if name in self.fields}
        return {**self.parameters, **own}

    @abstractmethod
    def file_name(self, options: Options) -> str:
        """What its files are called, before any number or suffix."""

    @abstractmethod
    def _parts(
        self, flags: Mapping[str, Any], options: Options, asked: Container[str]
    ) -> list[Part]:
        """`asked` names the options that the user chose, and that are not just defaults."""


@dataclass(frozen=True, kw_only=True)
class SceneTarget(Target):
    scene_class: type[Scene]

    @property
    def fields(self) -> dict[str, Parameter]:
        return parameters(self.scene_class)

    @property
    def summary(self) -> str:
        return summary(self.scene_class)

    def file_name(self, options: Options) -> str:
        return options.name or self.scene_class.name

    def _parts(
        self, flags: Mapping[str, Any], options: Options, asked: Container[str]
    ) -> list[Part]:
        with blame(self.name, self.scene_class):
            return [(self.scene_class(**self.values(flags)), options)]


@dataclass(frozen=True, kw_only=True)
class ScriptTarget(Target):
    path: Path
    texts: Mapping[str, str] = field(default_factory=dict)
    """The title, caption and alt text that an asset gives it."""

    @property
    def fields(self) -> dict[str, Parameter]:
        return _SCRIPT_FIELDS

    @property
    def summary(self) -> str:
        return f"The figures and animations of the script {short_path(self.path)}."

    def file_name(self, options: Options) -> str:
        return options.name or self.name

    @property
    def is_asset(self) -> bool:
        return "name" in self.options

    def deck_parts(
        self, flags: Mapping[str, Any], given: Mapping[str, Any], defaults: Mapping[str, Any]
    ) -> list[Part]:
        """A width alone keeps its shape. Its own 640 pixels would be blurred on a slide."""
        return super().deck_parts(flags, {"size": _SLIDE_WIDTH, **given}, defaults)

    def _parts(
        self, flags: Mapping[str, Any], options: Options, asked: Container[str]
    ) -> list[Part]:
        from figreel.rendering.scripts.scenes import scenes_of_script  # which imports pyplot

        values = {key: self.fields[key].convert(value) for key, value in self.values(flags).items()}
        name = self.file_name(options)
        is_renamed = options.name != self.options.get("name")
        if values.get("figure") != self.parameters.get("figure") and not is_renamed:
            name = f"{name}-{values['figure']}"  # as it is called among the others
        # The title is the same whatever its files are called.
        words = self.name if self.is_asset else self.path.stem
        texts: dict[str, Any] = {
            "title": words.replace("-", " ").replace("_", " ").capitalize(),
            **self.texts,
        }
        scenes = scenes_of_script(
            self.path,
            options,
            own_style="style" not in asked,
            own_size="size" not in asked or options.size is None,
            name=name,
            **values,
            **texts,
        )
        return [(scene, options.but(name=scene.name)) for scene in scenes]


def find_target(config: Config, name: str, folder: Path | None = None) -> Target:
    """The asset of that name, or else the script or scene.

    A script's path starts from `folder`. By default that is the current folder, or the project's
    if the script is only there.
    """
    project = Project(config.root)
    if name not in config.assets:
        if names_a_script(project, name):
            return script_target(project, name, folder)
        scene_class = project.scene(name, assets=config.assets, commands=COMMANDS)
        return SceneTarget(name=name, scene_class=scene_class, options={"project": config.root})
    asset, where = config.assets[name], f"assets.{name}"
    if "script" in asset or names_a_script(project, asset["scene"]):
        return _script_asset(config, name)
    with naming(f"{where}.scene"):
        scene_class = project.scene(asset["scene"])
    fields, values = parameters(scene_class), {}
    for key, value in asset["parameters"].items():
        with naming(f"{where}.parameters.{key}"):
            if (spelt := key.replace("-", "_")) not in fields:
                raise unknown(f"{scene_class.name} parameter", key, fields)
            value = fields[spelt].convert(value)
        values[spelt] = config.root / value if isinstance(value, Path) else value
    options = checked_options(config, "assets", name, (*ASSET_OPTIONS, "name"))
    return SceneTarget(name=name, scene_class=scene_class, parameters=values, options=options)


def names_a_script(project: Project, name: str) -> bool:
    """Whether a name is a script's path. A scene is free to have such a name, and then wins."""
    return name.lower().endswith(".py") and name not in project.scene_names()


def script_target(project: Project, name: str, folder: Path | None = None) -> ScriptTarget:
    """A script that is named by its path, and not through an asset."""
    path = _script_path(name, [folder] if folder else [Path(), project.root])
    return ScriptTarget(name=path.stem, path=path, options={"project": project.root})


def _script_asset(config: Config, name: str) -> ScriptTarget:
    asset, where = config.assets[name], f"assets.{name}"
    source = "script" if "script" in asset else "scene"
    if asset["parameters"]:
        raise mistake(f"{where}.parameters", "a script has no parameters.")
    with naming(f"{where}.{source}"):
        path = _script_path(asset[source], [config.root])
    values = {}
    for key in _SCRIPT_FIELDS.keys() & asset.keys():
        with naming(f"{where}.{key}"):
            values[key] = _SCRIPT_FIELDS[key].convert(asset[key])
    return ScriptTarget(
        name=name,
        path=path,
        parameters=values,
        texts={key: asset[key] for key in SCRIPT_TEXTS if key in asset},
        options=checked_options(config, "assets", name, (*ASSET_OPTIONS, "name")),
    )


def _script_path(name: str, folders: list[Path]) -> Path:
    places = [Path(os.path.abspath(folder / os.path.expanduser(name))) for folder in folders]
    for place in places:
        if place.is_file():
            return place
        for reads in active_reads():  # an editor may remove a file for a moment while it saves
            reads.look_for(place)
    neighbours = [str(Path(name).with_name(each.name)) for each in places[0].parent.glob("*.py")]
    if neighbours:
        raise unknown("script", name, sorted(neighbours))
    raise UsageError(f"There is no script at {short_path(places[0])}.")


def checked_options(
    config: Config, section: str, name: str, keys: tuple[str, ...]
) -> dict[str, Any]:
    """Those of `keys` that an asset's or deck's table sets. An error names the wrong key."""
    table = getattr(config, section)[name]
    options: dict[str, Any] = {"project": config.root}
    for key in (key for key in keys if key in table):
        with naming(config.key_of(section, name, key)):
            alone = Options.of({"project": config.root, key: table[key]})
            if key == "style":
                alone.load_style()
        options[key] = config.root / alone.folder if key == "out" else table[key]
    return options


@contextmanager
def naming(key: str) -> Iterator[None]:
    """Say which key of `figreel.toml` a usage error is about."""
    try:
        yield
    except UsageError as error:
        raise mistake(key, error) from None
