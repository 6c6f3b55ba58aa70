"""Scenes as live matplotlib objects, and in notebooks."""

import base64
import copy
from functools import partial
from html import escape
from typing import Any

from matplotlib.animation import FuncAnimation
from matplotlib.figure import Figure

from figreel.authoring.figure import SceneFigure
from figreel.authoring.scene import AnimatedScene, Scene
from figreel.rendering.options import Options
from figreel.rendering.render import Render
from figreel.rendering.stage import Stage
from figreel.temporary import temporary_folder


def figure(scene: Scene, **options: Any) -> Figure:
    with Stage(scene, Options.of(options)) as stage:
        stage.seek(stage.chosen)
        return stage.figure


def animation(scene: AnimatedScene, pyplot: bool, **options: Any) -> FuncAnimation:
    chosen = Options.of(options)
    if pyplot:
        import matplotlib.pyplot as plt

        stage = Stage(scene, chosen, new_figure=partial(plt.figure, FigureClass=SceneFigure))
    else:
        stage = Stage(scene, chosen)
    with stage:
        built = copy.copy(stage)  # the stage itself lets go of its figure at the end of the block
    return FuncAnimation(
        built.figure,
        built.seek,
        frames=list(stage.timeline.cues(chosen.fps)),
        interval=1000 / chosen.fps,
        cache_frame_data=False,
    )


def mime_bundle(scene: Scene) -> tuple[dict[str, Any], dict[str, Any]]:
    """A picture, and for an animation a video that front ends prefer to it."""
    formats = ("png", "mp4") if isinstance(scene, AnimatedScene) else ("png",)
    with temporary_folder() as folder:
        paths = Render(scene, Options.of({"formats": formats, "out": folder})).run()
        content = {path.suffix: base64.b64encode(path.read_bytes()).decode() for path in paths}
    alt = scene.alt_text()
    bundle = {"text/plain": repr(scene), "image/png": content[".png"]}
    if ".mp4" in content:
        bundle["text/html"] = (
            f'<video controls autoplay loop muted width="700" style="max-width: 100%" '
            f'aria-label="{escape(alt)}" src="data:video/mp4;base64,{content[".mp4"]}"></video>'
        )
    return bundle, {"image/png": {"width": 700, "alt": alt}}
