"""Stories of the figures that `peers/redraw.py` and `peers/plain_matplotlib.py` animate by hand."""

import sys
from pathlib import Path

import numpy as np

from figreel import Step, Story, motion

sys.path.insert(0, str(Path(__file__).parents[2] / "peers"))
import race_data
import sweep


class Race(Story):
    """Ten of fourteen teams, ranked by a score that grows."""

    weeks: int = 21
    aspect, hold, move = 16 / 9, 0, 0.5

    def draw(self, fig, style):
        ax = fig.add_subplot()
        for week, scores in enumerate(race_data.scores(self.weeks)):
            ax.clear()
            top = scores.argsort()[-10:]
            bars = ax.barh(race_data.TEAMS[top], scores[top], color=race_data.COLORS[top])
            motion([*ax.bar_label(bars, fmt="%.1f"), ax.set_title(f"week {week}")], count=True)
            yield Step(stop=False)


class Cloud(Story):
    """100,000 points, listed in another order at each step."""

    aspect, hold, move = 16 / 9, 0, 1

    def draw(self, fig, style):
        ax = fig.add_subplot(xlim=(-4, 4), ylim=(-4, 4))
        dots = ax.scatter([], [], s=2, alpha=0.3)
        for number, places in enumerate(race_data.clouds()):
            order = np.random.default_rng(number).permutation(len(places))
            dots.set_offsets(places[order])
            motion(dots, keys=order)
            yield


class Sweep(Story):
    """The peers' degree sweep."""

    aspect, hold, move = 16 / 9, sweep.HOLD, sweep.BLEND

    def draw(self, fig, style):
        train, test, fine, curves, errors = sweep.sweep_data()
        top, bottom = fig.subplots(2, 1)
        fig.subplots_adjust(0.08, 0.1, 0.98, 0.97, hspace=0.35)
        top.plot(fine, sweep.room(fine), "--", color=sweep.GREY, lw=1, label="true curve")
        (fit,) = top.plot(fine, curves[0], color=sweep.RED, lw=1.8, label="fit")
        top.plot(*train, "o", ms=5, color=sweep.NAVY, label="fitted")
        top.plot(*test, "o", ms=5, mfc="white", mec=sweep.BLUE, label="fresh")
        top.legend(frameon=False, loc="upper right", ncol=2)
        top.set(xlim=(0, 24), ylim=(18.6, 23.4), xticks=range(0, 25, 6))
        top.set(xlabel="time of day / h", ylabel="temperature / °C")
        label = top.text(0.01, 0.96, "", transform=top.transAxes, va="top")
        bottom.axhline(0.2, color=sweep.GREY, lw=1, ls="--")
        traces = [bottom.plot([], [], "o-", ms=4, color=c)[0] for c in (sweep.NAVY, sweep.BLUE)]
        bottom.set(xlim=(0.5, 15.5), ylim=(0.025, 1.2), yscale="log", xticks=range(1, 16))
        bottom.set(xlabel="degree", ylabel="RMS error / K")
        bottom.set_yticks([0.05, 0.1, 0.2, 0.5, 1], ["0.05", "0.1", "0.2", "0.5", "1"])
        bottom.minorticks_off()
        for degree, curve in enumerate(curves, 1):
            fit.set_ydata(curve)
            for trace, error in zip(traces, errors, strict=True):
                trace.set_data(range(1, degree + 1), error[:degree])
            training, fresh = errors[:, degree - 1]
            label.set_text(f"degree {degree}    training {training:.2f} K · fresh {fresh:.2f} K")
            yield
