from typing import Any

from matplotlib.figure import Figure

from figreel import Style, layout, panels

from ._drawing import lines, readings
from ._lesson_kinds import Compared, Tested


class ThreeDegreeFit(Compared, Tested):
    """Fits of a low, a middling and a high degree, tested on fresh readings."""

    title = "Too stiff, about right, too free"
    aspect = 1.05
    middle_degree = 3

    def draw(self, fig: Figure, style: Style) -> None:
        experiment = self.experiment
        curves = self.fits.curves(experiment.fine)
        axes = panels(fig, len(self.shown), share=True)
        readings.set_up(axes, experiment, room=0.3)
        for ax, degree in zip(axes, self.shown, strict=True):
            drawn = [
                *lines.true_curve(ax, experiment, style),
                lines.fit_curve(ax, experiment.fine, curves[degree - 1], style),
                readings.dots(ax, experiment.train, style, "training"),
                readings.dots(ax, experiment.fresh, style, "fresh", fresh=True),
            ]
            lines.mark_overshoot(ax, experiment, curves[degree - 1], style)
        layout.headings(axes, [self.score_phrases(degree) for degree in self.shown])
        layout.legend(fig, drawn)

    def facts(self) -> dict[str, Any]:
        return super().facts() | {"shown_degrees": list(self.shown)}

    def alt_text(self) -> str:
        scores = "; ".join(
            "degree {}, {} on them and {} on fresh readings".format(degree, *self.errors(degree))
            for degree in self.shown
        )
        return f"Polynomials fitted to {self.experiment.train.size:,} readings. Errors: {scores}."

    def caption(self) -> str:
        closest = max(self.shown)
        best = min(self.shown, key=lambda degree: self.test_rms[degree - 1])
        if best == closest:
            return (
                f"Of these, degree {best} does best on the training and the fresh readings alike."
            )
        return (
            f"Degree {closest} hugs the training readings, yet misses fresh ones by "
            f"{self.errors(closest)[1]}. Degree {best} misses them by {self.errors(best)[1]}."
        )
