"""`figreel SCENE...`"""

from pathlib import Path

import click

from figreel._support.version import __version__
from figreel.build.trials import trial_folder
from figreel.cli import complain
from figreel.cli.commands import COMMANDS
from figreel.cli.output import progress_bars, show_files, show_notes
from figreel.cli.scene_command import Made, Request, SceneCommand
from figreel.errors import FigreelError, SceneError, UsageError, short_path
from figreel.rendering.options import OPTIONS
from figreel.rendering.targets import ScriptTarget

_COMMAND_LIST = "\n".join(
    [
        "\b",  # tells click to keep the line breaks
        "Commands, each with its own --help:",
        *(f"  {name:9} {command.summary}" for name, command in COMMANDS.items()),
    ]
)


def _render(request: Request) -> int:
    """Render scenes, scripts such as old/hist.py, or `all` of the project's scenes.

    `figreel SCENE --help` lists a scene's flags.
    """
    # Imported here, so that --help need not wait for the encoders.
    from figreel.rendering.batch import run_all, with_fitting_formats
    from figreel.rendering.job import Job

    each_once = {(made.target.name, made.scene.name): made for made in request.scenes()}
    scenes = [_placed(request, made) for made in each_once.values()]
    _refuse_shared_names(scenes)
    renders = []
    for part in with_fitting_formats([(made.scene, made.options) for made in scenes]):
        try:
            renders.append(Job(*part))
        except SceneError as error:
            request.broken.append(error)
    status = request.report_broken()
    jobs = OPTIONS["jobs"].convert(request.options.get("jobs"))
    failed = set()
    with progress_bars() as bar:
        for job, outcome in run_all(renders, jobs, bar):
            if isinstance(outcome, FigreelError):
                status = max(status, complain(outcome))
                failed.add(job.name)
            else:
                show_files(outcome)
    _record_figures(request, scenes, failed)
    return status


def _placed(request: Request, made: Made) -> Made:
    """Send a render that would replace an asset with something else to a folder for trials."""
    target, scene, options = made
    if "out" in request.options:
        return made
    folder = trial_folder(request.config, target, request.flags, request.options, options.name)
    if folder is None:
        return made
    note = (
        f"{options.name if isinstance(target, ScriptTarget) else target.name} goes to "
        f"{short_path(folder)} as a trial, since it is not what "
        f"figreel.toml publishes under that name in {short_path(options.folder)}."
    )
    show_notes([note])
    return Made(target, scene, options.but(out=folder))


def _refuse_shared_names(scenes: list[Made]) -> None:
    """The first figure of `hist.py` must not replace that of `hist-1.py`."""
    owners: dict[tuple[Path, str], Made] = {}
    for made in scenes:
        name = made.options.name or made.scene.name
        owner = owners.setdefault((made.options.folder, name.casefold()), made)
        has_script = any(isinstance(each.target, ScriptTarget) for each in (owner, made))
        if owner is not made and has_script:
            raise UsageError(
                f"{owner.target.name} and {made.target.name} would both write files called "
                f"{name}. Take them one by one, and give one another --name."
            )


def _record_figures(request: Request, scenes: list[Made], failed: set[str]) -> None:
    from figreel.rendering.script_outputs import record_figures

    figures: dict[tuple[Path, str], list[str]] = {}
    for target, scene, options in scenes:
        if isinstance(target, ScriptTarget):
            name = target.file_name(target.with_options(request.options))
            figures.setdefault((options.folder, name), []).append(scene.name)
    for (folder, name), names in figures.items():
        are_all = "figure" not in request.flags and failed.isdisjoint(names)
        record_figures(folder, name, set(names) - failed, are_all=are_all)


def _show_version(context: click.Context, _: click.Parameter, is_given: bool) -> None:
    if is_given:
        click.echo(f"figreel, version {__version__}")
        context.exit()


_VERSION = click.Option(
    ["--version"],
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version and exit.",
)
render_command = SceneCommand(_render, OPTIONS, [_VERSION], epilog=_COMMAND_LIST)
