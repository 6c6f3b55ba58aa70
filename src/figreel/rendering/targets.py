"""What a name on the command line stands for: an asset of `figreel.toml`, or a scene."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from figreel.authoring.names import COMMANDS
from figreel.authoring.parameters import Parameter, parameters
from figreel.authoring.scene import Scene
from figreel.errors import UsageError, blame, unknown
from figreel.project.config import ASSET_OPTIONS, Config, mistake
from figreel.project.loading import Project
from figreel.rendering.options import Options


@dataclass(frozen=True)
class Target:
    """A scene class, with the parameters and options that `figreel.toml` gives it, if any."""

    name: str
    scene_class: type[Scene]
    parameters: Mapping[str, Any] = field(default_factory=dict)
    options: Mapping[str, Any] = field(default_factory=dict)

    @property
    def fields(self) -> dict[str, Parameter]:
        return parameters(self.scene_class)

    def scene(self, flags: Mapping[str, Any] = {}) -> Scene:
        """Make the scene. Flags that are not its fields belong to other scenes, and are ignored."""
        own = {name: value for name, value in flags.items() if name in self.fields}
        with blame(self.name, self.scene_class):
            return self.scene_class(**{**self.parameters, **own})

    def with_options(self, given: Mapping[str, Any]) -> Options:
        """Its own options, overridden by those given."""
        return Options.of({**self.options, **given})

    def in_deck(self, given: Mapping[str, Any], defaults: Mapping[str, Any]) -> Options:
        """A slide takes an asset's style, but not the size and timing of its files."""
        kept = {key: self.options[key] for key in ("project", "style") if key in self.options}
        return Options.of({**defaults, **kept, **given})


def find_target(config: Config, name: str) -> Target:
    """The asset of that name, or else the scene."""
    project = Project(config.root)
    if name not in config.assets:
        return Target(
            name,
            project.scene(name, assets=config.assets, commands=COMMANDS),
            options={"project": config.root},
        )
    asset, where = config.assets[name], f"assets.{name}"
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
    return Target(name, scene_class, values, options)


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
