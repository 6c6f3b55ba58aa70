"""`figreel.render`"""

from pathlib import Path
from typing import Any

from figreel.authoring.scene import Scene
from figreel.project.loading import Project
from figreel.rendering.job import Job
from figreel.rendering.options import Options


def render(scene: Scene | type[Scene] | str, **options: Any) -> list[Path]:
    """Write a scene's files, and return their paths. Keywords are the command line's options."""
    chosen = Options.of(options)
    return Job(as_scene(scene, chosen), chosen).run()


def as_scene(scene: Scene | type[Scene] | str, options: Options) -> Scene:
    """A scene from its name or class, with default parameters."""
    found = Project(options.project).scene(scene) if isinstance(scene, str) else scene
    return found() if isinstance(found, type) else found
