"""A live figure that can show any moment of a plan."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from figreel._support.pixels import Frame, Pixels
from figreel.authoring.timeline import Cue
from figreel.errors import SceneError, blame
from figreel.frames.camera_choice import camera_for
from figreel.rendering.figures import page_figure
from figreel.rendering.margins.bands import Bands
from figreel.rendering.plan import Plan

Recordings = dict[Cue, Any]
"""Moments as the camera recorded them."""

_DEPENDS_ON_HISTORY = """\
{name} draws position {position:g} differently depending on what was drawn before it.
Frames are skipped and reordered, so update(position) must set all that changes from position
alone, and undo it for the positions before. Run a simulation once, and look its result up:

    @cached_property
    def path(self):
        return descend(self.start, steps=50)

    def update(position):
        dot.set_data(*self.path[round(position)])   # not: w -= step
        note.set_visible(position >= 10)            # not: if position >= 10: ...

Likewise, draw random numbers before `update`, not in it."""


class Stage(ABC):
    """The style holds inside the stage's methods and `running`. Between them matplotlib is as the
    caller left it, so any number of stages can be open, in any threads."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.seconds_to_record = 0.0
        """How long recording a story took, which each worker would have to do again."""
        self._environment = plan.new_environment()
        with self.running():
            self.figure = page_figure(plan.page, self._environment)
            Bands(self.figure, plan.heading, plan.drawn_captions)
        self.camera = camera_for(self.figure, plan.page.dpi)

    @abstractmethod
    def prepare(self) -> None:
        """Draw the scene and lay it out. The camera is on by now."""

    @abstractmethod
    def _show(self, position: float) -> None:
        """Make the figure show this position."""

    @contextmanager
    def running(self, cue: Cue | None = None) -> Iterator[None]:
        """Run the scene's code or draw its figure: in its style, with errors that point at it."""
        scene = self.plan.scene
        position = cue.position if cue and self.plan.is_animated else None
        with self._environment.active(), blame(scene.name, type(scene), position):
            yield

    def seek(self, cue: Cue) -> None:
        with self.running(cue):
            self._show(cue.position)
            if bands := self.figure.bands:
                bands.restore()
                bands.show(cue.step)

    def record(self, cue: Cue) -> Any:
        with self.running(cue):
            self.seek(cue)
            return self.camera.record()

    def picture(self, cue: Cue) -> Pixels:
        with self.running(cue):
            return self.camera.develop(self.record(cue))

    def frames(self, cues: Iterable[Cue]) -> Iterator[Frame]:
        """A frame for each cue. One that shows the same as the last costs nothing."""
        shown = None
        for cue in cues:
            if self.plan.picture_key(cue) != shown:
                with self.running(cue):
                    self.seek(cue)
                    frame = self.camera.frame()
                yield frame if shown else Frame.whole(frame.pixels)
                shown = self.plan.picture_key(cue)
            else:
                yield Frame(frame.pixels, None)

    def references(self) -> Recordings:
        """The start, middle and end as they are drawn now, for `require_unchanged` after a clip."""
        landmarks = self.plan.timeline.landmarks
        cues = dict.fromkeys([landmarks[0], landmarks[len(landmarks) // 2], landmarks[-1]])
        return {cue: self.record(cue) for cue in cues}

    def require_unchanged(self, references: Recordings) -> None:
        """Draw them again, latest first: going back to the start may undo what `update` kept."""
        for cue, first in reversed(references.items()):
            with self.running(cue):
                second, develop = self.record(cue), self.camera.develop
                if first != second and not np.array_equal(develop(first), develop(second)):
                    name = self.plan.scene.name
                    raise SceneError(_DEPENDS_ON_HISTORY.format(name=name, position=cue.position))
