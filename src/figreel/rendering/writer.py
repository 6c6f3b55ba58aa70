"""The matplotlib movie writer."""

import re
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from typing import Any, Self

import matplotlib as mpl
from matplotlib.animation import AbstractMovieWriter, writers
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure

from figreel.authoring.parameters import Parameter
from figreel.authoring.timeline import MAX_SECONDS
from figreel.encoders.base import Encoder, Quality, Settings
from figreel.encoders.formats import CLIPS, WITHOUT_ALPHA, check_clip_size, clip_encoder
from figreel.encoders.png import SequenceEncoder
from figreel.errors import FigreelError, UsageError, unknown
from figreel.files import Drafts, cannot_write
from figreel.frames.camera import Camera, without_idle_draws
from figreel.frames.internals.accessors import AlphaAware
from figreel.pixels import Frame, packed
from figreel.rendering.options import OPTIONS

_NUMBER = re.compile(r"%\d*d")


@writers.register("figreel")
class Writer(AlphaAware, AbstractMovieWriter):
    """Saves any matplotlib animation, with the pixels of one `savefig` per frame.

    The path's suffix picks the format: .mp4, .gif, .webm or .webp. A path such as
    `frames/%04d.png` writes a sequence numbered from 0.
    """

    def __init__(
        self,
        fps: float = 30,
        *,
        quality: Quality = "normal",
        plays: int = 0,
        metadata: Mapping[str, str] | None = None,
        bitrate: int | None = None,
        codec: str | None = None,
        extra_args: object = None,
    ) -> None:
        if extra_args or codec not in (None, "h264", "libx264"):
            raise UsageError(
                "figreel's writer takes no codec or extra_args: the file's suffix picks the codec, "
                "and quality= tunes it."
            )
        super().__init__(OPTIONS["fps"].convert(fps), dict(metadata or {}))
        self.quality = OPTIONS["quality"].convert(quality)
        self.plays = OPTIONS["plays"].convert(plays)
        self.bitrate = Parameter("bitrate", int, min=-1).convert(bitrate or -1)
        self._resources = ExitStack()

    @classmethod
    def isAvailable(cls) -> bool:
        return True

    def setup(self, fig: Figure, outfile: str | Path, dpi: float | None = None) -> None:
        self._resources.close()
        self.fig, self.outfile, self.dpi = fig, outfile, dpi or fig.dpi
        self._path = Path(outfile)
        self._format = self._path.suffix.lower().lstrip(".")
        if self._format == "png" and not _NUMBER.search(self._path.name):
            raise UsageError("A PNG sequence needs a number in its name, as in frames/%04d.png.")
        if self._format not in (*CLIPS, "png"):
            raise unknown("format", self._format, (*CLIPS, "png"))
        check_clip_size(*self.frame_size)
        self.keeps_alpha = self._format not in WITHOUT_ALPHA
        self._encoder: Encoder | None = None
        self._drafts = self._resources.enter_context(Drafts())
        self._camera = self._resources.enter_context(Camera(fig, self.dpi))
        self._resources.enter_context(without_idle_draws(fig))

    def grab_frame(self, **savefig_kwargs: Any) -> None:
        for key in savefig_kwargs.keys() & {"dpi", "bbox_inches", "format"}:
            raise TypeError(f"grab_frame got an unexpected keyword argument {key!r}")
        if not self.keeps_alpha:
            savefig_kwargs |= self._opaque(savefig_kwargs)
        frame = self._camera.frame(**savefig_kwargs)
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
            self._drafts.commit()
            if self._format == "png":
                self._remove_tail(self._encoder.count)

    @contextmanager
    def saving(
        self, fig: Figure, outfile: str | Path, dpi: float | None = None, *args: Any, **kwargs: Any
    ) -> Iterator[Self]:
        """Unlike matplotlib's own, this leaves an earlier file alone if the block raises."""
        with self._resources, mpl.rc_context({"savefig.bbox": None}):
            self.setup(fig, outfile, dpi, *args, **kwargs)
            yield self
            self.finish()

    def _open(self, first: Frame) -> Encoder:
        is_clear = self.keeps_alpha and bool(packed(first.pixels).min() < 0xFF000000)
        metadata = {str(key): str(value) for key, value in self.metadata.items()}
        settings = Settings(self.fps, self.quality, self.plays, is_clear, metadata, self.bitrate)
        encoder = (
            SequenceEncoder(lambda number: self._drafts.path_for(self._numbered(number)), settings)
            if self._format == "png"
            else clip_encoder(self._format, self._drafts.path_for(self._path), settings)
        )
        self._resources.callback(encoder.close)
        return encoder

    def _opaque(self, given: dict[str, Any]) -> dict[str, Any]:
        """A see-through figure goes on white, as `Animation.save` puts it."""
        color = given.get("facecolor", mpl.rcParams["savefig.facecolor"])
        is_auto = isinstance(color, str) and color == "auto"
        *rgb, alpha = to_rgba(self.fig.get_facecolor() if is_auto else color)
        on_white = {"facecolor": [alpha * c + 1 - alpha for c in rgb]} if alpha < 1 else {}
        return on_white | {"transparent": False}

    def _numbered(self, number: int) -> Path:
        return self._path.with_name(_NUMBER.sub(lambda m: m[0] % number, self._path.name, count=1))

    def _remove_tail(self, start: int) -> None:
        """The rest of the longer sequence that this one replaces would play as part of it."""
        for path in map(self._numbered, count(start)):
            if not path.is_file():
                return
            path.unlink()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise cannot_write(self._path, error) from error
