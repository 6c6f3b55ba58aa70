from collections.abc import Sequence
from typing import Any

from matplotlib.figure import Figure

from figreel import AnimatedScene, Step, Style, Timeline, Update, layout, param, progress

from ._drawing import lines, readings
from ._lesson import HIGHEST_DEGREE
from ._lesson_kinds import Tested

READINGS, FIT, FRESH, MISSES = range(1, 5)


class BuildUp(Tested, AnimatedScene):
    """The readings, a fit, fresh readings and their misses, one click at a time."""

    title = "How to test a fit"

    degree: int | None = param(default=None, min=1, max=HIGHEST_DEGREE, help="By default 3.")

    def named_degrees(self) -> Sequence[int]:
        return [self.degree] if self.degree else []

    @property
    def shown(self) -> int:
        return self.degree or min(3, self.top)

    @property
    def timeline(self) -> Timeline:
        training, fresh = self.errors(self.shown)
        return Timeline.steps(
            [
                Step(READINGS, caption=f"Start with {self.experiment.train.size:,} readings."),
                Step(FIT, caption=f"A fit of degree {self.shown} misses them by {training}."),
                Step(FRESH, caption="Now bring in readings that the fit has never seen."),
                Step(MISSES, caption=f"It misses those by {fresh}. That is its test error."),
            ],
            hold=1.4,
            move=0.8,
        )

    def draw(self, fig: Figure, style: Style) -> Update:
        experiment = self.experiment
        ax = fig.add_subplot()
        readings.set_up([ax], experiment, room=0.12)
        x, y = experiment.fine, self.fits.curves(experiment.fine)[self.shown - 1]
        tested = readings.thinned(experiment.fresh, 150)
        predicted = self.fits.curves(tested.x)[self.shown - 1]

        training = readings.dots(ax, experiment.train, style, "training")
        fit = lines.fit_curve(ax, x, y, style)
        fresh = readings.dots(ax, experiment.fresh, style, "fresh", fresh=True)
        misses = lines.miss_bars(ax, style)
        legend = layout.legend(fig, [training, fit, fresh, misses])
        degree, trained, missed = self.score_phrases(self.shown)
        title = ax.set_title("", loc="left", parse_math=False)
        titles = [f"{experiment.train.size:,} readings", *[f"{degree} · {trained}"] * 2]
        titles.append(f"{degree} · {trained} · {missed}")
        full_alpha = fresh.get_alpha() or 1

        def update(position: float) -> None:
            arrived = [progress(position, step - 1, step, "linear") for step in range(1, 5)]
            drawn = round(len(x) * arrived[FIT - 1])
            fit.set_data(x[:drawn], y[:drawn])
            fresh.set_alpha(full_alpha * arrived[FRESH - 1])
            reach = tested.y + (predicted - tested.y) * arrived[MISSES - 1]
            misses.set_data(lines.bars_between(tested.x, tested.y, reach))
            misses.set_visible(position > FRESH)
            title.set_text(titles[round(position) - 1])
            for handle, text, share in zip(
                legend.legend_handles, legend.texts, arrived, strict=True
            ):
                assert handle is not None
                handle.set_alpha(share)
                text.set_alpha(share)

        return update

    def facts(self) -> dict[str, Any]:
        return super().facts() | {"shown_degree": self.shown}

    def alt_text(self) -> str:
        training, fresh = self.errors(self.shown)
        return (
            f"A polynomial of degree {self.shown} is fitted to {self.experiment.train.size:,} "
            f"readings and misses them by {training}. Fresh readings appear, and bars show that "
            f"it misses those by {fresh}."
        )
