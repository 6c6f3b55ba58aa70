"""`figreel new` and `figreel preview`"""

import threading
import webbrowser

import click

from figreel.authoring.options import Use, option_names
from figreel.cli.output import project_option
from figreel.cli.scaffold import new_scene
from figreel.cli.scene_command import Count, Request, SceneCommand
from figreel.errors import short_path
from figreel.project.loading import Project
from figreel.project.mounting import forget_projects
from figreel.rendering.options import Options


@click.command()
@click.argument("name")
@click.option("--animated", is_flag=True, help="Start from a story, not a still.")
@click.option("--from", "source", metavar="SCENE", help="Copy this scene, with its helpers.")
@project_option
def new_command(name: str, animated: bool, source: str | None, project: str | None) -> None:
    """Write a working scene into scenes/. It never overwrites."""
    name, path = new_scene(Project(project), name, animated, source)
    click.echo(f"Wrote {short_path(path)}. Edit it while `figreel preview {name}` runs.")


def _preview(request: Request, port: int, no_open: bool) -> int:
    """Show a scene in the browser, and redraw it whenever one of its files is saved."""
    from figreel.preview.server import serve  # `new` need not wait for a web server
    from figreel.preview.session import Session

    def announce(url: str) -> None:
        click.echo(f"Previewing at {url} until Ctrl-C.")
        if not no_open:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    Options.of(request.options).load_style()
    forget_projects()  # the preview learns which files to watch by importing them again
    serve(
        Session(request.config.root, request.names[0], request.flags, request.options),
        port,
        announce,
    )
    return 0


preview_command = SceneCommand(
    _preview,
    option_names(used_in=Use.PREVIEW),
    [
        click.Option(
            ["--port"],
            type=click.IntRange(0, 65_535),
            default=0,
            metavar="N",
            help="By default, any that is free.",
        ),
        click.Option(
            ["--no-open"], is_flag=True, help="Print the address without opening a browser."
        ),
    ],
    count=Count.ONE,
    shows_errors=True,
)
