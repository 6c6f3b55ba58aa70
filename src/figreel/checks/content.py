"""The content of a figure's frames: a list of described artists for each."""

import json
from collections.abc import Mapping
from typing import Any

from matplotlib.artist import Artist
from matplotlib.figure import Figure

from figreel.checks.appearance import Item
from figreel.checks.describe import describe
from figreel.checks.drawn import drawn
from figreel.checks.marks.items import mark_items
from figreel.checks.text_size import unsteady_attributes


class Content:
    """Gives each distinct description a number, since most artists are alike in most frames."""

    def __init__(self) -> None:
        self.items: list[Item] = []
        self._numbers: dict[str, int] = {}
        self._latest: dict[Artist, tuple[object, int]] = {}
        self._as_written: dict[Artist, dict[str, tuple[Any, Any]]] = {}

    def of(self, figure: Figure, unchanged: Mapping[Artist, object]) -> list[int]:
        """The numbers of the artists that the figure now shows.

        `unchanged` comes from the camera. It gives an artist the same object in each frame for
        as long as the artist stays the same, and such an artist is not described again.
        """
        latest = {}
        for artist in drawn(figure):
            token, known = unchanged.get(artist), self._latest.get(artist)
            if token is not None and known is not None and known[0] is token:
                latest[artist] = known
            else:
                latest[artist] = (token, self._number(artist))
        self._latest = latest
        return [number for _, number in latest.values()]

    def marks_of(self, figure: Figure) -> list[int]:
        """The numbers of the items that describe the figure's marks. This draws it twice."""
        moved = {artist for artist, changes in self._as_written.items() if changes}
        return [self._stored(item) for item in mark_items(figure, moved)]

    def ignore_layout_moves(self, before: Mapping[Artist, Item]) -> None:
        """Take whatever differs from `before` to be the work of automatic layout.

        While an artist keeps the value that layout gave it, its value from `before` is reported.
        """
        for artist, written in before.items():
            placed = describe(artist)
            moved = {k: (v, written[k]) for k, v in placed.items() if written.get(k, v) != v}
            self._as_written[artist] = moved

    def _number(self, artist: Artist) -> int:
        item = describe(artist)
        for key, (placed, written) in self._as_written.get(artist, {}).items():
            if item.get(key) == placed:
                item[key] = written
        if unsteady := unsteady_attributes(artist):
            item["unsteady"] = unsteady
        return self._stored(item)

    def _stored(self, item: Item) -> int:
        text = json.dumps(item)
        if text not in self._numbers:
            self._numbers[text] = len(self.items)
            self.items.append(item)
        return self._numbers[text]
