"""Where lines and shapes are in the middle of a move, and in what colour."""

import numpy as np
import pytest
from matplotlib.patches import Circle, Polygon
from moves import BLUE, RED, SHARES, dots_at, paths_at, texts_at

from figreel.transitions.blends.glyphs import width_of
from figreel.transitions.colors import color_blend

AXIS_CHANGES = {
    "zoom in": {"ylim": (3, 6)},
    "deep zoom": {"ylim": (3.999, 4.002)},
    "zoom out": {"ylim": (-50, 200)},
    "pan": {"ylim": (3, 12)},
    "flip": {"ylim": (10, 1)},
    "log": {"yscale": "log"},
    "symlog": {"yscale": "symlog"},
    "smaller panel": {"position": (0.3, 0.4, 0.4, 0.3), "ylim": (2, 5)},
}


@pytest.mark.parametrize("change", AXIS_CHANGES)
@pytest.mark.parametrize("is_new", [False, True])
def test_marks_sit_where_the_ticks_say(steps, change, is_new):
    def draw():
        ax.plot([1, 9], [4, 4], color=RED)
        ax.scatter([5], [4])

    ax = steps.ax
    ax.set_ylim(1, 10)
    ax.grid(axis="y", color=BLUE)
    ax.set_yticks([4], ["four"])
    if not is_new:
        draw()
    steps.take()
    if is_new:
        draw()
    ax.set(**AXIS_CHANGES[change])
    ax.set_yticks([4], ["four"])
    move = steps.move()
    for share in SHARES:
        (line,), (dot,) = paths_at(move, share, RED), dots_at(move, share).places
        (grid_line,) = paths_at(move, share, BLUE)
        assert grid_line.shape.points[0, 1] == pytest.approx(dot[1], abs=1.01)
        assert line.shape.points[0, 1] == pytest.approx(dot[1], abs=1.01)


@pytest.mark.parametrize("limits", [(3.5, 4.5), (4.99, 5.01), (-80, 300), (40, 50)])
def test_every_tick_label_in_a_zoom_or_pan_is_at_its_value(steps, limits):
    steps.ax.set_yticks([])
    steps.ax.scatter([0, 10], [5, 5], c=[0, 1])
    steps.take()
    steps.ax.set_xlim(limits)
    move = steps.move()
    for share in SHARES:
        zero, ten = dots_at(move, share).places[:, 0]
        labels = texts_at(move, share)
        assert labels
        for label in labels:
            value, middle = float(label.text.replace("−", "-")), label.x + width_of(label, 100) / 2
            assert middle == pytest.approx(zero + (ten - zero) * value / 10, abs=2)


def test_a_deep_zoom_grows_by_the_same_factor_all_along(steps):
    steps.ax.scatter([5, 5.001], [5, 5], c=[0, 1])
    steps.take()
    steps.ax.set_xlim(4.995, 5.005)
    move = steps.move()
    gaps = np.array([np.ptp(dots_at(move, share).places[:, 0]) for share in SHARES])
    assert gaps[1:] / gaps[:-1] == pytest.approx(1000**0.15, rel=0.01)


@pytest.mark.parametrize("is_redrawn", [False, True])
def test_a_growing_line_keeps_its_points_still(steps, is_redrawn):
    points = np.column_stack([np.arange(10), np.random.default_rng(0).uniform(1, 9, 10)])
    (line,) = steps.ax.plot(*points[:4].T, color=RED)
    steps.take()
    if is_redrawn:
        line.remove()
        steps.ax.plot(*points.T, color=RED)
    else:
        line.set_data(*points.T)
    move, heads = steps.move(), []
    for share in SHARES:
        (mark,) = paths_at(move, share, RED)
        *shown, head = steps.data(mark.shape.points)
        assert len(shown) >= 4
        assert np.allclose(shown, points[: len(shown)])
        assert head[1] == pytest.approx(np.interp(head[0], *points.T))
        heads.append(head[0])
    assert (np.diff([3, *heads, 9]) > 0).all()


def test_the_markers_of_a_sliding_window_stay_on_their_data(steps):
    x, y = np.arange(17) / 2, np.random.default_rng(0).uniform(1, 9, 17)
    (line,) = steps.ax.plot(x[:10], y[:10], "o-")
    steps.take()
    line.set_data(x[7:], y[7:])
    shown = steps.data(dots_at(steps.move(), 0.5).places)
    assert np.sort(shown[:, 0]) == pytest.approx(x, abs=0.05)


def area(points):
    x, y = points.T
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


SQUARE = np.array([(3, 3), (7, 3), (7, 7), (3, 7)])


@pytest.mark.parametrize(
    "shape",
    [
        lambda: Polygon(np.roll(SQUARE, 2, axis=0) + 1, color=RED),
        lambda: Polygon(SQUARE[::-1] + 1, color=RED),
        lambda: Polygon([(7, 7), (7, 3), (5, 3), (3, 3), (3, 7)], color=RED),
        lambda: Circle((5, 5), 4 / np.sqrt(np.pi), color=RED),
    ],
    ids=["another start", "the other way round", "one more corner", "circle"],
)
def test_a_polygon_does_not_fold_on_its_way_to_one_of_equal_area(steps, shape):
    steps.ax.add_patch(Polygon(SQUARE, color=RED))
    steps.take_and_clear()
    steps.ax.add_patch(shape())
    (mark,) = paths_at(steps.move(), 0.5, RED)
    assert area(steps.data(mark.shape.points)) == pytest.approx(16, rel=0.05)


@pytest.mark.parametrize(
    ("first", "second", "middle"),
    [((0, 0, 0), (1, 1, 1), (99, 99, 99)), (RED, BLUE, (140, 83, 162))],
)
def test_colours_blend_in_oklab(first, second, middle):
    blended = color_blend((*first, 1), (*second, 1))(0.5)
    assert np.array(blended) * 255 == pytest.approx((*middle, 255), abs=1)


def test_a_clear_colour_lends_no_hue():
    assert color_blend((0, 0, 0, 0), (*RED, 1))(0.25) == (*RED, 0.25)
