"""Wrapping three functions of matplotlib, so that a recorder can reuse their results."""

import threading
from collections.abc import Callable
from functools import wraps
from operator import attrgetter
from typing import Any

from matplotlib import image, text
from matplotlib.axis import Axis

from figreel.frames.internals.agg import Redirectable, font_key, text_options


class _Hooks:
    """The wrappers are in place while any `with hooks` block is open, in any thread.

    They act only for a `ReusingRecorder`, the one kind of `Redirectable` that draws figures.
    Text is laid out once for any renderer that has a `cached` method.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._open_blocks = 0
        self._originals: list[tuple[Any, str, Any]] = []

    def __enter__(self) -> None:
        with self._lock:
            self._open_blocks += 1
            if self._open_blocks == 1:
                self._wrap(image, "_draw_list_compositing_images", self._draw_children)
                self._wrap(Axis, "get_tightbbox", self._measure_axis)
                self._wrap(text.Text, "_get_layout", self._lay_out_text)

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._open_blocks -= 1
            if self._open_blocks == 0:
                for owner, name, original in self._originals:
                    setattr(owner, name, original)
                self._originals.clear()

    def _wrap(self, owner: Any, name: str, hook: Callable[..., Any]) -> None:
        original = getattr(owner, name)
        self._originals.append((owner, name, original))
        setattr(owner, name, wraps(original)(lambda *a, **k: hook(original, *a, **k)))

    @staticmethod
    def _draw_children(
        original: Any, renderer: Any, parent: Any, artists: Any, suppress_composite: Any = None
    ) -> None:
        # Agg composites images only when asked to, with suppressComposite=False.
        if isinstance(renderer, Redirectable) and suppress_composite in (None, True):
            renderer.reuse.draw_children(parent, artists)  # type: ignore[attr-defined]
        else:
            original(renderer, parent, artists, suppress_composite)

    @staticmethod
    def _measure_axis(original: Any, axis: Axis, renderer: Any = None, **options: Any) -> Any:
        # Placing a title measures the y axis on every draw, which costs as much as drawing it.
        if options or not isinstance(renderer, Redirectable):
            return original(axis, renderer, **options)
        return renderer.reuse.measure(axis, lambda: original(axis, renderer))  # type: ignore[attr-defined]

    @staticmethod
    def _lay_out_text(original: Any, label: Any, renderer: Any) -> Any:
        # Each tick label is laid out three times a draw, and again wherever its axis moves it.
        is_plain = type(label) in (text.Text, text.Annotation) and not label._wrap
        if not (is_plain and hasattr(type(renderer), "cached")):
            return original(label, renderer)
        key = (
            label.get_text(),
            *_TEXT_LAYOUT(label),
            label.get_rotation(),
            label.get_figure(root=True).dpi,
            font_key(label._fontproperties),
            text_options(label),
        )
        return renderer.cached(key, lambda: original(label, renderer))


_TEXT_LAYOUT = attrgetter(
    "_usetex",
    "_parse_math",
    "_linespacing",
    "_rotation_mode",
    "_horizontalalignment",
    "_verticalalignment",
    "_multialignment",
)
hooks = _Hooks()
