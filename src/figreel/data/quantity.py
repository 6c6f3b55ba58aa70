"""What a column measures, and how its values are written."""

import datetime
import re
from dataclasses import dataclass
from typing import Literal

EPOCH = datetime.datetime(1970, 1, 1)

Kind = Literal["number", "clock", "date"]
"""A clock time is held in hours, and a date in days since `EPOCH`."""

_UNIT = re.compile(r"(.+?)(?:\s+/\s+(.+)|\s*\((.+)\)|\s*\[(.+)\])")


@dataclass(frozen=True)
class Quantity:
    """A column's header, split into a name and a unit.

    Args:
        label: As typed: "temperature / °C", "Temperature (°C)" or "T [°C]".
        kind: "number", "clock" (values are hours) or "date" (values are days since 1970).

    Example:
        data.Quantity("depth / m").unit  # "m"
    """

    label: str
    kind: Kind = "number"

    @property
    def name(self) -> str:
        """The label without its unit."""
        match = _UNIT.fullmatch(self.label)
        return match[1] if match else self.label

    @property
    def unit(self) -> str:
        """Empty if the label has none."""
        match = _UNIT.fullmatch(self.label)
        return (match[2] or match[3] or match[4]) if match else ""

    def format(self, value: float) -> str:
        """Write a value as a date, a clock time, or a number with its unit.

        Args:
            value: As the readers return it.

        Example:
            data.Quantity("time", "clock").format(14.5)  # "14:30"
        """
        if self.kind == "date":
            moment = EPOCH + datetime.timedelta(seconds=round(value * 86_400))
            return moment.isoformat(" ").removesuffix(":00").removesuffix(" 00:00")
        if self.kind == "clock":
            minutes, seconds = divmod(round(abs(value) * 3600), 60)
            sign = "−" if value < 0 else ""
            return f"{sign}{minutes // 60}:{minutes % 60:02}:{seconds:02}".removesuffix(":00")
        number = f"{value:z.10g}".replace("-", "−")
        return f"{number} {self.unit}".rstrip()
