from figreel import AnimatedScene, Scene, Step, Timeline


class Readings(Scene):
    """Three readings."""

    last: float = 2.0

    def facts(self):
        return {"last": self.last}

    def draw(self, fig, style):
        ax = fig.add_subplot(xlim=(0, 4), ylim=(0, 5), xlabel="day")
        ax.plot([1, 2, 3], [1, 4, self.last], "o-", color=style.accent, label="level")
        ax.scatter([1, 2], [3, 1], color=style.ink)
        ax.bar(3.5, 1, color=style.muted)
        ax.legend(loc="upper right")


class Slope(AnimatedScene):
    """A line gets steeper."""

    @property
    def timeline(self):
        steps = [Step(0, caption="Flat"), Step(1, caption="Steep")]
        return Timeline.steps(steps, hold=0.2, move=0.4)

    def draw(self, fig, style):
        ax = fig.add_subplot(xlim=(0, 1), ylim=(-1, 2))
        (line,) = ax.plot([0, 1], [0, 0], color=style.accent)
        return lambda slope: line.set_ydata([0, slope])
