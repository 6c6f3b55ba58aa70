"""`figreel approve`, `figreel check` and `figreel lint`"""

import re
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

import click

from figreel.authoring.options import Use, option_names
from figreel.authoring.parameters import spell
from figreel.authoring.scene import AnimatedScene, Scene
from figreel.checks import regression
from figreel.checks.lint import Finding, lint
from figreel.cli.output import show_files
from figreel.cli.scene_command import Count, Made, Request, SceneCommand
from figreel.cli.script_names import baseline_name
from figreel.errors import FigreelError, short_path
from figreel.project.loading import Project
from figreel.rendering.options import OPTIONS, Options
from figreel.rendering.targets import ScriptTarget, Target
from figreel.rendering.workers.pool import jobs_for, share

T = TypeVar("T")

_PICTURE_OPTIONS = option_names(used_in=Use.BASELINES)
_SHARED = (*_PICTURE_OPTIONS, "name", "jobs")


class _Job(NamedTuple):
    scene: Scene
    options: Options
    baseline: Path


def _approve(request: Request) -> int:
    """Store baselines in tests/baselines/. By default, of the project's scenes and assets."""
    scenes = request.scenes()
    for job, _ in _each(request, scenes, _approve_one):
        show_files([job.baseline])
    if not request.broken:
        for baseline in _former_baselines(request, scenes):
            baseline.unlink()
            click.echo(f"Removed {short_path(baseline)}, since its script has no such figure now.")
    return request.report_broken()


def _check(request: Request) -> int:
    """Compare every frame with the baselines. By default, of the project's scenes and assets."""
    scenes = request.scenes()
    failed = []
    for _, verdict in _each(request, scenes, _check_one):
        if verdict.problems:
            failed.append(verdict)
            click.echo(verdict.summary)
        elif verdict.remark:
            click.echo(f"{verdict.name}: ok, {verdict.remark}")
        else:
            click.echo(f"{verdict.name}: ok")
    request.broken += [
        FigreelError(
            f"{baseline.stem} was approved, but its script has no such figure now. "
            "If this is intended, run `figreel approve`."
        )
        for baseline in _former_baselines(request, scenes)
    ]
    report = (
        Options.of({"project": request.config.root, "out": request.options.get("out")}).folder
        / "check-report.html"
    )
    if failed:
        from figreel.checks.report import write_report  # a check that passes needs no templates

        write_report(report, sorted(failed, key=lambda verdict: verdict.name))
        click.echo(f"See {short_path(report)}. If this is intended, run `figreel approve`.")
    else:
        report.unlink(missing_ok=True)  # it would show a failure that is no longer there
    return max(request.report_broken(), int(bool(failed)))


def _lint(request: Request) -> int:
    """Find text that is cut off, overlaps, sits on data, is small or faint, or lacks glyphs."""
    count = 0
    for job, findings in _each(request, request.scenes(), _lint_one):
        count += len(findings)
        click.echo("\n".join(finding.words for finding in findings) or f"{job.baseline.stem}: ok")
    return max(request.report_broken(), int(count > 0))


def _approve_one(job: _Job) -> None:
    regression.approve(*job)


def _check_one(job: _Job) -> regression.Verdict:
    try:
        return regression.check(*job)
    except regression.MissingBaseline as error:
        raise FigreelError(f"{error} Look at it, then run `figreel approve`.") from None


def _lint_one(job: _Job) -> list[Finding]:
    return lint(job.scene, job.options.but(name=job.baseline.stem.rstrip(".")))


def _each(
    request: Request, scenes: list[Made], work: Callable[[_Job], T]
) -> Iterator[tuple[_Job, T]]:
    jobs = [_Job(made.scene, made.options, _baseline(request, made)) for made in scenes]
    asked = OPTIONS["jobs"].convert(request.options.get("jobs"))
    processes = asked or jobs_for([isinstance(job.scene, AnimatedScene) for job in jobs])
    for job, outcome in share(work, jobs, processes):
        if isinstance(outcome, FigreelError):
            request.broken.append(outcome)
        else:
            yield job, outcome


def _baseline(request: Request, made: Made) -> Path:
    number = ""
    if isinstance(made.target, ScriptTarget):
        options = made.target.with_options(request.options)
        number = made.scene.name.removeprefix(made.target.file_name(options))
    return regression.baseline_path(_folder(request), _name(request, made.target, number))


def _folder(request: Request) -> Path:
    return request.config.root / "tests" / "baselines"


def _former_baselines(request: Request, scenes: list[Made]) -> list[Path]:
    """The baselines of figures that the scripts no longer make."""
    scripts = [made.target for made in scenes if isinstance(made.target, ScriptTarget)]
    if not scripts or "figure" in request.flags or "name" in request.options:
        return []
    current = {_baseline(request, made) for made in scenes}
    others = {*request.config.assets, *Project(request.config.root).scene_names()}
    others -= {script.name for script in scripts}
    former = []
    for path in sorted(set(_folder(request).glob("*.zip")) - current):
        numbers = ["", *re.findall(r"-\d+", path.stem)]
        names = {_name(request, script, number) for script in scripts for number in numbers}
        if path.stem in names and path.stem.partition("--")[0] not in others:
            former.append(path)
    return former


def _name(request: Request, target: Target, number: str) -> str:
    """Flags make a variant with a baseline of its own, so that none replaces the plain one.

    `number` is what follows the name of a script for one of its figures, such as "-2".
    """
    if "name" in request.options:
        return f"{request.options['name']}{number}"
    given = {key: value for key, value in request.flags.items() if key in target.fields}
    if isinstance(target, ScriptTarget):
        given.pop("figure", None)
    for key in request.options.keys() & _PICTURE_OPTIONS:
        # A field of the same name must not share the option's baseline.
        given[f"figreel.{key}" if key in target.fields else key] = request.options[key]
    wanted = "".join(f"--{key}={spell(value)}" for key, value in sorted(given.items()))
    safe = re.sub(r"[^\w=.,-]", "_", wanted)[:100]
    # A checksum keeps apart two names that differ only in what was replaced or cut off.
    name = baseline_name(target, request.config.root) + number
    return name + (safe if safe == wanted else f"{safe}-{zlib.crc32(wanted.encode()):08x}")


approve_command = SceneCommand(_approve, _SHARED, count=Count.ANY)
check_command = SceneCommand(_check, (*_SHARED, "out"), count=Count.ANY)
lint_command = SceneCommand(_lint, _SHARED, count=Count.ANY)
