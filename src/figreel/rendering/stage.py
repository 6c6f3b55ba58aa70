"""A scene built on a figure, laid out, and ready to show any moment."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, Self

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg

from figreel.authoring.figure import SceneFigure
from figreel.authoring.import_effects import changes_for, watch_imports
from figreel.authoring.isolation import Environment
from figreel.authoring.scene import AnimatedScene, Scene
from figreel.authoring.timeline import Cue, Step, Timeline
from figreel.errors import SceneError, UsageError, blame
from figreel.frames.camera import Camera
from figreel.pixels import Frame, Pixels
from figreel.rendering.bands import Bands
from figreel.rendering.layout import Layout
from figreel.rendering.options import Options
from figreel.rendering.page import page_for
from figreel.rendering.survey import Limits, view_limits, visit_moves

Recording = Any
"""What `Camera.record` returns."""

_CLEAR = {"figure.facecolor": "none", "axes.facecolor": "none"}
_LAYOUT_ROUNDS = 3
_HISTORY = """\
{name} draws position {position:g} differently depending on what was drawn before it.
Frames are skipped and reordered, so update(position) must set all that changes from position
alone, and undo it for the positions before. Run a simulation once, and look its result up:

    @cached_property
    def path(self):
        return descend(self.start, steps=50)

    def update(position):
        dot.set_data(*self.path[round(position)])   # not: w -= step
        note.set_visible(position >= 10)            # not: if position >= 10: ..."""


def _agg_figure(**arguments: Any) -> SceneFigure:
    figure = SceneFigure(**arguments)
    FigureCanvasAgg(figure)
    return figure


class Stage:
    """Creating one checks the options. Entering it builds the figure.

    The style holds inside the stage's methods and `blame`. Between them matplotlib is as the
    caller left it, so any number of stages can be entered, in any threads.
    """

    def __init__(
        self,
        scene: Scene,
        options: Options,
        *,
        heading: str = "",
        new_figure: Callable[..., Any] = _agg_figure,
        is_vouched_for: bool = False,
    ) -> None:
        """`is_vouched_for` says that another stage has already checked `update` for a memory."""
        self._is_vouched_for = is_vouched_for
        if not isinstance(scene, Scene):
            hint = "()" if isinstance(scene, type) else ", made from a Scene subclass"
            raise UsageError(
                f"Expected a scene, such as {getattr(scene, '__name__', 'Data()')}{hint}."
            )
        self.scene, self.options = scene, options
        self.is_animated = isinstance(scene, AnimatedScene)
        self._heading, self._new_figure = heading, new_figure
        style = options.load_style()
        watch_imports()
        self._environment = Environment(style.settings, style.registered | changes_for(type(scene)))
        with self.blame():
            if isinstance(scene, AnimatedScene):
                self.timeline = scene.timeline
            else:
                self.timeline = Timeline.steps([Step(0, caption=scene.caption())])
            if not isinstance(self.timeline, Timeline):
                raise TypeError("timeline must be a property that returns a Timeline")
            self.page = page_for(options.size, style, scene.aspect)
        self.style = style if self.page.scale == 1 else style.scaled(self.page.scale)
        self.chosen = self.timeline.cue(options.at if self.is_animated else None)
        """The moment that stills show."""

    def __enter__(self) -> Self:
        clear = _CLEAR if self.options.transparent else {}
        changes = self.style.registered | changes_for(type(self.scene))
        self._environment = Environment(self.style.settings | clear, changes)
        with self._environment.active(), ExitStack() as stack:
            self._build()
            self.camera = stack.enter_context(Camera(self.figure, self.page.dpi))
            with self.camera.measuring():
                self._settle()
            self._exit = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._exit.close()
        # A deck keeps a stage for each of its scenes, and would keep all their pixels.
        del self.figure, self.camera, self._bands, self._update

    @contextmanager
    def blame(self, cue: Cue | None = None) -> Iterator[None]:
        """Run the scene's code or draw its figure: in its style, with errors that point at it."""
        position = cue.position if cue and self.is_animated else None
        with self._environment.active(), blame(self.scene.name, type(self.scene), position):
            yield

    def seek(self, cue: Cue) -> None:
        with self.blame(cue):
            self._bands.show(cue.step)
            if self.is_animated:
                self._update(cue.position)

    def record(self, cue: Cue) -> Recording:
        with self.blame(cue):
            self.seek(cue)
            return self.camera.record()

    def picture(self, cue: Cue) -> Pixels:
        with self.blame(cue):
            return self.camera.develop(self.record(cue))

    def references(self) -> dict[Cue, Recording]:
        """The start, middle and end as they are drawn now, for `require_unchanged` after a clip."""
        landmarks = self.timeline.landmarks
        cues = dict.fromkeys([landmarks[0], landmarks[len(landmarks) // 2], landmarks[-1]])
        return {cue: self.record(cue) for cue in cues}

    def require_unchanged(self, references: dict[Cue, Recording]) -> None:
        """Draw them again, latest first: going back to the start may undo what `update` kept."""
        for cue, first in reversed(references.items()):
            with self.blame(cue):
                second, develop = self.record(cue), self.camera.develop
                if first != second and not np.array_equal(develop(first), develop(second)):
                    raise SceneError(_HISTORY.format(name=self.scene.name, position=cue.position))

    def frames(self, cues: Iterable[Cue]) -> Iterator[Frame]:
        """A frame for each cue. One that shows the same as the last costs nothing."""
        shown = None
        for cue in cues:
            if self.look(cue) != shown:
                with self.blame(cue):
                    self.seek(cue)
                    frame = self.camera.frame()
                yield frame if shown else Frame.whole(frame.pixels)
                shown = self.look(cue)
            else:
                yield Frame(frame.pixels, None)

    def look(self, cue: Cue) -> tuple[float, str]:
        """All of a cue that shows in the picture."""
        return cue.position, self.caption(cue) if self.options.captions else ""

    def caption(self, cue: Cue) -> str:
        return self.timeline.legs[cue.step].caption

    def alt_text(self) -> str:
        with self.blame():
            return str(self.scene.alt_text())

    def _build(self) -> None:
        captions = [self.look(cue)[1] for cue in self.timeline.rests]
        with self.blame():
            self.figure: SceneFigure = self._new_figure(
                figsize=self.page.inches, dpi=self.page.dpi, layout="constrained"
            )
            self.figure.environment = self._environment
            self._bands = Bands(self.figure, self._heading, captions)
            self._update: Any = self.scene.draw(self.figure, self.style)
            if self.is_animated and not callable(self._update):
                raise TypeError("draw must end with `return update`, a function of the position")
            if tuple(self.figure.get_size_inches()) != self.page.inches:
                raise ValueError("draw must not resize the figure: set the scene's `aspect`")

    def _settle(self) -> None:
        """Lay out once. The same tour of the steps shows whether `update` has a memory."""
        landmarks = self.timeline.landmarks
        self.seek(landmarks[0])
        with self.blame(landmarks[0]):
            layout = Layout(self.figure)
        if self.is_animated:
            seen = self._survey(layout, self._probes())
            if len(seen) > 1:
                seen.popitem()  # comparing it straight away would show nothing
            self.require_unchanged(seen)
        for rounds_left in reversed(range(_LAYOUT_ROUNDS)):
            if self.is_animated:
                self.seek(layout.fullest or landmarks[0])
            with self.blame():
                has_moved = layout.make_room()
            # Axes of another size choose other ticks, which may be wider again.
            if not (has_moved and layout.has_moving_limits and rounds_left):
                break
            self._survey(layout, set())
        with self.blame():
            self.figure.is_laid_out = layout.is_automatic
            self.place_labels()

    def _survey(self, layout: Layout, probes: set[Cue]) -> dict[Cue, Recording]:
        """Show the layout the whole clip. Returns the probes as they were drawn on the way."""
        landmarks = set(self.timeline.landmarks)
        seen, limits = {}, {}
        for cue in self._tour():
            with self.blame(cue):
                if cue in probes:
                    seen[cue] = self.record(cue)
                else:
                    self.seek(cue)
                if cue in landmarks:
                    layout.survey(cue)
                    limits[cue] = view_limits(self.figure)

        def visit(cue: Cue) -> Limits:
            with self.blame(cue):
                self.seek(cue)
                layout.survey_if_new(cue)
                return view_limits(self.figure)

        if layout.is_automatic:
            visit_moves(self.timeline, limits, visit)
        return seen

    def place_labels(self) -> None:
        """Run what the scene left for after the layout."""
        for callback in self.figure.layout_callbacks:
            callback()

    def _tour(self) -> list[Cue]:
        """The landmarks, and a moment in the first move between two steps."""
        first, *rest = self.timeline.landmarks
        if rest and rest[0].step and self.timeline.legs[1].move:
            rest.insert(0, Cue((first.position + rest[0].position) / 2, 1))
        return [first, *rest]

    def _probes(self) -> set[Cue]:
        """What to draw on the way out and again on the way back. A short clip affords few."""
        if self._is_vouched_for:
            return set()
        tour = self._tour()
        count = int(np.clip(self.timeline.duration / 2, 2, 8))
        return {*tour[:2], *(tour[round(i)] for i in np.linspace(0, len(tour) - 1, count))}
