"""A column of clock times or dates. The order of day and month is decided for the whole column."""

import datetime
import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Literal

import numpy as np
from dateutil import parser

from figreel.data.cells import CLOCK, DATE, BadCell, each_cell
from figreel.data.measurements import Floats
from figreel.data.quantity import EPOCH

DateOrder = Literal["dmy", "mdy", "ymd"]

_THREE_NUMBERS = re.compile(r"(\d+)([-/.])(\d+)[-/.](\d+)")


def hours(cell: str) -> float:
    match = CLOCK.fullmatch(cell)
    if not match or (match[4] and not 1 <= int(match[1]) <= 12):
        raise ValueError("is not a clock time such as 14:30")
    hour = int(match[1])
    if match[4]:  # "a" or "p", as in 2:30 pm
        hour = hour % 12 + (12 if match[4] in "pP" else 0)
    return (hour * 3600 + int(match[2]) * 60 + float((match[3] or "0").replace(",", "."))) / 3600


def clock_times(cells: Sequence[str]) -> Floats:
    values = each_cell(hours, cells)
    steps = np.diff(values)
    back = np.flatnonzero(steps < 0)
    # A few jumps back by over 12 hours are midnights. Many jumps mean unsorted rows.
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
        match = DATE.fullmatch(cell)
        if not match:
            raise ValueError("is not a date")
        clock, offset = _time_of_day(match[2] or "0:00")
        if offsets and (offset is None) != (offsets[0] is None):
            raise ValueError("cannot be compared with the first date: only one has a time zone")
        offsets.append(offset)
        return day(match[1]) + clock / 24

    values = each_cell(days, cells)
    return values - np.array(offsets) / 24 if len(set(offsets)) > 1 else values


def _time_of_day(text: str) -> tuple[float, float | None]:
    """Hours since midnight, and hours ahead of UTC if the text says."""
    match = re.fullmatch(r"(.+?)\s*(?:(Z|UTC|GMT)|([-+])(\d\d):?(\d\d)?)?", text)
    assert match
    clock = hours(match[1])
    if clock > 24:
        raise ValueError("has an hour past 24")
    if match[3]:
        sign = -1 if match[3] == "-" else 1
        return clock, sign * (int(match[4]) + int(match[5] or 0) / 60)
    return clock, 0.0 if match[2] else None


def _day_reader(order: DateOrder) -> Callable[[str], float]:
    def day(text: str) -> float:
        fields = _THREE_NUMBERS.fullmatch(text)
        own = "ymd" if text[:4].isdigit() else order
        # Two default years give two results only if the text has no year of its own.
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
