"""pyplot, seaborn and pandas in scenes."""

import subprocess
import sys

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import seaborn as sns
import seaborn.objects as so
from matplotlib.figure import Figure

from figreel import AnimatedScene, Scene, SceneError, Story, Timeline, highlight
from figreel.authoring.parameters import jsonable
from figreel.rendering.options import Options
from figreel.rendering.plan import Plan
from figreel.rendering.stages.opening import open_stage

TABLE = pd.DataFrame({"x": [1, 2, 3, 4], "y": [1, 4, 2, 3], "z": [4, 1, 3, 1], "k": list("abab")})
SMALL = {"size": "480x300"}


def still(function):
    class Own(Scene):
        def draw(self, fig, style):
            return function(fig)

        def caption(self):
            return "Below"

    return Own()


def story(function):
    class Told(Story):
        def draw(self, fig, style):
            yield from function(fig)

    return Told()


def moving(function):
    class Moving(AnimatedScene):
        timeline = Timeline.steps([0, 1])

        def draw(self, fig, style):
            return function(fig)

    return Moving()


def pixels(scene, **options):
    figure = scene.figure(**SMALL | options)
    figure.canvas.draw()
    return np.array(figure.canvas.buffer_rgba())


def with_pyplot(fig):
    plt.clf()
    plt.plot([1, 4, 2])
    plt.tight_layout()
    plt.show()


def on_new_figure(fig):
    plt.subplots(figsize=(2, 9), dpi=30)[1].plot([1, 4, 2])
    plt.tight_layout()
    plt.close()


def without_pyplot(fig):
    return Figure().add_subplot().plot([1, 4, 2])[0].figure


def after_scratch_work(fig):
    plt.close(plt.subplots()[0])
    plt.plot([1, 4, 2])


@pytest.mark.parametrize("captions", [False, True])
@pytest.mark.parametrize("draw", [with_pyplot, on_new_figure, without_pyplot, after_scratch_work])
def test_every_way_gives_the_picture_of_drawing_on_fig(draw, captions):
    expected = pixels(still(lambda fig: fig.add_subplot().plot([1, 4, 2])), captions=captions)
    assert np.array_equal(pixels(still(draw), captions=captions), expected)


@pytest.mark.parametrize(
    "draw",
    [
        lambda fig: TABLE.plot(),
        lambda fig: pd.plotting.scatter_matrix(TABLE[["x", "y"]]),
        lambda fig: sns.relplot(TABLE, x="x", y="y", hue="k"),
        lambda fig: sns.jointplot(TABLE, x="x", y="y"),
        lambda fig: so.Plot(TABLE, x="x", y="y", color="k").add(so.Dot()),
    ],
)
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_librarys_figure_fits_the_page_above_its_caption(draw):
    figure = still(draw).figure(captions=True, **SMALL)
    assert tuple(figure.bbox.size) == pytest.approx((480, 300))
    (caption,) = figure.texts
    boxes = [ax.get_tightbbox() for ax in figure.axes]
    assert min(box.y0 for box in boxes) > caption.get_window_extent().y1
    for legend in figure.legends:
        box = legend.get_window_extent()
        assert max(each.x1 for each in boxes) <= box.x0 < box.x1 <= 480


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_an_anchored_legend_stays_on_a_handouts_page():
    scene = still(lambda fig: so.Plot(TABLE, x="x", y="y", color="k").add(so.Dot()))
    with open_stage(Plan.of(scene, Options.of(SMALL), "A heading")) as stage:
        assert stage.figure.legends[0].get_window_extent().x1 < 480


def test_two_figures_are_refused_with_their_lines():
    with pytest.raises(SceneError, match=r"(?s)2 figures.*TABLE.plot.*ax=\.\.\."):
        still(lambda fig: [fig.add_subplot(), TABLE.plot()]).figure()


@pytest.mark.parametrize(
    "scene",
    [still(lambda fig: None), moving(lambda fig: abs), story(lambda fig: iter([None, None]))],
)
def test_nothing_drawn_is_refused(scene):
    with pytest.raises(SceneError, match="drew nothing"):
        scene.figure()


def test_the_callers_pyplot_is_untouched():
    mine = plt.figure(figsize=(2, 2))
    mine.add_subplot()
    before = plt.get_fignums(), mpl.get_backend()
    try:
        still(lambda fig: [plt.close("all"), mpl.use("svg"), plt.plot([1])]).figure()
        assert still(lambda fig: mine).figure(**SMALL).axes
        assert (plt.get_fignums(), mpl.get_backend()) == before
        assert plt.gcf() is mine
        assert tuple(mine.get_size_inches()) == (2, 2)
    finally:
        plt.close(mine)


def test_pyplot_is_imported_only_by_a_scene_that_uses_it():
    code = """if True:
        import sys, figreel, matplotlib
        class Plain(figreel.Scene):
            def draw(self, fig, style): fig.add_subplot()
        class Late(figreel.Scene):
            def draw(self, fig, style):
                import matplotlib.pyplot as plt
                plt.subplots(2)
        matplotlib.rcParams["backend"] = "svg"
        Plain().figure()
        assert "matplotlib.pyplot" not in sys.modules
        assert len(Late().figure().axes) == 2
        import matplotlib.pyplot as plt
        assert not plt.get_fignums()
        assert type(plt.figure().canvas).__name__ == "FigureCanvasSVG"
    """
    subprocess.run([sys.executable, "-c", code], check=True)


def test_update_may_use_pyplot_but_not_make_a_figure():
    def draw(fig):
        plt.subplots()
        return lambda position: plt.title(f"{position:g}", loc="left")

    assert moving(draw).figure(at=1, **SMALL).axes[0].get_title("left") == "1"
    with pytest.raises(SceneError, match="new figure in update"):
        moving(lambda fig: lambda position: TABLE.plot()).figure()


@pytest.mark.parametrize("at", [1, 2, 2.5, 3])
def test_a_new_figure_at_each_step_moves_like_a_cleared_one(at):
    def steps(new_axes):
        yield "Empty"
        for column in "yz":
            ax = new_axes()
            highlight(ax.plot(TABLE.x, TABLE[column]))
            yield column

    cleared = story(lambda fig: steps(lambda: fig.clear() or fig.add_subplot()))
    made = story(lambda fig: steps(lambda: plt.subplots()[1]))
    assert np.array_equal(*(pixels(each, at=at, captions=True) for each in (cleared, made)))


def test_a_step_that_draws_on_two_figures_is_refused():
    def draw(fig):
        ax = fig.add_subplot()
        yield
        ax.set_title("Old")
        TABLE.plot()
        yield

    with pytest.raises(SceneError, match="2 figures in one step"):
        story(draw).figure()


def test_figreel_check_takes_axes_and_grids(tmp_path):
    (tmp_path / "test_plots.py").write_text(
        "import seaborn as sns\n"
        "def test_plots(figreel_check):\n"
        "    grid = sns.relplot(x=[1, 2], y=[1, 3], height=2)\n"
        "    figreel_check(grid)\n"
        "    figreel_check(grid.ax)\n"
    )
    subprocess.run([sys.executable, "-m", "pytest", "--figreel-approve"], cwd=tmp_path, check=True)
    assert len(list(tmp_path.glob("tests/baselines/*.zip"))) == 2


def test_facts_keep_all_of_a_pandas_object():
    table = pd.DataFrame({"n": range(500), "gap": pd.array([None] * 500, "Int64")})
    assert jsonable(table)["values"] == [[n, None] for n in range(500)]
    assert jsonable(table.n[250:]) == {
        "name": "n",
        "index": list(range(250, 500)),
        "values": list(range(250, 500)),
    }
    assert jsonable(table.index) == list(range(500))


@pytest.mark.parametrize("value", [object(), TABLE.groupby("k"), {1: 2, "1": 3}])
def test_facts_that_cannot_be_stored_are_refused(value):
    with pytest.raises(SceneError, match="facts"):
        jsonable({"value": value})
