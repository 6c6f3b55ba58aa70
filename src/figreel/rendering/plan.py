"""A request to draw a scene, checked and complete. It holds no figure."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Self

from figreel.authoring.import_effects import changes_for, watch_imports
from figreel.authoring.isolation import Environment
from figreel.authoring.scene import AnimatedScene, Scene
from figreel.authoring.story import Story
from figreel.authoring.style import Style
from figreel.authoring.timeline import Cue, Step, Timeline
from figreel.errors import UsageError, blame
from figreel.rendering.figures import story_figure
from figreel.rendering.options import OPTIONS, Options
from figreel.rendering.page import Page, page_for
from figreel.rendering.scripts.look import OWN_STYLE_NAME
from figreel.rendering.scripts.scene import ScriptScene
from figreel.rendering.stories.survey import Outline, survey

_CLEAR = {"figure.facecolor": "none", "axes.facecolor": "none"}
# A script's marks hold the effect of its own values of these already.
_BAND_SETTINGS = ("font.size",)
_FILE_SETTINGS = ("savefig.", "svg.hashsalt", "svg.image_inline", "pdf.fonttype", "path.effects")


@dataclass(frozen=True)
class Plan:
    """Make one with `Plan.of`, and draw it with `open_stage`."""

    scene: Scene
    options: Options
    style: Style
    page: Page
    timeline: Timeline
    """A still has one step."""
    still_cue: Cue
    """The moment that stills show."""
    heading: str = ""
    """Drawn above the scene, on a handout."""
    outline: Outline | None = None
    """For a story: its steps and layout."""

    @classmethod
    def of(cls, scene: Scene, options: Options, heading: str = "") -> Self:
        if not isinstance(scene, Scene):
            hint = "()" if isinstance(scene, type) else ", made from a Scene subclass"
            raise UsageError(
                f"Expected a scene, such as {getattr(scene, '__name__', 'Data()')}{hint}."
            )
        if isinstance(scene, ScriptScene):
            return cls._of_script(scene.under(options), options, heading)
        style = options.load_style()
        watch_imports()
        with blame(scene.name, type(scene)):
            page = page_for(options.size, style, scene.aspect)
        if page.scale != 1:
            style = style.scaled(page.scale)
        environment, outline = _environment(scene, style, options.transparent), None
        with environment.active(), blame(scene.name, type(scene)):
            if isinstance(scene, Story):
                new_figure = partial(story_figure, page, environment, heading)
                outline = survey(scene, style, new_figure, options.captions, options.fps)
            timeline = outline.timeline if outline else _timeline_of(scene)
        still_cue = timeline.cue(options.at if isinstance(scene, AnimatedScene) else None)
        return cls(scene, options, style, page, timeline, still_cue, heading, outline)

    @classmethod
    def _of_script(cls, scene: ScriptScene, options: Options, heading: str) -> Self:
        """A script has settled its own page, and its frame rate unless another is asked for."""
        capture, is_own = scene.origin.capture, scene.origin.request.own_style
        style = Style(name=OWN_STYLE_NAME) if is_own else options.load_style()
        if capture.is_clip and options.fps == OPTIONS["fps"].default:
            options = options.but(fps=capture.fps)
        timeline = _timeline_of(scene)
        still_cue = timeline.cue(options.at if capture.is_clip else None)
        return cls(scene, options, style, capture.page, timeline, still_cue, heading)

    @property
    def is_animated(self) -> bool:
        return isinstance(self.scene, AnimatedScene)

    def new_environment(self) -> Environment:
        """matplotlib's settings as the scene should find them."""
        return _environment(self.scene, self.style, self.options.transparent, bool(self.heading))

    @contextmanager
    def running(self) -> Iterator[None]:
        """For the scene's code that needs no figure: in its style, with errors that point at it."""
        with self.new_environment().active(), blame(self.scene.name, type(self.scene)):
            yield

    def drawn_caption(self, cue: Cue) -> str:
        return self.timeline.legs[cue.step].caption if self.options.captions else ""

    @property
    def drawn_captions(self) -> list[str]:
        return [self.drawn_caption(cue) for cue in self.timeline.rests]

    def picture_key(self, cue: Cue) -> tuple[float, str]:
        """Cues with equal keys have the same picture."""
        return cue.position, self.drawn_caption(cue)

    def alt_text(self) -> str:
        with self.running():
            return str(self.scene.alt_text())


def _environment(
    scene: Scene, style: Style, is_transparent: bool = False, has_heading: bool = False
) -> Environment:
    settings, changes = style.settings, style.registered | changes_for(type(scene))
    if isinstance(scene, ScriptScene):
        capture = scene.origin.capture
        # A handout's headings and captions have one size, whatever is under them.
        prefixes = _FILE_SETTINGS + _BAND_SETTINGS if has_heading else _FILE_SETTINGS
        from_style = {key: settings[key] for key in settings if key.startswith(prefixes)}
        settings, changes = capture.settings | from_style, changes | capture.fonts
    return Environment(settings | _CLEAR if is_transparent else settings, changes)


def _timeline_of(scene: Scene) -> Timeline:
    if not isinstance(scene, AnimatedScene):
        return Timeline.steps([Step(0, caption=scene.caption())])
    timeline = scene.timeline
    if not isinstance(timeline, Timeline):
        raise TypeError("timeline must be a property that returns a Timeline")
    return timeline
