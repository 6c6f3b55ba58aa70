"""Marks: the few kinds of thing that every artist ends up drawing.

They are immutable. Lengths of pens are in points. Places are in pixels, with y upwards.
"""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.font_manager import FontProperties
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Color = tuple[float, float, float, float]
Box = tuple[float, float, float, float]
"""Left, bottom, right and top."""
Dashes = tuple[float, tuple[float, ...] | None]
"""An offset, and the lengths of dashes and gaps. None is a solid line."""

CLEAR: Color = (0.0, 0.0, 0.0, 0.0)


class Shape(NamedTuple):
    """A path, and the affine matrix that takes it to pixels. None means that it is in pixels."""

    vertices: Floats
    codes: NDArray[np.uint8] | None = None
    matrix: Floats | None = None
    simplification: float = 0.0
    """Points that add less than this many pixels are left out."""

    @property
    def points(self) -> Floats:
        return transformed(self.vertices, self.matrix)


class Clip(NamedTuple):
    box: Box | None = None
    shape: Shape | None = None


class Pen(NamedTuple):
    color: Color = CLEAR
    width: float = 0.0
    dashes: Dashes = (0.0, None)
    cap: str = "butt"
    join: str = "round"
    antialiased: bool = True
    snap: bool | None = False
    """Whether to move corners to whole pixels. None does so for horizontal and vertical lines."""
    hatch: str | None = None
    hatch_color: Color = CLEAR
    hatch_width: float = 1.0
    sketch: tuple[float, float, float] | None = None
    url: str | None = None
    is_rasterized: bool = False
    """Whether a vector file should hold it as pixels."""


class PathMark(NamedTuple):
    pen: Pen
    clip: Clip
    shape: Shape
    fill: Color
    whole: Shape | None = None
    """All of a long line, of which matplotlib drew only the part in view."""


class Markers(NamedTuple):
    """One outline, stamped at each of many places."""

    pen: Pen
    clip: Clip
    marker: Shape
    places: Shape
    fill: Color
    whole: Shape | None = None
    """All the places, if matplotlib drew only those in view."""


class Outlines(NamedTuple):
    """Many paths in one array."""

    vertices: Floats
    lengths: NDArray[np.intp]
    codes: tuple[bytes | None, ...]

    def shapes(self) -> list[Shape]:
        pieces = np.split(self.vertices, np.cumsum(self.lengths)[:-1])
        codes = {each: each and np.frombuffer(each, np.uint8) for each in set(self.codes) - {b""}}
        return [Shape(piece, codes.get(own)) for piece, own in zip(pieces, self.codes, strict=True)]  # type: ignore[arg-type]


class Collection(NamedTuple):
    """Many paths. Each array is repeated as often as needed, and an empty one means none."""

    pen: Pen
    clip: Clip
    outlines: Outlines
    transforms: Floats
    """A matrix for each path, applied before `matrix`."""
    matrix: Floats | None
    offsets: Shape
    fills: Floats
    edges: Floats
    widths: Floats
    dashes: tuple[Dashes, ...]
    antialiased: NDArray[np.bool_]
    hatch_colors: Floats | None
    """None before matplotlib 3.11, where the pen gives the colour."""


class Mesh(NamedTuple):
    """A grid of quadrilaterals."""

    pen: Pen
    clip: Clip
    corners: Floats
    matrix: Floats | None
    offsets: Shape
    fills: Floats
    edges: Floats
    antialiased: bool
    palette: bytes | None = None
    """The red, green and blue of each entry of the colour map that gave the fills."""


class Triangles(NamedTuple):
    """Triangles with a colour at each corner."""

    pen: Pen
    clip: Clip
    corners: Floats
    matrix: Floats | None
    colors: Floats


class Picture(NamedTuple):
    """An image at the size that it has on the page, with its rows from the bottom."""

    pen: Pen
    clip: Clip
    x: float
    y: float
    pixels: NDArray[np.uint8]
    opacity: float = 1.0
    palette: bytes | None = None
    """As for a mesh."""


class TextMark(NamedTuple):
    """One line of text, from the left end of its baseline."""

    pen: Pen
    clip: Clip
    x: float
    y: float
    text: str
    font: FontProperties
    angle: float
    math: bool | str
    """True for mathtext, and "TeX" for TeX."""
    features: tuple[str, ...] | None = None
    language: Any = None


Mark = PathMark | Markers | Collection | Mesh | Triangles | Picture | TextMark
Marks = tuple[Mark, ...]


def transformed(points: Floats, matrix: Floats | None) -> Floats:
    if matrix is None:
        return points
    # Not a matrix product, whose last bits follow the machine's BLAS.
    with np.errstate(all="ignore"):
        return points[..., :1] * matrix[:2, 0] + points[..., 1:] * matrix[:2, 1] + matrix[:2, 2]


def same(first: Any, second: Any) -> bool:
    """Whether two marks, or any tuples of marks, arrays and numbers, are equal."""
    if first is second:
        return True
    if isinstance(first, tuple):
        is_alike = type(first) is type(second) and len(first) == len(second)
        return is_alike and all(map(same, first, second))
    if isinstance(first, np.ndarray) or isinstance(second, np.ndarray):
        return np.shape(first) == np.shape(second) and (
            np.asarray(first).tobytes() == np.asarray(second).tobytes()
        )
    return bool(first == second)
