"""Font files that a style brings."""

import dataclasses
import zlib
from functools import cache
from pathlib import Path

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

from figreel.errors import UsageError, short_path

FAMILY_PREFIX = "figreel "


@cache
def register_fonts(files: tuple[Path, ...]) -> list[str]:
    """Make font files known to matplotlib, and return the family names to ask for."""
    # Family names of their own keep an installed font of the same name from standing in for the
    # files, and keep the files from showing up in anyone else's figure.
    families = []
    tag = zlib.crc32(repr(files).encode())
    for file in files:
        try:
            entry = font_manager.ttfFontProperty(FT2Font(str(file)))
        except (OSError, RuntimeError) as error:
            raise UsageError(f"Cannot read the font {short_path(file)}: {error}") from None
        families.append(f"{FAMILY_PREFIX}{entry.name} {tag}")
        font_manager.fontManager.ttflist.append(dataclasses.replace(entry, name=families[-1]))
    return list(dict.fromkeys(families))
