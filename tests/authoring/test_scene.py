import dataclasses
import io
from pathlib import Path
from typing import Literal

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.animation import FuncAnimation
from support import Block, read_picture

import figreel
from figreel import Scene, UsageError, param
from figreel.authoring.scene import member


class PCAPlot2D(Scene):
    count: int = param(default=3, min=1)
    gain: float | None = None
    kind: Literal["dots", "bars"] = "dots"
    degrees: tuple[int, ...] = (1, 2)
    source: Path | None = None
    grid: bool = False


def test_text_becomes_the_declared_type():
    scene = PCAPlot2D(count="5", gain="1e-3", degrees="3, 4", source="a.csv", grid="true")
    assert dataclasses.astuple(scene) == (5, 0.001, "dots", (3, 4), Path("a.csv"), True)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"count": 0}, "count must be at least 1, not 0"),
        ({"count": 2.5}, "count must be a whole number, not 2.5"),
        ({"count": True}, "whole number"),
        ({"count": None}, "whole number"),
        ({"gain": float("nan")}, "gain must be a finite number"),
        ({"kind": "bar"}, "Did you mean 'bars'"),
        ({"degrees": "1,x"}, "separated by commas"),
        ({"cout": 1}, "Did you mean 'count'"),
    ],
)
def test_bad_parameters(given, message):
    with pytest.raises(UsageError, match=message):
        PCAPlot2D(**given)


def test_scenes_are_frozen_and_keyword_only():
    with pytest.raises(dataclasses.FrozenInstanceError):
        PCAPlot2D().count = 4
    with pytest.raises(TypeError):
        PCAPlot2D(4)


def test_name_title_and_alt_text_have_defaults():
    assert (PCAPlot2D.name, PCAPlot2D().alt_text()) == ("pca-plot2-d", "Pca plot2 d")
    assert Block().alt_text() == "A block of the accent colour slides to the right."


def test_built_in_names_are_refused():
    with pytest.raises(UsageError, match="every scene's own 'draw'"):
        type("Lottery", (Scene,), {"__annotations__": {"draw": int}})
    with pytest.raises(UsageError, match="which is a command"):
        type("Build", (Scene,), {})


@pytest.mark.parametrize("later", [lambda scene: "figreel's", property(lambda scene: "figreel's")])
@pytest.mark.parametrize("default", [None, "plain", "param"])
def test_a_field_may_be_named_like_a_member_of_a_later_release(monkeypatch, later, default):
    monkeypatch.setattr(Scene, "narration", later, raising=False)
    body = {"__annotations__": {"narration": str}}
    if default:
        body["narration"] = param(default=default) if default == "param" else default
    talk = type("Talk", (Scene,), body)
    assert talk(narration="mine").narration == "mine"
    if default:
        assert talk().narration == default
    else:
        with pytest.raises(UsageError, match="needs a value for --narration"):
            talk()
    found = member(talk(narration="mine"), "narration")
    assert (found if isinstance(later, property) else found()) == "figreel's"


def test_a_figure_keeps_its_style_and_leaks_none():
    before = dict(mpl.rcParams)
    figure = Block().figure(at=1, style="dark", size=400)
    (expected,) = figreel.render(Block(), formats="png", at=1, style="dark", size=400)
    assert dict(mpl.rcParams) == before
    saved = io.BytesIO()
    with mpl.rc_context({"font.sans-serif": ["DejaVu Serif"], "savefig.facecolor": "red"}):
        figure.savefig(saved)
    assert np.array_equal(read_picture(saved), read_picture(expected))


def test_an_animation_is_real_and_gives_the_rendered_frames(tmp_path):
    animation = Block().animation(size=320, fps=10)
    assert type(animation) is FuncAnimation
    assert animation.to_jshtml().count("data:image/png") == 12
    animation.save("saved/%04d.png", writer="figreel")
    rendered = figreel.render(Block(), formats="frames", size=320, fps=10)
    saved = sorted(tmp_path.glob("saved/*"))
    assert len(saved) == 12
    for pair in zip(saved, rendered, strict=True):
        assert np.array_equal(*map(read_picture, pair))


def test_an_animation_can_belong_to_pyplot():
    import matplotlib.pyplot as plt

    animation = Block().animation(pyplot=True, size=320, fps=5)
    animation.save("clip.gif", writer="pillow")
    assert plt.gcf().axes[0].get_xlabel() == "place"
    plt.close("all")


@pytest.mark.parametrize(("size", "shape"), [("900x900", (3, 1)), ("720p", (1, 3))])
def test_panels_follow_the_shape(size, shape):
    figure = figreel.load_scene("three-degree-fit")().figure(size=size)
    assert figure.axes[0].get_gridspec().get_geometry() == shape
