"""Skipping the artists whose drawing calls are known already."""

from collections.abc import Callable, Iterable
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axis import Axis

from figreel.frames.calls import Call
from figreel.frames.internals.dependencies import (
    REUSABLE,
    Unwatchable,
    outside_state,
    settings_state,
    surroundings,
)
from figreel.frames.recorder import Recorder
from figreel.frames.watch import Watch

_LONGEST_PAUSE = 64
"""The most draws of an artist between two tries at watching it."""


class ReusingRecorder(Recorder):
    """A recorder with a `reuse`, to which `internals.hooks` sends the drawing of artists."""

    def __init__(self, width: int, height: int, dpi: float) -> None:
        super().__init__(width, height, dpi)
        self.reuse = Reuse(self)
        self._immutables: dict[int, tuple[object, list[Call]]] = {}
        self._earlier_immutables = self._immutables

    def draw_immutable(self, value: object, draw: Callable[[], None]) -> None:
        """Call `draw`, unless the last frame drew this very object, which always draws alike."""
        known = self._earlier_immutables.get(id(value))
        if self.is_dry_run or not self.is_recording:
            draw()
        elif known:
            self.calls += known[1]
            self._immutables[id(value)] = known
        else:
            start = len(self.calls)
            draw()
            self._immutables[id(value)] = value, self.calls[start:]

    def begin(self) -> None:
        super().begin()
        self._earlier_immutables, self._immutables = self._immutables, {}
        self.reuse.replayed.clear()
        self.reuse.check_settings()

    def end(self) -> list[Call]:
        self.reuse.end_frame()
        return super().end()

    def release(self) -> None:
        self.reuse = Reuse(self)
        self._earlier_immutables, self._immutables = {}, {}
        super().release()


class _ArtistCache:
    """What one artist's methods gave, for as long as its state stays the same.

    A result is kept only if computing it left the state as it was. Drawing moves labels and fills
    caches, so the first draw after a change proves nothing about the second.
    """

    def __init__(self, artist: Artist, pause: int) -> None:
        self._artist = artist
        self._watch: Watch | None = None
        self._surroundings: Watch | None = None
        self._outside_state: object = None
        self._results: dict[str, Any] = {}
        # Making a watch costs about as much as a draw. So after each watch that fails, `_pause`
        # draws pass without one. The pause doubles with each failure and halves with each reuse.
        self._pause, self._next_pause = pause, 1

    def lookup(self, method: str, surroundings: Watch, recorder: Recorder) -> Any:
        """The kept result, or None. Forgets everything if the state has changed."""
        if self._watch is None:
            return None
        if not self._holds(self._watch, surroundings, recorder):
            self._forget_and_pause()
        elif method in self._results:
            self._next_pause = max(self._next_pause // 2, 1)
        return self._results.get(method)

    def store(
        self, method: str, result: Any, parent: Artist, surroundings: Watch, recorder: Recorder
    ) -> None:
        """Call this with the result computed straight after `lookup` gave None.

        The first call starts a watch. A later one keeps its result if that watch still holds.
        """
        if self._watch is not None:
            if not self._holds(self._watch, surroundings, recorder):
                self._forget_and_pause()
                return
            self._results[method] = result
            if not self._watch.has_replaced_objects:
                return
        elif self._pause:
            self._pause -= 1
            return
        try:
            self._surroundings = surroundings
            self._outside_state = outside_state(self._artist, recorder)
            self._watch = Watch(self._artist, parent, ())
        except Unwatchable:
            self._next_pause = _LONGEST_PAUSE
            self._forget_and_pause()

    def _holds(self, watch: Watch, surroundings: Watch, recorder: Recorder) -> bool:
        return (
            self._surroundings is surroundings
            and self._outside_state == outside_state(self._artist, recorder)
            and watch.holds()
        )

    def _forget_and_pause(self) -> None:
        self._watch = None
        self._results.clear()
        self._pause = self._next_pause - 1
        self._next_pause = min(self._next_pause * 2, _LONGEST_PAUSE)


class Reuse:
    """Draws the children of a figure or axes in order, replaying those that cannot have changed."""

    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self._caches: dict[Artist, _ArtistCache] = {}
        self._surroundings: dict[Artist, Watch] = {}
        self._seen: set[Artist] = set()
        self.replayed: dict[Artist, object] = {}
        """The artists replayed in this frame, each with a token that lasts as its state does."""
        self._first_pause = 0
        self._settings: object = None

    def end_frame(self) -> None:
        """Forget the artists that this frame did not have."""
        for table in (self._caches, self._surroundings):
            for artist in table.keys() - self._seen:
                del table[artist]
        self._seen.clear()
        self._first_pause = 1  # an artist that turns up later may well last one frame only

    def check_settings(self) -> None:
        """If a global setting has changed, make every kept result invalid."""
        settings = settings_state()
        try:
            has_changed = settings != self._settings
        except ValueError:  # a named colour was replaced by an array
            has_changed = True
        if has_changed:
            self._settings = settings
            self._surroundings.clear()
            self._recorder.forget_text()

    def draw_children(self, parent: Artist, children: Iterable[Artist]) -> None:
        recorder = self._recorder
        surroundings, are_surroundings_checked = None, False
        for child in children:
            if type(child) not in REUSABLE or "draw" in vars(child):
                child.draw(recorder)
                # Unknown code has run, and may have changed anything.
                self.check_settings()
                are_surroundings_checked = False
                continue
            if not child.get_visible():
                child.draw(recorder)
                continue
            if not are_surroundings_checked:
                surroundings, are_surroundings_checked = self._surroundings_of(parent), True
            if surroundings is None or not recorder.is_recording:
                child.draw(recorder)
            else:
                self._draw(child, parent, surroundings)

    def measure(self, axis: Axis, compute: Callable[[], Any]) -> Any:
        """A copy of the axis's tight bounding box, which `compute` gives. None if it is empty."""
        surroundings = self._surroundings_of(axis.axes)
        if surroundings is None or type(axis) not in REUSABLE:
            return compute()
        cache = self._cache_for(axis)
        known = cache.lookup("measure", surroundings, self._recorder)
        if known is None:
            known = [compute()]  # in a list, since None is a result too
            cache.store("measure", known, axis.axes, surroundings, self._recorder)
        box = known[0]
        return None if box is None else box.frozen()

    def _draw(self, artist: Artist, parent: Artist, surroundings: Watch) -> None:
        recorder, cache = self._recorder, self._cache_for(artist)
        known: list[Call] | None = cache.lookup("draw", surroundings, recorder)
        if recorder.is_dry_run:
            if known is None:
                artist.draw(recorder)
        elif known is not None:
            recorder.calls += known
            self.replayed[artist] = known
        else:
            start = len(recorder.calls)
            artist.draw(recorder)
            if recorder.is_recording:
                cache.store("draw", recorder.calls[start:], parent, surroundings, recorder)

    def _cache_for(self, artist: Artist) -> _ArtistCache:
        self._seen.add(artist)
        if artist not in self._caches:
            self._caches[artist] = _ArtistCache(artist, self._first_pause)
        return self._caches[artist]

    def _surroundings_of(self, parent: Artist) -> Watch | None:
        """A watch on limits, sizes and scales: the same object while they stay the same."""
        self._seen.add(parent)
        watch = self._surroundings.pop(parent, None)
        if watch is None or not watch.holds():
            try:
                watch = Watch(None, parent, surroundings(parent))
            except Unwatchable:
                return None
        self._surroundings[parent] = watch
        return watch
