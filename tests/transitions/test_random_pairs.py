"""Moves between random pairs of figures. FIGREEL_PAIRS=1000 makes this the long run."""

import os
import warnings

import matplotlib as mpl
import numpy as np
import pytest
import random_figures
from moves import SHARES, painted, saved
from PIL import Image, ImageFilter
from random_figures import NothingToChange, flat_axes, pick, random_figure

from figreel import Story
from figreel.authoring.timeline import Cue
from figreel.marks.model import same
from figreel.marks.recording import MarkRecorder
from figreel.rendering.options import Options
from figreel.rendering.plan import Plan
from figreel.rendering.stages.observer import Observer
from figreel.rendering.stages.opening import open_stage
from figreel.transitions.transition import Transition

PAIRS = int(os.environ.get("FIGREEL_PAIRS", "24"))
INSTANT = 1e-9
VISIBLE = 52
"""A jump of this size shows. A hairline that shifts by one pixel is just under it."""

# Marks are what artists hand to a renderer, so these go round them: they write Agg's pixels
# themselves, draw after the figure is done, or change settings that apply when painting.
LEFT_OUT = ("custom", "figure_level", "settings")
CONTENTS = [each for each in random_figures.CONTENTS if each.__name__ not in LEFT_OUT]
CHANGES = [each for each in random_figures.CHANGES if each.__name__ not in LEFT_OUT]


@pytest.fixture(autouse=True)
def plain_surroundings(monkeypatch):
    monkeypatch.setattr(random_figures, "CONTENTS", CONTENTS)
    with mpl.rc_context(mpl.rcParamsOrig), warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="matplotlib|random_figures|moves|mpl_toolkits")
        warnings.simplefilter("ignore", UserWarning)
        yield


def fill(ax, rng, count):
    for _ in range(count):
        pick(rng, CONTENTS)(ax, rng, {"x": 0.3})


def change_artists(figure, rng, state):
    done = 0
    while done < 3:
        try:
            pick(rng, CHANGES)(figure, rng, state)
            done += 1
        except (NothingToChange, TypeError):  # matplotlib gives None for some path effects
            pass


def redraw_axes(figure, rng, state):
    ax = flat_axes(figure)[0]
    ax.clear()
    fill(ax, rng, 3)


def redraw_figure(figure, rng, state):
    figure.clear()
    for ax in figure.subplots(1, pick(rng, [1, 2]), squeeze=False).flat:
        fill(ax, rng, 2)


def random_pair(seed):
    """Two states, and what savefig made of each."""
    rng, state = np.random.default_rng(seed), {"x": 0.3}
    figure = random_figure(rng, state)
    recorder = MarkRecorder(figure)

    def take():
        try:
            saved(figure)  # the layout settles, and then holds still as it does in a story
        except Exception:
            pytest.skip("matplotlib cannot draw this figure")
        figure.set_layout_engine(None)
        return recorder.record(), saved(figure)

    first = take()
    (change_artists, redraw_axes, change_artists, redraw_figure)[seed % 4](figure, rng, state)
    return zip(first, take(), strict=True)


def jump(first, second):
    """The largest difference that the eye would see. Blurred, since edges may shift by a hair."""
    blurred = [
        np.array(Image.fromarray(pixels[..., :3]).filter(ImageFilter.BoxBlur(2)), int)
        for pixels in (first, second)
    ]
    return np.abs(blurred[0] - blurred[1]).max()


@pytest.mark.parametrize("seed", range(PAIRS))
def test_a_move_rests_on_savefig_and_neither_jumps_nor_flickers(seed):
    (old, new), (before, after) = random_pair(seed)
    move = Transition(old, new, {}, {})

    assert np.array_equal(painted(move.at(0), old), before)
    assert np.array_equal(painted(move.at(1), new), after)
    assert jump(painted(move.at(INSTANT), old), before) < VISIBLE
    assert jump(painted(move.at(1 - INSTANT), new), after) < VISIBLE

    earlier = {group.source: group.marks for group in old.groups}
    unchanged = [g.marks for g in new.groups if same(g.marks, earlier.get(g.source))]
    for share in SHARES:
        layers = move.at(share)
        shown = set(map(id, layers))
        for marks in unchanged:
            assert id(marks) in shown or any(same(marks, layer) for layer in layers)


@pytest.mark.parametrize("seed", range(PAIRS // 3))
def test_what_is_drawn_again_keeps_its_pixels_while_something_else_moves(seed):
    figure = mpl.figure.Figure(figsize=(3, 2.4), dpi=80)
    recorder, states = MarkRecorder(figure), []
    for place in (0.1, 0.7):
        figure.clear()
        figure.subplots_adjust(top=0.7)
        fill(figure.add_subplot(), np.random.default_rng(seed), 4)
        figure.text(place, 0.95, "moves", size=6)
        states.append(recorder.record())
    move, below_the_text = Transition(*states, {}, {}), np.s_[14:]
    resting = saved(figure)
    for share in SHARES[::2]:
        frame = painted(move.at(share), states[1])
        assert np.array_equal(frame[below_the_text], resting[below_the_text])
        assert not np.array_equal(frame, resting)


@pytest.mark.parametrize("seed", range(PAIRS // 8))
def test_the_resting_frames_of_a_story_equal_savefig(seed):
    class Random(Story):
        def draw(self, fig, style):
            rng = np.random.default_rng(seed)
            fill(fig.add_subplot(), rng, 2)
            yield
            fill(fig.axes[0], rng, 1)
            yield
            redraw_figure(fig, rng, {})
            yield

    pictures = {}

    class Saver(Observer):
        def on_story_step(self, position, figure):
            pictures[position] = saved(figure)

    with open_stage(Plan.of(Random(), Options(size=480)), observer=Saver()) as stage:
        for position in (1, 2, 3):
            stage.picture(Cue(max(position - 0.5, 1), 1))
            frame = stage.picture(Cue(position, 1))
            assert np.array_equal(frame[..., :3], pictures[position][..., :3])
