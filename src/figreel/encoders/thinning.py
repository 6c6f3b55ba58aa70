"""Dropping frames of a clip that is faster than players go, and keeping its length."""

import math
from collections.abc import Callable
from dataclasses import replace

from figreel._support.pixels import Frame
from figreel.encoders.base import Change, Encoder, Settings

# Intervals of 1, 2 and 5 ms divide into this rate, and a GIF counts time in its steps.
_HIGHEST_FPS = 100


class ThinningEncoder(Encoder):
    """Passes on one frame of every few, evenly spaced. The clip still ends on the last frame."""

    def __init__(self, open_encoder: Callable[[Settings], Encoder], settings: Settings) -> None:
        super().__init__(settings)
        self._stride = math.ceil(settings.fps / _HIGHEST_FPS)
        self._inner = open_encoder(replace(settings, fps=settings.fps / self._stride))
        self._latest_kept = self._waiting = self.shown

    @property
    def fps_written(self) -> float:
        return self._inner.settings.fps

    def add(self, frame: Frame) -> None:
        place = self.count % self._stride
        super().add(frame)
        # The first frame of each stride is kept. `finish` puts the clip's last frame in place of
        # the last one kept, so a frame waits until the next stride is half full. A stride that
        # ends sooner is dropped, which rounds the clip's length to the nearest stride.
        if place == 0:
            self._latest_kept = self.shown.copy()
        if place == self._stride // 2:
            if self.count > self._stride:
                self._inner.add(Frame.whole(self._waiting))
            self._waiting = self._latest_kept

    def start(self) -> None:
        pass

    def write(self, change: Change) -> None:
        pass

    def finish(self) -> None:
        self._inner.add(Frame.whole(self.shown))
        self._inner.finish()

    def close(self) -> None:
        self._inner.close()
