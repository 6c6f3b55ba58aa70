"""The frames of a move that has a `during` function, which changes the live figure."""

import bisect
import pickle
import tempfile
import weakref

from figreel.marks.model import same
from figreel.marks.recording import identity
from figreel.marks.state import Group, State


class LiveMove:
    """Each frame is recorded once, in order, so the function may step a simulation forward.

    What differs from the first frame waits on disk, so memory does not grow with the move.
    """

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._shares: list[float] = []
        self._offsets: list[int] = []

    def add(self, share: float, state: State) -> None:
        if not self._shares:
            self._first = state
            self._first_index = {id(group): index for index, group in enumerate(state.groups)}
        stored = tuple(self._first_index.get(id(group), group) for group in state.groups)
        self._shares.append(share)
        self._offsets.append(self._file.tell())
        pickle.dump(state._replace(groups=stored), self._file, protocol=5)  # type: ignore[arg-type]

    def at(self, share: float) -> State:
        """The recorded frame that is nearest."""
        after = min(bisect.bisect_left(self._shares, share), len(self._shares) - 1)
        index = min({max(after - 1, 0), after}, key=lambda n: (abs(self._shares[n] - share), n))
        if index == 0:
            return self._first
        self._file.seek(self._offsets[index])
        state: State = pickle.load(self._file)
        groups = (self._first.groups[g] if isinstance(g, int) else g for g in state.groups)
        return state._replace(groups=tuple(groups))

    def origin(self, before: State, now: State) -> State | None:
        """What to blend `now` from, or None if the function makes all of the change.

        It is the step before, except that what only the function changes is as it is now.
        """
        at_start = {identity(group.source): group for group in self._first.groups}
        earlier = {identity(group.source): group for group in before.groups}
        kept = {key for key, group in at_start.items() if _is_same(earlier.get(key), group)}
        if len(kept) == len(at_start) == len(earlier):
            return None
        panels = dict(before.panels)
        for serial, panel in now.panels.items():
            if serial in panels and same(
                panels[serial][1:3], self._first.panels.get(serial, ())[1:3]
            ):
                panels[serial] = panel
        groups = [
            group
            for group in now.groups
            if (identity(group.source) in kept or identity(group.source) not in at_start)
            and group.source.panel in (None, *panels)
        ]
        for index, group in enumerate(before.groups):
            if identity(group.source) not in kept:
                groups.insert(index, group)
        return before._replace(panels=panels, groups=tuple(groups))


def _is_same(old: Group | None, new: Group) -> bool:
    return old is not None and same(old.marks, new.marks)
