"""SVG and PDF, without the dates and versions that would change their bytes."""

import io
from collections.abc import Mapping

from figreel.authoring.timeline import Cue
from figreel.rendering.stages.stage import Stage


def svg_still(stage: Stage, cue: Cue, metadata: Mapping[str, str]) -> bytes:
    named = {"Title": metadata["title"], "Description": metadata["description"]}
    return _saved(stage, cue, "svg", {**named, "Creator": "figreel", "Date": None})


def pdf_still(stage: Stage, cue: Cue, metadata: Mapping[str, str]) -> bytes:
    return _saved(stage, cue, "pdf", pdf_metadata(metadata))


def pdf_metadata(metadata: Mapping[str, str]) -> dict[str, str | None]:
    named = {"Title": metadata["title"], "Subject": metadata["description"]}
    return {**named, "Creator": "figreel", "Producer": None, "CreationDate": None}


def _saved(stage: Stage, cue: Cue, format: str, metadata: Mapping[str, str | None]) -> bytes:
    file = io.BytesIO()
    with stage.running(cue):
        stage.seek(cue)
        stage.figure.savefig(file, format=format, metadata=metadata)
    return file.getvalue()
