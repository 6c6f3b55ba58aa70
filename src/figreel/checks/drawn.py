"""The artists that a figure shows, in the order it draws them."""

from collections.abc import Iterator
from operator import methodcaller
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis, Tick
from matplotlib.figure import FigureBase
from matplotlib.spines import Spine
from matplotlib.text import Annotation, Text

from figreel.frames.internals.accessors import drawn_ticks, is_annotation_shown


def drawn(parent: Any) -> Iterator[Artist]:
    """Each figure or axes comes before its children. Other artists are not taken apart."""
    yield parent
    children = [c for c in parent.get_children() if c is not parent.patch and is_shown(c)]
    if isinstance(parent, Axes):
        if not (parent.axison and parent.get_frame_on()):
            children = [child for child in children if not isinstance(child, Spine)]
        if not parent.axison and parent.name != "3d":
            children = [child for child in children if not isinstance(child, Axis)]
    else:
        children = [child for child in children if not child.get_animated()]
    for child in sorted(children, key=methodcaller("get_zorder")):
        if isinstance(child, Axes | FigureBase):
            yield from drawn(child)
        else:
            yield child


def is_shown(artist: Artist) -> bool:
    if not artist.get_visible():
        return False
    if isinstance(artist, Annotation):
        has_ink = artist.get_text() or artist.arrow_patch
        return bool(has_ink) and is_annotation_shown(artist)
    return not isinstance(artist, Text) or bool(artist.get_text())


def texts_in(artist: Artist) -> Iterator[Text]:
    """The text that an artist from `drawn` shows."""
    if isinstance(artist, Text):
        if is_shown(artist) and artist.get_text().strip():
            yield artist
    elif isinstance(artist, Axis):
        labels = [t for tick in _placed_ticks(artist) for t in (tick.label1, tick.label2)]
        for label in (*labels, artist.label, artist.offsetText):
            yield from texts_in(label)
    elif artist.get_visible() and not isinstance(artist, Axes | FigureBase):
        for child in artist.get_children():
            yield from texts_in(child)


def _placed_ticks(axis: Axis) -> list[Tick]:
    """Asking an axis for its ticks moves their labels, which a 3D axis had projected."""
    labels = [tick.label1 for tick in (*axis.majorTicks, *axis.minorTicks)]
    places = [label.get_position() for label in labels]
    ticks = drawn_ticks(axis)
    if axis.axes.name == "3d":
        for label, place in zip(labels, places, strict=True):
            label.set_position(place)
    return ticks
