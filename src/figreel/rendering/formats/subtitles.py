"""An animation's captions, timed to its frames."""

from collections.abc import Mapping
from itertools import pairwise

from figreel.encoders.webvtt import webvtt_bytes
from figreel.rendering.format_table import Summary
from figreel.rendering.stages.stage import Stage


def vtt_summary(stage: Stage, metadata: Mapping[str, str]) -> Summary:
    timeline, fps = stage.plan.timeline, stage.plan.options.fps
    spans = pairwise(end / fps for end in [0, *timeline.step_ends(fps)])
    captions = [(*span, leg.caption) for span, leg in zip(spans, timeline.legs, strict=True)]
    return webvtt_bytes(captions), {}
