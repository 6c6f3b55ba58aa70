"""Every step of an animation on one contact sheet."""

from collections.abc import Mapping

from matplotlib.colors import to_hex
from matplotlib.font_manager import FontProperties, findfont

from figreel.encoders.png import png_bytes
from figreel.encoders.sheet import contact_sheet
from figreel.rendering.format_table import Summary
from figreel.rendering.stages.stage import Stage


def sheet_summary(stage: Stage, metadata: Mapping[str, str]) -> Summary:
    plan = stage.plan
    cues = plan.timeline.landmarks
    is_sweep = len(cues) > len(plan.timeline.rests)
    labels = [f"{cue.position:g}" if is_sweep else f"{cue.step + 1}" for cue in cues]
    with stage.running():
        font = findfont(FontProperties(family="DejaVu Sans"))
        paper = "#00000000" if plan.options.transparent else to_hex(plan.style.background)
        ink = to_hex(plan.style.readable(plan.style.muted))
    sheet = contact_sheet(map(stage.picture, cues), labels, str(font), ink, paper)
    height, width, _ = sheet.shape
    return png_bytes(sheet, metadata), {"size": [width, height]}
