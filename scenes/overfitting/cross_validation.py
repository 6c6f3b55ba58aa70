import math
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from figreel import AnimatedScene, Step, Style, Timeline, Update, layout, panels, progress

from ._drawing import errors, lines, readings
from ._lesson_kinds import Validated
from ._maths.fitting import Fits


class CrossValidation(Validated, AnimatedScene):
    """Hold out each fold in turn, and pool the misses into a curve that picks the degree."""

    title = "Cross-validation"
    aspect = 1.25

    @cached_property
    def fold_fits(self) -> list[Fits]:
        """Each fold's fit, at the degree that wins in the end."""
        rests = (self.experiment.train.take(self.cuts.training(k)) for k in range(self.folds))
        return [Fits.of(*rest, self.scores.best_degree) for rest in rests]

    @property
    def timeline(self) -> Timeline:
        best, size = self.scores.best_degree, self.experiment.y.error
        steps = [
            Step(
                k,
                caption=f"Fitted without fold {k}, degree {best} misses it by {size(miss)}.",
            )
            for k, miss in enumerate(self.scores.each[:, best - 1], 1)
        ]
        verdict = (
            f"Pool the misses, for every degree. Degree {best} misses least, by {self._least}."
        )
        return Timeline.steps(
            [*steps, Step(self.folds + 1, hold=2.5, caption=verdict)], hold=1.4, move=0.6
        )

    def draw(self, fig: Figure, style: Style) -> Update:
        experiment, train, scores = self.experiment, self.experiment.train, self.scores
        best, last = scores.best_degree, self.folds + 1
        above, below = panels(fig, 2, ratios=[1.1, 1])

        # One entry per step. The last shows every miss at once, with the fit to all readings.
        fits = [*self.fold_fits, Fits.of(*train, best)]
        curves = [fit.curves(experiment.fine)[-1] for fit in fits]
        fitted = [readings.thinned(train.take(self.cuts.training(k))) for k in range(self.folds)]
        held = [readings.thinned(train.take(fold), 300 // self.folds) for fold in self.cuts.held]
        predictions = [fit.curves(fold.x)[-1] for fit, fold in zip(fits, held, strict=False)]
        fitted.append(readings.thinned(train))
        pooled = np.log(np.maximum([*scores.so_far, scores.rms], 1e-300))

        readings.set_up([above], experiment)
        fit = lines.fit_curve(above, experiment.fine, curves[0], style)
        thin: dict[str, Any] = {"color": style.accent, "linestyle": "-", "linewidth": 0.7}
        earlier = above.plot(experiment.fine, np.transpose(curves[:-1]), **thin)
        training = readings.dots(above, train, style, "training")
        out = readings.dots(above, held[0], style, "held out", fresh=True)
        misses = lines.miss_bars(above, style)
        layout.legend(fig, [fit, training, out, misses])
        titles = [
            [f"fold {k} of {self.folds}", f"degree {best} misses by {experiment.y.error(miss)}"]
            for k, miss in enumerate(scores.each[:, best - 1], 1)
        ]
        titles.append([f"all {self.folds} folds", f"degree {best} misses by {self._least}"])
        heading = layout.Heading(above, titles, spans=True)

        errors.degree_axis(below, self.top)
        label = experiment.y.error_label("pooled miss")
        errors.log_axis(below, label, [scores.rms, *scores.so_far], above=30)
        curve = errors.error_curve(below, scores.rms, style, fresh=True)

        def update(position: float) -> None:
            before, nearest = math.floor(position) - 1, round(position) - 1
            after, mix = min(before + 1, last - 1), position % 1
            fit.set_ydata((1 - mix) * curves[before] + mix * curves[after])
            curve.set_ydata(np.exp((1 - mix) * pooled[before] + mix * pooled[after]))
            shown = slice(None) if nearest == self.folds else slice(nearest, nearest + 1)
            x, y = np.concatenate(held[shown], axis=1)
            # The bars shrink away as the fit leaves one fold, and grow as it settles on the next.
            length = 1 - progress(abs(position - round(position)), 0, 0.5, "linear")
            reach = y + (np.concatenate(predictions[shown]) - y) * length
            misses.set_data(lines.bars_between(x, y, reach))
            training.set_data(*fitted[nearest])
            out.set_data(x, y)
            heading.show(titles[nearest])
            for line in earlier:  # so that in the last step each bar ends on its own fold's fit
                line.set(
                    visible=position > self.folds, alpha=0.5 * progress(position, self.folds, last)
                )
            for artist in marks:
                artist.set_visible(position == last)

        marks = errors.mark_best(below, best, scores.rms, self._least, style, lambda: update(last))
        return update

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
