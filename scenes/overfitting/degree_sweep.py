import math

import numpy as np
from matplotlib.figure import Figure

from figreel import AnimatedScene, Step, Style, Timeline, Update, layout, panels, progress

from ._drawing import errors, lines, readings
from ._lesson_kinds import Tested


class DegreeSweep(Tested, AnimatedScene):
    """The fit through every degree, as its training error falls and its test error turns."""

    title = "Raising the degree"
    aspect = 1.25

    @property
    def timeline(self) -> Timeline:
        steps = [
            Step(degree, caption=self._caption_at(degree)) for degree in range(1, self.top + 1)
        ]
        return Timeline.steps(steps, hold=0.6, move=0.5)

    def draw(self, fig: Figure, style: Style) -> Update:
        experiment, best, degrees = self.experiment, self.best_degree, self.fits.degrees
        curves = self.fits.curves(experiment.fine)
        scores = np.maximum([self.fits.train_rms, self.test_rms], 1e-300)
        above, below = panels(fig, 2, ratios=[1.1, 1])

        readings.set_up([above], experiment)
        fit = lines.fit_curve(above, experiment.fine, curves[0], style)
        training = readings.dots(above, experiment.train, style, "training")
        fresh = readings.dots(above, experiment.fresh, style, "fresh", fresh=True)
        layout.legend(fig, [*lines.true_curve(above, experiment, style), fit, training, fresh])
        heading = layout.Heading(above, [self.score_phrases(d) for d in degrees], spans=True)

        traces, names = errors.training_and_test(below, experiment, scores[0], scores[1], style)

        def update(position: float) -> None:
            reached = math.floor(position)
            following, mix = min(reached + 1, self.top), position - reached
            fit.set_ydata((1 - mix) * curves[reached - 1] + mix * curves[following - 1])
            heading.show(self.score_phrases(round(position)))
            for trace, error in zip(traces, scores, strict=True):
                tip = error[reached - 1] ** (1 - mix) * error[following - 1] ** mix
                trace.set_data([*degrees[:reached], position], [*error[:reached], tip])
                trace.set_markevery(slice(reached))
            # Mark the minimum only once the next degree has a larger error.
            for artist in marks:
                artist.set_visible(position >= min(best + 1, self.top))
            for name in names:
                name.set_alpha(progress(position, self.top - 1, self.top))

        amount = self.errors(best)[1]
        marks = errors.mark_best(below, best, scores[1], amount, style, lambda: update(self.top))
        return update

    def alt_text(self) -> str:
        (first, _), (last, worst) = self.errors(1), self.errors(self.top)
        return (
            f"A polynomial fit to {self.experiment.train.size:,} readings goes from degree 1 to "
            f"{self.top}. Its training error falls from {first} to {last}. Its error on fresh "
            f"readings is least at degree {self.best_degree}, {self.errors(self.best_degree)[1]}, "
            f"and ends at {worst}."
        )

    def _caption_at(self, degree: int) -> str:
        training, fresh = self.errors(degree)
        ratio = self.test_rms[degree - 1] / max(self.test_rms[self.best_degree - 1], 1e-300)
        if degree == self.best_degree:
            return f"Degree {degree} does best on fresh readings: it misses them by {fresh}."
        if degree < self.best_degree:
            verdict = "is too stiff" if ratio > 1.1 else "is nearly there"
            return f"Degree {degree} {verdict}: it misses fresh readings by {fresh}."
        verdict = "chases the scatter" if ratio > 1.1 else "gains nothing"
        return f"Degree {degree} {verdict}: {training} in training, {fresh} on fresh readings."
