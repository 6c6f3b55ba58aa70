"""From a text file or workbook to rows of text."""

import csv
import datetime
import io
import os
import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from figreel.data.cells import kind_of

MAX_ROWS, MAX_BYTES = 2_000_000, 200_000_000
SAMPLE = 400
"""How many rows are looked at to work out how a file is laid out."""
SPACES = " "

_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_SEPARATORS = ("\t", ";", "|", ",", SPACES)
_PREAMBLE = 1000  # rows beyond the limit, for titles and the header
_WORD = re.compile(r'"([^"]*)"|([^ \t]+(?: [AaPp][Mm]\b)?)')


class BadFile(Exception):
    def __init__(self, cause: str, row: int | None = None) -> None:
        self.cause, self.row = cause, row


class Row(NamedTuple):
    number: int
    cells: list[str]


class Sheet(NamedTuple):
    rows: Iterator[Row]
    """Without those that are empty."""
    separator: str = ""


def open_sheet(path: Path, sheet: str | None) -> Sheet:
    try:
        # `figreel build` learns of the file from this open. It cannot see calamine's own.
        with path.open("rb") as file:
            _limit_bytes(os.fstat(file.fileno()).st_size)
        if path.suffix.lower() in _WORKBOOKS:
            return _workbook(path, sheet)
        return _text(path.read_bytes())
    except OSError as error:
        raise BadFile(f"cannot be read: {error.strerror or error}") from None


def limit_rows(count: int, slack: int = 0) -> None:
    if count > MAX_ROWS + slack:
        raise BadFile(f"has more than the limit of {MAX_ROWS:,} rows. Thin or average it first")


def value_count(cells: Iterable[str]) -> int:
    return sum(kind_of(cell) is not None for cell in cells)


def _limit_bytes(count: int, how: str = "") -> None:
    if count > MAX_BYTES:
        raise BadFile(f"is {count / 1e6:,.0f} MB{how}, past the limit of {MAX_BYTES // 10**6} MB")


def _text(content: bytes) -> Sheet:
    import charset_normalizer  # slow to import, and most scenes read no file

    limit_rows(max(content.count(b"\n"), content.count(b"\r")), _PREAMBLE)
    decoded = charset_normalizer.from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"])
    if (best := decoded.best()) is None:
        raise BadFile("is not text in UTF-8, UTF-16 or Windows-1252. Save it as CSV or xlsx")
    text = str(best)

    def score(separator: str) -> tuple[int, int]:
        """More rows of values is better, and then fewer unreadable cells in them."""
        rows = []
        with suppress(BadFile):  # the real reading reports it, if this separator wins
            for row in islice(_split(text[:200_000], separator), SAMPLE):
                if value_count(row.cells) >= 2:
                    rows.append(row.cells)
        return len(rows), -sum(bool(c) and not kind_of(c) for cells in rows for c in cells)

    separator = max(_SEPARATORS, key=score)
    return Sheet(_split(text, separator), separator)


def _split(text: str, separator: str) -> Iterator[Row]:
    lines = io.StringIO(text, newline=None)
    if separator == SPACES:
        for number, line in enumerate(lines, 1):
            if cells := [quoted or word for quoted, word in _WORD.findall(line.strip())]:
                yield Row(number, cells)
        return
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            if reader.line_num > start:
                _refuse_swallowed_rows(cells, separator, start)
            cells = [cell.strip() for cell in cells]
            if any(cells):
                yield Row(start, cells)
            start = reader.line_num + 1
    except csv.Error:
        raise BadFile("has a quotation mark that is never closed", start) from None


def _refuse_swallowed_rows(cells: list[str], separator: str, row: int) -> None:
    """A cell may span lines, but lines that look like readings mean a stray quotation mark."""
    inside = (line.split(separator) for cell in cells for line in cell.split("\n")[1:])
    if any(value_count(part.strip() for part in parts) >= 2 for parts in inside):
        raise BadFile("has a quotation mark that is not closed before the next readings", row)


def _workbook(path: Path, wanted: str | None) -> Sheet:
    import python_calamine  # only workbooks need it

    try:
        if path.suffix.lower() != ".xls":
            _limit_unpacked(path)
        with python_calamine.CalamineWorkbook.from_path(path) as workbook:
            names = [
                n for n in workbook.sheet_names if not wanted or n.casefold() == wanted.casefold()
            ]
            if not names:
                raise BadFile(f"has no sheet {wanted!r}, only {', '.join(workbook.sheet_names)}")
            loaded = {n: workbook.get_sheet_by_name(n, load_merged_cells=False) for n in names}
    except (python_calamine.CalamineError, zipfile.BadZipFile) as error:
        raise BadFile(f"cannot be read as a workbook: {error}") from None
    sheets = {name: sheet.to_python(skip_empty_area=False) for name, sheet in loaded.items()}
    tables = [
        name
        for name, cells in sheets.items()
        if sum(value_count(row.cells) >= 2 for row in islice(_as_text(cells), SAMPLE)) >= 2
    ]
    if len(tables) > 1:
        raise BadFile(f"has readings on the sheets {', '.join(tables)}. Choose one with --sheet")
    return Sheet(_as_text(sheets[(tables or names)[0]]))


def _limit_unpacked(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        _limit_bytes(sum(member.file_size for member in archive.infolist()), " unpacked")
        # A sheet is read as a full rectangle, which one stray cell can make enormous.
        for name in archive.namelist():
            with archive.open(name) as member:
                corner = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', member.read(4096))
            if corner:
                columns = 0
                for letter in corner[1]:  # A is 1, Z is 26 and AA is 27
                    columns = 26 * columns + letter - ord("A") + 1
                if columns * int(corner[2]) > 50_000_000:
                    far = (corner[1] + corner[2]).decode()
                    raise BadFile(f"has a sheet that reaches to {far}. Delete the cells not in use")


def _as_text(cells: Iterable[Iterable[object]]) -> Iterator[Row]:
    for number, row in enumerate(cells, 1):
        if any(texts := [_cell_text(cell) for cell in row]):
            yield Row(number, texts)


def _cell_text(cell: object) -> str:
    if isinstance(cell, float):
        # Four decimals cannot be taken for thousands.
        return f"{cell:.0f}" if cell.is_integer() else re.sub(r"(\.\d{3})$", r"\g<1>0", repr(cell))
    if isinstance(cell, datetime.timedelta):
        minutes, seconds = divmod(cell.total_seconds(), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:09.6f}"
    return str(cell).strip()
