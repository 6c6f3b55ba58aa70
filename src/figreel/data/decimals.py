"""A column of numbers. The decimal mark is decided for the whole column."""

import re
from collections.abc import Sequence
from typing import Literal

import numpy as np

from figreel.data.cells import BLANKS, NUMBER, BadCell, each_cell
from figreel.data.measurements import Floats

DecimalMark = Literal["point", "comma"]

_MARKS: dict[DecimalMark, str] = {"point": ".", "comma": ","}


def _grouped(mark: str) -> re.Pattern[str]:
    return re.compile(rf"[-+−]?[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+")


_MAYBE_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")
_GROUPED = {".": _grouped("," + BLANKS), ",": _grouped("." + BLANKS)}


def decimal_evidence(cells: Sequence[str]) -> DecimalMark | None:
    """The decimal mark, from the first cell that can be read only one way."""
    for cell in cells:
        mark = max(cell.rfind("."), cell.rfind(","))
        if mark >= 0 and not _MAYBE_THOUSANDS.fullmatch(cell) and NUMBER.fullmatch(cell):
            # A mark that comes twice separates thousands, so the decimal mark is the other one.
            is_repeated = cell.count(cell[mark]) > 1
            return "point" if (cell[mark] == ".") != is_repeated else "comma"
    return None


def decimal_mark(
    cells: Sequence[str], elsewhere: DecimalMark | None, separator: str
) -> DecimalMark:
    """`elsewhere` is what the other column shows."""
    if own := decimal_evidence(cells):
        return own
    index = next((i for i, cell in enumerate(cells) if _MAYBE_THOUSANDS.fullmatch(cell)), None)
    if index is None:
        return "point"
    seen: DecimalMark = "point" if "." in cells[index] else "comma"
    # Semicolons are what spreadsheets use where the comma is the decimal mark.
    if seen == "comma":
        is_settled = elsewhere == "comma" or (separator == ";" and not elsewhere)
    else:
        may_be_thousands = separator == ";" and any(cell.isdigit() for cell in cells)
        is_settled = elsewhere == "point" or not (elsewhere or may_be_thousands)
    if not is_settled:
        raise BadCell(
            index,
            "could have a decimal mark or a thousands mark. "
            "Say which the file's decimal mark is with --decimal point or --decimal comma",
        )
    return seen


def numbers(cells: Sequence[str], decimal: DecimalMark) -> Floats:
    mark = _MARKS[decimal]

    def number(cell: str) -> float:
        if not NUMBER.fullmatch(cell):
            raise ValueError("is not a number")
        whole, _, fraction = cell.partition(mark)
        if _GROUPED[mark].fullmatch(whole):
            whole = re.sub(rf"[.,{BLANKS}]", "", whole)
        if re.search(rf"[.,{BLANKS}]", whole + fraction):
            raise ValueError(f"is not a number with a decimal {decimal}, as the others are")
        return float(
            (f"{whole}.{fraction}" if mark in cell else whole).replace("−", "-").replace("∞", "inf")
        )

    # Plain numbers are converted all at once, which is much faster than cell by cell.
    joined = "\n".join(cells)
    try:
        if re.search(rf"[^-+0-9eE\n{mark}]", joined):
            raise ValueError
        values = np.array(joined.replace(mark, ".").split("\n"), float).reshape(len(cells))
    except ValueError:  # something needs a closer look
        values = each_cell(number, cells)
    if not np.isfinite(values).all():
        raise BadCell(int(np.isfinite(values).argmin()), "is infinite. Correct it, or write NA")
    return values
