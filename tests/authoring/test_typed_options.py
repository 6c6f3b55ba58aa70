import inspect
import re
import subprocess
import sys

import pytest
from support import ROOT

from figreel import AnimatedScene, Scene, Style, deck, render
from figreel.rendering.options import OPTIONS

PROGRAM = """\
from figreel import AnimatedScene, Style, deck, render

scene = AnimatedScene()
render(scene, formats=["png"], out="figures", size=(800, 600))[0].name
render(scene="data", style=Style().derive(accent="red").derive(width=5))
deck(["data"], file="a.pptx", template="b.potx", fps=10).name
scene.figure(at=1).savefig("a.png")
scene.animation(pyplot=True, fps=10).save("a.gif")
render(scene, fsp=10)  # wrong
render(scene, quality="best")  # wrong
deck(["data"], "a.pptx", formats="png")  # wrong
scene.figure(at="end")  # wrong
scene.animation(pyplot="yes")  # wrong
Style().derive(acent="red")  # wrong
Style().derive(width=5).no_such_thing  # wrong
"""


def test_mypy_checks_the_keywords(write):
    pytest.importorskip("mypy")
    command = [sys.executable, "-m", "mypy", str(write("program.py", PROGRAM))]
    report = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    wrong = {number for number, line in enumerate(PROGRAM.splitlines(), 1) if "# wrong" in line}
    assert set(map(int, re.findall(r"program\.py:(\d+): error", report))) == wrong, report


@pytest.mark.parametrize("function", [render, Scene.figure, AnimatedScene.animation])
def test_notebooks_see_every_option(function):
    assert OPTIONS.keys() <= inspect.signature(function).parameters.keys()


def test_notebooks_see_the_keywords_of_deck_and_derive():
    assert inspect.signature(deck).parameters["style"].default == "slides"
    assert "accent" in inspect.signature(Style().derive).parameters


def test_the_command_line_starts_a_build_without_matplotlib():
    code = (
        "import sys; from figreel.cli.commands import choose_command; choose_command(['build']); "
        "assert 'matplotlib' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
