"""A file's readings, or one message with the file, the row and the cause."""

import os
from array import array
from collections.abc import Iterable
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from figreel.data.cells import MISSING, BadCell, check_choice
from figreel.data.decimals import DecimalMark, decimal_evidence, decimal_mark, numbers
from figreel.data.header import Head, is_comment
from figreel.data.measurements import Floats, Measurements
from figreel.data.rows import SAMPLE, SPACES, BadFile, Row, limit_rows, open_sheet, value_count
from figreel.data.times import DateOrder, clock_times, dates
from figreel.errors import UsageError


class _Hints(NamedTuple):
    """What the user has said about the file."""

    x: str | None = None
    y: str | None = None
    sheet: str | None = None
    decimal: DecimalMark | None = None
    date_order: DateOrder | None = None


class _Columns(NamedTuple):
    rows: "array[int]"
    x: list[str]
    y: list[str]
    left_out: int


def read_table(
    path: str | os.PathLike[str],
    *,
    x: str | int | None = None,
    y: str | int | None = None,
    sheet: str | None = None,
    decimal: DecimalMark | None = None,
    date_order: DateOrder | None = None,
) -> Measurements:
    """Read two columns from a CSV file, a text file or a workbook.

    The keywords are needed only for a file that could be read in two ways.

    Args:
        path: The file.
        x: The column of x, by name or by number from 1.
        y: The column of y, likewise.
        sheet: The sheet's name, if several sheets hold tables.
        decimal: The decimal mark, "point" or "comma".
        date_order: "dmy", "mdy" or "ymd".

    Raises:
        UsageError: With the file, the row and the cause, if it is unreadable or ambiguous.

    Example:
        table = data.read_table("readings.csv", x="time", y="temperature")
    """
    check_choice("decimal", decimal, DecimalMark)
    check_choice("date_order", date_order, DateOrder)
    x_name, y_name = (None if column is None else str(column) for column in (x, y))
    try:
        return _read(Path(path), _Hints(x_name, y_name, sheet, decimal, date_order))
    except BadFile as error:
        place = f"{path}, row {error.row}:" if error.row else path
        raise UsageError(f"{place} {error.cause}.") from None


def _read(path: Path, hints: _Hints) -> Measurements:
    rows, separator = open_sheet(path, hints.sheet)
    head = Head(list(islice(rows, SAMPLE)), separator)
    x_columns, y_column = head.choose(hints.x, hints.y)
    found = _collect(chain(head.rows[head.start :], rows), head, x_columns, y_column)
    kind = head.kinds.get(x_columns[0], "number")

    def values(own: list[str], other: list[str], kind: str) -> Floats:
        try:
            if kind == "number":
                elsewhere = decimal_evidence(other)
                return numbers(own, hints.decimal or decimal_mark(own, elsewhere, separator))
            return clock_times(own) if kind == "clock" else dates(own, hints.date_order)
        except BadCell as error:
            cell = own[error.index]
            raise BadFile(f"{cell[:60]!r} {error.cause}", found.rows[error.index]) from None

    if not found.x:
        raise BadFile("has no row in which both chosen columns are filled")
    x, y = values(found.x, found.y, kind), values(found.y, found.x, "number")
    x_label = head.name(x_columns[0]) or {"clock": "time", "date": "date"}.get(kind, "x")
    return Measurements(x, y, x_label, head.name(y_column) or "y", kind, found.left_out)


def _collect(rows: Iterable[Row], head: Head, x_columns: list[int], y_column: int) -> _Columns:
    row_numbers, xs, ys, left_out = array("q"), [], [], 0
    width, first, last = head.width, x_columns[0], x_columns[-1]
    needed = max(last, y_column) + 1
    header = [row.cells for row in head.rows[: head.start]]
    for row in rows:
        found = row.cells
        # Most rows start with a digit, and skip the slower tests.
        if not found[0][:1].isdigit() and (is_comment(row) or found in header):
            continue  # a header comes again where files were joined
        if len(found) != width:
            _check_shape(row, head)
        if len(found) < needed:
            found = found + [""] * needed
        x, y = found[first], found[y_column]
        if x.casefold() in MISSING or y.casefold() in MISSING or not found[last]:
            left_out += 1
        else:
            row_numbers.append(row.number)
            xs.append(x if first == last else f"{x} {found[last]}")
            ys.append(y)
    limit_rows(len(xs) + left_out)
    return _Columns(row_numbers, xs, ys, left_out)


def _check_shape(row: Row, head: Head) -> None:
    count = len(row.cells)
    if value_count(row.cells[head.width :]):
        cause = f"has {count} cells where the table has {head.width}"
        if head.separator == ",":
            cause += ". Is a decimal comma splitting a number? Then save with semicolons"
        raise BadFile(cause, row.number)
    if head.separator == SPACES and 1 < count <= max(head.kinds):
        raise BadFile(
            "has a cell missing, and spaces do not show which. Write NA for it", row.number
        )
