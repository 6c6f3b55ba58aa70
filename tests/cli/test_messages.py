import os
import re

import pytest
from support import WAVE

from figreel.errors import unknown
from figreel.project.config import ASSET_OPTIONS
from figreel.rendering.format_table import FORMATS

STYLE = "from figreel import load_style\n\nstyle = load_style('lesson').derive({})"


@pytest.mark.parametrize("name", ["avi", "jpg", "tif", "mov", "eps"])
def test_a_name_that_is_not_close_gets_the_choices(name):
    assert f"Choose from: {', '.join(FORMATS)}." in str(unknown("format", name, FORMATS))


@pytest.mark.parametrize(("name", "meant"), [("pgn", "png"), ("SVG", "svg"), ("fra", "frames")])
def test_a_close_name_is_suggested(name, meant):
    assert f"Did you mean '{meant}'?" in str(unknown("format", name, FORMATS))


def test_keys_flags_and_sizes_that_are_not_close(cli):
    assert "Choose from" in str(unknown("key", "script", ASSET_OPTIONS))
    assert re.search("Choose from: .*--seed, .*--size, ", cli("data", "--zoom", 2).err)
    assert "Give whole pixels" in cli("data", "--size", "huge").err


def test_deck_help_gives_only_the_decks_defaults(cli):
    words = " ".join(cli("deck", "--help").out.split())
    assert "[default: slides]" in words
    assert "[default: 1080p]" in words
    assert "lesson" not in words
    assert "1400" not in words


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("hold=0.2", "hold=-1", 15),
        ("hold=0.2", "easing='bounce'", 15),
        ("import numpy as np", "from figreel import Step; FIRST = Step(1, move='slow')", 2),
        ("color=style.accent", "color=style.derive(ink='nope').ink", 20),
    ],
)
def test_a_bad_value_in_a_scene_gives_its_line(write, cli, old, new, line):
    write("scenes/wave.py", WAVE.replace(old, new))
    result = cli("damped-wave", "-f", "png")
    assert result.status == 2
    assert result.err.count("wave.py") == 1
    assert f"scenes{os.sep}wave.py:{line}: " in result.err


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("mine.py", STYLE.format("accent='nope'")),
        ("mine.py", STYLE.format("extra_colors=['nope']")),
        ("mine.py", STYLE.format("markers=['nope']")),
        ("mine.py", STYLE.format("rc={'grid.color': 'nope'}")),
        ("mine.mplstyle", "font.size: 9\n\ntext.color: nope"),
    ],
)
def test_a_bad_value_in_a_style_gives_its_line(write, cli, file, text):
    write(f"styles/{file}", text)
    result = cli("data", "--style", "mine")
    assert result.status == 2
    assert result.err.count(f"{file}:3: ") == 1


@pytest.mark.parametrize("statement", ["clas {}(AnimatedScene):", "class {} AnimatedScene:"])
@pytest.mark.parametrize("name", ["Ripple", "Data"])  # the bundled `data` must not stand in
def test_a_syntax_error_in_the_class_statement(write, cli, statement, name):
    write("scenes/a.py", WAVE.replace("class DampedWave(AnimatedScene):", statement.format(name)))
    result = cli(name.lower())
    assert result.status == 1
    assert "SyntaxError" in result.err
    assert "a.py:8" in result.err
    assert "Unknown" not in result.err


def test_an_unknown_scene_mentions_the_files_that_failed(write, cli):
    write("scenes/a.py", "import no_such_module")
    result = cli("ripple")
    assert "Unknown scene 'ripple'" in result.err
    assert "a.py:1" in result.err
