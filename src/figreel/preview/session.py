"""The scene being previewed: built on request, and built again when its files change."""

import os
import shlex
import subprocess
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from figreel._support.pixels import Pixels
from figreel._support.tracing import Reads, kind_of
from figreel.authoring.parameters import Parameter, spell
from figreel.authoring.timeline import Cue
from figreel.build.inputs import add_untraced_inputs
from figreel.errors import FigreelError, short_path
from figreel.project.config import read_config
from figreel.project.discovery import scene_files, style_files
from figreel.project.loading import DEFAULT_STYLE, Project
from figreel.project.mounting import forget_projects
from figreel.rendering.options import OWN_FLAG_PREFIX, option_flag
from figreel.rendering.plan import Plan
from figreel.rendering.stages.opening import open_stage
from figreel.rendering.stages.stage import Stage
from figreel.rendering.targets import ScriptTarget, Target, find_target

_OWN_LOOK = "(its own)"
"""Stands among the styles for a script that is given none."""


class Session:
    """Use it from one thread: matplotlib's settings belong to the whole process."""

    def __init__(
        self, root: Path, name: str, flags: Mapping[str, Any], options: Mapping[str, Any]
    ) -> None:
        self.root, self._name = root, name
        self._options = dict(options)
        self._initial = {key: spell(value) for key, value in flags.items()}
        self._resources = ExitStack()
        self._reads = Reads(_signature)
        self._listing = self._list_files()
        self._stage: Stage | None = None
        self._request: object = None
        self._description: dict[str, Any] = {}

    def describe(self, values: Mapping[str, str], style: str | None) -> dict[str, Any]:
        """All that the page shows except the picture. New values or a new style rebuild it."""
        if self._request != (values, style):
            self._resources.close()
            self._stage, self._request = None, (values, style)
            self._description = {"name": self._name}
            try:
                with self._reads.tracing():
                    self._build({**self._initial, **values}, style)
            except FigreelError as error:
                self._description["error"] = str(error)
        return self._description

    def frame(self, values: Mapping[str, str], style: str | None, cue: Cue) -> Pixels:
        description = self.describe(values, style)
        if (stage := self._stage) is None:
            raise FigreelError(description["error"])
        with self._reads.tracing():
            step = min(max(cue.step, 0), len(stage.plan.timeline.legs) - 1)
            return next(stage.frames([Cue(cue.position, step)])).pixels

    def reload_if_changed(self) -> bool:
        listing = self._list_files()
        if (
            listing == self._listing
            and all(_signature(path) == known for path, known in self._reads.files.items())
            and all(kind_of(path) == kind for path, kind in self._reads.looked_for.items())
        ):
            return False
        forget_projects()
        self._reads, self._listing, self._request = Reads(_signature), listing, None
        return True

    def folders(self) -> set[Path]:
        """Where a change could matter."""
        paths = (*self._reads.files, *self._reads.looked_for, *self._listing)
        folders = {path.parent for path in paths}
        return {folder for folder in {self.root, *folders} if folder.is_dir()}

    def close(self) -> None:
        self._resources.close()

    def _list_files(self) -> list[Path]:
        return [*scene_files(self.root), *style_files(self.root), *self.root.glob("figreel.toml")]

    def _build(self, values: dict[str, str], style: str | None) -> None:
        target = find_target(read_config(self.root), self._name)
        fields = {n: f for n, f in target.fields.items() if f.text_type}
        # An empty box, or the value of a field that has just been deleted, means the default.
        values = {
            n: v
            for n, v in values.items()
            if n in fields and v not in ("", _default(target, fields[n]))
        }
        given = self._options | ({"style": style} if style not in (None, "", _OWN_LOOK) else {})
        options = target.with_options(given)
        styles = [*Project(self.root).style_files(), str(options.style)]
        is_script = isinstance(target, ScriptTarget)
        has_own_look = is_script and "style" not in {*self._options, *target.options}
        self._description |= {
            "fields": [_control(target, field, values) for field in fields.values()],
            "styles": list(dict.fromkeys([_OWN_LOOK, *styles] if has_own_look else styles)),
            "style": _OWN_LOOK if has_own_look and "style" not in given else str(options.style),
            "command": self._command(target, values, given),
        }
        parts = target.parts(values, given)
        if len(parts) > 1:  # the first is shown, and the control reaches the others
            (control,) = (each for each in self._description["fields"] if each["name"] == "figure")
            control["value"] = "1"
            control["help"] = f"Which of the script's {len(parts)} figures to show."
        scene, options = parts[0]
        stage = self._stage = self._resources.enter_context(open_stage(Plan.of(scene, options)))
        if isinstance(target, ScriptTarget):
            add_untraced_inputs(self._reads, [], self.root, [target.path])
        else:
            add_untraced_inputs(self._reads, [scene], self.root)
        timeline = stage.plan.timeline
        self._description |= {
            "title": str(scene.title),
            "alt_text": stage.plan.alt_text(),
            "size": [stage.plan.page.width, stage.plan.page.height],
            "fps": options.fps,
            "cues": list(timeline.cues(options.fps))
            if stage.plan.is_animated
            else [stage.plan.still_cue],
            "step_ends": timeline.step_ends(options.fps) if stage.plan.is_animated else [1],
            "captions": [leg.caption for leg in timeline.legs],
        }

    def _command(self, target: Target, values: dict[str, str], options: dict[str, Any]) -> str:
        words = ["figreel", self._name]
        if self.root != Path.cwd():
            words += [option_flag("project", target.fields), short_path(self.root)]
        for name, value in values.items():
            field = target.fields[name]
            words += _flag(field.flag, field.convert(value) if field.text_type is bool else value)
        usual_style = None if isinstance(target, ScriptTarget) else DEFAULT_STYLE
        for name, value in options.items():
            if name != "project" and value != target.options.get(name, usual_style):
                words += _flag(option_flag(name, target.fields), value)
        return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _flag(flag: str, value: object) -> list[str]:
    if not isinstance(value, bool):
        return [flag, spell(value)]
    prefix = OWN_FLAG_PREFIX if flag.startswith(OWN_FLAG_PREFIX) else "--"
    return [flag if value else f"{prefix}no-{flag.removeprefix(prefix)}"]


def _default(target: Target, field: Parameter) -> str:
    value = target.parameters.get(field.name, None if field.required else field.default)
    return "" if value is None else spell(value)


def _control(target: Target, field: Parameter, values: Mapping[str, str]) -> dict[str, Any]:
    kinds: dict[Any, str] = {bool: "checkbox", int: "integer", float: "number"}
    choices = field.choices
    if choices and field.default is None:
        choices = ["", *choices]  # the empty choice stands for None
    return {
        "name": field.name,
        "help": field.help,
        "kind": kinds.get(field.text_type, "text"),
        "choices": choices,
        "value": values.get(field.name, _default(target, field)),
    }


def _signature(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
