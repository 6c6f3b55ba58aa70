import datetime
import zipfile

import numpy as np
import openpyxl
import pytest
from support import DATA

from figreel import UsageError, data, load_scene

X, Y = [0.5, 1.25, 2.0, 3.5, 4.0, 6.75], [19.5, -3.25, 1234.5, 0.125, 7.0, 20.75]
DAYS = [datetime.datetime(2026, 3, day, 14, 30) for day in (1, 2, 5, 11, 12, 25)]


def table(header="time / h,level / °C\n", row="{x},{y}\n", x=X):
    return header + "".join(
        row.format(x=a, y=b, n=n) for n, (a, b) in enumerate(zip(x, Y, strict=True))
    )


@pytest.fixture
def read(tmp_path):
    def read(content, encoding="utf-8", name="a.csv", **hints):
        path = tmp_path / name
        if content is not None:
            path.write_bytes(content.encode(encoding))
        return data.read_table(path, **hints)

    return read


def workbook(path, *sheets):
    book = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"run {number}")
        for row in rows:
            sheet.append(row)
    book.save(path)


def test_the_four_room_files_give_the_same_facts():
    files = sorted(DATA.glob("room*"))
    facts = [load_scene("choose-degree")(data=file, predict="14:30").facts() for file in files]
    assert (len(facts), facts[0]["readings"]) == (4, 20)
    assert all(each == facts[0] for each in facts)


@pytest.mark.parametrize(
    "content",
    [
        table(),
        table().replace("\n", "\r\n"),
        table().replace("\n", "\r"),
        table().replace(",", "\t"),
        table().replace(",", " | "),
        table().replace(",", "   "),
        table().replace(",", ", "),
        table().replace(",", ";").replace(".", ","),
        table().replace(",", " ").replace(".", ","),
        table(row='"{x}","{y}"\n').replace(".", ","),
        table(row='{x},"{y:,}"\n'),
        table(row="{x:e},{y:+}\n").replace(",-", ",−"),
        "sep=,\nLab 2, March\nSerial,4471\n\n" + table(row="{x},{y}\n,\n"),
        "# logger 7\n" + table("# time / h,level / °C\n") + "# end\n",
        table("time,level\nh,°C\n"),
        table("time / h,note,level / °C\n", '{x},"one, two\nthree",{y}\n'),
        table(",time / h,level / °C,sensor\n", "{n},{x},{y},7\n"),
        table("level / °C,time / h\n", "{y},{x}\n"),
    ],
)
def test_layouts(read, content):
    found = read(content)
    assert (found.x.tolist(), found.y.tolist()) == (X, Y)
    assert found[2:] == ("time / h", "level / °C", "number", 0)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(read, encoding):
    assert read(table("Zeit,Füllhöhe / µm\n"), encoding)[2:4] == ("Zeit", "Füllhöhe / µm")


def test_no_header_and_columns_by_name_or_number(read):
    assert read(table("")).y.tolist() == Y
    three = table("Wind,Time (h),Level\n", "{n}.5,{x},{y}\n")
    for hints in ({"x": "time", "y": "LEVEL"}, {"x": "2", "y": "3"}):
        found = read(three, **hints)
        assert (found.x.tolist(), found.y.tolist()) == (X, Y)


@pytest.mark.parametrize(
    "spelling",
    [
        "%Y-%m-%d %H:%M",
        "%Y-%m-%dT%H:%M:%SZ",
        "%d/%m/%Y %H:%M",
        "%m/%d/%y %I:%M %p",
        "%d.%m.%Y %H:%M",
        "%d %b %Y %H:%M",
        '"%B %d, %Y %H:%M"',
        "%Y-%m-%d,%H:%M",
    ],
)
def test_dates(read, spelling):
    found = read(table("", x=[day.strftime(spelling) for day in DAYS]))
    quantity = data.Quantity("", found.x_kind)
    assert [quantity.format(x) for x in found.x] == [f"{day:%Y-%m-%d %H:%M}" for day in DAYS]


def test_workbooks(read, tmp_path):
    rows = [
        ["A title"],
        [],
        ["when", "level", "note"],
        *([day, y, "ok"] for day, y in zip(DAYS, Y, strict=True)),
    ]
    workbook(tmp_path / "a.xlsx", rows)
    found = read(None, name="a.xlsx")
    assert (found.y.tolist(), found.x_kind, np.diff(found.x).round(9).tolist()) == (
        Y,
        "date",
        [1, 3, 6, 1, 13],
    )
    workbook(tmp_path / "a.xlsx", rows, [[datetime.time(hour, 30), hour] for hour in range(5)])
    with pytest.raises(UsageError, match="Choose one with --sheet"):
        read(None, name="a.xlsx")
    assert read(None, name="a.xlsx", sheet="Run 1").x.tolist() == [0.5, 1.5, 2.5, 3.5, 4.5]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (table().replace("3.5,", "abc,"), r"a\.csv, row 5: 'abc' is not a number"),
        (table().replace("19.5", "oops"), "row 2: 'oops' is not a number"),
        (table().replace("1.25,-3.25", "sensor,fault"), "row 3"),
        (table().replace("7.0", "inf"), "row 6: 'inf' is infinite"),
        (table().replace("7.0", "1e999"), "is infinite"),
        (table().replace("7.0", "7,5"), "row 6: has 3 cells where the table has 2"),
        (
            table().replace(",", ";").replace("7.0", "7,5"),
            "row 6: '7,5' is not a number with a decimal point",
        ),
        (table().replace("7.0", '"7.0'), "row 6: has a quotation mark"),
        (table() + "Total,1278\n", "row 8: 'Total' is not a number"),
        (table("a,b,c\n", "{x},{y},{n}.5\n"), r"columns 1 \(a\), 2 \(b\), 3 \(c\)\. Choose two"),
        ("x\ty\n1\t1,234\n2\t2,345\n", "--decimal"),
        ("x,y\n01/03/2024,1\n02/03/2024,2\n", "row 2: .*--date-order"),
        ("x,y\n13/03/2024,1\n03/14/2024,2\n", "row 3: .*not a date in the order dmy"),
        ("x,y\n2024-02-28,1\n2024-02-30,2\n", "row 3: .*not a date that exists"),
        (table("", x=["22:00", "23:00", "23:30", "0:15", "1:00", "2:00"]), "row 4: .*next day"),
        (table(row="{x} h,{y} K\n"), "units in the header only"),
        ("", "no row with two numbers"),
    ],
)
def test_what_is_ambiguous_or_unreadable_is_refused_with_the_cause(read, content, message):
    with pytest.raises(UsageError, match=message):
        read(content)


def test_hints_settle_what_is_ambiguous(read):
    assert read("1\t1,234\n2\t2,345\n", decimal="comma").y.tolist() == [1.234, 2.345]
    assert read("1\t1,234\n2\t2,345\n", decimal="point").y.tolist() == [1234, 2345]
    assert np.diff(read("01/03/2024,1\n02/03/2024,2\n", date_order="mdy").x) == [31]


def test_limits(read, tmp_path):
    with pytest.raises(UsageError, match="limit of 2,000,000 rows"):
        read("1,2\n" * 2_100_000)
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(201_000_000)
    with zipfile.ZipFile(
        tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        archive.write(tmp_path / "big.csv")
    for name in ("big.csv", "big.xlsx"):
        with pytest.raises(UsageError, match="past the limit of 200 MB"):
            read(None, name=name)


@pytest.mark.parametrize(
    ("content", "message"),
    [("1,2\n2,3\n3,5\n", "too few readings"), (table(x=[1] * 6), "constant time / h")],
)
def test_readings_that_cannot_be_fitted(cli, write, content, message):
    result = cli("choose-degree", "--data", write("a.csv", content))
    assert (result.status, message in result.err) == (2, True)


def test_empty_cells_are_counted_and_row_order_changes_nothing(cli, write):
    header, *rows = (DATA / "room.csv").read_text("utf-8").splitlines()
    shuffled = write("a.csv", "\n".join([header, *rows[::-1], "3.3,", ",20", "5,NA"]))
    result = cli("facts", "degree-sweep", "--data", shuffled)
    assert result.err == "note: 3 rows with an empty cell were left out.\n"
    assert result.out == cli("facts", "degree-sweep", "--data", DATA / "room.csv").out.replace(
        "left_out: 0", "left_out: 3"
    )


def test_headers_are_drawn_as_typed_and_clock_times_as_such(write):
    path = write(
        "a.csv",
        table(
            r"t_0,cost in $ or $\k / $_" + "\n",
            x=["0:00", "3:00", "6:30", "9:00", "10:00", "12:00"],
        ),
    )
    figure = load_scene("data")(data=path).figure()
    figure.draw_without_rendering()
    (ax,) = figure.axes
    assert (ax.get_ylabel(), ax.yaxis.label.get_parse_math()) == (r"cost in $ or $\k / $_", False)
    assert "6:00" in [label.get_text() for label in ax.get_xticklabels()]
