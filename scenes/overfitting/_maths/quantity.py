"""How values and errors are written, with as many digits as the noise allows."""

import math
from dataclasses import dataclass

from figreel.data import Quantity

_DIFFERENCE_UNITS = {"°C": "K"}


@dataclass(frozen=True)
class NoisyQuantity(Quantity):
    resolution: float = 1
    """About the size of the noise, which decides how many digits are worth showing."""

    @property
    def error_unit(self) -> str:
        return _DIFFERENCE_UNITS.get(self.unit, self.unit)

    @property
    def squared_unit(self) -> str:
        unit = self.error_unit
        if not unit:
            return ""
        return f"{unit}²" if unit.isalpha() else f"({unit})²"

    def error_label(self, name: str, squared: bool = False) -> str:
        unit = self.squared_unit if squared else self.error_unit
        return f"{name} / {unit}" if unit else name

    def error(self, size: float, more_digits: int = 0) -> str:
        return _joined(_digits(size, self._decimals + more_digits), self.error_unit)

    def squared_error(self, size: float) -> str:
        return _joined(_digits(size, 2 * self._decimals), self.squared_unit)

    def level(self, value: float, more_digits: int = 0) -> str:
        return _joined(_digits(value, self._decimals + more_digits, precision=7), self.unit)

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
