import os
import sys

import pytest
from support import WAVE, run_figreel

from figreel import SceneError, UsageError, load_scene


def test_a_users_scene_shadows_a_bundled_one_and_imports_helpers(write):
    write("scenes/week1/_numbers.py", "ANSWER = 42")
    write(
        "scenes/week1/mine.py",
        WAVE.replace("DampedWave", "Data")
        .replace("default=4", "default=ANSWER")
        .replace("import numpy", "from ._numbers import ANSWER\nimport numpy"),
    )
    path = list(sys.path)
    assert load_scene("data")().cycles == 42
    assert sys.path == path
    assert "scenes" not in sys.modules


@pytest.mark.parametrize("code", ["def (", "import no_such_module", "raise SystemExit(3)"])
def test_one_broken_file_does_not_stop_the_others(write, cli, tmp_path, code):
    write("scenes/wave.py", WAVE)
    write("scenes/broken.py", f"\n{code}")
    assert cli("damped-wave", "-f", "png", "--size", 200).status == 0
    listing = cli("list")
    assert "damped-wave" in listing.out
    assert f"scenes{os.sep}broken.py:2" in listing.err
    assert cli("all", "-f", "svg").status == 1
    assert [path.name for path in tmp_path.glob("output/*.svg")] == ["damped-wave.svg"]


def test_a_broken_shadow_is_not_replaced_by_the_bundled_scene(write):
    write("scenes/data.py", "class Data(Scene): pass")
    with pytest.raises(SceneError, match="NameError"):
        load_scene("data")


def test_two_scenes_of_one_name_are_refused(write):
    write("scenes/a.py", WAVE)
    write("scenes/b.py", WAVE)
    with pytest.raises(UsageError, match=r"b\.py: the scene 'damped-wave' is also in .*a\.py"):
        load_scene("damped-wave")


def test_an_edit_within_the_same_second_is_seen(write, tmp_path):
    for cycles in (4, 5):
        os.utime(
            write("scenes/wave.py", WAVE.replace("default=4", f"default={cycles}")), (1e9, 1e9)
        )
        assert f"[default: {cycles}]" in run_figreel("damped-wave", "--help", cwd=tmp_path).stdout
