"""The stage of a script's figure. It shows the marks that running the script left."""

from typing import Any

from matplotlib.figure import Figure
from matplotlib.transforms import Bbox, BboxTransformTo, TransformedBbox

from figreel.marks.artist import MarksArtist
from figreel.marks.model import Marks
from figreel.rendering.margins.story_layout import remove_engine
from figreel.rendering.plan import Plan
from figreel.rendering.scripts.scene import ScriptScene
from figreel.rendering.stages.observer import Observer
from figreel.rendering.stages.stage import Stage


class ScriptStage(Stage):
    def __init__(self, plan: Plan, observer: Observer | None) -> None:
        super().__init__(plan)
        assert isinstance(plan.scene, ScriptScene)
        self._origin, self._observer = plan.scene.origin, observer
        self._capture = self._origin.capture
        self._layers: dict[int, Marks] = {}
        own = self._capture.page
        with self.running():
            remove_engine(self.figure)
            place = self._place()
            # The marks have the script's own background, so this one shows only beside them.
            self.figure.patch.set_visible(min(place.size) < 1)
            page = BboxTransformTo(TransformedBbox(place, self.figure.page_transform))
            self._marks = MarksArtist((own.width, own.height), page, own.dpi)
            self.figure.add_artist(self._marks)

    def prepare(self) -> None:
        """An observer needs the live figure, so for one the script runs again."""
        if self._observer:
            self._capture = self._origin.again(self._origin.request, self._watch).capture

    def _watch(self, serial: int, index: int, figure: Figure) -> None:
        first = self._origin.capture
        if self._observer and serial == first.serial and index < len(first.frames):
            live: Any = figure
            self._observer.on_story_step(first.positions[index] if first.is_clip else 0, live)

    def _place(self) -> Bbox:
        """The share of the page that a heading and a caption leave, in the figure's own shape."""
        to_page = self.figure.transFigure - self.figure.page_transform
        room = Bbox.unit().transformed(to_page)
        own, page = self._capture.page, self.plan.page
        width, height = own.width / page.width, own.height / page.height
        scale = min(room.width / width, room.height / height)
        return Bbox.from_bounds(0, 0, width * scale, height * scale).anchored("C", room)

    def _show(self, position: float) -> None:
        capture, known = self._capture, self._layers
        places = capture.frames[min(capture.index_at(position), len(capture.frames) - 1)]
        # A layer that stays the same object is not painted again.
        self._layers = {place: known.get(place) or capture.spool.layer(place) for place in places}
        self._marks.layers = [self._layers[place] for place in places]
        self._marks.stale = True
