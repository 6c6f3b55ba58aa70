"""`figreel.render`"""

from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Any

from figreel.authoring.options import RenderOptions
from figreel.authoring.scene import Scene
from figreel.authoring.signatures import arguments_of
from figreel.errors import UsageError
from figreel.project.loading import Project
from figreel.rendering.batch import with_fitting_formats
from figreel.rendering.job import Job
from figreel.rendering.options import Options
from figreel.rendering.script_outputs import record_figures
from figreel.rendering.targets import ScriptTarget, names_a_script, script_target


@dataclass(frozen=True)
class _RenderArguments(RenderOptions):
    scene: Scene | type[Scene] | str | Path
    _: KW_ONLY
    figure: int | None = None
    seconds: float | None = None


@arguments_of(_RenderArguments)
def render(
    scene: Scene | type[Scene] | str | Path,
    *,
    figure: int | None = None,
    seconds: float | None = None,
    **options: Any,
) -> list[Path]:
    """Write the files of a scene or a script, and return their paths.

    Args:
        scene: A scene, its class or its name, or the path of a plotting script.
        figure: For a script, the one figure to take, counted from 1.
        seconds: For a script, the length of an endless animation.
        **options: The options that `figreel --help` lists, such as `formats`, `out`, `style`
            and `size`. The scene's own parameters go to its class, not here.

    Example:
        render("degree-sweep", formats="mp4", size="1080p")
        render(DampedWave(cycles=6), formats=["png", "gif"], out="figures")
        render("old/hist.py", figure=2, formats="svg")
    """
    chosen = Options.of(options)
    script = _as_script(scene, chosen)
    if script is None:
        if figure is not None or seconds is not None:
            raise UsageError("figure and seconds are for scripts. Give a scene's to its class.")
        return Job(as_scene(scene, chosen), chosen).run()
    parts = script.parts({"figure": figure, "seconds": seconds}, options | {"out": chosen.folder})
    jobs = [Job(*part) for part in with_fitting_formats(parts)]
    paths = [path for job in jobs for path in job.run()]
    names = [each.name for each, _ in parts]
    record_figures(chosen.folder, script.file_name(chosen), names, are_all=figure is None)
    return paths


def as_scene(scene: Scene | type[Scene] | str | Path, options: Options) -> Scene:
    """A scene from its name or class, with default parameters, or a script's only figure."""
    if script := _as_script(scene, options):
        parts = script.parts({}, {name: getattr(options, name) for name in options.given})
        if len(parts) > 1:
            raise UsageError(
                f"{scene} makes {len(parts)} figures, and only one can be taken here. "
                f"`figreel approve {scene}` and `figreel check {scene}` take them all."
            )
        return parts[0][0]
    found = Project(options.project).scene(str(scene)) if isinstance(scene, str | Path) else scene
    return found() if isinstance(found, type) else found


def _as_script(scene: object, options: Options) -> ScriptTarget | None:
    if not isinstance(scene, str | Path):
        return None
    project = Project(options.project)
    is_script = isinstance(scene, Path) or names_a_script(project, scene)
    return script_target(project, str(scene)) if is_script else None
