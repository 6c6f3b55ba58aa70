"""What a script's calls amount to, and what it leaves behind."""

import io
import pickle
import sys
import textwrap
import warnings
from pathlib import Path

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.axes import Axes
from PIL import Image

from figreel.authoring.isolation import Environment
from figreel.authoring.rc import default_settings
from figreel.checks.lint import lint
from figreel.checks.regression import approve, check
from figreel.decks.handout import _plan_on_paper
from figreel.errors import FigreelError, SceneError, UsageError
from figreel.rendering.job import Job
from figreel.rendering.options import Options
from figreel.rendering.plan import Plan
from figreel.rendering.scripts import collector
from figreel.rendering.scripts.scenes import scenes_of_script
from figreel.rendering.stages.opening import open_stage

START = """\
import matplotlib.pyplot as plt, numpy as np
from matplotlib.animation import *
fig, ax = plt.subplots(figsize=(2, 1.5))
(line,) = ax.plot([1, 4, 2])
"""


@pytest.fixture
def scenes(tmp_path):
    def run(code, options=None, folder="", **arguments):
        path = tmp_path / folder / "old.py"
        path.parent.mkdir(exist_ok=True)
        path.write_text(START + textwrap.dedent(code))
        arguments = {"own_style": True, "own_size": True} | arguments
        return scenes_of_script(path, options or Options(), **arguments)

    return run


def frames(scene, options=None):
    plan = Plan.of(scene, options or Options())
    cues = plan.timeline.cues(plan.options.fps) if plan.is_animated else [plan.still_cue]
    with open_stage(plan) as stage:
        return [frame.pixels.copy() for frame in stage.frames(cues)]


def lengths(scenes):
    return [len(frames(scene)) for scene in scenes]


@pytest.mark.parametrize("layout", [None, "constrained"])
@pytest.mark.parametrize(
    "options",
    [{}, {"dpi": 73, "bbox_inches": "tight"}, {"transparent": True}, {"facecolor": "pink"}],
)
def test_a_still_has_the_pixels_of_its_own_savefig(scenes, tmp_path, options, layout):
    code = f"fig.set_layout_engine({layout!r}); ax.set_title('$x^2$'); ax.imshow(np.eye(3))\n"
    (scene,) = scenes(f"{code}plt.savefig('own.png', **{options}); plt.show()")
    file = io.BytesIO()
    with Environment(default_settings(), {}).active():
        exec(START + code + "fig.savefig(file, **options); plt.close(fig)", {**locals()})
    assert np.array_equal(frames(scene)[0], Image.open(file))
    assert [path.name for path in tmp_path.iterdir()] == ["old.py"]


LOOP = "for n in range(3): line.set_ydata([n, 1, 2]); plt.pause(0.1)\n"
MOVE = "lambda n: line.set_ydata([n, 1, 2])"


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("", [1]),
        ("plt.savefig('a.pdf'); plt.savefig('a.png', dpi=50); plt.show()", [1]),
        ("plt.show(); plt.savefig('blank.png'); fig.savefig('a.png')", [1]),
        ("plt.savefig('a.png'); ax.plot([2, 2]); plt.savefig('b.png')", [1, 1]),
        ("plt.show(); plt.plot([3, 1]); plt.show()", [1, 1]),
        ("plt.pause(1); plt.pause(1)", [1]),
        (f"plt.ion(); plt.show()\n{LOOP}plt.ioff(); plt.show()", [3]),
        (f"{LOOP}ax.set_title('Done'); plt.pause(0.3)", [6]),
        (f"{LOOP}plt.figure(); plt.plot([1, 2])", [3, 1]),
        (
            "for n in range(3): plt.plot([0, n]); plt.pause(0.1); plt.close(); "
            "plt.figure(figsize=(2, 1.5))",
            [3],
        ),
        (f"FuncAnimation(fig, {MOVE}, 4); plt.show()", [4]),
        (
            f"a = FuncAnimation(fig, {MOVE}, iter(range(5)), save_count=9); a.save('a.mp4')",
            [5],
        ),
        (f"a = FuncAnimation(fig, {MOVE}, 4); plt.close(); a.to_jshtml()", [4]),
        ("a = ArtistAnimation(fig, [ax.plot([n, 1]) for n in range(3)], blit=True)", [3]),
        (
            "w = PillowWriter(5)\nwith w.saving(fig, 'a.gif', 50): w.grab_frame(); w.grab_frame()",
            [2],
        ),
        ("input('Go on?'); plt.ginput(); plt.waitforbuttonpress(); raise SystemExit", [1]),
        ("import matplotlib; matplotlib.use('TkAgg'); plt.figure(); plt.plot([1])", [1, 1]),
        (
            "from matplotlib.backends.backend_pdf import *\n"
            "with PdfPages('a.pdf') as p: p.savefig()",
            [1],
        ),
    ],
)
def test_what_counts_as_a_still_or_a_clip(scenes, tmp_path, code, expected):
    assert lengths(scenes(code)) == expected
    assert [path.name for path in tmp_path.iterdir()] == ["old.py"]


def test_a_clip_keeps_its_rate_and_the_order_of_its_state(scenes):
    (clip,) = scenes("a = FuncAnimation(fig, lambda n: ax.plot([n, 2]), 3, interval=250)")
    plan = Plan.of(clip, Options())
    assert (plan.options.fps, plan.timeline.duration) == (4, 0.75)
    (still,) = scenes("for n in (0, 0, 1, 2): ax.plot([n, 2])")  # matplotlib draws 0 twice
    assert np.array_equal(frames(pickle.loads(pickle.dumps(clip)))[-1], frames(still)[0])


@pytest.mark.parametrize(
    "code",
    [
        f"a = FuncAnimation(fig, {MOVE}, interval=100, cache_frame_data=False)",
        f"a = FuncAnimation(fig, {MOVE}, iter(int, 1), interval=100, cache_frame_data=False)",
        "while True: ax.plot(np.random.rand(2)); plt.pause(0.1)",
    ],
)
def test_an_endless_animation_asks_for_a_length(scenes, monkeypatch, code):
    monkeypatch.setattr(collector, "MOST_FRAMES_WITH_NO_END", 5)
    with pytest.raises(UsageError, match=r"(?s)no end.*--seconds.*old.py:5"):
        scenes(code)
    assert lengths(scenes(code, seconds=0.3)) == [3]


def test_what_a_draw_handler_adds_is_in_the_still(scenes):
    code = "(dot,) = ax.plot(1, 3, 'o', zorder=9)\n"
    handler = "fig.canvas.mpl_connect('draw_event', lambda event: ax.draw_artist(dot))"
    (drawn_twice,) = scenes(f"{code}dot.set_alpha(0.5); {handler}")
    (two_dots,) = scenes(f"{code}dot.set_alpha(0.5); ax.plot(1, 3, 'oC1', zorder=9, alpha=0.5)")
    assert np.array_equal(frames(drawn_twice), frames(two_dots))


def test_scripts_that_use_pylab_follow_one_another(scenes):
    for _ in range(2):
        assert len(scenes("from pylab import *; show(); plot([3, 1]); show()")) == 2


def test_names_and_picking(scenes):
    code = "plt.figure(); plt.plot([1, 2])"
    assert [scene.name for scene in scenes(code)] == ["old-1", "old-2"]
    (scene,) = scenes(code, figure=2, title="T", caption="C", alt_text="A")
    assert (scene.name, scene.title, scene.caption(), scene.alt_text()) == ("old", "T", "C", "A")
    with pytest.raises(UsageError, match="from 1 to 2"):
        scenes(code, figure=3)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("1 / 0", r"(?s)ZeroDivisionError.*old.py:5: 1 / 0"),
        ("a = FuncAnimation(fig, lambda n: 1 / 0, 2)", r"(?s)ZeroDivisionError.*old.py:5"),
        ("def", r"(?s)SyntaxError.*old.py:5"),
        ("raise SystemExit('no data')", "no data"),
        ("while input() != 'q': pass", r"(?s)keeps waiting.*old.py:5"),
        ("plt.close()", "drew nothing"),
    ],
)
def test_errors_name_the_cause(scenes, code, words):
    with pytest.raises(SceneError, match=words):
        scenes(code)


def test_a_script_finds_its_neighbours_and_disturbs_nothing(scenes, tmp_path):
    def state():
        return (
            *(Axes.plot, plt.show, hasattr(Axes, "extra"), mpl.rcParams["figure.facecolor"]),
            *(np.get_printoptions(), np.geterr(), list(warnings.filters), plt.get_fignums()),
            *(Path.cwd(), list(sys.path), sys.modules["__main__"], "utils" in sys.modules),
        )

    code = """
        import utils, warnings
        assert __name__ == "__main__" and open("data.txt").read() == utils.COLOR
        plt.close(); plt.plot([1])
        plt.Axes.plot = plt.Axes.extra = plt.show = None
        np.set_printoptions(precision=1); np.seterr(all="raise"); warnings.simplefilter("ignore")
    """
    scenes("")
    before = state()
    for color, pixel in {"red": [255, 0, 0], "blue": [0, 0, 255]}.items():
        (tmp_path / color).mkdir()
        (tmp_path / color / "data.txt").write_text(color)
        (tmp_path / color / "utils.py").write_text(
            f"import matplotlib\nCOLOR = matplotlib.rcParams['figure.facecolor'] = {color!r}"
        )
        (scene,) = scenes(code, folder=color)
        assert frames(scene)[0][0, 0, :3].tolist() == pixel
        assert state() == before


def test_a_style_and_a_size_win_when_asked_for(scenes):
    options = Options(style="dark", size="400x200")
    code = (
        "plt.close(); plt.style.use('ggplot'); plt.plot([1]); plt.savefig('a', bbox_inches='tight')"
    )
    (asked,) = scenes(code, options, own_style=False, own_size=False)
    (picture,) = frames(asked, options)
    assert picture.shape == (200, 400, 4)
    assert picture[0, 0, :3].max() < 80
    assert np.array_equal(frames(scenes(code)[0], options)[0], picture)


def test_files_repeat_and_stay_vector(scenes, tmp_path):
    def rendered(folder):
        options = Options(out=tmp_path / folder, formats="png,svg,pdf")
        (scene,) = scenes("ax.plot(np.random.default_rng().random(5))")
        return [path.read_bytes() for path in Job(scene, options).run()]

    _, svg, pdf = first = rendered("first")
    assert first == rendered("second")
    assert b"<image" not in svg
    assert b"/Subtype /Image" not in pdf


def test_a_picture_that_the_script_reads_is_never_replaced(scenes, tmp_path):
    Image.new("RGB", (2, 2)).save(tmp_path / "old.png")
    (scene,) = scenes("ax.imshow(plt.imread('old.png'))")
    with pytest.raises(FigreelError, match="would replace it"):
        Job(scene, Options(out=tmp_path, force=True)).run()


@pytest.mark.parametrize("ending", ["", LOOP])
def test_check_and_lint_see_the_live_figure(scenes, tmp_path, ending):
    baseline = tmp_path / "old.zip"
    code = "ax.text(0, 2, {!r}, size=2)\n" + ending
    (scene,) = scenes(code.format("before"))
    approve(scene, Options(), baseline)
    assert check(scene, Options(), baseline).problems == []
    assert any('"before" is too small' in finding.words for finding in lint(scene, Options()))
    (scene,) = scenes(code.format("after"))
    assert "after" in check(scene, Options(), baseline).summary


def test_a_script_that_does_not_repeat_is_not_approved(scenes, tmp_path):
    (scene,) = scenes("import uuid; ax.set_title(uuid.uuid4().hex)")
    with pytest.raises(SceneError, match="not repeatable"):
        approve(scene, Options(), tmp_path / "old.zip")


def test_a_style_wins_over_a_palette_that_is_read_before_the_figure(scenes):
    code = """
        import seaborn as sns
        sns.set_theme()
        ax.set_title(plt.matplotlib.colors.to_hex(sns.color_palette()[0]))
    """
    options = Options.of({"style": "dark"})
    (scene,) = scenes(code, options, own_style=False)
    first = options.load_style().settings["axes.prop_cycle"].by_key()["color"][0]
    assert scene.alt_text() == mpl.colors.to_hex(first)


def test_a_clip_is_described_by_its_last_frame(scenes):
    (scene,) = scenes("for n in range(3): ax.set_title(f'{n} means'); plt.pause(0.1)")
    assert scene.alt_text() == "2 means"


def test_on_a_handout_a_figure_keeps_its_shape_and_its_text_grows_with_it(scenes):
    code = "ax.remove(); fig.set(facecolor='red', size_inches=(4, 1)); fig.text(0, 0.3, 'MMMM')"
    (scene,) = scenes(code)

    def shape_and_text_share(pixels):
        rows, columns = np.nonzero((pixels[..., :3] == (255, 0, 0)).all(axis=2))
        figure = pixels[rows.min() + 2 : rows.max() - 1, columns.min() + 2 : columns.max() - 1]
        text_end = np.nonzero(figure[..., 0] < 100)[1].max()
        return np.ptp(columns) / np.ptp(rows), text_end / np.ptp(columns)

    plan = _plan_on_paper(scene, Options())
    with open_stage(plan) as stage:
        (frame,) = stage.frames([plan.still_cue])
        on_paper = shape_and_text_share(frame.pixels)
    assert on_paper == pytest.approx(shape_and_text_share(frames(scene)[0]), rel=0.1)
