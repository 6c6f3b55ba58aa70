"""The frames of a move that has a `during` function, which changes the live figure."""

import bisect
import pickle
import tempfile
import weakref
from collections.abc import Mapping

import numpy as np

from figreel.marks.model import same
from figreel.marks.recording import identity
from figreel.marks.state import Group, Panel, State
from figreel.transitions.effects import Effects
from figreel.transitions.panels import Mover, PanelChange, Side


class LiveMove:
    """Each frame is recorded once, in order, so the function may step a simulation forward.

    What differs from the start waits on disk, so memory does not grow with the move.
    """

    def __init__(self, start: State) -> None:
        self.start = start
        """The figure as it was at the `yield`, before the function was first called."""
        self._index_in_start = {id(group): index for index, group in enumerate(start.groups)}
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._shares: list[float] = []
        self._offsets: list[int] = []

    def add(self, share: float, state: State) -> None:
        stored = tuple(self._index_in_start.get(id(group), group) for group in state.groups)
        self._shares.append(share)
        self._offsets.append(self._file.tell())
        pickle.dump(state._replace(groups=stored), self._file, protocol=5)  # type: ignore[arg-type]

    def at(self, share: float) -> State:
        """The recorded frame that is nearest."""
        after = min(bisect.bisect_left(self._shares, share), len(self._shares) - 1)
        index = min({max(after - 1, 0), after}, key=lambda n: (abs(self._shares[n] - share), n))
        self._file.seek(self._offsets[index])
        state: State = pickle.load(self._file)
        groups = (self.start.groups[g] if isinstance(g, int) else g for g in state.groups)
        return state._replace(groups=tuple(groups))

    def origin(self, before: State, now: State) -> State:
        """What to blend `now` from: `now` itself, if the function makes all of the change.

        It is the step before, except that what only the function changes is as it is now.
        """
        at_start = {identity(group.source): group for group in self.start.groups}
        earlier = {identity(group.source): group for group in before.groups}
        kept = {key for key, group in at_start.items() if _is_same(earlier.get(key), group)}
        if len(kept) == len(at_start) == len(earlier):
            return now
        panels = dict(before.panels)
        for serial, panel in now.panels.items():
            if _has_same_view(before.panels.get(serial), self.start.panels.get(serial)):
                panels[serial] = panel
        groups = [
            group
            for group in now.groups
            if (identity(group.source) in kept or identity(group.source) not in at_start)
            and group.source.panel in (None, *panels)
        ]
        for index, group in enumerate(before.groups):
            if identity(group.source) not in kept:
                groups.insert(index, _in_view_of(group, before, panels))
        return before._replace(panels=panels, groups=tuple(groups))


def _in_view_of(group: Group, own: State, panels: Mapping[int, Panel]) -> Group:
    """The same data, where the function has panned or zoomed their panel to."""
    source = group.source
    if source.panel is None or source.panel not in own.panels:
        return group
    mover = Mover(PanelChange(own.panels[source.panel], panels[source.panel]), source.in_data)
    if mover.is_still:
        return group
    if source.anchor is not None:
        x, y = mover.carried(np.array(source.anchor), Side.OLD, 1.0).tolist()
        source = source._replace(anchor=(x, y))
    return Group(source, Effects(group, Side.OLD, mover, own.dpi).carried()(1.0))


def _has_same_view(old: Panel | None, new: Panel | None) -> bool:
    if old is None or new is None:
        return False
    return same((old.box, old.scales), (new.box, new.scales))


def _is_same(old: Group | None, new: Group) -> bool:
    return old is not None and same(old.marks, new.marks)
