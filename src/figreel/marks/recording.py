"""Taking the marks of a figure."""

import itertools
import weakref
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import QuadMesh
from matplotlib.colors import BoundaryNorm, NoNorm
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D

from figreel.frames.internals.agg import renderer_size
from figreel.frames.override import override
from figreel.marks.model import Mark, Markers, Marks, Mesh, PathMark, Picture, same
from figreel.marks.renderer import MarkRenderer
from figreel.marks.sources import Lineage, Sources
from figreel.marks.state import Group, Source, State


class MarkRecorder:
    """Records one figure as it changes. States share whatever did not change between them."""

    def __init__(self, figure: Figure) -> None:
        self._figure = figure
        self._renderer: MarkRenderer | None = None
        self._serials: weakref.WeakKeyDictionary[Artist, int] = weakref.WeakKeyDictionary()
        self._next_serial = itertools.count()
        self._previous: dict[Hashable, Group] = {}

    def follow(self, figure: Figure) -> None:
        """Go on with another figure of the same size. Its artists get numbers of their own."""
        self._figure = figure

    def serial(self, artist: Artist) -> int:
        """A number that stands for the artist in every state, without keeping it alive."""
        if artist not in self._serials:
            self._serials[artist] = next(self._next_serial)
        return self._serials[artist]

    def record(self, **savefig_options: Any) -> State:
        """What `savefig` would draw now."""
        # For the format "marks", savefig calls the canvas's method `print_marks`.
        with override(self._figure.canvas, print_marks=self._print):
            options: dict[str, Any] = {"dpi": self._figure.dpi, "bbox_inches": False}
            self._figure.savefig("", format="marks", **options | savefig_options)
        return self._state

    def _print(self, _: object, **__: object) -> None:
        figure = self._figure
        width, height = figure.bbox.size
        if self._renderer is None or self._renderer.dpi != figure.dpi:
            self._renderer = MarkRenderer(*renderer_size(figure), figure.dpi)
        runs = Attribution(self._renderer).draw(figure)
        sources = Sources(figure, self.serial)
        described = sources.describe(runs)
        groups = [
            self._shared(
                Group(source, self._with_whole_line(lineage[-1], _with_palette(lineage[-1], marks)))
            )
            for source, (lineage, marks) in zip(described, runs, strict=True)
        ]
        self._previous = {identity(group.source): group for group in groups}
        self._state = State((width, height), figure.dpi, sources.panels, tuple(groups))

    def _shared(self, group: Group) -> Group:
        old = self._previous.get(identity(group.source))
        if old is None or not same(old.marks, group.marks):
            return group
        return old if old.source == group.source else group._replace(marks=old.marks)

    def _with_whole_line(self, artist: Artist, marks: Marks) -> Marks:
        """matplotlib draws only the part of a long line that is in view. A pan needs the rest."""
        if type(artist) is not Line2D or artist.get_markevery() is not None:
            return marks
        path = artist.get_path()
        if len(path) <= 1000 or artist.get_path_effects():
            return marks
        assert self._renderer
        transform = artist.get_transform()
        whole = self._renderer.shape(
            transform.transform_path_non_affine(path), transform.get_affine()
        )
        has_markers_at_vertices = artist.get_drawstyle() == "default"

        def completed(mark: Mark) -> Mark:
            if isinstance(mark, PathMark) or (
                isinstance(mark, Markers) and has_markers_at_vertices
            ):
                return mark._replace(whole=whole)
            return mark

        return tuple(map(completed, marks))


def _with_palette(artist: Any, marks: Marks) -> Marks:
    if not isinstance(marks[0], Picture | Mesh) or not isinstance(artist, AxesImage | QuadMesh):
        return marks
    values, colormap = artist.get_array(), artist.get_cmap()
    is_gradient = colormap.N >= 64 and not isinstance(artist.norm, BoundaryNorm | NoNorm)
    if values is None or values.ndim > 2 or not is_gradient:
        return marks
    palette = colormap(np.arange(colormap.N), bytes=True)[:, :3].tobytes()
    return (marks[0]._replace(palette=palette), *marks[1:])


def identity(source: Source) -> Hashable:
    """The same for the same artist, or the same tick, in the next state."""
    return source.serial if source.serial is not None else (source.panel, source.kind, source.name)


class Attribution:
    """Draws a figure, and notes which artist each mark came from."""

    def __init__(self, renderer: MarkRenderer) -> None:
        self._renderer = renderer
        self._lineage: Lineage = ()
        self._runs: list[tuple[Lineage, Marks]] = []

    def draw(self, figure: Figure) -> list[tuple[Lineage, Marks]]:
        self._renderer.begin()
        self._draw(figure, figure.draw, self._renderer)
        return self._runs

    def _draw(self, artist: Artist, draw: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        if not artist.get_visible():
            return draw(*args, **kwargs)
        self._end_run()
        self._lineage = (*self._lineage, artist)
        children = dict.fromkeys(self._children_of(artist))
        own_draws = {child: vars(child).get("draw") for child in children if child is not None}
        for child in own_draws:
            vars(child)["draw"] = partial(self._draw, child, child.draw)
        try:
            return draw(*args, **kwargs)
        finally:
            for child, own in own_draws.items():
                del vars(child)["draw"]
                if own is not None:
                    vars(child)["draw"] = own
            self._end_run()
            self._lineage = self._lineage[:-1]

    def _children_of(self, artist: Artist) -> list[Artist]:
        return artist.get_children()

    def _end_run(self) -> None:
        # A filter turns all that is drawn under it into one picture, so that is not taken apart.
        if self._renderer.marks and not self._renderer.is_filtering:
            self._runs.append((self._lineage, tuple(self._renderer.marks)))
            self._renderer.marks = []
