"""A renderer that notes what it is asked to paint."""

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
from figreel.frames.reuse import Reuse

T = TypeVar("T")

_KEPT_STRINGS = 4000


class _Tape:
    """Stands where the compiled rasteriser would."""

    def __init__(self, note: Callable[..., None], real: Callable[[], Any]) -> None:
        self._real = real
        for name in PRIMITIVES:
            setattr(self, name, partial(note, name))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return lambda *args, **kwargs: getattr(self._real(), name)(*args, **kwargs)


class Recorder(Redirectable):
    """Records a draw as `calls`. If an artist reads pixels back, the rest is really painted."""

    def __init__(self, width: int, height: int, dpi: float) -> None:
        super().__init__(width, height, dpi)
        self.calls: list[Call] = []
        self.reuse = Reuse(self)
        self._tape = _Tape(self._note, self._start_painting)
        self._canvas: Canvas | None = None
        self._strings: dict[Hashable, object] = {}
        self._pen: Hashable = None
        """That of the string being drawn, frozen once for all its glyphs."""
        self.target = self._tape

    @property
    def is_recording(self) -> bool:
        return self.target is self._tape

    def begin(self) -> None:
        self.calls, self._canvas, self.target = [], None, self._tape
        self.reuse.replayed.clear()
        self.reuse.check_settings()

    def end(self) -> list[Call]:
        self.reuse.end_frame()
        if self._canvas is None:
            return with_own_masks(self.calls)
        return [Call(((PASTE, freeze([self._canvas.pixels])),))]

    def release(self) -> None:
        """Let go of all that was kept. Text artists hold on to the last renderer that drew them."""
        self.reuse = Reuse(self)
        self.calls, self._canvas = [], None
        self.forget_text()

    def forget_text(self) -> None:
        self._strings.clear()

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
            start = len(self.calls)
            RendererAgg.draw_text(self, gc, x, y, s, prop, angle, ismath, mtext)
            primitives = tuple(each for call in self.calls[start:] for each in call.primitives)
            del self.calls[start:]
            return [Call(primitives)] if primitives else []

        self._pen = freeze(gc)
        font = font_key(prop), text_options(mtext)
        calls = self.remembered((s, x, y, angle, ismath, font, self._pen), glyphs)
        self.calls += calls
        self._pen = None

    def draw_glyph(
        self, gc: Any, key: Hashable, right: int, up: int, draw: Callable[[], None]
    ) -> None:
        if not self.is_recording or self._pen is None:
            draw()
            return

        def unshifted() -> tuple[Any, int, int]:
            draw()
            ((_, (image, x, y, *_)),) = self.calls.pop().primitives
            return image, x - right, y + up

        image, x, y = self.remembered(key, unshifted)
        self.calls.append(Call((("draw_text_image", (image, x + right, y - up, 0, self._pen)),)))

    def remembered(self, key: Hashable, compute: Callable[[], T]) -> T:
        """For work on text, which holds while the rc settings do. The least used is dropped."""
        known = self._strings.pop(key, None)
        if known is None:
            known = compute()
            if len(self._strings) >= _KEPT_STRINGS:
                del self._strings[next(iter(self._strings))]
        self._strings[key] = known
        return cast(T, known)

    def buffer_rgba(self) -> Any:
        self._start_painting()
        return super().buffer_rgba()

    def tostring_argb(self) -> Any:
        self._start_painting()
        return super().tostring_argb()

    def _note(self, name: str, /, *arguments: Any, **keywords: Any) -> None:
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
        if self.is_recording:
            self._canvas = Canvas(int(self.width), int(self.height), self.dpi)
            self._canvas.paint(with_own_masks(self.calls))
            self.target = self._canvas.agg
        return self.target
