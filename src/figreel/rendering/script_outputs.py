"""Removing the files of figures that a script no longer makes."""

from collections.abc import Collection
from pathlib import Path

from figreel._support.files import Drafts
from figreel._support.tracing import untraced
from figreel.rendering import manifest


@untraced()
def remove_former_figures(folder: Path, name: str, figures: Collection[str]) -> None:
    """Call once all the figures that a script makes under `name` have been written.

    Their entries in the manifest are marked, since a name alone cannot tell the second figure of
    `hist` from a scene called `hist-2`. A file that was edited since is kept.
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
        manifest.publish(folder, drafts, current, former - current.keys())
