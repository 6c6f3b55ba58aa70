"""The settings that `peers/plain_matplotlib.py` makes."""

from figreel import load_style

style = load_style("peers").derive(
    rc={
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.grid": True,
        "grid.alpha": 0.25,
        "font.size": 11,
    }
)
