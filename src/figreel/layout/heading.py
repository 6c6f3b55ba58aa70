"""Panel titles that break into lines to fit, and keep those lines while their text changes."""

from collections.abc import Sequence

from matplotlib.axes import Axes

from figreel.errors import UsageError
from figreel.layout.sizes import as_list, em, estimated_width, measure_width, scene_area

_SMALLEST_SCALE = 0.75


class Heading:
    """A panel's title, made of phrases. It breaks into the same lines whichever variant it shows.

    Phrases on one line are joined by " · ". They are drawn as typed, not as mathematics.

    Args:
        ax: The panel.
        variants: Every title that it will show, each one phrase or the same number of phrases.
            The first is shown at once.
        spans: Whether it may continue above the panel to its right.

    Example:
        titles = [[f"step {n}", f"loss {1 / n:.2f}"] for n in range(1, 11)]
        heading = layout.Heading(ax, titles)
        heading.show(titles[4])
    """

    def __init__(
        self, ax: Axes, variants: Sequence[str | Sequence[str]], *, spans: bool = False
    ) -> None:
        titles = [as_list(variant) for variant in variants]
        counts = {len(title) for title in titles}
        if len(counts) != 1 or 0 in counts:
            raise UsageError(
                "A heading needs at least one variant, and all need the same number of phrases."
            )
        self._title = ax.set_title("", loc="left", parse_math=False)
        longest = [max(phrases, key=len) for phrases in zip(*titles, strict=True)]
        room = scene_area(ax.figure).width - 5 * em(ax.figure) if spans else estimated_width(ax)
        widest = max(measure_width(self._title, phrase) for phrase in longest)
        if widest > max(room, 0):
            scale = max(room / widest, _SMALLEST_SCALE)
            self._title.set_fontsize(float(self._title.get_fontsize()) * scale)
        self._separators = []
        line = longest[0]
        for phrase in longest[1:]:
            fits = measure_width(self._title, f"{line} · {phrase}") <= room
            self._separators.append(" · " if fits else "\n")
            line = f"{line} · {phrase}" if fits else phrase
        self.show(titles[0])

    def show(self, phrases: str | Sequence[str]) -> None:
        """Change the title's text. Call it from `update`.

        Args:
            phrases: As many phrases as each variant has.

        Example:
            heading.show(["step 5", "loss 0.20"])
        """
        given, expected = as_list(phrases), len(self._separators) + 1
        if len(given) != expected:
            raise UsageError(f"This heading needs a list of length {expected}, not {given}.")
        pairs = zip(["", *self._separators], given, strict=True)
        self._title.set_text("".join(separator + phrase for separator, phrase in pairs))


def headings(axes: Sequence[Axes], titles: Sequence[str | Sequence[str]]) -> None:
    """Give each panel a `Heading`. Panels of equal width break theirs in the same places.

    Args:
        axes: The panels.
        titles: One for each panel: a phrase, or a list of phrases.

    Example:
        layout.headings([left, right], [["before", "mean 4.1"], ["after", "mean 5.3"]])
    """
    if len(axes) != len(titles):
        raise UsageError(f"Give one title for each panel, not {len(titles)} for {len(axes)}.")
    for ax, title in zip(axes, titles, strict=True):
        Heading(ax, titles).show(title)
