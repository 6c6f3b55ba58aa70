"""The matplotlib movie writer."""

import os
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import Any, Self

import matplotlib as mpl
from matplotlib.animation import AbstractMovieWriter, writers
from matplotlib.figure import Figure

from figreel._support.files import cannot_write
from figreel._support.pixels import Frame, packed
from figreel.authoring import rc
from figreel.authoring.parameters import Parameter
from figreel.authoring.timeline import MAX_SECONDS
from figreel.encoders.base import Encoder, Quality, Settings
from figreel.encoders.codecs import CONTAINERS, VIDEOS, Encoding
from figreel.encoders.limits import (
    PlaybackWarning,
    check_clip_size,
    windows_playback_problem,
)
from figreel.errors import FigreelError, UsageError, unknown
from figreel.frames.internals.accessors import AlphaAware
from figreel.rendering.options import OPTIONS
from figreel.rendering.writer.clip_file import ClipFile, Target, path_of
from figreel.rendering.writer.sequence import SequenceFiles, check_pattern


@writers.register("figreel")
class Writer(AlphaAware, AbstractMovieWriter):
    """Saves any matplotlib animation, with the pixels of one `savefig` per frame.

    The path's suffix picks the format, such as .mp4, .mov, .gif, .webm, .webp or .apng. A path
    such as `frames/%04d.png` writes a sequence numbered from 0.

    Args:
        fps: Frames per second. Above 120, frames are dropped and the length is kept.
        codec: An ffmpeg codec for video. By default, the rc setting `animation.codec`.
        bitrate: Kilobits per second for video. By default, `animation.bitrate`.
        extra_args: More arguments for ffmpeg. By default, `animation.ffmpeg_args` for video.
        metadata: Such as `{"title": ..., "description": ...}`.
        quality: Trades time against size and sharpness.
        plays: How often a GIF, WebP or APNG plays. 0 is for ever.

    Example:
        anim.save("clip.mp4", writer=figreel.Writer(fps=30))
    """

    # Otherwise `Animation.save` fixes the figure's colour before the first frame. Where a format
    # has no alpha, `FrameSource` puts each frame on white instead.
    keeps_alpha = True

    def __init__(
        self,
        fps: float = 30,
        codec: str | None = None,
        bitrate: int | None = None,
        extra_args: Sequence[str] | None = None,
        metadata: Mapping[str, str] | None = None,
        *,
        quality: Quality = "normal",
        plays: int = 0,
    ) -> None:
        if isinstance(extra_args, str) and extra_args:
            raise UsageError(f"extra_args must be a list of words, such as {extra_args.split()}.")
        fps = replace(OPTIONS["fps"], max=None).convert(fps)
        super().__init__(fps, dict(metadata or {}), codec, bitrate)
        self.bitrate = Parameter("bitrate", int, min=-1).convert(self.bitrate or -1)
        self.extra_args = extra_args
        self.quality = OPTIONS["quality"].convert(quality)
        self.plays = OPTIONS["plays"].convert(plays)
        self._resources = ExitStack()

    @classmethod
    def isAvailable(cls) -> bool:
        return True

    def setup(self, fig: Figure, outfile: Target, dpi: float | None = None) -> None:
        # Imported here, since every import of matplotlib.animation imports this module.
        from figreel.frames.camera import without_idle_draws
        from figreel.frames.camera_choice import camera_for
        from figreel.rendering.writer.frame_source import FrameSource

        self._resources.close()
        self.fig, self.dpi = fig, dpi or fig.dpi
        self.outfile = outfile  # type: ignore[assignment]
        self._path = path_of(outfile)
        self._encoding = self._choose_encoding()
        check_clip_size(*self.frame_size)
        self._is_opaque = self._encoding is not None and not self._encoding.has_alpha
        self._encoder: Encoder | None = None
        camera = self._resources.enter_context(camera_for(fig, self.dpi))
        self._resources.enter_context(without_idle_draws(fig))
        self._frames = FrameSource(fig, self.dpi, camera)

    def grab_frame(self, **savefig_kwargs: Any) -> None:
        if reserved := sorted(savefig_kwargs.keys() & {"dpi", "bbox_inches", "format"}):
            raise TypeError(f"grab_frame got an unexpected keyword argument {reserved[0]!r}")
        take = self._frames.next if self._encoder else self._frames.first
        with rc.lock:  # a scene in another thread would have its own settings in force
            frame = take(savefig_kwargs, self._is_opaque)
        with self._writing():
            self._encoder = self._encoder or self._open(frame)
            if self._encoder.count >= round(MAX_SECONDS * self.fps):
                raise UsageError("The clip is past the limit of one hour. Does it ever end?")
            self._encoder.add(frame)

    def finish(self) -> None:
        with self._resources, self._writing():
            if self._encoder is None:
                raise FigreelError(f"The animation has no frames, so {self._path} was not written.")
            self._encoder.finish()
            self._files.commit()
        if self._encoding and self._encoding.codec == "libx264":
            fps = self._encoder.fps_written
            if problem := windows_playback_problem(*self.frame_size, fps):
                warnings.warn(problem, PlaybackWarning, stacklevel=2)

    @contextmanager
    def saving(
        self, fig: Figure, outfile: Target, dpi: float | None = None, *args: Any, **kwargs: Any
    ) -> Iterator[Self]:
        """Unlike matplotlib's own, this leaves an earlier file alone if the block raises."""
        with self._resources:
            self.setup(fig, outfile, dpi, *args, **kwargs)
            yield self
            self.finish()

    def _choose_encoding(self) -> Encoding | None:
        """None for a sequence of PNG files."""
        format = self._path.suffix.lower().lstrip(".")
        arguments = self.extra_args
        if format == "png":
            check_pattern(self._path)
            if arguments:
                raise UsageError("A PNG sequence takes no extra_args: ffmpeg does not write it.")
            return None
        if format not in CONTAINERS:
            raise unknown("format", format, (*CONTAINERS, "png"))
        if arguments is None and format in VIDEOS:
            arguments = mpl.rcParams["animation.ffmpeg_args"]
        return Encoding.choose(format, self.codec, [str(word) for word in arguments or ()])

    def _open(self, first: Frame) -> Encoder:
        from figreel.encoders.png import SequenceEncoder
        from figreel.rendering.writer.encoder_choice import encoder_for

        if self._encoding and self._encoding.format in VIDEOS:
            # An alpha channel slows video down, so the first frame decides whether there is one.
            self._is_opaque |= bool(packed(first.pixels).min() >= 0xFF000000)
        program = str(mpl.rcParams["animation.ffmpeg_path"])
        settings = Settings(
            self.fps,
            self.quality,
            self.plays,
            transparent=not self._is_opaque,
            metadata={str(key): str(value) for key, value in self.metadata.items()},
            bitrate=self.bitrate,
            ffmpeg=None if program == "ffmpeg" else os.path.expanduser(program),
        )
        self._files: ClipFile | SequenceFiles
        encoder: Encoder
        if self._encoding:
            self._files = clip = self._resources.enter_context(ClipFile(self.outfile))
            encoder = encoder_for(self._encoding, clip.draft, settings)
        else:
            self._files = files = self._resources.enter_context(SequenceFiles(self._path))
            encoder = SequenceEncoder(files.draft, settings, files.marked)
        self._resources.callback(encoder.close)
        return encoder

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise cannot_write(self._path, error) from error
