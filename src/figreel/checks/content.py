"""The content of a figure's frames: a list of described artists for each."""

import json
from collections.abc import Mapping
from typing import Any

from matplotlib.artist import Artist
from matplotlib.figure import Figure

from figreel.checks.appearance import Item
from figreel.checks.describe import describe
from figreel.checks.drawn import drawn


class Content:
    """Gives each distinct description a number, since most artists are alike in most frames."""

    def __init__(self) -> None:
        self.items: list[Item] = []
        self._numbers: dict[str, int] = {}
        self._latest: dict[Artist, tuple[object, int]] = {}
        self._as_written: dict[Artist, dict[str, tuple[Any, Any]]] = {}

    def of(self, figure: Figure, unchanged: Mapping[Artist, object]) -> list[int]:
        """The numbers of the artists now shown. `unchanged` saves describing some again."""
        latest = {}
        for artist in drawn(figure):
            token, known = unchanged.get(artist), self._latest.get(artist)
            is_known = token is not None and known is not None and known[0] is token
            latest[artist] = known if known and is_known else (token, self._number(artist))
        self._latest = latest
        return [number for _, number in latest.values()]

    def discount(self, before: Mapping[Artist, Item]) -> None:
        """Treat what has changed since `before` as layout: keep reporting the earlier values."""
        for artist, written in before.items():
            placed = describe(artist)
            moved = {k: (v, written[k]) for k, v in placed.items() if written.get(k, v) != v}
            self._as_written[artist] = moved

    def _number(self, artist: Artist) -> int:
        item = describe(artist)
        for key, (placed, written) in self._as_written.get(artist, {}).items():
            if item.get(key) == placed:
                item[key] = written
        text = json.dumps(item)
        if text not in self._numbers:
            self._numbers[text] = len(self.items)
            self.items.append(item)
        return self._numbers[text]
