import io
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib import colors, dates, font_manager, scale, units
from support import Block, read_picture

from figreel import load_scene, render
from figreel.rendering.job import Job
from figreel.rendering.options import Options
from figreel.rendering.plan import Plan
from figreel.rendering.stages.opening import open_stage
from figreel.rendering.workers.pool import Pool

SCENE = """
import matplotlib as mpl
import matplotlib.dates
from figreel import AnimatedScene, Timeline
{top}
class {name}(AnimatedScene):
    timeline = Timeline.steps([0, 1], hold=0.1, move=0)
    def draw(self, fig, style):
        {draw}
        patch = fig.add_artist(mpl.patches.Rectangle((0, 0), 1, 1))
        def update(position):
            {update}
            patch.set_color({color})
        return update
"""
RECOLOR = "mpl.colors.get_named_colors_mapping()['b'] = (0.0, 1.0, 0.0)"
REGISTER = "mpl.colormaps.register(mpl.colors.ListedColormap([{!r}]), name='house')"
GREEN, BLUE = (0, 255, 0), (0, 0, 255)


@pytest.fixture
def scene_file(write):
    def scene_file(name, top="", draw="", update="", color="'b'"):
        text = SCENE.format(name=name.title(), top=top, draw=draw, update=update, color=color)
        write(f"scenes/{name}.py", text)

    return scene_file


def color_of(name, **options):
    (path,) = render(name, formats="png", size=128, **options)
    return tuple(read_picture(path)[20, 20, :3])


def process_state():
    return (
        repr({key: value for key, value in dict.items(mpl.rcParams) if key != "backend"}),
        list(mpl.rcParamsDefault["font.sans-serif"]),
        dict(colors.get_named_colors_mapping()),
        list(mpl.colormaps),
        list(mpl.color_sequences),
        dict(units.registry),
        scale.get_scale_names(),
        len(font_manager.fontManager.ttflist),
        dates.get_epoch(),
    )


@pytest.mark.parametrize("where", ["top", "draw", "update"])
def test_a_colour_code_changes_for_its_own_scene_only(scene_file, where):
    scene_file("loud", **{where: RECOLOR})
    scene_file("quiet")
    assert [color_of(name) for name in ("loud", "quiet", "loud")] == [GREEN, BLUE, GREEN]
    figure, saved = load_scene("loud")().figure(size=128), io.BytesIO()
    assert colors.to_rgb("b") == (0, 0, 1)
    figure.savefig(saved)
    assert tuple(read_picture(saved)[20, 20, :3]) == GREEN


@pytest.mark.parametrize("where", ["top", "draw"])
@pytest.mark.parametrize(
    "code",
    [
        "mpl.rcParams['lines.linewidth'] = 9",
        "mpl.rcParams['font.sans-serif'].insert(0, 'DejaVu Serif')",
        REGISTER.format("red"),
        "mpl.color_sequences.register('house', ['red'])",
        "mpl.units.registry[complex] = mpl.units.ConversionInterface()",
        "mpl.scale.register_scale(type('S', (mpl.scale.LogScale,), {'name': 'house'}))",
        "mpl.font_manager.fontManager.addfont(mpl.font_manager.findfont('DejaVu Serif'))",
        "mpl.dates.set_epoch('0000-12-31')",
    ],
)
@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
def test_nothing_reaches_the_caller(scene_file, where, code):
    scene_file("loud", **{where: code})
    before = process_state()
    color_of("loud")
    color_of("loud")
    assert process_state() == before


def test_the_callers_colour_codes_do_not_reach_a_scene(scene_file, monkeypatch):
    scene_file("quiet")
    monkeypatch.setitem(colors.get_named_colors_mapping(), "b", (1, 0, 0))
    assert color_of("quiet") == BLUE
    assert colors.to_rgb("b") == (1, 0, 0)


def test_a_scene_keeps_a_colour_code_that_the_caller_has_too(scene_file, monkeypatch):
    scene_file("loud", top=RECOLOR)
    monkeypatch.setitem(colors.get_named_colors_mapping(), "b", (0.0, 1.0, 0.0))
    assert color_of("loud") == GREEN


def test_a_worker_gives_each_scene_its_own_colours(scene_file):
    scene_file("loud", top=RECOLOR)
    scene_file("quiet")
    options = Options.of({"formats": "png", "size": 128})
    renders = [Job(load_scene(name)(), options) for name in ("loud", "quiet")]
    with Pool(1) as pool:
        paths = [pool.submit(Job.run, each).result()[0] for each in renders]
    assert [tuple(read_picture(path)[20, 20, :3]) for path in paths] == [GREEN, BLUE]


def test_a_helper_counts_for_every_scene_that_imports_it(scene_file, write):
    write("scenes/_theme.py", f"import matplotlib as mpl\n{RECOLOR}")
    write("scenes/_parts.py", "from . import _theme\nWIDTH = 1")
    scene_file("first", top="from . import _theme")
    scene_file("second", top="from ._parts import WIDTH")
    scene_file("quiet")
    assert [color_of(name) for name in ("first", "second", "quiet")] == [GREEN, GREEN, BLUE]


def test_two_files_can_register_one_name(scene_file):
    for name in ("lime", "blue"):
        scene_file(name, top=REGISTER.format(name), color="mpl.colormaps['house'](0)")
    assert [color_of(name) for name in ("lime", "blue", "lime")] == [GREEN, BLUE, GREEN]


def test_facts_can_use_what_the_file_registered(write):
    text = SCENE.format(name="Told", top=REGISTER.format("lime"), draw="", update="", color="'b'")
    write("scenes/told.py", text + "    def facts(self): return {'N': mpl.colormaps['house'].N}")
    assert load_scene("told")().facts() == {"N": 1}
    assert "house" not in mpl.colormaps


def test_a_style_keeps_the_names_that_its_file_registers(scene_file, write):
    write(
        "styles/house.py",
        f"""
        import matplotlib as mpl
        from figreel import load_style
        mpl.colors.get_named_colors_mapping()["brand"] = "#00ff00"
        {REGISTER.format("blue")}
        style = load_style("lesson").derive(accent="brand", cmap="house")
        """,
    )
    scene_file("accent", color="style.accent")
    scene_file("mapped", color="mpl.colormaps.get_cmap(None)(0)")
    assert [color_of(name, style="house") for name in ("accent", "mapped")] == [GREEN, BLUE]
    assert not colors.is_color_like("brand")


def test_seaborn_in_one_file_changes_no_other(scene_file):
    pytest.importorskip("seaborn")
    scene_file("themed", draw="import seaborn as sns; sns.set_theme()")
    scene_file("rocket", top="import seaborn", color="mpl.colormaps['rocket'](0)")
    scene_file("quiet")
    code = "import figreel\nfor name in 'themed', 'rocket', 'quiet':\n"
    code += "    figreel.render(name, formats='png', size=128)"
    subprocess.run([sys.executable, "-c", code], check=True)
    drawn = [read_picture(Path(f"output/{name}.png"))[20, 20, :3] for name in ("themed", "quiet")]
    assert np.array_equal(drawn, [(76, 114, 176), BLUE])


def test_renders_in_threads_are_the_same_as_alone():
    def files(style, out):
        paths = render(Block(), formats="png,svg,gif", size=200, style=style, out=f"{out}/{style}")
        return [path.read_bytes() for path in paths]

    styles = ["dark", "print", "slides"]
    alone, before = [files(style, "alone") for style in styles], process_state()
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(files, styles, ["together"] * 3)) == alone
    assert process_state() == before


def test_an_idle_stage_holds_neither_its_style_nor_other_threads():
    before = process_state()
    with open_stage(Plan.of(Block(), Options.of({"style": "dark", "size": 128}))):
        assert process_state() == before
        other = threading.Thread(target=Block().figure, kwargs={"size": 128}, daemon=True)
        other.start()
        other.join(60)
        assert not other.is_alive()
