"""Writing one scene's files."""

import os
import tempfile
import warnings
from pathlib import Path
from typing import Any

from figreel._support.files import Drafts, cannot_write, check_file_name
from figreel._support.temporary import remove_abandoned
from figreel._support.tracing import Reads, untraced
from figreel.authoring.scene import Scene
from figreel.encoders.limits import PlaybackWarning
from figreel.errors import FigreelError
from figreel.rendering import manifest
from figreel.rendering.clips import Clips, Progress
from figreel.rendering.format_choice import FormatChoice
from figreel.rendering.format_table import FORMATS, Kind
from figreel.rendering.options import Options
from figreel.rendering.outputs import Outputs
from figreel.rendering.overwriting import OverwriteGuard
from figreel.rendering.plan import Plan
from figreel.rendering.scripts.scene import ScriptScene
from figreel.rendering.stages.opening import open_stage
from figreel.rendering.stages.stage import Stage
from figreel.rendering.workers.pool import stop_if_asked


class Job:
    """Creating one checks the request, so that many can be checked before any is `run`."""

    def __init__(self, scene: Scene, options: Options) -> None:
        self._reads = Reads(os.fspath)  # only the paths matter here
        with self._reads.tracing():
            self.plan = Plan.of(scene, options)
        if isinstance(scene, ScriptScene):
            for path in scene.origin.inputs:
                self._reads.add(path)
        self.name = options.name or scene.name
        check_file_name(self.name)
        self.may_start_workers = True
        self._formats = FormatChoice(self.plan)
        self._folder = options.folder
        manifest.read_manifest(self._folder)  # which refuses a damaged one

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker checks the request again for itself, and starts no workers of its own."""
        return Job, (self.plan.scene, self.plan.options.but(jobs=1))

    @property
    def frame_count(self) -> int:
        if not self._formats.has_frames:
            return 0
        return self.plan.timeline.step_ends(self.plan.options.fps)[-1]

    def run(self, progress: Progress = stop_if_asked) -> list[Path]:
        _remove_leftovers(self._folder)
        guard = OverwriteGuard(self.plan, self._reads)
        try:
            with Drafts() as drafts:
                with self._reads.tracing(), open_stage(self.plan) as stage:
                    outputs = Outputs(self.plan, self.name, drafts, guard)
                    self._write(stage, outputs, guard, progress)
                    entries = outputs.entries()
                self._publish(drafts, entries, guard)
        except OSError as error:
            raise cannot_write(self._folder / self.name, error) from error
        for problem in self._formats.playback_problems():
            warnings.warn(problem, PlaybackWarning, stacklevel=3)
        return outputs.paths([format.name for format in self._formats.written])

    def _write(
        self, stage: Stage, outputs: Outputs, guard: OverwriteGuard, progress: Progress
    ) -> None:
        steps = range(len(self.plan.timeline.legs)) if self._formats.per_step else [None]
        stills, moving = (
            [outputs.file_name(format, step) for format in self._formats.of(kind) for step in steps]
            for kind in (Kind.STILL, Kind.CLIP)
        )
        guard.check_inputs(stills + moving)
        # Only its new bytes show whether a still may be replaced. Find out before the long part.
        are_stills_first = any(map(guard.is_foreign, stills))
        if are_stills_first:
            self._write_stills(stage, outputs)
            entries = outputs.entries()
            with manifest.locked(self._folder):
                guard.check_contents(entries)
        with Clips(stage, self._formats) as clips:
            if self._formats.has_frames:
                jobs = self.plan.options.jobs if self.may_start_workers else 1
                clips.feed(outputs, jobs, progress)
            # The encoders finish in the background while the rest is drawn.
            if not are_stills_first:
                self._write_stills(stage, outputs)
            for format in self._formats.of(Kind.SUMMARY):
                content, about = format.maker(stage, outputs.metadata(None))
                outputs.draft(format, None, about=about).write_bytes(content)
            clips.finish()

    def _write_stills(self, stage: Stage, outputs: Outputs) -> None:
        per_step = self._formats.per_step
        for cue in self.plan.timeline.rests if per_step else [self.plan.still_cue]:
            step = cue.step if per_step else None
            about = {"position": cue.position} if self.plan.is_animated else {}
            for format in self._formats.of(Kind.STILL):
                content = format.maker(stage, cue, outputs.metadata(step))
                outputs.draft(format, step, about=about).write_bytes(content)

    def _publish(
        self, drafts: Drafts, entries: dict[str, manifest.Entry], guard: OverwriteGuard
    ) -> None:
        folder = self._folder
        with manifest.locked(folder):
            guard.check_inputs(entries)
            guard.check_contents(entries)
            recorded = manifest.read_manifest(folder)
            superseded = {name for name, entry in recorded.items() if self._supersedes(entry)}
            superseded -= set(guard.inputs_among(superseded))
            try:
                manifest.publish(folder, drafts, entries, superseded)
            except PermissionError as error:
                raise FigreelError(
                    f"{cannot_write(Path(error.filename or folder), error)} Nothing was replaced. "
                    "If another program has the file open, close it there."
                ) from error

    def _supersedes(self, old: manifest.Entry) -> bool:
        """Whether a file that this job did not write again is left over from a longer one."""
        if old.get("name") != self.name:
            return False
        is_wanted = FORMATS.get(old["format"]) in self._formats.wanted
        if "step" in old:
            is_gone = old["step"] > len(self.plan.timeline.legs)
            return self._formats.per_step and (is_gone or is_wanted)
        return is_wanted and FORMATS[old["format"]].kind in (Kind.SEQUENCE, Kind.SUMMARY)


@untraced()
def _remove_leftovers(folder: Path) -> None:
    """A killed render may have written other formats than this one will."""
    for each in (folder, *folder.glob("*-frames"), Path(tempfile.gettempdir())):
        remove_abandoned(each)
