"""How the timing of a clip changed, told by its steps.

A baseline holds no timeline, so holds and moves are measured from the positions of its frames.
"""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from figreel.checks.baseline import Baseline
from figreel.checks.subjects import RecordedFrame, Recording

_MOST_STEP_CHANGES = 4


class TimedStep(NamedTuple):
    label: str
    """Such as "step 2". Steps in a row at one position cannot be told apart, and count as one."""
    position: float
    caption: str
    start: float
    """The time at which the move to it begins. Like `move` and `hold`, in seconds."""
    move: float
    hold: float
    path: list[float | None]
    """The positions shown during the move."""

    @property
    def name(self) -> str:
        detail = f'"{self.caption}"' if self.caption else f"position {self.position:.4g}"
        return f"{self.label} ({detail})"


class Clip(NamedTuple):
    fps: float
    seconds: float
    steps: list[TimedStep]
    """Empty for a sweep, and where the steps cannot be found."""


class StepChange(NamedTuple):
    step: str
    """The step's name."""
    part: str
    """Either "move" or "hold"."""
    words: str


class Timing(NamedTuple):
    before: Clip
    after: Clip
    step_changes: list[StepChange]
    words: str
    """What changed. Empty if nothing did."""


def same_position(old: float | None, new: float | None) -> bool:
    if old is None or new is None:
        return True
    return bool(abs(old - new) <= 1e-9 * abs(old) + 1e-12)


def compare_timing(old: Baseline, new: Recording) -> Timing | None:
    """None unless both are clips."""
    if old.fps is None or new.fps is None:
        return None
    old_captions, new_captions = (each.about.get("captions", []) for each in (old, new))
    new_values = [new.frames[frame].position for frame in sorted(new.step_frames)]
    new_values = new_values[-len(new_captions) :]  # the others are points along the first move
    held = [position for position, _, length in _runs(old.frames) if length > 1]
    # A step with no hold leaves no trace in the positions, but is likely to be where it is now.
    old_steps = _steps(old.frames, old.fps, old_captions, held) or _steps(
        old.frames, old.fps, old_captions, new_values
    )
    before = Clip(old.fps, len(old.frames) / old.fps, old_steps)
    new_steps = _steps(new.frames, new.fps, new_captions, new_values)
    after = Clip(new.fps, len(new.frames) / new.fps, new_steps)

    shifted = _first_shift(old.frames, new.frames, old.fps) if old.fps == new.fps else ""
    if (old.fps, len(old.frames)) == (new.fps, len(new.frames)) and not shifted:
        return Timing(before, after, [], "")
    clauses = []
    if old.fps != new.fps:
        clauses.append(f"frames per second {old.fps:g} became {new.fps:g}")
    if abs(before.seconds - after.seconds) > abs(1 / old.fps - 1 / new.fps):
        clauses.append(f"it lasted {before.seconds:.4g} s and now lasts {after.seconds:.4g} s")
    if old_captions and len(old_captions) != len(new_captions):
        clauses.append(f"the number of steps went from {len(old_captions)} to {len(new_captions)}")
    step_changes = _step_changes(before, after)
    clauses += [change.words for change in step_changes[:_MOST_STEP_CHANGES]]
    if more := step_changes[_MOST_STEP_CHANGES:]:
        clauses.append(f"and {len(more)} more in later steps")
    if shifted and not step_changes:
        clauses.append(shifted)
    return Timing(before, after, step_changes, "; ".join(clauses))


def _first_shift(old: list[RecordedFrame], new: list[RecordedFrame], fps: float) -> str:
    for frame, (was, now) in enumerate(zip(old, new, strict=False)):
        if not same_position(was.position, now.position):
            shown = f"position {now.position:.4g}, not {was.position:.4g}"
            return f"at {frame / fps:.3g} s it shows {shown}"
    return ""


def _runs(frames: list[RecordedFrame]) -> Iterator[tuple[float | None, int, int]]:
    """The position, first frame and length of each stretch of frames at one position."""
    start = 0
    for position, run in itertools.groupby(frame.position for frame in frames):
        length = len(list(run))
        yield position, start, length
        start += length


def _steps(
    frames: list[RecordedFrame], fps: float, captions: list[str], values: list[float | None]
) -> list[TimedStep]:
    """Measure the steps, given the position of each. Empty if the frames do not visit them."""
    if len(captions) < 2 or len(values) != len(captions):
        return []
    runs, rests = _runs(frames), []
    for value, group in itertools.groupby(range(len(values)), key=values.__getitem__):
        run = next((run for run in runs if same_position(run[0], value)), None)
        if run is None or value is None:
            return []
        rests.append((list(group), value, run[1], run[1] + run[2]))
    steps, start = [], 0
    for index, (numbers, value, arrival, end) in enumerate(rests):
        is_followed_by_move = index + 1 < len(rests) and rests[index + 1][2] > end
        if is_followed_by_move and end - arrival > 1:
            end -= 1  # a move begins with a frame at its origin
        if end - arrival == 1 and arrival > start:
            arrival = end  # with no hold, the frame at the step is the last of its move
        first, last = numbers[0] + 1, numbers[-1] + 1
        steps.append(
            TimedStep(
                label=f"step {first}" if first == last else f"steps {first} to {last}",
                position=value,
                caption=captions[numbers[0]],
                start=start / fps,
                move=(arrival - start) / fps,
                hold=(end - arrival) / fps,
                path=[frame.position for frame in frames[start:arrival]],
            )
        )
        start = end
    return steps


def _step_changes(before: Clip, after: Clip) -> list[StepChange]:
    if not before.steps or not after.steps:
        return []
    if len(before.steps) != len(after.steps):
        return [
            StepChange(step.name, "hold", f"{step.name} {verb}")
            for clip, other, verb in ((before, after, "is gone"), (after, before, "is new"))
            for step in clip.steps
            if not any(same_position(step.position, each.position) for each in other.steps)
        ]
    pairs = list(zip(before.steps, after.steps, strict=True))
    moved = [
        StepChange(new.name, "hold", f"{new.name} was at position {old.position:.4g}")
        for old, new in pairs
        if not same_position(old.position, new.position)
    ]
    # Steps end on whole frames, so retiming one can add or take a frame at the others.
    frame = 1 / min(before.fps, after.fps)
    clear = moved + list(_duration_changes(pairs, 1.5 * frame))
    if clear or before.fps != after.fps:
        return clear
    return list(_duration_changes(pairs, 0.5 * frame)) or [
        StepChange(new.name, "move", f"the move to {new.name} has a different pace")
        for old, new in pairs
        if not all(map(same_position, old.path, new.path))
    ]


def _duration_changes(
    pairs: list[tuple[TimedStep, TimedStep]], tolerance: float
) -> Iterator[StepChange]:
    for old, new in pairs:
        if abs(old.move - new.move) > tolerance:
            words = f"the move to {new.name} took {old.move:.3g} s and now takes {new.move:.3g} s"
            yield StepChange(new.name, "move", words)
        if abs(old.hold - new.hold) > tolerance:
            words = f"the hold of {new.name} was {old.hold:.3g} s and is now {new.hold:.3g} s"
            yield StepChange(new.name, "hold", words)
