"""Taking the marks of any figure, as `savefig` would draw them with any options."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, NamedTuple

from matplotlib.figure import Figure

from figreel.frames.internals.agg import renderer_size
from figreel.frames.override import override
from figreel.marks.model import Mark
from figreel.marks.renderer import MarkRenderer

_savefig = Figure.savefig  # as it is before a script's run replaces it


class Snapshot(NamedTuple):
    marks: list[Mark]
    width: int
    height: int
    dpi: float


class Snapshots:
    """It keeps one renderer while the size stays, since matplotlib caches text by renderer."""

    def __init__(self) -> None:
        self._renderer: MarkRenderer | None = None

    def take(
        self, figure: Figure, options: dict[str, Any], on_drawn: Callable[[], None] | None = None
    ) -> Snapshot:
        """`on_drawn` is called while the figure has the size and colours that `options` give it."""
        taken = []

        def print_marks(_: object, **__: object) -> None:
            size = (*renderer_size(figure), figure.dpi)
            renderer = self._renderer
            if renderer is None or (renderer.width, renderer.height, renderer.dpi) != size:
                renderer = self._renderer = MarkRenderer(*size)
            _draw(figure, renderer)
            taken.append(Snapshot(renderer.marks, int(size[0]), int(size[1]), float(size[2])))
            if on_drawn:
                on_drawn()

        # For the format "marks", savefig calls the canvas's method `print_marks`.
        with override(figure.canvas, print_marks=print_marks):
            _savefig(figure, "", format="marks", **options)
        return taken[-1]


def _draw(figure: Figure, renderer: MarkRenderer) -> None:
    """A handler of `draw_event` may draw more, or draw again, and `savefig` would show that."""

    def draw_all() -> None:
        renderer.begin()
        figure.draw(renderer)

    with ExitStack() as stack:
        stack.enter_context(override(figure.canvas, draw=draw_all))
        for owner in (figure, *figure.axes):
            stack.enter_context(override(owner, draw_artist=lambda artist: artist.draw(renderer)))
        draw_all()
