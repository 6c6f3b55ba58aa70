"""Approving a subject, and checking it against what was approved."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from figreel._support.pixels import Pixels
from figreel.checks.baseline import Baseline, environment, read_baseline, write_baseline
from figreel.checks.differences import Differ, Difference, changes, summarised
from figreel.checks.subjects import Shot, Subject, Take, film
from figreel.errors import FigreelError, short_path
from figreel.rendering.options import Options

MOST_KEY_FRAMES = 16
_MOST_EXHIBITS, _MOST_LINES = 6, 8
_PIXELS_ONLY = Difference("pixels", "the pixels changed, in a way that the content does not show")


class MissingBaseline(FigreelError):
    pass


class Exhibit(NamedTuple):
    """A frame for the report."""

    frame: int
    moment: str
    before: Pixels
    after: Pixels
    before_moment: str
    """Differs from `moment` where the baseline has only a nearby key frame's picture."""


@dataclass
class Verdict:
    name: str
    problems: list[str] = field(default_factory=list)
    remark: str = ""
    wrong_frames: list[bool] = field(default_factory=list)
    exhibits: list[Exhibit] = field(default_factory=list)

    @property
    def summary(self) -> str:
        more = len(self.problems) - _MOST_LINES
        return "\n".join(self.problems[:_MOST_LINES] + [f"... and {more} more"] * (more > 0))


def baseline_path(folder: Path, name: str) -> Path:
    return folder / f"{name}.zip"


def approve(subject: Subject, options: Options, path: Path) -> None:
    keys: dict[int, Pixels] = {}
    stride = 1

    def keep_key_frames(take: Take, pixels: Pixels) -> None:
        nonlocal stride
        frame = len(take.shots) - 1
        if len(take.rests) > 2:
            if frame in sorted(take.rests)[:: -(-len(take.rests) // MOST_KEY_FRAMES)]:
                keys[frame] = pixels.copy()
        elif frame % stride == 0:  # the length is not known yet, so thin them as it grows
            keys[frame] = pixels.copy()
            if len(keys) > MOST_KEY_FRAMES // 2:
                stride *= 2
                for number in [number for number in keys if number % stride]:
                    del keys[number]

    take = film(subject, options, keep_key_frames)
    if not take.shots:
        raise FigreelError("The animation has no frames to approve.")
    write_baseline(path, take, summarised(take.about), keys)


def check(subject: Subject, options: Options, path: Path) -> Verdict:
    if not path.exists():
        raise MissingBaseline(f"{path.stem} has no baseline at {short_path(path)}.")
    comparison = _Comparison(path.stem, read_baseline(path))
    return comparison.verdict(film(subject, options, comparison.watch))


class _Comparison:
    def __init__(self, name: str, baseline: Baseline) -> None:
        self._name, self._old = name, baseline
        self._compares_pixels = baseline.environment == environment()
        self._differ: Differ | None = None
        self._seen: dict[Hashable, dict[int, str]] = {}
        self._wrong: list[bool] = []
        self._has_new_pixels = False
        self._afters: dict[int, tuple[int, Pixels]] = {}
        self._by_position = {
            _rounded(s.position): n for n, s in reversed([*enumerate(baseline.shots)])
        }

    def watch(self, take: Take, pixels: Pixels) -> None:
        self._differ = self._differ or Differ(self._old.items, take.content.items)
        frame, shot = len(take.shots) - 1, take.shots[-1]
        in_time = frame < len(self._old.shots) and _is_at(self._old.shots[frame], shot)
        # After a change of timing, a frame is still comparable with one at its position.
        match = frame if in_time else self._by_position.get(_rounded(shot.position))
        found = []
        if match is not None and (in_time or shot.position is not None):
            old = self._old.shots[match]
            found = self._differ.between(old.content, shot.content)
            if old.digest != shot.digest:
                self._has_new_pixels = True
                found = found or ([_PIXELS_ONLY] if self._compares_pixels else [])
        for topic, words in found:
            self._seen.setdefault(topic, {})[frame] = words
        self._wrong.append(bool(found) or not in_time)
        is_key = (
            found
            and match in self._old.pictures
            and all(match != m for m, _ in self._afters.values())
        )
        if (is_key and len(self._afters) <= _MOST_EXHIBITS) or (
            self._wrong[-1] and not self._afters
        ):
            self._afters[frame] = frame if match is None else match, pixels.copy()

    def verdict(self, take: Take) -> Verdict:
        verdict = Verdict(self._name, wrong_frames=self._wrong)
        verdict.wrong_frames += [True] * (len(self._old.shots) - len(take.shots))
        if timing := self._timing(take):
            verdict.problems.append(f"{self._name}: {timing}")
        if len(self._seen) > 1:
            self._seen.pop(_PIXELS_ONLY.topic, None)
        for frames in self._seen.values():
            frame = min(frames.keys() & take.rests or frames)
            moment = _moment(take.shots, take.fps, frame)
            others = f" (in {len(frames)} frames)" if len(frames) > 1 else ""
            verdict.problems.append(
                f"{self._name}{moment and ' at '}{moment}: {frames[frame]}{others}"
            )
        about = changes("", self._old.about, summarised(take.about))
        verdict.problems += [f"{self._name}: {words}" for words in about]
        verdict.exhibits = self._exhibits(take)
        if not self._compares_pixels:
            moved = ", ".join(changes("", self._old.environment, environment())).replace('"', "")
            is_same = not verdict.problems
            outcome = (
                "only the rendering changed"
                if is_same and self._has_new_pixels
                else "content decided"
            )
            verdict.remark = f"{outcome} ({moved})"
        return verdict

    def _timing(self, take: Take) -> str:
        old, new = self._old, take
        if old.fps != new.fps:
            return next(changes("frames per second", old.fps, new.fps), "")
        late = [
            n for n, pair in enumerate(zip(old.shots, new.shots, strict=False)) if not _is_at(*pair)
        ]
        said = []
        if len(old.shots) != len(new.shots):
            was, now = (f"{len(each.shots) / (old.fps or 1):.4g} s" for each in (old, new))
            said.append(f"it lasted {was} and now lasts {now}")
        if late:
            was, now = (f"{each.shots[late[0]].position:.4g}" for each in (old, new))
            said.append(f"at {late[0] / (old.fps or 1):.3g} s it shows position {now}, not {was}")
        return f"the timing changed: {'; '.join(said)}" if said else ""

    def _exhibits(self, take: Take) -> list[Exhibit]:
        old, exhibits = self._old, []
        has_keys = any(match in old.pictures for match, _ in self._afters.values())
        for frame, (match, after) in self._afters.items():
            if match in old.pictures or not has_keys:
                key = int(min(old.pictures, key=lambda number: np.abs(number - match)))
                moment = _moment(take.shots, take.fps, frame)
                before = moment if key == match else _moment(old.shots, old.fps, key)
                exhibits.append(Exhibit(frame, moment, old.picture(key), after, before))
        return exhibits


def _rounded(position: float | None) -> float | None:
    return None if position is None else float(f"{position:.9g}")


def _is_at(old: Shot, new: Shot) -> bool:
    if old.position is None or new.position is None:
        return True
    return bool(abs(old.position - new.position) <= 1e-9 * abs(old.position) + 1e-12)


def _moment(shots: list[Shot], fps: float | None, frame: int) -> str:
    if fps is None:
        return ""
    position = shots[frame].position
    place = f"frame {frame}" if position is None else str(float(f"{position:.4g}"))
    return f"{place} ({round(frame / fps, 2)} s)"
