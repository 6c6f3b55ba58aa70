"""The half that runs under the older matplotlib: `python -m checks.mutation.approving FOLDER`.

It reads names of cases from standard input, as JSON with the number of gallery figures wanted.
"""

import json
import logging
import sys
import time
import warnings
from pathlib import Path

import pytest
from PIL import Image

from figreel.checks import regression
from figreel.rendering.options import Options

from .cases import figure_of, picture_of


def file_of(folder, case, ending):
    return folder / f"{case.replace('/', '.')}.{ending}"


def approve(case, folder, most_seconds):
    """Store a baseline, or a note of why a script of the gallery is left out."""
    started, is_drawn = time.process_time(), False
    try:
        with figure_of(case) as figure:
            picture = picture_of(figure)
            if case.startswith("gallery/") and time.process_time() - started > most_seconds:
                file_of(folder, case, "skipped").write_text("slow")
                return
            is_drawn = True
            Image.fromarray(picture).save(file_of(folder, case, "old.png"), compress_level=1)
            regression.approve(figure, Options(), file_of(folder, case, "zip"))
    except (Exception, pytest.skip.Exception) as error:
        if not is_drawn and not case.startswith("gallery/"):
            raise
        file_of(folder, case, "crashed" if is_drawn else "skipped").write_text(repr(error))


def approve_all(folder, cases, gallery_figures, most_seconds):
    """The cases that have been approved, now or before."""
    chosen = []
    for case in cases:
        is_full = sum(each.startswith("gallery/") for each in chosen) >= gallery_figures
        if case.startswith("gallery/") and is_full:
            continue
        if not any(file_of(folder, case, ending).exists() for ending in ("zip", "skipped")):
            approve(case, folder, most_seconds)
        if not file_of(folder, case, "skipped").exists():
            chosen.append(case)
    return chosen


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)
    folder = Path(sys.argv[1])
    (folder / "chosen.json").write_text(json.dumps(approve_all(folder, **json.load(sys.stdin))))
