from figreel import Scene, param

from ._valley import START, descend, draw_contours, loss


class Valley(Scene):
    """Contours of a loss that curves eight times as much across its valley as along it."""

    title = "A narrow valley"
    aspect = 1.8

    def draw(self, fig, style):
        ax = draw_contours(fig, style)
        ax.plot(*START, "o", color=style.accent, label="start")
        fig.legend(loc="outside upper right", ncols=2)


class LearningRates(Scene):
    """The loss falls faster at a higher learning rate, until it stops falling at all."""

    title = "Choosing the learning rate"

    rates: tuple[float, ...] = param(default=(0.05, 0.22, 0.26), min=0, help="One curve each.")

    def draw(self, fig, style):
        ax = fig.add_subplot(xlabel="step", ylabel="loss", yscale="log")
        for index, rate in enumerate(self.rates):
            ax.plot(loss(descend(rate, 20)), label=f"rate {rate:g}", **style.series(index))
        ax.set_xticks(range(0, 21, 5))
        ax.legend(loc="lower left")
