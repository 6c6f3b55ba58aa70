"""The errors users see. Each names the input, the cause and the way out."""

import difflib
import inspect
import os
import sysconfig
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_ENGINE = Path(__file__).parent


class FigreelError(Exception):
    """A render or check failed."""

    exit_status = 1


class UsageError(FigreelError, ValueError):
    """A name, option, parameter or input file is wrong."""

    exit_status = 2


class SceneError(FigreelError):
    """The user's own code raised, or broke one of the rules for scenes."""


def unknown(kind: str, name: object, valid: Iterable[str]) -> UsageError:
    """The error for a misspelt name, with the nearest valid one."""
    nearest = difflib.get_close_matches(str(name), sorted(valid), n=1, cutoff=0)
    hint = f" Did you mean '{nearest[0]}'?" if nearest else " There are none."
    return UsageError(f"Unknown {kind} {name!r}.{hint}")


def is_installed(file: str | Path) -> bool:
    """Whether a file is part of Python, a library or the engine, and so not the user's."""
    path = Path(file)
    if path.is_relative_to(_ENGINE):
        return not path.is_relative_to(_ENGINE / "_bundled")
    in_library = not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
    return in_library or path.is_relative_to(sysconfig.get_path("stdlib"))


def short_path(path: str | Path) -> str:
    """A path as the user would type it from the current folder."""
    return str(path).removeprefix(os.getcwd() + os.sep)


@contextmanager
def blame(subject: str, owner: type | None = None, position: float | None = None) -> Iterator[None]:
    """Turn an exception into a `SceneError` that points at the user's file and line."""
    try:
        yield
    except FigreelError:
        raise
    except (Exception, SystemExit) as error:
        moment = "" if position is None else f" at position {position:g}"
        cause = f"{type(error).__name__}: {str(error).strip()}"
        raise SceneError(f"{subject} failed{moment}: {cause}{_trail(error, owner)}") from error


def _trail(error: BaseException, owner: type | None) -> str:
    places = [
        (frame.filename, frame.lineno, frame.line)
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith(("<frozen", "<string"))
        and not is_installed(frame.filename)
    ]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno, (error.text or "").strip()))
    if not places and owner is not None:
        # matplotlib raised while painting what the scene had set up.
        with suppress(OSError, TypeError):
            lines, start = inspect.getsourcelines(owner)
            places.append((inspect.getfile(owner), start, lines[0].strip()))
    return "".join(f"\n  {short_path(file)}:{line}: {code}" for file, line, code in places[-4:])
