"""The fast camera: it records drawing calls, and repaints only what changed."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import Any, Self

from matplotlib.artist import Artist
from matplotlib.figure import Figure

from figreel._support.pixels import Frame, Pixels
from figreel.frames.calls import Call, Canvas
from figreel.frames.camera import Camera
from figreel.frames.compositor import Compositor
from figreel.frames.internals.agg import renderer_size
from figreel.frames.internals.hooks import hooks
from figreel.frames.override import override
from figreel.frames.reuse import ReusingRecorder


class RecordingCamera(Camera):
    """A `Camera` whose recordings are lists of drawing calls."""

    def __init__(self, figure: Figure, dpi: float) -> None:
        super().__init__(figure, dpi)
        self._recorder: ReusingRecorder | None = None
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
        if self._recorder is not None:
            self._recorder.reuse.check_settings()
        return override(self._figure.canvas, get_renderer=self._get_recorder)

    def record(self, **savefig_options: Any) -> list[Call]:
        # The real savefig runs, so every option and rc setting means what it always does.
        # For the format "figreel", it calls the canvas's method `print_figreel`.
        with self.measuring(), override(self._figure.canvas, print_figreel=self._print):
            self._figure.savefig("", format="figreel", dpi=self._dpi, **savefig_options)
        return self._calls

    def develop(self, recording: list[Call]) -> Pixels:
        assert self._size
        canvas = Canvas(*self._size, self._dpi)
        canvas.paint(recording)
        return canvas.pixels

    def frame(self, **savefig_options: Any) -> Frame:
        calls = self.record(**savefig_options)
        assert self._size
        self._compositor = self._compositor or Compositor(*self._size, self._dpi)
        return self._compositor.show(calls)

    @property
    def unchanged(self) -> Mapping[Artist, object]:
        return self._recorder.reuse.replayed if self._recorder else {}

    def _get_recorder(self) -> ReusingRecorder:
        width, height = renderer_size(self._figure)
        self._require_same_size(int(width), int(height))
        self._recorder = self._recorder or ReusingRecorder(width, height, self._dpi)
        return self._recorder

    def _print(self, _: object, **__: object) -> None:
        recorder = self._get_recorder()
        recorder.begin()
        with override(self._figure.canvas, renderer=recorder):
            self._figure.draw(recorder)
        self._calls = recorder.end()
