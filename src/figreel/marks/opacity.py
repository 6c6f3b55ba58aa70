"""Making marks see-through."""

from figreel.marks.model import (
    Collection,
    Color,
    Floats,
    Mark,
    Marks,
    Mesh,
    Pen,
    Picture,
    TextMark,
    Triangles,
)


def faded(marks: Marks, opacity: float) -> Marks:
    if opacity >= 1:
        return marks
    if opacity <= 0:
        return ()
    return tuple(_faded(mark, opacity) for mark in marks)


def _faded(mark: Mark, opacity: float) -> Mark:
    if isinstance(mark, Picture):
        return mark._replace(opacity=mark.opacity * opacity)
    if isinstance(mark, Triangles):
        return mark._replace(colors=_colors(mark.colors, opacity))
    pen = _pen(mark.pen, opacity)
    if isinstance(mark, TextMark):
        return mark._replace(pen=pen)
    if isinstance(mark, Collection) and mark.hatch_colors is not None:
        mark = mark._replace(hatch_colors=_colors(mark.hatch_colors, opacity))
    if isinstance(mark, Collection | Mesh):
        fills, edges = _colors(mark.fills, opacity), _colors(mark.edges, opacity)
        return mark._replace(pen=pen, fills=fills, edges=edges)
    return mark._replace(pen=pen, fill=_color(mark.fill, opacity))


def _pen(pen: Pen, opacity: float) -> Pen:
    return pen._replace(
        color=_color(pen.color, opacity), hatch_color=_color(pen.hatch_color, opacity)
    )


def _color(color: Color, opacity: float) -> Color:
    return color[0], color[1], color[2], color[3] * opacity


def _colors(colors: Floats, opacity: float) -> Floats:
    return colors * (1, 1, 1, opacity)
