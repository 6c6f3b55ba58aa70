import datetime
import shutil
import subprocess
import sys

import pytest
from support import DATA

from figreel import UsageError, data


@pytest.mark.parametrize(("name", "is_imported"), [("room.csv", False), ("room.xlsx", True)])
def test_calamine_is_imported_only_for_a_workbook(name, is_imported):
    code = "import sys, figreel.data as d; d.read_table(sys.argv[1]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code, DATA / name], text=True)
    assert ("python_calamine" in modules.split()) == is_imported


def test_columns_by_number_and_a_path_as_text(write):
    write("a.csv", "a,b,c\n1,2,3\n4,5,7\n")
    table = data.read_table("a.csv", x=3, y=1)
    assert (table.x.tolist(), table.y.tolist(), table.x_label) == ([3, 7], [1, 4], "c")


def test_bad_keywords_and_files_are_named(write):
    with pytest.raises(UsageError, match="decimal must be one of point, comma, not ','"):
        data.read_table(DATA / "room.csv", decimal=",")
    with pytest.raises(UsageError, match="date_order must be one of"):
        data.read_table(DATA / "room.csv", date_order="dm")
    with pytest.raises(UsageError, match="cannot be read as a workbook"):
        data.read_table(write("a.xlsx", "1,2"))
    with pytest.raises(UsageError, match=r"absent\.csv cannot be read"):
        data.read_table("absent.csv")


def test_arrays_of_dates_with_a_gap():
    days = [datetime.date(1970, 1, day) for day in (2, 3, 4)]
    table = data.read_arrays(days, [4, float("nan"), 6])
    assert (table.x.tolist(), table.x_kind, table.left_out) == ([1, 3], "date", 1)


def test_a_typed_value_is_read_like_its_column():
    assert data.read_value("2:30 pm", data.Quantity("time / h")) == 14.5
    with pytest.raises(UsageError, match="start must be a date"):
        data.read_value("3", data.Quantity("day", "date"), name="start")


@pytest.mark.parametrize("name", ["room.csv", "room.xlsx"])
def test_build_notices_a_change_in_the_file(cli, write, tmp_path, name):
    path = shutil.copy(DATA / name, tmp_path / f"table{(DATA / name).suffix}")
    write(
        "scenes/plot.py",
        f"""
        from figreel import Scene, data

        class Plot(Scene):
            def draw(self, fig, style):
                fig.add_subplot().plot(data.read_table("table" + "{path.suffix}").y)
        """,
    )
    write("figreel.toml", "[assets.plot]\nsize = 128\n")
    assert cli("build", "-j", 1).status == 0
    path.write_bytes(path.read_bytes() + b"\n")
    assert cli("build", "--check").out == f"plot is stale: {path.name} changed\n"
