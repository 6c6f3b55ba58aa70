"""`figreel SCENE...`"""

import click

from figreel._support.version import __version__
from figreel.authoring.scene import AnimatedScene
from figreel.build.trials import trial_folder
from figreel.cli import complain
from figreel.cli.output import progress_bars, show_files, show_notes
from figreel.cli.scene_command import Request, SceneCommand
from figreel.errors import FigreelError, SceneError, short_path
from figreel.rendering.format_table import for_stills
from figreel.rendering.options import OPTIONS

_COMMANDS = """\b
Commands, each with its own --help:
  list      The scenes, assets and styles there are.
  facts     The numbers that a scene shows.
  new       Write a scene to start from.
  preview   Show a scene in the browser while you edit it.
  deck      Make a .pptx, .html or .pdf from several scenes.
  build     Bring everything in figreel.toml up to date.
  approve   Store baselines.
  check     Compare with the baselines.
  lint      Find text that is hard to read."""


def _render(request: Request) -> int:
    """Render scenes, or `all` of the project's. `figreel SCENE --help` lists a scene's flags."""
    # Imported here, so that --help need not wait for the encoders.
    from figreel.rendering.batch import run_all
    from figreel.rendering.job import Job

    scenes = request.scenes()
    has_animation = any(isinstance(scene, AnimatedScene) for _, scene in scenes)
    renders = []
    for target, scene in {target.name: (target, scene) for target, scene in scenes}.values():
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


render_command = click.version_option(__version__, prog_name="figreel")(
    SceneCommand(_render, [name for name in OPTIONS if name != "project"], epilog=_COMMANDS)
)
