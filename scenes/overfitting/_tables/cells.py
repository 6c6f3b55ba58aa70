"""From the text of a column's cells to numbers. Conventions are decided for the whole column."""

import datetime
import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Literal

import numpy as np
from dateutil import parser

from figreel import UsageError

from .._maths.fitting import Floats
from .._maths.quantity import EPOCH, Kind, Quantity

Decimal = Literal["point", "comma"]
DateOrder = Literal["dmy", "mdy", "ymd"]

MISSING = frozenset({"", "-", "–", "—", "na", "n/a", "#n/a", "#nv", "nan", "null", "none"})

_SPACES = " \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}'’"
_NUMBER = re.compile(
    rf"[-+−]?(?:(?:\d+(?:[.,{_SPACES}]\d{{3}})*(?:[.,]\d*)?|[.,]\d+)(?:e[-+−]?\d+)?|inf(?:inity)?|∞)",
    re.IGNORECASE,
)
_CLOCK = re.compile(r"(\d{1,4}):([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))?\s*(?:([ap])\.?m\.?)?", re.I)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)|\d{4}-\d\d"
    r"|(?:[a-z]+,? )?"  # a weekday
    rf"(?:\d\d?\w{{0,2}}\.?[- /]?{_MONTH}|{_MONTH}(?:[- ]\d\d?\w{{0,2}})?)"
    r",?[- /]?\d{2,4}"
)
_DATE = re.compile(rf"({_DAY})(?:(?:T|,?\s+)(\d\d?:.*))?", re.IGNORECASE)
_THREE_NUMBERS = re.compile(r"(\d+)([-/.])(\d+)[-/.](\d+)")
_MARKS: dict[Decimal, str] = {"point": ".", "comma": ","}


class BadCell(Exception):
    def __init__(self, index: int, cause: str) -> None:
        self.index, self.cause = index, cause


def kind_of(cell: str) -> Kind | None:
    if _NUMBER.fullmatch(cell):
        return "number"
    return "clock" if _CLOCK.fullmatch(cell) else "date" if _DATE.fullmatch(cell) else None


# ---- Numbers


def _grouped(mark: str) -> re.Pattern[str]:
    return re.compile(rf"[-+−]?[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+")


_MAYBE_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")
_GROUPED = {".": _grouped("," + _SPACES), ",": _grouped("." + _SPACES)}


def decimal_evidence(cells: Sequence[str]) -> Decimal | None:
    """The decimal mark, from the first cell that can be read only one way."""
    for cell in cells:
        mark = max(cell.rfind("."), cell.rfind(","))
        if mark >= 0 and not _MAYBE_THOUSANDS.fullmatch(cell) and _NUMBER.fullmatch(cell):
            is_repeated = cell.count(cell[mark]) > 1
            return "point" if (cell[mark] == ".") != is_repeated else "comma"
    return None


def decimal_mark(cells: Sequence[str], elsewhere: Decimal | None, separator: str) -> Decimal:
    """`elsewhere` is what the other column shows."""
    if own := decimal_evidence(cells):
        return own
    index = next((i for i, cell in enumerate(cells) if _MAYBE_THOUSANDS.fullmatch(cell)), None)
    if index is None:
        return "point"
    seen: Decimal = "point" if "." in cells[index] else "comma"
    # Semicolons are what spreadsheets use where the comma is the decimal mark.
    if seen == "comma":
        is_settled = elsewhere == "comma" or (separator == ";" and not elsewhere)
    else:
        has_thousands_look = separator == ";" and any(cell.isdigit() for cell in cells)
        is_settled = elsewhere == "point" or not (elsewhere or has_thousands_look)
    if not is_settled:
        raise BadCell(
            index,
            "could have a decimal mark or a thousands mark. "
            "Say which the file's decimal mark is with --decimal point or --decimal comma",
        )
    return seen


def numbers(cells: Sequence[str], decimal: Decimal) -> Floats:
    mark = _MARKS[decimal]

    def number(cell: str) -> float:
        if not _NUMBER.fullmatch(cell):
            raise ValueError("is not a number")
        whole, _, fraction = cell.partition(mark)
        if _GROUPED[mark].fullmatch(whole):
            whole = re.sub(rf"[.,{_SPACES}]", "", whole)
        if re.search(rf"[.,{_SPACES}]", whole + fraction):
            raise ValueError(f"is not a number with a decimal {decimal}, as the others are")
        return float(
            (f"{whole}.{fraction}" if mark in cell else whole).replace("−", "-").replace("∞", "inf")
        )

    joined = "\n".join(cells)
    try:
        if re.search(rf"[^-+0-9eE\n{mark}]", joined):
            raise ValueError
        values = np.array(joined.replace(mark, ".").split("\n"), float).reshape(len(cells))
    except ValueError:  # something needs a closer look
        values = _each(number, cells)
    if not np.isfinite(values).all():
        raise BadCell(int(np.isfinite(values).argmin()), "is infinite, so no curve can fit it")
    return values


# ---- Clock times and dates


def hours(cell: str) -> float:
    match = _CLOCK.fullmatch(cell)
    if not match or (match[4] and not 1 <= int(match[1]) <= 12):
        raise ValueError("is not a clock time such as 14:30")
    hour = int(match[1]) % 12 + 12 * (match[4] in "pP") if match[4] else int(match[1])
    return (hour * 3600 + int(match[2]) * 60 + float((match[3] or "0").replace(",", "."))) / 3600


def clock_times(cells: Sequence[str]) -> Floats:
    values = _each(hours, cells)
    steps = np.diff(values)
    back = np.flatnonzero(steps < 0)
    if back.size and (steps[back] < -12).all() and 4 * back.size < len(values):
        raise BadCell(
            int(back[0]) + 1,
            "seems to be on the next day. Add the dates, or sort the rows if they share a day",
        )
    return values


def dates(cells: Sequence[str], order: DateOrder | None) -> Floats:
    day = cache(_day_reader(order or _date_order(cells)))
    offsets: list[float | None] = []

    def days(cell: str) -> float:
        match = _DATE.fullmatch(cell)
        if not match:
            raise ValueError("is not a date")
        clock, offset = _time_of_day(match[2] or "0:00")
        if offsets and (offset is None) != (offsets[0] is None):
            raise ValueError("cannot be compared with the first date: only one has a time zone")
        offsets.append(offset)
        return day(match[1]) + clock / 24

    values = _each(days, cells)
    return values - np.array(offsets) / 24 if len(set(offsets)) > 1 else values


def _time_of_day(text: str) -> tuple[float, float | None]:
    """Hours since midnight, and hours ahead of UTC if the text says."""
    match = re.fullmatch(r"(.+?)\s*(?:(Z|UTC|GMT)|([-+])(\d\d):?(\d\d)?)?", text)
    assert match
    clock = hours(match[1])
    if clock > 24:
        raise ValueError("has an hour past 24")
    if match[3]:
        return clock, int(match[3] + "1") * (int(match[4]) + int(match[5] or 0) / 60)
    return clock, 0.0 if match[2] else None


def _day_reader(order: DateOrder) -> Callable[[str], float]:
    def day(text: str) -> float:
        fields = _THREE_NUMBERS.fullmatch(text)
        own = "ymd" if text[:4].isdigit() else order
        try:
            first, second = (
                parser.parse(text, default=year, dayfirst=own == "dmy", yearfirst=own == "ymd")
                for year in (datetime.datetime(2000, 1, 1), datetime.datetime(2004, 1, 1))
            )
        except (ValueError, OverflowError):
            raise ValueError("is not a date that exists") from None
        if first != second:
            raise ValueError("has no year, or one that could be a day. Write the year in full")
        # dateutil swaps day and month by itself where the order asked for does not fit.
        if fields and first.month != int(fields[1 if own == "mdy" else 3]):
            raise ValueError(f"is not a date in the order {own}, as the others are")
        return (first - EPOCH).days

    return day


def _date_order(cells: Sequence[str]) -> DateOrder:
    doubtful = None
    for index, cell in enumerate(cells):
        fields = _THREE_NUMBERS.match(cell)
        if not fields or len(fields[1]) == 4:
            continue
        may_start_with_year = fields[2] == "-" and len(fields[4]) == 2
        if fields[2] == "." or (int(fields[1]) > 12 and not may_start_with_year):
            return "dmy"
        if int(fields[3]) > 12:
            return "mdy"
        if doubtful is None and (int(fields[1]) != int(fields[3]) or may_start_with_year):
            doubtful = index
    if doubtful is not None:
        raise BadCell(
            doubtful,
            "leaves open which number is the day and which the month. "
            "Say with --date-order dmy, mdy or ymd",
        )
    return "dmy"


def position(text: str, axis: Quantity, order: DateOrder | None) -> float:
    """A place on the x axis, as typed after --predict."""
    kind = kind_of(text := text.strip())
    is_hours = axis.kind == "clock" or axis.unit in ("h", "hr", "hours")
    try:
        if kind == "date" == axis.kind:
            return float(dates([text], order)[0])
        if kind == "clock" and is_hours:
            return float(_each(hours, [text])[0])
        if kind == "number" and axis.kind != "date":
            return float(numbers([text], decimal_mark([text], None, ""))[0])
    except BadCell as error:
        raise UsageError(f"predict {text!r} {error.cause}.") from None
    like = (
        "a date" if axis.kind == "date" else "a clock time or a number" if is_hours else "a number"
    )
    raise UsageError(f"predict must be {like}, as {axis.label!r} is, not {text!r}.")


def _each(read: Callable[[str], float], cells: Sequence[str]) -> Floats:
    values = np.empty(len(cells))
    for index, cell in enumerate(cells):
        try:
            values[index] = read(cell)
        except ValueError as error:
            raise BadCell(index, str(error)) from None
    return values
