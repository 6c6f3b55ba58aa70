"""A script in scenes/ is never run by looking for scenes, and every scene is still found."""

import sys

import pytest

MARK = "from pathlib import Path\nPath('ran').touch()\n"
SCRIPTS = {
    "plain": "import matplotlib.pyplot as plt\nplt.plot([1, 2])\n",
    "own class": "class Hist(dict):\n    pass\n",
    "subclass": "import networkx\nfrom matplotlib.axes import Axes\nclass Hist(Axes): pass\n",
    "writer": "import figreel\nwriter = figreel.Writer(fps=5)\n",
    "neighbour": "from _tools import Base\nclass Hist(Base): pass\n",
}
DRAW = "lambda self, fig, style: fig.add_subplot().plot([1, 2])"
HELPER = f"""
import sys
from figreel import Scene
class Base(Scene):
    draw = {DRAW}
def make(name):
    return type(name, (Base,), {{"__module__": sys._getframe(1).f_globals["__name__"]}})
"""
SCENES = {
    "relative base": "from ._base import Base\nclass Wave(Base): pass\n",
    "relative factory": "from ._base import make\nWave = make('Wave')\n",
    "base on the path": "from course_base import Base\nclass Wave(Base): pass\n",
    "factory on the path": "import course_base\nWave = course_base.make('Wave')\n",
    "path set by the file": (
        "import sys\nsys.path.insert(0, 'other')\n"
        "from other_base import Base\nclass Wave(Base): pass\n"
    ),
    "loaded base": "import figreel\nclass Wave(figreel.load_scene('data')): pass\n",
}


@pytest.mark.parametrize("kind", SCRIPTS)
def test_a_script_is_listed_and_not_run(kind, cli, write, tmp_path):
    write("scenes/_tools.py", "class Base: pass\n")
    write("scenes/hist.py", MARK + SCRIPTS[kind])
    listed = cli("list")
    assert "figreel scenes/hist.py" in listed.out.replace("\\", "/") and not listed.err
    assert "is a script" in cli("hist").err
    assert cli("misspelt").status == 2
    assert not (tmp_path / "ran").exists()


def test_all_and_check_leave_a_script_alone(cli, write, tmp_path):
    write("scenes/hist.py", MARK + SCRIPTS["plain"])
    write("scenes/wave.py", f"from figreel import Scene\nclass Wave(Scene):\n    draw = {DRAW}\n")
    assert [cli(word, "--size", 200).status for word in ("all", "approve", "check")] == [0, 0, 0]
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("kind", SCENES)
def test_a_scene_is_found_however_it_is_made(kind, cli, write, tmp_path, monkeypatch):
    for helper in ("scenes/_base.py", "lib/course_base.py", "other/other_base.py"):
        write(helper, HELPER)
    monkeypatch.setattr(sys, "path", [str(tmp_path / "lib"), *sys.path])
    write("scenes/mine.py", "print('loading')\n" + SCENES[kind])
    listed = cli("list")
    assert "\nwave " in listed.out and "Scripts" not in listed.out
