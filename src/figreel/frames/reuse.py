"""Skipping the artists whose drawing calls are known already."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from matplotlib.artist import Artist
from matplotlib.axis import Axis

from figreel.frames.calls import Call
from figreel.frames.internals.dependencies import (
    REUSABLE,
    Unprovable,
    outside_state,
    settings_state,
    surroundings,
)
from figreel.frames.watch import Watch

if TYPE_CHECKING:
    from figreel.frames.recorder import Recorder

_LONGEST_PAUSE = 64


class _Memo:
    """What one artist's methods gave, for as long as its state stays the same.

    A result is kept only if computing it left the state as it was. Drawing moves labels and fills
    caches, so the first draw after a change proves nothing about the second.
    """

    def __init__(self, artist: Artist, pause: int) -> None:
        self._artist = artist
        self._watch: Watch | None = None
        self._under: tuple[object, object] = (None, None)
        self._results: dict[str, Any] = {}
        # Making a watch costs about a draw, so try ever less often while they prove useless.
        self._pause, self._next_pause = pause, 1

    def known(self, method: str, surroundings: Watch, recorder: "Recorder") -> Any:
        """The kept result, or None. Forgets everything if the state has changed."""
        if self._watch is None:
            return None
        if not self._holds(self._watch, surroundings, recorder):
            self._give_up()
        elif method in self._results:
            self._next_pause = max(self._next_pause // 2, 1)
        return self._results.get(method)

    def learn(
        self, method: str, result: Any, parent: Artist, surroundings: Watch, recorder: "Recorder"
    ) -> None:
        """Note a result that was computed straight after `known` had none."""
        if self._watch is not None:
            if not self._holds(self._watch, surroundings, recorder):
                self._give_up()
                return
            self._results[method] = result
            if not self._watch.is_outdated:
                return
        elif self._pause:
            self._pause -= 1
            return
        try:
            self._under = surroundings, outside_state(self._artist, recorder)
            self._watch = Watch(self._artist, parent, ())
        except Unprovable:
            self._next_pause = _LONGEST_PAUSE
            self._give_up()

    def _holds(self, watch: Watch, surroundings: Watch, recorder: "Recorder") -> bool:
        return (
            self._under[0] is surroundings
            and self._under[1] == outside_state(self._artist, recorder)
            and watch.holds()
        )

    def _give_up(self) -> None:
        self._watch = None
        self._results.clear()
        self._pause = self._next_pause - 1
        self._next_pause = min(self._next_pause * 2, _LONGEST_PAUSE)


class Reuse:
    """Draws the children of a figure or axes in order, replaying those that cannot have changed."""

    def __init__(self, recorder: "Recorder") -> None:
        self._recorder = recorder
        self._memos: dict[Artist, _Memo] = {}
        self._surroundings: dict[Artist, Watch] = {}
        self._seen: set[Artist] = set()
        self.replayed: dict[Artist, object] = {}
        """The artists replayed in this frame, each with a token that lasts as its state does."""
        self._first_pause = 0
        self._settings: object = None

    def end_frame(self) -> None:
        for table in (self._memos, self._surroundings):
            for artist in table.keys() - self._seen:
                del table[artist]
        self._seen.clear()
        self._first_pause = 1  # an artist that turns up later may well last one frame only

    def check_settings(self) -> None:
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
        surroundings, is_checked = None, False
        for child in children:
            if type(child) not in REUSABLE or "draw" in vars(child):
                child.draw(recorder)
                # Unknown code has run, and may have changed anything.
                self.check_settings()
                is_checked = False
                continue
            if not child.get_visible():
                child.draw(recorder)
                continue
            if not is_checked:
                surroundings, is_checked = self._surroundings_of(parent), True
            if surroundings is None or not recorder.is_recording:
                child.draw(recorder)
            else:
                self._draw(child, parent, surroundings)

    def measure(self, axis: Axis, compute: Callable[[], Any]) -> Any:
        surroundings = self._surroundings_of(axis.axes)
        if surroundings is None or type(axis) not in REUSABLE:
            return compute()
        memo = self._memo(axis)
        known = memo.known("measure", surroundings, self._recorder)
        if known is None:
            known = [compute()]
            memo.learn("measure", known, axis.axes, surroundings, self._recorder)
        return known[0] and known[0].frozen()

    def _draw(self, artist: Artist, parent: Artist, surroundings: Watch) -> None:
        recorder, memo = self._recorder, self._memo(artist)
        known: list[Call] | None = memo.known("draw", surroundings, recorder)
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
                memo.learn("draw", recorder.calls[start:], parent, surroundings, recorder)

    def _memo(self, artist: Artist) -> _Memo:
        self._seen.add(artist)
        if artist not in self._memos:
            self._memos[artist] = _Memo(artist, self._first_pause)
        return self._memos[artist]

    def _surroundings_of(self, parent: Artist) -> Watch | None:
        """A watch on limits, sizes and scales: the same object while they stay the same."""
        self._seen.add(parent)
        watch = self._surroundings.pop(parent, None)
        if watch is None or not watch.holds():
            try:
                watch = Watch(None, parent, surroundings(parent))
            except Unprovable:
                return None
        self._surroundings[parent] = watch
        return watch
