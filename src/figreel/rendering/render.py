"""Writing a scene's files: one pass over its frames feeds every format."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from matplotlib.colors import to_hex
from matplotlib.font_manager import FontProperties, findfont

from figreel.authoring.parameters import parameters, recordable
from figreel.authoring.project import Project
from figreel.authoring.scene import Scene
from figreel.authoring.timeline import Cue
from figreel.encoders.base import Encoder, Settings
from figreel.encoders.formats import CLIPS, STILLS, check_alpha, check_clip_size, clip_encoder
from figreel.encoders.png import SequenceEncoder, png_bytes
from figreel.encoders.sheet import contact_sheet
from figreel.encoders.webvtt import webvtt_bytes
from figreel.errors import FigreelError, UsageError
from figreel.files import Drafts, cannot_write, sha256
from figreel.pixels import Frame
from figreel.rendering import manifest
from figreel.rendering.options import Options
from figreel.rendering.pool import jobs_for, share, stop_if_asked
from figreel.rendering.shared_frames import shared_frames
from figreel.rendering.stage import Stage
from figreel.rendering.vector import vector_bytes

Progress = Callable[[int, int], None]
"""Called with the number of frames done, and the number in all."""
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


class _File(NamedTuple):
    draft: Path
    about: manifest.Entry


class Render:
    """Creating one checks the request, so that many can be checked before any is `run`."""

    def __init__(self, scene: Scene, options: Options) -> None:
        self._stage = stage = Stage(scene, options)
        self._options = options
        self.has_cores_to_itself = True
        self.name, self.scene_name = options.name or scene.name, scene.name
        self._formats = options.formats or (
            ("png", "gif", "mp4") if stage.is_animated else ("png",)
        )
        self._per_step = options.steps and stage.is_animated
        self._clips = [each for each in self._formats if each in CLIPS]
        self._files: dict[str, _File] = {}
        for format in self._formats:
            if not stage.is_animated and format not in STILLS:
                raise UsageError(
                    f"{scene.name} is a still, so it has no {format}. Try png, svg or pdf."
                )
            if options.transparent:
                check_alpha(format)
        if self._clips or "frames" in self._formats:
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
        has_frames = self._clips or "frames" in self._formats
        return self._stage.timeline.step_ends(self._options.fps)[-1] if has_frames else 0

    def run(self, progress: Progress = stop_if_asked) -> list[Path]:
        folder = self._options.folder
        self._files.clear()
        try:
            with Drafts() as self._drafts, self._stage, ExitStack() as self._encoders:
                self._alt_text = self._stage.alt_text()
                # The encoders finish in the background while the stills are drawn.
                unfinished = self._feed_clips(progress) if self.frame_count else []
                self._write_stills()
                if "sheet" in self._formats:
                    self._write_sheet()
                if self._has_subtitles and self._has_captions:
                    self._write_subtitles()
                for encoder in unfinished:
                    encoder.finish()
                manifest.publish(folder, self._drafts, self._entries(), self._supersedes)
        except OSError as error:
            raise cannot_write(folder / self.name, error) from error
        order = {format: index for index, format in enumerate((*self._formats, "vtt"))}
        names = sorted(self._files, key=lambda name: order[self._files[name].about["format"]])
        return [folder / name for name in names]

    def _write_stills(self) -> None:
        stage = self._stage
        for cue in stage.timeline.rests if self._per_step else [stage.chosen]:
            step = cue.step if self._per_step else None
            metadata = self._metadata(step)
            for format in (each for each in self._formats if each in STILLS):
                if format == "png":
                    content = png_bytes(stage.picture(cue), metadata, stage.page.dpi)
                else:
                    stage.seek(cue)
                    with stage.blame(cue):
                        content = vector_bytes(stage.figure, format, metadata)
                moment: manifest.Entry = {"position": cue.position} if stage.is_animated else {}
                self._draft(format, step, **moment).write_bytes(content)

    def _feed_clips(self, progress: Progress) -> list[Encoder]:
        stage, fps, total = self._stage, self._options.fps, self.frame_count
        ends = stage.timeline.step_ends(fps)
        whole: list[Encoder] = []
        if "frames" in self._formats:
            whole.append(SequenceEncoder(partial(self._frame_draft, total), self._settings(None)))
        clips = self._open_clips(0 if self._per_step else None)
        ended: list[Encoder] = []
        step = 0
        jobs = self._options.jobs if self.has_cores_to_itself else 1
        with closing(shared_frames(stage, fps, jobs)) as frames:
            for done, frame in enumerate(frames, 1):
                for encoder in whole + clips:
                    encoder.add(frame)
                if self._per_step and done == ends[step] and done < total:
                    for encoder in clips:
                        encoder.flush()
                    for encoder in ended:
                        encoder.finish()
                        encoder.close()
                    step += 1
                    ended, clips = clips, self._open_clips(step)
                    for encoder in clips:  # each clip starts on the last frame of the one before
                        encoder.add(Frame.whole(frame.pixels))
                progress(done, total)
        for encoder in clips:
            encoder.flush()
        # Video last, so that ffmpeg works on while the others finish here.
        return sorted(whole + ended + clips, key=lambda encoder: encoder.works_in_background)

    def _open_clips(self, step: int | None) -> list[Encoder]:
        options, encoders = self._options, []
        for format in self._clips:
            timing: manifest.Entry = {"fps": options.fps, "quality": options.quality}
            looping: manifest.Entry = {"plays": options.plays} if format in ("gif", "webp") else {}
            draft = self._draft(format, step, **timing, **looping)
            encoders.append(clip_encoder(format, draft, self._settings(step)))
            self._encoders.callback(encoders[-1].close)
        return encoders

    def _write_sheet(self) -> None:
        stage = self._stage
        cues = stage.timeline.landmarks
        is_sweep = len(cues) > len(stage.timeline.rests)
        labels = [f"{cue.position:g}" if is_sweep else f"{cue.step + 1}" for cue in cues]
        font = findfont(FontProperties(family="DejaVu Sans"))
        paper = "#00000000" if self._options.transparent else to_hex(stage.style.background)
        ink = stage.style.readable(stage.style.muted)
        sheet = contact_sheet(map(stage.picture, cues), labels, str(font), to_hex(ink), paper)
        draft = self._draft("sheet", None, f"{self.name}-sheet.png", size=sheet.shape[1::-1])
        draft.write_bytes(png_bytes(sheet, self._metadata(None)))

    def _write_subtitles(self) -> None:
        timeline, fps = self._stage.timeline, self._options.fps
        spans = pairwise(end / fps for end in [0, *timeline.step_ends(fps)])
        captions = [(*span, leg.caption) for span, leg in zip(spans, timeline.legs, strict=True)]
        self._draft("vtt", None, fps=fps).write_bytes(webvtt_bytes(captions))

    def _frame_draft(self, total: int, number: int) -> Path:
        name = f"{self.name}-frames/{number:0{max(4, len(str(total - 1)))}}.png"
        return self._draft("frames", None, name, fps=self._options.fps)

    def _draft(self, format: str, step: int | None, name: str = "", **about: Any) -> Path:
        if step is not None:
            digits = max(2, len(str(len(self._stage.timeline.legs))))
            name, about["step"] = f"{self.name}-{step + 1:0{digits}}.{format}", step + 1
        name = name or f"{self.name}.{format}"
        about |= {"format": format, "alt_text": self._metadata(step)["description"]}
        self._files[name] = _File(self._drafts.path_for(self._options.folder / name), about)
        return self._files[name].draft

    def _metadata(self, step: int | None) -> dict[str, str]:
        caption = "" if step is None else self._stage.caption(Cue(0, step))
        description = f"{self._alt_text} This step: {caption}" if caption else self._alt_text
        return {"title": str(self._stage.scene.title), "description": description}

    def _settings(self, step: int | None) -> Settings:
        o = self._options
        return Settings(o.fps, o.quality, o.plays, o.transparent, self._metadata(step))

    def _entries(self) -> dict[str, manifest.Entry]:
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
        shared |= {
            flag: True for flag in ("captions", "transparent") if getattr(self._options, flag)
        }
        return {
            name: shared | about | {"sha256": sha256(draft), "bytes": draft.stat().st_size}
            for name, (draft, about) in self._files.items()
        }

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
