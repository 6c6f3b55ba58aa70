"""From the hints that a story gave its artists to what the transitions use."""

from figreel.authoring.motion import HintBook
from figreel.marks.opacity import faded
from figreel.marks.recording import MarkRecorder
from figreel.marks.state import Role, State
from figreel.transitions.hints import NO_HINT
from figreel.transitions.matching import Hints

_DIMMED = 0.2


def hints_now(book: HintBook, recorder: MarkRecorder, earlier: Hints) -> Hints:
    """By serial number. An artist made of others, such as a legend, passes its hint on to them."""
    hints = {}
    for artist, hint in list(book.hints.items()):
        if artist in book.origins:
            hint = hint._replace(origin=recorder.serial(book.origins[artist]))
        if artist.figure is not None or artist in book.named:
            hints |= {recorder.serial(part): hint for part in artist.findobj()}
    for serial in _highlighted(book, recorder):
        hints[serial] = hints.get(serial, NO_HINT)._replace(is_highlighted=True)
    # Keys that are drawn anew for each step are then kept once.
    known = {hint.point_keys: hint.point_keys for hint in earlier.values() if hint.point_keys}
    for serial, hint in hints.items():
        if hint.point_keys and known:
            hints[serial] = hint._replace(point_keys=known.get(hint.point_keys, hint.point_keys))
    return hints


def with_highlight(state: State, book: HintBook, recorder: MarkRecorder) -> State:
    """The other data are dimmed, and their legend entries. Axes and titles stay as they are."""
    chosen = _highlighted(book, recorder)
    if not chosen:
        return state
    sources = [group.source for group in state.groups if group.source.role is Role.DATA]
    labels = {s.label for s in sources if s.serial not in chosen} - {
        s.label for s in sources if s.serial in chosen
    }
    groups = []
    for group in state.groups:
        source = group.source
        is_other = source.role is Role.DATA and chosen.isdisjoint((source.serial, source.owner))
        is_its_entry = source.role is Role.LEGEND and source.name in labels - {None}
        is_dimmed = is_other or (is_its_entry and source.serial not in chosen)
        groups.append(group._replace(marks=faded(group.marks, _DIMMED)) if is_dimmed else group)
    return state._replace(groups=tuple(groups))


def _highlighted(book: HintBook, recorder: MarkRecorder) -> set[int]:
    return {recorder.serial(part) for artist in book.highlighted for part in artist.findobj()}
