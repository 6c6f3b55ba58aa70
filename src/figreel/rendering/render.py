"""Writing a scene's files."""

import os
import tempfile
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from matplotlib.colors import to_hex
from matplotlib.font_manager import FontProperties, findfont

from figreel.authoring.project import Project
from figreel.authoring.scene import Scene
from figreel.encoders.formats import (
    CLIPS,
    STILLS,
    PlaybackWarning,
    check_alpha,
    check_clip_size,
    for_stills,
    windows_playback_problem,
)
from figreel.encoders.png import png_bytes
from figreel.encoders.sheet import contact_sheet
from figreel.encoders.webvtt import webvtt_bytes
from figreel.errors import FigreelError, UsageError
from figreel.files import Drafts, cannot_write, check_file_name
from figreel.rendering import manifest
from figreel.rendering.clips import Clips, Progress
from figreel.rendering.options import Options
from figreel.rendering.outputs import Outputs
from figreel.rendering.overwriting import OverwriteGuard
from figreel.rendering.pool import jobs_for, share, stop_if_asked
from figreel.rendering.stage import Stage
from figreel.rendering.vector import vector_bytes
from figreel.temporary import remove_abandoned
from figreel.tracing import Reads, untraced

Bars = Callable[[str], Progress]
"""Makes a progress bar for the scene of that name."""


def render(scene: Scene | type[Scene] | str, **options: Any) -> list[Path]:
    """Write a scene's files, and return their paths. Keywords are the command line's options."""
    chosen = Options.of(options)
    return Render(as_scene(scene, chosen), chosen).run()


def as_scene(scene: Scene | type[Scene] | str, options: Options) -> Scene:
    """A scene from its name or class, with default parameters."""
    found = Project(options.project).scene(scene) if isinstance(scene, str) else scene
    return found() if isinstance(found, type) else found


def run_all(
    renders: Sequence["Render"],
    jobs: int | None,
    bars: Bars | None = None,
) -> Iterator[tuple["Render", list[Path] | FigreelError]]:
    """Each render with its files or its error. `bars` follow those done in this process."""
    jobs = jobs or jobs_for([render.frame_count > 0 for render in renders])
    for render in renders:
        render.has_cores_to_itself = jobs == 1 or len(renders) == 1
    longest_first = sorted(renders, key=lambda render: -render.frame_count)
    here = partial(_run_with_bar, bars) if bars else None
    return share(Render.run, longest_first, jobs, here)


def _run_with_bar(bars: Bars, render: "Render") -> list[Path]:
    return render.run(bars(render.scene_name))


@untraced()
def _remove_leftovers(folder: Path) -> None:
    """A killed render may have written other formats than this one will."""
    for each in (folder, *folder.glob("*-frames"), Path(tempfile.gettempdir())):
        remove_abandoned(each)


class Render:
    """Creating one checks the request, so that many can be checked before any is `run`."""

    def __init__(self, scene: Scene, options: Options) -> None:
        self._reads = Reads(os.fspath)  # only the paths matter here
        with self._reads.tracing():
            self._stage = stage = Stage(scene, options)
        self._options = options
        self.has_cores_to_itself = True
        self.name, self.scene_name = options.name or scene.name, scene.name
        check_file_name(self.name)
        self._formats = options.formats or (
            ("png", "gif", "mp4") if stage.is_animated else ("png",)
        )
        self._per_step = options.steps and stage.is_animated
        self._has_frames = not {*CLIPS, "frames"}.isdisjoint(self._formats)
        for format in self._formats:
            if not stage.is_animated and format not in STILLS:
                raise UsageError(
                    f"{scene.name} is a still, so it has no {format}. Try png, svg or pdf."
                )
            if options.transparent:
                check_alpha(format)
        if self._has_frames:
            check_clip_size(stage.page.width, stage.page.height)
        self._has_captions = any(leg.caption for leg in stage.timeline.legs)
        if "vtt" in self._formats and not self._has_captions:
            raise UsageError(f"{scene.name} has no captions for a vtt file. Give its steps some.")
        self._has_subtitles = "vtt" in self._formats or (
            not self._per_step and not {"mp4", "webm"}.isdisjoint(self._formats)
        )
        manifest.read_manifest(options.folder)

    def __reduce__(self) -> tuple[Any, ...]:
        return Render, (self._stage.scene, self._options.but(jobs=1))

    @property
    def frame_count(self) -> int:
        return self._stage.timeline.step_ends(self._options.fps)[-1] if self._has_frames else 0

    def run(self, progress: Progress = stop_if_asked) -> list[Path]:
        stage, folder = self._stage, self._options.folder
        jobs = self._options.jobs if self.has_cores_to_itself else 1
        _remove_leftovers(folder)
        guard = OverwriteGuard(stage, self._reads)
        try:
            with Drafts() as drafts:
                with self._reads.tracing(), stage, Clips(stage, self._formats) as clips:
                    outputs = Outputs(stage, self.name, drafts, guard)
                    self._write(outputs, clips, guard, jobs, progress)
                    entries = outputs.entries()
                self._publish(drafts, entries, guard)
        except OSError as error:
            raise cannot_write(folder / self.name, error) from error
        problem = windows_playback_problem(stage.page.width, stage.page.height, self._options.fps)
        if problem and "mp4" in self._formats:
            warnings.warn(problem, PlaybackWarning, stacklevel=3)
        return outputs.paths((*self._formats, "vtt"))

    def _write(
        self,
        outputs: Outputs,
        clips: Clips,
        guard: OverwriteGuard,
        jobs: int | None,
        progress: Progress,
    ) -> None:
        steps = range(len(self._stage.timeline.legs)) if self._per_step else [None]
        names = [outputs.file_name(format, step) for step in steps for format in self._formats]
        guard.check_inputs(names)
        stills = [name for name in names if name.rpartition(".")[2] in STILLS]
        # Only its new bytes show whether a still may be replaced. Find out before the long part.
        are_stills_first = any(map(guard.is_foreign, stills))
        if are_stills_first:
            self._write_stills(outputs)
            entries = outputs.entries()
            with manifest.locked(self._options.folder):
                guard.check_contents(entries)
        if self.frame_count:
            clips.feed(outputs, jobs, progress)
        # The encoders finish in the background while the rest is drawn.
        if not are_stills_first:
            self._write_stills(outputs)
        if "sheet" in self._formats:
            self._write_sheet(outputs)
        if self._has_subtitles and self._has_captions:
            self._write_subtitles(outputs)
        clips.finish()

    def _publish(
        self, drafts: Drafts, entries: dict[str, manifest.Entry], guard: OverwriteGuard
    ) -> None:
        folder = self._options.folder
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

    def _write_stills(self, outputs: Outputs) -> None:
        stage = self._stage
        for cue in stage.timeline.rests if self._per_step else [stage.chosen]:
            step = cue.step if self._per_step else None
            metadata = outputs.metadata(step)
            for format in for_stills(self._formats):
                if format == "png":
                    content = png_bytes(stage.picture(cue), metadata, stage.page.dpi)
                else:
                    stage.seek(cue)
                    with stage.blame(cue):
                        content = vector_bytes(stage.figure, format, metadata)
                moment: manifest.Entry = {"position": cue.position} if stage.is_animated else {}
                outputs.draft(format, step, **moment).write_bytes(content)

    def _write_sheet(self, outputs: Outputs) -> None:
        stage = self._stage
        cues = stage.timeline.landmarks
        is_sweep = len(cues) > len(stage.timeline.rests)
        labels = [f"{cue.position:g}" if is_sweep else f"{cue.step + 1}" for cue in cues]
        with stage.blame():
            font = findfont(FontProperties(family="DejaVu Sans"))
            paper = "#00000000" if self._options.transparent else to_hex(stage.style.background)
            ink = to_hex(stage.style.readable(stage.style.muted))
        sheet = contact_sheet(map(stage.picture, cues), labels, str(font), ink, paper)
        draft = outputs.draft("sheet", None, f"{self.name}-sheet.png", size=sheet.shape[1::-1])
        draft.write_bytes(png_bytes(sheet, outputs.metadata(None)))

    def _write_subtitles(self, outputs: Outputs) -> None:
        timeline, fps = self._stage.timeline, self._options.fps
        spans = pairwise(end / fps for end in [0, *timeline.step_ends(fps)])
        captions = [(*span, leg.caption) for span, leg in zip(spans, timeline.legs, strict=True)]
        outputs.draft("vtt", None, fps=fps).write_bytes(webvtt_bytes(captions))

    def _supersedes(self, old: manifest.Entry) -> bool:
        """Whether a file that this render did not write again is left over from a longer one."""
        if old.get("name") != self.name:
            return False
        if "step" in old:
            is_gone = old["step"] > len(self._stage.timeline.legs)
            return self._per_step and (is_gone or old["format"] in self._formats)
        return bool(
            (old["format"] == "frames" and "frames" in self._formats)
            or (old["format"] == "vtt" and self._has_subtitles)
        )
