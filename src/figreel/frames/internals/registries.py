"""matplotlib's process-wide tables that have no public way to read them and put them back.

A table that a later matplotlib keeps under another name is left alone.
"""

from collections.abc import MutableMapping
from typing import Any

import matplotlib as mpl
from matplotlib import dates, font_manager, projections, scale


def private_tables() -> dict[str, MutableMapping[Any, Any]]:
    """The tables that were found, by a name of ours. Writing to one changes matplotlib."""
    tables = {
        "colour maps": getattr(mpl.colormaps, "_cmaps", None),
        "colour sequences": getattr(mpl.color_sequences, "_color_sequences", None),
        "scales": getattr(scale, "_scale_mapping", None),
        "scale signatures": getattr(scale, "_scale_has_axis_parameter", None),
        "projections": getattr(projections.projection_registry, "_all_projection_types", None),
    }
    return {name: table for name, table in tables.items() if isinstance(table, dict)}


def date_epoch() -> str | None:
    """Unlike `get_epoch`, this does not fix an epoch that is still open."""
    return getattr(dates, "_epoch", None)


def set_date_epoch(epoch: str | None) -> None:
    if hasattr(dates, "_epoch"):
        vars(dates)["_epoch"] = epoch


def forget_font_searches() -> None:
    search = getattr(font_manager.fontManager, "_findfont_cached", None)
    if search is not None and hasattr(search, "cache_clear"):
        search.cache_clear()
