import numpy as np

from figreel import Step, Story, motion

NAMES = np.array(["Arda", "Belor", "Cusca", "Dovia", "Elva", "Fenn", "Galt", "Hesper"])
PEOPLE = np.array([900, 350, 600, 200, 750, 300, 450, 250])
COLORS = np.array(["C0", "C0", "C0", "C1", "C1", "C2", "C2", "C2"])  # by continent
RECORDS = {1960: [0, 1, 3, 4, 7], 1980: [0, 1, 2, 3, 4, 6, 7], 2000: [0, 1, 2, 4, 5, 6, 7]}


class Gapminder(Story):
    """Made-up countries grow richer and live longer. Some join the records, and one leaves."""

    def draw(self, fig, style):
        rng, ax = np.random.default_rng(3), fig.add_subplot()
        income, life = np.geomspace(0.5, 16, 8), np.array([33, 45, 38, 55, 47, 66, 55, 62])
        for year, rows in RECORDS.items():
            income, life = income * rng.uniform(1.4, 1.8, 8), life + rng.uniform(4, 7, 8)
            ax.clear()
            ax.set(xscale="log", xlim=(0.5, 150), xlabel="income per person / $1,000")
            ax.set(ylim=(32, 90), ylabel="life expectancy / years")
            ax.xaxis.set_major_formatter("{x:g}")
            dots = ax.scatter(income[rows], life[rows], PEOPLE[rows], COLORS[rows], alpha=0.8)
            motion(dots, keys=NAMES[rows])
            for i, gap in zip(rows, np.sqrt(PEOPLE[rows]) / 2 + 4, strict=True):
                ax.annotate(NAMES[i], (income[i], life[i]), (gap, -4), textcoords="offset points")
            motion(ax.set_title(str(year), fontsize="xx-large"), count=True)
            yield Step(year, move=2, caption=f"{len(rows)} countries kept records in {year}.")
        ax.set(xlim=(9, 120), ylim=(68, 87))
        yield Step(move=2, caption="A closer look at the three richest.")
