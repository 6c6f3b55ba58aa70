"""The command line. `python render.py ...` and `figreel ...` are this one program."""

import gc
import os
import signal
import sys
import warnings
from collections.abc import Sequence
from typing import NoReturn

import click

from figreel._support.notes import show_warning
from figreel.cli.commands import choose_command
from figreel.errors import FigreelError, UsageError, unknown


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run the program and exit. By default, the arguments are the process's own."""
    os.environ["MPLBACKEND"] = "agg"  # an inherited one can crash the import of matplotlib
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it cleans up like Ctrl-C
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    # Importing matplotlib and drawing make many objects and little garbage.
    gc.set_threshold(50_000, 10, 10)
    status = run(sys.argv[1:] if arguments is None else arguments)
    gc.freeze()  # or Python would go through them all once more on its way out
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """Carry out a command line, and return its exit status."""
    shown_before, warnings.showwarning = warnings.showwarning, show_warning
    try:
        return _dispatch(list(arguments) or ["--help"])
    except FigreelError as error:
        return complain(error)
    except BrokenPipeError:
        # The reader, such as `head`, has gone. Python must not try to flush to it on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        return complain(FigreelError(error))
    except KeyboardInterrupt:
        click.echo("Interrupted.", err=True)
        return 130
    finally:
        warnings.showwarning = shown_before


def complain(error: FigreelError) -> int:
    """Print an error, and return the exit status that it calls for."""
    click.echo(f"error: {error}", err=True)
    return error.exit_status


def _dispatch(words: list[str]) -> int:
    name, command, words = choose_command(words)
    try:
        with command.make_context(name, words) as context:
            return int(command.invoke(context) or 0)
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.NoSuchOption as error:
        assert error.ctx
        options = error.ctx.command.get_params(error.ctx)
        # Each option's first long flag is listed. Its other spellings are only suggested.
        long_flags = [[flag for flag in each.opts if flag.startswith("--")] for each in options]
        listed = [flags[0] for flags in long_flags if flags]
        others = [flag for each in options for flag in (*each.opts, *each.secondary_opts)]
        flags = [flag for flag in others if flag.startswith("-")]
        raise unknown("flag", error.option_name, listed, flags) from None
    except click.UsageError as error:
        raise UsageError(error.format_message()) from None
