"""Taking frames of a figure."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import Any, Self

from matplotlib.artist import Artist
from matplotlib.figure import Figure

from figreel.errors import FigreelError
from figreel.frames.calls import Call, Canvas
from figreel.frames.compositor import Compositor
from figreel.frames.internals.agg import renderer_size
from figreel.frames.internals.hooks import hooks
from figreel.frames.internals.shadow import shadow
from figreel.frames.recorder import Recorder
from figreel.pixels import Frame, Pixels


class Camera:
    """Gives what `figure.savefig(dpi=dpi)` would draw. Use it as a context manager."""

    def __init__(self, figure: Figure, dpi: float) -> None:
        self._figure, self._dpi = figure, dpi
        self._recorder: Recorder | None = None
        self._compositor: Compositor | None = None
        self._calls: list[Call] = []

    def __enter__(self) -> Self:
        hooks.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        hooks.__exit__()
        self._compositor, self._calls = None, []
        if self._recorder is not None:
            self._recorder.release()

    def measuring(self) -> AbstractContextManager[None]:
        """Meanwhile, whatever measures or draws through the canvas finds the recorder."""
        if self._recorder is not None:
            self._recorder.reuse.check_settings()
        return shadow(self._figure.canvas, get_renderer=self._get_recorder)

    def record(self, **savefig_options: Any) -> list[Call]:
        """The figure's drawing calls, with nothing painted."""
        # The real savefig runs, so every option and rc setting means what it always does.
        with self.measuring(), shadow(self._figure.canvas, print_figreel=self._print):
            self._figure.savefig("", format="figreel", dpi=self._dpi, **savefig_options)
        return self._calls

    def frame(self, **savefig_options: Any) -> Frame:
        """The next frame of a clip."""
        calls = self.record(**savefig_options)
        self._compositor = self._compositor or Compositor(*self._size, self._dpi)
        return self._compositor.show(calls)

    @property
    def unchanged(self) -> Mapping[Artist, object]:
        """Tokens for artists of the last frame. The same token means the same state."""
        return self._recorder.reuse.replayed if self._recorder else {}

    def develop(self, calls: list[Call]) -> Pixels:
        """Recorded calls as a picture of their own."""
        canvas = Canvas(*self._size, self._dpi)
        canvas.paint(calls)
        return canvas.pixels

    def _get_recorder(self) -> Recorder:
        width, height = renderer_size(self._figure)
        size = int(width), int(height)
        if self._recorder is None:
            self._size, self._recorder = size, Recorder(width, height, self._dpi)
        elif size != self._size:
            raise FigreelError(
                "The figure went from {}x{} to {}x{} pixels during the clip. ".format(
                    *self._size, *size
                )
                + "All frames must be the same size."
            )
        return self._recorder

    def _print(self, _: object, **__: object) -> None:
        recorder = self._get_recorder()
        recorder.begin()
        with shadow(self._figure.canvas, renderer=recorder):
            self._figure.draw(recorder)
        self._calls = recorder.end()


def without_idle_draws(figure: Figure) -> AbstractContextManager[None]:
    """`Animation.save` asks the canvas to draw every frame before it asks the writer to."""
    return shadow(figure.canvas, draw_idle=lambda *args, **kwargs: None)
