"""`figreel deck`"""

import os
from pathlib import Path

import click

from figreel._support.files import check_file_name
from figreel.cli.output import progress_bars, show_files
from figreel.cli.scene_command import Request, SceneCommand
from figreel.decks.deck import DECK_DEFAULTS, write_deck
from figreel.project.config import DECK_OPTIONS


def _deck(request: Request, file: Path, template: Path | None) -> int:
    """Make a deck with a slide per still or step."""
    file = Path(os.path.expanduser(file))
    template = Path(os.path.expanduser(template)) if template else None
    if file.suffix:  # with none, `write_deck` has a more helpful message
        check_file_name(file.name)
    parts = [(scene, options) for _, scene, options in request.scenes(DECK_DEFAULTS)]
    if request.broken:  # a deck with a scene missing would pass for whole
        return request.report_broken()
    with progress_bars() as bar:
        write_deck(parts, file, template, bar)
    show_files([file])
    return 0


deck_command = SceneCommand(
    _deck,
    (*DECK_OPTIONS, "jobs"),
    [
        click.Option(
            ["-o", "--out", "file"],
            type=Path,
            required=True,
            metavar="FILE",
            help="A .pptx, .html or .pdf.",
        ),
        click.Option(
            ["--template"], type=Path, metavar="FILE", help="A .pptx or .potx whose look to use."
        ),
    ],
    defaults=DECK_DEFAULTS,
)
