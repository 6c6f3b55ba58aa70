"""Which point becomes which, among all the scatter plots of one panel."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from figreel.marks.model import Floats
from figreel.transitions.polylines import LEAST_OVERLAP, shared_run

Indexes = NDArray[np.intp]


@dataclass(eq=False)
class PointSet:
    places: Floats
    """In the new state's pixels, so that equal data have equal places on both sides."""
    keys: Sequence[Hashable] | None
    is_free: NDArray[np.bool_] = field(init=False)

    def __post_init__(self) -> None:
        self.is_free = np.isfinite(self.places[:, 0]) & np.isfinite(self.places[:, 1])


class Link(NamedTuple):
    old: PointSet
    new: PointSet
    old_indexes: Indexes
    new_indexes: Indexes


Traits = Callable[[PointSet], Any]


def match_points(
    pairs: Sequence[tuple[PointSet, PointSet]], old: Sequence[PointSet], new: Sequence[PointSet]
) -> list[Link]:
    """`pairs` are the sets whose artists match. Points that find no partner stay `is_free`."""
    links = []
    numbers: dict[Hashable, int] = {}

    def key_numbers(points: PointSet) -> Any:
        return np.array([numbers.setdefault(key, len(numbers)) for key in points.keys or ()])

    for first, second in pairs:
        is_keyed = first.keys is not None and second.keys is not None
        if is_keyed and first.keys is second.keys:
            links += _in_order(first, second)
        elif is_keyed:
            links += _by([first], [second], key_numbers)
        elif len(first.places) == len(second.places):
            links += _of_equal_count(first, second)
        else:
            links += _by([first], [second], _places)
    # Points may also change artist, as when one scatter plot becomes one for each hue.
    links += _by(_keyed(old), _keyed(new), key_numbers)
    if _unkeyed(old) or _unkeyed(new):
        links += _by(old, new, _places, accepts=lambda a, b: a.keys is None or b.keys is None)
        links += _by_one_coordinate(_unkeyed(old), _unkeyed(new))
    return links


def _keyed(sets: Sequence[PointSet]) -> list[PointSet]:
    return [each for each in sets if each.keys is not None]


def _unkeyed(sets: Sequence[PointSet]) -> list[PointSet]:
    return [each for each in sets if each.keys is None]


def _of_equal_count(old: PointSet, new: PointSet) -> list[Link]:
    """In order, unless the points are plainly the same ones listed in another order."""
    is_close = np.isclose(old.places, new.places, rtol=0, atol=1e-3, equal_nan=True)
    if is_close.all(axis=0).any() or 2 * is_close.all(axis=1).sum() >= len(is_close):
        return _in_order(old, new)
    # As little overlap as a line needs to slide along, so that its markers stay on it.
    is_window = any(shared_run(a.places, b.places) for a, b in ((old, new), (new, old)))
    least = LEAST_OVERLAP if is_window else 0.5
    links = _by([old], [new], _places, least) or _by_one_coordinate([old], [new])
    return links or _in_order(old, new)


def _in_order(old: PointSet, new: PointSet) -> list[Link]:
    both = np.flatnonzero(old.is_free & new.is_free)
    old.is_free[both] = new.is_free[both] = False
    return [Link(old, new, both, both)] if both.size else []


def _by_one_coordinate(old: Sequence[PointSet], new: Sequence[PointSet]) -> list[Link]:
    """A strip plot and a swarm plot of the same data have the same values along one axis."""
    for axis in (1, 0):
        if links := _by(old, new, partial(_coordinate, axis), least=0.9):
            return links
    return []


def _by(
    old: Sequence[PointSet],
    new: Sequence[PointSet],
    traits: Traits,
    least: float = 0.0,
    accepts: Callable[[PointSet, PointSet], bool] = lambda old, new: True,
) -> list[Link]:
    """Link free points with equal traits, if that links at least this share of the fewer."""
    old, new = ([each for each in side if each.is_free.any()] for side in (old, new))
    if not old or not new:
        return []
    first, old_owner, old_index = _pool(old, traits)
    second, new_owner, new_index = _pool(new, traits)
    from_old, from_new = _pair_equal(first, second)
    if len(from_new) < max(least * min(len(first), len(second)), 1):
        return []
    links = []
    for number, chosen in _split(old_owner[from_old] * len(new) + new_owner[from_new]):
        link = Link(
            old[number // len(new)],
            new[number % len(new)],
            old_index[from_old[chosen]],
            new_index[from_new[chosen]],
        )
        if accepts(link.old, link.new):
            link.old.is_free[link.old_indexes] = link.new.is_free[link.new_indexes] = False
            links.append(link)
    return links


def _pool(sets: Sequence[PointSet], traits: Traits) -> tuple[Any, Indexes, Indexes]:
    """The traits of all free points, with the set and the index of each."""
    indexes = [np.flatnonzero(each.is_free) for each in sets]
    values = np.concatenate([traits(each)[own] for each, own in zip(sets, indexes, strict=True)])
    return (
        values,
        np.repeat(np.arange(len(sets)), [len(own) for own in indexes]),
        np.concatenate(indexes),
    )


def _pair_equal(first: Any, second: Any) -> tuple[Indexes, Indexes]:
    """Indexes of equal values, in the order of `second`. Repeated values are paired in order."""
    first_order, second_order = np.argsort(first, kind="stable"), np.argsort(second, kind="stable")
    known, wanted = first[first_order], second[second_order]
    repeat = np.arange(len(wanted)) - np.searchsorted(wanted, wanted)
    place = np.searchsorted(known, wanted) + repeat
    is_found = (place < len(known)) & (known[np.minimum(place, len(known) - 1)] == wanted)
    from_first, from_second = first_order[place[is_found]], second_order[is_found]
    order = np.argsort(from_second)
    return from_first[order], from_second[order]


def _split(numbers: Indexes) -> Iterator[tuple[int, Indexes]]:
    return ((int(number), np.flatnonzero(numbers == number)) for number in np.unique(numbers))


def _coordinate(axis: int, points: PointSet) -> Floats:
    return _rounded(points.places[:, axis])


def _places(points: PointSet) -> Any:
    return _coordinate(0, points) + 1j * _coordinate(1, points)


def _rounded(pixels: Floats) -> Floats:
    """Shifted first, so that no round number lies where round-off could tip it either way."""
    return np.round(np.nan_to_num(pixels, posinf=0, neginf=0) + np.pi, 4)
