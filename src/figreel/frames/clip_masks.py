"""Making each call independent of the ones before it.

Agg keeps the mask of its last clip path, and uses it for as long as that path stays. But it cuts
the mask with the clip box and snapping of whichever call came first. Replaying a later call alone
would cut another, so such a call gets an empty stroke before it that cuts the original.
"""

import numpy as np
from matplotlib.path import Path

from figreel.frames.calls import Call
from figreel.frames.frozen import FrozenPen, freeze

_NOTHING = freeze((Path(np.empty((0, 2))), np.eye(3), None))


def with_own_masks(calls: list[Call]) -> list[Call]:
    independent = list(calls)
    first: Call | None = None
    for index, call in enumerate(calls):
        if not call.clip_sources:
            continue
        if first is None or not _share_mask(first, call):
            first = call
        elif _mask_settings(first) != _mask_settings(call):
            stroke = "draw_path", (_cutter(first), *_NOTHING)
            independent[index] = Call((stroke, *call.primitives), call.clip_sources)
    return independent


def _pen(call: Call) -> FrozenPen:
    pen: FrozenPen = call.primitives[0][1][0]
    return pen


def _share_mask(first: Call, later: Call) -> bool:
    pairs = zip(first.clip_sources, later.clip_sources, strict=True)
    return any(a is b for a, b in pairs) and _pen(first).clip_path == _pen(later).clip_path


def _cutter(call: Call) -> FrozenPen:
    is_markers = call.primitives[0][0] == "draw_markers"  # these cut it without their box
    return _pen(call)._replace(clip_box=None) if is_markers else _pen(call)


def _mask_settings(call: Call) -> object:
    return _cutter(call).clip_box, _pen(call).snap
