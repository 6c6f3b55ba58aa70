"""How an artist with no partner enters. Run backwards, the same effects make it leave."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from figreel.marks.model import CLEAR, Collection, Floats, Mark, Marks, PathMark, Shape, TextMark
from figreel.marks.opacity import faded
from figreel.marks.state import Group, Role
from figreel.transitions import polylines
from figreel.transitions.blends.basic import Blend, Carry, carry, together
from figreel.transitions.blends.glyphs import NUMBER, tokens
from figreel.transitions.blends.points import staggered
from figreel.transitions.blends.text import TextBlender
from figreel.transitions.clouds import Cloud, clouds_of, without_clouds
from figreel.transitions.forms import Form, PathForm, PictureForm, TextForm, forms_of
from figreel.transitions.hints import Effect
from figreel.transitions.pacing import mix, ramp
from figreel.transitions.panels import Mover, Side

_ENTRANCES: dict[str, Effect] = {"line": "draw", "lines": "draw", "bar": "grow"}
_STRAY = 0.06
"""How many inches beyond its panel a label gets before it has faded away."""


def default_effect(group: Group, side: Side) -> Effect:
    """Everything leaves by fading: a bar that shrank would say that its value fell."""
    if side is Side.OLD or group.source.role is not Role.DATA:
        return "fade"
    return _ENTRANCES.get(group.source.kind, "fade")


class Effects:
    """Blends for one group. Their first argument is its presence: 0 is absent and 1 is whole."""

    def __init__(self, group: Group, side: Side, mover: Mover, dpi: float) -> None:
        self._group, self._side, self._mover, self._dpi = group, side, mover, dpi

    def blend(self, effect: Effect, stagger: float = 0.0) -> Blend:
        if effect == "none":
            whole = self.carried()
            threshold = 0.0 if self._side is Side.NEW else 1.0 - 1e-9
            return lambda presence, move: whole(move) if presence > threshold else ()
        if effect == "fade" and not stagger:
            return self._fade(self.carried())
        rest, clouds = without_clouds(self._group), clouds_of(self._group, self._dpi)
        forms = self._forms(rest.marks)
        if effect in ("draw", "write"):
            blends = [self._write(f) if isinstance(f, TextForm) else self._draw(f) for f in forms]
            return together(
                [*blends, *(self.points_along(c, arrivals(c.points, c)) for c in clouds)]
            )
        blends = [self.points(cloud, effect, stagger) for cloud in clouds]
        whole_blend = self._grow(forms) if effect == "grow" else self._fade(self._carry(forms))
        return together([whole_blend, *blends])

    def carried(self) -> Carry:
        """The whole group, following its panel."""
        if self._mover.is_still:
            return lambda move: self._group.marks
        rest, clouds = without_clouds(self._group), clouds_of(self._group, self._dpi)
        return self._carry([*self._forms(rest.marks), *clouds])

    def points(self, cloud: Cloud, effect: Effect, stagger: float) -> Blend:
        def presences(presence: float) -> Any:
            if effect == "none":
                return float(presence > (0 if self._side is Side.NEW else 1 - 1e-9))
            if self._side is Side.NEW:
                return staggered(presence, len(cloud.points), stagger)
            return 1 - staggered(1 - presence, len(cloud.points), stagger)

        def marks(presence: float, move: float) -> Marks:
            own = np.ravel(presences(presence))
            grown = replace(cloud, sizes=cloud.sizes * own, widths=cloud.widths * own)
            return self._carry([grown if effect == "grow" else cloud.dimmed(own)])(move)

        return marks

    def points_along(self, cloud: Cloud, shares: Floats) -> Blend:
        """Each point fades in just as a line that is being drawn gets to it."""
        starts = np.maximum(shares - 0.12, 0)
        stops = np.maximum(shares, 0.05)

        def marks(presence: float, move: float) -> Marks:
            opacities = np.clip((presence - starts) / (stops - starts), 0, 1)
            return self._carry([cloud.dimmed(opacities)])(move)

        return marks

    def is_moved_out_of_view(self) -> bool:
        """Whether a label is absent from the other state only because its point is out of view."""
        source, other_end = self._group.source, 1.0 if self._side is Side.OLD else 0.0
        if source.role is not Role.DATA or source.anchor is None or self._mover.is_still:
            return False
        anchor, panel = np.array(source.anchor), self._mover.panel
        there = self._mover.carried(anchor, self._side, other_end)
        is_inside = _distance_outside(anchor, panel.boxes[self._side]) == 0
        return is_inside and _distance_outside(there, panel.box(other_end)) > _STRAY * self._dpi

    def on_growing_bar(self, bar: Group, counts: bool) -> Blend:
        """A bar's label keeps to the end of the bar, and counts with it or shows at the last."""
        source = self._group.source
        still = Mover(self._mover.panel, (False, False))
        blender = TextBlender(still, self._dpi, source.alignment)
        counters = [
            blender.blend([mark._replace(text=NUMBER.sub(_zero, mark.text))], [mark], True)
            for mark in self._group.marks
            if isinstance(mark, TextMark) and counts
        ]
        base = _base(self._forms(bar.marks[-1:])[0].points, self._mover, self._side)
        length = (np.array(source.anchor) - base) * (np.arange(2) == bar.source.direction)

        def marks(presence: float, move: float) -> Marks:
            anchor = np.array(source.anchor)
            now = self._mover.carried(anchor - (1 - presence) * length, self._side, move)
            counted = tuple(mark for counter in counters for mark in counter(presence, move))
            forms = self._forms(counted or self._group.marks)
            moved = tuple(f.at(f.points + f.nudge + now - anchor, f.mark.clip) for f in forms)
            return faded(moved, ramp(presence, 0, 0.3) if counted else ramp(presence, 0.65, 1))

        return marks

    def _forms(self, marks: Marks) -> list[Form]:
        return [form for mark in marks for form in forms_of(mark, self._dpi)]

    def _carry(self, forms: Sequence[Form]) -> Carry:
        source, mover, side = self._group.source, self._mover, self._side
        if source.anchor is None or mover.is_still:
            return carry(forms, mover, side)
        anchor = np.array(source.anchor)
        own_distance = _distance_outside(anchor, mover.panel.boxes[side])

        def marks(move: float) -> Marks:
            now = mover.carried(anchor, side, move)
            moved = tuple(
                form.at(
                    form.points + form.nudge + now - anchor,
                    mover.carried_clip(form.mark.clip, side, move),
                )
                for form in forms
            )
            if source.role is not Role.DATA:
                return moved
            # Text is not clipped, and must not wander over the rest of the figure.
            strayed = _distance_outside(now, mover.panel.box(move)) - own_distance
            return faded(moved, 1 - strayed / (_STRAY * self._dpi))

        return marks

    def _fade(self, whole: Carry) -> Blend:
        return lambda presence, move: faded(whole(move), presence) if presence > 0 else ()

    def _draw(self, form: Form) -> Blend:
        """A line by its visible length. A filled shape gets its outline first."""
        whole = self._carry([form])
        if isinstance(form, PictureForm) or self._group.source.kind == "band":
            return self._uncover(form, whole)
        if not isinstance(form, PathForm) or not (form.mark.pen.width and form.mark.pen.color[3]):
            return self._fade(whole)
        codes = form.mark.shape.codes
        line = polylines.with_gaps(polylines.strokes(form.points, codes))
        if len(line) < 2:
            return self._fade(whole)
        nudge = form.nudge if line.shape == form.points.shape else np.zeros_like(line)
        ruler = polylines.Ruler(line, form.mark.clip.box)
        outline = form.mark._replace(
            shape=Shape(line), fill=CLEAR, pen=form.mark.pen._replace(hatch=None)
        )
        is_filled = bool(form.mark.fill[3] or form.mark.pen.hatch)
        inside = self._carry(
            [replace(form, mark=form.mark._replace(pen=form.mark.pen._replace(width=0)))]
        )

        def marks(presence: float, move: float) -> Marks:
            if presence >= 1 or presence <= 0:
                return whole(move) if presence > 0 else ()
            now = ruler
            if not self._mover.is_still:  # what is visible changes with the view
                view = self._mover.carried_clip(form.mark.clip, self._side, move).box
                now = polylines.Ruler(self._mover.carried(line, self._side, move), view)
            stop = now.index(presence * now.length)
            part = PathForm(outline, polylines.cut(line, 0, stop), polylines.cut(nudge, 0, stop))
            filling = faded(inside(move), ramp(presence, 0.6, 1)) if is_filled else ()
            # Or the cap of a line with no length would appear all at once.
            return filling + faded(self._carry([part])(move), ramp(presence, 0, 0.01))

        return marks

    def _uncover(self, form: Form, whole: Carry) -> Blend:
        """From left to right."""
        left, right = np.nanmin(form.points[:, 0]), np.nanmax(form.points[:, 0])

        def marks(presence: float, move: float) -> Marks:
            (mark,) = whole(move)
            low, bottom, high, top = mark.clip.box or (-1e5, -1e5, 1e5, 1e5)
            ends = self._mover.carried(np.array([[left, 0], [right, 0]]), self._side, move)[:, 0]
            edge = mix(max(low, ends.min() - 2), min(high, ends.max() + 2), presence)
            return (mark._replace(clip=mark.clip._replace(box=(low, bottom, max(edge, low), top))),)

        return marks

    def _write(self, form: TextForm) -> Blend:
        """Letter by letter, and a text's lines one after another."""
        lines = [mark for mark in self._group.marks if isinstance(mark, TextMark)]
        lengths = np.cumsum([0, *(len(line.text) + 1 for line in lines)])
        number = next(n for n, line in enumerate(lines) if line is form.mark)
        letters = [self._carry(self._forms(t.marks)) for t in tokens(form.mark, self._dpi, True)]

        def marks(presence: float, move: float) -> Marks:
            reached = ramp(presence * lengths[-1], *lengths[number : number + 2]) * (
                len(letters) + 1
            )
            shown = (faded(each(move), ramp(reached, n, n + 2)) for n, each in enumerate(letters))
            return tuple(mark for letter in shown for mark in letter)

        return marks

    def _grow(self, forms: Sequence[Form]) -> Blend:
        """A bar from its base, and anything else from its anchor or its middle."""
        source = self._group.source
        if not forms:
            return lambda presence, move: ()
        everything = np.vstack([form.points.reshape(-1, 2) for form in forms])
        finite = everything[np.isfinite(everything).all(axis=1)]
        if not len(finite):
            return lambda presence, move: ()
        centre = np.array(source.anchor or (finite.min(axis=0) + finite.max(axis=0)) / 2)
        grows = np.ones(2, bool)
        if source.kind == "bar":
            grows = np.arange(2) == source.direction
            centre = _base(finite, self._mover, self._side)

        def marks(presence: float, move: float) -> Marks:
            factors = np.where(grows, presence, 1)
            small = [
                _scaled(form, centre + (form.points - centre) * factors, presence) for form in forms
            ]
            # Or the edge of a bar with no length would appear all at once.
            return faded(self._carry(small)(move), ramp(presence, 0, 0.08))

        return marks


def arrivals(points: Floats, cloud: Cloud) -> Floats:
    """The share of a line's visible length at each of its points."""
    ruler = polylines.Ruler(points, cloud.mark.clip.box)
    shares: Floats = ruler.distance(np.arange(len(points))) / (ruler.length or 1)
    return shares


def swollen(mark: Mark, factor: float) -> Mark:
    """With a thicker line or larger points, to catch the eye."""
    if isinstance(mark, PathMark):
        return mark._replace(pen=mark.pen._replace(width=mark.pen.width * factor))
    if isinstance(mark, Collection):
        return mark._replace(transforms=mark.transforms * [[factor], [factor], [1]])
    return mark


def _zero(number: re.Match[str]) -> str:
    """With as many decimals as the number has."""
    return f"{0:.{len(number[0].partition('.')[2])}f}"


def _base(bar: Floats, mover: Mover, side: Side) -> Floats:
    """A bar's first corner, or the edge of the view if it is beyond that, as on a log scale."""
    view = mover.panel.boxes[side]
    corner: Floats = np.clip(bar[0], view[0] - 2, view[1] + 2)
    return corner


def _scaled(form: Form, points: Floats, factor: float) -> Form:
    if isinstance(form, PictureForm):
        resized = form.at(points, form.mark.clip)
        return forms_of(resized, 0)[0]
    if isinstance(form, TextForm):
        font = form.mark.font.copy()
        font.set_size(max(round(8 * factor * font.get_size_in_points()) / 8, 1))
        return replace(form, mark=form.mark._replace(font=font), points=points)
    return replace(form, points=points)


def _distance_outside(point: Floats, box: Floats) -> float:
    return float(max((box[0] - point).max(), (point - box[1]).max(), 0))
