"""What the readers return."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from figreel.data.quantity import Kind

Floats = NDArray[np.float64]


class Measurements(NamedTuple):
    """Two columns of finite numbers, in the order of their rows.

    Args:
        x: Numbers, hours since midnight, or days since 1970, as `x_kind` says.
        y: Numbers.
        x_label: The header of x, as typed.
        y_label: The header of y, as typed.
        x_kind: "number", "clock" or "date".
        left_out: How many rows were left out because x or y was empty.

    Example:
        table = data.read_table("readings.csv")
        ax.plot(table.x, table.y)
    """

    x: Floats
    y: Floats
    x_label: str = "x"
    y_label: str = "y"
    x_kind: Kind = "number"
    left_out: int = 0
