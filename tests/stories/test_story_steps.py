"""Waypoints, `during`, `highlight`, layout and wrong hints."""

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

import figreel
from figreel import Step, Story, Timeline, highlight, motion
from figreel.rendering.options import Options
from figreel.rendering.plan import Plan
from figreel.rendering.stages.opening import open_stage


def story(draw, **members):
    return type("Tale", (Story,), {"draw": lambda self, fig, style: draw(fig), **members})()


def pictures(scene, positions, **options):
    plan = Plan.of(scene, Options.of({"size": 320, "fps": 10} | options))
    with open_stage(plan) as stage:
        return [np.array(stage.picture(plan.timeline.cue(at)))[..., :3] for at in positions]


def red_x(picture):
    """Where the red dot is, as a share of the width."""
    is_red = (picture[..., 0] > 200) & (picture[..., 1] < 60)
    return (np.nonzero(is_red)[1].mean() + 0.5) / picture.shape[1]


def red_dot(fig):
    ax = fig.add_axes((0, 0, 1, 1), xlim=(0, 1), ylim=(0, 1))
    return ax.plot([0.1], [0.5], "o", color="red", markersize=20)[0]


def test_a_timeline_passes_waypoints_at_a_steady_speed():
    timeline = Timeline.steps([0, *(Step(n, stop=False) for n in (1, 2, 3)), 4], move=1)
    assert [cue.position for cue in timeline.rests] == [0, 4]
    assert timeline.duration == 6
    middle = [cue.position for cue in timeline.cues(10) if 1 <= cue.position <= 3]
    assert np.diff(middle) == pytest.approx([0.1] * 20)


def test_a_waypoint_may_lie_beyond_the_stops():
    timeline = Timeline.steps([0, Step(5, stop=False), 1])
    assert timeline.cue(4).step == 1
    assert max(cue.position for cue in timeline.cues(30)) == pytest.approx(5)


def test_a_story_takes_a_function_as_its_easing():
    def draw(fig):
        fig.add_subplot()
        yield
        yield

    assert story(draw, easing=lambda t: t**3).timeline.legs[1].position(0.5) == 1.125


def test_during_as_the_first_step():
    def draw(fig):
        dot = red_dot(fig)
        yield Step(during=lambda share: dot.set_xdata([0.1 + 0.8 * share]))

    found = [red_x(picture) for picture in pictures(story(draw), [0, 0.37, 1], at=0.37)]
    assert found == pytest.approx([0.1, 0.396, 0.9], abs=0.004)


def test_during_with_other_changes_in_the_same_step():
    def draw(fig):
        dot = red_dot(fig)
        yield
        dot.axes.axhspan(0, 0.2, color="blue")
        yield Step(during=lambda share: dot.set_xdata([0.1 + 0.8 * share**2]))

    start, middle, end = pictures(story(draw), [1, 1.5, 2])
    assert red_x(middle) == pytest.approx(0.3, abs=0.004)
    assert start[-10, 50, 0] > middle[-10, 50, 0] > end[-10, 50, 0]


@pytest.mark.parametrize("change", ["recolour", "remove"])
def test_what_changes_beside_a_pan_follows_it(change):
    def draw(fig):
        dot = red_dot(fig)
        dot.set_xdata([0.9])
        yield
        if change == "remove":
            dot.remove()
        else:
            dot.set_color("#f00010")
        yield Step(during=lambda share: fig.axes[0].set_xlim(share, 1 + share))

    (picture,) = pictures(story(draw), [1.2], at=1.2)
    columns = np.nonzero(picture[..., 0].astype(int) - picture[..., 1] > 40)[1]
    assert (columns.mean() + 0.5) / 320 == pytest.approx(0.7, abs=0.004)


def test_what_during_moves_does_not_lag_while_it_is_dimmed():
    def draw(fig):
        dot = red_dot(fig)
        band = dot.axes.axhspan(0, 0.2, color="blue")
        yield
        highlight(band)
        yield Step(during=lambda share: dot.set_xdata([0.1 + 0.8 * share]))

    (picture,) = pictures(story(draw), [1.2], at=1.2)
    assert red_x(picture) == pytest.approx(0.26, abs=0.004)


def test_during_may_give_new_keys():
    def draw(fig):
        dot = red_dot(fig)
        motion(dot, keys=["a"])
        yield

        def split(share):
            dot.set_data([0.1, 0.1 + 0.8 * share], [0.3, 0.7])
            motion(dot, keys=["a", "b"])

        yield Step(during=split)

    assert red_x(*pictures(story(draw), [2])) == pytest.approx(0.5, abs=0.004)


def test_a_timeline_of_its_own_is_refused():
    with pytest.raises(figreel.UsageError, match="its yields make its timeline"):
        story(simulation, timeline=Timeline.steps([1, 2]))


def simulation(fig):
    dot, ticks = red_dot(fig), []

    def tick(share):
        ticks.append(share)
        dot.set_xdata([0.1 + 0.02 * len(ticks)])

    yield
    while len(ticks) < 20:
        yield Step(during=tick)
    yield f"{len(ticks)} ticks"


@pytest.mark.parametrize("captions", [False, True])
def test_a_simulation_may_decide_steps_and_captions(captions):
    plan = Plan.of(story(simulation), Options.of({"fps": 10, "captions": captions, "size": 320}))
    with open_stage(plan):
        assert [leg.caption for leg in plan.timeline.legs] == ["", "", "", "22 ticks"]


def test_a_simulation_is_shown_where_it_is_whatever_the_still():
    for at in (None, 1.37):
        middle, end = pictures(story(simulation), [1.5, 4], at=at)
        assert [red_x(middle), red_x(end)] == pytest.approx([0.22, 0.54], abs=0.004)


def test_highlight_dims_the_rest_for_one_step():
    def draw(fig):
        dot = red_dot(fig)
        dot.axes.axhspan(0, 0.2, color="blue")
        yield
        highlight(dot)
        yield
        yield

    before, middle, during, after = pictures(story(draw), [1, 1.5, 2, 3])
    assert before[-10, 50, 0] < middle[-10, 50, 0] < during[-10, 50, 0]
    assert red_x(during) == pytest.approx(0.1, abs=0.004)
    assert np.array_equal(before, after)


def cleared_axes(fig):
    ax = fig.add_subplot()
    ax.plot([0, 1])
    yield
    ax.clear()
    ax.plot([0, 90000])
    ax.set(title="Title", ylabel="height")
    yield


def cleared_figure(fig):
    for top in (90000, 1):
        fig.clear()
        for ax in fig.subplots(1, 2):
            ax.plot([0, top])
        yield


def colour_bars(fig):
    for top in (1, 90000):
        fig.clear()
        fig.colorbar(fig.add_subplot().pcolormesh([[0, top]]), label="heat")
        yield


def later_suptitle(fig):
    fig.add_subplot().plot([0, 1])
    yield
    fig.suptitle("Title")
    yield


def legend_for_one_step(fig):
    fig.add_subplot().plot([0, 1], label="a line")
    yield
    legend = fig.legend(loc="outside right upper")
    yield
    legend.remove()
    fig.axes[0].set(ylim=(0, 90000), title="Title")
    yield


def equal_aspect(fig):
    ax = fig.add_subplot(aspect="equal", xlim=(0, 1), ylim=(0, 1))
    yield
    ax.set(xlim=(0, 9000), ylim=(0, 9000), title="Title")
    yield


def image_with_colour_bar(fig):
    ax = fig.add_subplot()
    image = ax.imshow([[0, 1], [1, 0]])
    fig.colorbar(image)
    yield
    image.set_clim(0, 90000)
    ax.set_title("Title")
    yield


def drawn(scene, at, **options):
    figure = scene.figure(size=480, at=at, **options)
    FigureCanvasAgg(figure).draw()
    return figure


@pytest.mark.parametrize(
    "draw",
    [
        *(cleared_axes, cleared_figure, colour_bars, later_suptitle),
        *(legend_for_one_step, equal_aspect, image_with_colour_bar),
    ],
)
def test_layout_holds_still_and_leaves_room(draw):
    scene = story(draw)
    figures = [drawn(scene, rest.position) for rest in scene.timeline.rests]
    for figure in figures:
        for ax, first in zip(figure.axes, figures[0].axes, strict=True):
            assert ax.bbox.extents == pytest.approx(first.bbox.extents, abs=0.01)
            box = ax.get_tightbbox()
            assert (box.p0 > -1).all() and (box.p1 < figure.bbox.p1 + 1).all()
            for other in [*figure.texts, *figure.legends]:
                assert not box.overlaps(other.get_window_extent())


def test_layout_holds_still_when_the_settings_name_an_engine(write):
    style = str(write("auto.mplstyle", "figure.constrained_layout.use: True"))
    first, second = (drawn(story(cleared_axes), at, style=style).axes[0].bbox for at in (1, 2))
    assert first.extents == pytest.approx(second.extents)


def test_layout_glides_when_the_panels_change():
    def draw(fig):
        for count in (1, 2):
            fig.clear()
            fig.add_subplot(1, count, 1, facecolor="red")
            yield

    centres = [red_x(picture) for picture in pictures(story(draw), [1, 1.4, 1.6, 2])]
    assert (np.diff(centres) < -0.01).all()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("motion(dots, keys='aab'.split('a'))", "must all differ"),
        ("motion(dots, keys=[1, 2])", "2 keys for 3 points"),
        ("motion(dots, keys=3)", "keys must be a list"),
        ("motion(dots, keys=[[1], [2], [3]])", "Each key"),
        ("motion(dots, keys=[1, 2, 3]); dots.set_offsets([[0, 0]])", "no longer fit"),
        ("motion(Figure().add_subplot().plot([1]))", "another figure"),
        ("highlight(Figure().add_subplot())", "another figure"),
        ("motion(dots, origin=Figure().text(0, 0, 'a'))", "another figure"),
        ("motion(dots, enter='fdae')", "Did you mean 'fade'"),
        ("motion(dots, delay=0.6, stagger=0.6)", "less than 1"),
        ("motion(dots, delay=-1)", "delay"),
        ("motion(dots, count=True)", "count is for text"),
        ("highlight('dots')", "Expected artists"),
        ("yield 3", "not int"),
        ("yield Step('Hello')", "caption="),
        ("yield Step(during=3)", "during must be a function"),
        ("yield Step(during=lambda: None)", "during must"),
        ("yield Step(1); yield Step(1)", "must rise"),
    ],
)
def test_a_wrong_hint_names_its_line(write, cli, line, cause):
    source = f"""\
        from matplotlib.figure import Figure
        from figreel import Step, Story, highlight, motion
        class Tale(Story):
            def draw(self, fig, style):
                dots = fig.add_subplot().scatter([1, 2, 3], [1, 2, 3])
                {line}
                yield
    """
    write("scenes/tale.py", source)
    done = cli("tale", "-f", "png", "--size", 200)
    assert done.status != 0
    assert cause in done.err and f"tale.py:6: {line}" in done.err


def test_a_story_without_yield_names_its_draw():
    with pytest.raises(figreel.SceneError, match=r"(?s)never reaches a `yield`.*steps.py:\d+"):
        story(lambda fig: None).figure()
