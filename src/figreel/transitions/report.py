"""What a transition does, in words."""

from typing import NamedTuple

from matplotlib.colors import to_hex

from figreel.marks.state import Group, Panel, Role, State

_LONGEST = 48


class Event(NamedTuple):
    verb: str
    """moves, enters, leaves or cross-fades"""
    what: str


def called(group: Group, state: State) -> str:
    source = group.source
    words = source.label or source.gid or source.name
    if source.role is Role.LABEL:
        words = " ".join(getattr(mark, "text", "") for mark in group.marks).strip()
    if isinstance(words, str) and words:
        words = " ".join(words.split())
        name = f'{source.kind} "{words if len(words) <= _LONGEST else words[: _LONGEST - 1] + "…"}"'
    elif isinstance(words, float):
        name = f"{source.kind} at {words:.4g}"
    else:
        has_color = source.color and source.role is Role.DATA
        name = f"{to_hex(source.color)} {source.kind}" if has_color else source.kind  # type: ignore[arg-type]
    if source.panel is None or len(state.panels) < 2:
        return name
    return f"{name} in {panel_called(source.panel, state)}"


def panel_called(serial: int, state: State) -> str:
    return f"panel {list(state.panels).index(serial) + 1}"


def axis_changes(old: Panel, new: Panel) -> list[str]:
    changes = []
    for letter, first, second in zip("xy", old.scales or (), new.scales or (), strict=False):
        was, now = (
            f"{scale.low:.4g} to {scale.high:.4g}"
            + (f" ({scale.kind})" if first.kind != second.kind else "")
            for scale in (first, second)
        )
        if was != now:
            changes.append(f"{letter} axis, {was} → {now}")
    return changes
