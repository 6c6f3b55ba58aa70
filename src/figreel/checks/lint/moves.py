"""Text that is cut off between two steps."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

from figreel.authoring.timeline import Cue, Timeline
from figreel.checks.lint.places import Place

_SECONDS_BETWEEN_LOOKS, _LOOKS_IN_A_CLIP = 0.1, 24

Look = tuple[float, list[Place]]
"""A position, and the texts there."""


def moves_of(timeline: Timeline) -> list[list[Cue]]:
    """For each move: its start, the moments to look at on the way, and its end."""
    moving = {step: leg for step, leg in enumerate(timeline.legs) if leg.move}
    seconds = sum(leg.move for leg in moving.values())
    gap = max(_SECONDS_BETWEEN_LOOKS, seconds / _LOOKS_IN_A_CLIP)
    moves = []
    for step, leg in moving.items():
        # Quarters include the middle, where a detour is widest. A sweep's landmarks are eighths.
        unit = 4 if step else 8
        parts = unit * max(round(leg.move / gap / unit), 1)
        moves.append([Cue(leg.position(part / parts), step) for part in range(parts + 1)])
    return moves


def cut_off_on_the_way(looks: Sequence[Look]) -> Iterator[tuple[float, Place]]:
    """`looks` follows one move from its start to its end."""
    tracks: defaultdict[Hashable, list[list[Place]]] = defaultdict(lambda: [[] for _ in looks])
    for index, (_, places) in enumerate(looks):
        for place in places:
            if place.is_shown:
                tracks[place.key][index].append(place)
    for track in tracks.values():
        full_opacity = max(place.opacity for places in track for place in places)
        should_stay_whole = _stays_in_its_axes(track)
        for (position, _), places in zip(looks[1:-1], track[1:-1], strict=True):
            for place in places:
                is_fading = place.opacity < 0.99 * full_opacity
                is_cut = place.is_cut_by_page or (should_stay_whole and place.is_cut_by_axes)
                if is_cut and not is_fading:
                    yield position, place


def _stays_in_its_axes(track: list[list[Place]]) -> bool:
    """A label that slides into or out of its axes has to cross their edge."""
    is_always_shown = len({len(places) for places in track}) == 1
    return is_always_shown and not any(place.is_cut_by_axes for place in track[0] + track[-1])
