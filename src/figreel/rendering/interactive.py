"""Scenes as live matplotlib objects."""

from functools import partial
from typing import Any

from matplotlib.animation import FuncAnimation
from matplotlib.figure import Figure

from figreel.authoring.figure import SceneFigure
from figreel.authoring.scene import AnimatedScene, Scene
from figreel.rendering.options import Options
from figreel.rendering.plan import Plan
from figreel.rendering.stages.opening import open_stage
from figreel.rendering.stages.stage import NewFigure, agg_figure


def figure(scene: Scene, **options: Any) -> Figure:
    """Does the work of `Scene.figure`."""
    plan = Plan.of(scene, Options.of(options))
    with open_stage(plan) as stage:
        stage.seek(plan.still_cue)
        return stage.figure


def animation(scene: AnimatedScene, pyplot: bool, **options: Any) -> FuncAnimation:
    """Does the work of `AnimatedScene.animation`."""
    plan = Plan.of(scene, Options.of(options))
    new_figure: NewFigure = agg_figure
    if pyplot:
        import matplotlib.pyplot as plt

        new_figure = partial(plt.figure, FigureClass=SceneFigure)
    with open_stage(plan, new_figure=new_figure) as stage:
        return FuncAnimation(
            stage.figure,
            stage.seek,
            frames=list(plan.timeline.cues(plan.options.fps)),
            interval=1000 / plan.options.fps,
            cache_frame_data=False,
        )
