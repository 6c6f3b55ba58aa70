"""What an axis measures, and how its values are written."""

import datetime
import math
import re
from dataclasses import dataclass
from typing import Literal

EPOCH = datetime.datetime(1970, 1, 1)

Kind = Literal["number", "clock", "date"]
"""A clock time is held in hours, and a date in days since `EPOCH`."""

_UNIT = re.compile(r"(.+?)(?:\s+/\s+(.+)|\s*\((.+)\)|\s*\[(.+)\])")
_DIFFERENCE_UNITS = {"°C": "K"}


@dataclass(frozen=True)
class Quantity:
    label: str
    """As the user typed it: "temperature / °C", "Temperature (°C)" or "T [°C]"."""
    kind: Kind = "number"
    resolution: float = 1
    """About the size of the scatter, which decides how many digits are worth showing."""

    @property
    def name(self) -> str:
        match = _UNIT.fullmatch(self.label)
        return match[1] if match else self.label

    @property
    def unit(self) -> str:
        match = _UNIT.fullmatch(self.label)
        return match[2] or match[3] or match[4] if match else ""

    @property
    def error_unit(self) -> str:
        return _DIFFERENCE_UNITS.get(self.unit, self.unit)

    @property
    def squared_unit(self) -> str:
        unit = self.error_unit
        return unit and (f"{unit}²" if unit.isalpha() else f"({unit})²")

    def error_label(self, name: str, squared: bool = False) -> str:
        unit = self.squared_unit if squared else self.error_unit
        return f"{name} / {unit}" if unit else name

    def error(self, size: float, more_digits: int = 0) -> str:
        return _joined(_digits(size, self._decimals + more_digits), self.error_unit)

    def squared_error(self, size: float) -> str:
        return _joined(_digits(size, 2 * self._decimals), self.squared_unit)

    def level(self, value: float, more_digits: int = 0) -> str:
        return _joined(_digits(value, self._decimals + more_digits, precision=7), self.unit)

    def place(self, value: float) -> str:
        """A position along the axis."""
        if self.kind == "date":
            moment = EPOCH + datetime.timedelta(seconds=round(value * 86_400))
            return moment.isoformat(" ").removesuffix(":00").removesuffix(" 00:00")
        if self.kind == "clock":
            minutes, seconds = divmod(round(abs(value) * 3600), 60)
            sign = "−" if value < 0 else ""
            return f"{sign}{minutes // 60}:{minutes % 60:02}:{seconds:02}".removesuffix(":00")
        return _joined(f"{value:z.10g}".replace("-", "−"), self.unit)

    @property
    def _decimals(self) -> int:
        return 1 - math.floor(math.log10(self.resolution))


def _digits(value: float, decimals: int, precision: int = 2) -> str:
    is_ordinary = decimals <= 7 and abs(value) < 10 ** max(precision, 6)
    if abs(value) >= 100 and precision == 2:
        decimals = min(decimals, 0)
    text = f"{value:z,.{max(decimals, 0)}f}" if is_ordinary else f"{value:z.{precision}g}"
    return text.replace("-", "−")


def _joined(number: str, unit: str) -> str:
    return f"{number} {unit}".rstrip()
