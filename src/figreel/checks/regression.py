"""Approving a subject, and checking it against what was approved."""

import math
from pathlib import Path

from figreel._support.pixels import Pixels
from figreel.checks.baseline import Baseline, environment, read_baseline, write_baseline
from figreel.checks.comparison import Comparison, Verdict
from figreel.checks.differences import summarised
from figreel.checks.subjects import Recording, Subject, record
from figreel.errors import FigreelError, short_path
from figreel.rendering.options import Options

MOST_KEY_FRAMES = 16


class MissingBaseline(FigreelError):
    pass


def baseline_path(folder: Path, name: str) -> Path:
    return folder / f"{name}.zip"


def approve(subject: Subject, options: Options, path: Path) -> None:
    """Store the content of every frame, and the pictures of a few key frames, at `path`."""
    keys: dict[int, Pixels] = {}
    stride = 1

    def keep_key_frames(recording: Recording, pixels: Pixels) -> None:
        nonlocal stride
        frame = len(recording.frames) - 1
        if len(recording.step_frames) > 2:
            steps_per_key = math.ceil(len(recording.step_frames) / MOST_KEY_FRAMES)
            if frame in sorted(recording.step_frames)[::steps_per_key]:
                keys[frame] = pixels.copy()
        elif frame % stride == 0:  # the length is not known yet, so thin them as it grows
            keys[frame] = pixels.copy()
            if len(keys) > MOST_KEY_FRAMES // 2:
                stride *= 2
                for number in [number for number in keys if number % stride]:
                    del keys[number]

    recording = record(subject, options, keep_key_frames)
    if not recording.frames:
        raise FigreelError("The animation has no frames to approve.")
    write_baseline(path, recording, summarised(recording.about), keys)


def check(subject: Subject, options: Options, path: Path) -> Verdict:
    """Compare every frame with the baseline at `path`."""
    if not path.exists():
        raise MissingBaseline(f"{path.stem} has no baseline at {short_path(path)}.")
    baseline = read_baseline(path)
    comparison = Comparison(path.stem, baseline)
    compares_pixels = baseline.environment == environment()
    approved = {frame.digest for frame in baseline.frames} if compares_pixels else set()
    recording = record(subject, options, comparison.compare_frame, approved)
    if not compares_pixels and _has_nearly_its_size(recording, baseline):
        recording.about["size"] = baseline.about["size"]
    return comparison.verdict(recording)


def _has_nearly_its_size(recording: Recording, baseline: Baseline) -> bool:
    """Whether round-off, or the size of text, can explain any change of size."""
    if "size" not in recording.about or "size" not in baseline.about:
        return False
    old, new = (map(int, each.about["size"].split("x")) for each in (baseline, recording))
    return all(
        abs(now - was) <= max(1, was * recording.width_tolerance)
        for was, now in zip(old, new, strict=True)
    )
