"""Marks decide where pixels cannot: these baselines claim to be from other libraries."""

import io
import json
import zipfile

import numpy as np
import pytest
from checks.marked_figures import CHANGES, STEADY, Needle, new_axes
from matplotlib.animation import FuncAnimation

from figreel import AnimatedScene, Story, Timeline
from figreel._support.files import zip_bytes
from figreel.checks import regression
from figreel.checks.content import Content
from figreel.checks.marks.measures import first_difference, measure
from figreel.rendering.options import Options

SMALL = Options.of({"size": 320, "fps": 4})


def approve_elsewhere(subject, path):
    regression.approve(subject, SMALL, path)
    pretend_other_libraries(path)


def pretend_other_libraries(path):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    stored = json.loads(members["baseline.json"])
    stored["environment"]["numpy"] = "1.0"
    path.write_bytes(zip_bytes(members | {"baseline.json": json.dumps(stored).encode()}))


@pytest.fixture
def problems(tmp_path):
    def between(approved, checked):
        approve_elsewhere(approved, tmp_path / "a.zip")
        return regression.check(checked, SMALL, tmp_path / "a.zip").problems

    return between


@pytest.mark.parametrize("name", CHANGES)
def test_a_visible_change_is_put_into_words(problems, name):
    draw, words = CHANGES[name]
    assert words in "\n".join(problems(draw(False), draw(True)))


def test_what_attributes_name_is_not_said_again(problems):
    def figure(colour, cell):
        ax = new_axes()
        ax.plot([0, 1], color=colour, label="rise")
        ax.table([[cell]])
        return ax.figure

    assert problems(figure("red", "1"), figure("blue", "2")) == [
        'a: line "rise": colour "#ff0000" became "#0000ff"',
        'a: the table: text "1" became "2"',
    ]


def needle(heights):
    return new_axes().add_artist(Needle(heights)).figure


@pytest.mark.parametrize("count", [2, 5000])
def test_a_move_by_a_small_fraction_of_a_pixel_is_no_alarm(problems, count):
    heights = np.linspace(0, 1, count)
    assert problems(needle(heights), needle(heights + 2e-4)) == []
    assert problems(needle(heights), needle(heights + 4e-3))


def test_limits_may_move_by_a_small_fraction_of_a_pixel(problems):
    def figure(right):
        return new_axes(xlim=(0, right)).figure

    assert problems(figure(4.2), figure(4.2002)) == []
    assert problems(figure(4.2), figure(4.21))


@pytest.mark.parametrize(("inches", "count"), [(3.61, 0), (3.7, 1)])
def test_a_figure_may_be_one_pixel_wider(problems, inches, count):
    figures = [new_axes().figure for _ in range(2)]
    for figure in figures:
        figure.set_layout_engine("constrained")
    figures[1].set_figwidth(inches + 1e-9)
    assert len(problems(*figures)) == count


@pytest.mark.parametrize("count", [3, 41, 1000, 100_000])
def test_a_measure_notices_any_one_row(count):
    rng = np.random.default_rng(count)
    rows = rng.random((count, 2)) * 400
    for index in rng.integers(count, size=8):
        moved = rows.copy()
        moved[index, 1] += 1
        assert first_difference(measure(rows, 0.15), measure(moved, 0.15)) is not None


@pytest.mark.parametrize("name", ["text_in_boxes", "contour_labels", "points_in_depth"])
def test_taking_marks_leaves_the_figure_as_it_was(name):
    def saved_twice(in_between):
        figure = STEADY[name]()
        figure.savefig(io.BytesIO(), format="raw")
        in_between(figure)
        label_place = figure.axes[0].xaxis.label.get_position()
        figure.savefig(file := io.BytesIO(), format="raw")
        return label_place, file.getvalue()

    assert saved_twice(Content().marks_of) == saved_twice(lambda figure: None)


class Told(Story):
    cell: str = "right"

    def draw(self, fig, style):
        ax = fig.add_subplot()
        yield
        ax.table([[self.cell]], loc="center")
        yield


class Stepped(AnimatedScene):
    cell: str = "right"
    timeline = Timeline.steps([1, 2, 3], hold=0.5, move=0.5)

    def draw(self, fig, style):
        text = fig.add_subplot().table([["-"]], loc="center")[0, 0].get_text()
        return lambda position: text.set_text(self.cell if position == 2 else "-")


def animation(cell="right"):
    ax = new_axes()
    text = ax.table([["-"]], loc="center")[0, 0].get_text()
    return FuncAnimation(ax.figure, lambda frame: text.set_text(cell if frame > 2 else "-"), 6)


@pytest.mark.parametrize("subject", [Told, Stepped, animation])
def test_clips_have_marks_too(problems, subject):
    assert problems(subject(), subject()) == []
    (problem,) = problems(subject(), subject(cell="wrong"))
    assert 'the table: text "right" became "wrong"' in problem


def test_scripts_have_marks_too(cli, write, tmp_path):
    script = "import matplotlib.pyplot as plt\nplt.table([['{}']], loc='center')\nplt.show()\n"
    write("plot.py", script.format("right"))
    assert cli("approve", "plot.py", "--size", "320").status == 0
    (baseline,) = tmp_path.rglob("*.zip")
    pretend_other_libraries(baseline)
    write("plot.py", script.format("too wrong"))
    assert 'text "right" became "too wrong"' in cli("check", "plot.py", "--size", "320").out
