"""The arguments of a drawing call as immutable values, which compare equal if they draw alike."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.path import Path
from matplotlib.transforms import Transform

from figreel.frames.internals import RestoredPen, pen_state
from figreel.memo import per_class

_UNCHANGING = frozenset({type(None), bool, int, float, str, np.float64})


class _Array:
    __slots__ = ("data", "dtype", "shape")

    def __init__(self, values: Any) -> None:
        array = np.asarray(values)
        self.dtype, self.shape, self.data = array.dtype, array.shape, array.tobytes()

    def __hash__(self) -> int:
        return hash(self.data[:96])  # an image is megabytes, and comparing beats hashing

    def __eq__(self, other: Any) -> bool:
        return type(other) is _Array and (self.dtype, self.shape, self.data) == (
            other.dtype,
            other.shape,
            other.data,
        )

    def thaw(self) -> Any:
        return np.frombuffer(bytearray(self.data), self.dtype).reshape(self.shape)


class ThawedPath(NamedTuple):
    """All that Agg reads of a path."""

    vertices: Any
    codes: Any
    should_simplify: bool
    simplify_threshold: float


class _Path(NamedTuple):
    vertices: bytes
    codes: bytes | None
    should_simplify: bool
    simplify_threshold: float

    def thaw(self) -> ThawedPath:
        codes = None if self.codes is None else np.frombuffer(self.codes, np.uint8)
        return ThawedPath(np.frombuffer(self.vertices).reshape(-1, 2), codes, *self[2:])


class FrozenPen(NamedTuple):
    names: tuple[str, ...]
    values: Hashable
    clip_box: Hashable
    clip_path: Hashable
    snap: bool | None

    def thaw(self) -> RestoredPen:
        state = dict(zip(self.names, thaw(self.values), strict=True))
        return RestoredPen(state, thaw(self.clip_box), thaw(self.clip_path))


def freeze(value: Any) -> Any:
    return _freezer(type(value))(value)


def thaw(value: Any) -> Any:
    kind = type(value)
    if kind is tuple:
        return tuple([item if type(item) in _UNCHANGING else thaw(item) for item in value])
    return value.thaw() if kind in (_Array, _Path, FrozenPen) else value


def _freeze_items(items: Any) -> tuple[Any, ...]:
    return tuple([item if type(item) in _UNCHANGING else freeze(item) for item in items])


def _freeze_path(path: Path) -> _Path:
    vertices = np.asarray(path.vertices, float).tobytes()
    codes = None if path.codes is None else np.asarray(path.codes, np.uint8).tobytes()
    return _Path(vertices, codes, path.should_simplify, path.simplify_threshold)


def _freeze_pen(gc: GraphicsContextBase) -> FrozenPen:
    state, clip_box, clip_path = pen_state(gc)
    values = _freeze_items(state.values())
    return FrozenPen(tuple(state), values, freeze(clip_box), freeze(clip_path), gc.get_snap())


@per_class
def _freezer(kind: type) -> Callable[[Any], Hashable]:
    if issubclass(kind, Path):
        return _freeze_path
    if issubclass(kind, GraphicsContextBase):
        return _freeze_pen
    if issubclass(kind, list | tuple):
        return _freeze_items
    # matplotlib 3.10 hands over rendered text as a font or image with a buffer.
    if issubclass(kind, np.ndarray | Transform) or kind.__module__ == "matplotlib.ft2font":
        return _Array
    return lambda value: value
