"""A scene's fields are its only schema: flags, help and validation all come from them."""

import dataclasses
import enum
import hashlib
import math
import numbers
import os
import types
import typing
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeVar

import numpy as np

from figreel._support.files import sha256
from figreel._support.memo import per_class
from figreel.authoring.fact_values import from_pandas, whole
from figreel.errors import SceneError, UsageError, unknown

T = TypeVar("T")

_REQUIRED = object()
_WORDS = {int: "a whole number", float: "a finite number", bool: "true or false", str: "text"}


def param(*, default: T, help: str = "", min: float | None = None, max: float | None = None) -> T:
    """Declare a scene's field, with help for its flag and optional bounds.

    Args:
        default: The value when none is given.
        help: What `figreel SCENE --help` says about the flag.
        min: The smallest value allowed. For a tuple or list, it applies to each item.
        max: The largest value allowed.

    Example:
        class Wave(Scene):
            cycles: int = param(default=4, min=1, help="periods shown")
    """
    # A factory, because dataclasses refuse a list or an array as a plain default.
    return dataclasses.field(
        default_factory=lambda: default, metadata={"help": help, "min": min, "max": max}
    )


@dataclass(frozen=True)
class Parameter:
    """A scene's field or a render option: its type, its bounds and its flag."""

    name: str
    type: Any
    default: Any = _REQUIRED
    help: str = ""
    min: float | None = None
    max: float | None = None
    default_text: str = ""
    """What `--help` calls a default of None."""
    other_flags: tuple[str, ...] = ()

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    @property
    def required(self) -> bool:
        return self.default is _REQUIRED

    @property
    def text_type(self) -> Any:
        """The type that text given for this parameter becomes. None: only Python can give it."""
        return next((kind for kind in _alternatives(self.type) if _has_spelling(kind)), None)

    @property
    def choices(self) -> list[str]:
        return list(_choices(self.text_type))

    def convert(self, value: object) -> Any:
        """The value in the declared type, whether it came as text, from TOML or from Python."""
        kinds = _alternatives(self.type)
        if value is None and (types.NoneType in kinds or self.default is None):
            return None
        kind = self.text_type
        if kind is None:
            return value
        try:
            converted = _convert(kind, value)
        except (TypeError, ValueError, OverflowError):
            if self.choices:
                raise unknown(self.name, value, self.choices) from None
            # The value may be of another type in a union, such as a Style in `str | Style`.
            others = [other for other in kinds if other not in (kind, types.NoneType)]
            if others and (str in others or not isinstance(value, str)):
                return value
            raise UsageError(f"{self.name} must be {_describe(kind)}, not {value!r}.") from None
        for item in converted if isinstance(converted, tuple | list) else [converted]:
            if self.min is not None and item < self.min:
                raise UsageError(f"{self.name} must be at least {self.min:,}, not {item}.")
            if self.max is not None and item > self.max:
                raise UsageError(f"{self.name} must be at most {self.max:,}, not {item}.")
        return converted


@per_class
def parameters(owner: type) -> dict[str, Parameter]:
    """The fields of a scene class, by name."""
    hints = typing.get_type_hints(owner)
    return {
        field.name: Parameter(
            field.name,
            hints[field.name],
            _default(field),
            **{key: field.metadata[key] for key in ("help", "min", "max") if key in field.metadata},
        )
        for field in dataclasses.fields(owner)
        if field.init
    }


def spell(value: object) -> str:
    """A value as it is typed after its flag."""
    if isinstance(value, tuple | list):
        return ",".join(map(spell, value))
    if isinstance(value, enum.Enum):
        return value.name.lower()
    return str(value).lower() if isinstance(value, bool) else str(value)


def jsonable(value: Any) -> Any:
    """Plain JSON data. Numbers that are not finite become null."""
    if not isinstance(value, int | float | str):
        value = from_pandas(value)
    if isinstance(value, np.ndarray | np.generic):
        return jsonable(value.tolist())
    if isinstance(value, Mapping):
        stored = {str(key): jsonable(item) for key, item in value.items()}
        if len(stored) < len(value):
            raise SceneError(
                "facts has two keys that read the same, such as 1 and '1'. Rename one."
            )
        return stored
    if isinstance(value, tuple | list | range):
        return [jsonable(item) for item in value]
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if value is None or isinstance(value, int | str):
        return value
    return jsonable(whole(value, spell(value)))


def recordable(value: Any) -> Any:
    """A parameter as a manifest holds it: no absolute path, memory address or bulk data."""
    if isinstance(value, Path):
        return {"file": value.name} | ({"sha256": sha256(value)} if value.is_file() else {})
    if isinstance(value, tuple | list):
        return [recordable(item) for item in value]
    if isinstance(value, Mapping):
        return {str(key): recordable(item) for key, item in value.items()}
    if value is None or isinstance(value, int | float | str | enum.Enum | np.generic):
        return jsonable(value)
    if hasattr(value, "__array__"):
        array = np.asarray(value)
        content = array.astype(str) if array.dtype == object else array
        return {"shape": list(array.shape), "sha256": hashlib.sha256(content.tobytes()).hexdigest()}
    return {"object": getattr(value, "__name__", type(value).__name__)}


def _default(field: dataclasses.Field[Any]) -> Any:
    if field.default_factory is not dataclasses.MISSING:
        return field.default_factory()
    return _REQUIRED if field.default is dataclasses.MISSING else field.default


def _alternatives(kind: Any) -> tuple[Any, ...]:
    is_union = typing.get_origin(kind) in (typing.Union, types.UnionType)
    return typing.get_args(kind) if is_union else (kind,)


def _choices(kind: Any) -> dict[str, object]:
    if typing.get_origin(kind) is Literal:
        return {spell(choice): choice for choice in typing.get_args(kind)}
    if isinstance(kind, enum.EnumType):
        return {spell(choice): choice for choice in typing.cast(Iterable[object], kind)}
    return {}


def _item_types(kind: Any) -> tuple[Any, ...]:
    return typing.get_args(kind) if typing.get_origin(kind) in (tuple, list, Sequence) else ()


def _has_spelling(kind: Any) -> bool:
    """Whether a value of this type can be typed after a flag."""
    if items := _item_types(kind):
        return all(item is ... or (_has_spelling(item) and not _item_types(item)) for item in items)
    return kind in (*_WORDS, Path) or bool(_choices(kind))


def _is_open_ended(kind: Any) -> bool:
    return typing.get_origin(kind) is not tuple or typing.get_args(kind)[-1] is ...


def _describe(kind: Any) -> str:
    if items := _item_types(kind):
        count = "one or more" if _is_open_ended(kind) else len(items)
        return f"{count} values separated by commas, each {_describe(items[0])}"
    return _WORDS.get(kind) or " or ".join(_choices(kind)) or "a path"


def _convert(kind: Any, value: Any) -> Any:
    """Raises TypeError or ValueError if the value does not fit. The caller words the message."""
    if items := _item_types(kind):
        given = [part.strip() for part in value.split(",")] if isinstance(value, str) else [*value]
        kinds = [items[0] for _ in given] if _is_open_ended(kind) else items
        collect: Callable[..., Any] = list if typing.get_origin(kind) is list else tuple
        return collect(_convert(*pair) for pair in zip(kinds, given, strict=True))
    if choices := _choices(kind):
        if spell(value) not in choices:
            raise ValueError
        return choices[spell(value)]
    if kind is Path:
        return Path(os.path.expanduser(value))
    if kind is bool:
        if str(value).lower() not in ("true", "false"):
            raise ValueError
        return str(value).lower() == "true"
    accepted = str if kind is str else str | numbers.Real
    if isinstance(value, bool) or not isinstance(value, accepted):
        raise TypeError
    converted = kind(value)
    if kind is float and not math.isfinite(converted):
        raise ValueError
    if kind is int and not isinstance(value, str) and converted != value:
        raise ValueError
    return converted
