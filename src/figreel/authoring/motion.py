"""Hints that a story gives about how its artists should move."""

import weakref
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, get_args

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text

from figreel.authoring.parameters import Parameter
from figreel.errors import SceneError, UsageError, callers_line, unknown
from figreel.transitions.hints import NO_HINT, Effect, Hint

Artists = Artist | Iterable[Any]
"""An artist, or any nesting of them: a list, what `ax.bar` returns, or `ax.boxplot`'s dict."""


class HintBook:
    """The hints that one run of a story has given so far."""

    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self.hints: weakref.WeakKeyDictionary[Artist, Hint] = weakref.WeakKeyDictionary()
        self.origins: weakref.WeakKeyDictionary[Artist, Artist] = weakref.WeakKeyDictionary()
        self.key_lines: weakref.WeakKeyDictionary[Artist, str] = weakref.WeakKeyDictionary()
        self._elsewhere: dict[Artist, str] = {}
        """Hinted artists of other figures, each with the line that named it."""
        self.highlighted: list[Artist] = []
        self.named: list[Artist] = []
        """Those given a hint since the last step. It keeps one that was removed alive till then."""

    @contextmanager
    def open(self) -> Iterator[None]:
        """Meanwhile, `motion` and `highlight` write here."""
        token = _book.set(self)
        try:
            yield
        finally:
            _book.reset(token)

    def begin_step(self) -> None:
        self.origins.clear()
        self.highlighted, self.named = [], []

    def require_on(self, figure: Figure) -> None:
        """Which figure a step shows is known only at its `yield`."""
        self.figure = figure
        elsewhere, self._elsewhere = self._elsewhere, {}
        for artist, line in elsewhere.items():
            if artist.get_figure(root=True) not in (figure, None):
                raise UsageError(
                    f"This {type(artist).__name__} belongs to another figure than the one that "
                    f"the story shows.{line}"
                )

    def note_figure_of(self, artist: Artist) -> None:
        # One that has been removed has no figure, and may still be given an exit.
        if artist.get_figure(root=True) not in (self.figure, None):
            self._elsewhere[artist] = callers_line()

    def check_keys(self) -> None:
        """An artist's data may have changed since it was given its keys."""
        for artist, hint in self.hints.items():
            count = _point_count(artist)
            if hint.point_keys is not None and artist.figure and len(hint.point_keys) != count:
                raise SceneError(
                    f"These {len(hint.point_keys):,} keys no longer fit: the artist now has "
                    f"{count:,} points. Call motion(..., keys=...) again after changing its data."
                    f"{self.key_lines[artist]}"
                )


_book: ContextVar[HintBook | None] = ContextVar("hint book", default=None)


def motion(
    artists: Artists,
    *,
    keys: Iterable[Hashable] | None = None,
    enter: Effect | None = None,
    exit: Effect | None = None,
    delay: float | None = None,
    stagger: float | None = None,
    origin: Artists | None = None,
    count: bool | None = None,
) -> None:
    """Say how these artists move in a story. What you give holds until you change it.

    Args:
        artists: An artist or several, such as the result of `ax.plot` or `ax.bar`.
        keys: Which point or bar is which, where their order does not say. One key for each
            point of a scatter plot, or else one for each artist.
        enter: "fade", "draw", "grow", "write" or "none", in place of the default for its kind.
        exit: The same effects, played backwards.
        delay: The share of the move to wait before starting.
        stagger: The share of the move over which the artists, or the points of one, start.
        origin: An artist of the step before. These enter as copies of it.
        count: For text: its numbers count up or down through the values in between.

    Example:
        dots = ax.scatter(table.income, table.lifespan)
        motion(dots, keys=table.country)
        motion(ax.set_title(f"{year}"), count=True)
    """
    book = _current_book("motion")
    chosen = _artists_in(artists, book)
    changes: list[dict[str, Any]] = [{} for _ in chosen]
    for name, effect in (("enter", enter), ("exit", exit)):
        if effect is not None and effect not in get_args(Effect):
            raise unknown(f"{name} effect", effect, get_args(Effect))
    if count and not any(isinstance(artist, Text) for artist in chosen):
        raise UsageError("count is for text, and none of these artists is a Text.")
    given = {"enter": enter, "exit": exit, "count": count}
    timings = _timings(chosen, delay, stagger)
    for change, key, timing in zip(changes, _keys(chosen, keys), timings, strict=True):
        change |= {name: value for name, value in given.items() if value is not None} | key | timing
    for artist, change in zip(chosen, changes, strict=True):
        book.hints[artist] = book.hints.get(artist, NO_HINT)._replace(**change)
    if keys is not None:
        book.key_lines.update(dict.fromkeys(chosen, callers_line()))
    if origin is not None:
        book.origins.update(zip(chosen, _origins(origin, len(chosen), book), strict=True))
    book.named += chosen


def highlight(artists: Artists) -> None:
    """Draw the eye to these artists and dim the other data, for the next step of a story only.

    Args:
        artists: An artist or several. An `Axes` stands for all that is in it.

    Example:
        highlight(lines[2])
        yield "Only the third harmonic."
    """
    book = _current_book("highlight")
    book.highlighted += _artists_in(artists, book)


def _current_book(function: str) -> HintBook:
    book = _book.get()
    if book is None:
        raise UsageError(f"{function} works only in the draw method of a Story.")
    return book


def _artists_in(given: Any, book: HintBook) -> list[Artist]:
    if isinstance(given, Artist):
        book.note_figure_of(given)
    if isinstance(given, Axes):
        lists = given.lines, given.collections, given.patches, given.images, given.texts
        return [artist for each in lists for artist in each]
    if isinstance(given, Artist):
        return [given]
    if isinstance(given, str | np.ndarray) and not np.asarray(given).dtype.hasobject:
        raise UsageError(f"Expected artists, such as the result of ax.plot, not {given!r:.60}.")
    if not isinstance(given, Iterable):
        raise UsageError(f"Expected artists, such as the result of ax.plot, not {given!r:.60}.")
    items = given.values() if isinstance(given, Mapping) else given
    return [artist for item in items if item is not None for artist in _artists_in(item, book)]


def _keys(artists: list[Artist], given: Iterable[Hashable] | None) -> list[dict[str, Any]]:
    if given is None:
        return [{} for _ in artists]
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise UsageError(f"keys must be a list with a key for each point or bar, not {given!r}.")
    keys = tuple(given.tolist() if hasattr(given, "tolist") else given)
    try:
        is_repeated = len(set(keys)) < len(keys)
    except TypeError:
        raise UsageError("Each key must be a name, a number or a tuple of those.") from None
    if is_repeated:
        key, times = Counter(keys).most_common(1)[0]
        raise UsageError(f"keys must all differ, but {key!r} is there {times} times.")
    counts = [_point_count(artist) for artist in artists]
    has_points = bool(artists) and all(
        isinstance(a, PathCollection) or _is_dots(a) for a in artists
    )
    if has_points and sum(counts) == len(keys):
        ends = np.cumsum(counts).tolist()
        return [{"point_keys": keys[end - n : end]} for n, end in zip(counts, ends, strict=True)]
    if len(keys) == len(artists):
        return [{"key": key} for key in keys]
    there = f"{sum(counts):,} points" if has_points else f"{len(artists):,} artists"
    raise UsageError(f"There are {len(keys):,} keys for {there}. Give one key for each.")


def _timings(
    artists: list[Artist], delay: float | None, stagger: float | None
) -> list[dict[str, Any]]:
    if delay is None and stagger is None:
        return [{} for _ in artists]
    wait = Parameter("delay", float, min=0).convert(delay or 0)
    spread = Parameter("stagger", float, min=0).convert(stagger or 0)
    if wait + spread >= 1:
        raise UsageError(
            f"delay and stagger are shares of the move, and must add up to less than 1, "
            f"not {wait + spread:g}."
        )
    if len(artists) == 1:
        return [{"start": wait, "stop": 1.0, "point_stagger": spread / (1 - wait)}]
    starts = np.linspace(wait, wait + spread, len(artists)).tolist()
    return [{"start": s, "stop": s + 1 - wait - spread, "point_stagger": 0.0} for s in starts]


def _origins(given: Artists, count: int, book: HintBook) -> list[Artist]:
    origins = _artists_in(given, book)
    if len(origins) not in (1, count):
        raise UsageError(f"origin must be one artist or {count:,}, not {len(origins):,}.")
    return origins * count if len(origins) == 1 else origins


def _is_dots(artist: Artist) -> bool:
    return isinstance(artist, Line2D) and artist.get_linestyle() == "None"


def _point_count(artist: Artist) -> int:
    if isinstance(artist, PathCollection):
        return len(np.asarray(artist.get_offsets()))
    return len(np.asarray(artist.get_xydata())) if isinstance(artist, Line2D) else 0
