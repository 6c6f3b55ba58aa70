"""Figures that OLD_PYTHON approved pass here, unless something visible changed."""

import os
import subprocess
from pathlib import Path

import matplotlib.pyplot as plt
import pytest
from checks.marked_figures import CHANGES, STEADY

from figreel.checks import regression
from figreel.rendering.options import Options

OLD_PYTHON = os.environ.get("OLD_PYTHON")
pytestmark = pytest.mark.skipif(not OLD_PYTHON, reason="OLD_PYTHON is not set")

APPROVE_ALL = """
import sys
from pathlib import Path
from figreel.checks.regression import approve
from figreel.rendering.options import Options
from checks.marked_figures import CHANGES, STEADY

figures = {name: draw(False) for name, (draw, _) in CHANGES.items()}
for name, figure in (figures | {name: draw() for name, draw in STEADY.items()}).items():
    approve(figure, Options(), Path(sys.argv[1], f"{name}.zip"))
"""


@pytest.fixture(scope="module")
def problems(tmp_path_factory):
    folder = tmp_path_factory.mktemp("approved")
    subprocess.run(
        [OLD_PYTHON, "-c", APPROVE_ALL, folder], cwd=Path(__file__).parents[1], check=True
    )
    yield lambda name, figure: regression.check(figure, Options(), folder / f"{name}.zip").problems
    plt.close("all")


@pytest.mark.parametrize("name", CHANGES)
def test_only_the_changed_figure_fails(problems, name):
    draw, words = CHANGES[name]
    assert problems(name, draw(False)) == []
    assert words in "\n".join(problems(name, draw(True)))


@pytest.mark.parametrize("name", STEADY)
def test_what_follows_from_text_or_round_off_is_no_alarm(problems, name):
    assert problems(name, STEADY[name]()) == []
