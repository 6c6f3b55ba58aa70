"""What users stored with figreel 0.1.0 keeps working.

Commit 0ea5b6d wrote the outputs, baselines and build record in project/, with `figreel build`
and `figreel approve`. Never make them again with newer code.
"""

import json
import shutil
from pathlib import Path

import pytest
from support import contents

from figreel.checks import comparison

STORED = Path(__file__).with_name("project")


@pytest.fixture(autouse=True)
def stored_project(tmp_path):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)


@pytest.fixture(params=["this machine", "another machine"])
def any_machine(request, monkeypatch):
    """With other libraries or another processor, only the content is compared."""
    if request.param == "another machine":
        other = comparison.environment() | {"processor": "other"}
        monkeypatch.setattr(comparison, "environment", lambda: other)


def replace_in(name, old, new):
    path = Path(name)
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def test_its_baselines_pass(cli, any_machine):
    result = cli("check", "--jobs", 1)
    assert result.status == 0, result.out + result.err
    assert "readings: ok" in result.out
    assert "slope: ok" in result.out


def test_its_baselines_catch_a_change(cli, any_machine):
    replace_in("scenes/lines.py", "[1, 4, self.last]", "[1, 4.5, self.last]")
    # This changes only the frames between the two steps.
    replace_in("scenes/lines.py", "[0, slope]", "[0, slope**2]")
    result = cli("check", "--jobs", 1)
    assert result.status == 1
    assert 'readings: line "level": y values went from (1, 4, 3) to (1, 4.5, 3)' in result.out
    assert "slope at 0." in result.out
    assert Path("output/check-report.html").exists()


def test_its_build_record_is_read(cli):
    result = cli("build", "--check")
    assert result.status == 1
    assert "not been built" not in result.out
    assert "figreel.toml changed" not in result.out
    assert result.out.count(" changed") == 3


@pytest.mark.parametrize("lost", [None, "output/manifest.json"])
def test_it_builds_without_force(cli, lost):
    before = contents(Path("output"))
    if lost:
        Path(lost).unlink()
    # New pictures, so that every file has to be recognised as figreel's before it is replaced.
    replace_in("scenes/lines.py", "style.accent", "style.ink")
    result = cli("build", "--jobs", 1)
    assert result.status == 0, result.err
    after = contents(Path("output"))
    assert after.keys() == before.keys()
    assert [name for name in after if after[name] == before[name]] == ["slope.vtt"]
    assert cli("build", "--check").status == 0


def test_its_manifest_is_read_and_kept(cli):
    before = json.loads(Path("output/manifest.json").read_bytes())["files"]
    Path("figreel-build.json").unlink()
    replace_in("scenes/lines.py", "style.accent", "style.ink")
    assert cli("build", "readings", "--jobs", 1).status == 0
    after = json.loads(Path("output/manifest.json").read_bytes())["files"]
    assert after.pop("readings.png")["sha256"] != before.pop("readings.png")["sha256"]
    assert after == before


@pytest.mark.parametrize(("name", "file"), [("readings", "readings.png"), ("talk", "talk.pdf")])
def test_an_output_that_was_edited_is_kept(cli, name, file):
    edited = Path("output", file)
    edited.write_bytes(b"my own work")
    assert cli("build", name, "--jobs", 1).status != 0
    assert edited.read_bytes() == b"my own work"
