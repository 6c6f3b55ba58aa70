"""Playing a script's animations into clips."""

import os
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from matplotlib.animation import AbstractMovieWriter, Animation
from matplotlib.figure import Figure

from figreel.errors import callers_line
from figreel.frames.camera import without_idle_draws
from figreel.frames.internals import scripting
from figreel.frames.internals.accessors import AlphaAware, interval_of
from figreel.rendering.scripts.capture import Capture
from figreel.rendering.scripts.collector import Collector

_MOST_FPS = 120
_SAVE = Animation.save  # as it is before a script's run replaces it


class _LongEnough(Exception):
    pass


class Animations:
    """It holds on to each animation, so one that the script gave no name is played too."""

    def __init__(self, collector: Collector) -> None:
        self._collector = collector
        self._lines: dict[Animation, str] = {}
        self._clips: dict[Animation, Capture] = {}
        self.is_playing = False

    def add(self, animation: Animation) -> None:
        scripting.mark_as_played(animation)
        self._lines[animation] = callers_line()

    def show(self, figure: Figure) -> bool:
        """Play the figure's animations together, as its window would. False if it has none."""
        own = [each for each in self._lines if scripting.figure_of(each) is figure]
        if waiting := [each for each in own if each not in self._clips]:
            self.play(waiting)
        return bool(own)

    def play(
        self,
        together: Sequence[Animation],
        fps: float | None = None,
        dpi: float | None = None,
        savefig_options: dict[str, Any] | None = None,
    ) -> None:
        """Once only: a second time, one that keeps state would go on from where it ended."""
        first, *others = together
        if first in self._clips:
            if fps:
                self._clips[first].durations = [frame_seconds(fps)] * len(self._clips[first].frames)
            return
        clip, line = self._collector.new_capture(), self._lines[first]
        self._clips |= dict.fromkeys(together, clip)
        if self._collector.seconds is None and all(map(scripting.counts_for_ever, together)):
            clip.endless = line
            return
        seconds = frame_seconds(fps) if fps else max(interval_of(first) / 1000, 1 / _MOST_FPS)
        is_bounded = any(map(scripting.has_known_length, together))
        writer: Any = _Writer(self._collector, clip, seconds, None if is_bounded else line)
        self.is_playing = True
        try:
            with without_idle_draws(scripting.figure_of(first)), suppress(_LongEnough):
                _SAVE(
                    first,
                    os.devnull,
                    writer,
                    dpi=dpi,
                    extra_anim=others,
                    savefig_kwargs=savefig_options,
                )
        finally:
            self.is_playing = False


def frame_seconds(fps: float) -> float:
    return 1 / min(fps, _MOST_FPS)


class _Writer(AlphaAware, AbstractMovieWriter):
    keeps_alpha = True

    def __init__(
        self, collector: Collector, clip: Capture, seconds: float, unbounded_at: str | None
    ) -> None:
        super().__init__()
        self._collector, self._clip = collector, clip
        self._seconds, self._unbounded_at = seconds, unbounded_at

    def setup(self, fig: Figure, outfile: Any, dpi: float | None = None) -> None:
        self.fig, self.dpi = fig, dpi or fig.dpi

    def grab_frame(self, **savefig_kwargs: Any) -> None:
        options = savefig_kwargs | {"dpi": self.dpi, "bbox_inches": False}
        self._collector.add_frame(self._clip, self.fig, options, self._seconds)
        line = self._unbounded_at
        if line is not None and self._collector.is_long_enough(self._clip, line):
            raise _LongEnough

    def finish(self) -> None:
        pass
