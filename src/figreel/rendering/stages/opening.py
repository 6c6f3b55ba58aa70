"""From a plan to a live figure."""

from collections.abc import Iterator
from contextlib import contextmanager

from figreel.rendering.plan import Plan
from figreel.rendering.stages.scene_stage import PlaceLabels, SceneStage, run_layout_callbacks
from figreel.rendering.stages.stage import NewFigure, Stage, agg_figure


@contextmanager
def open_stage(
    plan: Plan,
    *,
    new_figure: NewFigure = agg_figure,
    skip_history_check: bool = False,
    place_labels: PlaceLabels = run_layout_callbacks,
) -> Iterator[Stage]:
    """The scene drawn and laid out. After the block its figure and `seek` work, but no camera.

    `skip_history_check` is for a scene whose `update` another stage has checked already.
    """
    stage = SceneStage(plan, new_figure, skip_history_check, place_labels)
    with stage.camera:
        stage.prepare()
        yield stage
