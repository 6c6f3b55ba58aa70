"""The way from one state of a figure to the next."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import NamedTuple

from figreel.marks.model import Marks, PathMark, same
from figreel.marks.opacity import faded
from figreel.marks.scales import Scale
from figreel.marks.state import Group, Role, State
from figreel.transitions.blends.basic import Blend
from figreel.transitions.blends.groups import group_blend
from figreel.transitions.blends.histograms import Bins, are_rebinned, rebinning
from figreel.transitions.clouds import clouds_of, without_clouds
from figreel.transitions.effects import Effects, default_effect, swollen
from figreel.transitions.forms import PathForm
from figreel.transitions.hints import NO_HINT, Hint
from figreel.transitions.matching import Hints, Matching
from figreel.transitions.pacing import WHOLE, Window
from figreel.transitions.panels import Mover, PanelChange, Side
from figreel.transitions.passing_ticks import PassingTicks, are_evenly_spaced, has_plain_numbers
from figreel.transitions.point_tracks import Points, point_blends
from figreel.transitions.report import Event, axis_changes, called, panel_called
from figreel.transitions.schedule import Schedule, axis_label_window, schedule
from figreel.transitions.ticks import AxisTicks

Track = Callable[[float], Marks]
"""From the share of the move to some marks."""
Slot = tuple[Side, int]
"""A group, by its state and its index there."""


class _Layer(NamedTuple):
    slot: Slot
    track: Track


class Transition:
    """`at(share)` gives the marks in between. `events` says what it does, for people."""

    def __init__(self, old: State, new: State, old_hints: Hints, new_hints: Hints) -> None:
        self._states = {Side.OLD: old, Side.NEW: new}
        self._matching = matching = Matching(old, new, old_hints, new_hints)
        self._new_panel_of = {was: now for now, was in matching.old_panel_of.items()}
        self._panel_changes: dict[tuple[int | None, int | None], PanelChange] = {}
        self._axis_ticks: dict[Hashable, AxisTicks] = {}
        self._index_of_serial = {
            side: {group.source.serial: index for index, group in enumerate(state.groups)}
            for side, state in self._states.items()
        }
        self._layers: list[_Layer] = []
        self.events: list[Event] = []
        self._schedule = self._plan_panels()
        self._old_of = dict(matching.old_of)
        self._alone = dict.fromkeys(
            [(Side.OLD, i) for i in matching.leaving] + [(Side.NEW, i) for i in matching.entering]
        )
        self._add_histograms()
        self._add_copies()
        for new_index, old_index in self._old_of.items():
            self._add_pair(old_index, new_index)
        self._add_points()  # after the lines, so that their markers lie on top
        for slot in self._alone:
            self._add_alone(slot)
        self._add_passing_ticks()
        self._orders = [self._in_order(side) for side in Side]

    def at(self, share: float) -> list[Marks]:
        """Layers from the bottom up. One that does not change is the same object every time."""
        if share <= 0 or share >= 1:
            state = self._states[Side.OLD if share <= 0 else Side.NEW]
            return [group.marks for group in state.groups]
        return [layer.track(share) for layer in self._orders[1 if share >= 0.5 else 0]]

    def _plan_panels(self) -> Schedule:
        old, new = self._states.values()
        leaving = [serial for serial in old.panels if serial not in self._new_panel_of]
        entering = [serial for serial in new.panels if serial not in self._matching.old_panel_of]
        self.events += [Event("leaves", panel_called(serial, old)) for serial in leaving]
        self.events += [Event("enters", panel_called(serial, new)) for serial in entering]
        is_any_moving = False
        for was, now in self._new_panel_of.items():
            changes = axis_changes(old.panels[was], new.panels[now])
            where = f" in {panel_called(now, new)}" if len(new.panels) > 1 else ""
            self.events += [Event("moves", change + where) for change in changes]
            if old.panels[was].box != new.panels[now].box:
                is_any_moving = True
                self.events.append(Event("moves", panel_called(now, new)))
        is_replaced = all(
            any(self._states[side].groups[index].source.role is Role.DATA for index in indexes)
            for side, indexes in zip(
                Side, (self._matching.leaving, self._matching.entering), strict=True
            )
        )
        return schedule(bool(leaving), is_any_moving, bool(entering), is_replaced)

    def _add_pair(self, old_index: int, new_index: int) -> None:
        slot = Side.NEW, new_index
        old, new, hint = self._group((Side.OLD, old_index)), self._group(slot), self._hint(slot)
        if new.source.direction is not None and new.source.role is Role.TICK:
            self._ticks_of(slot).add(old, new)
        if self._is_unchanged(old_index, new_index):
            self._layers.append(_Layer(slot, lambda share: new.marks))
            return
        dpi, mover = self._states[Side.NEW].dpi, self._mover(slot, (Side.OLD, old_index))
        first, second = without_clouds(old), without_clouds(new)
        if first.marks or second.marks:
            blend, is_cross_fade = group_blend(first, second, mover, dpi, hint.count)
            self._add_moving(slot, blend)
            self._note("cross-fades" if is_cross_fade else "moves", slot, (Side.OLD, old_index))

    def _add_alone(self, slot: Slot) -> None:
        side, group, hint = slot[0], self._group(slot), self._hint(slot)
        effects = Effects(group, side, self._mover(slot), self._states[side].dpi)
        has_panel_on_both_sides = None not in self._panels_of(slot)
        if (
            group.source.role is Role.TICK
            and group.source.direction is not None
            and has_panel_on_both_sides
        ):
            ticks, whole = self._ticks_of(slot), effects.carried()
            ticks.add(*((group, None) if side is Side.OLD else (None, group)))

            def tick(share: float) -> Marks:
                move = self._schedule.move.progress(share)
                opacity = ticks.opacity(group.source.name, side, move)
                return faded(whole(move), opacity) if opacity > 0 else ()

            self._layers.append(_Layer(slot, tick))
            return
        effect = (hint.enter if side is Side.NEW else hint.exit) or default_effect(group, side)
        is_default = hint.enter is None and hint.exit is None
        if is_default and effects.is_moved_out_of_view():
            following = effects.carried()
            self._layers.append(
                _Layer(slot, lambda share: following(self._schedule.move.progress(share)))
            )
        elif is_default and (bar := self._growing_bar_of(slot)):
            self._add_presence(
                slot, effects.on_growing_bar(self._group(bar), hint.count), self._hint(bar)
            )
        else:
            self._add_presence(slot, effects.blend(effect, hint.point_stagger), hint)
        self._note("enters" if side is Side.NEW else "leaves", slot)

    def _growing_bar_of(self, label: Slot) -> Slot | None:
        side, owner = label[0], self._group(label).source.owner
        if owner is None:
            return None
        bar = side, self._index_of_serial[side][owner]
        effect = self._hint(bar).enter if side is Side.NEW else self._hint(bar).exit
        grows = (effect or default_effect(self._group(bar), side)) == "grow"
        return bar if bar in self._alone and grows else None

    def _add_passing_ticks(self) -> None:
        """Where an axis goes far, they take the place of both states' ticks in the middle."""
        old, new = self._states.values()
        for was, now in self._new_panel_of.items():
            both = zip(old.panels[was].scales or (), new.panels[now].scales or (), strict=False)
            for direction, scales in enumerate(both):
                if PassingTicks.are_needed(*scales):
                    self._replace_ticks(was, direction, scales)

    def _replace_ticks(self, panel: int, direction: int, scales: tuple[Scale, Scale]) -> None:
        def is_of_axis(slot: Slot) -> bool:
            source = self._group(slot).source
            is_tick = source.role is Role.TICK and source.direction == direction
            return is_tick and self._matching.panel(*slot) == panel

        own = [layer for layer in self._layers if is_of_axis(layer.slot)]
        labelled = [
            self._group(layer.slot).source.name
            for layer in own
            if layer.slot[0] is Side.NEW and "label" in self._group(layer.slot).source.kind
        ]
        if not are_evenly_spaced(labelled) or not has_plain_numbers(
            [self._group(layer.slot) for layer in own]
        ):
            return
        slots = [
            s for s, _ in own if s[0] is Side.NEW and self._group(s).source.name == labelled[0]
        ]
        model, dpi = [self._group(slot) for slot in slots], self._states[Side.NEW].dpi
        passing = PassingTicks(scales, model, len(set(labelled)), self._mover(slots[0]), dpi)
        move = self._schedule.move.progress
        is_passing = lru_cache(maxsize=1)(lambda share: passing.are_shown(move(share)))

        def unless_passing(track: Track) -> Track:
            return lambda share: () if is_passing(share) else track(share)

        def passing_part(part: Group) -> Track:
            return lambda share: passing.marks(part, move(share))

        self._layers = [layer for layer in self._layers if not is_of_axis(layer.slot)]
        self._layers += [_Layer(slot, unless_passing(track)) for slot, track in own]
        self._layers += [_Layer(slot, passing_part(self._group(slot))) for slot in slots]

    def _add_copies(self) -> None:
        """An artist with an `origin` is paired with that one, which also keeps its own partner."""
        serials = self._index_of_serial[Side.OLD]
        for side, index in list(self._alone):
            origin = self._hint((side, index)).origin
            if side is Side.NEW and origin is not None and origin in serials:
                self._old_of[index] = serials[origin]
                del self._alone[side, index]

    def _add_histograms(self) -> None:
        series: defaultdict[Hashable, dict[Side, list[int]]] = defaultdict(dict)
        for side, state in self._states.items():
            for index, (source, marks) in enumerate(state.groups):
                is_plain = len(marks) == 1 and isinstance(marks[0], PathMark)
                is_named = isinstance(source.name, str) or self._hint((side, index)).key is not None
                if source.kind == "bar" and is_plain and not is_named:
                    key = self._matching.panel(side, index), source.series, source.direction
                    series[key].setdefault(side, []).append(index)
        for indexes in (each for each in series.values() if len(each) == 2):
            slot = Side.NEW, indexes[Side.NEW][0]
            mover = self._mover(slot)
            old, new = (self._bins(side, indexes[side], mover) for side in Side)
            # Bars that touch are moved as one outline, or seams would show between them.
            has_hints = any(self._hint((Side.NEW, i)) != NO_HINT for i in indexes[Side.NEW])
            slides = (
                old.is_histogram and new.is_histogram and new.is_shifted_by(mover) and not has_hints
            )
            if slides or are_rebinned(old, new):
                self._set_aside(indexes[Side.OLD], indexes[Side.NEW])
                self._add_moving(slot, rebinning(old, new, mover))
                self.events.append(
                    Event("moves", f"histogram, {len(old.bars)} → {len(new.bars)} bins")
                )

    def _bins(self, side: Side, indexes: list[int], mover: Mover) -> Bins:
        state = self._states[side]
        bars = [PathForm.of(state.groups[index].marks[0], state.dpi) for index in indexes]  # type: ignore[arg-type]
        return Bins(bars, mover, side, state.groups[indexes[0]].source.direction or 0)

    def _set_aside(self, old: list[int], new: list[int]) -> None:
        """Take these groups out of the matching. Partners that they had are then alone."""
        slots = {(Side.OLD, index) for index in old} | {(Side.NEW, index) for index in new}
        for new_index, old_index in list(self._old_of.items()):
            pair = (Side.OLD, old_index), (Side.NEW, new_index)
            if not slots.isdisjoint(pair):
                del self._old_of[new_index]
                self._alone.update(dict.fromkeys(pair))
        for slot in slots:
            self._alone.pop(slot, None)

    def _add_points(self) -> None:
        """The scatter plots of a panel share their points out. Any other keeps its own."""
        pools: defaultdict[Hashable, tuple[list[tuple[Points, Points]], list[Points]]]
        pools = defaultdict(lambda: ([], []))
        for new_index, old_index in self._old_of.items():
            if self._is_unchanged(old_index, new_index):
                continue
            slots = (Side.OLD, old_index), (Side.NEW, new_index)
            old, new = (self._points(slot, self._mover(slots[1], slots[0])) for slot in slots)
            panels = {self._matching.panel(*slot) for slot in slots}
            is_copy = self._matching.old_of.get(new_index) != old_index
            is_pooled = self._is_scatter(slots[1]) and len(panels) == 1 and not is_copy
            pairs, members = pools[panels.pop() if is_pooled else slots[1]]
            pairs += zip(old, new, strict=False)
            members += old + new
        for slot in list(self._alone):
            hint = self._hint(slot)
            has_own_way = hint.enter if slot[0] is Side.NEW else hint.exit
            is_all_points = self._is_scatter(slot) and not without_clouds(self._group(slot)).marks
            if is_all_points and (hint.point_keys or not has_own_way):
                pools[self._matching.panel(*slot)][1].extend(self._points(slot, self._mover(slot)))
                del self._alone[slot]
        for pairs, members in pools.values():
            for each in point_blends(pairs, members, self._states[Side.NEW].dpi):
                slot = each.points.side, each.points.index
                for blend in each.moving:
                    self._add_moving(slot, blend)
                if each.alone:
                    self._add_presence(slot, each.alone, each.points.hint)
                if self._is_scatter(slot):
                    self._note_points("moves", slot, each.moved, len(each.points.cloud.points))
                    verb = "enters" if slot[0] is Side.NEW else "leaves"
                    self._note_points(verb, slot, each.left_over, len(each.points.cloud.points))

    def _points(self, slot: Slot, mover: Mover) -> list[Points]:
        group = self._group(slot)
        clouds = clouds_of(group, self._states[slot[0]].dpi)
        return [Points(*slot, group, cloud, self._hint(slot), mover) for cloud in clouds]

    def _is_scatter(self, slot: Slot) -> bool:
        return self._group(slot).source.kind == "points"

    def _add_moving(self, slot: Slot, blend: Blend) -> None:
        hint, panel_window = self._hint(slot), self._schedule.move
        own = Window(hint.start, hint.stop)
        was = self._old_of.get(slot[1])
        if was is not None and own == WHOLE and self._mover(slot).panel.is_box_still:
            own = axis_label_window(self._group((Side.OLD, was)).source, self._group(slot).source)
        is_newly_highlighted = hint.is_highlighted and not (
            was is not None and self._hint((Side.OLD, was)).is_highlighted
        )

        def track(share: float) -> Marks:
            move = panel_window.progress(share)
            marks = blend(own.progress(move), move)
            if not is_newly_highlighted:
                return marks
            return tuple(swollen(mark, 1 + 0.7 * math.sin(math.pi * share) ** 2) for mark in marks)

        self._layers.append(_Layer(slot, track))

    def _add_presence(self, slot: Slot, blend: Blend, hint: Hint) -> None:
        side, plan = slot[0], self._schedule
        window = plan.enter if side is Side.NEW else plan.leave
        if self._group(slot).source.role is Role.LEGEND and self._has_lasting_legend(slot):
            # The other entries make room first, or close up afterwards.
            window = (
                Window(max(window.start, 0.5), 1)
                if side is Side.NEW
                else Window(0, min(window.stop, 0.5))
            )
        if (hint.start, hint.stop) != WHOLE:
            window = Window(hint.start, hint.stop)

        def track(share: float) -> Marks:
            progress = window.progress(share)
            presence = progress if side is Side.NEW else 1 - progress
            return blend(presence, plan.move.progress(share)) if presence > 0 else ()

        self._layers.append(_Layer(slot, track))

    def _has_lasting_legend(self, slot: Slot) -> bool:
        panel, groups = self._matching.panel(*slot), self._states[Side.NEW].groups
        return any(
            groups[index].source.role is Role.LEGEND
            and self._matching.panel(Side.NEW, index) == panel
            for index in self._old_of
        )

    def _is_unchanged(self, old_index: int, new_index: int) -> bool:
        slots = (Side.OLD, old_index), (Side.NEW, new_index)
        old, new = map(self._hint, slots)
        if old.is_highlighted < new.is_highlighted:
            return False
        has_other_keys = old.point_keys and new.point_keys and old.point_keys != new.point_keys
        return not has_other_keys and same(*(self._group(slot).marks for slot in slots))

    def _ticks_of(self, slot: Slot) -> AxisTicks:
        source = self._group(slot).source
        key = self._matching.panel(*slot), source.direction
        if key not in self._axis_ticks:
            direction = source.direction or 0
            kind, panels = f"{'xy'[direction]} axis offset", self._panels_of(slot)
            old, new = (
                [
                    getattr(g.marks[-1], "text", "")
                    for g in state.groups
                    if (g.source.kind, g.source.panel) == (kind, panel)
                ]
                for state, panel in zip(self._states.values(), panels, strict=True)
            )
            dpi = self._states[Side.NEW].dpi
            self._axis_ticks[key] = AxisTicks(self._mover(slot), direction, dpi, old != new)
        return self._axis_ticks[key]

    def _panels_of(self, slot: Slot) -> tuple[int | None, int | None]:
        """The old and the new serial number of a group's panel."""
        serial = self._group(slot).source.panel
        if serial is None:
            return None, None
        if slot[0] is Side.OLD:
            return serial, self._new_panel_of.get(serial)
        return self._matching.old_panel_of.get(serial), serial

    def _mover(self, slot: Slot, partner: Slot | None = None) -> Mover:
        source = self._group(slot).source
        panels, in_data = self._panels_of(slot), source.in_data
        if partner:
            other = self._group(partner).source
            panels = other.panel, source.panel
            in_data = in_data[0] and other.in_data[0], in_data[1] and other.in_data[1]
        if panels not in self._panel_changes:
            old, new = (
                None if serial is None else state.panels.get(serial)
                for state, serial in zip(self._states.values(), panels, strict=True)
            )
            self._panel_changes[panels] = PanelChange(old, new)
        return Mover(self._panel_changes[panels], in_data)

    def _in_order(self, side: Side) -> list[_Layer]:
        """As one state stacks them. A group that it lacks follows the one that it followed."""
        pairs: Iterable[tuple[int, int]] = self._matching.old_of.items()
        other = Side.OLD if side is Side.NEW else Side.NEW
        partner = dict(pairs) if side is Side.OLD else {was: now for now, was in pairs}
        places, before = {}, -1
        for index in range(len(self._states[other].groups)):
            before = partner.get(index, before)
            places[index] = before, -1 if index in partner else index
        return sorted(
            self._layers,
            key=lambda layer: (
                (layer.slot[1], -1) if layer.slot[0] is side else places[layer.slot[1]]
            ),
        )

    def _note(self, verb: str, slot: Slot, partner: Slot | None = None) -> None:
        group = self._group(slot)
        if group.source.role in (Role.DATA, Role.LABEL) or group.source.kind == "legend text":
            what = called(group, self._states[slot[0]])
            was = called(self._group(partner), self._states[Side.OLD]) if partner else what
            self.events.append(Event(verb, what if was == what else f"{was} → {what}"))

    def _note_points(self, verb: str, slot: Slot, count: int, total: int) -> None:
        if count:
            what = called(self._group(slot), self._states[slot[0]])
            self.events.append(
                Event(verb, what if count == total else f"{count:,} of {total:,} {what}")
            )

    def _group(self, slot: Slot) -> Group:
        return self._states[slot[0]].groups[slot[1]]

    def _hint(self, slot: Slot) -> Hint:
        return NO_HINT if self._group(slot).source.serial is None else self._matching.hint(*slot)
