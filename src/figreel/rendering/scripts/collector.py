"""Deciding which stills and clips a script's calls amount to."""

import itertools
import weakref
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any

from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager

from figreel.authoring.rc import current_settings
from figreel.errors import SceneError, callers_line
from figreel.frames.internals.scripting import open_figures
from figreel.frames.override import override
from figreel.marks.snapshot import Snapshots
from figreel.marks.spool import Stored
from figreel.rendering.page import Page
from figreel.rendering.scripts.capture import Capture, Watcher
from figreel.rendering.scripts.look import Look

MOST_FRAMES_WITH_NO_END = 3000
_SHORTEST_PAUSE = 1 / 50  # in a window, drawing takes at least as long


class StopScript(BaseException):
    """Ends a loop that has run long enough. A script's `except Exception` lets it through."""


@dataclass
class _Latest:
    """How a figure was last captured."""

    capture: Capture
    picture: Stored
    options: dict[str, Any]
    rank: int
    """Of two captures of the same picture, the one of higher rank is kept."""


SHOWN_IN_PASSING, SHOWN, SAVED_AS_VECTOR, SAVED_AS_PIXELS = range(4)


class Collector:
    def __init__(self, look: Look, seconds: float | None, watcher: Watcher | None) -> None:
        self.look, self.seconds, self._watcher = look, seconds, watcher
        self.captures: list[Capture] = []
        self._serials = itertools.count()
        self._snapshots = Snapshots()
        self._known_fonts = set(map(id, fontManager.ttflist))
        self._latest: weakref.WeakKeyDictionary[Figure, _Latest] = weakref.WeakKeyDictionary()
        self._loops: weakref.WeakKeyDictionary[Figure, Capture] = weakref.WeakKeyDictionary()
        self._loops_by_line: dict[tuple[str, int], Capture] = {}

    def new_capture(self) -> Capture:
        self.captures.append(Capture(next(self._serials)))
        return self.captures[-1]

    def add_frame(
        self,
        capture: Capture,
        figure: Figure,
        options: dict[str, Any],
        seconds: float = 1.0,
        rank: int = SAVED_AS_PIXELS,
    ) -> None:
        options = self.look.savefig_options(figure, options)
        index = len(capture.frames)
        on_drawn = self._watcher and partial(self._watcher, capture.serial, index, figure)
        snapshot = self._snapshots.take(figure, options, on_drawn)
        page = Page(snapshot.width, snapshot.height, snapshot.dpi)
        capture.title = _heading(figure)  # a clip's still is its last frame
        if not capture.frames:
            capture.page, capture.settings = page, current_settings()
            added = (font for font in fontManager.ttflist if id(font) not in self._known_fonts)
            capture.fonts = {("fonts", id(font)): font for font in added}
        elif page[:2] != capture.page[:2]:
            raise SceneError(
                f"A figure went from {capture.page.width}x{capture.page.height} to {page.width}x"
                f"{page.height} pixels during its clip. All frames must be the same size."
                f"{callers_line()}"
            )
        capture.frames.append(capture.spool.add(snapshot.marks))
        capture.durations.append(seconds)
        self._latest[figure] = _Latest(capture, capture.frames[-1], options, rank)

    def still(self, figure: Figure, options: dict[str, Any], rank: int) -> None:
        """Capture the figure, unless it is empty or has been captured as it is now."""
        if _is_empty(figure):
            return
        latest, loop = self._latest.get(figure), self._loops.get(figure)
        if loop and loop.is_clip and rank <= SHOWN:
            if not self._is_unchanged(figure):  # what a loop leaves behind is its last frame
                self.add_frame(loop, figure, {"bbox_inches": False}, loop.durations[-1], SHOWN)
            return
        place = len(self.captures)
        if latest and self._is_unchanged(figure):
            if rank <= latest.rank:
                return
            if not latest.capture.is_clip and latest.capture in self.captures:
                place = self.captures.index(latest.capture)
                del self.captures[place]
                self._loops.pop(figure, None)
        if len(self.captures) >= MOST_FRAMES_WITH_NO_END:
            raise SceneError(
                f"The script has shown or saved {len(self.captures):,} figures, and goes on. For a "
                f"clip, call plt.pause in the loop.{callers_line()}"
            )
        capture = Capture(next(self._serials))
        self.add_frame(capture, figure, options, rank=rank)
        self.captures.insert(place, capture)

    def accept_layout(self, figure: Figure) -> None:
        """A figure that was just captured has been laid out again, which is no change to it."""
        if figure in self._latest and figure.get_layout_engine():
            self._latest[figure].picture = self._picture(figure)

    def pause(self, figures: list[Figure], seconds: float) -> None:
        """Each figure gets a frame in the clip of its loop."""
        line = callers_line()
        for figure in figures:
            if _is_empty(figure):
                continue
            loop = self._loop_of(figure, line)
            self.add_frame(
                loop, figure, {"bbox_inches": False}, max(seconds, _SHORTEST_PAUSE), SHOWN
            )
        for loop in filter(None, map(self._loops.get, figures)):
            if self.is_long_enough(loop, line):
                raise StopScript

    def is_long_enough(self, clip: Capture, line: str) -> bool:
        """For a clip whose end cannot be known beforehand."""
        if self.seconds is not None:
            return sum(clip.durations) >= self.seconds - 1e-9
        if len(clip.frames) >= MOST_FRAMES_WITH_NO_END:
            clip.endless = line
        return bool(clip.endless)

    def finish(self) -> list[Capture]:
        for loop in self._loops_by_line.values():
            if len(set(loop.frames)) == 1:  # a figure that only waited is a still
                del loop.frames[1:], loop.durations[1:]
                loop.endless = ""
        return [capture for capture in self.captures if capture.frames or capture.endless]

    def _loop_of(self, figure: Figure, line: str) -> Capture:
        # Some loops close their figure and make another for each frame.
        key = line, open_figures().index(figure)
        loop = self._loops.get(figure) or self._loops_by_line.get(key)
        if loop not in self.captures or loop is None:
            latest = self._latest.get(figure)
            if latest and latest.rank == SHOWN_IN_PASSING:  # that only opened the loop's window
                self.captures.remove(latest.capture)
            loop = self.new_capture()
        self._loops[figure] = self._loops_by_line[key] = loop
        return loop

    def _is_unchanged(self, figure: Figure) -> bool:
        return self._picture(figure) == self._latest[figure].picture

    def _picture(self, figure: Figure) -> Stored:
        latest = self._latest[figure]
        # A layout engine moves the axes a little more each time that it runs.
        engine = figure.get_layout_engine()
        with override(engine, execute=lambda figure: None) if engine else nullcontext():
            marks = self._snapshots.take(figure, latest.options).marks
        return latest.capture.spool.add(marks)


def _is_empty(figure: Figure) -> bool:
    return all(child is figure.patch for child in figure.get_children())


def _heading(figure: Figure) -> str:
    sides: tuple[Any, ...] = "left", "center", "right"
    titles = [title for ax in figure.axes for side in sides if (title := ax.get_title(side))]
    return " ".join((figure.get_suptitle() or (titles[0] if len(titles) == 1 else "")).split())
