"""A moment as a PNG."""

from collections.abc import Mapping

from figreel.authoring.timeline import Cue
from figreel.encoders.png import png_bytes
from figreel.rendering.stages.stage import Stage


def png_still(stage: Stage, cue: Cue, metadata: Mapping[str, str]) -> bytes:
    return png_bytes(stage.picture(cue), metadata, stage.plan.page.dpi)
