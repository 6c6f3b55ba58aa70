"""`functools.cache` for functions of a class, which its own annotations reject."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")


def per_class(function: Callable[[type], T]) -> Callable[[type], T]:
    # Bounded, since a preview makes new classes on every save.
    return lru_cache(maxsize=512)(function)
