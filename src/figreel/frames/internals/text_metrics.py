"""The private question that matplotlib asks a renderer about fonts, from 3.11 on."""

from typing import Any


class FlatFonts:
    """A base for a renderer, under which a line of text has next to no height."""

    text_height = 0.001
    """In pixels. Not 0, since some versions leave empty boxes out of a layout."""

    def _get_font_height_metrics(self, prop: Any) -> tuple[float, float, float]:
        """The ascent, the descent and the gap between lines."""
        return self.text_height, 0.0, 0.0
