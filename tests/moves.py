"""Recording states of a figure, and looking at the marks and pixels of the moves between them."""

import io
from typing import NamedTuple

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure

from figreel.authoring.motion import HintBook
from figreel.marks.model import Collection, PathMark, TextMark
from figreel.marks.painting import Painter
from figreel.marks.recording import MarkRecorder
from figreel.marks.state import State
from figreel.rendering.stories.hinting import hints_now
from figreel.transitions.matching import Hints, Matching
from figreel.transitions.transition import Transition

SHARES = (0.05, 0.2, 0.35, 0.5, 0.65, 0.8, 0.95)
RED, GREEN, BLUE = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)


class Take(NamedTuple):
    state: State
    hints: Hints


class Steps:
    """A figure with one axes. Call `take` where a story would yield."""

    def __init__(self):
        self.figure = Figure(figsize=(4, 3), dpi=100)
        FigureCanvasAgg(self.figure)
        self.ax = self.figure.add_subplot(xlim=(0, 10), ylim=(0, 10))
        self.book = HintBook(self.figure)
        self._recorder = MarkRecorder(self.figure)
        self._takes = []

    def take(self):
        self.book.check_keys()
        self._takes.append(Take(self._recorder.record(), hints_now(self.book, self._recorder, {})))
        self.book.begin_step()

    def take_and_clear(self):
        self.take()
        self.ax.clear()
        self.ax.set(xlim=(0, 10), ylim=(0, 10))

    def move(self):
        """Takes the figure as it is now, and gives the move that leads there."""
        self.take()
        old, new = self._takes[-2:]
        return Transition(old.state, new.state, old.hints, new.hints)

    def partners(self):
        """Takes the figure as it is now, and gives the old partner of each new source."""
        self.take()
        old, new = self._takes[-2:]
        old_of = Matching(old.state, new.state, old.hints, new.hints).old_of
        return {new.state.groups[n].source: old.state.groups[o].source for n, o in old_of.items()}

    @property
    def state(self):
        return self._takes[-1].state

    def data(self, pixels):
        return self.ax.transData.inverted().transform(pixels)


def marks_at(move, share, kind):
    return [mark for layer in move.at(share) for mark in layer if isinstance(mark, kind)]


def texts_at(move, share):
    return [mark for mark in marks_at(move, share, TextMark) if mark.pen.color[3] > 0]


def paths_at(move, share, color):
    """The lines and shapes of this colour."""
    paths = marks_at(move, share, PathMark)
    return [mark for mark in paths if color in (mark.pen.color[:3], mark.fill[:3])]


class Dots(NamedTuple):
    places: np.ndarray
    fills: np.ndarray


def dots_at(move, share):
    """The points of all scatter plots."""
    places, fills = [], []
    for mark in marks_at(move, share, Collection):
        places.append(mark.offsets.points)
        fills.append(np.resize(mark.fills, (len(places[-1]), 4)))
    return Dots(np.vstack(places), np.vstack(fills))


def painted(layers, state):
    width, height = state.size
    renderer = RendererAgg(int(width + 1e-8), int(height + 1e-8), state.dpi)
    for layer in layers:
        Painter(renderer).paint(layer)
    return np.array(renderer.buffer_rgba())


def saved(figure):
    file = io.BytesIO()
    figure.savefig(file, format="rgba", dpi=figure.dpi)
    return np.frombuffer(file.getvalue(), np.uint8).reshape(-1, int(figure.bbox.width + 1e-8), 4)
