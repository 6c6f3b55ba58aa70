"""When things leave, move and enter within one move."""

from typing import NamedTuple

from figreel.marks.state import Source
from figreel.transitions.pacing import WHOLE, Window

_LEAVING, _MOVING, _ENTERING = 0.3, 0.45, 0.45
_OVERLAP = 0.06


class Schedule(NamedTuple):
    leave: Window = WHOLE
    move: Window = WHOLE
    enter: Window = WHOLE


def schedule(
    panels_leave: bool, panels_move: bool, panels_enter: bool, data_are_replaced: bool
) -> Schedule:
    """Panels take turns, so that none lies over another. Within a panel all happens at once."""
    if panels_leave and panels_enter and not panels_move:  # or the page would go blank
        return Schedule(Window(0.1, 0.8), WHOLE, Window(0.2, 0.9))
    if panels_leave + panels_move + panels_enter < 2:
        return Schedule(Window(0, 0.6), WHOLE, Window(0.3, 1)) if data_are_replaced else Schedule()
    leaving = _LEAVING if panels_leave else 0
    entering = _ENTERING if panels_enter else 0
    total = leaving + (_MOVING if panels_move else 0) + entering
    gone, ready = leaving / total, 1 - entering / total
    return Schedule(
        Window(0, gone + _OVERLAP if panels_leave else 0.4),
        Window(gone, ready) if panels_move else WHOLE,
        Window(ready - _OVERLAP if panels_enter else 0.6, 1),
    )


def axis_label_window(old: Source, new: Source) -> Window:
    """A y label makes way before wider tick labels come, and closes up after they have gone."""
    if new.kind != "y axis label" or old.name != new.name or not (old.anchor and new.anchor):
        return WHOLE
    return Window(0, 0.25) if new.anchor[0] < old.anchor[0] else Window(0.75, 1)
