"""The list of commands, and which of them a command line asks for."""

import importlib
from typing import NamedTuple

import click

from figreel.authoring.names import COMMANDS as RESERVED_NAMES
from figreel.cli.scene_words import OWN_PROJECT_FLAG, value_of
from figreel.errors import unknown
from figreel.project.config import read_config
from figreel.project.discovery import project_root


class Command(NamedTuple):
    module: str
    """The module of this package that has `NAME_command`. It is imported only when it runs."""
    summary: str


COMMANDS = {
    "list": Command("browsing", "The scenes, assets and styles there are."),
    "facts": Command("browsing", "The numbers that a scene shows."),
    "moves": Command("stories", "What moves, enters and leaves at each step of a story."),
    "new": Command("authoring", "Write a scene to start from."),
    "preview": Command("authoring", "Show a scene in the browser while you edit it."),
    "deck": Command("decks", "Make a .pptx, .html or .pdf from several scenes."),
    "build": Command("building", "Bring everything in figreel.toml up to date."),
    "approve": Command("checking", "Store baselines."),
    "check": Command("checking", "Compare with the baselines."),
    "lint": Command("linting", "Find text that is hard to read."),
}


def choose_command(words: list[str]) -> tuple[str, click.Command, list[str]]:
    """The command's name for messages, the command, and the words that are left for it.

    A scene or asset wins over a command of the same name, and `:NAME` always means the command.
    A line that names no command renders.
    """
    index = _command_index(words)
    word = words[index] if index < len(words) else ""
    name = word.removeprefix(":")
    is_explicit = word.startswith(":")
    if is_explicit and name not in COMMANDS:
        raise unknown("command", name, COMMANDS)
    if is_explicit or (name in COMMANDS and not _is_scene_or_asset(name, words)):
        others = [*words[:index], *words[index + 1 :]]
        return f"figreel {name}", _load(COMMANDS[name].module, name), others
    return "figreel", _load("rendering", "render"), words


def _command_index(words: list[str]) -> int:
    """Only the project's flag may come before a command."""
    flag, equals, _ = words[0].partition("=")
    if flag not in ("--project", OWN_PROJECT_FLAG):
        return 0
    return 1 if equals else 2


def _is_scene_or_asset(name: str, words: list[str]) -> bool:
    if name in RESERVED_NAMES:
        return False
    from figreel.project.loading import Project  # imports matplotlib, which `build` must not

    root = project_root(value_of(OWN_PROJECT_FLAG, words) or value_of("--project", words))
    return name in read_config(root).assets or Project(root).defines(name)


def _load(module: str, name: str) -> click.Command:
    home = importlib.import_module(f"figreel.cli.{module}")
    command: click.Command = getattr(home, f"{name}_command")
    return command
