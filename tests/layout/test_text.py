import re

import numpy as np
import pytest
from matplotlib.text import Text
from support import DATA, ROOT

from figreel import Scene, UsageError, layout


def drawn(draw, size=500):
    class Example(Scene):
        def draw(self, fig, style):
            draw(fig)

    figure = Example().figure(size=size)
    figure.draw_without_rendering()
    return figure


def box(label):
    label.get_window_extent()
    return Text.get_window_extent(label)


@pytest.mark.parametrize("limits", [(0, 1), (1, 0)])
@pytest.mark.parametrize("in_subfigure", [False, True])
def test_end_labels_move_apart_and_stay_near_their_curves(limits, in_subfigure):
    def draw(fig):
        ax = (fig.subfigures(1, 2)[0] if in_subfigure else fig).add_subplot(ylim=limits)
        assert layout.end_labels(ax, []) == []
        layout.end_labels(ax, [(0.5, "one", "k"), (0.51, "two", "k")])

    (ax,) = drawn(draw).axes
    one, two = map(box, ax.texts)
    assert not one.overlaps(two)
    assert min(one.y0, two.y0) < ax.transData.transform((0, 0.5))[1] < max(one.y1, two.y1)


@pytest.mark.parametrize("method", ["scatter", "plot"])
def test_a_point_label_avoids_the_data(method):
    points = np.random.default_rng(0).uniform((0, 0), (0.6, 1), (900, 2))

    def draw(fig):
        ax = fig.add_subplot(xlim=(0, 1), ylim=(0, 1))
        getattr(ax, method)(*points.T, marker="o")
        layout.point_label(ax, (0.3, 0.5), ["far too long " * 20, "here"])

    (ax,) = drawn(draw).axes
    assert ax.texts[0].get_text() == "here"
    assert box(ax.texts[0]).count_contains(ax.transData.transform(points)) == 0


def test_a_heading_keeps_the_line_breaks_of_its_longest_variant():
    def draw(fig):
        left, right = fig.subplots(1, 2)
        layout.Heading(left, [["a", "b"], ["a rather long phrase", "and another long one"]])
        layout.headings([right], ["$5 or $6"])

    assert [ax.get_title("left") for ax in drawn(draw).axes] == ["a\nb", "$5 or $6"]


def test_the_legend_and_the_footnote_wrap():
    names = [f"series number {n}" for n in range(8)]

    def draw(fig):
        for ax in fig.subplots(1, 2):
            ax.plot(np.eye(8), label=names)
        layout.legend(fig)
        layout.footnote(fig, "Some words. " * 30)

    figure = drawn(draw)
    assert [text.get_text() for text in figure.legends[0].texts] == names
    assert figure.legends[0].get_window_extent().width < figure.bbox.width
    assert "\n" in figure.get_supxlabel()
    assert figure.get_supxlabel().split() == ["Some", "words."] * 30


def test_clock_ticks_on_axes_placed_by_hand():
    def draw(fig):
        layout.clock_ticks(fig.add_axes((0.1, 0.1, 0.8, 0.8), xlim=(8, 11)))

    labels = [label.get_text() for label in drawn(draw).axes[0].get_xticklabels()]
    assert labels == ["8:00", "8:30", "9:00", "9:30", "10:00", "10:30", "11:00"]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda ax: layout.legend(ax.figure), "would be empty"),
        (lambda ax: layout.Heading(ax, [["a"], ["a", "b"]]), "same number of phrases"),
        (lambda ax: layout.Heading(ax, ["a"]).show(["a", "b"]), "length 1"),
        (lambda ax: layout.headings([ax], ["a", "b"]), "one title for each panel"),
        (lambda ax: layout.point_label(ax, (0, 0), []), "needs some text"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(UsageError, match=message):
        drawn(lambda fig: mistake(fig.add_subplot()))


@pytest.mark.parametrize(("page", "name"), [("layout", "cooling"), ("data", "measured")])
def test_the_manuals_examples_pass_lint(cli, write, page, name):
    text = (ROOT / f"docs/{page}.md").read_text("utf-8")
    write("scenes/example.py", re.search(r"```python\n(.*?)```", text, re.DOTALL)[1])
    write("readings.csv", (DATA / "room.csv").read_text("utf-8"))
    assert cli("lint").out == f"{name}: ok\n"
