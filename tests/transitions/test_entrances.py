"""How artists enter and leave, and when."""

import numpy as np
import pytest
from moves import BLUE, RED, painted, paths_at, texts_at

from figreel import motion


@pytest.fixture(params=["enter", "exit"])
def halfway(request, steps):
    """Gives the move in which what `draw` returns enters, or leaves, with an effect."""

    def move_with(effect, draw):
        steps.ax.axis("off")
        if request.param == "enter":
            steps.take()
        artist = draw(steps.ax)
        if request.param == "exit":
            steps.take()
            artist.remove()
        motion(artist, **{request.param: effect})
        return steps.move()

    return move_with


def line(ax):
    return ax.plot([1, 2, 9], [1, 2, 9], color=RED)[0]


def bar(ax):
    return ax.bar([5], [8], color=RED)[0]


def span(steps, mark, axis):
    values = steps.data(mark.shape.points)[:, axis]
    return pytest.approx((values.min(), values.max()), abs=0.05)


def test_fade(steps, halfway):
    (mark,) = paths_at(halfway("fade", line), 0.5, RED)
    assert (mark.pen.color[3], span(steps, mark, 0)) == (0.5, (1, 9))


def test_draw(steps, halfway):
    (mark,) = paths_at(halfway("draw", line), 0.5, RED)
    assert (mark.pen.color[3], span(steps, mark, 0)) == (1, (1, 5))


def test_draw_goes_by_the_length_in_view(steps, halfway):
    move = halfway("draw", lambda ax: ax.plot([-900, 100], [5, 5], color=RED)[0])
    (mark,) = paths_at(move, 0.5, RED)
    assert steps.data(mark.shape.points)[-1, 0] == pytest.approx(5, abs=0.05)


def test_grow(steps, halfway):
    (mark,) = paths_at(halfway("grow", bar), 0.5, RED)
    assert (span(steps, mark, 0), span(steps, mark, 1)) == ((4.6, 5.4), (0, 4))


def test_write(halfway):
    move = halfway("write", lambda ax: ax.text(1, 5, "abcdefgh"))
    assert "".join(mark.text for mark in texts_at(move, 0.5)) in ("abcd", "abcde")


def test_none_is_never_partly_there(steps, halfway):
    move = halfway("none", line)
    for share in (0.01, 0.5, 0.99):
        shown = [(mark.pen.color[3], span(steps, mark, 0)) for mark in paths_at(move, share, RED)]
        assert shown == [(1, (1, 9))] * len(paths_at(move, 1, RED))


def test_by_default_lines_are_drawn_bars_grow_and_text_fades(steps):
    steps.take()
    line(steps.ax)
    steps.ax.bar([5], [8], color=BLUE)
    steps.ax.text(1, 1, "note")
    move = steps.move()
    assert span(steps, *paths_at(move, 0.5, RED), 0) == (1, 5)
    assert span(steps, *paths_at(move, 0.5, BLUE), 1) == (0, 4)
    assert [mark.pen.color[3] for mark in texts_at(move, 0.5) if mark.text == "note"] == [0.5]


def test_an_artist_with_an_origin_enters_as_its_copy(steps):
    original = steps.ax.plot([1, 9], [2, 2], color=RED)
    steps.take()
    motion(steps.ax.plot([1, 9], [8, 8], color=RED), origin=original)
    marks = paths_at(steps.move(), 0.5, RED)
    assert [span(steps, mark, 1) for mark in marks] == [(2, 2), (5, 5)]
    assert [span(steps, mark, 0) for mark in marks] == [(1, 9), (1, 9)]


def test_delay_waits(steps):
    moving = line(steps.ax)
    steps.take()
    moving.set_ydata([3, 4, 11])
    motion(moving, delay=0.5)
    move = steps.move()
    assert span(steps, *paths_at(move, 0.49, RED), 1) == (1, 9)
    assert span(steps, *paths_at(move, 0.75, RED), 1) == (2, 10)


def test_stagger_starts_the_artists_one_after_another(steps):
    steps.take()
    motion(steps.ax.bar([2, 5, 8], 8, color=RED), stagger=0.5)
    tops = [steps.data(mark.shape.points)[:, 1].max() for mark in paths_at(steps.move(), 0.5, RED)]
    assert np.array(tops) == pytest.approx([8, 4], abs=0.05)


@pytest.mark.parametrize("effect", ["fade", "draw", "grow"])
def test_hatched_points_leave_no_hatching_behind(steps, effect):
    dots = steps.ax.scatter([3, 7], [5, 5], s=900, hatch="//", edgecolor="r")
    motion(dots, keys=["a", "b"])
    steps.take()
    dots.remove()
    motion(dots, exit=effect)
    move = steps.move()
    late, last = (painted(move.at(share), steps.state).astype(int) for share in (0.9999, 1))
    assert np.abs(late - last).max() < 10
