"""One pass over a scene's frames feeds every format that moves."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

from figreel._support.pixels import Frame
from figreel.encoders.base import Encoder, Settings
from figreel.rendering.format_choice import FormatChoice
from figreel.rendering.format_table import Format, Kind
from figreel.rendering.outputs import Outputs
from figreel.rendering.stages.stage import Stage
from figreel.rendering.workers.shared_frames import shared_frames

Progress = Callable[[int, int], None]
"""Called with the number of frames done, and the number in all."""


class Clips(ExitStack):
    """`feed`, then `finish`. Leaving the `with` block ends any encoder that is still at work."""

    def __init__(self, stage: Stage, formats: FormatChoice) -> None:
        super().__init__()
        self._stage, self._formats = stage, formats
        self._unfinished: list[Encoder] = []

    def feed(self, outputs: Outputs, jobs: int | None, progress: Progress) -> None:
        fps, per_step = self._stage.plan.options.fps, self._stage.plan.options.steps
        ends = self._stage.plan.timeline.step_ends(fps)
        whole = [self._open_sequence(f, outputs, ends[-1]) for f in self._formats.of(Kind.SEQUENCE)]
        clips = self._open_clips(outputs, 0 if per_step else None)
        ended: list[Encoder] = []
        step = 0
        with closing(shared_frames(self._stage, fps, jobs)) as frames:
            for done, frame in enumerate(frames, 1):
                for encoder in whole + clips:
                    encoder.add(frame)
                if per_step and done == ends[step] and done < ends[-1]:
                    for encoder in clips:
                        encoder.flush()
                    for encoder in ended:
                        encoder.finish()
                        encoder.close()
                    step += 1
                    ended, clips = clips, self._open_clips(outputs, step)
                    for encoder in clips:  # each clip starts on the last frame of the one before
                        encoder.add(Frame.whole(frame.pixels))
                progress(done, ends[-1])
        for encoder in clips:
            encoder.flush()
        self._unfinished = whole + ended + clips

    def finish(self) -> None:
        # Video last, so that ffmpeg works on while the others finish here.
        for encoder in sorted(self._unfinished, key=lambda encoder: encoder.works_in_background):
            encoder.finish()

    def _open_clips(self, outputs: Outputs, step: int | None) -> list[Encoder]:
        encoders = []
        for format in self._formats.of(Kind.CLIP):
            draft = outputs.draft(format, step)
            encoders.append(format.maker(draft, self._settings(outputs, step)))
            self.callback(encoders[-1].close)
        return encoders

    def _open_sequence(self, format: Format, outputs: Outputs, total: int) -> Encoder:
        digits = max(4, len(str(total - 1)))

        def draft(number: int) -> Path:
            return outputs.draft(format, None, f"{number:0{digits}}")

        encoder: Encoder = format.maker(draft, self._settings(outputs, None))
        self.callback(encoder.close)
        return encoder

    def _settings(self, outputs: Outputs, step: int | None) -> Settings:
        options, metadata = self._stage.plan.options, outputs.metadata(step)
        return Settings(options.fps, options.quality, options.plays, options.transparent, metadata)
