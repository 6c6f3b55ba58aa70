"""`figreel approve` and `figreel check`"""

import click

from figreel.checks import regression
from figreel.checks.comparison import Verdict
from figreel.cli.check_jobs import SHARED_OPTIONS, CheckJob, former_baselines, run_each
from figreel.cli.output import show_files
from figreel.cli.scene_command import Count, Request, SceneCommand
from figreel.errors import FigreelError, short_path
from figreel.rendering.options import Options


def _approve(request: Request) -> int:
    """Store baselines in tests/baselines/. By default, of the project's scenes and assets."""
    scenes = request.scenes()
    for job, _ in run_each(request, scenes, _approve_one):
        show_files([job.baseline])
    if not request.broken:
        for baseline in former_baselines(request, scenes):
            baseline.unlink()
            click.echo(f"Removed {short_path(baseline)}, since its script has no such figure now.")
    return request.report_broken()


def _check(request: Request) -> int:
    """Compare every frame with the baselines. By default, of the project's scenes and assets."""
    scenes = request.scenes()
    failed = []
    for _, verdict in run_each(request, scenes, _check_one):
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
        for baseline in former_baselines(request, scenes)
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


def _approve_one(job: CheckJob) -> None:
    regression.approve(*job)


def _check_one(job: CheckJob) -> Verdict:
    try:
        return regression.check(*job)
    except regression.MissingBaseline as error:
        raise FigreelError(f"{error} Look at it, then run `figreel approve`.") from None


approve_command = SceneCommand(_approve, SHARED_OPTIONS, count=Count.ANY)
check_command = SceneCommand(_check, (*SHARED_OPTIONS, "out"), count=Count.ANY)
