"""What `approve`, `check` and `lint` reach: words, variants, decks and stray baselines."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from figreel._support.files import zip_bytes
from figreel.checks import regression
from figreel.checks.baseline import read_baseline
from figreel.project.mounting import forget_projects
from figreel.rendering.options import Options
from figreel.rendering.render import as_scene

BASELINES = Path("tests/baselines")
SCENES = """
from pathlib import Path

from figreel import AnimatedScene, Scene, Timeline


class Line(Scene):
    title = "A line"
    top: float = 2
    label: str = "x"
    file: Path | None = None

    def alt_text(self):
        return "It rises."

    def notes(self):
        return ["Two rows were left out."] if self.top == 7 else []

    def draw(self, fig, style):
        top = float(self.file.read_text()) if self.file else self.top
        fig.add_subplot(xlabel=self.label).plot([0, 1, top], color=style.accent)


class Slide(AnimatedScene):
    @property
    def timeline(self):
        return Timeline.steps([0, 1], hold=0.2, move=0.2)

    def draw(self, fig, style):
        return fig.add_subplot(xlim=(0, 2)).bar(0, 1)[0].set_x
"""
CONFIG = """
[defaults]
size = 128
fps = 5

[assets.line]
[assets.slide]
at = 1

[decks.talk]
file = "talk.html"
scenes = ["line", "slide"]
size = "256x144"
"""
CRASH = """
from figreel import Scene

class Crash(Scene):
    def draw(self, fig, style):
        fig.add_subplot()
"""
SCRIPT = """
import matplotlib.pyplot as plt

for top in (2, 3):
    plt.figure(figsize=(1.5, 1)).add_subplot().plot([0, 1, top])
plt.show()
"""


@pytest.fixture(autouse=True)
def project(write):
    write("scenes/lines.py", SCENES)
    write("figreel.toml", CONFIG)


@pytest.fixture
def run(cli):
    def run(*words):
        forget_projects()  # as a new process would
        return cli(*words, "--jobs", 1)

    return run


@pytest.fixture
def reported(monkeypatch):
    """The problems of each verdict that reaches the report, by its name."""
    problems = {}

    def write_report(path, verdicts):
        problems.update({verdict.name: verdict.problems for verdict in verdicts})

    monkeypatch.setattr("figreel.checks.report.write_report", write_report)
    return problems


def edit(name, old, new):
    text = Path(name).read_text("utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new), "utf-8")


def stems():
    return {path.stem for path in BASELINES.iterdir()}


def passed(result):
    return {line.removesuffix(": ok") for line in result.out.splitlines() if line.endswith(": ok")}


def make_format_1():
    for path in BASELINES.iterdir():
        with zipfile.ZipFile(path) as archive:
            members = {name: archive.read(name) for name in archive.namelist()}
        members.pop("request.json", None)
        stored = json.loads(members["baseline.json"]) | {"figreel_baseline": 1}
        del stored["about"]["title"]
        path.write_bytes(zip_bytes(members | {"baseline.json": json.dumps(stored).encode()}))


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("scenes/lines.py", "A line", "A curve", 'line: title "A line" became "A curve"'),
        ("scenes/lines.py", "top == 7", "top == 2", 'notes [] became ["Two rows were left out."]'),
        ("figreel.toml", "at = 1", "at = 0.5", "slide: the still's position 1 became 0.5"),
    ],
)
def test_what_is_published_beside_the_frames_is_compared(run, file, old, new, words):
    run("approve")
    edit(file, old, new)
    result = run("check")
    assert result.status == 1
    assert words in result.out


@pytest.mark.parametrize("key", ["title", "caption", "alt_text"])
def test_the_words_of_a_scripts_asset_are_compared(run, write, key):
    write("plots.py", SCRIPT)
    write("figreel.toml", f'[assets.old]\nscript = "plots.py"\nfigure = 1\n{key} = "Before"')
    run("approve", "old")
    edit("figreel.toml", "Before", "After")
    assert '"Before" became "After"' in run("check", "old").out


def test_a_bare_check_runs_variants_and_a_bare_approve_renews_them(run):
    run("approve")
    run("approve", "line", "--top", 5, "--label", "a/b c", "--style", "dark")
    run("approve", "line", "--top", 6, "--name", "steep")
    assert passed(run("check")) == stems()
    assert len(stems()) == 4
    assert passed(run("check", "line")) == {"line"}
    edit("scenes/lines.py", "[0, 1, top]", "[0, 1, min(top, 4)]")
    result = run("check")
    assert (result.status, passed(result)) == (1, {"line", "slide"})
    assert run("approve").status == 0
    assert passed(run("check")) == stems()
    assert len(stems()) == 4


def test_a_variants_file_is_found_after_the_project_moves(run, write, tmp_path_factory):
    write("data/top.txt", "4")
    run("approve", "line", "--file", "data/top.txt")
    (variant,) = stems()
    moved = shutil.copytree(".", tmp_path_factory.mktemp("moved") / "course")
    shutil.rmtree("data")
    assert variant in passed(run("check", "--project", moved))


def test_a_bare_check_runs_a_script_that_was_approved_by_its_path(run, write):
    write("old/plots.py", SCRIPT)
    run("approve")
    run("approve", "old/plots.py")
    assert passed(run("check")) == {"line", "slide", "old.plots.py-1", "old.plots.py-2"}
    edit("old/plots.py", "(2, 3)", "(2, 3)[:1]")
    assert "old.plots.py-2 was approved, but" in run("check").err
    run("approve")
    assert stems() == {"line", "slide", "old.plots.py"}


def test_variants_of_an_asset_that_is_not_checked_are_left_alone(run):
    run("approve")
    run("approve", "line", "--top", 5)
    edit("figreel.toml", "[assets.line]", "[assets.line]\ncheck = false")
    result = run("check")
    assert (passed(result), result.err) == ({"slide"}, "")


def test_a_variant_that_cannot_be_made_fails_and_the_rest_go_on(run):
    run("approve")
    run("approve", "line", "--top", 5.5)
    edit("scenes/lines.py", "top: float", "top: int")
    result = run("check")
    assert result.status != 0
    assert "line--top=5.5: top must be a whole number" in result.err
    assert passed(result) == {"line", "slide"}


def test_format_1_variants_are_rebuilt_from_their_names_or_mentioned(run):
    run("approve")
    run("approve", "line", "--top=-5", "--style", "dark", "--transparent")
    run("approve", "line", "--label", "a b")
    make_format_1()
    result = run("check")
    assert result.status == 0
    assert passed(result) == {"line", "slide", "line--style=dark--top=-5--transparent=true"}
    assert "line--label=a_b-" in result.err
    assert "does not show its flags" in result.err


def test_a_deck_is_checked_as_it_is_projected(run, write):
    write("styles/hall.py", "import figreel\nstyle = figreel.load_style('slides').derive()")
    edit("figreel.toml", "[decks.talk]", '[decks.talk]\nstyle = "hall"')
    run("approve")
    assert (run("check").status, stems()) == (0, {"line", "slide"})
    assert "line@talk has no baseline" in run("check", "talk").err
    assert run("approve", "talk").status == 0
    assert read_baseline(BASELINES / "line@talk.zip").about["size"] == "256x144"
    assert passed(run("check", "talk")) == {"line@talk", "slide@talk"}
    edit("styles/hall.py", "derive()", "derive(accent='#123456')")
    result = run("check")
    assert (result.status, passed(result)) == (1, {"line", "slide", "slide@talk"})
    assert "#123456" in result.out


def test_a_slide_that_leaves_or_joins_a_deck_is_noticed(run):
    run("approve", "talk")
    edit("figreel.toml", '["line", "slide"]', '["line"]')
    assert "slide@talk was approved, but its deck has no such" in run("check", "talk").err
    run("approve")
    assert stems() == {"line", "slide", "line@talk"}
    edit("figreel.toml", '["line"]', '["line", "slide"]')
    assert "slide@talk has no baseline" in run("check").err


def test_a_deck_may_have_variants_scripts_and_a_scenes_name(run, write):
    write("plots.py", SCRIPT)
    write("figreel.toml", '[decks.line]\nfile = "a.html"\nscenes = ["plots.py"]\nsize = 128')
    assert run("approve", "decks.line", "--style", "dark").status == 0
    assert stems() == {"plots.py-1@line--style=dark", "plots.py-2@line--style=dark"}
    assert passed(run("check")) == stems()
    assert "line has no baseline" in run("check", "line").err
    assert run("approve", "decks.line", "--name", "x").status == 2


@pytest.mark.parametrize("command", ["check", "lint"])
def test_baselines_without_a_scene_are_mentioned(run, command):
    run("approve", "talk")
    run("approve", "line", "--label", "y")
    run("approve")
    edit("scenes/lines.py", "class Slide", "class Glide")
    edit("scenes/lines.py", "label: str", "label")
    Path("figreel.toml").write_text(
        "[defaults]\nsize = 128\n[assets.line]\n[assets.glide]\nfps = 5"
    )
    said = run(command).err
    assert "slide.zip is left out: there is no scene slide" in said
    assert "line@talk.zip is left out: there is no deck talk" in said
    assert "line--label=y.zip is left out: line has no --label" in said


@pytest.mark.parametrize("is_format_1", [False, True])
def test_pytests_baselines_are_not_mentioned(run, write, is_format_1):
    write("tests/test_plots.py", "def test_it(figreel_check): figreel_check('line', name='mine')")
    run("approve")
    options = Options.of({"size": 128})
    for name in ("mine", "test_plots.test_other[dark]"):
        regression.approve(as_scene("line", options), options, BASELINES / f"{name}.zip")
    if is_format_1:
        make_format_1()
    result = run("check")
    assert (result.status, result.err) == (0, "")


def test_every_outcome_reaches_the_report(run, write, reported):
    write("scenes/crash.py", CRASH)
    run("approve", "line", "crash")
    edit("scenes/crash.py", "add_subplot", "add_nothing")
    write("scenes/unloadable.py", "from figreel import Scene\n1 / 0\nclass Lost(Scene): ...")
    assert run("check").status == 1
    assert {Path(name).name for name in reported} == {"line", "slide", "crash", "unloadable.py"}
    assert reported["line"] == []
    assert "add_nothing" in reported["crash"][0]
    assert "has no baseline" in reported["slide"][0]


def test_the_only_scene_failing_to_load_is_reported(run, reported):
    edit("scenes/lines.py", "from pathlib", "from nowhere")
    assert run("check", "line").status == 1
    assert "nowhere" in str(reported)
    assert "nowhere" in run("check", "line", "--top", 3).err


def test_a_still_too_wide_for_webp(run):
    assert run("approve", "line", "--size", "16384x64").status == 0
    assert read_baseline(next(BASELINES.iterdir())).picture(0).shape == (64, 16384, 4)
    assert run("check", "line", "--size", "16384x64").status == 0
    edit("scenes/lines.py", "style.accent", "style.ink")
    assert run("check", "line", "--size", "16384x64").status == 1
    assert "data:image/" in Path("output/check-report.html").read_text("utf-8")


def test_lint_takes_a_decks_name_and_a_bare_lint_its_approved_slides(run):
    assert "line@talk" in run("lint", "talk").out
    assert "@talk" not in run("lint").out
    run("approve", "talk")
    assert "line@talk" in run("lint").out
