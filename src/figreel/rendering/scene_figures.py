"""The figures of one run of `draw`, and which of them is the scene."""

import inspect
import weakref
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from figreel.authoring.figure import SceneFigure
from figreel.authoring.scene import Scene
from figreel.authoring.story import Story
from figreel.errors import SceneError, callers_line, line_at
from figreel.frames.internals.pyplot_state import PrivatePyplot
from figreel.rendering import adoption
from figreel.rendering.margins.bands import Bands

_SEVERAL = """\
{name} drew on {count} figures{when}, and only one can be shown:{places}
Draw on one only, by passing ax=... to pandas and seaborn. Or close the others with \
plt.close(...){choose}."""
_NOTHING = """\
{name} drew nothing. Draw on the `fig` that draw is given, or with pyplot. A figure that was \
made without pyplot, or before draw, must be {how}, as in `{verb} figure`.{line}"""
_MADE_LATE = """\
{name} made a new figure in {function}, where it cannot be shown. Make the figure in draw and \
pass ax=... to pandas and seaborn, or write a Story that makes a figure for each step.{line}"""


class SceneFigures:
    """The figure that `draw` is given, and those that it makes with pyplot."""

    def __init__(self, scene: Scene, given: SceneFigure) -> None:
        self.shown = self._given = given
        self._scene = scene
        width, height = given.get_size_inches()
        self._inches, self._dpi = (width, height), given.dpi
        self._background = given.get_facecolor()
        self._has_drawn = False
        self._fresh: list[SceneFigure] = [given]
        """Those that are new since the last choice."""
        self._lines: weakref.WeakKeyDictionary[Figure, str] = weakref.WeakKeyDictionary()
        """Where each figure was made."""
        self._lines[given] = "\n  the `fig` that draw is given"
        self._pyplot = PrivatePyplot(self._new_figure)
        self._pyplot.open(given)

    def in_pyplot(self) -> AbstractContextManager[None]:
        """Meanwhile pyplot knows these figures, and no others."""
        return self._pyplot.active()

    def forget_changes(self) -> None:
        """The next `choose` goes by what is drawn from now on."""
        for figure in self._lines:
            figure.stale = False

    def choose(self, named: Figure | None = None) -> None:
        """Settle which figure is `shown`: the one named, or else the one that was drawn on."""
        chosen = named or self._only_changed()
        if chosen not in self._lines:
            with self.in_pyplot():  # or a copy would open in the caller's pyplot
                chosen = adoption.as_scene_figure(chosen)
            self._lines[chosen] = "\n  a figure that was yielded"
        assert isinstance(chosen, SceneFigure)
        if chosen is not self._given:
            adoption.fit(chosen, self._inches, self._dpi)
        if chosen is not self.shown:
            self._switch_to(chosen)
        if chosen.bands:
            chosen.bands.restore()
        adoption.make_room_for_legends(chosen, is_given=chosen is self._given)
        self._fresh = []
        self.note_drawing()

    def note_drawing(self) -> None:
        self._has_drawn = self._has_drawn or self._is_drawn_on(self.shown)

    def require_drawing(self) -> None:
        self.note_drawing()
        if not self._has_drawn:
            code = inspect.unwrap(type(self._scene).draw).__code__
            verb = "yield" if isinstance(self._scene, Story) else "return"
            line = line_at(code.co_filename, code.co_firstlineno)
            name = self._scene.name
            raise SceneError(_NOTHING.format(name=name, how=f"{verb}ed", verb=verb, line=line))

    def refuse_new(self, function: str) -> None:
        """After a function that moves the figure. It may use another only if it closes it."""
        made, self._fresh = self._fresh, []
        left_open = [figure for figure in made if figure in self._pyplot.figures]
        if left_open:
            line = self._lines[left_open[0]]
            raise SceneError(_MADE_LATE.format(name=self._scene.name, function=function, line=line))

    def _new_figure(self, FigureClass: Callable[..., Figure], **given: Any) -> Figure:
        if not isinstance(FigureClass, type):
            return FigureClass(**given)
        given |= {"figsize": self._inches, "dpi": self._dpi}
        if not any(given.get(key) for key in ("layout", "tight_layout", "constrained_layout")):
            given = {key: value for key, value in given.items() if not key.endswith("layout")}
            given["layout"] = "constrained"
        figure = adoption.made_figure_class(FigureClass)(**given)
        assert isinstance(figure, SceneFigure)
        FigureCanvasAgg(figure)
        figure.environment = self._given.environment
        self._fresh.append(figure)
        self._lines[figure] = callers_line()
        return figure

    def _only_changed(self) -> Figure:
        changed = [figure for figure in self._lines if figure.stale or figure in self._fresh]
        drawn = [figure for figure in changed if self._is_drawn_on(figure)]
        kept = [self._given, *self._pyplot.figures]
        # A closed figure was scratch work, unless there is no other: old code often ends that way.
        candidates = [figure for figure in drawn if figure in kept] or drawn
        if len(candidates) > 1:
            raise self._several(candidates)
        return candidates[0] if candidates else self.shown

    def _several(self, figures: list[Figure]) -> SceneError:
        when, choose = "", ", or return the one to show"
        if isinstance(self._scene, Story):
            when, choose = " in one step", ", or yield the one to show"
        elif hasattr(type(self._scene), "animation"):
            choose = ""
        places = "".join(self._lines[figure] for figure in figures)
        return SceneError(
            _SEVERAL.format(
                name=self._scene.name, count=len(figures), when=when, places=places, choose=choose
            )
        )

    def _switch_to(self, figure: SceneFigure) -> None:
        former, self.shown = self.shown, figure
        figure.environment = former.environment
        figure.layout_callbacks[:0], former.layout_callbacks = former.layout_callbacks, []
        if former.bands and former.bands.takes_room:
            figure.free_page()
        if former.bands:
            former.bands.copy_to(figure)
        self._pyplot.close(former)
        self._pyplot.open(figure)

    def _is_drawn_on(self, figure: Figure) -> bool:
        bands: Bands | None = getattr(figure, "bands", None)
        ours = [figure.patch, *(bands.texts if bands else ())]
        has_artists = any(child not in ours for child in figure.get_children())
        is_painted = figure is self._given and figure.get_facecolor() != self._background
        return has_artists or is_painted
