"""Building a folder of old scripts, against running each with Python."""

import os
import shutil
import statistics

from timing import SCRATCH, figreel, header, python, row, seconds

_COUNT = 50
_PLOTS = (
    "plt.hist(values, bins=20)",
    "plt.plot(values.cumsum())",
    "plt.scatter(values[:-1], values[1:])",
    "plt.bar(range(8), abs(values[:8]))",
    "plt.colorbar(plt.imshow(values.reshape(10, 20)))",
)
_SCRIPT = """\
import matplotlib.pyplot as plt
import numpy as np

values = np.random.default_rng({number}).normal(size=200)
{plot}
plt.title("Figure {number}")
plt.xlabel("x")
plt.savefig("plot{number}.png")
"""


def scripts():
    """Fifty small scripts, each with one figure, as PNG. Python runs them one after another."""
    rounds = [_round(SCRATCH / "scripts") for _ in range(int(os.environ.get("ROUNDS", 3)))]
    plain, *builds = (statistics.median(column) for column in zip(*rounds, strict=True))
    header("command", "time", "times as fast")
    row("`python` for each", f"{plain:.1f} s", "")
    for name, time in zip(("", " -j 1", ", with nothing to do"), builds, strict=True):
        row(f"`figreel build`{name}", f"{time:.1f} s", f"{plain / time:.1f}")


def _round(folder):
    plain = sum(seconds(python(script), folder) for script in _new_project(folder))
    _new_project(folder)
    build = seconds(figreel("build"), folder)
    _new_project(folder)
    one_process = seconds(figreel("build", "-j", 1), folder)
    return plain, build, one_process, seconds(figreel("build"), folder)


def _new_project(folder):
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "old").mkdir(parents=True)
    paths = [folder / "old" / f"plot{number}.py" for number in range(_COUNT)]
    for number, path in enumerate(paths):
        path.write_text(_SCRIPT.format(number=number, plot=_PLOTS[number % len(_PLOTS)]))
    assets = (f'[assets.{path.stem}]\nscript = "old/{path.name}"\n' for path in paths)
    (folder / "figreel.toml").write_text("\n".join(assets))
    return paths
