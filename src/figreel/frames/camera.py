"""Taking frames of a figure."""

from typing import Any, Self

from matplotlib.figure import Figure

from figreel.errors import FigreelError
from figreel.frames import internals
from figreel.frames.calls import Call, Canvas
from figreel.frames.compositor import Compositor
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
        internals.hooks.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        internals.hooks.__exit__()
        if self._recorder is not None:
            self._recorder.release()

    def record(self, **savefig_options: Any) -> list[Call]:
        """The figure's drawing calls, with nothing painted."""
        # The real savefig runs, so every option and rc setting means what it always does.
        with internals.shadow(self._figure.canvas, print_figreel=self._print):
            self._figure.savefig("", format="figreel", dpi=self._dpi, **savefig_options)
        return self._calls

    def frame(self, **savefig_options: Any) -> Frame:
        """The next frame of a clip."""
        calls = self.record(**savefig_options)
        self._compositor = self._compositor or Compositor(*self._size, self._dpi)
        return self._compositor.show(calls)

    def develop(self, calls: list[Call]) -> Pixels:
        """Recorded calls as a picture of their own."""
        canvas = Canvas(*self._size, self._dpi)
        canvas.paint(calls)
        return canvas.pixels

    def _print(self, _: object, **__: object) -> None:
        canvas = self._figure.canvas
        width, height = internals.renderer_size(self._figure)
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
        recorder = self._recorder
        recorder.begin()
        # Callbacks that draw or measure go through the canvas, and must find this renderer.
        with internals.shadow(canvas, renderer=recorder, get_renderer=lambda: recorder):
            self._figure.draw(recorder)
        self._calls = recorder.end()
