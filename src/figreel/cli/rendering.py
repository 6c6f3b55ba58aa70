"""`figreel SCENE...`"""

import click

from figreel._support.version import __version__
from figreel.authoring.scene import AnimatedScene
from figreel.build.trials import trial_folder
from figreel.cli import complain
from figreel.cli.commands import COMMANDS
from figreel.cli.output import progress_bars, show_files, show_notes
from figreel.cli.scene_command import Request, SceneCommand
from figreel.errors import FigreelError, SceneError, short_path
from figreel.rendering.format_table import for_stills
from figreel.rendering.options import OPTIONS

_COMMAND_LIST = "\n".join(
    [
        "\b",  # tells click to keep the line breaks
        "Commands, each with its own --help:",
        *(f"  {name:9} {command.summary}" for name, command in COMMANDS.items()),
    ]
)


def _render(request: Request) -> int:
    """Render scenes, or `all` of the project's. `figreel SCENE --help` lists a scene's flags."""
    # Imported here, so that --help need not wait for the encoders.
    from figreel.rendering.batch import run_all
    from figreel.rendering.job import Job

    scenes = request.scenes()
    has_animation = any(isinstance(scene, AnimatedScene) for _, scene in scenes)
    renders = []
    each_once = {target.name: (target, scene) for target, scene in scenes}
    for target, scene in each_once.values():
        options = target.with_options(request.options)
        if has_animation and options.formats and not isinstance(scene, AnimatedScene):
            if not for_stills(options.formats):
                continue
            options = options.but(formats=for_stills(options.formats))
        if "out" not in request.options and (
            folder := trial_folder(request.config, target, request.flags, options)
        ):
            note = (
                f"{target.name} goes to {short_path(folder)} as a trial, since it is not what "
                f"figreel.toml publishes under that name in {short_path(options.folder)}."
            )
            show_notes([note])
            options = options.but(out=folder)
        try:
            renders.append(Job(scene, options))
        except SceneError as error:
            request.broken.append(error)
    status = request.report_broken()
    jobs = OPTIONS["jobs"].convert(request.options.get("jobs"))
    with progress_bars() as bar:
        for _, outcome in run_all(renders, jobs, bar):
            if isinstance(outcome, FigreelError):
                status = max(status, complain(outcome))
            else:
                show_files(outcome)
    return status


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
