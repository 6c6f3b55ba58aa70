"""Trials, `--force` and notes on the command line."""

from pathlib import Path

import pytest
from support import WAVE, contents, run_figreel

CONFIG = """
[defaults]
size = 200
formats = ["png", "svg"]
{shared}
[assets.story]
scene = "damped-wave"
parameters = {{ cycles = 3 }}
{own}
"""
PUSH = """
from figreel import Scene

class Push(Scene):
    force: {kind} = {default}

    def draw(self, fig, style):
        fig.text(0, 0, self.force)
        print("force is", self.force)
"""


@pytest.fixture
def publish(write, cli):
    def publish(shared="", own=""):
        write("scenes/wave.py", WAVE)
        write("figreel.toml", CONFIG.format(shared=shared, own=own))
        result = cli("story")
        assert (result.status, result.err) == (0, "")

    return publish


@pytest.mark.parametrize(
    "flags", ["--style dark", "--cycles 4", "--size 300", "--at 0.5", "--transparent --force"]
)
def test_a_trial_leaves_the_published_asset_alone(publish, cli, flags):
    publish(shared='out = "site"')
    before = contents(Path("site"))
    result = cli("story", *flags.split())
    assert result.status == 0
    assert result.err.startswith("note: story goes to output as a trial")
    assert contents(Path("site")) == before
    assert Path("output/story.png").read_bytes() != before["story.png"]


@pytest.mark.parametrize("own", ["", 'out = "./output/"'])
def test_a_trial_of_an_asset_that_is_published_in_output(publish, cli, own):
    publish(own=own)
    before = Path("output/story.png").read_bytes()
    assert str(Path("output/trials")) in cli("story", "--style", "dark").err
    assert Path("output/story.png").read_bytes() == before
    assert Path("output/trials/story.png").read_bytes() != before


def test_a_plain_scene_does_not_take_an_assets_place(publish, cli):
    publish(own='name = "damped-wave"')
    before = Path("output/damped-wave.png").read_bytes()
    assert cli("damped-wave", "-f", "png", "--size", 200).status == 0
    assert Path("output/damped-wave.png").read_bytes() == before


@pytest.mark.parametrize(
    "flags",
    ["-f png -j 1", "--cycles 3 --size 200", "--style dark --name other", "--style dark -o site"],
)
def test_what_is_not_a_trial(publish, cli, flags):
    publish(own='out = "site"')
    result = cli("story", *flags.split())
    assert (result.status, result.err, result.out[:4]) == (0, "", "site")


def test_force_replaces_the_users_file(write, cli):
    mine = write("output/data.png", "mine")
    result = cli("data", "--size", 200)
    assert (result.status, mine.read_text()) == (1, "mine")
    assert "--force" in result.err
    assert cli("--force", "data", "--size", 200).status == 0
    assert mine.read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("kind", "default", "words", "value"),
    [
        ("float", 1, "push --force 2.5", 2.5),
        ("float", 1, "--force 2.5 push", 2.5),
        ("float", 1, "push --force=2.5", 2.5),
        ("bool", False, "push --force", True),
    ],
)
def test_a_scenes_own_force_keeps_the_flag(write, cli, kind, default, words, value):
    write("scenes/push.py", PUSH.format(kind=kind, default=default))
    assert f"force is {value}" in cli(*words.split(), "--size", 200).out
    mine = write("output/push.png", "mine")
    result = cli(*words.split(), "--size", 200)
    assert (result.status, mine.read_text()) == (1, "mine")
    assert "--force" not in result.err
    assert "--figreel:force" in cli("push", "--help").out


def test_figreels_warnings_are_notes_in_workers_too(write, tmp_path):
    scene = """
    import os, pathlib, time, warnings
    from figreel import Scene

    Ours = type("Ours", (UserWarning,), {"__module__": "figreel.errors"})

    class One(Scene):
        def draw(self, fig, style):
            warnings.warn(f"about {self.name}", Ours)
            warnings.warn("someone else's")
            pathlib.Path(f"{os.getpid()}.pid").touch()
            for _ in range(1200):  # until another process has taken the other scene
                if len(list(pathlib.Path().glob("*.pid"))) < 2:
                    time.sleep(0.05)

    class Two(One): ...
    """
    write("scenes/pair.py", scene)
    lines = run_figreel("one", "two", "-j", 2, "--size", 200, cwd=tmp_path).stderr.splitlines()
    assert {"note: about one", "note: about two"} <= set(lines)
    assert any(line.endswith("UserWarning: someone else's") for line in lines)


@pytest.mark.parametrize(
    ("size", "format", "is_noted"),
    [("64x2400", "mp4", True), ("64x2304", "mp4", False), ("64x2400", "gif", False)],
)
def test_a_note_says_when_windows_cannot_play_a_clip(write, cli, size, format, is_noted):
    write("scenes/wave.py", WAVE)
    result = cli("damped-wave", "-f", format, "--size", size, "--fps", 2)
    assert result.status == 0
    assert (f"note: A {size} clip at 2 fps may not play" in result.err) == is_noted
