"""The lesson's maths and its reader, on many readings."""

import importlib
import timeit
from functools import partial

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures
from timing import SCRATCH, figreel, header, peak_megabytes, race, row

from figreel import load_scene


def cross_validation():
    """Degrees 1 to 15 in five folds, against a loop over scikit-learn's `cross_val_score`."""
    scene_class = load_scene("cross-validation")
    maths = importlib.import_module("._maths.validation", scene_class.__module__.rpartition(".")[0])
    header("readings", "scikit-learn", "figreel", "ratio")
    for readings, repeats in ((20, 9), (100_000, 3)):
        scene = scene_class(readings=readings)
        x, y = scene.experiment.train
        splits = [(scene.cuts.training(fold), held) for fold, held in enumerate(scene.cuts.held)]
        loop = partial(_scikit_learn, x[:, None] / 11.4 - 1, y, splits)
        scan = partial(maths.cross_validate, x, y, scene.cuts, 15)
        theirs, ours = (min(timeit.repeat(work, number=1, repeat=repeats)) for work in (loop, scan))
        row(
            f"{readings:,}",
            f"{1000 * theirs:,.0f} ms",
            f"{1000 * ours:.2f} ms",
            f"{theirs / ours:.0f}x",
        )


def _scikit_learn(x, y, splits):
    for degree in range(1, 16):
        model = make_pipeline(PolynomialFeatures(degree), LinearRegression(tol=1e-14))
        cross_val_score(model, x, y, cv=splits, scoring="neg_mean_squared_error")


def many_rows():
    """From a CSV file to the figure."""
    rng = np.random.default_rng(0)
    files = [SCRATCH / f"{rows}.csv" for rows in (100_000, 1_000_000)]
    for file in files:
        x = rng.uniform(0, 10, int(file.stem))
        table = np.column_stack([x, np.sin(x) + 0.3 * rng.standard_normal(len(x))])
        np.savetxt(file, table, "%.5f", ",", header="time / s,signal / V", comments="")
    header("scene", "100,000 rows", "1,000,000 rows", "growth in time", "in memory")
    for scene in ("choose-degree", "degree-sweep"):
        commands = [figreel(scene, "--data", file, "-o", SCRATCH) for file in files]
        (short, long), (small, large) = race(commands, 2), map(peak_megabytes, commands)
        cells = f"{short:.1f} s, {small:.0f} MB", f"{long:.1f} s, {large:.0f} MB"
        row(scene, *cells, f"{long / short:.1f}x", f"{large / small:.1f}x")
