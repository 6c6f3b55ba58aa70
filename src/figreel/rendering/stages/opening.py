"""From a plan to a live figure."""

from collections.abc import Iterator
from contextlib import contextmanager

from figreel.rendering.plan import Plan
from figreel.rendering.scripts.scene import ScriptScene
from figreel.rendering.stages.observer import Observer
from figreel.rendering.stages.scene_stage import SceneStage
from figreel.rendering.stages.stage import Stage


@contextmanager
def open_stage(
    plan: Plan,
    *,
    skip_history_check: bool = False,
    observer: Observer | None = None,
) -> Iterator[Stage]:
    """The scene drawn and laid out. After the block its figure and `seek` work, but no camera.

    `skip_history_check` is for a scene whose `update` another stage has checked already.
    """
    stage: Stage
    if plan.outline:
        # Imported here, so that other scenes need not wait for the transitions.
        from figreel.rendering.stages.story_stage import StoryStage

        stage = StoryStage(plan, observer or Observer())
    elif isinstance(plan.scene, ScriptScene):
        from figreel.rendering.stages.script_stage import ScriptStage

        stage = ScriptStage(plan, observer)
    else:
        stage = SceneStage(plan, skip_history_check, observer or Observer())
    with stage.camera:
        stage.prepare()
        yield stage
