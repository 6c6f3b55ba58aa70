"""Ordinary seaborn and pandas figures, on seeded data."""

import numpy as np
import pandas as pd
import seaborn as sns

rng = np.random.default_rng(0)
trial = pd.DataFrame(
    {
        "dose": rng.uniform(1, 9, 48),
        "age": rng.normal(50, 10, 48),
        "group": np.tile(list("abc"), 16),
        "site": np.repeat(["north", "south"], 24),
        "week": np.tile(np.arange(4), 12),
    }
)
trial["effect"] = trial.dose * 2 + rng.normal(0, 3, 48)
numbers = trial[["dose", "age", "effect"]]
means = trial.groupby("group")[["dose", "effect"]].mean()
sales = pd.DataFrame(
    rng.uniform(1, 5, (30, 2)), pd.date_range("2024-01-01", periods=30), ["tea", "coffee"]
)
cloud = {"data": trial, "x": "dose", "y": "effect"}
groups = {"data": trial, "x": "group", "y": "effect", "hue": "site"}

LIBRARY_FIGURES = {
    "seaborn/scatter": lambda: sns.scatterplot(**cloud, hue="group", size="age", style="site"),
    "seaborn/line": lambda: sns.lineplot(trial, x="week", y="effect", hue="site", seed=0),
    "seaborn/histogram": lambda: sns.histplot(trial, x="age", hue="site", kde=True),
    "seaborn/density": lambda: sns.kdeplot(**cloud, fill=True, gridsize=30),
    "seaborn/ecdf": lambda: sns.ecdfplot(trial, x="age", hue="group"),
    "seaborn/bar": lambda: sns.barplot(**groups, seed=0),
    "seaborn/box": lambda: sns.boxplot(**groups),
    "seaborn/boxen": lambda: sns.boxenplot(**groups),
    "seaborn/violin": lambda: sns.violinplot(**groups, split=True),
    "seaborn/strip": lambda: sns.stripplot(**groups),
    "seaborn/swarm": lambda: sns.swarmplot(**groups),
    "seaborn/point": lambda: sns.pointplot(**groups, seed=0),
    "seaborn/regression": lambda: sns.regplot(**cloud, n_boot=50, seed=0),
    "seaborn/heatmap": lambda: sns.heatmap(numbers.corr(), annot=True),
    "seaborn/long_heatmap": lambda: sns.heatmap(numbers),
    "seaborn/relplot": lambda: sns.relplot(**cloud, hue="group", col="site", height=2.5),
    "seaborn/catplot": lambda: sns.catplot(**groups, kind="box", height=3),
    "seaborn/joint": lambda: sns.jointplot(**cloud, height=4),
    "pandas/dates": lambda: sales.plot(),
    "pandas/two_scales": lambda: sales.plot(secondary_y="tea"),
    "pandas/area": lambda: sales.plot.area(),
    "pandas/bar": lambda: means.plot.bar(yerr=means / 10),
    "pandas/stacked": lambda: means.plot.barh(stacked=True),
    "pandas/table": lambda: means.round(1).plot(table=True, xticks=[]),
    "pandas/pie": lambda: means.dose.plot.pie(autopct="%.1f"),
    "pandas/box": lambda: numbers.plot.box(),
    "pandas/histogram": lambda: numbers.plot.hist(alpha=0.6),
    "pandas/scatter": lambda: trial.plot.scatter("dose", "effect", c="age"),
    "pandas/hexbin": lambda: trial.plot.hexbin("dose", "effect", gridsize=8),
    "pandas/parallel": lambda: pd.plotting.parallel_coordinates(
        trial[["dose", "age", "effect", "group"]].head(9), "group"
    ),
}
