"""Renderers that note which texts a figure really draws."""

from typing import Any

from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.text import Text


class WithoutText(RendererAgg):
    """Paints all but the text."""

    def __init__(self, width: int, height: int, dpi: float) -> None:
        super().__init__(width, height, dpi)  # type: ignore[no-untyped-call]
        self._drawn: set[Text | None] = set()

    def run(self, figure: Figure) -> None:
        """Draw the figure, which also puts every label in its place."""
        self._drawn.clear()
        figure.draw(self)

    def draw_text(self, *args: Any, mtext: Text | None = None, **kwargs: Any) -> None:
        self._drawn.add(mtext)

    def has_left_out(self, text: Text) -> bool:
        """Some ticks hide their labels only while they are drawn, as in a skew-T diagram."""
        # matplotlib tells a renderer which artist it draws only for one plain line.
        is_special = text.get_wrap() or text.get_usetex() or text.get_path_effects()
        return not is_special and "\n" not in text.get_text() and text not in self._drawn


class Measurer(WithoutText):
    """Paints nothing."""

    def __init__(self, width: int, height: int, dpi: float) -> None:
        super().__init__(width, height, dpi)
        for name in dir(self):
            if name.startswith("draw_") and name != "draw_text":
                setattr(self, name, self._skip)

    def _skip(self, *args: Any, **kwargs: Any) -> None:
        pass
