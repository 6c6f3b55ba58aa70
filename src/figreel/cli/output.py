"""What commands print."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path

import click

from figreel.errors import short_path

Bar = Callable[[int, int], None]

project_option = click.option(
    "--project", metavar="PATH", help="The project's folder. [default: the current one]"
)
"""For the commands that take no scenes, and so do not load the render options."""


def show_files(paths: Iterable[Path]) -> None:
    """Print each file with its size. A sequence of frames gets one line."""
    for folder, group in groupby(paths, lambda path: path.parent):
        files = list(group)
        if folder.name.endswith("-frames") and all(file.stem.isdigit() for file in files):
            print(f"{short_path(folder)}/  {len(files):,} files, {_size(files)}", flush=True)
        else:
            for file in files:
                print(f"{short_path(file)}  {_size([file])}", flush=True)


def show_notes(notes: Iterable[str]) -> None:
    """Print each different note once."""
    for note in dict.fromkeys(notes):
        click.echo(f"note: {note}", err=True)


@contextmanager
def progress_bars() -> Iterator[Callable[[str], Bar]]:
    """Gives a function that makes a named bar. In a pipe, the bars show nothing."""
    if not (sys.stdout.isatty() and sys.stderr.isatty()):
        yield lambda name: lambda done, total: None
        return
    from rich import progress  # a pipe need not wait for the import

    name_column = progress.TextColumn("{task.description}", markup=False)
    columns = (
        name_column,
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
    )
    with progress.Progress(*columns, transient=True) as display:

        def bar(name: str) -> Bar:
            task = display.add_task(name, visible=False)
            return lambda done, total: display.update(
                task, completed=done, total=total, visible=done < total
            )

        yield bar


def _size(files: list[Path]) -> str:
    size = sum(file.stat().st_size for file in files)
    return f"{size / 1e6:.1f} MB" if size >= 999_500 else f"{max(round(size / 1e3), 1)} kB"
