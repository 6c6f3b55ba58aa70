"""Patching one object, and nothing else in the process."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def shadow(owner: object, **attributes: object) -> Iterator[None]:
    """Give one object other attributes or methods for a while."""
    state = vars(owner)
    before = {name: state[name] for name in attributes if name in state}
    state.update(attributes)
    try:
        yield
    finally:
        for name in attributes:
            state.pop(name, None)
        state.update(before)
