"""What all encoders of clips share."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from figreel._support.pixels import Box, Frame, Pixels, box_of, packed, within

Quality = Literal["fast", "normal", "small", "high"]


@dataclass(frozen=True)
class Settings:
    fps: float = 30
    quality: Quality = "normal"
    plays: int = 0
    """How often a GIF or WebP plays. 0 is for ever."""
    transparent: bool = False
    metadata: Mapping[str, str] = field(default_factory=dict)
    """`title` and `description` go into every format that can carry them."""
    bitrate: int = -1
    """Kilobits per second for video to aim at, in place of a constant quality."""
    ffmpeg: str | None = None
    """The program to run, in place of the one that imageio-ffmpeg brings."""


class Change(NamedTuple):
    box: Box
    """The smallest box around the pixels that changed."""
    mask: NDArray[np.bool_]
    """Which pixels of the box did."""


class Encoder(ABC):
    """Takes frames one by one, in memory that does not grow with the clip.

    Call `add` for each frame, then `finish`. Always `close` it, whether or not it finished.
    A subclass gets `start` once, and `write` for each frame that differs from the one before.

    It works from the pixels that really changed, so its bytes do not depend on how well the
    damage was known.
    """

    works_in_background = False
    """Whether another process encodes, and goes on after `flush`."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.count = 0
        """How many frames were added. During `write`, the number of the current frame."""
        self.shown: Pixels = np.empty((0, 0, 4), np.uint8)
        """The latest frame. It is updated in place."""

    @property
    def fps_written(self) -> float:
        return self.settings.fps

    def add(self, frame: Frame) -> None:
        if not self.count:
            self.shown = frame.pixels.copy()
            self.start()
            height, width, _ = self.shown.shape
            self.write(Change((slice(0, height), slice(0, width)), np.ones((height, width), bool)))
        elif frame.damage:
            mask = packed(frame.pixels[frame.damage]) != packed(self.shown[frame.damage])
            if inner := box_of(mask):
                box = within(frame.damage, inner)
                self.shown[box] = frame.pixels[box]
                self.write(Change(box, mask[inner]))
        self.count += 1

    @abstractmethod
    def start(self) -> None:
        """Get ready for frames the size of `shown`."""

    @abstractmethod
    def write(self, change: Change) -> None:
        """From frame number `count` on, the picture is `shown`."""

    def flush(self) -> None:  # noqa: B027
        """No more frames will come. What can go on in the background may start."""

    @abstractmethod
    def finish(self) -> None:
        """Complete the file, which lasts `count` frames."""

    @abstractmethod
    def close(self) -> None:
        """Release files and child processes."""
