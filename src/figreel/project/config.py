"""`figreel.toml`, as far as it can be checked without importing a scene."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from figreel.authoring.names import COMMANDS
from figreel.authoring.options import SlideOptions, Use, option_names
from figreel.authoring.waivers import Waiver
from figreel.errors import UsageError, unknown

FILE_NAME = "figreel.toml"
FORMAT_VERSION = 1

DECK_OPTIONS = option_names(SlideOptions)
ASSET_OPTIONS = option_names(used_in=Use.ASSETS)
_DECK_DEFAULTS = option_names(SlideOptions, used_in=Use.DECK_DEFAULTS)

SCRIPT_TEXTS = ("title", "caption", "alt_text")
_SCRIPT_KEYS = ("figure", "seconds", *SCRIPT_TEXTS)

Table = dict[str, Any]


@dataclass(frozen=True)
class Config:
    """Assets and decks by name, each with the defaults filled in."""

    root: Path
    assets: dict[str, Table] = field(default_factory=dict)
    decks: dict[str, Table] = field(default_factory=dict)
    defaults: Table = field(default_factory=dict)
    waivers: list[tuple[str, Waiver]] = field(default_factory=list)
    """Each with the scene, asset or script that it is for."""

    def key_of(self, section: str, name: str, key: str) -> str:
        """Where a value was written, for a message about it."""
        value = getattr(self, section)[name].get(key)
        is_default = key in self.defaults and self.defaults[key] is value
        return f"defaults.{key}" if is_default else f"{section}.{name}.{key}"

    def listed_inputs(self, name: str) -> dict[str, str]:
        """Each path or glob under `inputs`, with its key. A deck has its assets' too."""
        listed: dict[str, str] = {}
        if name in self.decks:
            for part in self.decks[name]["scenes"]:
                if part in self.assets:
                    listed |= self.listed_inputs(part)
        section = "decks" if name in self.decks else "assets"
        own = getattr(self, section)[name].get("inputs", [])
        return listed | dict.fromkeys(own, f"{section}.{name}.inputs")

    def lists_inputs(self, name: str) -> bool:
        """Whether the entry has an `inputs` key, even an empty one, or all its assets have."""
        if name in self.assets:
            return "inputs" in self.assets[name]
        deck = self.decks[name]
        parts = [self.assets.get(part, {}) for part in deck["scenes"]]
        return "inputs" in deck or all("inputs" in part for part in parts)


def mistake(key: str, cause: object) -> UsageError:
    """The error for a wrong key of `figreel.toml`, such as `assets.wave.size`."""
    return UsageError(f"{FILE_NAME}, {key}: {cause}")


def read_config(root: Path) -> Config:
    """Read and check a project's `figreel.toml`. With no such file, the result is empty."""
    path = root / FILE_NAME
    if not path.is_file():
        return Config(root)
    try:
        stored = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise UsageError(
            f"{FILE_NAME} is not UTF-8, which TOML requires. Save it as UTF-8."
        ) from None
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{FILE_NAME} is not valid TOML: {error}.") from None
    if stored.get("version", FORMAT_VERSION) != FORMAT_VERSION:
        raise mistake("version", f"this figreel reads version {FORMAT_VERSION} only.")
    _table(stored, "", ("version", "defaults", "assets", "decks", "waivers"))
    defaults = _table(stored.get("defaults", {}), "defaults", (*ASSET_OPTIONS, "check"))
    config = Config(root, defaults=defaults, waivers=_waivers(stored.get("waivers", [])))
    for name, given in _table(stored.get("assets", {}), "assets").items():
        where = f"assets.{name}"
        if name in COMMANDS:
            raise mistake(where, "that is the name of a command. Choose another.")
        keys = (*ASSET_OPTIONS, "scene", "parameters", "name", "check", "inputs")
        own = _table(given, where, (*keys, "script", *_SCRIPT_KEYS))
        _check_script_keys(own, where)
        _check_inputs(own, where)
        asset = config.assets[name] = {"scene": name, "name": name, "check": True} | defaults | own
        _table(asset.setdefault("parameters", {}), f"{where}.parameters")
        _require(asset, where, scene=str, check=bool)
    shared = {key: defaults[key] for key in _DECK_DEFAULTS if key in defaults}
    for name, given in _table(stored.get("decks", {}), "decks").items():
        where = f"decks.{name}"
        if name in config.assets:
            raise mistake(where, "an asset has this name too.")
        own = _table(given, where, (*DECK_OPTIONS, "file", "scenes", "template", "inputs"))
        _check_inputs(own, where)
        deck = config.decks[name] = shared | own
        _require({"template": ""} | deck, where, file=str, scenes=list, template=str)
        if not deck["scenes"] or not all(isinstance(each, str) for each in deck["scenes"]):
            raise mistake(f"{where}.scenes", "must list the names of scenes or assets.")
    return config


def _waivers(tables: object) -> list[tuple[str, Waiver]]:
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise mistake("waivers", "each must be a table that starts with [[waivers]].")
    waivers = []
    for number, table in enumerate(tables, 1):
        where = f"waivers.{number}"
        given = {"text": ""} | _table(table, where, ("scene", "rule", "text", "reason"))
        _require(given, where, scene=str, rule=str, text=str, reason=str)
        try:
            waiver = Waiver(given["rule"], text=given["text"], reason=given["reason"])
        except UsageError as error:
            raise mistake(where, error) from None
        waivers.append((given["scene"], waiver))
    return waivers


def _check_script_keys(table: Table, where: str) -> None:
    if "script" in table and "scene" in table:
        raise mistake(where, "give a scene or a script, but not both.")
    for key in _SCRIPT_KEYS:
        if key in table and "script" not in table:
            raise mistake(
                f"{where}.{key}",
                "this key is for an asset with a `script`. A scene's fields go under `parameters`.",
            )
    _require(table, where, **{key: str for key in ("script", *SCRIPT_TEXTS) if key in table})


def _check_inputs(table: Table, where: str) -> None:
    inputs = table.get("inputs", [])
    if not isinstance(inputs, list) or not all(isinstance(each, str) and each for each in inputs):
        raise mistake(f"{where}.inputs", 'must list paths or globs, as in ["data/*.csv"].')


def _table(value: object, where: str, keys: Iterable[str] | None = None) -> Table:
    if not isinstance(value, dict):
        example = f"[{where}.NAME]" if where in ("assets", "decks") else f"[{where}]"
        raise mistake(where, f"must be a table, as in {example}.")
    if keys is not None and (unknown_keys := value.keys() - set(keys)):
        key = min(unknown_keys)
        raise mistake(f"{where}.{key}".lstrip("."), unknown("key", key, keys))
    return value


def _require(table: Table, where: str, **kinds: type) -> None:
    words = {str: "text in quotes", bool: "true or false", list: "a list"}
    for key, kind in kinds.items():
        if not isinstance(table.get(key), kind):
            demand = "must be" if key in table else "must be given, as"
            raise mistake(f"{where}.{key}", f"{demand} {words[kind]}.")
