"""The default: a figure for a course page, 7 in wide with 11 pt text."""

from figreel import Style

style = Style(
    ink="#1f2a44",
    accent="#c8553d",
    second="#2a7f9e",
    muted="#8a8f98",
    background="#ffffff",
    extra_colors=("#e0b030", "#86c5f0"),
    rc={
        "font.size": 11,
        "lines.linewidth": 1.8,
        "lines.markersize": 5.5,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.grid": True,
        "axes.axisbelow": True,
        "axes.titlesize": "medium",
        "axes.titlelocation": "left",
        "figure.labelsize": "medium",
        "figure.constrained_layout.h_pad": 0.06,
        "figure.constrained_layout.w_pad": 0.08,
        "grid.alpha": 0.25,
        "legend.frameon": False,
    },
)
