import numpy as np
import pytest

from figreel import AnimatedScene, Step, Timeline
from figreel.checks import regression
from figreel.rendering.options import Options

SMALL = Options.of({"size": 200, "fps": 10})


def bump(timeline, height=1.0, fault=""):
    """A curve that is flat at whole positions. The faults show only between them."""

    class Bump(AnimatedScene):
        @property
        def timeline(self):
            return timeline

        def draw(self, fig, style):
            ax = fig.add_subplot(ylim=(-2, 2))
            x = np.linspace(0, 1, 200)
            (line,) = ax.plot(x, x, color="black")
            (noise,) = ax.plot([0.5], [0], "o")
            peak, label = ax.text(0, 1, ""), ax.text(0, -1, "")

            def update(position):
                share = position % 1
                line.set_ydata(height * np.sin(np.pi * share) * np.sin(6 * x))
                line.set_color("red" if fault == "colour" and 0.3 < share < 0.7 else "black")
                noise.set_ydata([np.random.default_rng(round(position * 1e6)).random()])
                peak.set_text(f"{np.sin(np.pi * share):.3f}")
                label.set_text("wrong" if fault == "text" and 0.3 < share < 0.7 else "right")

            return update

    return Bump()


@pytest.fixture
def compare(tmp_path):
    def compare(old, new, options=SMALL, **changed_options):
        regression.approve(old, options, path := tmp_path / "bump.zip")
        return regression.check(new, options.but(**changed_options), path)

    return compare


def steps(second=None, third=None, values=(0, 1, 2)):
    given = [{"caption": "Start"}, second or {}, {"caption": "End", **(third or {})}]
    return Timeline.steps(
        [Step(value, **each) for value, each in zip(values, given, strict=True)], hold=0.5, move=0.6
    )


@pytest.mark.parametrize("captions", [False, True])
@pytest.mark.parametrize(
    ("timeline", "words"),
    [
        (steps({"hold": 1}), "the hold of step 2 (position 1) was 0.5 s and is now 1 s"),
        (steps({"hold": 0.4}), "the hold of step 2 (position 1) was 0.5 s and is now 0.4 s"),
        (steps({"hold": 0}), "the hold of step 2 (position 1) was 0.5 s and is now 0 s"),
        (steps(third={"hold": 0.2}), 'the hold of step 3 ("End") was 0.5 s and is now 0.2 s'),
        (steps(third={"move": 1}), 'the move to step 3 ("End") took 0.6 s and now takes 1 s'),
        (steps({"easing": "linear"}), "the move to step 2 (position 1) has a different pace"),
    ],
)
def test_retiming_names_the_step_and_nothing_else(compare, timeline, words, captions):
    verdict = compare(bump(steps()), bump(timeline), SMALL.but(captions=captions))
    assert [change.words for change in verdict.timing.step_changes] == [words]
    assert len(verdict.problems) == 1
    assert verdict.problems[0].endswith(words)
    assert (verdict.pairs, any(verdict.wrong_frames)) == ([], False)


def test_a_position_that_is_visited_twice(compare):
    old, new = steps(values=(0, 1, 0)), steps({"hold": 1}, {"hold": 1}, values=(0, 1, 0))
    verdict = compare(bump(old), bump(new), SMALL.but(captions=True))
    assert len(verdict.problems) == 1
    assert "the hold of step 2" in verdict.problems[0]
    assert 'the hold of step 3 ("End")' in verdict.problems[0]


def test_steps_that_come_go_and_move(compare):
    two, three = (bump(Timeline.steps(values, hold=0.3)) for values in ([0, 2], [0, 1, 2]))
    assert "step 2 (position 1) is new" in compare(two, three).problems[0]
    assert "step 2 (position 1) is gone" in compare(three, two).problems[0]
    moved = compare(two, bump(Timeline.steps([0, 3], hold=0.3)))
    assert "step 2 (position 3) was at position 2" in moved.problems[0]
    assert "nothing to compare with 4 of the 11 frames" in moved.summary


def test_a_change_to_every_step_stays_short(compare):
    old, new = (bump(Timeline.steps(range(7), hold=hold, move=0)) for hold in (0.2, 0.4))
    verdict = compare(old, new)
    assert len(verdict.timing.step_changes) == 7
    assert verdict.summary.endswith("and is now 0.4 s; and 3 more in later steps")


def sweep(seconds):
    return Timeline.sweep(0, 1, seconds=seconds)


@pytest.mark.parametrize("seconds", [0.9, 3.1, 4.3])
def test_a_retimed_sweep_has_no_other_difference(compare, seconds):
    verdict = compare(bump(sweep(2)), bump(sweep(seconds)))
    assert len(verdict.problems) == 1
    assert f"it lasted 2 s and now lasts {seconds} s" in verdict.problems[0]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"fault": "text"}, 'text "right" became "wrong"'),
        ({"fault": "colour"}, 'colour "#000000" became "#ff0000"'),
        ({"height": 1.2}, "y values"),
    ],
)
def test_retiming_does_not_hide_a_change_between_the_ends(compare, change, words):
    verdict = compare(bump(sweep(3)), bump(sweep(4.1), **change))
    assert "the timing changed" in verdict.problems[0]
    assert words in verdict.problems[1]
    assert verdict.wrong_frames[20]
    assert not verdict.wrong_frames[0]
    (pair,) = verdict.pairs
    shown = [float(moment.split()[0]) for moment in (pair.moment, pair.before_moment)]
    assert shown[0] == pytest.approx(shown[1], abs=0.02)


def test_a_new_frame_rate_does_not_hide_a_change(compare):
    verdict = compare(bump(sweep(2)), bump(sweep(2), fault="text"), fps=15)
    assert verdict.problems[0].endswith("frames per second 10 became 15")
    assert 'text "right" became "wrong"' in verdict.problems[1]


def test_after_retiming_before_is_the_same_step(compare):
    old, new = (Timeline.steps([0, 0.5, 0.25], hold=hold) for hold in (0.3, 0.9))
    verdict = compare(bump(old), bump(new, fault="text"))
    (pair,) = verdict.pairs
    assert (pair.moment, pair.before_moment) == ("0.5 (1.4 s)", "0.5 (1.4 s)")
    # Only the label differs, and it is in the lower half.
    rows = np.flatnonzero((pair.before != pair.after).any(axis=(1, 2)))
    assert rows.min() > len(pair.before) / 2
