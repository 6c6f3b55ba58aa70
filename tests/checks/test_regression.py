import json
import os
import subprocess
import sys
import zipfile

import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from planted_faults import WRONG, Cooling
from support import WAVE, Block

from figreel import Scene, SceneError
from figreel._support.files import zip_bytes
from figreel.checks import numbers, regression
from figreel.rendering.options import Options

SMALL = Options.of({"size": 420, "fps": 10})


def edited(path, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    stored = json.loads(members["baseline.json"])
    change(stored)
    return zip_bytes(members | {"baseline.json": json.dumps(stored).encode()})


def as_if_upgraded(stored):
    stored["environment"]["matplotlib"] = "3.0.0"
    for frame in stored["frames"]:
        frame[1] = "other pixels"


@pytest.fixture(scope="module")
def baselines(tmp_path_factory):
    same, upgraded = (
        tmp_path_factory.mktemp(name) / "cooling.zip" for name in ("same", "upgraded")
    )
    regression.approve(Cooling(), SMALL, same)
    upgraded.write_bytes(edited(same, as_if_upgraded))
    return same, upgraded


def test_the_right_figure_passes_and_an_upgrade_is_called_one(baselines):
    same, upgraded = (regression.check(Cooling(), SMALL, path) for path in baselines)
    assert (same.problems, same.remark, upgraded.problems) == ([], "", [])
    assert upgraded.remark.startswith("only the rendering changed (matplotlib 3.0.0 became")


@pytest.mark.parametrize("fault", WRONG)
def test_content_alone_catches_each_planted_fault(baselines, fault):
    assert regression.check(Cooling(fault=fault), SMALL, baselines[1]).problems


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("digit", 'cooling at 1.0 (0.0 s): text "0.32 K" became "0.82 K" (in 23 frames)'),
        ("line colour", 'line "model": colour "#c8553d" became "#cb553d"'),
        ("point", "y values had value 5 of 12 go from 0.3021 to 0.3221"),
        ("mid-blend frame", 'cooling at 1.5 (0.7 s): line "model": y values'),
        ("drawing order", 'line "model" is now drawn over the #1f2a44 points'),
        ("extra line", "the #8a8f98 line appeared"),
        ("hold", "the timing changed: it lasted 2.3 s and now lasts 2.2 s"),
        ("fact", "facts error 0.32 became 0.33"),
    ],
)
def test_a_failure_is_said_in_a_persons_words(baselines, fault, words):
    assert words in regression.check(Cooling(fault=fault), SMALL, baselines[0]).problems[0]


class Smooth(Scene):
    is_on: bool = True

    def draw(self, fig, style):
        plt.rcParams["text.hinting"] = "no_hinting" if self.is_on else "force_autohint"
        fig.add_subplot().plot([0, 1])


def test_pixels_catch_what_content_does_not_describe(tmp_path):
    regression.approve(Smooth(), SMALL, path := tmp_path / "a.zip")
    assert "pixels changed" in regression.check(Smooth(is_on=False), SMALL, path).summary


def test_unseeded_randomness_cannot_be_approved(tmp_path):
    class Dice(Scene):
        def draw(self, fig, style):
            fig.add_subplot().plot(list(os.urandom(5)))

    with pytest.raises(SceneError, match="not repeatable"):
        regression.approve(Dice(), SMALL, tmp_path / "a.zip")
    assert not list(tmp_path.iterdir())


def test_a_memory_that_only_a_whole_clip_shows(tmp_path):
    class Late(Block):
        def draw(self, fig, style):
            move, seen = super().draw(fig, style), set()
            return lambda position: move(position + 0.1 * (seen.add(position) or len(seen) > 5))

    with pytest.raises(SceneError, match="not repeatable"):
        regression.approve(Late(), SMALL.but(fps=30), tmp_path / "a.zip")


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.integers(2, 50_000),
    st.integers(0, 999),
    st.sampled_from([1e-9, 1, 1e9]),
    st.sampled_from([0, 1e4]),
)
def test_round_off_passes_and_one_moved_value_does_not(count, seed, scale, offset):
    rng = np.random.default_rng(seed)
    values = scale * (offset + rng.random(count))
    rounded, moved = values * (1 + 1e-14 * rng.standard_normal(count)), values.copy()
    moved[rng.integers(count)] += 1e-4 * scale
    stored = json.loads(json.dumps(numbers.summarise(values)))
    assert numbers.difference(stored, numbers.summarise(rounded)) is None
    assert numbers.difference(stored, numbers.summarise(moved))


def test_approve_and_check_from_the_command_line(cli, write, tmp_path):
    write("scenes/wave.py", WAVE)
    missing = cli("check")
    assert (missing.status, "has no baseline" in missing.err) == (1, True)
    assert not (tmp_path / "tests").exists()
    assert cli("approve").status == cli("approve", "--cycles", 2).status == 0
    assert {path.name for path in tmp_path.glob("tests/baselines/*")} == {
        "damped-wave.zip",
        "damped-wave--cycles=2.zip",
    }
    assert cli("check", "--cycles", 2, "--name", "damped-wave").status == 1
    assert (tmp_path / "output/check-report.html").is_file()
    assert sorted(cli("check").out.splitlines()) == ["damped-wave--cycles=2: ok", "damped-wave: ok"]
    assert not (tmp_path / "output/check-report.html").exists()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda path: b"", "is damaged"),
        (lambda path: path.read_bytes()[:-200], "is damaged"),
        (lambda path: path.read_bytes().replace(b"VP8L", b"VP8X"), "is damaged"),
        (lambda path: edited(path, lambda stored: stored.pop("frames")), "is damaged"),
        (lambda path: edited(path, lambda stored: stored["items"].pop()), "is damaged"),
        (
            lambda path: edited(path, lambda stored: stored.update(figreel_baseline=99)),
            "newer figreel",
        ),
    ],
)
def test_a_damaged_baseline_gets_a_clear_message(cli, write, tmp_path, baselines, damage, message):
    write("tests/baselines/data.zip", "").write_bytes(damage(baselines[0]))
    result = cli("check", "data")
    assert (result.status, result.err.count("\n")) == (1, 1)
    assert message in result.err


def test_a_new_frame_rate_is_named(baselines):
    verdict = regression.check(Cooling(), SMALL.but(fps=20), baselines[0])
    assert "frames per second 10 became 20" in verdict.problems[0]


def test_changed_facts_fail_though_the_picture_is_the_same(tmp_path):
    class Fit(Scene):
        error: float = 0.5

        def facts(self):
            return {"error": self.error}

        def draw(self, fig, style):
            fig.add_subplot()

    regression.approve(Fit(), SMALL, path := tmp_path / "fit.zip")
    verdict = regression.check(Fit(error=0.75), SMALL, path)
    assert verdict.problems == ["fit: facts error 0.5 became 0.75"]


USERS_TESTS = """
import os
import matplotlib.pyplot as plt
import pytest
from matplotlib.animation import FuncAnimation
from figreel import load_scene

WRONG = "WRONG" in os.environ

@pytest.mark.parametrize("style", ["dark", "print"])
def test_scene(figreel_check, style):
    figreel_check(load_scene("data")(seed=1 + WRONG), style=style, size=300)

def test_figure(figreel_check):
    plt.plot([1, 2, 3 + WRONG])
    figreel_check(plt.gcf())

def test_animation(figreel_check):
    figure, ax = plt.subplots()
    figreel_check(FuncAnimation(figure, lambda n: ax.set_title(n + (WRONG and n == 3)), 6))
"""


def test_the_pytest_plugin(write, tmp_path, monkeypatch):
    write("tests/test_figures.py", USERS_TESTS)
    write("pytest.ini", "[pytest]")

    def pytest_says(*words):
        return subprocess.run(
            [sys.executable, "-m", "pytest", *words], capture_output=True, text=True
        ).stdout

    assert "has no baseline" in (said := pytest_says())
    assert "4 failed" in said
    assert "figreel (4): approved" in pytest_says("--figreel-approve", "-n", "2")
    assert len(list(tmp_path.glob("tests/baselines/test_figures.test_*.zip"))) == 4
    assert "4 passed" in pytest_says()
    monkeypatch.setenv("WRONG", "1")
    assert "4 failed" in (said := pytest_says("-n", "2"))
    assert 'at frame 3 (0.6 s): text "3" became "4"' in said
    assert len(list(tmp_path.glob("output/reports/*.html"))) == 4


def test_the_plugin_imports_nothing_heavy():
    code = (
        "import sys, figreel.checks.pytest_plugin; "
        "print({'numpy', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
