import pytest
from support import contents


@pytest.mark.parametrize("name", ["my-figure", "plot-2d", "figure"])
@pytest.mark.parametrize("flags", [[], ["--animated"]])
def test_a_new_scene_works(cli, name, flags):
    assert cli("new", name, *flags).status == 0
    assert cli("lint").out == f"{name}: ok\n"


def test_a_copy_brings_its_helpers_and_draws_the_same(cli, tmp_path):
    assert cli("new", "mine", "--from", "error-curve").status == 0
    assert cli("new", "again", "--from", "mine").status == 0
    assert (tmp_path / "scenes/mine/_maths/fitting.py").is_file()
    assert cli("mine", "again", "error-curve", "--size", 400, "-j", 1).status == 0
    assert len({path.read_bytes() for path in tmp_path.glob("output/*.png")}) == 1


@pytest.mark.parametrize("name", ["taken", "Taken", "notes", "list", "../up", "2d"])
def test_nothing_is_overwritten(cli, write, tmp_path, name):
    cli("new", "taken")
    write("scenes/notes.py", "# not a scene")
    before = contents(tmp_path)
    assert cli("new", name).status == 2
    assert contents(tmp_path) == before
