"""matplotlib's rc settings as values, applied for a while and then taken back."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from typing import Any

import matplotlib as mpl

from figreel.errors import UsageError, refuse_unknown

# These belong to the running program, not to how a figure looks.
_NOT_STYLE = ("backend", "interactive", "toolbar", "webagg.", "keymap.", "animation.")
_PROGRAM_KEYS = [key for key in mpl.RcParams.validate if key.startswith(_NOT_STYLE)]
_LIST_KEYS = [key for key, value in dict.items(mpl.rcParamsDefault) if isinstance(value, list)]

lock = threading.RLock()
"""Held while matplotlib's process-wide state is not the calling program's own."""


class FrozenSettings(dict[str, Any]):
    """Validated rc settings that cannot be changed."""

    def __init__(self, given: Mapping[str, Any]) -> None:
        refuse_unknown("rc setting", given, mpl.RcParams.validate)
        try:
            super().__init__(_of_style(mpl.RcParams(given)))
        except ValueError as error:
            raise UsageError(f"Bad rc setting. {error}") from None

    def __setitem__(self, key: str, value: Any) -> None:
        raise TypeError("A style is frozen: use style.derive(rc=...).")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)


@contextmanager
def applied(settings: Mapping[str, Any]) -> Iterator[None]:
    """Like `rc_context`, without validating hundreds of settings again on every frame.

    The settings belong to the whole process, so threads take turns.
    """
    # The methods of `dict` skip the validation and deprecation checks of `RcParams`.
    live: Any = mpl.rcParams
    with lock:
        before = dict(dict.items(live))
        del before["backend"]  # pyplot may settle on one meanwhile
        dict.update(live, settings)
        # Copies, or `rcParams["font.sans-serif"].insert(...)` would outlast the block.
        dict.update(live, {key: copy(settings.get(key, before[key])) for key in _LIST_KEYS})
        try:
            yield
        finally:
            dict.update(live, before)


def current_settings() -> dict[str, Any]:
    """The settings in force that bear on how a figure looks."""
    return _of_style(mpl.rcParams)


def default_settings() -> dict[str, Any]:
    """matplotlib's built-in values of those settings."""
    return _of_style(mpl.rcParamsDefault)


def _of_style(settings: Any) -> dict[str, Any]:
    kept = dict(dict.items(settings))
    for key in _PROGRAM_KEYS:
        kept.pop(key, None)
    return kept
