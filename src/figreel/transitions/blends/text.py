"""One text becoming another. What the two share stays or slides, and the rest fades."""

from collections.abc import Sequence
from difflib import SequenceMatcher

import numpy as np

from figreel.marks.model import Floats, Mark, Marks, PathMark, TextMark
from figreel.marks.opacity import faded
from figreel.transitions.blends.basic import Blend, together
from figreel.transitions.blends.glyphs import NUMBER, Token, along_baseline, tokens, width_of
from figreel.transitions.blends.paths import path_blend
from figreel.transitions.colors import color_blend
from figreel.transitions.forms import PathForm, forms_of, text_at
from figreel.transitions.pacing import mix, ramp
from figreel.transitions.panels import Mover, Side


class TextBlender:
    def __init__(self, mover: Mover, dpi: float, alignment: float) -> None:
        self._mover, self._dpi, self._alignment = mover, dpi, alignment

    def blend(self, old: Sequence[TextMark], new: Sequence[TextMark], counts: bool) -> Blend:
        """Each side has a mark for each of its lines."""
        if len(old) == len(new):
            pairs = list(zip(old, new, strict=True))
            if all(a.text == b.text and a.math == b.math for a, b in pairs):
                return together([self.slide(*pair) for pair in pairs])
            if counts and all(NUMBER.split(a.text) == NUMBER.split(b.text) for a, b in pairs):
                return together([self._count(*pair) for pair in pairs])
        return self._rewrite(old, new)

    def swap(self, old: TextMark, new: TextMark) -> Blend:
        """One string and then the other, for tick labels, which must never be drawn over."""
        start, stop = self._aligned_point(old), self._aligned_point(new)

        def marks(progress: float, move: float) -> Marks:
            mark, own = (old, start) if progress < 0.5 else (new, stop)
            return self._shifted((mark,), self._between(start, stop, progress, move) - own)

        return marks

    def slide(self, old: TextMark, new: TextMark) -> Blend:
        """For one string in two places, sizes or colours."""
        start, stop = np.array([old.x, old.y]), np.array([new.x, new.y])
        color = color_blend(old.pen.color, new.pen.color)
        sizes = old.font.get_size_in_points(), new.font.get_size_in_points()
        turn = (new.angle - old.angle + 180) % 360 - 180

        def marks(progress: float, move: float) -> Marks:
            mark = old if progress < 0.5 else new
            font = mark.font
            if sizes[0] != sizes[1]:
                font = font.copy()
                font.set_size(round(mix(*sizes, progress) * 8) / 8)
            pen = mark.pen._replace(color=color(progress))
            mark = mark._replace(pen=pen, font=font, angle=old.angle + turn * progress)
            clip = self._mover.clip_between(old.clip, new.clip, move)
            return (text_at(mark, self._between(start, stop, progress, move), clip),)

        return marks

    def _count(self, old: TextMark, new: TextMark) -> Blend:
        start, stop = self._aligned_point(old), self._aligned_point(new)
        numbers = list(zip(NUMBER.findall(old.text), NUMBER.findall(new.text), strict=True))
        looks = self.slide(old, new)

        def marks(progress: float, move: float) -> Marks:
            # At the pace of the data, so that a bar's label agrees with its length.
            share = self._mover.data_share(progress)
            counted = iter([_number_between(*pair, share) for pair in numbers])
            (mark,) = looks(progress, move)
            assert isinstance(mark, TextMark)
            mark = mark._replace(text=NUMBER.sub(lambda _: next(counted), new.text))
            shift = self._between(start, stop, progress, move) - self._aligned_point(mark)
            return self._shifted((mark,), shift)

        return marks

    def _rewrite(self, old: Sequence[TextMark], new: Sequence[TextMark]) -> Blend:
        before, after = (
            [t for mark in side for t in tokens(mark, self._dpi)] for side in (old, new)
        )
        keys = [token.key for token in before], [token.key for token in after]
        edits = SequenceMatcher(None, *keys, autojunk=False).get_opcodes()
        # Tokens that come or go ride along with the shared token before them, or else after them.
        shared = [(before[i], after[j]) for tag, i, _, j, _ in edits if tag == "equal"]
        guide = (
            _places(*shared[0])
            if shared
            else (self._aligned_point(old[0]), self._aligned_point(new[0]))
        )
        blends: list[Blend] = []
        for tag, i, i_end, j, j_end in edits:
            if tag == "equal":
                for first, second in zip(before[i:i_end], after[j:j_end], strict=True):
                    blends += map(self._same_token, first.marks, second.marks)
                guide = _places(before[i_end - 1], after[j_end - 1])
                continue
            # Room is made before a token comes, and closed after one goes.
            going, coming = (0.0, 0.5), (0.5, 1.0)
            if (
                tag == "replace"
            ):  # quickly, but never both at once: two digits can look like a third
                going, coming = (0.35, 0.5), (0.5, 0.65)
            blends.append(self._riding(before[i:i_end], guide, Side.OLD, going))
            blends.append(self._riding(after[j:j_end], guide, Side.NEW, coming))
        return together(blends)

    def _same_token(self, old: Mark, new: Mark) -> Blend:
        if isinstance(old, TextMark) and isinstance(new, TextMark):
            return self.slide(old, new)
        assert isinstance(old, PathMark) and isinstance(new, PathMark)
        blend = path_blend(
            PathForm.of(old, self._dpi), PathForm.of(new, self._dpi), self._mover, ""
        )
        assert blend
        return blend

    def _riding(
        self,
        riders: Sequence[Token],
        guide: tuple[Floats, Floats],
        side: Side,
        fading: tuple[float, float],
    ) -> Blend:
        own = tuple(mark for token in riders for mark in token.marks)

        def marks(progress: float, move: float) -> Marks:
            done = ramp(progress, *fading)
            shown = faded(own, done if side is Side.NEW else 1 - done)
            if not shown:
                return ()
            return self._shifted(shown, self._between(*guide, progress, move) - guide[side.value])

        return marks

    def _shifted(self, marks: Marks, shift: Floats) -> Marks:
        forms = (form for mark in marks for form in forms_of(mark, self._dpi))
        return tuple(form.at(form.points + form.nudge + shift, form.mark.clip) for form in forms)

    def _between(self, start: Floats, stop: Floats, progress: float, move: float) -> Floats:
        return self._mover.between(start, stop, progress, move)

    def _aligned_point(self, mark: TextMark) -> Floats:
        """The point of the baseline that stays put as the text gets wider."""
        width = width_of(mark, self._dpi) if self._alignment else 0
        return along_baseline(mark, self._alignment * width)


def _places(old: Token, new: Token) -> tuple[Floats, Floats]:
    return _place(old.marks[0]), _place(new.marks[0])


def _place(mark: Mark) -> Floats:
    if isinstance(mark, TextMark):
        return np.array([mark.x, mark.y])
    assert isinstance(mark, PathMark)
    corner: Floats = mark.shape.points[0]
    return corner


def _number_between(old: str, new: str, share: float) -> str:
    """Written as the nearer end is: with its decimals, separators, zeros and minus sign."""
    start, stop = (float(text.replace(",", "").replace("−", "-")) for text in (old, new))
    value = mix(start, stop, share)
    nearer = old if share < 0.5 else new
    digits, has_exponent, _ = nearer.lower().partition("e")
    whole, _, decimals = digits.partition(".")
    if has_exponent:
        written = format(value, f"z.{len(decimals)}e")
    else:
        separator = "," if "," in old + new else ""
        has_zeros = any(text[0] == "0" and text[1:2].isdigit() for text in (old, new))
        padding = f"0{len(nearer)}" if has_zeros else ""
        written = format(value, f"z{padding}{separator}.{len(decimals)}f")
    if not whole.lstrip("-−") and written.lstrip("-").startswith("0."):
        written = written.replace("0.", ".", 1)
    return written.replace("-", "−") if "−" in old + new else written
