import numpy as np
import seaborn as sns

from figreel import Story


class SeabornSequence(Story):
    """Made-up exam marks as a strip plot, as a swarm, and then coloured by who revised."""

    def draw(self, fig, style):
        np.random.seed(1)  # noqa: NPY002 (seaborn's jitter uses numpy's global generator)
        exam = {"class": np.repeat(["A", "B", "C"], 80), "revised": np.tile(["no", "yes"], 120)}
        exam["mark"] = np.random.default_rng(1).normal(np.tile([52, 66], 120), 6)
        ax = fig.add_subplot()
        for plot, hue in [(sns.stripplot, None), (sns.swarmplot, None), (sns.swarmplot, "revised")]:
            ax.clear()
            plot(exam, x="class", y="mark", hue=hue, size=5.5, ax=ax)
            ax.set_xlim(-0.5, 2.9)  # room for the legend
            yield
