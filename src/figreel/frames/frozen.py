"""The arguments of a drawing call as immutable values, which compare equal if they draw alike."""

from collections.abc import Callable, Hashable
from functools import lru_cache, partial
from itertools import accumulate
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.path import Path
from matplotlib.transforms import Transform

from figreel._support.memo import per_class
from figreel.frames.internals.agg import RestoredPen, pen_state

_UNCHANGING = frozenset({type(None), bool, int, float, str, np.float64})
_SIMPLIFICATION = attrgetter("should_simplify"), attrgetter("simplify_threshold")


class _Array:
    __slots__ = ("data", "dtype", "shape")

    def __init__(self, values: Any) -> None:
        array = np.asarray(values)
        # Agg insists on arrays that it could write to. It never does.
        self.dtype, self.shape, self.data = array.dtype, array.shape, bytearray(array.nbytes)
        self.thaw()[...] = array

    def __hash__(self) -> int:
        return hash(bytes(self.data[:96]))  # an image is megabytes, and comparing beats hashing

    def __eq__(self, other: Any) -> bool:
        return type(other) is _Array and (self.dtype, self.shape, self.data) == (
            other.dtype,
            other.shape,
            other.data,
        )

    def thaw(self) -> Any:
        return np.ndarray(self.shape, self.dtype, self.data)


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


class _Paths(NamedTuple):
    """A collection can have thousands, so they are packed together."""

    vertices: _Array
    lengths: tuple[int, ...]
    codes: tuple[bytes | None, ...]
    simplification: tuple[tuple[Any, ...], ...]

    def thaw(self) -> list[ThawedPath]:
        vertices, ends = self.vertices.thaw(), [*accumulate(self.lengths)]
        pieces = map(vertices.__getitem__, map(slice, [0, *ends], ends))
        codes = {c: c and np.frombuffer(c, np.uint8) for c in set(self.codes) - {b""}}
        fields = zip(pieces, map(codes.get, self.codes), *self.simplification, strict=True)
        return list(map(partial(tuple.__new__, ThawedPath), fields))  # a loop that stays in C


class FrozenPen(NamedTuple):
    names: tuple[str, ...]
    values: Hashable
    clip_box: Hashable
    clip_path: Hashable
    snap: bool | None

    def thaw(self) -> RestoredPen:
        # Every glyph of a string has the same pen. One with a clip path must not be shared.
        return _shared_pen(self) if self.clip_path == (None, None) else self.restore()

    def restore(self) -> RestoredPen:
        state = dict(zip(self.names, thaw(self.values), strict=True))
        return RestoredPen(state, thaw(self.clip_box), thaw(self.clip_path))


_shared_pen = lru_cache(maxsize=256)(FrozenPen.restore)


def freeze(value: Any) -> Any:
    return _freezer(type(value))(value)


def thaw(value: Any) -> Any:
    kind = type(value)
    if kind is tuple:
        return tuple([item if type(item) in _UNCHANGING else thaw(item) for item in value])
    return value.thaw() if kind in (_Array, _Path, _Paths, FrozenPen) else value


def _freeze_items(items: Any) -> tuple[Any, ...]:
    return tuple([item if type(item) in _UNCHANGING else freeze(item) for item in items])


def _freeze_list(items: list[Any]) -> Hashable:
    if len(items) < 8 or set(map(type, items)) != {Path}:
        return _freeze_items(items)
    vertices = [path.vertices for path in items]
    codes = [
        None if (c := path.codes) is None else c.astype(np.uint8, copy=False).tobytes()
        for path in items
    ]
    simplification = tuple(tuple(map(getter, items)) for getter in _SIMPLIFICATION)
    packed = _Array(np.concatenate(vertices, dtype=float))
    return _Paths(packed, tuple(map(len, vertices)), tuple(codes), simplification)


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
        return _freeze_list if kind is list else _freeze_items
    # matplotlib 3.10 hands over rendered text as a font or image with a buffer.
    if issubclass(kind, np.ndarray | Transform) or kind.__module__ == "matplotlib.ft2font":
        return _Array
    return lambda value: value
