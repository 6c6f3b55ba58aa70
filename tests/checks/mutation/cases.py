"""The figures on trial. Each is built afresh from its name, under either matplotlib."""

import io
import random
from contextlib import contextmanager
from itertools import zip_longest

import gallery
import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
from PIL import Image

from figreel.authoring.seeding import seeded

from .own_figures import OWN_FIGURES


def own_cases():
    return [f"own/{name}" for name in OWN_FIGURES]


def library_cases():
    from .library_figures import LIBRARY_FIGURES

    return list(LIBRARY_FIGURES)


def gallery_cases(seed):
    """Every script, shuffled so that the first few come from all the folders."""
    rng, folders = random.Random(seed), {}
    for script in rng.sample(gallery.SCRIPTS, len(gallery.SCRIPTS)):
        name = script.relative_to(gallery.FOLDER).with_suffix("").as_posix()
        folders.setdefault(script.parent, []).append(f"gallery/{name}")
    return [case for cases in zip_longest(*folders.values()) for case in cases if case]


@contextmanager
def figure_of(case):
    source, _, name = case.partition("/")
    if source == "gallery":
        with gallery.figures_of(gallery.FOLDER / f"{name}.py") as figures:
            yield random.Random(name).choice(figures)
        return
    with mpl.rc_context(), seeded():
        try:
            if source == "own":
                OWN_FIGURES[name](plt.subplots(figsize=(4, 3))[1])
            else:
                from .library_figures import LIBRARY_FIGURES

                LIBRARY_FIGURES[case]()
            plt.gcf().draw_without_rendering()  # settles the ticks and scales to be mutated
            yield plt.gcf()
        finally:
            plt.close("all")


def picture_of(figure):
    """What plain matplotlib draws."""
    file = io.BytesIO()
    with mpl.rc_context({"savefig.bbox": None}):
        figure.savefig(file, format="tiff", dpi="figure")
    return np.array(Image.open(file))
