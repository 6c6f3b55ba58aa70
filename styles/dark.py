"""Light on dark, for dark pages and dim rooms."""

from .lesson import style as lesson

style = lesson.derive(
    ink="#e9edf4",
    accent="#ff8a5c",
    second="#4fb0e8",
    muted="#7d8592",
    background="#151a24",
    extra_colors=("#f5e356", "#2f9273"),
    rc={"grid.alpha": 0.3},
)
