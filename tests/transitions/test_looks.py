"""Details that make a move look deliberate, judged on its marks and its pixels."""

import io

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure

from figreel.marks.artist import MarksArtist
from figreel.marks.model import PathMark, Picture, TextMark
from figreel.marks.painting import Painter
from figreel.marks.recording import MarkRecorder
from figreel.transitions.transition import Transition


@pytest.fixture
def ax():
    return Figure(figsize=(4, 3), dpi=80).add_subplot()


def move(ax, change):
    recorder = MarkRecorder(ax.figure)
    before = recorder.record()
    change()
    return Transition(before, recorder.record(), {}, {})


def marks(transition, share, kind):
    return [mark for layer in transition.at(share) for mark in layer if isinstance(mark, kind)]


def pixels(transition, share):
    renderer = RendererAgg(320, 240, 80)
    for layer in transition.at(share):
        Painter(renderer).paint(layer)
    return np.asarray(renderer.buffer_rgba())[..., :3].astype(int)


def test_an_image_fades_in(ax):
    ax.set(xlim=(0, 1), ylim=(0, 1))
    black = np.zeros((2, 2, 3))
    transition = move(ax, lambda: ax.imshow(black, extent=(0, 1, 0, 1), aspect="auto"))
    assert pixels(transition, 0.25)[120, 160] == pytest.approx([191] * 3, abs=1)


def test_a_zoom_on_an_image_ends_without_a_jump(ax):
    ax.imshow(np.random.default_rng(0).random((30, 40)), aspect="auto")
    transition = move(ax, lambda: ax.set(xlim=(10, 18), ylim=(16, 10)))
    assert np.abs(pixels(transition, 1 - 1e-6) - pixels(transition, 1)).max() < 30


def test_a_heat_map_goes_along_its_colour_map(ax):
    image = ax.imshow([[0.0]], vmin=0, vmax=1)
    (picture,) = marks(move(ax, lambda: image.set_data([[1.0]])), 0.5, Picture)
    assert tuple(picture.pixels[5, 5]) == mpl.colormaps["viridis"](128, bytes=True)


@pytest.mark.parametrize("share", [0.3, 0.5, 0.7])
def test_the_middle_of_a_deep_zoom_has_true_ticks(ax, share):
    ax.set(xlim=(0, 1000), yticks=[])
    for value in (500, 501):
        ax.axvline(value, color="red")
    transition = move(ax, lambda: ax.set_xlim(500, 501))
    lines = [m for m in marks(transition, share, PathMark) if m.pen.color == (1, 0, 0, 1)]
    first, second = (line.shape.points[0, 0] for line in lines)
    ticks = [m for m in marks(transition, share, PathMark) if np.ptp(m.shape.points[:, 1]) < 9]
    places = sorted(m.shape.points[0, 0] for m in ticks if np.ptp(m.shape.points[:, 0]) < 1)
    values = sorted(float(label.text) for label in marks(transition, share, TextMark))
    assert len(values) >= 3
    pixels_per_unit = 248 / 1000 ** (1 - share)
    assert second - first == pytest.approx(pixels_per_unit, abs=1)
    assert places == pytest.approx([first + (v - 500) * pixels_per_unit for v in values], abs=1.5)


def test_a_label_keeps_to_the_end_of_its_growing_bar(ax):
    ax.set(xlim=(0, 10), ylim=(-1, 1), xticks=[], yticks=[])
    transition = move(ax, lambda: ax.bar_label(ax.barh([0], [8], color="red")))
    gaps = []
    for share in (0.7, 1):
        (bar,) = [m for m in marks(transition, share, PathMark) if m.fill[:3] == (1, 0, 0)]
        gaps.append(marks(transition, share, TextMark)[0].x - bar.shape.points[:, 0].max())
    assert gaps[0] == pytest.approx(gaps[1], abs=1)


def test_a_label_stays_solid_until_a_pan_takes_its_point_away(ax):
    ax.set(xlim=(0, 10), xticks=[], yticks=[])
    ax.annotate("here", (4, 0.5))
    transition = move(ax, lambda: ax.set_xlim(5, 15))
    assert marks(transition, 0.7, TextMark)[0].pen.color[3] == 1
    assert not marks(transition, 0.95, TextMark)


def test_bars_that_touch_show_no_seams_as_they_slide(ax):
    ax.hist(np.arange(8), bins=8, color="black")
    ax.set_xlim(-1, 8)
    transition = move(ax, lambda: ax.set_xlim(-1.7, 9.4))
    assert pixels(transition, 0.37)[150, 100:220].max() == 0


def test_a_line_that_enters_during_a_zoom_starts_from_nothing(ax):
    ax.set(xlim=(0, 10), ylim=(0, 1))
    transition = move(ax, lambda: (ax.plot([0, 10], [0.5, 0.5], "r"), ax.set_xlim(6, 8)))
    (line,) = [m for m in marks(transition, 0.02, PathMark) if m.pen.color[:3] == (1, 0, 0)]
    assert line.shape.points[:, 0].max() < ax.bbox.x0 + 0.03 * ax.bbox.width


def test_a_rasterized_colour_bar_is_pixels_in_a_vector_file(ax):
    ax.figure.colorbar(mpl.cm.ScalarMappable(), ax=ax)
    state = MarkRecorder(ax.figure).record()
    screen = Figure(figsize=(4, 3), dpi=80)
    shown = screen.add_artist(MarksArtist(state.size, screen.transFigure))
    shown.layers = [group.marks for group in state.groups]
    screen.savefig(file := io.StringIO(), format="svg")
    assert file.getvalue().count("<image") == 1


def test_a_moving_line_stays_under_its_markers(ax):
    (line,) = ax.plot([0, 1, 2], [0, 1, 0], "ko-", mfc="white", ms=14)
    transition = move(ax, lambda: line.set_ydata([1, 0, 1]))
    assert np.abs(pixels(transition, 1e-6) - pixels(transition, 0)).max() < 30
