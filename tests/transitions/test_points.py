"""A point never turns into another datum."""

import numpy as np
import pytest
from moves import BLUE, GREEN, RED, SHARES, dots_at

from figreel import motion


def places_at(steps, move, share):
    return sorted(steps.data(dots_at(move, share).places).round(1).tolist())


def test_without_keys_points_go_by_order(steps):
    dots = steps.ax.scatter([1, 9], [1, 9])
    steps.take()
    dots.set_offsets([[7, 3], [3, 5]])
    assert places_at(steps, steps.move(), 0.5) == [[4, 2], [6, 7]]


def test_keys_come_before_order(steps):
    dots = steps.ax.scatter([1, 9], [1, 9])
    motion(dots, keys=["a", "b"])
    steps.take()
    dots.set_offsets([[7, 3], [3, 5]])
    motion(dots, keys=["b", "a"])
    assert places_at(steps, steps.move(), 0.5) == [[2, 3], [8, 6]]


def test_points_that_trade_places_move_though_the_picture_is_the_same(steps):
    dots = steps.ax.scatter([1, 9], [5, 5])
    motion(dots, keys=["a", "b"])
    steps.take()
    motion(dots, keys=["b", "a"])
    assert places_at(steps, steps.move(), 0.25) == [[3, 5], [7, 5]]


@pytest.mark.parametrize("new_place", [(9, 9), (1, 1)])
def test_a_point_with_a_new_key_fades_in_where_it_is(steps, new_place):
    motion(steps.ax.scatter([1], [1], color=RED), keys=["old"])
    steps.take_and_clear()
    motion(steps.ax.scatter(*new_place, color=BLUE), keys=["new"])
    dots = dots_at(steps.move(), 0.5)
    found = {
        tuple(fill[:3]): tuple(steps.data(place).round(1))
        for place, fill in zip(*dots, strict=True)
    }
    assert found == {RED: (1, 1), BLUE: new_place}
    assert (dots.fills[:, 3] < 1).all()


def test_a_key_is_followed_into_another_artist(steps):
    motion(steps.ax.scatter([1, 9], [1, 9]), keys=["a", "b"])
    steps.take_and_clear()
    motion(steps.ax.scatter([7], [3], color=RED), keys=["b"])
    motion(steps.ax.scatter([3], [5], color=GREEN), keys=["a"])
    assert places_at(steps, steps.move(), 0.5) == [[2, 3], [8, 6]]


def test_a_key_is_followed_out_of_an_artist_that_looks_the_same(steps):
    left, right = steps.ax.scatter([1], [5], color=RED), steps.ax.scatter([9], [5], color=BLUE)
    motion([left, right], keys=["a", "b"])
    steps.take()
    motion([left, right], keys=["b", "a"])
    assert places_at(steps, steps.move(), 0.25) == [[3, 5], [7, 5]]


def test_points_that_are_split_by_hue_stay_put(steps):
    x, y = np.random.default_rng(0).uniform(1, 9, (2, 12))
    x, y = x.round(1), y.round(1)
    steps.ax.scatter(x, y)
    steps.take_and_clear()
    steps.ax.scatter(x[::2], y[::2], color=RED)
    steps.ax.scatter(x[1::2], y[1::2], color=BLUE)
    move = steps.move()
    assert places_at(steps, move, 0.5) == sorted(np.column_stack([x, y]).round(1).tolist())
    assert (dots_at(move, 0.5).fills[:, 3] == 1).all()


@pytest.mark.parametrize("hue", [None, ["u", "w"] * 12])
def test_a_strip_becomes_a_swarm_and_no_point_changes_its_value(steps, hue):
    sns = pytest.importorskip("seaborn")
    groups, values = np.repeat(["a", "b"], 12), np.random.default_rng(0).uniform(4, 6, 24)
    sns.stripplot(x=groups, y=values, jitter=False, ax=steps.ax)
    steps.take_and_clear()
    sns.swarmplot(x=groups, y=values, hue=hue, dodge=bool(hue), legend=False, ax=steps.ax)
    steps.ax.set_ylim(0, 10)
    move = steps.move()
    for share in SHARES:
        heights = steps.data(dots_at(move, share).places)[:, 1]
        assert np.sort(heights) == pytest.approx(np.sort(values), abs=0.05)


def test_stagger_starts_the_points_one_after_another(steps):
    dots = steps.ax.scatter([2, 5, 8], [1, 1, 1])
    steps.take()
    dots.set_offsets([[2, 9], [5, 9], [8, 9]])
    motion(dots, stagger=0.5)
    assert places_at(steps, steps.move(), 0.5) == [[2, 9], [5, 5], [8, 1]]
