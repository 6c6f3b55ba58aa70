"""Proof that nothing an artist draws from has changed.

`Artist.stale` is no proof: users change arrays in place and set private attributes. A watch walks
everything the artist refers to once, and afterwards compares all of it in a few loops that run in
C. It raises `Unwatchable` for anything whose state it cannot read, such as a user's function.
"""

import datetime
import enum
import functools
import pathlib
import types
from collections.abc import Callable, Iterable
from itertools import chain
from operator import attrgetter
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.patches import Rectangle
from numpy.typing import NDArray

from figreel._support.memo import per_class
from figreel.frames.internals.dependencies import (
    Slot,
    Unwatchable,
    further_slots,
    irrelevant_attributes,
    method_slots,
    slots_of,
)

_PLAIN = (int, float, str, bytes, np.number, np.bool_, np.datetime64, slice, range, datetime.date)
_CONSTANT = (
    *_PLAIN,
    *(types.NoneType, enum.Enum, type, np.dtype, pathlib.PurePath),
    *(datetime.tzinfo, datetime.timedelta),
)
_SCALARS = frozenset({types.NoneType, bool, int, float, str, np.float64})
_MATPLOTLIB = str(pathlib.Path(mpl.__file__).parent)
_MAX_DEPTH = 10

_to_bytes = np.ndarray.tobytes
_shape_of = attrgetter("shape")


class Watch:
    """A snapshot of `root` and of `slots`, with all they refer to. Raises `Unwatchable`.

    `parent` is the figure or axes that draws `root`. The walk finds three kinds of state:

    - containers: lists, sets, and live views of dicts and of objects' attributes
    - slots: single attributes, each as its owner's `vars` and its name
    - arrays, whose bytes are copied

    `_read` puts the items of the first two into one flat array. `holds` compares their addresses
    with the snapshot's, and compares values only where an address differs.
    """

    def __init__(self, root: Artist | None, parent: Artist, slots: Iterable[Slot]) -> None:
        self._root, self._parent = root, parent
        self._containers: list[Any] = []
        self._item_count = 0
        self._ignored: set[int] = set()
        """Indices in the flat array of the attributes that do not affect the picture."""
        self._slot_owners: list[Any] = []
        self._slot_names: list[str] = []
        self._arrays: list[Any] = []
        self._pending: list[Any] = [root]
        self._add_slots(slots)
        self._walk()
        self._sizes = list(map(len, self._containers))
        self._values = self._read()  # keeps them alive, so that no address is used twice
        self._addresses = _addresses(self._values)
        self._shapes = list(map(_shape_of, self._arrays))
        self._contents = list(map(_to_bytes, self._arrays))
        self.has_replaced_objects = False
        """Whether objects were replaced by equal ones, so that a new watch would be quicker."""

    def holds(self) -> bool:
        """Whether everything is as it was when the watch was made."""
        if list(map(len, self._containers)) != self._sizes:
            return False
        now, then = self._read(), self._values
        for index in (_addresses(now) != self._addresses).nonzero()[0].tolist():
            if index not in self._ignored:
                if not _equal(then[index], now[index]):
                    return False
                self.has_replaced_objects = True
        return (
            list(map(_shape_of, self._arrays)) == self._shapes
            and list(map(_to_bytes, self._arrays)) == self._contents
        )

    def _read(self) -> NDArray[np.object_]:
        slots = map(dict.get, self._slot_owners, self._slot_names)
        values = chain.from_iterable([*self._containers, slots])
        return np.fromiter(values, object, self._item_count + len(self._slot_names))

    def _walk(self) -> None:
        seen: dict[int, object] = {}  # keeps each alive, so that no id is used twice
        while self._pending:
            value = self._pending.pop()
            if type(value) not in _SCALARS and id(value) not in seen:
                seen[id(value)] = value
                _visitor(type(value))(self, value)

    def _add_slots(self, slots: Iterable[Slot]) -> None:
        for owner, name in slots:
            self._slot_owners.append(vars(owner))
            self._slot_names.append(name)
            self._pending.append(vars(owner).get(name))

    def _add_container(self, container: Any) -> None:
        self._containers.append(container)
        self._item_count += len(container)
        self._pending += container

    def _add_dict(self, mapping: Any) -> None:
        self._add_container(mapping.keys())
        self._add_container(mapping.values())

    def _add_array(self, array: Any) -> None:
        self._arrays.append(array)
        if array.dtype.hasobject:
            self._pending += array.flat
        if isinstance(array, np.ma.MaskedArray):
            self._add_object(array)

    def _add_object(self, value: Any) -> None:
        state, irrelevant = vars(value), irrelevant_attributes(type(value))
        self._containers.append(state.values())
        for index, (name, item) in enumerate(state.items(), self._item_count):
            if name in irrelevant:
                self._ignored.add(index)
            elif type(item) not in _SCALARS:
                self._pending.append(item)
        self._item_count += len(state)

    def _add_artist(self, artist: Artist) -> None:
        slots = slots_of(artist, self._root or self._parent, self._parent)
        if slots is None:
            self._add_object(artist)
            self._add_slots(further_slots(artist))
        else:
            self._add_slots(slots)

    def _add_function(self, function: Any) -> None:
        if isinstance(function, functools.partial):
            self._pending += [function.func, function.args, function.keywords]
        elif isinstance(function, types.MethodType):
            if slots := method_slots(function):
                self._add_slots(slots)
            else:
                self._pending += [function.__func__, function.__self__]
        elif function.__code__.co_filename.startswith(_MATPLOTLIB):
            self._pending += [cell.cell_contents for cell in function.__closure__ or ()]
        else:
            raise Unwatchable

    def _add_ufunc(self, function: np.ufunc) -> None:
        if vars(np).get(function.__name__) is not function:  # `frompyfunc` wraps a user's code
            raise Unwatchable

    def _refuse(self, value: Any) -> None:
        raise Unwatchable


def _addresses(objects: NDArray[np.object_]) -> NDArray[np.intp]:
    """The `id` of each object. An object array's bytes are pointers, so no loop is needed."""
    return np.frombuffer(objects.tobytes(), np.intp)


@per_class
def _visitor(kind: type) -> Callable[[Watch, Any], None]:
    """The method of `Watch` that takes in an object of this class."""
    is_matplotlib = kind.__module__.startswith("matplotlib.")
    if issubclass(kind, _CONSTANT):
        return lambda watch, value: None
    if kind in (np.ndarray, np.ma.MaskedArray):
        return Watch._add_array
    if kind is np.ufunc:
        return Watch._add_ufunc
    if kind in (functools.partial, types.MethodType, types.FunctionType):
        return Watch._add_function
    if is_matplotlib or kind.__module__ in ("builtins", "collections"):
        if issubclass(kind, tuple | frozenset):
            return lambda watch, items: watch._pending.extend(items)
        if issubclass(kind, list | set):
            return Watch._add_container
        if issubclass(kind, dict):
            return Watch._add_dict
    if issubclass(kind, Artist) and (is_matplotlib or issubclass(kind, mpl.figure.Figure)):
        return Watch._add_artist
    has_vars = kind.__dictoffset__ != 0  # not so for a compiled class, or one with __slots__
    return Watch._add_object if is_matplotlib and has_vars else Watch._refuse


def _equal(old: Any, new: Any, depth: int = 0) -> bool:
    """Whether `new` may stand in for `old`. The watch checks separately that `old` is intact."""
    kind = type(old)
    if old is new:
        return True
    if kind is not type(new) or depth > _MAX_DEPTH:
        return False
    if kind is str:
        return bool(old == new)
    if issubclass(kind, _PLAIN):
        return repr(old) == repr(new)  # tells -0.0 from 0.0, and finds NaN equal
    if issubclass(kind, np.ndarray):
        return (
            (old.shape, old.dtype) == (new.shape, new.dtype)
            and _to_bytes(old) == _to_bytes(new)
            and _equal(np.ma.getmask(old), np.ma.getmask(new), depth + 1)
        )
    if issubclass(kind, tuple | list):
        pairs = zip(old, new, strict=False)
        return len(old) == len(new) and all(_equal(a, b, depth + 1) for a, b in pairs)
    if issubclass(kind, dict):
        return _equal([*old.items()], [*new.items()], depth + 1)
    # An annotation makes a new rectangle around its text on every draw.
    if _visitor(kind) is Watch._add_object or kind is Rectangle:
        names = (vars(old).keys() | vars(new).keys()) - irrelevant_attributes(kind)
        return all(_equal(vars(old).get(n), vars(new).get(n), depth + 1) for n in names)
    return False
