"""Everything that a figure shows at one moment, grouped by artist."""

import enum
from collections.abc import Hashable, Mapping
from typing import NamedTuple

from figreel.marks.model import Box, Color, Marks
from figreel.marks.scales import Scale


class Role(enum.Enum):
    DATA = "data"
    TICK = "tick"
    LABEL = "label"
    LEGEND = "legend"
    FRAME = "frame"


class Source(NamedTuple):
    """What is known of the artist that drew some marks."""

    role: Role
    kind: str
    """For data: line, points, bar, band, lines, shape, text, image, mesh, contours, solids or
    collection. For the other roles, the part's place, such as "left spine" or "x tick label"."""
    panel: int | None
    """The serial number of its axes."""
    serial: int | None
    """The same for the same artist in every state. Ticks have none: matplotlib reuses them."""
    gid: str | None = None
    label: str | None = None
    name: Hashable = None
    """A bar's category or place, a text's string, a tick's value or a legend entry's words."""
    color: Color | None = None
    in_data: tuple[bool, bool] = (False, False)
    """Whether its x, and its y, follow the limits of its axes."""
    anchor: tuple[float, float] | None = None
    """For text and ticks, the point that all its marks keep their distance from."""
    alignment: float = 0.0
    """For text: 0 if it is aligned left, 0.5 if centred and 1 if aligned right."""
    direction: int | None = None
    """0 for x and 1 for y: the axis that a tick belongs to, or that a bar grows along."""
    series: Hashable = None
    """Which call made a bar."""
    owner: int | None = None
    """The serial number of the bar that a text labels."""


class Group(NamedTuple):
    """The marks of one artist."""

    source: Source
    marks: Marks


class Panel(NamedTuple):
    """An axes, and its transform from data to pixels."""

    projection: str
    box: Box
    scales: tuple[Scale, Scale] | None
    """None where x and y do not map on their own, as in polar and 3D axes."""
    gid: str | None
    label: str | None
    title: str


class State(NamedTuple):
    size: tuple[float, float]
    dpi: float
    panels: Mapping[int, Panel]
    """By serial number, in the figure's order."""
    groups: tuple[Group, ...]
    """In the order of drawing."""
