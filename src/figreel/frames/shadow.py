"""Patching one object, and nothing else in the process."""

from collections.abc import Iterator
from contextlib import contextmanager

_ABSENT = object()

_layers: dict[tuple[int, str], dict[object, object]] = {}
"""For each patched attribute, its own value and then each block's, the latest last."""


@contextmanager
def shadow(owner: object, **attributes: object) -> Iterator[None]:
    """Give one object other attributes or methods for a while. Blocks may end in any order."""
    state, block = vars(owner), object()
    for name, value in attributes.items():
        layers = _layers.setdefault((id(owner), name), {None: state.get(name, _ABSENT)})
        layers[block] = state[name] = value
    try:
        yield
    finally:
        for name in attributes:
            layers = _layers[id(owner), name]
            del layers[block]
            state[name] = next(reversed(layers.values()))
            if state[name] is _ABSENT:
                del state[name]
            if len(layers) == 1:
                del _layers[id(owner), name]
