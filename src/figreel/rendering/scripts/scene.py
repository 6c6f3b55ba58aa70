"""The scene that stands for one figure or animation of a script."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from figreel.authoring.scene import AnimatedScene, Scene
from figreel.authoring.timeline import Timeline
from figreel.errors import SceneError, UsageError, short_path
from figreel.rendering.options import Options
from figreel.rendering.scripts.capture import Capture, Watcher
from figreel.rendering.scripts.look import Look


@dataclass(frozen=True)
class Request:
    """All that a run of a script depends on."""

    path: Path
    options: Options
    own_style: bool
    own_size: bool
    seconds: float | None

    def run(self, watcher: Watcher | None = None, is_quiet: bool = False) -> list[Capture]:
        # Imported here, so that other scenes need not wait for matplotlib's animations.
        from figreel.rendering.scripts.running import run_script

        options = self.options
        style = None if self.own_style else options.load_style()
        look = Look(style, None if self.own_size else options.size, options.transparent)
        return run_script(self.path, look, self.seconds, watcher, is_quiet)

    def under(self, options: Options) -> Self:
        """Itself, unless these options ask for another picture than its own do."""
        is_same_style = _style_name(options) == _style_name(self.options)
        is_same_size = options.size == self.options.size
        if is_same_style and is_same_size and options.transparent == self.options.transparent:
            return self
        return replace(
            self,
            options=options,
            own_style=self.own_style and is_same_style,
            own_size=self.own_size and is_same_size,
        )


def _style_name(options: Options) -> object:
    """A `Style` does not equal its own copy in a worker."""
    return getattr(options.style, "name", options.style)


@dataclass(frozen=True)
class Origin:
    """Which figure of which run a scene is, and what was said about it."""

    request: Request
    index: int
    capture: Capture
    caption: str
    alt_text: str
    inputs: tuple[Path, ...]
    """The files that the script read, which no render may replace."""

    def again(self, request: Request, watcher: Watcher | None = None) -> Self:
        """The same figure, from a new run."""
        captures = request.run(watcher, is_quiet=True)
        if self.index >= len(captures):
            raise SceneError(
                f"{short_path(request.path)} is not repeatable: run again, it made no figure "
                f"{self.index + 1}."
            )
        return replace(self, request=request, capture=finished(captures[self.index], request.path))


def finished(capture: Capture, path: Path) -> Capture:
    """The capture, if it has an end."""
    if capture.endless:
        raise UsageError(
            f"{short_path(path)} has an animation with no end. Give it a length, with --seconds 10 "
            f"or with seconds = 10 in its asset.{capture.endless}"
        )
    return capture


class ScriptScene(Scene):
    """A figure of a script. `scenes_of_script` makes these."""

    @classmethod
    def of(cls, origin: Origin, name: str, title: str) -> "ScriptScene":
        scene = ScriptClip() if origin.capture.is_clip else ScriptScene()
        page = origin.capture.page
        vars(scene).update(
            _script_origin=origin, name=name, title=title, aspect=page.width / page.height
        )
        return scene

    def __getstate__(self) -> dict[str, Any]:
        return dict(vars(self))

    def __eq__(self, other: object) -> bool:
        return self is other

    def __hash__(self) -> int:
        return id(self)

    @property
    def origin(self) -> Origin:
        origin: Origin = vars(self)["_script_origin"]
        return origin

    def under(self, options: Options) -> "ScriptScene":
        """This scene, from another run if the options ask for another style or size."""
        request = self.origin.request.under(options)
        if request is self.origin.request:
            return self
        return self.of(self.origin.again(request), self.name, self.title)

    def caption(self) -> str:
        return self.origin.caption

    def alt_text(self) -> str:
        return self.origin.alt_text or self.origin.capture.title or self.title


class ScriptClip(ScriptScene, AnimatedScene):
    """An animation of a script. Its positions are the numbers of its frames, from 0."""

    __eq__, __hash__ = ScriptScene.__eq__, ScriptScene.__hash__

    @property
    def timeline(self) -> Timeline:
        capture = self.origin.capture
        last = capture.positions[-1]
        return Timeline.sweep(0, last, seconds=(last + 1) / capture.fps, caption=self.caption())
