"""A renderer that lists drawing calls and does not paint them."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar, cast

from matplotlib.backends.backend_agg import RendererAgg

from figreel.frames.calls import HATCHED_COLLECTION, PASTE, Call, Canvas
from figreel.frames.clip_masks import with_own_masks
from figreel.frames.frozen import freeze
from figreel.frames.internals.agg import (
    COLLECTION_KEYWORDS,
    PRIMITIVES,
    Redirectable,
    clip_sources,
    font_key,
    text_options,
)

T = TypeVar("T")

_TEXT_CACHE_SIZE = 4000


class _RasteriserProxy:
    """Takes the place of Agg's compiled rasteriser.

    A primitive goes to `record`. Any other method needs pixels, so it goes to the real rasteriser
    that `start_painting` returns.
    """

    def __init__(self, record: Callable[..., None], start_painting: Callable[[], Any]) -> None:
        self._start_painting = start_painting
        for name in PRIMITIVES:
            setattr(self, name, partial(record, name))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return lambda *args, **kwargs: getattr(self._start_painting(), name)(*args, **kwargs)


class Recorder(Redirectable):
    """Records a draw as `calls`. If an artist reads pixels back, the rest is really painted."""

    def __init__(self, width: int, height: int, dpi: float) -> None:
        super().__init__(width, height, dpi)
        self.calls: list[Call] = []
        self._proxy = _RasteriserProxy(self._record, self._start_painting)
        self._canvas: Canvas | None = None
        self._text_cache: dict[Hashable, object] = {}
        self._text_context: Hashable = None
        """The graphics context of the string being drawn, frozen once for all its glyphs."""
        self.target = self._proxy

    @property
    def is_recording(self) -> bool:
        return self.target is self._proxy

    def begin(self) -> None:
        """Start a frame."""
        self.calls, self._canvas, self.target = [], None, self._proxy

    def end(self) -> list[Call]:
        """The frame's calls. If it was really painted, one call that pastes the picture."""
        if self._canvas is None:
            return with_own_masks(self.calls)
        return [Call(((PASTE, freeze([self._canvas.pixels])),))]

    def release(self) -> None:
        """Let go of all that was kept. Text artists hold on to the last renderer that drew them."""
        self.calls, self._canvas = [], None
        self.forget_text()

    def forget_text(self) -> None:
        self._text_cache.clear()

    def draw_text(
        self,
        gc: Any,
        x: float,
        y: float,
        s: str,
        prop: Any,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if not self.is_recording:
            super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
            return

        def glyphs() -> list[Call]:
            """Agg draws glyph by glyph. Join those calls into one for the string."""
            start = len(self.calls)
            RendererAgg.draw_text(self, gc, x, y, s, prop, angle, ismath, mtext)
            primitives = tuple(each for call in self.calls[start:] for each in call.primitives)
            del self.calls[start:]
            return [Call(primitives)] if primitives else []

        self._text_context = freeze(gc)
        font = font_key(prop), text_options(mtext)
        key = s, angle, ismath, font, self._text_context
        if ismath or angle or not (float(4 * x).is_integer() or float(4 * y).is_integer()):
            calls = self.cached((key, x, y), glyphs)
        else:
            # Text that moves does so by quarters of a pixel, and whole pixels only shift glyphs.
            # Pairs of pixels, because a half rounds to the even neighbour.
            phase = x % 2, y % 2
            first, left, top = self.cached((key, phase), lambda: (glyphs(), x, y))
            calls = [_shifted(call, round(x - left), round(y - top)) for call in first]
        self.calls += calls
        self._text_context = None

    def draw_glyph(
        self, gc: Any, key: Hashable, right: int, up: int, draw: Callable[[], None]
    ) -> None:
        if not self.is_recording or self._text_context is None:
            draw()
            return

        def unshifted() -> tuple[Any, int, int]:
            """The glyph's image, and its place without the shift in whole pixels."""
            draw()
            _, arguments = self.calls.pop().primitives[0]
            image, x, y = arguments[:3]
            return image, x - right, y + up

        image, x, y = self.cached(key, unshifted)
        self.calls.append(
            Call((("draw_text_image", (image, x + right, y - up, 0, self._text_context)),))
        )

    def cached(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Cache work on text until `forget_text`. The least recently used is dropped first."""
        known = self._text_cache.pop(key, None)
        if known is None:
            known = compute()
            if len(self._text_cache) >= _TEXT_CACHE_SIZE:
                del self._text_cache[next(iter(self._text_cache))]
        self._text_cache[key] = known
        return cast(T, known)

    def buffer_rgba(self) -> Any:
        self._start_painting()
        return super().buffer_rgba()

    def tostring_argb(self) -> Any:
        self._start_painting()
        return super().tostring_argb()

    def _record(self, name: str, /, *arguments: Any, **keywords: Any) -> None:
        is_collection = name == "draw_path_collection"
        if is_collection and keywords and keywords.keys() == COLLECTION_KEYWORDS:
            if not len(arguments[2]):  # no paths: matplotlib is only trying the keyword
                return
            name, arguments = HATCHED_COLLECTION, (*arguments, *keywords.values())
        elif keywords or not self.is_recording:
            # Agg itself takes or refuses an unusual call, since the caller may be probing it.
            # A caller that kept one of these methods may also use it after painting has begun.
            getattr(self._start_painting(), name)(*arguments, **keywords)
            return
        sources = () if name == "draw_text_image" else clip_sources(arguments[0])
        self.calls.append(Call(((name, freeze(arguments)),), sources))

    def _start_painting(self) -> Any:
        """Paint the calls so far, and send the rest of this frame to the real rasteriser."""
        if self.is_recording:
            self._canvas = Canvas(int(self.width), int(self.height), self.dpi)
            self._canvas.paint(with_own_masks(self.calls))
            self.target = self._canvas.agg
        return self.target


def _shifted(text: Call, right: int, down: int) -> Call:
    if not (right or down):
        return text
    return Call(
        tuple(
            (name, (image, x + right, y + down, *rest))
            for name, (image, x, y, *rest) in text.primitives
        )
    )
