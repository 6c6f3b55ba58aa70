"""Made-up experiments whose true curve is known."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from .fitting import Floats, Span

Curve = Callable[[Floats], Floats]
ExampleName = Literal["room", "sensor", "cosine"]


@dataclass(frozen=True)
class Example:
    curve: Curve
    span: Span
    readings: int
    sigma: float
    x_label: str = "x"
    y_label: str = "y"


def _room(hours: Floats) -> Floats:
    """The heating comes on at 7:00 and goes down at 18:00."""
    warming, cooling = (1 / (1 + np.exp((start - hours) / 1.5)) for start in (7, 18))
    return np.asarray(19.5 + 2.5 * warming - 2 * cooling)


def _sensor(concentration: Floats) -> Floats:
    """An offset, then a response that saturates."""
    return 4 + 120 * concentration / (45 + concentration)


def _cosine(x: Floats) -> Floats:
    return np.cos(1.5 * np.pi * x)


EXAMPLES: dict[ExampleName, Example] = {
    "room": Example(_room, (0, 22.8), 20, 0.2, "time of day / h", "temperature / °C"),
    "sensor": Example(_sensor, (0, 120), 25, 2.0, "concentration / ppm", "signal / mV"),
    "cosine": Example(_cosine, (0, 1), 30, 0.1),
}
