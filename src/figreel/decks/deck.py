"""Several scenes as one deck."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Any

from figreel._support.temporary import temporary_folder
from figreel.authoring.options import RunOptions, SlideOptions, option_names
from figreel.authoring.scene import Scene
from figreel.authoring.signatures import arguments_of
from figreel.decks.slides import render_slides
from figreel.errors import UsageError, refuse_unknown, unknown
from figreel.project.config import read_config
from figreel.project.discovery import project_root
from figreel.rendering.batch import Bars
from figreel.rendering.options import Options
from figreel.rendering.render import as_scene
from figreel.rendering.targets import Part, find_target

DECK_DEFAULTS = {"style": "slides", "size": "1080p"}
KINDS = (".pptx", ".html", ".pdf")


@dataclass(frozen=True)
class _DeckArguments(RunOptions, SlideOptions):
    scenes: Iterable[Scene | type[Scene] | str | Path]
    file: str | Path
    _: KW_ONLY
    template: str | Path | None = None


@arguments_of(_DeckArguments, DECK_DEFAULTS)
def deck(
    scenes: Iterable[Scene | type[Scene] | str | Path],
    file: str | Path,
    *,
    template: str | Path | None = None,
    **options: Any,
) -> Path:
    """Write a deck with a slide for each still or step, and return its path.

    Args:
        scenes: Scenes, their classes, the names of scenes or assets, or the paths of scripts.
        file: A .pptx, .html or .pdf file.
        template: A .pptx or .potx file whose look to use.
        **options: The options that `figreel deck --help` lists, such as `style`, `size`
            and `fps`.

    Example:
        deck(["data", DampedWave(cycles=6)], "week3.pptx", style="dark")
    """
    keywords = (*option_names(SlideOptions), *option_names(RunOptions), "template")
    refuse_unknown("deck option", options, keywords)
    parts: list[Part] = []
    for scene in [scenes] if isinstance(scenes, str | Path) else scenes:
        if isinstance(scene, str | Path):
            target = find_target(read_config(project_root(options.get("project"))), str(scene))
            parts += target.deck_parts({}, options, DECK_DEFAULTS)
        else:
            chosen = Options.of(DECK_DEFAULTS | options)
            parts.append((as_scene(scene, chosen), chosen))
    return write_deck(parts, Path(file), Path(template) if template else None)


def check_deck(parts: Sequence[Part], file: Path, template: Path | None) -> None:
    """Refuse a deck that cannot be written, before any rendering."""
    kind = file.suffix.lower()
    if kind not in KINDS:
        raise unknown("kind of deck", kind, KINDS)
    if not parts:
        raise UsageError("A deck needs at least one scene.")
    if template and kind != ".pptx":
        raise UsageError("Only a .pptx deck takes a template.")
    if template and template.resolve() == file.resolve():
        raise UsageError("The deck would replace its own template. Write it to another file.")


def write_deck(
    parts: Sequence[Part], file: Path, template: Path | None, bar: Bars | None = None
) -> Path:
    """Write the kind of deck that the file's suffix asks for."""
    check_deck(parts, file, template)
    kind = file.suffix.lower()
    # Each kind's library is imported only if it is needed.
    if kind == ".pdf":
        from figreel.decks.handout import write_handout

        write_handout(parts, file)
        return file
    with temporary_folder() as folder:
        if kind == ".pptx":
            from figreel.decks.powerpoint import PowerPoint

            presentation = PowerPoint(template)  # refuses a bad template before any rendering
            presentation.write(render_slides(parts, Path(folder), bar), file)
        else:
            from figreel.decks.web_deck import write_web_deck

            write_web_deck(render_slides(parts, Path(folder), bar), file)
    return file
