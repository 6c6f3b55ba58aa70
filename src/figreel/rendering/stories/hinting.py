"""From the hints that a story gave its artists to what the transitions use."""

from figreel.authoring.motion import HintBook
from figreel.marks.opacity import faded
from figreel.marks.recording import MarkRecorder
from figreel.marks.state import Role, State
from figreel.transitions.hints import NO_HINT, Hint
from figreel.transitions.matching import Hints

_DIMMED = 0.2


def hints_now(book: HintBook, recorder: MarkRecorder, earlier: Hints) -> Hints:
    """By serial number. An artist made of others, such as a legend, passes its hint on to them."""
    hints: dict[int, Hint] = {}
    for artist, hint in list(book.hints.items()):
        if artist in book.origins:
            hint = hint._replace(origin=recorder.serial(book.origins[artist]))
        if artist.figure is not None or artist in book.named:
            hints |= {recorder.serial(part): hint for part in artist.findobj()}
    for part in (part for artist in book.highlighted for part in artist.findobj()):
        serial = recorder.serial(part)
        hints[serial] = hints.get(serial, NO_HINT)._replace(is_highlighted=True)
    # Keys that are drawn anew for each step are then kept once.
    known = {hint.point_keys: hint.point_keys for hint in earlier.values() if hint.point_keys}
    for serial, hint in hints.items():
        if hint.point_keys and known:
            hints[serial] = hint._replace(point_keys=known.get(hint.point_keys, hint.point_keys))
    return hints


def highlighted(hints: Hints) -> set[int]:
    return {serial for serial, hint in hints.items() if hint.is_highlighted}


def with_highlight(state: State, hints: Hints) -> State:
    """The other data are dimmed, and their legend entries. Axes and titles stay as they are."""
    chosen = highlighted(hints)
    if not chosen:
        return state
    sources = [group.source for group in state.groups if group.source.role is Role.DATA]
    chosen_labels = {source.label for source in sources if source.serial in chosen}
    labels = {source.label for source in sources} - chosen_labels - {None}
    groups = []
    for group in state.groups:
        source = group.source
        is_other = source.role is Role.DATA and chosen.isdisjoint((source.serial, source.owner))
        is_its_entry = source.role is Role.LEGEND and source.name in labels
        is_dimmed = is_other or (is_its_entry and source.serial not in chosen)
        groups.append(group._replace(marks=faded(group.marks, _DIMMED)) if is_dimmed else group)
    return state._replace(groups=tuple(groups))
