"""The errors users see. Each names the input, the cause and the way out."""

import difflib
import inspect
import linecache
import os
import sysconfig
import traceback
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_ENGINE = Path(__file__).parent
_LEAST_SIMILARITY = 0.75
_MOST_CHOICES_LISTED = 40
_MOST_PLACES_SHOWN = 4


class FigreelError(Exception):
    """A render or check failed. Every error that figreel raises is one of these.

    Example:
        try:
            figreel.render("degree-sweep")
        except figreel.FigreelError as error:
            print(error)
    """

    exit_status = 1
    has_location = False
    """Whether the message already gives a file and line."""


class UsageError(FigreelError, ValueError):
    """A name, option, parameter or input file is wrong. The command line exits with status 2.

    Example:
        def validate(self):
            if self.low >= self.high:
                raise UsageError("low must be less than high.")
    """

    exit_status = 2


class SceneError(FigreelError):
    """A scene's own code raised an exception, or broke one of the rules for scenes.

    Example:
        try:
            figreel.render("damped-wave")
        except figreel.SceneError as error:
            print(error.__cause__)  # the exception that the scene raised, if any
    """


def unknown(
    kind: str, name: object, valid: Iterable[str], also_suggest: Iterable[str] = ()
) -> UsageError:
    """The error for a wrong name. It suggests a close one, or else lists the choices.

    Args:
        kind: What was being named, such as "style".
        name: What the user gave.
        valid: The choices.
        also_suggest: Names of other things, which are suggested if close but never listed.
    """
    choices = list(dict.fromkeys(valid))
    if suggestion := closest(str(name), [*choices, *also_suggest]):
        hint = f"Did you mean '{suggestion}'?"
    elif not choices:
        hint = "There are none."
    elif len(choices) <= _MOST_CHOICES_LISTED:
        hint = f"Choose from: {', '.join(choices)}."
    else:
        nearest = difflib.get_close_matches(str(name), choices, n=10, cutoff=0)
        hint = f"There are {len(choices)} to choose from, such as: {', '.join(sorted(nearest))}."
    return UsageError(f"Unknown {kind} {name!r}. {hint}")


def refuse_unknown(kind: str, names: Iterable[str], valid: Collection[str]) -> None:
    """Raise the `unknown` error if any of `names` is not `valid`."""
    wrong = [name for name in names if name not in valid]
    if wrong:
        raise unknown(kind, wrong[0], valid)


def closest(name: str, choices: Iterable[str]) -> str | None:
    """The choice that `name` is probably a misspelling or the start of, if there is one."""
    typed = _plain(name)
    similarity = {
        choice: difflib.SequenceMatcher(None, typed, _plain(choice)).ratio()
        for choice in sorted(choices)
        if choice != name
    }
    close = [
        choice
        for choice in similarity
        if similarity[choice] >= _LEAST_SIMILARITY or _is_small_slip(typed, _plain(choice))
    ]
    return max(close, key=lambda choice: similarity[choice], default=None)


def _plain(name: str) -> str:
    """Without the dashes of a flag or the dot of a suffix, which would make all seem alike."""
    return name.lstrip("-.").replace("_", "-").casefold()


def _is_small_slip(typed: str, choice: str) -> bool:
    """Catches what similarity misses: a name cut short, and one slip in a very short name."""
    if len(typed) < 3:
        return False
    if len(typed) != len(choice):
        return choice.startswith(typed)
    wrong = [index for index in range(len(typed)) if typed[index] != choice[index]]
    is_swap = len(wrong) == 2 and sorted(typed) == sorted(choice)
    return is_swap or (len(wrong) == 1 and typed[0] == choice[0])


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
    """Make errors in this block point at the user's file and line.

    An exception that is not figreel's becomes a `SceneError`.

    Args:
        subject: What is running, such as a scene's name.
        owner: The class to point at if none of the user's code is in the traceback.
        position: The position being drawn.
    """
    try:
        yield
    except UsageError as error:
        if not error.has_location and _is_about_an_argument(error) and (trail := _trail(error)):
            error.args = (f"{error}{trail}",)
            error.has_location = True
        raise
    except FigreelError:
        raise
    except (Exception, SystemExit) as error:
        moment = "" if position is None else f" at position {position:g}"
        cause = f"{type(error).__name__}: {str(error).strip()}"
        raise SceneError(f"{subject} failed{moment}: {cause}{_trail(error, owner)}") from error


def line_at(file: str, line: int) -> str:
    """A line of the user's code, to follow a message."""
    return f"\n  {short_path(file)}:{line}: {linecache.getline(file, line).strip()}"


def callers_line() -> str:
    """The line of the user's code that is running now."""
    frames = ((frame.f_code.co_filename, line) for frame, line in traceback.walk_stack(None))
    return next((line_at(file, line) for file, line in frames if not is_installed(file)), "")


def _is_about_an_argument(error: UsageError) -> bool:
    """Whether figreel refused a value that the calling code gave it.

    A scene's own `raise`, and a complaint about a data file, are for the person who runs the
    scene, and a line of code would not help them.
    """
    files = [Path(frame.filename) for frame in traceback.extract_tb(error.__traceback__)]
    is_about_data = any(file.is_relative_to(_ENGINE / "data") for file in files)
    return is_installed(files[-1]) and not is_about_data


def _trail(error: BaseException, owner: type | None = None) -> str:
    """The last few of the user's lines that led to the error."""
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
    shown = places[-_MOST_PLACES_SHOWN:]
    return "".join(f"\n  {short_path(file)}:{line}: {code}" for file, line, code in shown)
