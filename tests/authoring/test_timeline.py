import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from figreel import Step, Timeline, UsageError, progress


def positions(timeline, fps):
    return [cue.position for cue in timeline.cues(fps)]


def test_steps_rest_then_ease():
    timeline = Timeline.steps([0, 8], hold=0.5, move=1)
    assert timeline.duration == 2
    assert positions(timeline, 4) == [0, 0, 0, 1.25, 4, 6.75, 8, 8]


def test_a_step_has_its_own_timing_easing_and_caption():
    timeline = Timeline.steps([0, Step(4, hold=1, move=2, easing="linear", caption="b")], hold=0.5)
    assert positions(timeline, 2) == [0, 0, 1, 2, 3, 4, 4]
    assert [leg.caption for leg in timeline.legs] == ["", "b"]


def test_a_sweep_ends_on_its_stop_unless_it_loops():
    assert positions(Timeline.sweep(0, 3, seconds=1), 4) == pytest.approx([0, 1, 2, 3])
    assert positions(Timeline.sweep(0, 4, seconds=1, loop=True), 4) == [0, 1, 2, 3]


@settings(derandomize=True, deadline=None, database=None)
@given(
    values=st.lists(st.floats(-1e6, 1e6), min_size=2, max_size=8),
    hold=st.floats(0, 1),
    move=st.floats(0.001, 1),
    fps=st.sampled_from([1, 7, 24, 29.97, 120]),
)
def test_every_step_ends_exactly_on_its_value(values, hold, move, fps):
    timeline = Timeline.steps(values, hold=hold, move=move)
    shown = positions(timeline, fps)
    assert [shown[end - 1] for end in timeline.step_ends(fps)] == values
    assert shown[0] == values[0]
    assert abs(len(shown) - timeline.duration * fps) <= len(values)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Timeline.steps([]), "at least one step"),
        (lambda: Timeline.steps([math.nan]), "finite"),
        (lambda: Timeline.steps([1], hold=-1), "hold must be at least 0"),
        (lambda: Timeline.sweep(0, 1, seconds=3601), "one hour"),
        (lambda: Timeline.steps([1, 2], easing="smoth"), "Did you mean 'smooth'"),
        (lambda: Timeline.steps([1, 2]).cue(3), "from 1 to 2"),
    ],
)
def test_impossible_timelines(make, message):
    with pytest.raises(UsageError, match=message):
        make()


def test_progress():
    assert [progress(p, 2, 4) for p in (0, 2, 2.5, 3, 4, 9)] == [0, 0, 0.15625, 0.5, 1, 1]
    assert progress(3.5, 4, 2, "linear") == 0.25
