"""Scenes as live matplotlib objects."""

from contextlib import closing
from typing import Any

from matplotlib.animation import FuncAnimation
from matplotlib.figure import Figure

from figreel.authoring.scene import AnimatedScene, Scene
from figreel.authoring.timeline import Timeline
from figreel.rendering.margins.story_layout import remove_engine
from figreel.rendering.options import Options
from figreel.rendering.plan import Plan
from figreel.rendering.stages.observer import Observer
from figreel.rendering.stages.opening import open_stage


def figure(scene: Scene, **options: Any) -> Figure:
    """Does the work of `Scene.figure`."""
    plan = Plan.of(scene, Options.of(options))
    if own := _own_figure_of_story(plan):
        return own
    with open_stage(plan) as stage:
        stage.seek(plan.still_cue)
        return stage.figure


def timeline(scene: AnimatedScene) -> Timeline:
    """Does the work of `Story.timeline`."""
    return Plan.of(scene, Options()).timeline


def _own_figure_of_story(plan: Plan) -> Figure | None:
    """At a step, the figure with the story's real axes, unless figreel adds to its picture."""
    position = plan.still_cue.position
    if not plan.outline or any(plan.drawn_captions):
        return None
    if position not in [step.value for step in plan.outline.steps]:
        return None
    from figreel.rendering.stages.story_stage import StoryStage

    stage = StoryStage(plan, Observer())
    with stage.running(), closing(stage.run()) as steps:
        index, own = next(step for step in steps if stage.storyboard.values[step[0]] == position)
    remove_engine(own)
    return None if stage.storyboard.is_highlighted(index) else own


def animation(scene: AnimatedScene, pyplot: bool, **options: Any) -> FuncAnimation:
    """Does the work of `AnimatedScene.animation`."""
    plan = Plan.of(scene, Options.of(options))
    with open_stage(plan) as stage:
        if pyplot:
            import matplotlib.pyplot as plt

            # Only now is it known which figure the scene shows.
            the_figure: Any = lambda **_: stage.figure  # noqa: E731
            plt.figure(FigureClass=the_figure)
        return FuncAnimation(
            stage.figure,
            stage.seek,
            frames=list(plan.timeline.cues(plan.options.fps)),
            interval=1000 / plan.options.fps,
            cache_frame_data=False,
        )
