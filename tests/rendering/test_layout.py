from itertools import combinations

import numpy as np
import pytest

from figreel import AnimatedScene, Timeline
from figreel.rendering.options import Options
from figreel.rendering.plan import Plan
from figreel.rendering.stages.opening import open_stage


def later_panel(fig):
    _, lower = fig.subplots(2, subplot_kw={"xlabel": "time / s"})
    return lambda p: lower.set_visible(p >= 1)


def later_colour_bar(fig):
    bar = fig.colorbar(fig.add_subplot().imshow([[0, 1e4]], aspect="auto"), label="heat")
    return lambda p: bar.ax.set_visible(p >= 1)


def equal_aspect(fig):
    ax = fig.add_subplot(aspect="equal", ylabel="y / m")
    return lambda p: ax.set_xlim(0, 1 + 2 * p)


def zoom(fig):
    ax = fig.add_subplot(ylabel="force / N")
    return lambda p: ax.set_ylim(0, np.interp(p, [0, 1, 2], [5, 40, 5]))


def pan(fig):
    ax = fig.add_subplot()
    return lambda p: ax.set_xlim(10_100 + 1000 * p, 13_200 + 1000 * p)


def title_in_mid_move(fig):
    ax = fig.add_subplot()
    return lambda p: ax.set_title("moving" if p % 1 else "")


def subfigure_titles_in_turn(fig):
    parts = fig.subfigures(1, 2)
    for part in parts:
        part.subplots()

    def update(p):
        for number, part in enumerate(parts, 1):
            part.suptitle("Result" if round(p) == number else "")

    return update


class Moving(AnimatedScene):
    build: object
    timeline = Timeline.steps([0, 1, 2], hold=0.1, move=0.6)

    def draw(self, fig, style):
        return self.build(fig)


@pytest.mark.parametrize(
    "build",
    [
        *(later_panel, later_colour_bar, equal_aspect, zoom, pan),
        *(title_in_mid_move, subfigure_titles_in_turn),
    ],
)
def test_no_label_is_cut_off_or_covered_in_any_frame(build):
    with open_stage(Plan.of(Moving(build=build), Options.of({"size": 640}))) as stage:
        figure = stage.figure
        for cue in dict.fromkeys(stage.plan.timeline.cues(24)):
            with stage.running(cue):
                stage.record(cue)
                titles = [text for part in figure.subfigs for text in part.texts if text.get_text()]
                boxes = [a.get_tightbbox() for a in (*figure.axes, *titles) if a.get_visible()]
            for box in boxes:
                assert (box.min >= 0).all(), cue
                assert (box.max <= figure.bbox.max).all(), cue
            assert not any(first.overlaps(second) for first, second in combinations(boxes, 2)), cue
