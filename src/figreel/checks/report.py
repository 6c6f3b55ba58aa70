"""One self-contained page that shows what failed."""

from collections.abc import Sequence
from pathlib import Path

from figreel._support.pages import write_page
from figreel.checks.report_pictures import exhibit
from figreel.checks.report_strip import strip
from figreel.checks.verdict import Verdict


def write_report(path: Path, verdicts: Sequence[Verdict]) -> None:
    """Count all the verdicts, and give each that did not pass a section."""
    sections = [
        {
            "verdict": verdict,
            "was_compared": bool(verdict.wrong_frames or verdict.pairs),
            "strip": strip(verdict.timing, verdict.wrong_frames) if verdict.timing else None,
            "exhibits": map(exhibit, verdict.pairs),  # one at a time, since they can be large
        }
        for verdict in verdicts
        if verdict.problems
    ]
    passed = [verdict for verdict in verdicts if not verdict.problems]
    template = Path(__file__).with_name("report.html")
    script = template.with_suffix(".js").read_text("utf-8")
    write_page(path, template, sections=sections, passed=passed, script=script)
