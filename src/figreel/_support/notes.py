"""Printing figreel's own Python warnings as plain notes, for the command line."""

import sys
import warnings
from typing import TextIO


def show_warning(
    message: Warning | str,
    category: type[Warning],
    filename: str,
    lineno: int,
    file: TextIO | None = None,
    line: str | None = None,
) -> None:
    """Stands in for `warnings.showwarning`. Other warnings keep their file and line."""
    if category.__module__.partition(".")[0] == "figreel":
        text = f"note: {message}\n"
    else:
        text = warnings.formatwarning(message, category, filename, lineno, line)
    (file or sys.stderr).write(text)
