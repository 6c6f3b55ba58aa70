"""A vector PDF on A4 landscape, with a page per step."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from matplotlib.backends.backend_pdf import PdfPages

from figreel._support.files import Drafts, cannot_write
from figreel.authoring.rc import applied
from figreel.authoring.scene import Scene
from figreel.rendering.formats.vector import pdf_metadata
from figreel.rendering.options import Options
from figreel.rendering.page import page_for
from figreel.rendering.plan import Plan
from figreel.rendering.scripts.scene import ScriptScene
from figreel.rendering.stages.opening import open_stage
from figreel.rendering.targets import Part

_A4 = "297x210mm"
_A4_INCHES = 297 / 25.4
_ROOM_FOR_BANDS = 1.25
"""Text and lines shrink by this factor, to leave room for the heading and the caption."""


def write_handout(parts: Sequence[Part], file: Path) -> None:
    plans = [_plan_on_paper(*part) for part in parts]
    titles = dict.fromkeys(str(plan.scene.title) for plan in plans)
    metadata = pdf_metadata({"title": next(iter(titles)), "description": "; ".join(titles)})
    try:
        # Fonts are embedded on closing, by the settings then in force.
        with Drafts() as drafts, applied(plans[0].style.settings):
            with PdfPages(drafts.path_for(file), metadata=metadata) as pages:
                for plan in plans:
                    with open_stage(plan) as stage:
                        for cue in plan.timeline.rests:
                            stage.seek(cue)
                            with stage.running(cue):
                                pages.savefig(stage.figure)
            drafts.commit()
    except OSError as error:
        raise cannot_write(file, error) from error


def _plan_on_paper(scene: Scene, options: Options) -> Plan:
    style, heading = options.load_style(), str(scene.title)
    on_paper = style.scaled(_A4_INCHES / (_ROOM_FOR_BANDS * style.width)).derive(width=_A4_INCHES)
    options = options.but(captions=True, transparent=False)
    if isinstance(scene, ScriptScene):  # it keeps its shape, and is scaled to fit
        page = page_for(_A4, on_paper, scene.aspect)
        return replace(Plan.of(scene, options, heading), page=page, style=on_paper)
    return Plan.of(scene, options.but(style=on_paper, size=_A4), heading)
