"""The command line. `python render.py ...` and `figreel ...` are this one program."""

import gc
import importlib
import os
import signal
import sys
import warnings
from collections.abc import Sequence
from typing import NoReturn

import click

from figreel._support.notes import show_warning
from figreel.errors import FigreelError, UsageError, unknown

# Each command's module is imported only when it runs.
_HOMES = {
    "list": "browsing",
    "facts": "browsing",
    "approve": "checking",
    "check": "checking",
    "lint": "checking",
    "deck": "decks",
    "build": "building",
    "new": "authoring",
    "preview": "authoring",
}


def main(arguments: Sequence[str] | None = None) -> NoReturn:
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
    click.echo(f"error: {error}", err=True)
    return error.exit_status


def _dispatch(words: list[str]) -> int:
    at = 2 if words[0] == "--project" else int(words[0].startswith("--project="))
    name = words.pop(at) if words[at : at + 1] and words[at] in _HOMES else "render"
    module = importlib.import_module(f"figreel.cli.{_HOMES.get(name, 'rendering')}")
    command: click.Command = getattr(module, f"{name}_command")
    try:
        with command.make_context(
            "figreel" if name == "render" else f"figreel {name}", words
        ) as context:
            return int(command.invoke(context) or 0)
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.NoSuchOption as error:
        assert error.ctx
        known = error.ctx.command.get_params(error.ctx)
        flags = [flag for each in known for flag in each.opts if flag.startswith("-")]
        raise unknown("flag", error.option_name, flags) from None
    except click.UsageError as error:
        raise UsageError(error.format_message()) from None
