"""From a script's path to its scenes."""

import math
import os
from pathlib import Path

from figreel._support.tracing import Reads
from figreel.authoring.scene import Scene
from figreel.errors import SceneError, UsageError, short_path
from figreel.rendering.options import Options
from figreel.rendering.scripts.scene import Origin, Request, ScriptScene, finished


def scenes_of_script(
    path: Path,
    options: Options,
    *,
    own_style: bool,
    own_size: bool,
    name: str | None = None,
    figure: int | None = None,
    seconds: float | None = None,
    title: str | None = None,
    caption: str | None = None,
    alt_text: str | None = None,
) -> list[Scene]:
    """Run a script once, and give a scene for each of its figures and animations, in order.

    Args:
        path: The script.
        options: What the scenes will be rendered with.
        own_style: Keep the script's look, whatever style `options` has.
        own_size: Keep the script's size, whatever size `options` has.
        name: In place of the file's stem. Several scenes get "-1", "-2" and so on after it.
        figure: Give only the scene of this number, counted from 1.
        seconds: The length of an animation that has no end of its own.
        title: Heads the scenes' slides.
        caption: What a lecturer would say of them.
        alt_text: What they show, for someone who cannot see them.

    Example:
        (scene,) = scenes_of_script(Path("hist.py"), Options(), own_style=True, own_size=True)
    """
    if seconds is not None and not 0 < seconds < math.inf:
        raise UsageError(f"seconds must be more than 0, not {seconds:g}.")
    request = Request(path.resolve(), options, own_style, own_size, seconds)
    reads = Reads(os.fspath)  # only the paths matter here
    with reads.tracing():
        captures = request.run()
    if not captures:
        raise SceneError(
            f"{short_path(path)} drew nothing. A script must show, save or leave open a "
            "matplotlib figure."
        )
    if figure is not None and not 1 <= figure <= len(captures):
        choices = "1" if len(captures) == 1 else f"from 1 to {len(captures)}"
        raise UsageError(f"figure must be {choices} for {short_path(path)}, not {figure}.")
    indexes = range(len(captures)) if figure is None else [figure - 1]
    stem = name or path.stem
    heading = title or stem.replace("-", " ").replace("_", " ").capitalize()
    scenes: list[Scene] = []
    for index in indexes:
        capture = finished(captures[index], path)
        origin = Origin(request, index, capture, caption or "", alt_text or "", tuple(reads.files))
        scene_name = f"{stem}-{index + 1}" if len(indexes) > 1 else stem
        scenes.append(ScriptScene.of(origin, scene_name, heading))
    return scenes
