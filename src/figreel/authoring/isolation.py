"""Giving each scene matplotlib's process-wide state to itself, for as long as its code runs."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from matplotlib.mathtext import MathTextParser

from figreel.authoring.rc import applied, current_settings, lock
from figreel.authoring.seeding import Generators
from figreel.authoring.tables import (
    MATH_PARSER,
    Changes,
    Tables,
    changes_between,
    read_tables,
    standard_colors,
    write_changes,
)


class _Entered(threading.local):
    def __init__(self) -> None:
        self.stack: list[tuple[Environment, Tables]] = []
        """Each environment in force, innermost last, with the tables to go back to."""
        self.last_read: Tables | None = None


_entered = _Entered()


class Environment:
    """rc settings, changes to matplotlib's tables and seeds, which hold only inside `active()`."""

    def __init__(self, settings: Mapping[str, Any], changes: Changes) -> None:
        self.settings = settings
        self.generators = Generators()
        # The shared parser remembers formulas whatever settings they were parsed under.
        self.changes = changes | {MATH_PARSER: MathTextParser("path")}

    @contextmanager
    def active(self) -> Iterator[None]:
        """What is changed meanwhile is taken back, and holds again the next time.

        Other threads wait their turn, so do not stay inside while idle.
        """
        stack = _entered.stack
        if stack and stack[-1][0] is self:
            yield
            return
        with applied(self.settings), self.generators.active():
            outside = at_start = _entered.last_read = read_tables(_entered.last_read)
            stack.append((self, outside))
            try:
                write_changes(standard_colors(outside) | self.changes)
                at_start = read_tables(outside)
                yield
            finally:
                stack.pop()
                inside = read_tables(at_start)
                self.settings = current_settings()
                self.changes |= changes_between(at_start, inside)
                write_changes(changes_between(inside, outside))


def is_isolated() -> bool:
    """Whether this thread is inside an environment."""
    return bool(_entered.stack)


def keep_for_everyone(additions: Changes) -> None:
    """Let these entries outlast the environments that are in force."""
    for _, outside in _entered.stack:
        for (name, key), value in additions.items():
            outside[name] = outside[name] | {key: value}  # other snapshots share the table


def with_changes(changes: Changes) -> AbstractContextManager[None]:
    """For code that needs the names that a file has registered, but draws nothing."""
    if all(value is None for value in changes.values()):
        return nullcontext()
    with lock:
        return Environment(current_settings(), changes).active()
