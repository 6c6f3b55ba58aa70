"""What `approve`, `check` and `lint` work through, and the baseline of each."""

import glob
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

from figreel.authoring.scene import AnimatedScene, Scene
from figreel.checks.baseline import Approval
from figreel.checks.regression import baseline_path
from figreel.cli.approvals import Unclaimed, approval_of, repeated, stored_approval
from figreel.cli.baseline_names import PICTURE_OPTIONS, baseline_folder, slide_stem, stem_for
from figreel.cli.check_command import DECK_PREFIX, deck_named
from figreel.cli.output import show_notes
from figreel.cli.scene_command import Request
from figreel.cli.script_names import baseline_name
from figreel.decks.listed import listed_parts
from figreel.errors import FigreelError, UsageError, short_path
from figreel.project.config import DECK_OPTIONS
from figreel.project.loading import Project
from figreel.rendering.options import OPTIONS, Options
from figreel.rendering.targets import SceneTarget, ScriptTarget, Target, find_target, naming
from figreel.rendering.workers.pool import jobs_for, share

T = TypeVar("T")

SHARED_OPTIONS = (*PICTURE_OPTIONS, "name", "jobs")


class CheckJob(NamedTuple):
    scene: Scene
    options: Options
    baseline: Path
    approval: Approval


class Failure(FigreelError):
    """An error, with the name of the scene or baseline that it is about."""

    def __init__(self, name: str, error: FigreelError) -> None:
        super().__init__(str(error))
        self.name, self.exit_status = name, error.exit_status


class Selection:
    """The jobs of a request. What cannot be made is added to `request.broken`.

    Without names or flags, it also takes the decks that have baselines. With `repeats_approvals`,
    it takes everything else that was approved too, such as a scene with flags.
    """

    def __init__(self, request: Request, repeats_approvals: bool) -> None:
        self._request, self._config = request, request.config
        self._folder = baseline_folder(request.config.root)
        self._jobs: dict[Path, CheckJob] = {}
        self.former: dict[Path, str] = {}
        """The baselines of figures that a script or deck no longer has, each with words for it."""
        self._add(request)
        has_flags = request.flags or request.options.keys() & {*PICTURE_OPTIONS, "name"}
        if not request.names and not has_flags:
            self._add_approved(repeats_approvals)

    @property
    def jobs(self) -> list[CheckJob]:
        return list(self._jobs.values())

    def _add(self, request: Request, baseline: Path | None = None) -> None:
        """`baseline` is the file that the request was read from, if any."""
        known_errors = len(request.broken)
        scenes = request.scenes()
        failed = [t for t in request.targets if all(made.target is not t for made in scenes)]
        errors = request.broken[known_errors:]
        del request.broken[known_errors:]
        for target, error in zip(failed, errors, strict=True):
            self._fail(baseline.stem if baseline else target.name, error)
        for target, scene, options in scenes:
            stem = stem_for(request, target, _number(target, scene, request))
            if baseline and isinstance(target, SceneTarget):
                stem = baseline.stem  # a path among its flags may be spelt differently now
            self._add_job(scene, options, stem, approval_of(request, target))
        for target in request.targets:
            if isinstance(target, ScriptTarget) and target not in failed:
                self._find_former_figures(request, target)
        for name in request.names:
            if (deck := deck_named(self._config, name)) is not None:
                self._add_deck(request, deck)

    def _add_job(self, scene: Scene, options: Options, stem: str, approval: Approval) -> None:
        path = baseline_path(self._folder, stem)
        self._jobs.setdefault(path, CheckJob(scene, options, path, approval))

    def _fail(self, name: str, error: FigreelError) -> None:
        if str(error) not in map(str, self._request.broken):  # as for each variant of a scene
            self._request.broken.append(Failure(name, error))

    def _add_deck(self, request: Request, deck: str) -> None:
        if "name" in request.options or "transparent" in request.options:
            raise UsageError(f"{deck} is a deck, which takes neither --name nor --transparent.")
        given = {key: value for key, value in request.options.items() if key in DECK_OPTIONS}
        Options.of(given)  # a wrong option is no mistake in figreel.toml
        approval, is_whole = Approval(DECK_PREFIX + deck, {}, given), True
        for name in dict.fromkeys(self._config.decks[deck]["scenes"]):
            try:
                with naming(f"decks.{deck}.scenes"):
                    target = find_target(self._config, name, self._config.root)
                parts = listed_parts(self._config, deck, target, given)
            except FigreelError as error:
                self._fail(slide_stem(name, deck, given), error)
                is_whole = False
                continue
            for number, (scene, options) in enumerate(parts, start=1):
                part = baseline_name(target, self._config.root)
                part += f"-{number}" if len(parts) > 1 else ""
                self._add_job(scene, options, slide_stem(part, deck, given), approval)
        if is_whole:
            for path in self._unclaimed(f"*{glob.escape(slide_stem('', deck, given))}.zip"):
                self.former[path] = "its deck has no such slide now"

    def _find_former_figures(self, request: Request, script: ScriptTarget) -> None:
        if "figure" in request.flags or "name" in request.options:
            return
        others = {*self._config.assets, *Project(self._config.root).scene_names()}
        if script.is_asset:
            others.remove(script.name)
        for path in self._unclaimed("*.zip"):
            numbers = ["", *re.findall(r"-\d+", path.stem)]
            stems = {stem_for(request, script, number) for number in numbers}
            if path.stem in stems and path.stem.partition("--")[0] not in others:
                self.former[path] = "its script has no such figure now"

    def _unclaimed(self, pattern: str) -> list[Path]:
        return sorted(set(self._folder.glob(pattern)) - self._jobs.keys() - self.former.keys())

    def _add_approved(self, repeats_approvals: bool) -> None:
        left_out = {name for name, asset in self._config.assets.items() if not asset["check"]}
        done: list[Approval] = []
        for path in self._unclaimed("*.zip"):
            if path in self._jobs or path in self.former or path.stem in left_out:
                continue
            try:
                approval = stored_approval(self._config, path)
                if approval is None or approval.target in left_out:
                    continue
                request = repeated(self._request, approval)
                is_one_scene = any(isinstance(each, SceneTarget) for each in request.targets)
                is_wanted = repeats_approvals or approval.target.startswith(DECK_PREFIX)
                if is_wanted and (is_one_scene or approval not in done):
                    done.append(approval)
                    self._add(request, path)
            except Unclaimed as reason:
                show_notes([f"{short_path(path)} is left out: {reason}."])
            except UsageError as error:  # about flags that were not typed this time
                self._fail(path.stem, FigreelError(f"{path.stem}: {error}"))
            except FigreelError as error:
                self._fail(path.stem, error)


def jobs_of(request: Request) -> list[CheckJob]:
    """A job for each scene, asset and slide. Without names, approved decks are included."""
    return Selection(request, repeats_approvals=False).jobs


def run_each(
    request: Request, jobs: list[CheckJob], work: Callable[[CheckJob], T]
) -> Iterator[tuple[CheckJob, T]]:
    """Each job with its result, as they finish. An error is added to `request.broken`."""
    asked = OPTIONS["jobs"].convert(request.options.get("jobs"))
    processes = asked or jobs_for([isinstance(job.scene, AnimatedScene) for job in jobs])
    for job, outcome in share(work, jobs, processes):
        if isinstance(outcome, FigreelError):
            request.broken.append(Failure(job.baseline.stem, outcome))
        else:
            yield job, outcome


def _number(target: Target, scene: Scene, request: Request) -> str:
    """What follows the name of a script for one of its figures, such as "-2"."""
    if not isinstance(target, ScriptTarget):
        return ""
    return scene.name.removeprefix(target.file_name(target.with_options(request.options)))
