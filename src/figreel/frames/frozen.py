"""The arguments of a drawing call as immutable values, which compare equal if they draw alike.

Artists change their paths and arrays in place, so `freeze` copies them. `unfreeze` turns the copy
into something that Agg accepts. Both run for every call, so they are written for speed.
"""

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
from figreel.frames.internals.agg import RestoredContext, context_state

_IMMUTABLE = frozenset({type(None), bool, int, float, str, np.float64})
_FEWEST_PACKED_PATHS = 8
_HASHED_BYTES = 96  # an image is megabytes, and comparing those is quicker than hashing them
_SIMPLIFICATION = attrgetter("should_simplify"), attrgetter("simplify_threshold")


class _Array:
    __slots__ = ("data", "dtype", "shape")

    def __init__(self, values: Any) -> None:
        array = np.asarray(values)
        # Agg insists on arrays that it could write to. It never does.
        self.dtype, self.shape, self.data = array.dtype, array.shape, bytearray(array.nbytes)
        self.unfreeze()[...] = array

    def __hash__(self) -> int:
        return hash(bytes(self.data[:_HASHED_BYTES]))

    def __eq__(self, other: Any) -> bool:
        return type(other) is _Array and (self.dtype, self.shape, self.data) == (
            other.dtype,
            other.shape,
            other.data,
        )

    def unfreeze(self) -> Any:
        return np.ndarray(self.shape, self.dtype, self.data)


class PathData(NamedTuple):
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

    def unfreeze(self) -> PathData:
        codes = None if self.codes is None else np.frombuffer(self.codes, np.uint8)
        vertices = np.frombuffer(self.vertices).reshape(-1, 2)
        return PathData(vertices, codes, self.should_simplify, self.simplify_threshold)


class _Paths(NamedTuple):
    """The paths of a collection. There can be thousands, so their vertices share one array."""

    vertices: _Array
    lengths: tuple[int, ...]
    codes: tuple[bytes | None, ...]
    simplification: tuple[tuple[Any, ...], ...]
    """Every path's `should_simplify`, and then every path's `simplify_threshold`."""

    def unfreeze(self) -> list[PathData]:
        # `map` and `zip` keep the loops over paths in C.
        vertices, ends = self.vertices.unfreeze(), list(accumulate(self.lengths))
        slices = map(slice, [0, *ends], ends)
        pieces = map(vertices.__getitem__, slices)
        # Most paths have the same codes. A path without any gets None from `get`.
        arrays = {codes: np.frombuffer(codes, np.uint8) for codes in set(self.codes) if codes}
        lookup: Callable[[Any], Any] = arrays.get
        fields = zip(pieces, map(lookup, self.codes), *self.simplification, strict=True)
        make_path = partial(tuple.__new__, PathData)  # `PathData._make`, without its Python code
        return list(map(make_path, fields))


class FrozenContext(NamedTuple):
    """A graphics context: the colour, line style and clipping of a call."""

    names: tuple[str, ...]
    values: Hashable
    clip_box: Hashable
    clip_path: Hashable
    snap: bool | None

    def unfreeze(self) -> RestoredContext:
        # The glyphs of a string share one context. One with a clip path must not be shared,
        # because `Call.unfrozen` changes it.
        return _shared_context(self) if self.clip_path == (None, None) else self.restore()

    def restore(self) -> RestoredContext:
        state = dict(zip(self.names, unfreeze(self.values), strict=True))
        return RestoredContext(state, unfreeze(self.clip_box), unfreeze(self.clip_path))


_shared_context = lru_cache(maxsize=256)(FrozenContext.restore)


def freeze(value: Any) -> Any:
    """A hashable copy. Lists become tuples, and transforms become their matrices."""
    return _freezer(type(value))(value)


def unfreeze(value: Any) -> Any:
    """A result of `freeze`, as an argument for Agg."""
    kind = type(value)
    if kind is tuple:
        return tuple([item if type(item) in _IMMUTABLE else unfreeze(item) for item in value])
    return value.unfreeze() if kind in (_Array, _Path, _Paths, FrozenContext) else value


def _freeze_items(items: Any) -> tuple[Any, ...]:
    return tuple([item if type(item) in _IMMUTABLE else freeze(item) for item in items])


def _freeze_list(items: list[Any]) -> Hashable:
    if len(items) < _FEWEST_PACKED_PATHS or set(map(type, items)) != {Path}:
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


def _freeze_context(gc: GraphicsContextBase) -> FrozenContext:
    state, clip_box, clip_path = context_state(gc)
    values = _freeze_items(state.values())
    return FrozenContext(tuple(state), values, freeze(clip_box), freeze(clip_path), gc.get_snap())


@per_class
def _freezer(kind: type) -> Callable[[Any], Hashable]:
    if issubclass(kind, Path):
        return _freeze_path
    if issubclass(kind, GraphicsContextBase):
        return _freeze_context
    if issubclass(kind, list | tuple):
        return _freeze_list if kind is list else _freeze_items
    # matplotlib 3.10 hands over rendered text as a font or image with a buffer.
    if issubclass(kind, np.ndarray | Transform) or kind.__module__ == "matplotlib.ft2font":
        return _Array
    return lambda value: value
