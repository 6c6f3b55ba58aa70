"""16:9, with text that reads from the back row: 22 pt on a slide 13⅓ in wide."""

from .lesson import style as lesson

style = lesson.derive(
    width=9.0,
    aspect=16 / 9,
    rc={"font.size": 15, "lines.linewidth": 2.6, "lines.markersize": 7, "axes.linewidth": 1.1},
)
