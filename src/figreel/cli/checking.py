"""`figreel approve` and `figreel check`"""

import re
from pathlib import Path

import click

from figreel._support.temporary import temporary_folder
from figreel.checks import regression
from figreel.checks.baseline import copy_with_approval
from figreel.checks.verdict import Verdict
from figreel.cli.check_command import CheckCommand
from figreel.cli.check_jobs import SHARED_OPTIONS, CheckJob, Failure, Selection, run_each
from figreel.cli.output import show_files
from figreel.cli.scene_command import Request
from figreel.errors import FigreelError, short_path
from figreel.rendering.options import Options


def _approve(request: Request) -> int:
    """Store baselines of scenes, assets or decks in tests/baselines/.

    Without names, it takes the project's scenes and assets, and all that was approved before.
    """
    selection = Selection(request, repeats_approvals=True)
    for job, _ in run_each(request, selection.jobs, _approve_one):
        show_files([job.baseline])
    if not request.broken:
        for baseline, reason in selection.former.items():
            baseline.unlink()
            click.echo(f"Removed {short_path(baseline)}, since {reason}.")
    return request.report_broken()


def _check(request: Request) -> int:
    """Compare every frame of scenes, assets or decks with the baselines.

    Without names, it takes the project's scenes and assets, and all else that was approved.
    """
    selection = Selection(request, repeats_approvals=True)
    verdicts = []
    for _, verdict in run_each(request, selection.jobs, _check_one):
        verdicts.append(verdict)
        if verdict.problems:
            click.echo(verdict.summary)
        elif verdict.remark:
            click.echo(f"{verdict.name}: ok, {verdict.remark}")
        else:
            click.echo(f"{verdict.name}: ok")
    has_changed = any(verdict.problems for verdict in verdicts)
    for baseline, reason in selection.former.items():
        words = f"{baseline.stem} was approved, but {reason}. {_how_to_accept(request)}"
        request.broken.append(Failure(baseline.stem, FigreelError(words)))
    status = max(request.report_broken(), int(has_changed))
    verdicts += [Verdict(_name_in(error), problems=[str(error)]) for error in request.broken]
    options = Options.of({"project": request.config.root, "out": request.options.get("out")})
    report = options.folder / "check-report.html"
    if status:
        from figreel.checks.report import write_report  # a check that passes needs no templates

        write_report(report, sorted(verdicts, key=lambda verdict: verdict.name))
        advice = f" {_how_to_accept(request)}" if has_changed else ""
        click.echo(f"See {short_path(report)}.{advice}")
    else:
        report.unlink(missing_ok=True)  # it would show a failure that is no longer there
    return status


def _how_to_accept(request: Request) -> str:
    """It must approve no more than was checked, or changes that nobody saw would pass too."""
    command = " ".join(["figreel approve", *request.names])
    has_flags = request.flags or request.options.keys() - {"jobs", "out"}
    return f"If this is intended, run `{command}`{' with the same flags' if has_flags else ''}."


def _name_in(error: FigreelError) -> str:
    """A file that fails to load has no scenes yet, so it goes by its own name."""
    if isinstance(error, Failure):
        return error.name
    file = re.search(r"\S+\.py\b", str(error))
    return file[0] if file else "A scene that failed to load"


def _approve_one(job: CheckJob) -> None:
    with temporary_folder() as folder:
        draft = Path(folder, job.baseline.name)
        regression.approve(job.scene, job.options, draft)
        copy_with_approval(draft, job.baseline, job.approval)


def _check_one(job: CheckJob) -> Verdict:
    try:
        return regression.check(job.scene, job.options, job.baseline)
    except regression.MissingBaseline as error:
        raise FigreelError(
            f"{error} Look at it, then run `figreel approve` in place of `figreel check`."
        ) from None


approve_command = CheckCommand(_approve, SHARED_OPTIONS)
check_command = CheckCommand(_check, (*SHARED_OPTIONS, "out"))
