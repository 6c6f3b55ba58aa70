"""What sort of value the text of a cell holds."""

import re
from collections.abc import Callable, Sequence
from typing import Any, get_args

import numpy as np

from figreel.data.measurements import Floats
from figreel.data.quantity import Kind
from figreel.errors import UsageError

MISSING = frozenset({"", "-", "–", "—", "na", "n/a", "#n/a", "#nv", "nan", "null", "none"})

BLANKS = " \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}'’"
NUMBER = re.compile(
    rf"[-+−]?(?:(?:\d+(?:[.,{BLANKS}]\d{{3}})*(?:[.,]\d*)?|[.,]\d+)(?:e[-+−]?\d+)?|inf(?:inity)?|∞)",
    re.IGNORECASE,
)
CLOCK = re.compile(r"(\d{1,4}):([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))?\s*(?:([ap])\.?m\.?)?", re.I)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)|\d{4}-\d\d"
    r"|(?:[a-z]+,? )?"  # a weekday
    rf"(?:\d\d?\w{{0,2}}\.?[- /]?{_MONTH}|{_MONTH}(?:[- ]\d\d?\w{{0,2}})?)"
    r",?[- /]?\d{2,4}"
)
DATE = re.compile(rf"({_DAY})(?:(?:T|,?\s+)(\d\d?:.*))?", re.IGNORECASE)


class BadCell(Exception):
    def __init__(self, index: int, cause: str) -> None:
        self.index, self.cause = index, cause


def check_choice(name: str, value: str | None, literal_type: Any) -> None:
    choices = get_args(literal_type)
    if value is not None and value not in choices:
        raise UsageError(f"{name} must be one of {', '.join(choices)}, not {value!r}.")


def kind_of(cell: str) -> Kind | None:
    if NUMBER.fullmatch(cell):
        return "number"
    if CLOCK.fullmatch(cell):
        return "clock"
    return "date" if DATE.fullmatch(cell) else None


def each_cell(read: Callable[[str], float], cells: Sequence[str]) -> Floats:
    values = np.empty(len(cells))
    for index, cell in enumerate(cells):
        try:
            values[index] = read(cell)
        except ValueError as error:
            raise BadCell(index, str(error)) from None
    return values
