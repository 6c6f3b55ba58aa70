import dataclasses
import itertools
import re

import matplotlib as mpl
import numpy as np
import pytest
from colorspacious import cspace_convert, deltaE
from matplotlib.colors import to_rgb
from support import ROOT, Block

from figreel import UsageError, load_style
from figreel.authoring.colors import contrast

STYLES = ("lesson", "slides", "dark", "print")


@pytest.mark.parametrize("name", STYLES)
@pytest.mark.parametrize("deficiency", ["protanomaly", "deuteranomaly", "tritanomaly"])
def test_colours_stay_apart_for_the_colour_blind(name, deficiency):
    style = load_style(name)
    colors = [style.ink, style.accent, style.second, style.muted, style.background]
    vision = {"name": "sRGB1+CVD", "cvd_type": deficiency, "severity": 100}
    rgb = [to_rgb(color) for color in (*colors, *style.extra_colors)]
    seen = cspace_convert(rgb, vision, "sRGB1").clip(0, 1)
    assert min(deltaE(a, b) for a, b in itertools.combinations(seen, 2)) > 10


@pytest.mark.parametrize("name", STYLES)
def test_every_role_can_be_read_on_the_background(name):
    style = load_style(name)
    for color in (style.ink, style.accent, style.second, style.muted):
        assert contrast(color, style.background) >= 3
        assert contrast(style.readable(color), style.background) >= 4.5


def test_printed_series_differ_by_more_than_colour():
    looks = [load_style("print").series(index) for index in range(5)]
    assert (
        len({look["linestyle"] for look in looks}) == len({look["marker"] for look in looks}) == 5
    )


def test_no_scene_names_a_colour():
    named = re.compile(r"""["'](#[0-9a-fA-F]{3,8}|white|black|gr[ae]y|red|blue|[kw]|C\d)["']""")
    for file in (ROOT / "scenes").rglob("*.py"):
        assert not named.search(file.read_text("utf-8")), file


def test_styles_are_frozen():
    style = load_style("lesson")
    with pytest.raises(dataclasses.FrozenInstanceError):
        style.ink = "red"
    with pytest.raises(TypeError):
        style.rc["font.size"] = 3


def test_a_users_style_may_derive_from_the_one_it_shadows(write):
    write(
        "styles/lesson.py",
        "from figreel import load_style\n"
        "style = load_style('lesson').derive(accent='#112233', rc={'font.size': 9})",
    )
    style = load_style("lesson")
    assert (style.accent, style.ink) == ("#112233", "#1f2a44")
    assert (style.settings["font.size"], style.settings["lines.linewidth"]) == (9, 1.8)


def test_an_mplstyle_file_gives_the_roles(write):
    write(
        "styles/house.mplstyle",
        "axes.prop_cycle: cycler(color=['008000', 'ff00ff'])\n"
        "figure.facecolor: ffffee\nfont.size: 13",
    )
    style = load_style("house")
    assert (style.second, style.accent, style.background) == ("#008000", "#ff00ff", "#ffffee")
    assert Block().figure(style="styles/house.mplstyle").axes[0].xaxis.label.get_size() == 13


def test_a_style_brings_its_font_from_beside_it(write, tmp_path):
    write(
        "styles/serif.py",
        "from figreel import load_style\nstyle = load_style('lesson').derive(font='own.ttf')",
    )
    font = mpl.font_manager.findfont("DejaVu Serif")
    (tmp_path / "styles/own.ttf").write_bytes(open(font, "rb").read())  # noqa: SIM115
    label = Block().figure(style="serif").axes[0].xaxis.label
    assert mpl.font_manager.findfont(label.get_fontproperties()).endswith("own.ttf")


def test_a_physical_width_is_real_and_keeps_text_legible():
    figure = Block().figure(size="8.5cm")
    assert figure.get_figwidth() == pytest.approx(8.5 / 2.54)
    assert figure.axes[0].xaxis.label.get_size() == pytest.approx(7)


def test_text_scales_with_the_size():
    small, large = (
        Block().figure(size=size).axes[0].xaxis.label.get_window_extent() for size in (700, 2800)
    )
    assert np.isclose(large.width / small.width, 4, rtol=0.05)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"ink": "navvy"}, "must be a colour"),
        ({"acent": "red"}, "Did you mean 'accent'"),
        ({"rc": {"font.sise": 3}}, "Did you mean 'font.size'"),
        ({"font": "missing.ttf"}, "Cannot read the font"),
    ],
)
def test_bad_styles(changes, message):
    with pytest.raises(UsageError, match=message):
        Block().figure(style=load_style("lesson").derive(**changes))
