"""The stories in examples/: unchanged, easy to read, and as short as the docs say."""

import re

import pytest
from support import ROOT

EXAMPLES = ROOT / "examples"
NAMES = sorted(file.stem.replace("_", "-") for file in (EXAMPLES / "scenes").glob("*.py"))
LINE_LIMITS = {"gapminder": 25, "bar-race": 15, "seaborn-sequence": 15, "fourier": 25}


def source(name):
    return (EXAMPLES / "scenes" / f"{name.replace('-', '_')}.py").read_text("utf-8")


def count_lines(name):
    return sum(1 for line in source(name).splitlines() if line.strip())


@pytest.mark.parametrize("command", ["check", "lint"])
@pytest.mark.parametrize("name", NAMES)
def test_an_example_passes(cli, command, name):
    result = cli(command, name, "--project", EXAMPLES)
    assert result.status == 0, result.out + result.err


@pytest.mark.parametrize(("name", "limit"), LINE_LIMITS.items())
def test_an_example_stays_short(name, limit):
    assert count_lines(name) <= limit


def test_the_gallery_gives_the_length_of_every_example():
    gallery = (ROOT / "docs/gallery.md").read_text("utf-8")
    stated = re.findall(r"\[`([\w-]+)`\]\(\.\./examples/[^)]+\), (\d+) lines", gallery)
    assert {name: int(count) for name, count in stated} == {
        name: count_lines(name) for name in NAMES
    }


def test_the_readme_shows_the_story_that_made_its_clip():
    assert f"```python\n{source('fit')}```" in (ROOT / "README.md").read_text("utf-8")
