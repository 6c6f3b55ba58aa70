from functools import cached_property

import numpy as np

from figreel import AnimatedScene, Step, Timeline, param

from ._valley import descend, draw_contours, loss


class Descent(AnimatedScene):
    """Gradient descent zigzags across a narrow valley on its way to the minimum."""

    title = "Gradient descent"
    aspect = 1.8

    rate: float = param(default=0.22, min=0, help="The learning rate.")

    @cached_property
    def path(self):
        return descend(self.rate, 20)

    def facts(self):
        return {"loss": loss(self.path)}

    @property
    def timeline(self):
        losses = self.facts()["loss"]
        return Timeline.steps(
            [
                Step(0, caption=f"We start at a loss of {losses[0]:.1f}."),
                Step(1, caption="Each step goes straight downhill, across the contours."),
                Step(4, move=1.5, caption=f"After 4 steps the loss is {losses[4]:.1f}."),
                Step(20, move=3, caption=f"After 20 it is {losses[20]:.2g}."),
            ],
            hold=1.5,
            move=0.8,
        )

    def draw(self, fig, style):
        ax = draw_contours(fig, style)
        (trail,) = ax.plot([], [], ".-", color=style.accent)
        (ball,) = ax.plot([], [], "o", color=style.ink, markersize=9)

        def update(step):
            steps = [*range(int(step) + 1), step]
            x, y = (np.interp(steps, range(len(self.path)), w) for w in self.path.T)
            trail.set_data(x, y)
            ball.set_data(x[-1:], y[-1:])
            ax.set_title(f"step {int(step)}: loss {loss(self.path[int(step)]):.3g}")

        return update
