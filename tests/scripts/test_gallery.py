"""matplotlib's examples render, approve and check unedited, with the pixels of their savefig."""

import io
import runpy
import sys
import warnings
from contextlib import chdir, redirect_stdout, suppress
from unittest import mock

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pytest
from gallery import each_script
from matplotlib.figure import Figure
from PIL import Image

from figreel.authoring.isolation import Environment
from figreel.authoring.rc import default_settings
from figreel.authoring.scene import AnimatedScene
from figreel.authoring.seeding import seeded
from figreel.authoring.tables import DATE_EPOCH
from figreel.checks.regression import approve, check
from figreel.errors import SceneError
from figreel.rendering.job import Job
from figreel.rendering.options import Options
from figreel.rendering.scripts.scenes import scenes_of_script

pytestmark = pytest.mark.filterwarnings("ignore")

REFUSED = {"plot_streamplot": "not repeatable"}  # its titles say how long it took
"""Words from the message, for each script that cannot be approved."""


class StartOfClip(Exception):
    """Only stills are compared, so a long `plt.pause` loop need not run twice."""


def saved_by_matplotlib(script, folder):
    """The pixels of each figure that the script saves, shows or leaves open, without figreel."""
    pictures, savefig = [], Figure.savefig

    def save(figure, name="", **options):
        if isinstance(name, io.BytesIO):
            savefig(figure, name, **options)
            return
        file = io.BytesIO()
        savefig(figure, file, **options | {"format": "png", "backend": "agg"})
        pictures.append(np.array(Image.open(file)))

    def show(block=True):
        for number in plt.get_fignums():
            save(plt.figure(number))
        if block:
            plt.close("all")

    with (
        Environment(default_settings(), {DATE_EPOCH: None}).active(),
        seeded(),
        chdir(folder),
        warnings.catch_warnings(action="ignore"),
        redirect_stdout(None),
        mock.patch.object(Figure, "savefig", save),
        mock.patch.multiple(plt, show=show, pause=mock.Mock(side_effect=StartOfClip)),
        mock.patch.multiple(sys, path=[str(script.parent), *sys.path], argv=[script.name]),
    ):
        if (rc_file := script.with_name("matplotlibrc")).exists():
            mpl.rc_file(rc_file, use_default_template=False)
        try:
            with suppress(StartOfClip):
                runpy.run_path(str(script), run_name="__main__")
            show()
        except (Exception, SystemExit) as error:
            pytest.skip(f"it does not run here: {type(error).__name__}")
        finally:
            plt.close("all")
            sys.modules.pop("basic_units", None)  # it registers its units as it is imported
    if not pictures:
        pytest.skip("it draws no figure with pyplot")
    return pictures


def render_approve_and_check(script, pictures, folder):
    options = Options(out=folder / "output", formats="png", fps=2)
    scenes = scenes_of_script(script, options, own_style=True, own_size=True, seconds=0.5)
    different = []
    for scene in scenes:
        (path,) = Job(scene, options).run()
        still = np.array(Image.open(path).convert("RGBA"))
        is_matched = any(np.array_equal(still, picture) for picture in pictures)
        if not is_matched and not isinstance(scene, AnimatedScene):
            different.append(scene.name)
    # Each of these runs the whole script again, so one figure stands for the rest.
    approve(scenes[-1], options, folder / "baseline.zip")
    assert check(scenes[-1], options, folder / "baseline.zip").problems == []
    assert not different


@each_script
def test_an_example_works_unedited(script, tmp_path):
    pictures = saved_by_matplotlib(script, tmp_path)
    if script.stem in REFUSED:
        with pytest.raises(SceneError, match=REFUSED[script.stem]):
            render_approve_and_check(script, pictures, tmp_path)
    else:
        render_approve_and_check(script, pictures, tmp_path)
