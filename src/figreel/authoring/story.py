"""A scene that draws each state in turn, and leaves the motion between them to figreel."""

from collections.abc import Iterator
from typing import Protocol, cast

from matplotlib.figure import Figure

from figreel.authoring.scene import AnimatedScene
from figreel.authoring.style import Style
from figreel.authoring.timeline import Easing, Step, Timeline
from figreel.errors import UsageError


class _HasFigure(Protocol):
    @property
    def figure(self) -> object: ...


Steps = Iterator[Step | str | _HasFigure | None]
"""What a story's `draw` returns, being a generator: each `yield` is a step."""


class Story(AnimatedScene):
    """A figure that changes in steps. Write `draw`, with a `yield` wherever a click goes.

    figreel animates whatever changed since the last `yield`. You may change artists, or clear the
    axes or the figure and draw again. `hold`, `move` and `easing` are the defaults for its steps.

    Example:
        class Fit(Story):
            def draw(self, fig, style):
                ax = fig.add_subplot()
                ax.scatter([0, 1, 2, 3], [0, 1, 4, 9])
                yield "Four readings."
                ax.plot([0, 3], [-1, 8], color=style.accent)
                yield "A straight line misses them."
    """

    hold = 1.0
    """Seconds to rest on each step."""
    move = 1.0
    """Seconds from one step to the next."""
    easing = cast(Easing, "smooth")
    """The pace of each move, as in `progress`."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "timeline" in vars(cls):
            raise UsageError(
                f"{cls.__name__} is a Story, so its yields make its timeline. Remove `timeline`, "
                "and set `hold`, `move` and `easing` in the class or in each Step."
            )

    def draw(self, fig: Figure, style: Style) -> Steps:
        """Draw each state in plain matplotlib, and `yield` nothing, a caption or a `Step`.

        Args:
            fig: An empty figure of the right size.
            style: The style in use, for its colours.

        Example:
            def draw(self, fig, style):
                (line,) = fig.add_subplot().plot([0, 1], [0, 1])
                yield
                line.set_ydata([1, 0])
                yield Step(caption="The slope turns.", move=2)
        """
        raise NotImplementedError(f"{type(self).__name__} needs a draw(fig, style) method")

    @property
    def timeline(self) -> Timeline:
        """The steps that `draw` yields. Finding them runs it.

        Example:
            seconds = Fit().timeline.duration
        """
        from figreel.rendering.interactive import timeline

        return timeline(self)
