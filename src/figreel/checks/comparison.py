"""Comparing the frames of a subject with its baseline, one by one."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from figreel._support.pixels import Pixels
from figreel.checks.about import about_changes
from figreel.checks.baseline import Baseline, environment
from figreel.checks.differences import Differ, Difference, changes
from figreel.checks.subjects import RecordedFrame, Recording

_MOST_PAIRS, _MOST_LINES = 6, 8
_PIXELS_ONLY = Difference("pixels", "the pixels changed, in a way that the content does not show")


class PicturePair(NamedTuple):
    """The approved and the new picture of one frame, for the report."""

    frame: int
    moment: str
    before: Pixels
    after: Pixels
    before_moment: str
    """Differs from `moment` where the baseline has only a nearby key frame's picture."""


@dataclass
class Verdict:
    """The result of a check. It passed if `problems` is empty."""

    name: str
    problems: list[str] = field(default_factory=list)
    remark: str = ""
    wrong_frames: list[bool] = field(default_factory=list)
    pairs: list[PicturePair] = field(default_factory=list)

    @property
    def summary(self) -> str:
        more = len(self.problems) - _MOST_LINES
        lines = self.problems[:_MOST_LINES]
        if more > 0:
            lines.append(f"... and {more} more")
        return "\n".join(lines)


class Comparison:
    def __init__(self, name: str, baseline: Baseline) -> None:
        self._name, self._old = name, baseline
        self._compares_pixels = baseline.environment == environment()
        self._differ: Differ | None = None
        self._seen: dict[Hashable, dict[int, str]] = {}
        """For each topic of difference, the words for it in each frame that has it."""
        self._wrong: list[bool] = []
        self._has_new_pixels = False
        self._new_pictures: dict[int, tuple[int, Pixels]] = {}
        """For each frame to be reported, the baseline's matching frame and the new pixels."""
        self._by_position: dict[float | None, int] = {}
        for number, recorded in enumerate(baseline.frames):
            self._by_position.setdefault(_rounded(recorded.position), number)

    def compare_frame(self, recording: Recording, pixels: Pixels) -> None:
        self._differ = self._differ or Differ(self._old.items, recording.content.items)
        frame, recorded = len(recording.frames) - 1, recording.frames[-1]
        is_on_time = frame < len(self._old.frames) and _same_position(
            self._old.frames[frame], recorded
        )
        # After a change of timing, a frame is still comparable with one at its position.
        match = frame if is_on_time else self._by_position.get(_rounded(recorded.position))
        found = []
        if match is not None and (is_on_time or recorded.position is not None):
            old = self._old.frames[match]
            found = self._differ.between(old.content, recorded.content)
            if old.digest != recorded.digest:
                self._has_new_pixels = True
                if not found and self._compares_pixels:
                    found = [_PIXELS_ONLY]
        for topic, words in found:
            self._seen.setdefault(topic, {})[frame] = words
        self._wrong.append(bool(found) or not is_on_time)
        # The report shows key frames that differ, and the first wrong frame in case none does.
        is_kept = any(match == kept for kept, _ in self._new_pictures.values())
        is_wrong_key_frame = bool(found) and match in self._old.pictures and not is_kept
        has_room = len(self._new_pictures) <= _MOST_PAIRS
        is_first_wrong_frame = self._wrong[-1] and not self._new_pictures
        if (is_wrong_key_frame and has_room) or is_first_wrong_frame:
            self._new_pictures[frame] = (frame if match is None else match, pixels.copy())

    def verdict(self, recording: Recording) -> Verdict:
        verdict = Verdict(self._name, wrong_frames=self._wrong)
        verdict.wrong_frames += [True] * (len(self._old.frames) - len(recording.frames))
        if timing := self._timing(recording):
            verdict.problems.append(f"{self._name}: {timing}")
        if len(self._seen) > 1:
            self._seen.pop(_PIXELS_ONLY.topic, None)
        for frames in self._seen.values():
            # A frame that shows a step is the easiest one for the author to find.
            frame = min(frames.keys() & recording.step_frames or frames)
            moment = _moment(recording.frames, recording.fps, frame)
            others = f" (in {len(frames)} frames)" if len(frames) > 1 else ""
            where = f" at {moment}" if moment else ""
            verdict.problems.append(f"{self._name}{where}: {frames[frame]}{others}")
        about = about_changes(self._old.about, recording.about)
        verdict.problems += [f"{self._name}: {words}" for words in about]
        verdict.pairs = self._picture_pairs(recording)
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

    def _timing(self, recording: Recording) -> str:
        old, new = self._old, recording
        if old.fps != new.fps:
            return next(changes("frames per second", old.fps, new.fps), "")
        shifted = [
            n
            for n, pair in enumerate(zip(old.frames, new.frames, strict=False))
            if not _same_position(*pair)
        ]
        clauses = []
        if len(old.frames) != len(new.frames):
            was, now = (f"{len(each.frames) / (old.fps or 1):.4g} s" for each in (old, new))
            clauses.append(f"it lasted {was} and now lasts {now}")
        if shifted:
            was, now = (f"{each.frames[shifted[0]].position:.4g}" for each in (old, new))
            clauses.append(
                f"at {shifted[0] / (old.fps or 1):.3g} s it shows position {now}, not {was}"
            )
        return f"the timing changed: {'; '.join(clauses)}" if clauses else ""

    def _picture_pairs(self, recording: Recording) -> list[PicturePair]:
        old, pairs = self._old, []
        has_keys = any(match in old.pictures for match, _ in self._new_pictures.values())
        for frame, (match, after) in self._new_pictures.items():
            if match in old.pictures or not has_keys:
                key = int(min(old.pictures, key=lambda number: abs(number - match)))
                moment = _moment(recording.frames, recording.fps, frame)
                before = moment if key == match else _moment(old.frames, old.fps, key)
                pairs.append(PicturePair(frame, moment, old.picture(key), after, before))
        return pairs


def _rounded(position: float | None) -> float | None:
    return None if position is None else float(f"{position:.9g}")


def _same_position(old: RecordedFrame, new: RecordedFrame) -> bool:
    if old.position is None or new.position is None:
        return True
    return bool(abs(old.position - new.position) <= 1e-9 * abs(old.position) + 1e-12)


def _moment(frames: list[RecordedFrame], fps: float | None, frame: int) -> str:
    if fps is None:
        return ""
    position = frames[frame].position
    place = f"frame {frame}" if position is None else str(float(f"{position:.4g}"))
    return f"{place} ({round(frame / fps, 2)} s)"
