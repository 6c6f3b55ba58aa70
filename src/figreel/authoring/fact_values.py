"""Facts that are not plain numbers, text or lists: keeping all of a value, or refusing it."""

import re
import sys
from typing import Any

import numpy as np

from figreel.errors import SceneError

_INCOMPLETE = re.compile(r"\.\.\.|…| at 0x[0-9a-fA-F]+")


def from_pandas(value: Any) -> Any:
    """A pandas object as lists and dicts, with its labels. Anything else as it is."""
    pandas: Any = sys.modules.get("pandas")
    if pandas is None:
        return value
    if isinstance(value, pandas.DataFrame):
        rows = value.astype(object).to_numpy().tolist()
        return {"index": list(value.index), "columns": list(value.columns), "values": rows}
    if isinstance(value, pandas.Series):
        return {"name": value.name, "index": list(value.index), "values": list(value)}
    if isinstance(value, pandas.Index | pandas.api.extensions.ExtensionArray):
        return list(value)
    return None if value is pandas.NA or value is pandas.NaT else value


def whole(value: Any, printout: str) -> Any:
    """The printout if it says all about the value, or else the value as an array."""
    is_array = hasattr(value, "__array__")
    if not _INCOMPLETE.search(printout) and (is_array or not getattr(value, "shape", ())):
        return printout
    if is_array:
        return np.asarray(value)
    raise SceneError(
        f"facts holds a {type(value).__name__}, which cannot be stored whole. Give numbers, text, "
        "lists, dicts, arrays or pandas objects instead."
    )
