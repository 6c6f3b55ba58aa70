"""What lint finds, and the lines that say so."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from figreel.authoring.waivers import RULES

_MOST_LINES_FOR_A_RULE = 3
_EXAMPLES, _EXAMPLE_LENGTH = 3, 30
_OF_ONE_AND_OF_MANY = {
    "cut-off": ("is cut off", "texts are cut off"),
    "overlap": ("overlaps", "pairs of texts overlap"),
    "on-data": ("sits on data", "texts sit on data"),
    "size": ("is too small", "texts are too small"),
    "contrast": ("has too little contrast", "texts have too little contrast"),
    "glyphs": ("has glyphs missing from the style's fonts", "texts have missing glyphs"),
}


class Fault(NamedTuple):
    """What is wrong in one picture."""

    rule: str
    texts: tuple[str, ...]
    """Two for an overlap, and otherwise one."""
    detail: str = ""
    """What was measured, if anything."""


class Finding(NamedTuple):
    """A fault, and everywhere in a scene that it shows."""

    name: str
    rule: str
    texts: tuple[str, ...]
    detail: str
    positions: tuple[float, ...]
    """Empty for a still."""
    is_mid_move: bool = False
    """Whether it shows only between steps."""

    @property
    def words(self) -> str:
        first, *others = (f'"{text}"' for text in self.texts)
        sentence = " ".join(["text", first, _OF_ONE_AND_OF_MANY[self.rule][0], *others])
        when = " in mid-move" if self.is_mid_move else ""
        detail = f": {self.detail}" if self.detail else ""
        return f"{self.name}{_where(self.positions)}: {sentence}{when}{detail}"


def on_one_line(text: str) -> str:
    """Also without the wrapping that matplotlib gives the labels of a logarithmic axis."""
    return " ".join(re.sub(r"^\$\\mathdefault\{(.*)\}\$$", r"$\1$", text).split())


def grouped_lines(findings: Sequence[Finding]) -> Iterator[str]:
    """A line for each of a scene's findings, but a single line for a rule that has many."""
    for rule in RULES:
        group = [finding for finding in findings if finding.rule == rule]
        if len(group) > _MOST_LINES_FOR_A_RULE:
            yield _summary(group)
        else:
            yield from (finding.words for finding in group)


def _summary(group: list[Finding]) -> str:
    first = group[0]
    positions = list(dict.fromkeys(position for each in group for position in each.positions))
    examples = [" with ".join(map(_shortened, each.texts)) for each in group[:_EXAMPLES]]
    if first.detail:
        examples[0] += f" ({first.detail})"
    when = " in mid-move" if all(each.is_mid_move for each in group) else ""
    claim = f"{len(group)} {_OF_ONE_AND_OF_MANY[first.rule][1]}{when}"
    listed = f"{', '.join(examples)} and {len(group) - _EXAMPLES} more"
    return f"{first.name}{_where(positions)}: {claim}: {listed}"


def _shortened(text: str) -> str:
    return f'"{text}"' if len(text) <= _EXAMPLE_LENGTH else f'"{text[: _EXAMPLE_LENGTH - 3]}..."'


def _where(positions: Sequence[float]) -> str:
    if not positions:
        return ""
    more = f" and {len(positions) - 1} more" if len(positions) > 1 else ""
    return f" at {float(f'{positions[0]:.4g}')}{more}"
