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
from figreel.cli.scene_command import Count, Request, SceneCommand
from figreel.errors import FigreelError, short_path
from figreel.rendering.options import OPTIONS, Options
from figreel.rendering.targets import Target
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
    for job, _ in _each(request, _approve_one):
        show_files([job.baseline])
    return request.report_broken()


def _check(request: Request) -> int:
    """Compare every frame with the baselines. By default, of the project's scenes and assets."""
    failed = []
    for _, verdict in _each(request, _check_one):
        if verdict.problems:
            failed.append(verdict)
            click.echo(verdict.summary)
        elif verdict.remark:
            click.echo(f"{verdict.name}: ok, {verdict.remark}")
        else:
            click.echo(f"{verdict.name}: ok")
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
    for job, findings in _each(request, _lint_one):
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


def _each(request: Request, work: Callable[[_Job], T]) -> Iterator[tuple[_Job, T]]:
    folder = request.config.root / "tests" / "baselines"
    jobs = [
        _Job(
            scene,
            target.with_options(request.options),
            regression.baseline_path(folder, _name(request, target)),
        )
        for target, scene in request.scenes()
    ]
    asked = OPTIONS["jobs"].convert(request.options.get("jobs"))
    processes = asked or jobs_for([isinstance(job.scene, AnimatedScene) for job in jobs])
    for job, outcome in share(work, jobs, processes):
        if isinstance(outcome, FigreelError):
            request.broken.append(outcome)
        else:
            yield job, outcome


def _name(request: Request, target: Target) -> str:
    """Flags make a variant with a baseline of its own, so that none replaces the plain one."""
    if "name" in request.options:
        return str(request.options["name"])
    given = {key: value for key, value in request.flags.items() if key in target.fields}
    for key in request.options.keys() & _PICTURE_OPTIONS:
        # A field of the same name must not share the option's baseline.
        given[f"figreel.{key}" if key in target.fields else key] = request.options[key]
    wanted = "".join(f"--{key}={spell(value)}" for key, value in sorted(given.items()))
    safe = re.sub(r"[^\w=.,-]", "_", wanted)[:100]
    # A checksum keeps apart two names that differ only in what was replaced or cut off.
    return target.name + (safe if safe == wanted else f"{safe}-{zlib.crc32(wanted.encode()):08x}")


approve_command = SceneCommand(_approve, _SHARED, count=Count.ANY)
check_command = SceneCommand(_check, (*_SHARED, "out"), count=Count.ANY)
lint_command = SceneCommand(_lint, _SHARED, count=Count.ANY)
