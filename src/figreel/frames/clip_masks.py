"""Making each call independent of the ones before it.

Agg turns a clip path into a mask, and keeps the mask until another clip path comes. The mask also
depends on the clip box and snapping of the first call that used the path. A later call, replayed
alone, would make a different mask. So such a call gets an empty stroke before it, which has the
first call's settings and makes the original mask.
"""

import numpy as np
from matplotlib.path import Path

from figreel.frames.calls import Call
from figreel.frames.frozen import FrozenContext, freeze

_EMPTY_STROKE_ARGUMENTS = freeze((Path(np.empty((0, 2))), np.eye(3), None))


def with_own_masks(calls: list[Call]) -> list[Call]:
    """The same calls, changed so that each paints the same pixels when it is replayed alone."""
    independent = list(calls)
    first: Call | None = None
    for index, call in enumerate(calls):
        if not call.clip_sources:
            continue
        if first is None or not _share_mask(first, call):
            first = call
        elif _mask_settings(first) != _mask_settings(call):
            stroke = "draw_path", (_mask_context(first), *_EMPTY_STROKE_ARGUMENTS)
            independent[index] = Call((stroke, *call.primitives), call.clip_sources)
    return independent


def _context(call: Call) -> FrozenContext:
    _, arguments = call.primitives[0]
    gc: FrozenContext = arguments[0]
    return gc


def _share_mask(first: Call, later: Call) -> bool:
    pairs = zip(first.clip_sources, later.clip_sources, strict=True)
    return any(a is b for a, b in pairs) and _context(first).clip_path == _context(later).clip_path


def _mask_context(call: Call) -> FrozenContext:
    """The graphics context from which this call makes its mask."""
    name, _ = call.primitives[0]
    if name == "draw_markers":  # it makes the mask before it sets its clip box
        return _context(call)._replace(clip_box=None)
    return _context(call)


def _mask_settings(call: Call) -> object:
    return _mask_context(call).clip_box, _context(call).snap
