"""`figreel lint`"""

import click

from figreel.checks.lint import Finding, lint
from figreel.cli.check_jobs import SHARED_OPTIONS, CheckJob, run_each
from figreel.cli.scene_command import Count, Request, SceneCommand


def _lint(request: Request) -> int:
    """Find text that is cut off, overlaps, sits on data, is small or faint, or lacks glyphs."""
    count = 0
    for job, findings in run_each(request, request.scenes(), _lint_one):
        count += len(findings)
        click.echo("\n".join(finding.words for finding in findings) or f"{job.baseline.stem}: ok")
    return max(request.report_broken(), int(count > 0))


def _lint_one(job: CheckJob) -> list[Finding]:
    return lint(job.scene, job.options.but(name=job.baseline.stem.rstrip(".")))


lint_command = SceneCommand(_lint, SHARED_OPTIONS, count=Count.ANY)
