"""Going through every frame of a scene, a figure or an animation."""

import copy
import math
import os
import random
from bisect import bisect_left
from collections.abc import Callable, Container, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple

import xxhash
from matplotlib.animation import AbstractMovieWriter, Animation, TimedAnimation
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from figreel._support.pixels import Frame, Pixels
from figreel.authoring.figure import SceneFigure
from figreel.authoring.scene import Scene
from figreel.authoring.timeline import Cue
from figreel.checks.about import about_scene
from figreel.checks.appearance import Item
from figreel.checks.content import Content
from figreel.checks.describe import describe
from figreel.checks.text_size import width_tolerance
from figreel.errors import SceneError, UsageError
from figreel.frames.camera import without_idle_draws
from figreel.frames.camera_choice import camera_for
from figreel.frames.internals.accessors import interval_of
from figreel.rendering.options import Options
from figreel.rendering.plan import Plan
from figreel.rendering.scripts.scene import ScriptScene
from figreel.rendering.stages.observer import Observer
from figreel.rendering.stages.opening import open_stage

Subject = Scene | Figure | Animation

_FRAMES_DRAWN_AGAIN = 10
_CROPPING_TOLERANCE = 0.02
"""A script may crop its figure to the text around it."""
_MOST_MARKED_POSITIONS = 16
_NOT_REPEATABLE = """\
{name} is not repeatable: drawn again on a fresh figure, {moment} came out differently.
Seed every random generator, as in np.random.default_rng(1), keep the clock out of the figure, and
let update(position) depend on position alone."""


class RecordedFrame(NamedTuple):
    position: float | None
    digest: str
    """A hash of the pixels."""
    content: list[int]
    """The artists shown, as indexes into `Content.items`."""


class Recording:
    """Everything about a subject that a baseline holds, except the pictures."""

    def __init__(self) -> None:
        self.content = Content()
        self.frames: list[RecordedFrame] = []
        self.about: dict[str, Any] = {}
        self.fps: float | None = None
        self.step_frames: set[int] = set()
        """The frames that show a step. Empty if the subject has no steps."""
        self.width_tolerance = 0.0
        """By what share other libraries may change the shape of the figure."""


FrameCallback = Callable[[Recording, Pixels], None]
"""Called after each frame is added to the recording, with that frame's pixels."""


def record(
    subject: Subject, options: Options, on_frame: FrameCallback, known: Container[str] = ()
) -> Recording:
    """Draw and describe every frame of the subject, calling `on_frame` after each.

    A picture whose digest is `known` needs no marks, which saves drawing it twice more.
    """
    recording = Recording()
    if isinstance(subject, Scene):
        _record_scene(subject, options, recording, on_frame, known)
    elif isinstance(subject, Figure):
        with camera_for(subject, subject.dpi) as camera:
            frame = camera.frame(bbox_inches=False)
            content = recording.content.of(subject, {})
        if _digest(frame.pixels) not in known:
            content += recording.content.marks_of(subject)
        recording.width_tolerance = width_tolerance(subject)
        _add_frame(recording, frame, None, content, on_frame)
    elif isinstance(subject, TimedAnimation):
        recording.fps = 1000 / interval_of(subject)
        subject.save(os.devnull, writer=_RecordingWriter(recording, on_frame), dpi="figure")  # type: ignore[arg-type]
    else:
        raise UsageError(f"Expected a scene, a Figure or an animation, not {subject!r}.")
    return recording


def _add_frame(
    recording: Recording,
    frame: Frame,
    position: float | None,
    content: list[int],
    on_frame: FrameCallback,
) -> None:
    last = recording.frames[-1] if recording.frames else None
    digest = last.digest if last and not frame.damage else _digest(frame.pixels)
    height, width, _ = frame.pixels.shape
    recording.about["size"] = f"{width}x{height}"
    recording.frames.append(RecordedFrame(position, digest, content))
    on_frame(recording, frame.pixels)


def _digest(pixels: Pixels) -> str:
    return xxhash.xxh3_64_hexdigest(pixels.data)


def _is_marked(frame: int) -> bool:
    """Which frames have their marks taken, in a clip whose length is not known: 0, 1, 2, 4, 8..."""
    return frame.bit_count() <= 1


def _marked_cues(plan: Plan, cues: list[Cue]) -> set[Cue]:
    """Marks take two more drawings, so only a clip's steps get them, or a sweep's key positions."""
    shown = set(cues)
    steps = (
        [cue for cue in dict.fromkeys(plan.timeline.landmarks) if cue in shown]
        if plan.is_animated
        else []
    )
    stride = math.ceil(len(steps) / _MOST_MARKED_POSITIONS) or 1
    return {cues[0], *steps[::stride], cues[len(cues) // 2], cues[-1]}


class _Describer(Observer):
    def __init__(self, recording: Recording, is_script: bool) -> None:
        self._recording, self._content, self._is_script = recording, recording.content, is_script
        self.story_steps: dict[float, list[int]] = {}
        """The content of each step of a story, by its position."""

    @contextmanager
    def placing_labels(self, figure: SceneFigure) -> Iterator[None]:
        """Where `after_layout` puts a label depends on the size of text, so it is not content."""
        texts = [text for ax in figure.axes for text in ax.texts] + figure.texts
        before: dict[Artist, Item] = {text: describe(text) for text in texts}
        yield
        self._content.ignore_layout_moves(before)

    def on_story_step(self, position: float, figure: SceneFigure) -> None:
        content = self._content.of(figure, {})
        if not self._is_script or _is_marked(len(self.story_steps)):
            content += self._content.marks_of(figure)
        self.story_steps[position] = content
        if self._is_script:
            self._recording.width_tolerance = max(width_tolerance(figure), _CROPPING_TOLERANCE)


def _record_scene(
    scene: Scene,
    options: Options,
    recording: Recording,
    on_frame: FrameCallback,
    known: Container[str],
) -> None:
    plan = Plan.of(scene, options)
    cues = list(plan.timeline.cues(plan.options.fps)) if plan.is_animated else [plan.still_cue]
    recording.about = about_scene(plan)
    if plan.is_animated:
        recording.fps = plan.options.fps
        first_frame_of: dict[Cue, int] = {}
        for number, cue in enumerate(cues):
            first_frame_of.setdefault(cue, number)
        recording.step_frames = {
            first_frame_of[cue] for cue in plan.timeline.landmarks if cue in first_frame_of
        }
    describer = _Describer(recording, isinstance(scene, ScriptScene))
    marked = _marked_cues(plan, cues)
    with open_stage(plan, observer=describer) as stage:
        story_positions = list(describer.story_steps)
        for number, (cue, frame) in enumerate(zip(cues, stage.frames(cues), strict=True)):
            if story_positions:  # a move has the content of the step that it leads to
                position = round(cue.position) if isinstance(scene, ScriptScene) else cue.position
                step = min(bisect_left(story_positions, position), len(story_positions) - 1)
                content = describer.story_steps[story_positions[step]]
            elif number and plan.picture_key(cue) == plan.picture_key(cues[number - 1]):
                content = recording.frames[-1].content
            else:
                with stage.running(cue):
                    content = recording.content.of(stage.figure, stage.camera.unchanged)
                    if cue in marked and _digest(frame.pixels) not in known:
                        marked.remove(cue)
                        content += recording.content.marks_of(stage.figure)
            _add_frame(
                recording, frame, cue.position if plan.is_animated else None, content, on_frame
            )
    _require_repeatable(scene, options, cues, recording)


def _require_repeatable(
    scene: Scene, options: Options, cues: list[Cue], recording: Recording
) -> None:
    distinct = list({cue: number for number, cue in enumerate(cues)}.values())
    numbers = random.Random(0).sample(distinct, min(_FRAMES_DRAWN_AGAIN, len(distinct)))
    # A copy has none of the original's cached properties.
    plan = Plan.of(copy.copy(scene), options)
    with open_stage(plan, skip_history_check=True) as stage:
        for number, frame in zip(numbers, stage.frames(cues[n] for n in numbers), strict=True):
            if _digest(frame.pixels) != recording.frames[number].digest:
                moment = f"position {cues[number].position:g}" if plan.is_animated else "it"
                raise SceneError(_NOT_REPEATABLE.format(name=scene.name, moment=moment))


class _RecordingWriter(AbstractMovieWriter):
    def __init__(self, recording: Recording, on_frame: FrameCallback) -> None:
        super().__init__()
        self._recording, self._on_frame = recording, on_frame
        self._resources = ExitStack()

    def setup(self, fig: Figure, outfile: Any, dpi: float | None = None) -> None:
        self.fig = fig
        self._camera = self._resources.enter_context(camera_for(fig, dpi or fig.dpi))
        self._resources.enter_context(without_idle_draws(fig))

    def grab_frame(self, **savefig_kwargs: Any) -> None:
        frame = self._camera.frame(**savefig_kwargs)
        content = self._recording.content.of(self.fig, self._camera.unchanged)
        if _is_marked(len(self._recording.frames)):
            content += self._recording.content.marks_of(self.fig)
        _add_frame(self._recording, frame, None, content, self._on_frame)

    def finish(self) -> None:
        self._resources.close()
