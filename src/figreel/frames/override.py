"""Patching one object, and nothing else in the process."""

from collections.abc import Iterator
from contextlib import contextmanager

_ABSENT = object()

_stacks: dict[tuple[int, str], dict[object, object]] = {}
"""By object id and attribute name: the original value, then the value of each open block."""


@contextmanager
def override(owner: object, **attributes: object) -> Iterator[None]:
    """Give one object other attributes or methods for a while. Blocks may end in any order."""
    state = vars(owner)
    block_key = object()
    for name, value in attributes.items():
        stack = _stacks.setdefault((id(owner), name), {"original": state.get(name, _ABSENT)})
        stack[block_key] = value
        state[name] = value
    try:
        yield
    finally:
        for name in attributes:
            stack = _stacks[id(owner), name]
            del stack[block_key]
            latest = next(reversed(stack.values()))
            if latest is _ABSENT:
                state.pop(name, None)
            else:
                state[name] = latest
            if len(stack) == 1:
                del _stacks[id(owner), name]
