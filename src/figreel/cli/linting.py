"""`figreel lint`"""

import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, redirect_stdout
from typing import Any, NamedTuple

import click

from figreel.authoring.waivers import Waiver
from figreel.checks.lint import Finding, lint
from figreel.checks.lint.findings import grouped_lines
from figreel.checks.lint.waiving import accepts, is_meant, own_waivers
from figreel.cli.check_command import CheckCommand
from figreel.cli.check_jobs import SHARED_OPTIONS, CheckJob, jobs_of, run_each
from figreel.cli.output import show_notes
from figreel.cli.scene_command import Request
from figreel.errors import FigreelError
from figreel.project.config import FILE_NAME, Config
from figreel.project.loading import Project
from figreel.rendering.targets import Target

_JSON_VERSION = 1


class _Written(NamedTuple):
    """A waiver, and where its author put it."""

    subject: str
    source: str
    waiver: Waiver


class _Result(NamedTuple):
    name: str
    findings: list[Finding]
    waived: list[tuple[Finding, str]]
    """Each with its reason."""


def _lint(request: Request, as_json: bool) -> int:
    """Find text that is cut off, overlaps, sits on data, is small or faint, or lacks glyphs."""
    results, is_used = [], _waivers_for_nothing(request.config)
    with _printing_to_stderr() if as_json else nullcontext():
        for job, (findings, own) in run_each(request, jobs_of(request), _lint_one):
            waivers = _waivers_of(job, own, request.config)
            for written in waivers:
                matches = any(accepts(written.waiver, finding) for finding in findings)
                is_used[written] = is_used.get(written, False) or matches
            results.append(_result(job.baseline.stem, findings, waivers))
            if not as_json:
                _show(results[-1])
    unused = [written for written, matches in is_used.items() if not matches]
    show_notes(map(_matches_nothing, unused))
    if as_json:
        click.echo(json.dumps(_document(results, unused, request.broken), indent=2))
    return max(request.report_broken(), int(any(result.findings for result in results)))


def _lint_one(job: CheckJob) -> tuple[list[Finding], list[Waiver]]:
    waivers = own_waivers(job.scene)
    return lint(job.scene, job.options.but(name=job.baseline.stem.rstrip("."))), waivers


def _waivers_of(job: CheckJob, own: list[Waiver], config: Config) -> list[_Written]:
    # A slide's baseline is called `asset@deck`, and flags follow after `--`.
    names = [job.options.name or "", *job.baseline.stem.partition("--")[0].split("@")]
    return [_Written(job.scene.name, "lint_waivers", waiver) for waiver in own] + [
        _Written(subject, FILE_NAME, waiver)
        for subject, waiver in config.waivers
        if is_meant(subject, job.scene, names, config.root)
    ]


def _waivers_for_nothing(config: Config) -> dict[_Written, bool]:
    """A waiver with a mistyped name would apply to no scene, and so never be mentioned."""
    known = {*Project(config.root).scene_names(), *config.assets, *config.decks}
    return {
        _Written(subject, FILE_NAME, waiver): False
        for subject, waiver in config.waivers
        if known.isdisjoint([subject, subject.rstrip("0123456789").removesuffix("-")])
        and not (config.root / subject).is_file()
    }


def _result(name: str, findings: list[Finding], waivers: list[_Written]) -> _Result:
    result = _Result(name, [], [])
    for finding in findings:
        reasons = [each.waiver.reason for each in waivers if accepts(each.waiver, finding)]
        if reasons:
            result.waived.append((finding, reasons[0]))
        else:
            result.findings.append(finding)
    return result


def _show(result: _Result) -> None:
    waived = f" ({len(result.waived)} waived)" if result.waived else ""
    click.echo("\n".join(grouped_lines(result.findings)) or f"{result.name}: ok{waived}")


def _matches_nothing(written: _Written) -> str:
    text = f' of "{written.waiver.text}"' if written.waiver.text else ""
    return (
        f"{written.subject}: the {written.waiver.rule} waiver{text} in {written.source} "
        "matches no finding."
    )


def _document(
    results: list[_Result], unused: list[_Written], errors: list[FigreelError]
) -> dict[str, Any]:
    return {
        "version": _JSON_VERSION,
        "scenes": [
            {
                "name": name,
                "findings": [_entry(finding) for finding in findings],
                "waived": [_entry(finding) | {"reason": reason} for finding, reason in waived],
            }
            for name, findings, waived in sorted(results, key=lambda result: result.name)
        ],
        "unused_waivers": [
            {"scene": subject, "source": source, **vars(waiver)}
            for subject, source, waiver in sorted(unused, key=lambda written: written.subject)
        ],
        "errors": sorted(map(str, errors)),
    }


def _entry(finding: Finding) -> dict[str, Any]:
    return {
        "rule": finding.rule,
        "texts": finding.texts,
        "positions": finding.positions,
        "mid_move": finding.is_mid_move,
        "message": finding.words,
    }


@contextmanager
def _printing_to_stderr() -> Iterator[None]:
    """Also for the processes that start meanwhile, which inherit the file descriptor."""
    sys.stdout.flush()
    stdout = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(stdout, 1)
        os.close(stdout)


class _LintCommand(CheckCommand):
    def _resolve(
        self, config: Config, names: Sequence[str]
    ) -> tuple[list[Target], list[FigreelError]]:
        """A scene's file may print as it loads, which is before `--json` has been read."""
        with _printing_to_stderr():
            return super()._resolve(config, names)


_json_flag = click.Option(
    ["--json", "as_json"], is_flag=True, help="Print every finding as JSON, and nothing else."
)
lint_command = _LintCommand(_lint, SHARED_OPTIONS, [_json_flag])
