import pytest
from support import WAVE

from figreel import AnimatedScene, Scene, Timeline
from figreel.checks.lint import lint
from figreel.rendering.options import Options


def findings(add, **options):
    class Planted(AnimatedScene):
        """Shows what `add` returns at its second step only."""

        @property
        def timeline(self):
            return Timeline.steps([1, 2, 3])

        def draw(self, fig, style):
            ax = fig.add_subplot(xlim=(0, 1), ylim=(0, 1), xlabel="x")
            ax.plot([0, 1], [0.2, 0.2])
            ax.bar(0.9, 0.4, 0.2, 0.4, color=style.ink)
            ax.text(0.1, 0.8, "already here")
            added = add(ax)
            return lambda position: added.set_visible(position == 2)

    return lint(Planted(), Options.of(options))


@pytest.mark.parametrize(
    ("rule", "add"),
    [
        ("cut-off", lambda ax: ax.figure.text(0.97, 0.97, "fault", va="top")),
        ("cut-off", lambda ax: ax.text(0.97, 0.9, "fault", clip_on=True)),
        ("overlap", lambda ax: ax.text(0.2, 0.81, "fault")),
        ("on-data", lambda ax: ax.text(0.5, 0.19, "fault")),
        (
            "on-data",
            lambda ax: ax.legend(ax.lines, ["fault"], loc="center", bbox_to_anchor=(0.5, 0.2)),
        ),
        ("size", lambda ax: ax.text(0.5, 0.5, "fault", size=4)),
        ("contrast", lambda ax: ax.text(0.5, 0.5, "fault", color="0.8")),
        ("contrast", lambda ax: ax.text(0.85, 0.6, "fault", color="navy")),
        ("glyphs", lambda ax: ax.text(0.5, 0.5, "fault 过")),
    ],
)
def test_each_rule_finds_its_planted_fault(rule, add):
    (finding,) = findings(add)
    assert finding.rule == rule
    assert finding.words.startswith("planted at 2.0: text ")
    assert '"fault' in finding.words


@pytest.mark.parametrize(
    "add",
    [
        lambda ax: ax.text(0.85, 0.6, "inside", color="white"),
        lambda ax: ax.text(0.5, 0.19, "on a card", bbox={"facecolor": "white"}),
        lambda ax: ax.annotate("an arrow", (0.5, 0.2), (0.5, 0.5), arrowprops={"arrowstyle": "->"}),
        lambda ax: ax.text(0.27, 0.55, "slanting past a corner", rotation=50),
        lambda ax: ax.text(3, 3, "scrolled away", clip_on=True),
        lambda ax: ax.text(0.5, 0.5, r"$\frac{\alpha}{2}$ Привет"),
    ],
)
def test_sound_text_is_left_alone(add):
    assert findings(add) == []


def test_too_small_depends_on_the_output_size():
    assert {finding.rule for finding in findings(lambda ax: ax.text(0, 0, ""), size=300)} == {
        "size"
    }


@pytest.mark.parametrize(("points", "is_too_small"), [(5, True), (6, False)])
def test_on_paper_the_size_is_judged_in_points(points, is_too_small):
    found = findings(lambda ax: ax.text(0.5, 0.5, "note", size=points), size="160x100mm")
    assert any('"note" is too small' in finding.words for finding in found) == is_too_small


def test_text_drawn_twice_in_one_place_does_not_overlap_itself():
    assert findings(lambda ax: ax.text(0.1, 0.8, "already here")) == []


def test_exit_status(cli, write):
    write("scenes/wave.py", WAVE)
    assert (cli("lint").status, cli("lint", "--size", 200).status) == (0, 1)


def words_for(draw, **options):
    class Still(Scene):
        def draw(self, fig, style):
            draw(fig)

    return [finding.words for finding in lint(Still(), Options.of(options))]


@pytest.mark.parametrize("options", [{}, {"size": 640}, {"style": "dark"}])
def test_a_bare_3d_plot_is_sound(options):
    def draw(fig):
        fig.add_subplot(projection="3d").plot([-2, 2], [-2, 2], [0, 3])

    assert words_for(draw, **options) == []


def test_data_behind_an_inset_does_not_count():
    def draw(fig):
        ax = fig.add_subplot(xlim=(0, 1), ylim=(0, 1))
        ax.axhline(0.5)
        inset = ax.inset_axes((0.2, 0.2, 0.6, 0.6), xticks=[], yticks=[])
        inset.text(0.5, 0.5, "in the inset", va="center")

    assert words_for(draw) == []


def test_a_tick_label_that_is_never_drawn_does_not_count():
    def draw(fig):
        ax = fig.add_subplot(xticks=[0.5])
        ax.set_xticklabels(["hidden"], color="white")
        ax.xaxis.get_major_ticks()[0].draw = lambda renderer: None

    assert words_for(draw) == []


def test_the_cells_of_a_table_count():
    def draw(fig):
        fig.add_axes((0.2, 0.01, 0.6, 0.9), xticks=[], yticks=[]).table([["cell"]])

    assert words_for(draw) == ['still: text "cell" is cut off']


def test_a_logarithmic_label_is_named_plainly():
    def draw(fig):
        ax = fig.add_subplot(yscale="log", ylim=(1, 10))
        ax.tick_params(axis="y", labelcolor="white")

    assert words_for(draw)[0].startswith('still: text "$10^{0}$" has')


def test_crowded_ticks_in_3d_still_overlap():
    def draw(fig):
        fig.add_subplot(projection="3d").set_xticks([n / 20 for n in range(21)])

    assert any("overlaps" in words for words in words_for(draw))
