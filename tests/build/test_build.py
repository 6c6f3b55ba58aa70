import json
import shutil

import pytest
from support import WAVE, contents, run_figreel

CONFIG = """
[defaults]
size = 200
formats = ["png"]

[assets.wave]
scene = "reader"
style = "house"
parameters = { gain = 2 }

[assets.other]
scene = "damped-wave"
formats = ["gif"]
name = "renamed"

[assets.data]

[decks.talk]
file = "slides/talk.pdf"
scenes = ["wave"]
"""
READER = """
import os
from pathlib import Path

import packaging

from figreel import Scene

from ._helper import OFFSET


class Reader(Scene):
    gain: int = 1

    def draw(self, fig, style):
        files = sorted(Path("runs").iterdir())
        unseen = os.path.getsize("tables/opened-in-c.h5")
        fig.add_subplot().plot([OFFSET, self.gain, unseen, *(int(f.read_text()) for f in files)])
"""
HOUSE = "from figreel import load_style\nstyle = load_style('dark').derive(accent='red')\n"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    files = {
        "figreel.toml": CONFIG,
        "scenes/reader.py": READER,
        "scenes/_helper.py": "OFFSET = 1",
        "scenes/wave.py": WAVE,
        "styles/house.py": HOUSE,
        "runs/a": "3",
        "tables/opened-in-c.h5": "x",
    }
    for name, text in files.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(text)
    done = run_figreel("build", "-j", 2, cwd=root)
    assert (done.returncode, done.stderr) == (0, "")
    return root


@pytest.fixture
def course(built, tmp_path):
    """A copy in another folder, as a fresh clone would be."""
    shutil.copytree(built, tmp_path, dirs_exist_ok=True)
    return tmp_path


def stale(cli):
    result = cli("build", "--check")
    names = {line.split()[0] for line in result.out.splitlines() if " is stale" in line}
    assert result.status == bool(names)
    return names


def test_nothing_to_do(course, cli):
    assert {"wave.png", "renamed.gif", "data.png"} < set(contents(course / "output"))
    assert stale(cli) == set()
    assert cli("build").out == "All 4 up to date.\n"


@pytest.mark.parametrize(
    ("file", "text", "expected"),
    [
        ("scenes/reader.py", READER.replace("unseen, *", "unseen, 9, *"), {"wave", "talk"}),
        ("scenes/_helper.py", "OFFSET = 2", {"wave", "talk"}),
        ("runs/a", "4", {"wave", "talk"}),
        ("runs/b", "5", {"wave", "talk"}),
        ("tables/opened-in-c.h5", "xx", {"wave", "talk"}),
        ("styles/house.py", HOUSE.replace("accent", "ink"), {"wave", "talk"}),
        ("styles/dark.py", HOUSE.replace("accent", "ink"), {"wave", "talk"}),
        ("figreel.toml", CONFIG.replace("gain = 2", "gain = 3"), {"wave", "talk"}),
        ("figreel.toml", CONFIG.replace('["gif"]', '["gif"]\nfps = 9'), {"other"}),
        ("scenes/mine.py", WAVE.replace("DampedWave", "Data"), {"data"}),
    ],
)
def test_each_change_rebuilds_what_it_bears_on_and_nothing_else(
    course, cli, write, file, text, expected
):
    before = contents(course)
    write(file, text)
    assert stale(cli) == expected
    assert cli("build", "-j", 1).status == 0
    after = contents(course)
    outputs = {
        "wave": "output/wave.png",
        "talk": "slides/talk.pdf",
        "other": "output/renamed.gif",
        "data": "output/data.png",
    }
    assert {name for name, path in outputs.items() if before[path] != after[path]} == expected
    assert stale(cli) == set()


def test_a_missing_output_is_made_again_and_an_edited_one_when_forced(course, cli, write):
    before = contents(course / "output")
    write("output/wave.png", "scribble")
    (course / "output/data.png").unlink()
    assert stale(cli) == {"wave", "data"}
    assert cli("build", "-j", 1).status == 1
    assert stale(cli) == {"wave"}
    assert cli("build", "wave", "--force").status == 0
    assert contents(course / "output") == before


@pytest.mark.parametrize(
    ("library", "expected"),
    [("matplotlib", {"wave", "other", "data", "talk"}), ("packaging", {"wave", "talk"})],
)
def test_another_version_of_a_library(course, cli, write, library, expected):
    ledger = json.loads((course / "figreel-build.json").read_text())
    for stamp in ledger["stamps"].values():
        if library in stamp["libraries"]:
            stamp["libraries"][library] = "0.1"
    write("figreel-build.json", json.dumps(ledger))
    assert stale(cli) == expected


def test_one_failing_asset_does_not_lose_the_others(course, cli, write):
    write("scenes/_helper.py", "OFFSET = 1 / 0")
    (course / "output/data.png").unlink()
    result = cli("build", "-j", 1)
    assert (result.status, "_helper.py:1" in result.err) == (1, True)
    assert stale(cli) == {"wave", "talk"}
    assert (course / "output/wave.png").is_file()


def test_an_assets_name_works_wherever_a_scenes_does(course, cli):
    assert cli("wave", "-o", "elsewhere").status == cli("approve", "wave").status == 0
    assert (course / "elsewhere/wave.png").read_bytes() == (course / "output/wave.png").read_bytes()
    assert cli("check", "wave").out == "wave: ok\n"
    assert "where 200x124 needs" in cli("lint", "wave").out
    assert cli("deck", "wave", "other", "-o", "a.pdf").status == 0


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("style =", "stile =", "assets.wave.stile: Unknown key 'stile'. Did you mean 'style'?"),
        ("[decks.", "[deck.", "deck: Unknown key 'deck'"),
        ('"house"', '"mouse"', "assets.wave.style: Unknown style"),
        ('"reader"', '"raeder"', "assets.wave.scene: Unknown scene"),
        ("gain = 2", "gian = 2", "assets.wave.parameters.gian: Unknown"),
        ("gain = 2", "gain = 2.5", "assets.wave.parameters.gain: gain must be a whole number"),
        ("size = 200", "size = 'huge'", "defaults.size: Unknown size"),
        ('file = "slides/talk.pdf"', "", "decks.talk.file: must be given"),
        ('["wave"]', '["wove"]', "decks.talk.scenes: Unknown scene 'wove'. Did you mean 'wave'?"),
        (
            "[assets.data]",
            "[assets.data]\nname = 'wave'",
            "assets.data.name: output/wave.png is also written",
        ),
        ("[assets.data]", "[assets.data]\ninputs = 'a'", "assets.data.inputs: must list paths"),
        ("[assets.data]", "[assets.data]\ninputs = ['x*']", "data.inputs: x* matches no file"),
        ("size = 200", "size = ", "not valid TOML: Invalid value (at line 3"),
    ],
)
def test_a_mistake_in_the_toml_names_its_key(course, cli, write, old, new, message):
    write("figreel.toml", CONFIG.replace(old, new))
    result = cli("build", "-j", 1)
    assert result.status == 2
    assert message in result.err


ELSEWHERE = """
import multiprocessing
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from figreel import AnimatedScene, Timeline


class Elsewhere(AnimatedScene):
    timeline = Timeline.sweep(0, 1, seconds=40)

    def draw(self, fig, style):
        fig.text(0, 0, "a")
        with ThreadPoolExecutor() as threads:
            threads.submit(Path("by-thread").read_text).result()

        def update(position):
            if multiprocessing.parent_process():
                Path("by-worker").read_text()
                Path("sought-by-worker").exists()
                Path("helped").touch()
            elif not Path("helped").exists():
                time.sleep(0.03)

        return update
"""


@pytest.mark.parametrize("file", ["by-thread", "by-worker", "sought-by-worker"])
def test_a_file_counts_whichever_thread_or_process_reads_it(cli, write, file):
    write("scenes/elsewhere.py", ELSEWHERE)
    write("figreel.toml", "[assets.elsewhere]\nformats = ['gif']\nsize = 128")
    write("by-thread", "1")
    write("by-worker", "1")
    assert cli("build", "-j", 2).status == 0
    assert stale(cli) == set()
    write(file, "2")
    assert stale(cli) == {"elsewhere"}
