"""`python renamed_matplotlib.py NAME...` tries figreel on a matplotlib with one name changed.

For each private name in turn, matplotlib is imported afresh with that name replaced throughout its
code, as a later release might have it. The Writer's frames are then compared with savefig's.
"""

import importlib
import io
import sys
import tempfile
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType

import numpy as np
from PIL import Image

original_get_code = SourceFileLoader.get_code


def renamed(value, name):
    if isinstance(value, CodeType):
        fields = ("co_names", "co_consts", "co_varnames")
        return value.replace(**{field: renamed(getattr(value, field), name) for field in fields})
    if isinstance(value, tuple | frozenset):
        return type(value)(renamed(item, name) for item in value)
    return f"{name}_later" if isinstance(value, str) and value == name else value


def import_afresh(name):
    def get_code(loader, module):
        code = original_get_code(loader, module)
        return renamed(code, name) if module.startswith(("matplotlib", "mpl_toolkits")) else code

    SourceFileLoader.get_code = get_code
    for module in [
        m for m in sys.modules if m.startswith(("matplotlib", "mpl_", "figreel", "_figreel"))
    ]:
        if isinstance(sys.modules[module].__loader__, SourceFileLoader):
            del sys.modules[module]
    sys.meta_path[:] = [f for f in sys.meta_path if not f.__module__.startswith("figreel")]
    importlib.import_module("figreel")
    importlib.import_module("matplotlib.animation")


def changing_figure():
    from matplotlib.figure import Figure

    figure = Figure(figsize=(2.4, 1.6), dpi=40)
    ax = figure.add_subplot(title="a", xticks=[0, 1], yticks=[0])
    (line,) = ax.plot([0, 1], [0, 1], "--", label="b")
    note = ax.annotate("c", (0.5, 0.5), arrowprops={"arrowstyle": "->"})
    ax.legend(loc="upper left")
    figure.suptitle("d")
    yield from [figure] * 3
    ax.xaxis.majorTicks[0].label2.set_visible(True)
    note.set_horizontalalignment("right")
    yield figure
    line.set_ydata([1, 0])
    ax.set_ylim(-1, 2)
    yield figure


def try_with(name):
    import_afresh(name)
    import figreel
    from figreel.checks.regression import approve, check
    from figreel.rendering.options import Options

    expected = []
    for figure in changing_figure():
        figure.savefig(file := io.BytesIO(), format="png")
        expected.append(np.asarray(Image.open(file).convert("RGB")))
    with tempfile.TemporaryDirectory() as folder:
        states, writer = changing_figure(), figreel.Writer()
        with writer.saving(figure := next(states), Path(folder, "%d.png"), 40):
            writer.grab_frame()
            for _ in states:
                writer.grab_frame()
        for number, picture in enumerate(expected):
            with Image.open(Path(folder, f"{number}.png")) as saved:
                assert np.array_equal(saved.convert("RGB"), picture), f"{name}: frame {number}"
        assert figreel.load_style("lesson")  # which reads and restores matplotlib's tables
        approve(figure, Options(), Path(folder, "a.zip"))
        assert not check(figure, Options(), Path(folder, "a.zip")).problems


if __name__ == "__main__":
    for name in sys.argv[1:]:
        print(name, flush=True)
        try_with(name)
