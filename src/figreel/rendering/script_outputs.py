"""Which files hold a script's figures, so that those it no longer makes can be removed."""

from collections.abc import Collection
from pathlib import Path

from figreel._support.files import Drafts
from figreel._support.tracing import untraced
from figreel.rendering import manifest


@untraced()
def record_figures(
    folder: Path, name: str, figures: Collection[str], *, are_all: bool = True
) -> None:
    """Mark the written figures of the script called `name`. If they `are_all`, remove its others.

    The mark is in the manifest, since a name alone cannot tell the second figure of `hist` from a
    scene called `hist-2`. A file that was edited since is kept.
    """
    if not folder.is_dir():
        return
    with Drafts() as drafts, manifest.locked(folder):
        recorded = manifest.read_manifest(folder)
        current = {
            file: entry | {"script": name}
            for file, entry in recorded.items()
            if entry.get("name") in figures
        }
        former = {file for file, entry in recorded.items() if entry.get("script") == name}
        manifest.publish(folder, drafts, current, former - current.keys() if are_all else ())
