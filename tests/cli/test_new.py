import pytest
from support import ROOT, contents

from figreel.project.loading import Project


@pytest.mark.parametrize("name", ["my-figure", "plot-2d", "figure"])
@pytest.mark.parametrize("flags", [[], ["--animated"]])
def test_a_new_scene_works(cli, name, flags):
    assert cli("new", name, *flags).status == 0
    assert cli("lint").out == f"{name}: ok\n"


def test_a_new_animation_is_a_story_with_a_parameter(cli):
    assert cli("new", "wave", "--animated").status == 0
    assert "enters" in cli("moves", "wave").out
    assert cli("wave", "--cycles", 6, "-f", "png", "--size", 400).status == 0


def test_a_copy_brings_its_helpers_and_draws_the_same(cli, tmp_path):
    assert cli("new", "mine", "--from", "error-curve").status == 0
    assert cli("new", "again", "--from", "mine").status == 0
    assert (tmp_path / "scenes/mine/_maths/fitting.py").is_file()
    assert cli("mine", "again", "error-curve", "--size", 400, "-j", 1).status == 0
    assert len({path.read_bytes() for path in tmp_path.glob("output/*.png")}) == 1


def test_a_copy_brings_only_the_helpers_that_it_imports(cli, tmp_path):
    assert cli("new", "mine", "--from", "data").status == 0
    folder = tmp_path / "scenes/mine"
    assert {path.relative_to(folder).as_posix() for path in folder.rglob("*.py")} == {
        "mine.py",
        "_lesson.py",
        "_drawing/__init__.py",
        "_drawing/readings.py",
        "_maths/__init__.py",
        "_maths/examples.py",
        "_maths/experiment.py",
        "_maths/fitting.py",
        "_maths/quantity.py",
    }


@pytest.mark.parametrize("source", list(Project(ROOT).catalogue().scenes))
def test_a_copy_of_any_bundled_scene_has_all_that_it_needs(cli, source):
    assert cli("new", "mine", "--from", source).status == 0
    copy, original = cli("facts", "mine"), cli("facts", source)
    assert (copy.status, copy.out) == (0, original.out)


@pytest.mark.parametrize("name", ["taken", "Taken", "notes", "list", "../up", "2d"])
def test_nothing_is_overwritten(cli, write, tmp_path, name):
    cli("new", "taken")
    write("scenes/notes.py", "# not a scene")
    before = contents(tmp_path)
    assert cli("new", name).status == 2
    assert contents(tmp_path) == before
