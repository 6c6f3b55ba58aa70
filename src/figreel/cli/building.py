"""`figreel build`"""

import click

from figreel.build.build import Build
from figreel.cli import complain
from figreel.cli.output import progress_bars, project_option, show_files
from figreel.errors import FigreelError
from figreel.project.discovery import project_root


@click.command()
@click.argument("names", nargs=-1)
@click.option("--check", is_flag=True, help="Make nothing, and exit 1 if anything is stale.")
@click.option("--force", is_flag=True, help="Make everything again, even over edited files.")
@click.option("-j", "--jobs", type=click.IntRange(1, 61), metavar="N", help="Processes to use.")
@project_option
def build_command(
    names: tuple[str, ...], check: bool, force: bool, jobs: int | None, project: str | None
) -> int:
    """Bring the assets and decks of figreel.toml up to date: all of them, or those named."""
    build = Build(project_root(project), names)
    stale = dict.fromkeys(build.names, "it was forced") if force and not check else build.stale()
    if not stale:
        click.echo(f"All {len(build.names)} up to date.")
        return 0
    if check:
        for name, reason in stale.items():
            click.echo(f"{name} is stale: {reason}")
        return 1
    status = 0
    with progress_bars() as bar:
        advance = bar("build")
        advance(0, len(stale))
        for done, (name, outcome) in enumerate(build.run(list(stale), jobs, force), 1):
            advance(done, len(stale))
            if isinstance(outcome, FigreelError):
                if name not in str(outcome):
                    outcome = type(outcome)(f"{name}: {outcome}")
                status = max(status, complain(outcome))
            else:
                show_files(outcome)
    return status
