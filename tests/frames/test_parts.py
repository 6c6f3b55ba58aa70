"""One small case for each rule of the fast camera that random figures meet only by luck."""

import io

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Rectangle
from matplotlib.transforms import Bbox

from figreel.frames.camera_choice import camera_for
from figreel.frames.tiles import TileGrid


def array_changed_in_place(ax):
    dots = ax.scatter([0.2], [0.2])
    return lambda: dots.get_offsets().fill(0.8)


def order_swapped(ax):
    lower = ax.add_patch(Rectangle((0.1, 0.1), 0.5, 0.5, color="red"))
    ax.add_patch(Rectangle((0.3, 0.3), 0.5, 0.5, color="blue"))
    return lambda: lower.set_zorder(2)


def change_under_something_still(ax):
    lower = ax.add_patch(Rectangle((0.1, 0.1), 0.5, 0.5, color="red"))
    ax.add_patch(Rectangle((0.3, 0.3), 0.5, 0.5, color="blue"))
    return lambda: lower.set_color("green")


def sharp_corner_far_beyond_its_point(ax):
    (line,) = ax.plot([0.1, 0.3, 0.1], [0.45, 0.5, 0.55], lw=20, solid_joinstyle="miter")
    return lambda: line.set_color("red")


def mask_shared_with_a_smaller_clip_box(ax):
    circle = Circle((0.5, 0.5), 0.45, transform=ax.transData)
    first = ax.add_patch(Rectangle((0, 0.4), 0.15, 0.2))
    later = ax.add_patch(Rectangle((0.45, 0.4), 0.5, 0.2))
    first.set(clip_path=circle, clip_box=Bbox([[0, 0], [200, 200]]))
    later.set_clip_path(circle)
    return lambda: later.set_color("red")


def own_draw_that_recolours_later_artists(ax):
    colors = ["red", "blue"]
    first, _ = ax.plot([0, 1], [0, 1], [0, 1], [1, 0], color="C0")
    first.draw = lambda renderer: mpl.rc("axes", prop_cycle=mpl.cycler(color=colors))
    return colors.reverse


@pytest.mark.parametrize(
    "prepare",
    [
        array_changed_in_place,
        order_swapped,
        change_under_something_still,
        sharp_corner_far_beyond_its_point,
        mask_shared_with_a_smaller_clip_box,
        own_draw_that_recolours_later_artists,
    ],
)
@mpl.rc_context()
def test_the_frame_after_a_change_equals_savefig(prepare):
    figure = Figure(figsize=(4, 2))
    change = prepare(figure.add_axes((0, 0, 1, 1), xlim=(0, 1), ylim=(0, 1), xticks=[], yticks=[]))
    with camera_for(figure, 100) as camera:
        before = [camera.frame().pixels.copy() for _ in range(5)][-1]
        change()
        after = camera.frame().pixels.copy()
    figure.savefig(raw := io.BytesIO(), format="rgba", dpi=100)
    assert np.array_equal(after.ravel(), np.frombuffer(raw.getvalue(), np.uint8))
    assert not np.array_equal(after, before)


def test_boxes_are_whole_tiles_cut_at_the_edge_of_the_canvas():
    grid = TileGrid(100, 130)
    near_top = grid.touching_box((slice(0, 32), slice(33, 65)))
    bottom_right = grid.touching_extent((97, -50, 500, 1))
    assert list(grid.boxes_around(near_top | bottom_right)) == [
        (slice(0, 32), slice(32, 96)),
        (slice(128, 130), slice(96, 100)),
    ]
