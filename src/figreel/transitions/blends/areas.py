"""Images, meshes and large collections. On one grid they blend their colours."""

from collections.abc import Callable
from typing import Any

import numpy as np

from figreel.marks.model import Floats, Marks, Mesh, Triangles, same
from figreel.marks.opacity import faded
from figreel.transitions.blends.basic import Blend, carry, pen_blend
from figreel.transitions.colors import colors_blend
from figreel.transitions.forms import GridForm, PackedForm, PictureForm
from figreel.transitions.pacing import mix
from figreel.transitions.panels import Mover, Side


def picture_blend(old: PictureForm, new: PictureForm, mover: Mover) -> Blend | None:
    if same(old.points, new.points) and mover.is_still:
        return _recoloured(old, new)
    is_opaque = all(
        form.mark.opacity == 1 and np.median(form.mark.pixels[..., 3]) == 255 for form in (old, new)
    )
    if not is_opaque or not _cover_the_same_data(old, new, mover):
        return None
    # Each side holds only what its own view showed, so each fills in for the other.
    first, second = carry([old], mover, Side.OLD), carry([new], mover, Side.NEW)

    def marks(progress: float, move: float) -> Marks:
        earlier = first(move)
        return earlier + second(move) + faded(earlier, 1 - progress)

    return marks


def _cover_the_same_data(old: PictureForm, new: PictureForm, mover: Mover) -> bool:
    """Whether they fill the same part of what both views show."""
    views = mover.panel.boxes
    carried = [mover.carried(each, Side.OLD, 1.0) for each in (old.points, views[Side.OLD])]
    first, view = (np.sort(each, axis=0) for each in carried)
    low, high = np.maximum(view[0], views[Side.NEW][0]), np.minimum(view[1], views[Side.NEW][1])
    pixel = np.maximum((view[1] - view[0]) / np.diff(views[Side.OLD], axis=0)[0], 1)
    return bool(
        (np.abs(np.clip(first, low, high) - np.clip(new.points, low, high)) <= 2 * pixel).all()
    )


def _recoloured(old: PictureForm, new: PictureForm) -> Blend:
    # A heat map has few different pairs of colours, however many pixels it has.
    pairs = np.concatenate([old.mark.pixels, new.mark.pixels], axis=2).view(np.uint64)
    distinct, where = np.unique(pairs.ravel(), return_inverse=True)
    channels = distinct.view(np.uint8).reshape(-1, 8) / 255
    colors = _mapped_blend(channels[:, :4], channels[:, 4:], old.mark.palette, new.mark.palette)

    def marks(progress: float, move: float) -> Marks:
        table = np.rint(colors(progress) * 255).astype(np.uint8, order="C").view(np.uint32).ravel()
        pixels = table.take(where).view(np.uint8).reshape(new.mark.pixels.shape)
        opacity = mix(old.mark.opacity, new.mark.opacity, progress)
        return (new.mark._replace(pixels=pixels, opacity=opacity),)

    return marks


def _mapped_blend(
    old: Floats, new: Floats, old_palette: bytes | None, new_palette: bytes | None
) -> Callable[[Any], Floats]:
    """Colours from one colour map go along that map, so each still stands for a value."""
    direct = colors_blend(old, new)
    if new_palette is None or old_palette != new_palette or old.shape != new.shape:
        return direct
    palette = np.frombuffer(new_palette, np.uint8).reshape(-1, 3)
    entries = palette.astype(np.int64) @ (1, 256, 65536)
    order = np.argsort(entries, kind="stable")
    indexes, is_mapped = [], np.ones(len(new), bool)
    for colors in (old, new):
        numbers = (colors[:, :3] * 255 + 1e-6).astype(np.int64) @ (1, 256, 65536)
        found = order[np.searchsorted(entries[order], numbers).clip(max=len(order) - 1)]
        is_mapped &= (entries[found] == numbers) & (colors[:, 3] > 0)
        indexes.append(found)
    is_mapped &= indexes[0] != indexes[1]
    start, stop = indexes[0][is_mapped], indexes[1][is_mapped]

    def blended(progress: float) -> Floats:
        colors = direct(progress).copy()
        colors[is_mapped, :3] = palette[np.rint(mix(start, stop, progress)).astype(int)] / 255
        return colors

    return blended


def grid_blend(old: GridForm, new: GridForm, mover: Mover) -> Blend | None:
    first, second = old.mark, new.mark
    if type(first) is not type(second) or old.points.shape != new.points.shape:
        return None
    names = ("fills", "edges") if isinstance(second, Mesh) else ("colors",)
    colors = {
        name: colors_blend(*(getattr(mark, name).reshape(-1, 4) for mark in (first, second)))
        for name in names
    }
    if isinstance(first, Mesh) and isinstance(second, Mesh):
        colors["fills"] = _mapped_blend(first.fills, second.fills, first.palette, second.palette)
    pen = pen_blend(first.pen, second.pen)

    def marks(progress: float, move: float) -> Marks:
        points = mover.between(old.points, new.points, progress, move)
        clip = mover.clip_between(first.clip, second.clip, move)
        mark = new.at(points + mix(old.nudge, new.nudge, progress), clip)._replace(
            pen=pen(progress)
        )
        if isinstance(mark, Triangles):
            return (mark._replace(colors=colors["colors"](progress).reshape(-1, 3, 4)),)
        return (mark._replace(fills=colors["fills"](progress), edges=colors["edges"](progress)),)

    return marks


def packed_blend(old: PackedForm, new: PackedForm, mover: Mover) -> Blend | None:
    first, second = old.mark, new.mark
    if not same(first.outlines[1:], second.outlines[1:]):
        return None
    fills, edges = colors_blend(first.fills, second.fills), colors_blend(first.edges, second.edges)
    count = max(len(first.widths), len(second.widths))
    widths = np.resize(first.widths, count), np.resize(second.widths, count)

    def marks(progress: float, move: float) -> Marks:
        points = mover.between(old.points, new.points, progress, move)
        nearer = old if progress < 0.5 else new
        mark = nearer.at(points, mover.clip_between(first.clip, second.clip, move))
        looks = {
            "fills": fills(progress),
            "edges": edges(progress),
            "widths": mix(*widths, progress),
        }
        return (mark._replace(**looks),)

    return marks
