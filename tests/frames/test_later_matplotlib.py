"""A matplotlib that we have not seen gives right frames, more slowly."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.figure import Figure
from support import ROOT, Block, contents

import figreel
from figreel.frames.camera import Camera
from figreel.frames.camera_choice import camera_for
from figreel.frames.internals.expected import internals_are_as_expected

MATPLOTLIB = Path(mpl.__file__).parent
# Agg's compiled half reads this one, so renaming it in Python alone would break matplotlib.
COMPILED = {"_cliprect"}


def private_names_in_use():
    """Attributes, imports, overrides and strings of `internals` that matplotlib also has."""
    ours = set()
    for file in (ROOT / "src/figreel/frames/internals").glob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            text = getattr(node, "attr", None) or getattr(node, "name", None)
            text = node.value if isinstance(node, ast.Constant) else text
            if isinstance(text, str):
                ours.update(word for word in text.split() if re.fullmatch(r"_[A-Za-z]\w+", word))
    patterns = ("*.py", "axes/*.py", "projections/*.py", "backends/backend_agg.py")
    source = "".join(f.read_text("utf-8") for each in patterns for f in MATPLOTLIB.glob(each))
    return sorted(ours & set(re.findall(r"\b_\w+", source)) - COMPILED)


@pytest.mark.parametrize("part", range(4))
def test_every_frame_is_right_with_each_private_name_renamed(part):
    names = private_names_in_use()
    assert {"_visible", "_ColorbarSpine", "_draw_disabled", "_update_ticks"} < set(names)
    script = Path(__file__).with_name("renamed_matplotlib.py")
    command = [sys.executable, script, *names[part::4]]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout.split()[-1] + done.stderr


def is_plain():
    return type(camera_for(Figure(), 100)) is Camera


@pytest.mark.parametrize(
    "version", [{"minor": 12}, {"major": 4, "minor": 10}, {"releaselevel": "alpha"}]
)
def test_an_untested_version_gets_the_plain_camera(monkeypatch, version):
    assert not is_plain()
    monkeypatch.setattr(mpl, "__version_info__", mpl.__version_info__._replace(**version))
    internals_are_as_expected.cache_clear()
    try:
        assert is_plain()
    finally:
        internals_are_as_expected.cache_clear()


def test_the_plain_camera_on_request_gives_the_same_bytes(monkeypatch, tmp_path):
    options = {"formats": ["png", "gif", "mp4"], "size": 200}
    figreel.render(Block(), out="fast", **options)
    monkeypatch.setenv("FIGREEL_CAMERA", "plain")
    assert is_plain()
    figreel.render(Block(), out="plain", **options)
    assert contents(tmp_path / "plain") == contents(tmp_path / "fast")


def test_the_plain_camera_keeps_alpha_and_refuses_a_new_size(monkeypatch):
    monkeypatch.setenv("FIGREEL_CAMERA", "plain")
    figure = Figure(figsize=(1, 1), facecolor=(1, 0, 0, 0.4))
    with camera_for(figure, 50) as camera:
        assert np.array_equal(camera.frame().pixels[20, 20], (255, 0, 0, 102))
        figure.set_size_inches(2, 1)
        with pytest.raises(figreel.FigreelError, match="from 50x50 to 100x50"):
            camera.frame()


def test_a_misspelt_camera_is_refused(monkeypatch):
    monkeypatch.setenv("FIGREEL_CAMERA", "slow")
    with pytest.raises(figreel.UsageError, match="'auto' or 'plain', not 'slow'"):
        is_plain()
