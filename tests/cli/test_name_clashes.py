"""A scene's fields and its name keep working, whatever flags and commands figreel has."""

import json

import pytest
from support import read_picture

from figreel.cli import commands
from figreel.rendering.options import OPTIONS, option_flag

SCENE = """
from figreel import Scene

class Walk(Scene):
    {field}

    def draw(self, fig, style):
        fig.add_subplot()

    def facts(self):
        return vars(self)
"""


@pytest.fixture
def walk(write):
    return lambda field: write("scenes/walk.py", SCENE.format(field=field))


def recorded(folder):
    return json.loads((folder / "manifest.json").read_bytes())["files"]["walk.png"]["parameters"]


@pytest.mark.parametrize(
    "name", [*sorted(OPTIONS.keys() - {"name"}), "format", "help", "version", "no_steps", "voice"]
)
def test_a_field_wins_the_plain_flag(walk, cli, tmp_path, name):
    walk(f"{name}: int = 1")
    flag = "--" + name.replace("_", "-")
    result = cli(flag, 7, "walk", "--figreel:size", 128, "-f", "png", "-o", "here")
    assert (result.status, result.err) == (0, "")
    assert recorded(tmp_path / "here") == {name: 7}
    assert read_picture(tmp_path / "here/walk.png").shape[1] == 128


def test_a_switch_named_like_a_flag_that_takes_a_value(walk, cli, tmp_path):
    walk("size: bool = False")
    assert cli("--size", "walk", "--figreel:size=128").status == 0
    assert recorded(tmp_path / "output") == {"size": True}


def test_a_flag_of_one_command_yields_too(walk, cli):
    walk("json: int = 1")
    assert json.loads(cli("facts", "walk", "--json", 3, "--figreel:json").out) == {"json": 3}


def test_help_gives_the_spelling_that_works(walk, cli):
    walk("size: int = 1")
    words = cli("walk", "--help").out
    assert "--size N" in words
    assert "--figreel:size TEXT" in words
    assert "--figreel:fps" not in words
    assert option_flag("size", {"size"}) == "--figreel:size"
    assert option_flag("fps", {"size"}) == "--fps"


def test_a_field_and_an_option_of_one_name_have_different_baselines(walk, cli, tmp_path):
    walk("size: int = 1")
    for flags in ("--size=200 --figreel:size=128", "--size=300 --figreel:size=128"):
        assert cli("approve", "walk", *flags.split()).status == 0
    assert len(list(tmp_path.glob("tests/baselines/walk*"))) == 2


@pytest.mark.parametrize("owner", ["scene", "asset", None])
def test_a_later_command_yields(walk, write, cli, monkeypatch, tmp_path, owner):
    from figreel.cli import browsing

    monkeypatch.setitem(commands.COMMANDS, "narrate", commands.COMMANDS["list"])
    monkeypatch.setattr(browsing, "narrate_command", browsing.list_command, raising=False)
    walk("name = 'narr' + 'ate'" if owner == "scene" else "")
    if owner == "asset":
        write("figreel.toml", "[assets.narrate]\nscene = 'walk'")
    assert cli("narrate").status == 0
    assert (tmp_path / "output/narrate.png").exists() == bool(owner)
    assert "Styles:" in cli(":narrate").out
