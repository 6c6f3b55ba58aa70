import numpy as np

from figreel import Story, highlight


class Fourier(Story):
    """Odd harmonics add up to a square wave, and the formula gains a term for each."""

    def draw(self, fig, style):
        x = np.linspace(0, 2 * np.pi, 600)
        ax = fig.add_subplot(xlim=(0, 2 * np.pi), ylim=(-1.15, 1.15), xlabel="$x$")
        ax.set_xticks([0, np.pi, 2 * np.pi], ["0", r"$\pi$", r"$2\pi$"])
        ax.plot(x, np.pi / 4 * np.sign(np.pi - x), "--", color=style.muted)
        yield "Can sine waves make a square wave?"
        (total,) = ax.plot(x, np.sin(x), color=style.accent, linewidth=3, zorder=3)
        title, harmonics = ax.set_title(r"$f(x) = \sin\,x$", fontsize="xx-large", pad=12), {}
        yield "One sine has the right period."
        for n in (3, 5, 7):
            (harmonics[n],) = ax.plot(x, np.sin(n * x) / n, color=style.second, linewidth=1.5)
            yield f"Take a sine {n} times as fast, and 1/{n} as high."
            total.set_ydata(total.get_ydata() + harmonics[n].get_ydata())
            title.set_text(title.get_text()[:-1] + rf" + \frac{{1}}{{{n}}}\sin\,{n}x$")
            yield "Add it, and the corners sharpen."
        highlight(harmonics[3])
        yield "The third harmonic makes the largest correction."
