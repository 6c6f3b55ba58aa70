from figreel import Step, Story, param

from ._valley import descend, draw_contours, loss


class Descent(Story):
    """Gradient descent zigzags across a narrow valley on its way to the minimum."""

    title = "Gradient descent"
    aspect = 1.8
    hold = 1.5

    rate: float = param(default=0.22, min=0, help="The learning rate.")

    def facts(self):
        return {"loss": loss(descend(self.rate, 20))}

    def draw(self, fig, style):
        path = descend(self.rate, 20)
        ax = draw_contours(fig, style)
        (trail,) = ax.plot(*path[0], ".-", color=style.accent)
        (ball,) = ax.plot(*path[0], "o", color=style.ink, markersize=9)
        yield f"We start at a loss of {loss(path[0]):.1f}."

        def go_to(n):
            trail.set_data(*path[: n + 1].T)
            ball.set_data(*path[n : n + 1].T)

        go_to(1)
        yield "Each iteration goes straight downhill, across the contours."

        for n in range(2, 21):
            go_to(n)
            yield Step(move=0.3, stop=n == 20, caption="We repeat this 19 times.")

        reach = abs(path[8:]).max()
        ax.set(xlim=(-1.5 * reach, 0.5 * reach), ylim=(-reach / 2, reach / 2))
        yield Step(move=2, caption=f"After 20 iterations the loss is {loss(path[20]):.2g}.")
