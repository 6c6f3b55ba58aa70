"""A heading above the scene and a caption below it, both drawn as typed."""

import textwrap
from collections.abc import Sequence
from typing import Any

from matplotlib.text import Text
from matplotlib.transforms import Bbox

from figreel.authoring.figure import SceneFigure
from figreel.errors import UsageError

_LINE_HEIGHT = 1.3


class Bands:
    """Takes the room before the scene is drawn: enough for the longest caption."""

    def __init__(
        self, figure: SceneFigure, heading: str, captions: Sequence[str], is_drawn: bool = True
    ) -> None:
        """Unless `is_drawn`, they only leave the room."""
        self._figure, self._arguments, self._is_drawn = figure, (heading, captions), is_drawn
        self.texts: list[Text] = []
        self.takes_room = bool(heading) or any(captions)
        if figure.bands:
            figure.bands._remove()
        figure.bands = self
        self._label: Text | None = None
        # Only a printed page has a heading, and printers cannot reach its edge.
        margin = self._margin = 0.045 if heading else 0.0
        bottom, top = margin, 1 - margin
        if heading:
            title = self._text(size="x-large")
            title.set_text(self._wrapped(title, heading))
            top -= self._height(title, [title.get_text()])
            title.set_y((1 - margin + top) / 2)
        if any(captions):
            self._label = self._text(size="medium")
            self._captions = [self._wrapped(self._label, caption) for caption in captions]
            bottom += self._height(self._label, self._captions)
            self._label.set_y((margin + bottom) / 2)
        if top - bottom < 0.4:
            raise UsageError("The captions would take most of the picture. Shorten the longest.")
        if (bottom, top) != (0, 1):
            figure.confine(Bbox([[margin, bottom], [1 - margin, top]]))
        if not is_drawn:
            self._remove()

    def copy_to(self, figure: SceneFigure) -> None:
        Bands(figure, *self._arguments, self._is_drawn)

    def restore(self) -> None:
        """Put the texts back, if the scene has cleared its figure."""
        self._figure.texts += [text for text in self.texts if text not in self._figure.texts]

    def _remove(self) -> None:
        self._figure.texts[:] = [text for text in self._figure.texts if text not in self.texts]
        self.texts = []

    def show(self, step: int) -> None:
        if self._label:
            self._label.set_text(self._captions[step])

    def _text(self, size: str) -> Text:
        plain: dict[str, Any] = {"parse_math": False, "usetex": False, "in_layout": False}
        text = self._figure.text(0.5, 0, "", size=size, ha="center", va="center", **plain)
        self.texts.append(text)
        return text

    def _wrapped(self, label: Text, words: str) -> str:
        room, lines = (0.94 - self._margin) * self._figure.bbox.width, words
        columns = len(words)
        while True:
            label.set_text(lines)
            width = label.get_window_extent().width
            if width <= room or columns <= 1:
                return lines
            columns = max(min(columns - 1, int(columns * room / width) + 2), 1)
            lines = "\n".join(textwrap.fill(line, columns) for line in words.splitlines())

    def _height(self, label: Text, texts: list[str]) -> float:
        lines = max(text.count("\n") + 1 for text in texts)
        points = float(label.get_fontsize()) * (lines * _LINE_HEIGHT + 0.9)
        return points / 72 / self._figure.get_figheight()
