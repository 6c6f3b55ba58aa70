"""The `figreel_check` fixture. pytest loads this in every project, so it imports nothing yet."""

import glob
import itertools
import re
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from figreel.rendering.options import Options

_GONE = "{} was approved, but its script has no such figure now."


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("figreel").addoption(
        "--figreel-approve",
        action="store_true",
        help="Store what figreel_check sees as the baselines.",
    )
    parser.addini(
        "figreel_baselines", "The folder of figreel's baselines.", default="tests/baselines"
    )


def pytest_terminal_summary(terminalreporter: Any) -> None:
    # Through the reports, which reach the controlling process under pytest-xdist too.
    passed = terminalreporter.stats.get("passed", [])
    remarks = [
        value for report in passed for key, value in report.user_properties if key == "figreel"
    ]
    for remark in dict.fromkeys(remarks):
        terminalreporter.write_line(f"figreel ({remarks.count(remark)}): {remark}")


@pytest.fixture
def figreel_check(request: pytest.FixtureRequest) -> Callable[..., None]:
    """A function that fails the test if a figure differs from its approved baseline.

    Call it as `figreel_check(subject, name=None, **options)`. Run `pytest --figreel-approve`
    to store the baselines. They go in tests/baselines/, or in the folder that the pytest
    setting `figreel_baselines` names. When a check fails, its message says what changed and
    where to find a report with pictures.

    Args:
        subject: A scene, a scene class, a scene's name, a matplotlib Figure, or a matplotlib
            animation such as a FuncAnimation. Every frame is compared. An Axes, an array of
            them or a seaborn grid stands for its whole figure. A script's path stands for
            all its figures.
        name: The name of the baseline file, without ".zip". By default it is made from the
            test's name, with "-2", "-3" and so on for further calls in the same test.
        **options: Options of `figreel.render`, such as `style`, `size` and `fps`. They apply
            to scenes only.

    Example:
        def test_sweep(figreel_check):
            figreel_check("degree-sweep", style="dark")

        def test_plot(figreel_check):
            fig, ax = plt.subplots()
            ax.plot([1, 4, 2])
            figreel_check(fig, name="three-points")
    """
    from figreel.checks import regression
    from figreel.checks.verdict import Verdict
    from figreel.errors import FigreelError
    from figreel.frames.internals.screen import without_pixel_ratio
    from figreel.rendering.options import Options

    config = request.config
    folder = config.rootpath / config.getini("figreel_baselines")
    calls = itertools.count(1)

    def problem_with(subject: Any, given: dict[str, Any]) -> str:
        options = Options.of({"project": config.rootpath} | given)
        subjects = _subjects_in(subject, options, given)
        name = options.name or _default_name(request, folder, next(calls))
        named = {f"{name}.figure-{n}": each for n, each in enumerate(subjects, start=1)}
        if len(subjects) == 1:
            named = {name: subjects[0]}
        former = [
            path
            for path in sorted(folder.glob(f"{glob.escape(name)}.figure-*.zip"))
            if path.stem not in named
        ]
        is_approving, verdicts = config.getoption("figreel_approve"), []
        for stem, each in named.items():
            path = regression.baseline_path(folder, stem)
            with without_pixel_ratio(each):
                if is_approving:
                    regression.approve(each, options, path)
                else:
                    verdicts.append(regression.check(each, options, path))
        if is_approving:
            for path in former:
                path.unlink()
            request.node.user_properties.append(("figreel", "approved"))
            return ""
        verdicts += [Verdict(path.stem, [_GONE.format(path.stem)]) for path in former]
        summaries = "\n".join(verdict.summary for verdict in verdicts if verdict.problems)
        if not summaries:
            remarks = dict.fromkeys(verdict.remark for verdict in verdicts if verdict.remark)
            request.node.user_properties += [("figreel", remark) for remark in remarks]
            return ""
        from figreel.checks.report import write_report

        report = options.folder / "reports" / f"{name}.html"
        write_report(report, verdicts)
        return f"{summaries}\nSee {report}. If this is intended, run with --figreel-approve."

    def check(subject: Any, **options: Any) -> None:
        try:
            problem = problem_with(subject, options)
        except regression.MissingBaseline as error:
            problem = f"{error} Look at the figure, then run pytest --figreel-approve."
        except FigreelError as error:
            problem = str(error)
        if problem:
            pytest.fail(problem, pytrace=False)

    return check


def _subjects_in(subject: Any, options: "Options", given: dict[str, Any]) -> list[Any]:
    """Each figure of a script, or else the one scene, figure or animation."""
    from figreel.authoring.scene import Scene
    from figreel.errors import UsageError
    from figreel.project.loading import Project
    from figreel.rendering.adoption import figure_in
    from figreel.rendering.render import as_scene
    from figreel.rendering.targets import names_a_script, script_target

    if isinstance(subject, str | Path):
        project = Project(options.project)
        if isinstance(subject, Path) or names_a_script(project, subject):
            return [scene for scene, _ in script_target(project, str(subject)).parts({}, given)]
    if isinstance(subject, str | type | Scene):
        return [as_scene(subject, options)]
    if given.keys() - {"name"}:
        raise UsageError("Options such as style and size apply to scenes only.")
    return [figure_in(subject) or subject]


def _default_name(request: pytest.FixtureRequest, folder: Path, call: int) -> str:
    file, _, test = request.node.nodeid.partition("::")
    module = Path(file).with_suffix("")
    parts = module.parts[1:] if module.parts[:1] == (folder.parent.name,) else module.parts
    wanted = ".".join([*parts, test.replace("::", ".")]) + (f"-{call}" if call > 1 else "")
    safe = re.sub(r"[^\w.\[\]=-]", "_", wanted, flags=re.ASCII)[:120]
    # Ids that differ only in case or punctuation must not share a file, on any system.
    _, _, parameters = test.partition("[")
    is_unambiguous = safe == wanted and parameters == parameters.lower()
    return safe if is_unambiguous else f"{safe}-{zlib.crc32(wanted.encode()):08x}"
