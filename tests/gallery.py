"""Running matplotlib's example scripts, which are figures that we did not write.

FIGREEL_GALLERY names the folder `galleries/examples` of matplotlib's source distribution.
"""

import io
import os
import random
import runpy
import sys
import warnings
from contextlib import ExitStack, contextmanager, redirect_stdout
from pathlib import Path
from unittest import mock

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pytest

FOLDER = Path(os.environ.get("FIGREEL_GALLERY", "no gallery")).resolve()
_WAITS_FOR_A_USER = ("ginput", "waitforbuttonpress", "manual=True", "multiprocessing", "input(")

SCRIPTS = [
    script
    for script in sorted(FOLDER.rglob("*.py"))
    if script.parent.name != "user_interfaces"
    and not any(words in script.read_text("utf-8") for words in _WAITS_FOR_A_USER)
]
each_script = pytest.mark.parametrize("script", SCRIPTS, ids=lambda s: f"{s.parent.name}/{s.stem}")


@contextmanager
def figures_of(script):
    """The figures that a script leaves open, with its rc settings in force."""
    new_generator = np.random.default_rng
    with ExitStack() as stack:
        stack.enter_context(mpl.rc_context())
        stack.enter_context(warnings.catch_warnings(action="ignore"))
        stack.enter_context(mock.patch.dict(mpl.units.registry))
        stack.enter_context(mock.patch.dict(mpl.colormaps._cmaps))
        stack.callback(plt.close, "all")
        random.seed(0)
        np.random.seed(0)  # noqa: NPY002
        with (
            mock.patch.multiple(plt, show=mock.DEFAULT, pause=mock.DEFAULT),
            mock.patch.object(np.random, "default_rng", lambda seed=0: new_generator(seed)),
            mock.patch.object(sys, "path", [str(script.parent), *sys.path]),
            mock.patch.object(sys, "argv", [script.name]),
            mock.patch("time.time", return_value=1e9),  # a script prints its timing in a title
            redirect_stdout(None),
        ):
            sys.modules.pop("basic_units", None)  # it registers its units as it is imported
            try:
                names = runpy.run_path(str(script), run_name="__main__")
                figures = [plt.figure(number) for number in plt.get_fignums()]
                for figure in figures:
                    figure.savefig(io.BytesIO(), format="rgba", dpi=20)
            except (Exception, SystemExit) as error:
                pytest.skip(f"it does not run here: {type(error).__name__}")
        yield figures
        del names  # which kept the script's widgets and animations alive
