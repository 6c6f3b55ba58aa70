"""Where a table starts, what its columns are called, and which two are x and y."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from figreel.data.cells import MISSING, kind_of
from figreel.data.quantity import Kind, Quantity
from figreel.data.rows import SPACES, BadFile, Row, value_count

_COMMENT = re.compile(r"(?:#(?![A-Z/0]+[!?]?$)|%|//|```)+\s*")
_COUNTER_NAMES = {"", "#", "id", "index", "no", "no.", "nr", "nr.", "row", "unnamed: 0"}
_X_NAMES = {"x", "time", "time of day", "date", "day", "hour", "year", "zeit", "datum"}
_UNIT_CELL = re.compile(r"[(\[].+[)\]]|\S{1,5}|")


def is_comment(row: Row) -> bool:
    return bool(_COMMENT.match(row.cells[0]))


@dataclass(frozen=True)
class Head:
    """The first rows of a sheet."""

    rows: list[Row]
    separator: str

    @cached_property
    def _readings(self) -> list[Row]:
        """The rows from the first run of readings on."""
        rows = [row for row in self.rows if not is_comment(row)]
        is_reading = [value_count(row.cells) >= 2 for row in rows]
        if not any(is_reading):
            seen = f" Its last is {' | '.join(rows[-1].cells)[:60]!r}." if rows else ""
            raise BadFile(
                f"has no row with two numbers in it.{seen} "
                "Each reading needs an x and a y, with any units in the header only"
            )
        start = next((i for i in range(len(rows)) if is_reading[i : i + 3] == [True] * 3), None)
        return [r for r in rows[start or is_reading.index(True) :] if value_count(r.cells) >= 2]

    @cached_property
    def kinds(self) -> dict[int, Kind]:
        """The columns that hold values, and what sort."""
        kinds = {}
        for column in range(max(len(row.cells) for row in self._readings)):
            cells = self._column(column)
            filled = [cell for cell in cells if cell.casefold() not in MISSING]
            if not filled:
                continue
            kind, count = Counter(map(kind_of, filled)).most_common(1)[0]
            # Over half of the rows must reach the column, and a quarter of those hold this kind.
            if kind and 2 * len(cells) > len(self._readings) and 4 * count > len(cells):
                kinds[column] = kind
        if len(kinds) < 2:
            raise BadFile("has fewer than two columns of numbers")
        return kinds

    @cached_property
    def start(self) -> int:
        """The index of the first row that is not a title or header. It may be a faulty reading."""
        index = self.rows.index(self._readings[0])
        for above in reversed(range(index)):
            row = self.rows[above]
            if not is_comment(row):
                if not self._values_in(row) or self._is_prose(row):
                    break
                index = above
        for row in self.rows[:index]:
            if not is_comment(row) and self._values_in(row) == len(self.kinds):
                raise BadFile(
                    "has readings above a row that is not one", self.rows[index - 1].number
                )
        return index

    @cached_property
    def names(self) -> list[str]:
        """Empty if there is no header."""
        above = self.rows[: self.start][::-1]
        plain = [row for row in above if not is_comment(row)]
        candidates = [self._names_in(row) for row in [*plain[:2], *above[:1]]]
        if len(plain) > 1 and all(candidates[:2]) and self._are_units(*candidates[:2]):
            units = [cell.strip("()[]") for cell in candidates[0]] + [""] * len(candidates[1])
            return [f"{n} / {u}" if u else n for n, u in zip(candidates[1], units, strict=False)]
        if not candidates:
            return []
        return candidates[0] or candidates[-1]  # the last may be a header written as a comment

    @property
    def width(self) -> int:
        return len(self.names) or Counter(len(r.cells) for r in self._readings).most_common(1)[0][0]

    def name(self, column: int) -> str:
        return self.names[column] if column < len(self.names) else ""

    def choose(self, x: str | None, y: str | None) -> tuple[list[int], int]:
        """The columns of x, which may be a date and the time beside it, and the column of y."""
        xs, ys = ([] if wanted is None else [self._find(wanted)] for wanted in (x, y))
        if xs and xs == ys:
            raise BadFile("cannot have one column as both --x and --y")
        free = [c for c in self.kinds if c not in xs + ys and not self._is_time_of_date(c)]
        needed = 2 - len(xs + ys)
        if len(free) > needed:
            lettered = [c for letter in "xy" for c in free if self.name(c).casefold() == letter]
            varied = [c for c in free if not self._is_constant_or_row_number(c)]
            free = next((some for some in (lettered, varied) if len(some) == needed), free)
        if needed and len(free) != needed:
            raise BadFile(f"has the columns {self._listing()}. Choose two with --x and --y")
        if needed == 2 and self._is_like_x(free[1]) and not self._is_like_x(free[0]):
            free.reverse()
        xs, ys = xs or [free.pop(0)], ys or [free.pop(0)]
        if self._is_time_of_date(xs[0] + 1):
            xs.append(xs[0] + 1)
        return xs, ys[0]

    def _find(self, wanted: str) -> int:
        for spelling in (str, str.casefold, lambda name: Quantity(name).name.casefold()):
            found = [c for c, name in enumerate(self.names) if spelling(name) == spelling(wanted)]
            if len(found) > 1:
                raise BadFile(
                    f"has {len(found)} columns called {wanted!r}. Give its number instead"
                )
            if found:
                return found[0]
        if wanted.isdecimal() and 1 <= int(wanted) <= self.width:
            return int(wanted) - 1
        raise BadFile(f"has no column {wanted!r}. It has {self._listing()}")

    def _listing(self) -> str:
        return ", ".join(
            f"{c + 1} ({self.name(c)})" if self.name(c) else f"{c + 1}" for c in self.kinds
        )

    def _column(self, column: int) -> list[str]:
        return [row.cells[column] for row in self._readings if column < len(row.cells)]

    def _values_in(self, row: Row) -> int:
        return value_count(row.cells[column] for column in self.kinds if column < len(row.cells))

    def _is_prose(self, row: Row) -> bool:
        """Split at spaces, a title such as "Lab 2 log" has a number where a column is."""
        return self.separator == SPACES and not kind_of(row.cells[0])

    def _is_like_x(self, column: int) -> bool:
        is_named_so = Quantity(self.name(column)).name.casefold() in _X_NAMES
        return is_named_so or self.kinds[column] != "number"

    def _is_time_of_date(self, column: int) -> bool:
        return (self.kinds.get(column - 1), self.kinds.get(column)) == ("date", "clock")

    def _is_constant_or_row_number(self, column: int) -> bool:
        cells = self._column(column)
        is_counter = self.name(column).casefold() in _COUNTER_NAMES and all(map(str.isdigit, cells))
        return len(set(cells)) == 1 or (is_counter and bool(self.names))

    def _names_in(self, row: Row) -> list[str]:
        cells = [_COMMENT.sub("", row.cells[0], count=1) if is_comment(row) else row.cells[0]]
        cells += row.cells[1:]
        if self.separator == SPACES:
            cells = _join_units([cell for cell in cells if cell])
            for column in filter(self._is_time_of_date, self.kinds):
                if len(cells) == len(self._readings[0].cells) - 1:
                    cells.insert(column, "")
            if not max(self.kinds) < len(cells) <= max(len(r.cells) for r in self._readings) + 1:
                return []
        named = sum(bool(cells[column]) for column in self.kinds if column < len(cells))
        return [" ".join(cell.split()) for cell in cells] if named >= 2 else []

    def _are_units(self, lower: list[str], upper: list[str]) -> bool:
        pairs = [(lower[c], upper[c]) for c in self.kinds if c < min(len(lower), len(upper))]
        has_own_units = any(Quantity(name).unit or name.endswith(":") for _, name in pairs)
        is_short = all(
            _UNIT_CELL.fullmatch(unit) and len(unit.strip("()[]")) < len(n) for unit, n in pairs
        )
        return (
            is_short and not has_own_units and [unit.casefold() for unit, _ in pairs] != ["x", "y"]
        )


def _join_units(words: list[str]) -> list[str]:
    """ "time", "/", "h" and "T", "(K)" are each one name."""
    names: list[str] = []
    for word in words:
        if names and (word == "/" or word[0] in "([" or names[-1].endswith(" /")):
            names[-1] += f" {word}"
        else:
            names.append(word)
    return names
