"""What changed between the marks of two frames, in a person's words."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from figreel.checks.appearance import Item, hex_color
from figreel.checks.marks.contour_labels import has_other_spot
from figreel.checks.marks.measures import ANYWHERE, Measure, first_difference, is_measure

_COLOR_KEYS = ("fill", "colour", "colours", "hatch colour")
_SHAPE_KEYS = ("outline", "form", "reach", "picture", "clipping", "clipping path")


class MarkChange(NamedTuple):
    of: str
    """The kind of artist."""
    subject: str
    """The artist, and its panel."""
    aspect: str
    """Which property changed."""
    words: str


def mark_changes(old: list[Item], new: list[Item]) -> Iterator[MarkChange]:
    """The first change of each artist. Artists are paired with those of their kind and panel."""
    before, after = _by_kind(old), _by_kind(new)
    for key in before | after:
        pairs = _paired(before.get(key, []), after.get(key, []))
        if key[1] == "text":
            yield from _swapped_texts(pairs, after.get(key, []))
        for was, now in pairs:
            item = now or was
            subject = f"the {item['of']}"
            if item.get("panels", 1) > 1:
                panel = f"panel {item['panel']}"
                subject = panel if item["of"] == "panel" else f"{panel}, {subject}"
            if was is None or now is None:
                verb = "appeared" if was is None else "disappeared"
                yield MarkChange(item["of"], subject, verb, f"{subject} {verb}")
            elif was != now and (change := next(_item_changes(was, now), None)):
                aspect, words = change
                yield MarkChange(item["of"], subject, aspect, f"{subject}: {words}")


def _paired(old: list[Item], new: list[Item]) -> list[tuple[Any, Any]]:
    """In the old order. Texts go with texts that are unchanged, and all the rest in order."""
    unpaired = dict(enumerate(new))
    partners: dict[int, Item] = {}
    by_words: dict[str, list[int]] = {}
    for index, item in unpaired.items():
        if words := item["parts"][0].get("words"):
            by_words.setdefault(words, []).append(index)
    for number, item in enumerate(old):
        candidates = by_words.get(item["parts"][0].get("words"), [])
        same = next((index for index in candidates if _is_unchanged(item, new[index])), None)
        if same is not None:
            candidates.remove(same)
            partners[number] = unpaired.pop(same)
    rest = iter(unpaired.values())
    pairs = [(item, partners.get(number) or next(rest, None)) for number, item in enumerate(old)]
    return [*pairs, *((None, item) for item in rest)]


def _is_unchanged(old: Item, new: Item) -> bool:
    return old == new or next(_item_changes(old, new), None) is None


def _swapped_texts(pairs: list[tuple[Any, Any]], new: list[Item]) -> Iterator[MarkChange]:
    """The order of two texts shows only if they are close together and differ in colour."""
    in_old_order = [now for was, now in pairs if was and now]
    if in_old_order == new:
        return
    ranks = {id(item): rank for rank, item in enumerate(new)}
    for first, second in combinations(in_old_order, 2):
        over, under = first["parts"][-1], second["parts"][-1]
        if ranks[id(first)] > ranks[id(second)] and "words" in over.keys() & under.keys():
            distance = math.dist(over["place"]["rows"][0], under["place"]["rows"][0])
            if over["colour"] != under["colour"] and distance < over["size"] + under["size"]:
                words = f"{_name_of(over)} is now drawn over {_name_of(under)}"
                yield MarkChange("text", _name_of(over), "order", words)


def _by_kind(items: list[Item]) -> dict[tuple[Any, str], list[Item]]:
    groups: dict[tuple[Any, str], list[Item]] = {}
    for item in items:
        groups.setdefault((item.get("panel"), item["of"]), []).append(item)
    return groups


def _item_changes(old: Item, new: Item) -> Iterator[tuple[str, str]]:
    for place, label in old.get("labels", {}).items():
        if (now := new.get("labels", {}).get(place, label)) != label:
            yield "words", f'tick label "{label}" became "{now}"'
    before, after = (Counter(map(_name_of, item["parts"])) for item in (old, new))
    gone, come = list(before - after), list(after - before)
    lost, gained = ([name for name in names if name.endswith('"')] for names in (gone, come))
    if lost and gained:
        _, quote, words = gained[0].partition('"')
        yield "words", f"{lost[0]} became {quote}{words}"
    for name in (*lost, *gained, *gone, *come):
        if before[name] and after[name]:
            yield "count", f"the number of {name}s went from {before[name]} to {after[name]}"
        else:
            yield "count", f"{name} {'disappeared' if before[name] else 'appeared'}"
    slack = old.get("slack", {}) | new.get("slack", {})
    if has_other_spot(old, new):
        slack = {"place": ANYWHERE, "angle": ANYWHERE}
    for was, now in zip(old["parts"], new["parts"], strict=False):
        if was["what"] != now["what"]:
            yield "order", f"{_name_of(now)} is now drawn before {_name_of(was)}"
        is_whole = len(old["parts"]) == 1 and "words" not in was
        subject = "" if is_whole else f"{_name_of(was)}: "
        for key in was | now:
            # Layout may have had to move a label under only one of the two sets of libraries.
            if key == "alignment" and slack.get("place") == ANYWHERE:
                continue
            if change := _change(key, was.get(key), now.get(key), slack.get(key, 0), new):
                yield key, subject + change


def _name_of(part: Item) -> str:
    return f'{part["what"]} "{part["words"]}"' if "words" in part else str(part["what"])


def _change(key: str, old: Any, new: Any, slack: float, item: Item) -> str | None:
    if old == new:
        return None
    if is_measure(old) and is_measure(new):
        row = first_difference(old, new, slack)
        return None if row is None else _measure_change(key, old, new, row, item)
    if isinstance(old, float) and isinstance(new, float) and abs(old - new) <= slack + 1e-6:
        return None
    return f"{key} {_spelt(key, old)} became {_spelt(key, new)}"


def _measure_change(key: str, old: Measure, new: Measure, row: int, item: Item) -> str:
    if key in _SHAPE_KEYS:
        return f"its {key} changed"
    if old["count"] != new["count"] or not old["count"]:
        if key == "place":
            return f"it had {old['count']:,} points and now has {new['count']:,}"
        return f"{key} {_spelt(key, old)} became {_spelt(key, new)}"
    if key == "place":
        was, now = (_shares(each["rows"][row], item["room"]) for each in (old, new))
        room = "panel" if "panel" in item else "figure"
        if "sums" in old or was == now:
            return f"its shape or place changed near {now} of the {room}"
        return f"{'it' if old['count'] == 1 else 'a point'} moved from {was} to {now} of the {room}"
    if "sums" in old:
        return f"{key} changed in some of its {old['count']:,} elements"
    if key in _COLOR_KEYS:
        return f"{key} {_color(old['rows'][row])} became {_color(new['rows'][row])}"
    return f"{key} {_numbers(old['rows'])} became {_numbers(new['rows'])}"


def _shares(point: list[float], room: list[float]) -> str:
    return "({:.1%}, {:.1%})".format(*np.divide(point, room))


def _color(levels: list[float]) -> str:
    return hex_color(tuple(np.clip(np.divide(levels, 255), 0, 1)))


def _numbers(rows: Any) -> str:
    spelt = ", ".join(f"{value:.4g}" for value in np.ravel(rows))
    return spelt if np.size(rows) == 1 else f"({spelt})"


def _spelt(key: str, value: Any) -> str:
    if value is None:
        return "none"
    if not is_measure(value):
        return f'"{value}"' if isinstance(value, str) else str(value)
    if key in _COLOR_KEYS:
        return _color(value["rows"][0]) if value["count"] == 1 else f"{value['count']:,} colours"
    return _numbers(value["rows"]) if value["count"] <= 2 else f"{value['count']:,} values"
