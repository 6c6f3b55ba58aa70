"""Which panel, and which artist, of one state becomes which of the next."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import partial
from typing import Any

import numpy as np

from figreel.marks.model import Collection, Markers, PathMark
from figreel.marks.state import Group, Role, Source, State
from figreel.transitions.hints import NO_HINT, Hint
from figreel.transitions.panels import Side

Hints = Mapping[int, Hint]
"""By the serial number of the artist."""
KeyOf = Callable[[Side, int], Hashable]
"""What must be equal for two things to match. None matches nothing."""

_FIELDS = ("image", "mesh", "contours")


class _Pairing:
    """Pairs things off by one key after another. Those with equal keys are paired in order."""

    def __init__(self, old: Iterable[int], new: Iterable[int]) -> None:
        self.free = {Side.OLD: list(old), Side.NEW: list(new)}
        self.old_of: dict[int, int] = {}

    def by(self, key_of: KeyOf, allows: Callable[[int, int], bool] | None = None) -> None:
        if not all(self.free.values()):
            return
        waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for old in self.free[Side.OLD]:
            if (key := key_of(Side.OLD, old)) is not None:
                waiting[key].append(old)
        for new in self.free[Side.NEW] if waiting else ():
            queue = waiting.get(key_of(Side.NEW, new), deque())
            found = next((old for old in queue if allows is None or allows(old, new)), None)
            if found is not None:
                queue.remove(found)
                self.old_of[new] = found
        taken = set(self.old_of.values())
        self.free[Side.OLD] = [old for old in self.free[Side.OLD] if old not in taken]
        self.free[Side.NEW] = [new for new in self.free[Side.NEW] if new not in self.old_of]


def match_panels(old: State, new: State) -> dict[int, int]:
    """The old serial number for each new one that has a partner."""
    panels = {Side.OLD: old.panels, Side.NEW: new.panels}
    pairing = _Pairing(old.panels, new.panels)

    def key_of(trait: str, side: Side, serial: int) -> Hashable:
        panel = panels[side][serial]
        value = getattr(panel, trait)
        return (panel.projection, panel.label == "<colorbar>", value) if value else None

    pairing.by(lambda side, serial: serial)
    for trait in ("gid", "label", "title", "box", "projection"):
        pairing.by(partial(key_of, trait))
    return pairing.old_of


class Matching:
    """`old_of` has the index of the old group for each new one that has a partner."""

    def __init__(self, old: State, new: State, old_hints: Hints, new_hints: Hints) -> None:
        self._states = {Side.OLD: old, Side.NEW: new}
        self._old_hints, self._new_hints = old_hints, new_hints
        self.old_panel_of = match_panels(old, new)
        self._pairing = pairing = _Pairing(range(len(old.groups)), range(len(new.groups)))
        self.old_of = pairing.old_of
        pairing.by(self._given_key)
        for key in (self._same_object, self._gid, self._label):
            pairing.by(key, self._keys_agree)
        for with_series in (True, False):
            pairing.by(partial(self._bar, with_series), self._keys_agree)
        self._bar_of = {
            new.groups[index].source.serial: old.groups[partner].source.serial
            for index, partner in self.old_of.items()
        }
        for key in (self._owner, self._name, self._unchanged, self._same_data):
            pairing.by(key, self._keys_agree)
        pairing.by(partial(self._label, in_any_panel=True), self._keys_agree)
        for with_color in (True, False):
            pairing.by(partial(self._kind, with_color), self._may_become)
        self.leaving, self.entering = pairing.free[Side.OLD], pairing.free[Side.NEW]

    def hint(self, side: Side, index: int) -> Hint:
        """An old artist has the keys that it had then, and any exit that it was given since."""
        serial: Any = self._source(side, index).serial
        latest = self._new_hints.get(serial)
        if side is Side.NEW:
            return latest or NO_HINT
        then = self._old_hints.get(serial, NO_HINT)
        if latest is None:
            return then
        return latest._replace(
            key=then.key, point_keys=then.point_keys, is_highlighted=then.is_highlighted
        )

    def panel(self, side: Side, index: int) -> Hashable:
        """The same on both sides for panels that match."""
        serial = self._source(side, index).panel
        if side is Side.OLD or serial is None:
            return serial
        return self.old_panel_of.get(serial, ("new", serial))

    def _group(self, side: Side, index: int) -> Group:
        return self._states[side].groups[index]

    def _source(self, side: Side, index: int) -> Source:
        return self._states[side].groups[index].source

    def _place(self, side: Side, index: int, trait: Hashable) -> Hashable:
        """A trait counts between things of one kind in one panel."""
        if trait is None:
            return None
        return self.panel(side, index), self._source(side, index).kind, trait

    def _given_key(self, side: Side, index: int) -> Hashable:
        return self._place(side, index, self.hint(side, index).key)

    def _same_object(self, side: Side, index: int) -> Hashable:
        return self._source(side, index).serial

    def _gid(self, side: Side, index: int) -> Hashable:
        source = self._source(side, index)
        return source.gid and (source.kind, source.gid)

    def _label(self, side: Side, index: int, in_any_panel: bool = False) -> Hashable:
        source = self._source(side, index)
        if in_any_panel:
            return source.label and (source.kind, source.label)
        return self._place(side, index, source.label)

    def _bar(self, with_series: bool, side: Side, index: int) -> Hashable:
        source = self._source(side, index)
        if source.kind != "bar":
            return None
        return self._place(side, index, (source.name, source.series if with_series else None))

    def _owner(self, side: Side, index: int) -> Hashable:
        owner = self._source(side, index).owner
        return owner if side is Side.OLD or owner is None else self._bar_of.get(owner)

    def _name(self, side: Side, index: int) -> Hashable:
        source = self._source(side, index)
        is_legend_part = source.kind in ("legend frame", "legend title")
        if source.role in (Role.LABEL, Role.FRAME) or is_legend_part:
            return self._place(side, index, "its place")
        return None if source.kind == "bar" else self._place(side, index, source.name)

    def _unchanged(self, side: Side, index: int) -> Hashable:
        """Equal arrays are one object, so this finds what was cleared and drawn again."""
        return self._place(side, index, _fingerprint(self._group(side, index).marks))

    def _same_data(self, side: Side, index: int) -> Hashable:
        source, (mark, *_) = self._group(side, index)
        if source.kind not in ("line", "points"):
            return None
        if isinstance(mark, PathMark | Markers):
            shape = mark.whole or (mark.shape if isinstance(mark, PathMark) else mark.places)
            return self._place(side, index, id(shape.vertices))
        if isinstance(mark, Collection):
            return self._place(side, index, id(mark.offsets.vertices))
        return None

    def _kind(self, with_color: bool, side: Side, index: int) -> Hashable:
        source, hint = self._source(side, index), self.hint(side, index)
        has_own_way = hint.exit if side is Side.OLD else hint.enter or hint.origin is not None
        if source.role is Role.TICK or has_own_way:
            return None
        kind = "field" if source.kind in _FIELDS else source.kind
        return self.panel(side, index), kind, source.color if with_color else None

    def _keys_agree(self, old: int, new: int) -> bool:
        return None in (self.hint(Side.OLD, old).key, self.hint(Side.NEW, new).key)

    def _may_become(self, old: int, new: int) -> bool:
        """Whether two things with nothing in common but their kind may turn into each other."""
        first, second = self._source(Side.OLD, old), self._source(Side.NEW, new)
        if not self._keys_agree(old, new) or (first.gid and second.gid):
            return False
        if first.kind == "bar":
            return not (isinstance(first.name, str) and isinstance(second.name, str))
        if first.kind == "text" and any(first.in_data) and first.anchor and second.anchor:
            # One datum's name must not fly across the panel and become another's.
            is_near = np.hypot(*np.subtract(first.anchor, second.anchor)) < 1
            shares_words = set(str(first.name).split()) & set(str(second.name).split())
            is_free = first.owner is None and second.owner is None
            return is_free and bool(is_near or shares_words or self._is_only_text(new))
        return True

    def _is_only_text(self, new: int) -> bool:
        panel = self._source(Side.NEW, new).panel
        sources = (group.source for group in self._states[Side.NEW].groups)
        return sum(s.kind == "text" and s.panel == panel and any(s.in_data) for s in sources) == 1


def _fingerprint(value: Any) -> Hashable:
    if isinstance(value, tuple):
        return tuple(map(_fingerprint, value))
    return id(value) if isinstance(value, np.ndarray | list) else value
