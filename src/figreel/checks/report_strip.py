"""The report's strip: steps and differing frames along a time axis."""

import itertools
from typing import NamedTuple

from matplotlib.ticker import MaxNLocator

from figreel.checks.timing import Clip, Timing


class Span(NamedTuple):
    start: float
    seconds: float
    classes: str
    title: str
    text: str = ""


class Strip(NamedTuple):
    seconds: float
    rows: dict[str, list[Span]]
    ticks: list[float]


def strip(timing: Timing, wrong_frames: list[bool]) -> Strip:
    rows = {}
    if timing.words:
        rows["Before"] = _step_spans(timing.before, timing)
        rows["After"] = _step_spans(timing.after, timing)
    elif timing.after.steps:
        rows["Steps"] = _step_spans(timing.after, timing)
    rows["Frames"] = _frame_spans(wrong_frames, timing.after.fps)
    seconds = max(timing.before.seconds, timing.after.seconds)
    ticks = MaxNLocator(nbins=8, steps=[1, 2, 5, 10]).tick_values(0, seconds)
    return Strip(seconds, rows, [float(tick) for tick in ticks if 0 <= tick <= seconds + 1e-9])


def _step_spans(clip: Clip, timing: Timing) -> list[Span]:
    if not clip.steps:
        length = f"{clip.seconds:.4g} s at {clip.fps:g} frames per second"
        return [Span(0, clip.seconds, "move changed", length, length)]
    changed = {(change.step, change.part) for change in timing.step_changes}
    spans = []
    for step in clip.steps:
        for part, start, seconds, title in (
            ("move", step.start, step.move, f"The move to {step.name}"),
            ("hold", step.start + step.move, step.hold, f"The hold of {step.name}"),
        ):
            classes = f"{part} changed" if (step.name, part) in changed else part
            has_label = part == "hold" or not step.hold
            text = step.label.partition(" ")[2] if has_label else ""
            if seconds:
                spans.append(Span(start, seconds, classes, f"{title}: {seconds:.3g} s", text))
    return spans


def _frame_spans(wrong_frames: list[bool], fps: float) -> list[Span]:
    spans, first = [], 0
    for is_wrong, run in itertools.groupby(wrong_frames):
        end = first + len(list(run))
        stretch = f"{first / fps:.4g} s to {end / fps:.4g} s, frames {first} to {end - 1}"
        title = f"{stretch}: {'different' if is_wrong else 'no difference found'}"
        spans.append(Span(first / fps, (end - first) / fps, "wrong" if is_wrong else "same", title))
        first = end
    return spans
