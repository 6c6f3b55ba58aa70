"""The files of one render: their names, their metadata and their entries in the manifest."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from figreel._support.files import Drafts, sha256
from figreel.authoring.parameters import parameters, recordable
from figreel.rendering import manifest
from figreel.rendering.format_table import Format
from figreel.rendering.overwriting import OverwriteGuard
from figreel.rendering.plan import Plan


class _File(NamedTuple):
    draft: Path
    about: manifest.Entry


class Outputs:
    def __init__(self, plan: Plan, name: str, drafts: Drafts, guard: OverwriteGuard) -> None:
        self._guard = guard
        self._plan, self.name, self._drafts = plan, name, drafts
        self._alt_text = plan.alt_text()
        self._files: dict[str, _File] = {}

    def file_name(self, format: Format, step: int | None, number: str = "") -> str:
        name = self.name
        if step is not None:
            digits = max(2, len(str(len(self._plan.timeline.legs))))
            name = f"{name}-{step + 1:0{digits}}"
        return format.file_pattern.format(name=name, format=format.name, number=number)

    def draft(
        self, format: Format, step: int | None, number: str = "", about: Mapping[str, Any] = {}
    ) -> Path:
        """Where to write a file of the whole scene, of one step, or of the frame of that number."""
        name, options = self.file_name(format, step, number), self._plan.options
        if format.has_frames:
            self._guard.check_clip(name)
        entry = {"format": format.name, "alt_text": self.metadata(step)["description"], **about}
        entry |= {option: getattr(options, option) for option in format.recorded_options}
        if step is not None:
            entry["step"] = step + 1
        self._files[name] = _File(self._drafts.path_for(options.folder / name), entry)
        return self._files[name].draft

    def metadata(self, step: int | None) -> dict[str, str]:
        caption = "" if step is None else self._plan.timeline.legs[step].caption
        description = f"{self._alt_text} This step: {caption}" if caption else self._alt_text
        return {"title": str(self._plan.scene.title), "description": description}

    def entries(self) -> dict[str, manifest.Entry]:
        """Call once the drafts are complete."""
        plan = self._plan
        shared = {
            "name": self.name,
            "scene": plan.scene.name,
            "parameters": recordable(
                {n: getattr(plan.scene, n) for n in parameters(type(plan.scene))}
            ),
            "style": plan.style.name,
            "size": [plan.page.width, plan.page.height],
            "libraries": manifest.library_versions(),
        }
        shared |= {f: True for f in ("captions", "transparent") if getattr(plan.options, f)}
        return {
            name: shared | about | {"sha256": sha256(draft), "bytes": draft.stat().st_size}
            for name, (draft, about) in self._files.items()
        }

    def paths(self, formats: Sequence[str]) -> list[Path]:
        """In the order of these formats."""
        names = sorted(self._files, key=lambda n: formats.index(self._files[n].about["format"]))
        return [self._plan.options.folder / name for name in names]
