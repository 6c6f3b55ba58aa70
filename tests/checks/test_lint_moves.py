import math

import matplotlib.patheffects
import pytest

from figreel import AnimatedScene, Step, Story, Timeline, motion
from figreel.checks.lint import lint
from figreel.rendering.options import Options

STEPS, SWEEP = Timeline.steps([0, 1]), Timeline.sweep(0, 1, seconds=4)
both_timelines = pytest.mark.parametrize("timeline", [STEPS, SWEEP], ids=["steps", "sweep"])


def cut_off(scene):
    return [each for each in lint(scene, Options.of({"size": 640})) if each.rule == "cut-off"]


def moving(timeline, x_at, **text):
    class Moving(AnimatedScene):
        @property
        def timeline(self):
            return timeline

        def draw(self, fig, style):
            ax = fig.add_axes((0.2, 0.2, 0.6, 0.6), xticks=[], yticks=[])
            label = ax.text(0, 0.5, "the label", **text)
            return lambda position: label.set_x(x_at(position))

    return Moving()


def there_and_back(farthest):
    return lambda position: 0.2 + (farthest - 0.2) * math.sin(math.pi * position)


@both_timelines
@pytest.mark.parametrize(("farthest", "clip_on"), [(1.3, False), (0.95, True)])
def test_a_label_that_is_cut_off_only_in_mid_move(timeline, farthest, clip_on):
    (finding,) = cut_off(moving(timeline, there_and_back(farthest), clip_on=clip_on))
    assert finding.words.endswith('text "the label" is cut off in mid-move')
    assert 0.5 in finding.positions


def test_a_label_with_an_outline_counts():
    outline = [matplotlib.patheffects.withStroke(linewidth=2)]
    assert cut_off(moving(STEPS, there_and_back(1.3), path_effects=outline))


def test_a_sweep_is_seen_between_its_landmarks():
    assert cut_off(moving(SWEEP, lambda position: 1.3 if 0.02 < position < 0.1 else 0.2))


@both_timelines
@pytest.mark.parametrize(
    "x_at",
    [lambda p: 0.2 + 1.5 * p, lambda p: 1.7 - 1.5 * p, there_and_back(1.8)],
    ids=["out", "in", "out and back"],
)
def test_a_label_may_slide_out_of_its_axes(timeline, x_at):
    assert cut_off(moving(timeline, x_at, clip_on=True)) == []


def test_a_label_that_is_cut_off_at_a_step_is_found_once():
    (finding,) = cut_off(moving(STEPS, lambda position: 1.3))
    assert (finding.positions, finding.is_mid_move) == ((0, 1), False)


def test_an_axis_label_that_wider_ticks_push_off_the_page():
    class Zoom(AnimatedScene):
        @property
        def timeline(self):
            return STEPS

        def draw(self, fig, style):
            ax = fig.add_axes((0.1, 0.2, 0.8, 0.7), ylabel="force")
            return lambda p: ax.set_yticks([0.5], ["5" if p in (0, 1) else "5.0000"])

    assert ("force",) in [finding.texts for finding in cut_off(Zoom())]


def test_a_story_whose_label_grows_past_the_edge_on_its_way():
    class Tale(Story):
        def draw(self, fig, style):
            label = fig.text(0.2, 0.5, "the label")
            yield
            yield Step(during=lambda share: label.set_x(there_and_back(0.97)(share)))

    (finding,) = cut_off(Tale())
    assert finding.is_mid_move


def test_a_story_may_pan_and_fade():
    class Pan(Story):
        def draw(self, fig, style):
            ax = fig.add_subplot(xlim=(0, 1))
            ax.text(0.4, 0.5, "slides away", clip_on=True)
            note = ax.annotate("fades away", (0.4, 0.8))
            yield
            ax.set_xlim(3, 4)
            note.remove()
            motion(ax.text(3.4, 0.2, "fades in"), enter="fade")
            yield

    assert cut_off(Pan()) == []


def test_a_scripts_animation(cli, write):
    write(
        "bounce.py",
        """
        import matplotlib.pyplot as plt
        from matplotlib.animation import FuncAnimation

        fig = plt.figure(figsize=(3, 2))
        label = fig.text(0.2, 0.5, "the label")
        clip = FuncAnimation(fig, lambda n: label.set_x(0.9 if n == 3 else 0.2), 17, interval=100)
        plt.show()
        """,
    )
    out = cli("lint", "bounce.py").out
    assert out == 'bounce.py at 3.0: text "the label" is cut off in mid-move\n'
