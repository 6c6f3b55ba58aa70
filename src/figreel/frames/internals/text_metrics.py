"""The private question that matplotlib asks a renderer about fonts, from 3.11 on."""

from typing import Any


class FlatFonts:
    """A base for a renderer, under which a line of text needs no height."""

    def _get_font_height_metrics(self, prop: Any) -> tuple[float, float, float]:
        """The ascent, the descent and the gap between lines."""
        return 0.0, 0.0, 0.0
