"""For paper and photocopies: series differ in lightness, dashes and markers as well as hue."""

from .lesson import style as lesson

style = lesson.derive(
    ink="#000000",
    accent="#96280f",
    second="#2b86b8",
    muted="#939393",
    cmap="cividis",
    markers=("o", "s", "^", "D", "v"),
    width=6.5,
    rc={"font.size": 10, "lines.linewidth": 1.5, "lines.markersize": 5},
)
