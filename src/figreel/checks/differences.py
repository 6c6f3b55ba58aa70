"""What changed between two descriptions, in a person's words."""

import re
from collections.abc import Hashable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from matplotlib.legend import Legend

from figreel.checks import numbers
from figreel.checks.appearance import Item
from figreel.checks.marks.changes import mark_changes
from figreel.checks.marks.items import KIND as MARKS

_LEGEND_PLACES = {str(code): name for name, code in Legend.codes.items()}
_WORDED_KINDS = ("text", "annotation", "legend", "x axis", "y axis", "z axis")
"""Artists whose attributes hold their strings, or decide them."""


class Difference(NamedTuple):
    topic: Hashable
    """The same for the same change seen in another frame."""
    words: str


def summarised(value: Any) -> Any:
    """A scene's facts, with each list of numbers replaced by its summary."""
    if isinstance(value, dict):
        return {key: summarised(item) for key, item in value.items()}
    if isinstance(value, list):
        if value and all(item is None or type(item) in (int, float) for item in value):
            return numbers.summarise(value)
        return [summarised(item) for item in value]
    return value


def changes(name: str, old: Any, new: Any, is_exact: bool = True) -> Iterator[str]:
    if old == new:
        return
    if numbers.is_summary(old) and numbers.is_summary(new):
        if words := numbers.difference(old, new, is_exact):
            yield f"{name} {words}"
    elif isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from changes(f"{name} {key}".strip(), old.get(key), new.get(key), is_exact)
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for pair in zip(old, new, strict=True):
            yield from changes(name, pair[0], pair[1], is_exact)
    elif type(old) in (int, float) and type(new) in (int, float):
        if type(old) is type(new) is int or not numbers.close(old, new, is_exact):
            yield "{} {} became {}".format(name, *numbers.spelt_apart(old, new))
    else:
        yield f"{name} {_spelt(old)} became {_spelt(new)}"


class Differ:
    """Compares frames, given as numbers into two lists of items. `new` may still be growing.

    It passes over what other libraries may do otherwise. With the same ones, pixels show that.
    """

    def __init__(self, old: list[Item], new: list[Item]) -> None:
        self._old, self._new = old, new
        self._baseline_has_marks = any(item["kind"] == MARKS for item in old)
        self._known: dict[tuple[int, int], list[Difference]] = {}

    def between(self, before: list[int], after: list[int]) -> list[Difference]:
        """Changes of attributes, then those that only the marks show, if both frames have any."""
        old_artists, old_marks = _split(before, self._old)
        new_artists, new_marks = _split(after, self._new)
        found = self._between_artists(old_artists, new_artists)
        if not (old_marks and new_marks):
            return found
        changed = list(mark_changes(old_marks, new_marks))
        if found:  # one changed attribute can move every mark, but leaves these strings alone
            changed = [c for c in changed if c.aspect == "words" and c.of not in _WORDED_KINDS]
        return found + [Difference((c.subject, c.aspect), c.words) for c in changed]

    def _between_artists(self, before: list[int], after: list[int]) -> list[Difference]:
        if len(before) == len(after) and not any(map(self._compare, before, after)):
            return []
        # Pair what is unchanged first, so that one new artist does not shift all the rest.
        unpaired_old, unpaired_new = dict(enumerate(before)), dict(enumerate(after))
        pairs = self._take_pairs(unpaired_old, unpaired_new, identical=True)
        order = self._with_texts_sorted([index for _, index in sorted(pairs)], after)
        found = [
            difference
            for old, new in self._take_pairs(unpaired_old, unpaired_new, identical=False)
            for difference in self._compare(before[old], after[new])
        ]
        for side, items, verb in (
            (unpaired_old, self._old, "disappeared"),
            (unpaired_new, self._new, "appeared"),
        ):
            for number in side.values():
                words = f"{_name_of(items[number])} {verb}"
                found.append(Difference(words, words))
        if order != sorted(order):
            found.append(Difference("order", self._reordering(order, after)))
        return found

    def _with_texts_sorted(self, order: list[int], after: list[int]) -> list[int]:
        """Versions add a pie's labels in different orders. Marks tell where an order shows."""
        if not self._baseline_has_marks:
            return order
        runs = groupby(order, lambda place: _is_bare_text(self._new[after[place]]))
        return [place for are_texts, run in runs for place in (sorted(run) if are_texts else run)]

    def _reordering(self, order: list[int], after: list[int]) -> str:
        """Name the artist that moved furthest in the drawing order, and one that it passed.

        `order` lists the artists in their old drawing order, each by its new place.
        """
        ranks = {place: rank for rank, place in enumerate(sorted(order))}
        was = max(range(len(order)), key=lambda rank: abs(ranks[order[rank]] - rank))
        moved = order[was]
        passed = [p for rank, p in enumerate(order) if (rank < was) != (p < moved)]
        other = max(passed, key=lambda place: "name" in self._new[after[place]])
        over, under = (_name_of(self._new[after[p]]) for p in sorted((moved, other), reverse=True))
        return f"{over} is now drawn over {under}"

    def _take_pairs(
        self, unpaired_old: dict[int, int], unpaired_new: dict[int, int], identical: bool
    ) -> list[tuple[int, int]]:
        """Pair artists of the same kind, and remove them from both dictionaries."""
        pairs = []
        for index, old in list(unpaired_old.items()):
            kind = self._old[old]["kind"]
            same_kind = (i for i, new in unpaired_new.items() if self._new[new]["kind"] == kind)
            match = next(
                (i for i in same_kind if not (identical and self._compare(old, unpaired_new[i]))),
                None,
            )
            if match is not None:
                pairs.append((index, match))
                del unpaired_old[index], unpaired_new[match]
        return pairs

    def _compare(self, old: int, new: int) -> list[Difference]:
        if (old, new) not in self._known:
            was, now = self._old[old], self._new[new]
            skipped = ["name", "unsteady"]  # a name shows only through a legend
            skipped += _of_hidden_ticks(was) + _of_hidden_ticks(now)
            if self._baseline_has_marks:
                skipped += was.get("unsteady", []) + now.get("unsteady", [])
            else:
                skipped.append("sector")  # which baselines of format 1 lack
            self._known[old, new] = list(_item_changes(was, now, skipped))
        return self._known[old, new]


def _split(content: list[int], items: list[Item]) -> tuple[list[int], list[Item]]:
    """The numbers of the artists, and the items for marks, which come last."""
    count = len(content)
    while count and items[content[count - 1]]["kind"] == MARKS:
        count -= 1
    return content[:count], [items[number] for number in content[count:]]


def _of_hidden_ticks(item: Item) -> list[str]:
    """The keys about ticks that show nothing, which only some versions work out."""
    keys = []
    for level in ("tick", "minor tick"):
        parts = ("mark marker", "far mark marker", "grid width", "label size")
        if f"{level} padding" in item and not any(f"{level} {part}" in item for part in parts):
            keys += [key for key in item if key.startswith(level)]
    return keys


def _item_changes(old: Item, new: Item, skipped: list[str]) -> Iterator[Difference]:
    if old == new:
        return
    for key in old | new:
        was, now = old.get(key), new.get(key)
        if key in skipped or was == now:
            continue
        aspect = re.sub(r"(part \d+ )+", "a part's ", key).removesuffix(" words")
        aspect = "text" if aspect == "a part's" else aspect
        subject = "text" if key == "words" else f"{_name_of(old)}: {aspect}"
        if (old["kind"], key) == ("legend", "place"):
            was, now = (_LEGEND_PLACES.get(str(place), place) for place in (was, now))
        first_change = next(changes(subject, was, now, is_exact=False), None)
        if first_change is not None:
            # A number differs from frame to frame, so its topic is the property and not the words.
            topic = first_change if isinstance(was, str) else (old["kind"], old.get("name"), key)
            yield Difference(topic, first_change)


def _is_bare_text(item: Item) -> bool:
    return item["kind"] == "text" and not item.keys() & {"box fill", "arrow fill", "effects"}


def _name_of(item: Item) -> str:
    if name := item.get("name") or item.get("words"):
        return f"{item['kind']} {_spelt(name)}"
    color = item.get("colour") or item.get("fill") or item.get("marker edge")
    has_telling_color = isinstance(color, str) and item["kind"] in ("line", "shape", "points")
    return f"the {color} {item['kind']}" if has_telling_color else f"the {item['kind']}"


def _spelt(value: Any) -> str:
    if isinstance(value, str):
        return f'"{value}"'
    if numbers.is_summary(value):
        return f"{value['shape'][0] if value['shape'] else 1} values"
    if isinstance(value, list):
        return f"[{', '.join(map(_spelt, value))}]"
    if value is None:
        return "nothing"
    return f"{value:g}" if isinstance(value, float) else str(value)
