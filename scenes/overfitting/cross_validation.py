from collections.abc import Container
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import NDArray

from figreel import Step, Steps, Story, Style, layout, motion, panels

from ._drawing import errors, lines, readings
from ._lesson_kinds import Validated
from ._maths.fitting import Fits


class CrossValidation(Validated, Story):
    """Hold out each fold in turn, and pool the misses into a curve that picks the degree."""

    title = "Cross-validation"
    aspect = 1.25
    hold = 1.4
    move = 0.6

    @cached_property
    def fold_fits(self) -> list[Fits]:
        """Each fold's fit, at the degree that wins in the end."""
        rests = (self.experiment.train.take(self.cuts.training(k)) for k in range(self.folds))
        return [Fits.of(*rest, self.scores.best_degree) for rest in rests]

    def draw(self, fig: Figure, style: Style) -> Steps:
        experiment, train, scores = self.experiment, self.experiment.train, self.scores
        best, fine = scores.best_degree, experiment.fine
        amounts = [experiment.y.error(miss) for miss in scores.each[:, best - 1]]
        titles = [
            [f"fold {k} of {self.folds}", f"degree {best} misses by {amount}"]
            for k, amount in enumerate(amounts, 1)
        ]
        titles.append([f"all {self.folds} folds", f"degree {best} misses by {self._least}"])
        curves = [fit.curves(fine)[-1] for fit in self.fold_fits]

        above, below = panels(fig, 2, ratios=[1.1, 1])
        readings.set_up([above], experiment)
        heading = layout.Heading(above, titles, spans=True)
        fit = lines.fit_curve(above, fine, curves[0], style)
        training = readings.dots(above, train, style, "training")
        folds = [self._draw_fold(above, k, style) for k in range(self.folds)]
        layout.legend(fig, [fit, training, *folds[0]])
        errors.degree_axis(below, self.top)
        label = experiment.y.error_label("pooled miss")
        errors.log_axis(below, label, [scores.rms, *scores.so_far], above=30)
        pooled = errors.error_curve(below, scores.rms, style, fresh=True)

        for k, amount in enumerate(amounts):
            self._show_readings(training, self.cuts.training(k))
            _show_folds(folds, [k])
            fit.set_ydata(curves[k])
            pooled.set_ydata(scores.so_far[k])
            heading.show(titles[k])
            yield f"Fitted without fold {k + 1}, degree {best} misses it by {amount}."

        self._show_readings(training, np.arange(train.size))
        _show_folds(folds, range(self.folds))
        # Each fold's fit stays in view, since that is where its bars end.
        thin: dict[str, Any] = {"color": style.accent, "linestyle": "-", "linewidth": 0.7}
        motion(above.plot(fine, np.transpose(curves), alpha=0.5, **thin), enter="fade")
        fit.set_ydata(Fits.of(*train, best).curves(fine)[-1])
        pooled.set_ydata(scores.rms)
        heading.show(titles[-1])
        motion(errors.mark_best(below, best, scores.rms, self._least, style), delay=0.7)
        verdict = f"Degree {best} misses least, by {self._least}."
        yield Step(hold=2.5, caption=f"Pool the misses, for every degree. {verdict}")

    def _draw_fold(self, ax: Axes, k: int, style: Style) -> list[Artist]:
        """Its readings, and the bars from them to the fit that left them out."""
        held = readings.thinned(self.experiment.train.take(self.cuts.held[k]), 300 // self.folds)
        dots = readings.dots(ax, held, style, "held out", fresh=True)
        bars = lines.miss_bars(ax, *held, self.fold_fits[k].curves(held.x)[-1], style)
        # With keys of its own, one fold does not slide into the next.
        motion(bars, keys=[k])
        motion(dots, keys=[(k, n) for n in range(held.size)])
        return [dots, bars]

    def _show_readings(self, dots: Line2D, indexes: NDArray[np.intp]) -> None:
        train = self.experiment.train
        shown = np.unique(indexes[readings.picked(train.take(indexes))])
        dots.set_data(*train.take(shown))
        motion(dots, keys=shown)

    def facts(self) -> dict[str, Any]:
        folds = [fold.tolist() for fold in self.cuts.held]
        return super().facts() | ({"folds": folds} if self.cuts.readings <= 1000 else {})

    def alt_text(self) -> str:
        return (
            f"{self.cuts.readings:,} readings are cut into {self.folds} {self.split} folds. Each "
            f"is predicted by a fit without it. Of degrees 1 to {self.top}, degree "
            f"{self.scores.best_degree} misses least, by {self._least}."
        )

    @property
    def _least(self) -> str:
        return self.experiment.y.error(self.scores.rms[self.scores.best_degree - 1])


def _show_folds(folds: list[list[Artist]], shown: Container[int]) -> None:
    for k, artists in enumerate(folds):
        for artist in artists:
            artist.set_visible(k in shown)
