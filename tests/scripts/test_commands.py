"""An unedited script works wherever a scene's name does."""

import io
import json
from pathlib import Path

import pytest
from PIL import Image
from pptx import Presentation

import figreel
from figreel.preview.session import Session
from figreel.rendering.options import Options
from figreel.rendering.render import as_scene

RED = (255, 0, 0)
ENDLESS = """
import matplotlib.pyplot as plt
from matplotlib.animation import FuncAnimation
fig, ax = plt.subplots(figsize=(2, 1))
(line,) = ax.plot([0, 1])
clip = FuncAnimation(fig, lambda n: line.set_ydata([0, n / 9]), cache_frame_data=False)
plt.show()
"""


def figures(count, top=2):
    return f"""
import matplotlib.pyplot as plt
for number in range({count}):
    plt.figure(figsize=(2 + number, 2), facecolor="red")
    plt.plot([0, {top}, 1])
plt.show()
"""


def written(folder="output"):
    return sorted(path.name for path in Path(folder).iterdir() if path.suffix != ".json")


def size(path):
    with Image.open(path) as image:
        return image.size


def corner(file):
    with Image.open(file) as image:
        return image.convert("RGB").getpixel((0, 0))


def slide_colors(file):
    shapes = [shape for slide in Presentation(file).slides for shape in slide.shapes]
    return [corner(io.BytesIO(shape.image.blob)) for shape in shapes if hasattr(shape, "image")]


def test_scripts_with_one_stem_get_different_files(cli, write):
    write("a/hist.py", figures(1))
    write("b/hist.py", figures(2))
    assert cli("a/hist.py", "b/hist.py", "a/hist.py").status == 0
    assert written() == ["a-hist.png", "b-hist-1.png", "b-hist-2.png"]
    assert size("output/a-hist.png") == (200, 200)


def test_a_numbered_figure_does_not_replace_another_script(cli, write):
    write("hist.py", figures(2))
    write("hist-1.py", figures(1))
    assert "would both write" in cli("hist.py", "hist-1.py").err


def test_one_figure_keeps_its_number_and_spares_the_others(cli, write):
    write("hist.py", figures(2))
    cli("hist.py")
    assert cli("--figure", 2, "hist.py", "-f", "svg").status == 0
    assert written() == ["hist-1.png", "hist-2.png", "hist-2.svg"]
    write("hist.py", figures(1))
    cli("hist.py")
    assert written() == ["hist.png"]


def test_an_endless_animation_takes_seconds(cli, write):
    write("spin.py", ENDLESS)
    assert "seconds" in cli("spin.py").err
    assert cli("spin.py", "--seconds", 1, "-f", "gif").status == 0
    assert written() == ["spin.gif"]


def test_a_broken_script_leaves_the_others_going(cli, write):
    write("bad.py", "1 / 0\n")
    write("good.py", figures(1))
    result = cli("bad.py", "good.py")
    assert result.status == 1 and "bad.py:1" in result.err
    assert written() == ["good.png"]
    assert "Did you mean 'good.py'" in cli("goood.py").err


@pytest.mark.parametrize("words", [["hist.py"], ["build"]])
def test_fewer_figures_leave_no_stale_files(words, cli, write):
    if words == ["build"]:
        write("figreel.toml", '[assets.hist]\nscript = "hist.py"\n')
    write("hist-9.py", figures(1))
    cli("hist-9.py")
    write("hist.py", figures(3))
    cli(*words)
    Path("output/hist-3.png").write_bytes(b"edited")
    write("hist.py", figures(1))
    assert cli(*words).status == 0
    assert written() == ["hist-3.png", "hist-9.png", "hist.png"]


def test_an_asset_picks_a_figure_and_describes_it(cli, write):
    write("old/hist.py", figures(2))
    write(
        "figreel.toml",
        """
        [assets.heights]
        script = "old/hist.py"
        figure = 2
        title = "Heights"
        caption = "Most are tall."
        alt_text = "A peak."
        [decks.talk]
        file = "talk.pptx"
        scenes = ["heights", "old/hist.py"]
        """,
    )
    assert cli("build", "-j", 1).status == 0
    assert written() == ["heights.png"] and size("output/heights.png") == (300, 200)
    entry = json.loads(Path("output/manifest.json").read_text())["files"]["heights.png"]
    assert entry["alt_text"] == "A peak."
    slide = Presentation("talk.pptx").slides[0]
    assert slide.shapes.title.text == "Heights"
    assert slide.notes_slide.notes_text_frame.text == "Most are tall."
    assert slide_colors("talk.pptx") == [RED] * 3
    assert cli("build", "--check").status == 0


@pytest.mark.parametrize(
    ("keys", "named"),
    [
        ('script = "no.py"', "assets.a.script"),
        ("script = 3", "assets.a.script"),
        ('script = "hist.py"\nscene = "data"', "not both"),
        ('script = "hist.py"\nfigure = 0', "assets.a.figure"),
        ('script = "hist.py"\nparameters = { n = 1 }', "assets.a.parameters"),
        ('scene = "data"\ntitle = "T"', "assets.a.title"),
    ],
)
def test_a_wrong_key_is_named(keys, named, cli, write):
    write("hist.py", figures(1))
    write("figreel.toml", f"[assets.a]\n{keys}\n")
    result = cli("build")
    assert result.status == 2 and named in result.err


def test_defaults_count_as_asked_for(cli, write):
    write("plain.py", "import matplotlib.pyplot as plt\nplt.plot([1, 2])\n")
    write(
        "figreel.toml",
        """
        defaults = { style = "dark", size = "400x300" }
        assets.a.script = "plain.py"
        decks.talk = { file = "talk.pptx", scenes = ["plain.py"] }
        """,
    )
    assert cli("build", "-j", 1).status == 0
    assert size("output/a.png") == (400, 300)
    assert max(corner("output/a.png")) < 100 and max(*slide_colors("talk.pptx")) < 100


def test_a_deck_keeps_the_look_unless_a_style_is_asked_for(cli, write):
    write(
        "plain.py",
        "import matplotlib.pyplot as plt\nplt.style.use('dark_background')\nplt.plot([1])",
    )
    assert cli("deck", "plain.py", "-o", "own.pptx").status == 0
    assert slide_colors("own.pptx") == [(0, 0, 0)]
    write("plain.py", "import matplotlib.pyplot as plt\nplt.plot([1, 2])\n")
    assert slide_colors(figreel.deck([Path("plain.py")], "own.pptx")) == [(255, 255, 255)]
    assert max(*slide_colors(figreel.deck("plain.py", "dark.pptx", style="dark"))) < 100


def test_a_slide_is_sharp_and_keeps_the_shape(write):
    write("hist.py", figures(1))
    (slide,) = Presentation(figreel.deck("hist.py", "talk.pptx")).slides
    assert [shape.image.size for shape in slide.shapes if hasattr(shape, "image")] == [(1440, 1440)]


def test_a_script_does_not_replace_the_asset_of_its_name(cli, write):
    write("hist.py", figures(1))
    write("figreel.toml", '[assets.hist]\nscript = "hist.py"\nsize = 400\n')
    cli("build")
    assert "trial" in cli("hist.py").err
    assert cli("build", "--check").status == 0


def test_build_notices_the_script_its_modules_and_its_data(cli, write):
    script = """
        import matplotlib.pyplot as plt
        import tools
        plt.figure(figsize=(2, 1))
        plt.plot([0, tools.TOP, float(open(tools.NAME + ".txt").read())])
        plt.savefig("hist.png")
        """
    files = {"old/hist.py": script, "old/tools.py": "TOP, NAME = 1, 'top'\n", "old/top.txt": "1"}
    for name, text in files.items():
        write(name, text)
    assets = 'assets.hist.script = "old/hist.py"\nassets.again.script = "old/hist.py"\n'
    write("figreel.toml", assets)
    assert cli("build", "-j", 1).status == 0
    write("old/unrelated.py", "")
    write("old/hist.png", "what running it with Python leaves")
    assert cli("build", "--check").out == "All 2 up to date.\n"
    for name, text in files.items():
        before = Path("output/hist.png").read_bytes()
        write(name, text.replace("1", "3"))
        assert cli("build", "--check").out.count(f"{name} changed") == 2
        assert cli("build", "-j", 1).status == 0
        assert Path("output/hist.png").read_bytes() != before
        assert cli("build", "--check").status == 0


def test_checks_cover_each_figure(cli, write):
    write("old/hist.py", figures(3))
    assert cli("approve", "old/hist.py").status == 0
    assert written("tests/baselines") == [f"old.hist.py-{n}.zip" for n in (1, 2, 3)]
    assert cli("check", "old/hist.py", "--figure", 2).out == "old.hist.py-2: ok\n"
    assert "old.hist.py-3" in cli("lint", "old/hist.py").out
    assert list(json.loads(cli("facts", "old/hist.py", "--json").out))[-1] == "hist-3"
    write("old/hist.py", figures(2))
    result = cli("check", "old/hist.py")
    assert result.status == 1 and "old.hist.py-3 was approved" in result.err
    cli("approve", "old/hist.py")
    assert cli("check", "old/hist.py").status == 0
    write("old/hist.py", figures(2, top=3))
    assert cli("check", "old/hist.py").status == 1


def test_python_takes_a_script(write):
    path = write("old/hist.py", figures(2))
    assert [each.name for each in figreel.render("old/hist.py")] == ["hist-1.png", "hist-2.png"]
    (picked,) = figreel.render(path, figure=2, name="wide")
    assert picked.name == "wide.png" and size(picked) == (300, 200)
    with pytest.raises(figreel.UsageError, match="makes 2 figures"):
        as_scene("old/hist.py", Options())


def test_the_fixture_takes_a_script(write, figreel_check, request, tmp_path, monkeypatch):
    path = write("hist.py", figures(1))
    name = str(tmp_path.name)
    monkeypatch.setattr("figreel.checks.regression.baseline_path", lambda *_: tmp_path / "a.zip")
    with monkeypatch.context() as approving:
        approving.setattr(request.config.option, "figreel_approve", True)
        figreel_check(str(path), name=name)
    figreel_check(str(path), name=name)
    write("hist.py", figures(1, top=3))
    with pytest.raises(pytest.fail.Exception, match="figreel-approve"):
        figreel_check(str(path), name=name, out=tmp_path)


def test_the_preview_picks_a_figure_and_reloads(write, tmp_path):
    write("old/hist.py", "1 / 0\n")
    session = Session(tmp_path, "old/hist.py", {}, {})
    assert "ZeroDivisionError" in session.describe({}, None)["error"]
    write("old/hist.py", figures(2))
    assert session.reload_if_changed()
    shown = session.describe({}, None)
    assert shown["size"] == [200, 200]
    second = session.describe({"figure": "2"}, shown["style"])
    assert second["size"] == [300, 200] and second["command"] == "figreel old/hist.py --figure 2"
    assert not session.reload_if_changed()
    Path("old/hist.py").unlink()
    assert session.reload_if_changed() and "no script" in session.describe({}, None)["error"]
    write("old/hist.py", figures(2, top=30))
    assert session.reload_if_changed()
    session.close()
