"""What an artist's picture depends on besides the artist, and calls that Agg takes by keyword."""

import io

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib import ticker, units
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from figreel.frames.camera import without_idle_draws
from figreel.frames.camera_choice import camera_for


def hatched_collections(ax):
    band = ax.fill_between([0, 1], [1, 1], hatch="//", facecolor="none")
    ax.scatter([0.2, 0.8], [1.2, 1.3], s=400, hatch="xx", edgecolor=["red", "blue"])
    ax.contourf([[0, 1], [1, 2]], hatches=["..", "*"], extent=(1, 2, 0, 1))
    return lambda: band.set_hatch("o")


def index_locator(ax):
    ax.plot([0, 3], [0, 1])
    ax.set(xlim=(0, 10), ylim=(0, 1))
    ax.xaxis.set_major_locator(ticker.IndexLocator(2, 0))
    return lambda: ax.plot([0, 9], [0, 1])


def index_locator_of_shared_axes(ax):
    twin = ax.twinx()
    return index_locator(twin)


def annotation_outside_the_patch(ax):
    ax.annotate("here", (0.8, 0.5))
    return lambda: ax.patch.set_width(0.5)


def annotation_of_such_an_annotation(ax):
    first = ax.annotate("here", (0.8, 0.5), alpha=0)
    ax.annotate("there", (1, 1), xycoords=first)
    return lambda: ax.patch.set_width(0.5)


def named_colour(ax):
    names = mpl.colors.get_named_colors_mapping()
    names["figreel test"] = "#ff0000"
    ax.plot([0, 1], color="figreel test")
    return lambda: names.__setitem__("figreel test", "#0000ff")


def converter_with_state(ax):
    class Halves(units.ConversionInterface):
        factor = 0.5

        def convert(self, value, unit, axis):
            return float(value) * self.factor

    ax.xaxis.set_converter(converter := Halves())
    ax.text("1", 0.5, "word")
    return lambda: setattr(converter, "factor", 0.2)


def formatter_from_a_ufunc(ax):
    state = {"unit": "m"}
    label = np.frompyfunc(lambda value, _: f"{value:g} {state['unit']}", 2, 1)
    ax.xaxis.set_major_formatter(ticker.FuncFormatter(label))
    return lambda: state.update(unit="km")


def call_with_keywords(ax):
    class Dot(Artist):
        size = 9

        def draw(self, renderer):
            place = Affine2D().translate(40, 40)
            marker = Path.unit_circle(), Affine2D().scale(self.size), Path([(0, 0)]), place
            try:
                renderer.draw_markers(renderer.new_gc(), *marker, no_such_keyword=1)
            except TypeError:
                renderer.draw_markers(renderer.new_gc(), *marker, face=(1, 0, 0))

    dot = ax.add_artist(Dot())
    return lambda: setattr(dot, "size", 20)


@pytest.mark.parametrize(
    "prepare",
    [
        *(hatched_collections, index_locator, index_locator_of_shared_axes),
        *(annotation_outside_the_patch, annotation_of_such_an_annotation, named_colour),
        *(converter_with_state, formatter_from_a_ufunc, call_with_keywords),
    ],
)
def test_a_change_after_a_long_rest_shows(prepare):
    figure = Figure(figsize=(3, 2))
    change = prepare(figure.add_subplot())
    with camera_for(figure, 60) as camera:
        before = [camera.frame().pixels.tobytes() for _ in range(6)][-1]
        change()
        after = camera.frame().pixels.tobytes()
    figure.savefig(raw := io.BytesIO(), format="rgba", dpi=60)
    assert after == raw.getvalue()
    assert after != before


def test_two_writers_that_end_in_the_order_they_began_leave_the_canvas_as_it_was():
    figure = Figure()
    first, second = without_idle_draws(figure), without_idle_draws(figure)
    first.__enter__()
    second.__enter__()
    first.__exit__(None, None, None)
    assert "draw_idle" in vars(figure.canvas)
    second.__exit__(None, None, None)
    assert "draw_idle" not in vars(figure.canvas)
