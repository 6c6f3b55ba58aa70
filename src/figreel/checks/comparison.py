"""Comparing the frames of a subject with its baseline, and putting the result into words."""

from collections.abc import Callable, Hashable, Iterator
from functools import cache

from figreel._support.pixels import Pixels
from figreel.checks.about import about_changes
from figreel.checks.baseline import Baseline, environment
from figreel.checks.differences import changes
from figreel.checks.matching import PIXELS_ONLY, Match, Matcher
from figreel.checks.subjects import RecordedFrame, Recording
from figreel.checks.timing import compare_timing
from figreel.checks.verdict import PicturePair, Verdict

__all__ = ["Comparison", "PicturePair", "Verdict"]

_MOST_PAIRS = 6


class Comparison:
    def __init__(self, name: str, baseline: Baseline) -> None:
        self._name, self._old = name, baseline
        self._matcher: Matcher | None = None
        # Which of the two applies is known only at the end, when the timing can be compared.
        self._by_time = _Findings(baseline)
        self._by_position = _Findings(baseline)
        self._is_on_time = True

    def compare_frame(self, recording: Recording, pixels: Pixels) -> None:
        self._matcher = self._matcher or Matcher(self._old, recording.content.items)
        frame, recorded = len(recording.frames) - 1, recording.frames[-1]
        match = self._matcher.by_time(frame, recorded) if self._is_on_time else None
        copy_pixels = cache(pixels.copy)  # the camera reuses them, and most frames are not kept
        if match:
            self._by_time.add(match, copy_pixels)
        else:
            self._is_on_time = False
        self._by_position.add(self._matcher.by_position(frame, recorded, match), copy_pixels)

    def verdict(self, recording: Recording) -> Verdict:
        timing = compare_timing(self._old, recording)
        is_retimed = not self._is_on_time or bool(timing and timing.words)
        findings = self._by_position if is_retimed else self._by_time
        verdict = Verdict(self._name, timing=timing)
        if timing is None:
            rates = changes("frames per second", self._old.fps, recording.fps)
            verdict.problems += [f"{self._name}: {words}" for words in rates]
        elif timing.words:
            verdict.problems.append(f"{self._name}: the timing changed: {timing.words}")
        verdict.problems += self._content_problems(findings.matches, recording)
        if unmatched := findings.matches.count(None):
            verdict.problems.append(
                f"{self._name}: the baseline has nothing to compare with "
                f"{unmatched} of the {len(recording.frames)} frames"
            )
        about = about_changes(self._old.about, recording.about)
        verdict.problems += [f"{self._name}: {words}" for words in about]
        verdict.wrong_frames = [not match or bool(match.differences) for match in findings.matches]
        verdict.pairs = findings.picture_pairs(recording)
        verdict.remark = self._remark(recording, has_passed=not verdict.problems)
        return verdict

    def _content_problems(self, matches: list[Match | None], recording: Recording) -> Iterator[str]:
        seen: dict[Hashable, dict[int, str]] = {}
        exact = set()
        for frame, match in enumerate(matches):
            if match is None:
                continue
            if match.is_exact:
                exact.add(frame)
            for topic, words in match.differences:
                seen.setdefault(topic, {})[frame] = words
        if len(seen) > 1:
            seen.pop(PIXELS_ONLY.topic, None)
        for frames in seen.values():
            # A frame that shows a step is the easiest one for the author to find.
            best = frames.keys() & exact or frames.keys()
            frame = min(best & recording.step_frames or best)
            moment = _moment(recording.frames, recording.fps, frame)
            where = f" at {moment}" if moment else ""
            nearby = "" if frame in exact else ", against the nearest approved position"
            others = f" (in {len(frames)} frames)" if len(frames) > 1 else ""
            yield f"{self._name}{where}: {frames[frame]}{nearby}{others}"

    def _remark(self, recording: Recording, has_passed: bool) -> str:
        if self._old.environment == environment():
            return ""
        moved = ", ".join(changes("", self._old.environment, environment())).replace('"', "")
        pairs = zip(self._old.frames, recording.frames, strict=False)
        if has_passed and any(old.digest != new.digest for old, new in pairs):
            return f"only the rendering changed ({moved})"
        return f"content decided ({moved})"


class _Findings:
    """The match of each new frame, and the pictures of a few that differ."""

    def __init__(self, baseline: Baseline) -> None:
        self._old = baseline
        self.matches: list[Match | None] = []
        self._key_frames = {baseline.frames[key][:2]: key for key in baseline.pictures}
        """By position and digest, so that every frame of a hold finds the hold's picture."""
        self._at_key_frames: dict[int, tuple[int, Pixels]] = {}
        """For approved key frames, the number and the pixels of the new frame."""
        self._near_key_frame: tuple[int, int, Pixels] | None = None
        """The key frame, number and pixels of the wrong frame that is nearest to a key frame."""
        self._least_distance = len(baseline.frames)

    def add(self, match: Match | None, copy_pixels: Callable[[], Pixels]) -> None:
        frame = len(self.matches)
        self.matches.append(match)
        if match is None or not match.differences:
            return
        key = self._key_frames.get(self._old.frames[match.frame][:2]) if match.is_exact else None
        if key is None:
            distance, key = min((abs(key - match.frame), key) for key in self._old.pictures)
            if distance < self._least_distance:
                self._least_distance, self._near_key_frame = distance, (key, frame, copy_pixels())
        elif key not in self._at_key_frames and len(self._at_key_frames) < _MOST_PAIRS:
            self._at_key_frames[key] = (frame, copy_pixels())

    def picture_pairs(self, new: Recording) -> list[PicturePair]:
        """The key frames that differ, or the nearest wrong frame if none does."""
        old, pairs = self._old, []
        for key, (frame, after) in self._at_key_frames.items():
            moment = _moment(new.frames, new.fps, frame)
            pairs.append(PicturePair(frame, moment, old.picture(key), after, moment))
        if self._near_key_frame and not pairs:
            key, frame, after = self._near_key_frame
            moment, before = _moment(new.frames, new.fps, frame), _moment(old.frames, old.fps, key)
            pairs.append(PicturePair(frame, moment, old.picture(key), after, before))
        return pairs


def _moment(frames: list[RecordedFrame], fps: float | None, frame: int) -> str:
    if fps is None:
        return ""
    position = frames[frame].position
    place = f"frame {frame}" if position is None else str(float(f"{position:.4g}"))
    return f"{place} ({round(frame / fps, 2)} s)"
