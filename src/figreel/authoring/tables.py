"""What matplotlib keeps for the whole process besides rc settings: colour names, fonts and more."""

from collections.abc import Mapping, MutableMapping
from contextlib import suppress
from typing import Any

from matplotlib import colors, units
from matplotlib.font_manager import FontEntry, fontManager
from matplotlib.legend import Legend
from matplotlib.textpath import text_to_path

from figreel.authoring.fonts import FAMILY_PREFIX
from figreel.frames.internals import registries

Tables = dict[str, dict[Any, Any]]
"""A copy of every table, by its name."""
Changes = dict[tuple[str, Any], Any]
"""New values by table and key. None stands for a key that is absent."""

DATE_EPOCH = ("single values", "date epoch")
MATH_PARSER = ("single values", "math parser")

_STANDARD_COLORS = {
    **colors.XKCD_COLORS,
    **colors.CSS4_COLORS,
    **colors.TABLEAU_COLORS,
    **colors.BASE_COLORS,
}


def read_tables(earlier: Tables | None = None) -> Tables:
    """Copy every table. Unchanged copies from `earlier` are reused, so they compare quickly."""
    earlier = earlier or {}
    tables = {
        name: earlier[name] if name in earlier and _is_equal(table, earlier[name]) else dict(table)
        for name, table in _dictionaries().items()
    }
    if earlier and list(earlier["fonts"].values()) == fontManager.ttflist:
        tables["fonts"] = earlier["fonts"]
    else:
        tables["fonts"] = {id(entry): entry for entry in fontManager.ttflist}
    tables["single values"] = {
        "date epoch": registries.date_epoch(),
        "math parser": text_to_path.mathtext_parser,
    }
    return tables


def write_changes(changes: Changes) -> None:
    """Apply changes to matplotlib's real tables."""
    dictionaries = _dictionaries()
    for (name, key), value in changes.items():
        if (name, key) == DATE_EPOCH:
            registries.set_date_epoch(value)
        elif (name, key) == MATH_PARSER:
            text_to_path.mathtext_parser = value
        elif name == "fonts":
            others = [entry for entry in fontManager.ttflist if id(entry) != key]
            fontManager.ttflist[:] = others if value is None else [*others, value]
            registries.forget_font_searches()
        elif value is not None:
            dictionaries[name][key] = value
        elif key in dictionaries[name]:
            del dictionaries[name][key]


def changes_between(old: Tables, new: Tables) -> Changes:
    """The changes that turn `old` into `new`, leaving out the fonts of styles."""
    changes: Changes = {}
    for name, table in new.items():
        if not _is_equal(table, old[name]):
            for key in old[name] | table:
                value, former = table.get(key), old[name].get(key)
                is_of_style = _is_font_of_style(value) or _is_font_of_style(former)
                if value is not former and not is_of_style:
                    changes[name, key] = value
    return changes


def standard_colors(tables: Tables) -> Changes:
    """The changes that restore standard colour names, such as "b", that were redefined."""
    named = tables["colours"]
    with suppress(ValueError):  # a colour given as an array
        if _STANDARD_COLORS.items() <= named.items():
            return {}
    return {
        ("colours", name): color
        for name, color in _STANDARD_COLORS.items()
        if named.get(name) is not color
    }


def _dictionaries() -> dict[str, MutableMapping[Any, Any]]:
    return {
        "colours": colors.get_named_colors_mapping(),
        "unit converters": units.registry,
        "legend handlers": Legend.get_default_handler_map(),
        **registries.private_tables(),
    }


def _is_font_of_style(value: object) -> bool:
    """A style's fonts have names of their own, and are registered once for good."""
    return isinstance(value, FontEntry) and value.name.startswith(FAMILY_PREFIX)


def _is_equal(first: Mapping[Any, Any], second: Mapping[Any, Any]) -> bool:
    try:
        return first is second or first == second
    except ValueError:  # a colour given as an array
        return False
