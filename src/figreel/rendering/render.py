"""`figreel.render`"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from figreel.authoring.options import RenderOptions
from figreel.authoring.scene import Scene
from figreel.authoring.signatures import arguments_of
from figreel.project.loading import Project
from figreel.rendering.job import Job
from figreel.rendering.options import Options


@dataclass(frozen=True)
class _RenderArguments(RenderOptions):
    scene: Scene | type[Scene] | str


@arguments_of(_RenderArguments)
def render(scene: Scene | type[Scene] | str, **options: Any) -> list[Path]:
    """Write a scene's files, and return their paths.

    Args:
        scene: A scene, its class or its name.
        **options: The options that `figreel --help` lists, such as `formats`, `out`, `style`
            and `size`. The scene's own parameters go to its class, not here.

    Example:
        render("degree-sweep", formats="mp4", size="1080p")
        render(DampedWave(cycles=6), formats=["png", "gif"], out="figures")
    """
    chosen = Options.of(options)
    return Job(as_scene(scene, chosen), chosen).run()


def as_scene(scene: Scene | type[Scene] | str, options: Options) -> Scene:
    """A scene from its name or class, with default parameters."""
    found = Project(options.project).scene(scene) if isinstance(scene, str) else scene
    return found() if isinstance(found, type) else found
