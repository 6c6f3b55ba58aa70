"""The fast path must be exact, and must really be taken."""

import io

import numpy as np
import pytest
from matplotlib import image
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.text import Text

from figreel import load_scene
from figreel.frames.camera_choice import camera_for
from figreel.rendering.options import Options
from figreel.rendering.plan import Plan
from figreel.rendering.stages.opening import open_stage


def test_every_frame_of_the_sweep_equals_a_full_redraw():
    options = Options.of({"size": 500})
    with open_stage(Plan.of(load_scene("degree-sweep")(), options)) as plain:
        cues, expected = list(plain.plan.timeline.cues(30)), {}
        for cue in dict.fromkeys(cues):
            plain.seek(cue)
            plain.figure.savefig(raw := io.BytesIO(), format="rgba")
            expected[cue] = hash(raw.getvalue())
    with open_stage(Plan.of(load_scene("degree-sweep")(), options)) as stage:
        drawn = [hash(frame.pixels.tobytes()) for frame in stage.frames(cues)]
    assert len(drawn) == 480
    assert drawn == [expected[cue] for cue in cues]


@pytest.mark.parametrize("dpi", [100, 130])
def test_what_stays_is_replayed_and_only_the_change_is_repainted(dpi):
    figure = Figure()
    ax = figure.add_subplot(title="title", xlabel="x")
    picture = ax.imshow(np.eye(4))
    (dot,) = ax.plot(0, 0, "o", label="dot")
    note = ax.annotate("note", (1, 1), (2, 2), arrowprops={"arrowstyle": "->"})
    legend = ax.legend(loc="lower left")
    with camera_for(figure, dpi) as camera:
        for step in range(8):
            dot.set_xdata([step / 100])
            rows, columns = camera.frame().damage
        assert {ax.xaxis, ax.yaxis, ax.title, picture, note, legend} <= camera.unchanged.keys()
        assert max(rows.stop - rows.start, columns.stop - columns.start) <= 64
        assert camera.frame().damage is None


@pytest.mark.parametrize("kind", ["imshow", "contourf"])
def test_a_colour_bar_that_stays_is_replayed(kind):
    figure = Figure()
    bar = figure.colorbar(getattr(figure.add_subplot(), kind)(np.eye(4)), label="height")
    with camera_for(figure, 100) as camera:
        for _ in range(8):
            camera.frame()
        assert {bar.ax.xaxis, bar.ax.yaxis, bar.outline, bar.solids} <= camera.unchanged.keys()


def test_matplotlib_is_put_back_afterwards():
    def hooked():
        return image._draw_list_compositing_images, Axis.get_tightbbox, Text._get_layout

    before = hooked()
    with camera_for(Figure(), 100), camera_for(Figure(), 100):
        assert hooked() != before
    assert hooked() == before
