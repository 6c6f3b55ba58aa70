"""The files of one render: their names, their metadata and their entries in the manifest."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from figreel.authoring.parameters import parameters, recordable
from figreel.encoders.formats import CLIPS
from figreel.files import Drafts, sha256
from figreel.rendering import manifest
from figreel.rendering.overwriting import OverwriteGuard
from figreel.rendering.stage import Stage


class _File(NamedTuple):
    draft: Path
    about: manifest.Entry


class Outputs:
    def __init__(self, stage: Stage, name: str, drafts: Drafts, guard: OverwriteGuard) -> None:
        self._guard = guard
        self._stage, self.name, self._drafts = stage, name, drafts
        self._alt_text = stage.alt_text()
        self._files: dict[str, _File] = {}

    def file_name(self, format: str, step: int | None) -> str:
        if step is None:
            return f"{self.name}.{format}"
        digits = max(2, len(str(len(self._stage.timeline.legs))))
        return f"{self.name}-{step + 1:0{digits}}.{format}"

    def draft(self, format: str, step: int | None, name: str = "", **about: Any) -> Path:
        """Where to write a file of the whole scene, or of one step."""
        name = name or self.file_name(format, step)
        if step is not None:
            about["step"] = step + 1
        if format in (*CLIPS, "frames"):
            self._guard.check_clip(name)
        about |= {"format": format, "alt_text": self.metadata(step)["description"]}
        self._files[name] = _File(self._drafts.path_for(self._stage.options.folder / name), about)
        return self._files[name].draft

    def metadata(self, step: int | None) -> dict[str, str]:
        caption = "" if step is None else self._stage.timeline.legs[step].caption
        description = f"{self._alt_text} This step: {caption}" if caption else self._alt_text
        return {"title": str(self._stage.scene.title), "description": description}

    def entries(self) -> dict[str, manifest.Entry]:
        """Call once the drafts are complete."""
        stage = self._stage
        shared = {
            "name": self.name,
            "scene": stage.scene.name,
            "parameters": recordable(
                {n: getattr(stage.scene, n) for n in parameters(type(stage.scene))}
            ),
            "style": stage.style.name,
            "size": [stage.page.width, stage.page.height],
            "libraries": manifest.library_versions(),
        }
        shared |= {f: True for f in ("captions", "transparent") if getattr(stage.options, f)}
        return {
            name: shared | about | {"sha256": sha256(draft), "bytes": draft.stat().st_size}
            for name, (draft, about) in self._files.items()
        }

    def paths(self, formats: Sequence[str]) -> list[Path]:
        """In the order of these formats."""
        names = sorted(self._files, key=lambda n: formats.index(self._files[n].about["format"]))
        return [self._stage.options.folder / name for name in names]
