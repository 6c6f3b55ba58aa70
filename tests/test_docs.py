"""The manual's examples, run as they are printed, and the API reference."""

import ast
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pptx
import pypdf
import pytest
from support import ROOT, read_picture

import figreel

DOCS = ROOT / "docs"
make_api = SimpleNamespace(**runpy.run_path(str(DOCS / "make_api.py")))
PUBLIC = dict(make_api.public_names())
CALLABLES = [name for name, value in PUBLIC.items() if make_api.is_function_or_class(value)]


def blocks(page, languages):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(rf"^```(?:{languages})\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def test_the_tutorial_works_from_an_empty_folder(cli, write):
    for block in blocks("tutorial/README.md", "python|toml|sh"):
        if block.startswith("# "):
            name, text = block[2:].split("\n", 1)
            assert text == (DOCS / "tutorial" / name).read_text(encoding="utf-8")
            write(name, text)
            continue
        for program, *words in map(shlex.split, block.splitlines()):
            if program == "pytest":
                subprocess.run([sys.executable, "-m", "pytest", *words], check=True)
            else:
                result = cli(*words)
                assert result.status == 0, result.out + result.err
    assert len(pptx.Presentation("output/lecture.pptx").slides) == 6

    helper = Path("scenes/_valley.py")
    helper.write_text(helper.read_text().replace("8.0", "7.25"))
    assert cli("build", "--check").status == 1


def test_the_first_scene_renders_with_its_flag(cli, write):
    write("scenes/wave.py", blocks("scenes.md", "python")[0])
    assert cli("damped-wave", "--cycles", 6, "-f", "png").status == 0
    assert read_picture("output/damped-wave.png").shape == (876, 1400, 3)


def test_the_first_story_renders_between_its_steps(cli, write):
    write("scenes/growth.py", blocks("stories.md", "python")[0])
    for position in (2, 2.5, 3):
        assert cli("growth", "--at", position, "-f", "png", "--name", f"at-{position}").status == 0
    assert len({path.read_bytes() for path in Path("output").glob("*.png")}) == 3


def test_the_house_style_loads(write):
    write("styles/house.py", blocks("styles.md", "python")[0])
    assert figreel.load_style("house").accent == "#a4243b"


def test_the_lesson_runs_on_arrays_and_functions(capsys):
    exec(blocks("lesson.md", "python")[0], {})
    assert float(capsys.readouterr().out) == pytest.approx(0.598, abs=0.1)  # sin(2.5)
    assert Path("output/bias-variance.png").is_file()


def test_the_build_example_is_valid(cli, write):
    write("figreel.toml", blocks("build.md", "toml")[0])
    result = cli("build", "--check")
    assert result.status == 1
    assert all(name in result.out for name in ("degree-sweep", "noisy", "week-3"))


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not on the PATH")
def test_the_beamer_example_has_a_page_per_step(cli, write):
    if subprocess.run(["kpsewhich", "beamer.cls", "pgfmath.sty"], capture_output=True).returncode:
        pytest.skip("this TeX has no Beamer")
    assert cli("build-up", "--steps", "-f", "pdf").status == 0
    write("talk.tex", blocks("lectures.md", "latex")[0])
    subprocess.run(["pdflatex", "-interaction=nonstopmode", "talk.tex"], check=True)
    assert len(pypdf.PdfReader("talk.pdf").pages) == len(list(Path("output").glob("*.pdf"))) == 4


@pytest.mark.parametrize("page", [ROOT / "README.md", *DOCS.rglob("*.md")], ids=lambda p: p.stem)
def test_links_lead_somewhere(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_api_reference_is_current():
    page = (DOCS / "api.md").read_text(encoding="utf-8")
    assert page == make_api.make_page(), "Run: python docs/make_api.py"


def test_the_api_reference_has_functions_and_methods_of_every_module():
    assert {"figreel.render", "figreel.Timeline.steps", "figreel.Scene.figure"} <= set(CALLABLES)
    assert any(name.startswith("figreel.layout.") for name in CALLABLES)
    assert any(name.startswith("figreel.data.") for name in CALLABLES)


@pytest.mark.parametrize("name", CALLABLES)
def test_a_public_docstring_describes_every_argument(name):
    assert make_api.read_docstring(PUBLIC[name]).short_description
    descriptions = make_api.descriptions(PUBLIC[name])
    described = {argument.lstrip("*") for argument, text in descriptions.items() if text}
    assert described == {argument.name for argument in make_api.arguments(PUBLIC[name])}


@pytest.mark.parametrize("name", CALLABLES)
def test_a_public_docstring_has_an_example_in_valid_python(name):
    assert ast.parse(make_api.example(PUBLIC[name])).body
