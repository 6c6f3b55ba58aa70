"""A small animation, and small deliberate faults that a visual test ought to catch."""

import numpy as np

from figreel import AnimatedScene, Step, Timeline

RIGHT = {
    "digit": "0.32 K",
    "title": "Cooling curves",
    "axis label": "time / s",
    "legend entry": "model",
    "point": 0.0,
    "one of 500 points": 0.0,
    "all points": 0.0,
    "missing point": 12,
    "swapped points": False,
    "line colour": "#c8553d",
    "marker colour": "#1f2a44",
    "text colour": "#1f2a44",
    "band colour": "#2a7f9e",
    "opacity": 0.2,
    "line width": 1.8,
    "dashes": (4, 2),
    "marker": "o",
    "marker size": 36,
    "font size": 11,
    "font weight": "normal",
    "text place": 6.0,
    "x limit": 10.0,
    "y limit": 1.2,
    "tick places": (0, 5, 10),
    "tick format": "{x:.1f}",
    "grid": True,
    "hidden line": False,
    "extra line": False,
    "drawing order": 3,
    "legend place": "upper right",
    "arrow target": 2.0,
    "bar height": 0.5,
    "image cell": 0.0,
    "colour map": "viridis",
    "colour limit": 1.0,
    "mid-blend frame": 0.0,
    "first frame": False,
    "hold": 0.5,
    "easing": "smooth",
    "fact": 0.32,
}
WRONG = {
    "digit": "0.82 K",
    "title": "Cooling curve",
    "axis label": "time / h",
    "legend entry": "modal",
    "point": 0.02,
    "one of 500 points": 0.01,
    "all points": 0.002,
    "missing point": 11,
    "swapped points": True,
    "line colour": "#cb553d",
    "marker colour": "#1f2a48",
    "text colour": "#232a44",
    "band colour": "#2a7fae",
    "opacity": 0.22,
    "line width": 2.0,
    "dashes": (4, 2.5),
    "marker": "h",
    "marker size": 40,
    "font size": 11.5,
    "font weight": "bold",
    "text place": 6.05,
    "x limit": 10.02,
    "y limit": 1.21,
    "tick places": (0, 5.1, 10),
    "tick format": "{x:.2f}",
    "grid": False,
    "hidden line": True,
    "extra line": True,
    "drawing order": 1.5,
    "legend place": "upper center",
    "arrow target": 2.1,
    "bar height": 0.51,
    "image cell": 0.05,
    "colour map": "cividis",
    "colour limit": 1.05,
    "mid-blend frame": 0.02,
    "first frame": True,
    "hold": 0.4,
    "easing": "linear",
    "fact": 0.33,
}


class Cooling(AnimatedScene):
    fault: str = ""

    def value(self, key):
        return (WRONG if key == self.fault else RIGHT)[key]

    @property
    def timeline(self):
        steps = [1, Step(2, hold=self.value("hold")), 3]
        return Timeline.steps(steps, hold=0.5, move=0.4, easing=self.value("easing"))

    def facts(self):
        return {"error": self.value("fact")}

    def draw(self, fig, style):
        value = self.value
        ax, side = fig.subplots(1, 2, width_ratios=[3, 1])
        ax.set(xlim=(0, value("x limit")), ylim=(0, value("y limit")), xticks=value("tick places"))
        ax.set(title=value("title"), xlabel=value("axis label"))
        ax.yaxis.set_major_formatter(value("tick format"))
        ax.grid(value("grid"))

        x = np.linspace(0, 10, 500)
        nudge = value("all points") + value("one of 500 points") * (np.arange(500) == 301)
        look = {"color": value("line colour"), "linewidth": value("line width")}
        (curve,) = ax.plot(x, x, label=value("legend entry"), **look)
        ax.fill_between(x, 0, np.exp(-x), color=value("band colour"), alpha=value("opacity"))
        ax.axhline(0.1, dashes=value("dashes"), visible=not value("hidden line"))
        if value("extra line"):
            ax.plot([9, 9.1], [0.5, 0.5], color=style.muted)

        t = np.linspace(0.5, 9, 12)
        y = np.exp(-t / 3) + value("point") * (np.arange(12) == 4)
        if value("swapped points"):
            y[[9, 10]] = y[[10, 9]]
        dots = {
            "marker": value("marker"),
            "color": value("marker colour"),
            "s": value("marker size"),
        }
        count = value("missing point")
        ax.scatter(t[:count], y[:count], zorder=value("drawing order"), **dots)

        font = {"size": value("font size"), "weight": value("font weight")}
        ax.text(value("text place"), 0.7, value("digit"), color=value("text colour"), **font)
        ax.annotate(
            "knee", (value("arrow target"), 0.55), (4, 0.9), arrowprops={"arrowstyle": "->"}
        )
        ax.legend(loc=value("legend place"))

        cells = np.linspace(0, 0.9, 16).reshape(4, 4) + value("image cell") * (
            np.arange(16) == 5
        ).reshape(4, 4)
        shades = {"cmap": value("colour map"), "vmin": 0, "vmax": value("colour limit")}
        side.imshow(cells, extent=(0, 2, 1, 2), aspect="auto", **shades)
        side.bar([0.5, 1.5], [value("bar height"), 0.8])
        side.set(xlim=(0, 2), ylim=(0, 2))

        def update(tau):
            slip = value("mid-blend frame") * (abs(tau - 1.5) < 0.01)
            curve.set_ydata(np.exp(-x / tau) + nudge + slip)
            curve.set_visible(not (value("first frame") and tau == 1))

        return update
