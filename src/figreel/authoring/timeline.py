"""Timelines turn time into a position, so that retiming never touches drawing code."""

import inspect
import math
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple, Self

from figreel.authoring.parameters import Parameter
from figreel.errors import UsageError, unknown

MAX_SECONDS = 3600

Easing = str | Callable[[float], float]

EASINGS: dict[str, Callable[[float], float]] = {
    "linear": lambda t: t,
    "smooth": lambda t: t * t * (3 - 2 * t),
    "in": lambda t: t * t,
    "out": lambda t: t * (2 - t),
}


def progress(position: float, start: float, stop: float, easing: Easing = "smooth") -> float:
    """How far `position` is through `start` to `stop`: 0 before, 1 after, eased between.

    Args:
        position: The position that `update` was given.
        start: The position where the change begins.
        stop: The position where it is complete.
        easing: "linear", "smooth", "in", "out", or a function from 0..1 to 0..1.

    Example:
        def update(position):
            label.set_alpha(progress(position, 1, 2))
    """
    curve = _curve(easing)
    if start == stop:
        return float(position >= stop)
    share = (position - start) / (stop - start)
    if share <= 0:
        return 0.0
    if share >= 1:
        return 1.0
    return float(curve(share))


@dataclass(frozen=True)
class Step:
    """A position to rest on. What it leaves as None is taken from the timeline or story.

    Args:
        value: The position. A story may leave it out, and then counts on from the step before.
        hold: Seconds to rest here.
        move: Seconds to get here from the step before.
        caption: What a lecturer would say at this step.
        easing: The pace of the move here, as in `progress`.
        stop: False makes it a waypoint: passed at a steady speed, with no rest, slide or click.
        during: In a story, a function that changes the figure all through the move here. It is
            called with the share of the move, from 0 to 1.

    Example:
        Timeline.steps([1, 2, Step(4, hold=3, caption="Degree 4 follows the readings.")])
    """

    value: float | None = None
    hold: float | None = None
    move: float | None = None
    caption: str = ""
    easing: Easing | None = None
    stop: bool = True
    during: Callable[[float], object] | None = None

    def __post_init__(self) -> None:
        # Checked here too, so that an error points at the line that made this step.
        if isinstance(self.value, str) and re.search("[A-Za-z]{2}", self.value):
            raise UsageError("A step's first argument is its value. Write Step(caption=...).")
        if self.value is not None:
            object.__setattr__(self, "value", _number("a step's value", self.value))
        if self.during is not None and not _takes_one_argument(self.during):
            raise UsageError("during must be a function of one argument, the share of the move.")
        if self.hold is not None:
            _number("hold", self.hold, 0)
        if self.move is not None:
            _number("move", self.move, 0)
        if self.easing:
            _curve(self.easing)


class Leg(NamedTuple):
    """One step with every default filled in: a move from `origin`, then a rest on `value`."""

    origin: float
    value: float
    move: float
    hold: float
    easing: Easing
    caption: str
    parts: tuple["Leg", ...] = ()
    """The moves from waypoint to waypoint, if it has any."""

    def position(self, share: float) -> float:
        if self.parts and 0 < round(share, 9) < 1:
            seconds = share * self.move
            for part in self.parts:
                if seconds < part.move:
                    return part.position(seconds / part.move)
                seconds -= part.move
        # Sums of seconds carry round-off, and a rest must show its value exactly.
        eased = progress(round(share, 9), 0, 1, self.easing)
        return self.value if eased == 1 else self.origin + (self.value - self.origin) * eased

    @property
    def extent(self) -> tuple[float, float]:
        """The least and the greatest position on the way."""
        values = [self.origin, self.value, *(part.value for part in self.parts)]
        return min(values), max(values)


class Cue(NamedTuple):
    """What one frame shows."""

    position: float
    step: int


@dataclass(frozen=True)
class Timeline:
    """Which position an animation shows at each time. Build one with `steps` or `sweep`.

    Args:
        legs: The steps, with their timing filled in.
        loop: Whether the clip ends one frame early, so that it repeats smoothly.

    Example:
        @property
        def timeline(self):
            return Timeline.steps([1, 4, 15], hold=2)
    """

    legs: tuple[Leg, ...]
    loop: bool = False

    def __post_init__(self) -> None:
        if not self.legs:
            raise UsageError("A timeline needs at least one step.")
        if not 0 < self.duration <= MAX_SECONDS + 1e-6:
            raise UsageError(
                f"A timeline must last more than 0 s and at most one hour, not {self.duration:g} s."
            )

    @classmethod
    def steps(
        cls,
        values: Iterable[float | Step],
        *,
        hold: float = 1.0,
        move: float = 0.5,
        easing: Easing = "smooth",
    ) -> Self:
        """Rest on each value for `hold` seconds, and take `move` seconds to reach the next.

        Args:
            values: The positions in order. A `Step` can have its own timing and a caption.
            hold: Seconds to rest on each.
            move: Seconds from one to the next.
            easing: The pace of each move, as in `progress`.

        Example:
            Timeline.steps([0, 0.5, Step(2, caption="Strong damping.")], move=1)
        """
        steps = [given if isinstance(given, Step) else Step(given) for given in values]
        if any(step.during for step in steps):
            raise UsageError("during is for the steps of a Story. Here, `update` does that work.")
        hold, move, curve = _number("hold", hold, 0), _number("move", move, 0), _curve(easing)
        legs: list[Leg] = []
        run: list[Step] = []
        for number, step in enumerate(steps, 1):
            run.append(step)
            if step.stop or number == len(steps):  # the last step is a stop in any case
                legs.append(_leg(legs[-1].value if legs else None, run, hold, move, curve))
                run = []
        return cls(tuple(legs))

    @classmethod
    def sweep(
        cls,
        start: float,
        stop: float,
        *,
        seconds: float,
        easing: Easing = "linear",
        loop: bool = False,
        caption: str = "",
    ) -> Self:
        """Move from `start` to `stop`.

        Args:
            start: The first position.
            stop: The last position.
            seconds: How long the move takes.
            easing: Its pace, as in `progress`.
            loop: End one frame before `stop`, so that the clip repeats smoothly.
            caption: What a lecturer would say meanwhile.

        Example:
            Timeline.sweep(0, 360, seconds=6, loop=True)
        """
        ends = _number("start", start), _number("stop", stop)
        return cls((Leg(*ends, _number("seconds", seconds, 0), 0, _curve(easing), caption),), loop)

    @property
    def duration(self) -> float:
        """The length in seconds."""
        return math.fsum(leg.move + leg.hold for leg in self.legs)

    @property
    def rests(self) -> list[Cue]:
        """Where each step ends."""
        return [Cue(leg.value, step) for step, leg in enumerate(self.legs)]

    @property
    def landmarks(self) -> list[Cue]:
        """The positions that stand for the whole clip: each rest, and points along a sweep."""
        first = self.legs[0]
        along = [Cue(first.position(eighth / 8), 0) for eighth in range(8)] if first.move else []
        return along + self.rests

    def cue(self, position: float | None) -> Cue:
        """The moment that shows `position`, with the number of its step.

        Args:
            position: A position of this timeline, or None for the last.

        Example:
            Timeline.steps([1, 4]).cue(2.5)  # Cue(position=2.5, step=1)
        """
        if position is None:
            return self.rests[-1]
        for rest in self.rests:
            if rest.position == position:
                return rest
        for step, leg in enumerate(self.legs):
            if leg.extent[0] <= position <= leg.extent[1]:
                return Cue(position, step)
        visited = [position for leg in self.legs for position in leg.extent]
        raise UsageError(
            f"at must be a position from {min(visited):g} to {max(visited):g}, not {position:g}."
        )

    def step_ends(self, fps: float) -> list[int]:
        """For each step, the number of frames up to its end. Every step gets at least one.

        Args:
            fps: Frames per second.

        Example:
            Timeline.steps([1, 4]).step_ends(10)  # [10, 25]
        """
        ends = [0]
        for seconds in accumulate(leg.move + leg.hold for leg in self.legs):
            # Round to the nearest frame. The 1e-6 keeps round-off from deciding a tie.
            ends.append(max(math.floor(seconds * fps + 0.5 + 1e-6), ends[-1] + 1))
        return ends[1:]

    def cues(self, fps: float) -> Iterator[Cue]:
        """One cue per frame. Each step's last frame shows exactly its value.

        Args:
            fps: Frames per second.

        Example:
            positions = [cue.position for cue in Timeline.steps([1, 4]).cues(30)]
        """
        start = 0
        for step, (leg, end) in enumerate(zip(self.legs, self.step_ends(fps), strict=True)):
            count = end - start
            for frame in range(count):
                if self.loop:
                    share = frame / count
                elif frame == count - 1 or not leg.move:
                    share = 1.0
                elif step == 0 and leg.move * fps > count - 1:
                    share = frame / (count - 1)
                elif leg.move * fps > count - 1:  # no rest, so the move takes every frame
                    share = (frame + 1) / count
                else:
                    share = frame / (leg.move * fps)
                yield Cue(leg.position(share), step)
            start = end


def _leg(origin: float | None, run: list[Step], hold: float, move: float, easing: Easing) -> Leg:
    """One step, with the waypoints that lead to it. The first of a timeline has no origin."""
    values = [_number("a step's value", step.value) for step in run]
    last = run[-1]
    rest = hold if last.hold is None else last.hold
    caption = last.caption or next((step.caption for step in run if step.caption), "")
    if origin is None:
        origin, values, run = values[0], values[1:], run[1:]
    if not run:
        return Leg(origin, origin, 0.0, float(rest), _curve(last.easing or easing), caption)
    # Through waypoints the speed is steady, apart from a gentle start and end.
    paces: list[Easing] = [easing]
    if len(run) > 1:
        paces = [_speed_up, *["linear"] * (len(run) - 2), _slow_down]
    parts = []
    for start, stop, step, pace in zip([origin, *values[:-1]], values, run, paces, strict=True):
        seconds = move if step.move is None else _number("move", step.move)
        parts.append(Leg(start, stop, seconds, 0.0, _curve(step.easing or pace), ""))
    if len(parts) == 1:
        return parts[0]._replace(hold=float(rest), caption=caption)
    seconds = math.fsum(part.move for part in parts)
    return Leg(origin, values[-1], seconds, float(rest), "linear", caption, tuple(parts))


def _takes_one_argument(function: Callable[..., object]) -> bool:
    try:
        inspect.signature(function).bind(0.0)
    except TypeError:
        return False
    except ValueError:  # a built-in function may have no signature
        return True
    return True


def _speed_up(share: float) -> float:
    """From rest to a speed of 1."""
    return share * share * (2 - share)


def _slow_down(share: float) -> float:
    return 1 - _speed_up(1 - share)


def _curve(easing: Easing) -> Callable[[float], float]:
    if callable(easing):
        return easing
    if easing not in EASINGS:
        raise unknown("easing", easing, EASINGS)
    return EASINGS[easing]


def _number(name: str, value: object, least: float | None = None) -> float:
    return float(Parameter(name, float, min=least).convert(value))
