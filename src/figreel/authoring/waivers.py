"""An author's word that something `figreel lint` finds is meant."""

from dataclasses import KW_ONLY, dataclass

from figreel.errors import UsageError, unknown

RULES = ("cut-off", "overlap", "on-data", "size", "contrast", "glyphs")


@dataclass(frozen=True)
class Waiver:
    """Accepts findings of `figreel lint`. Return a list of these from a scene's `lint_waivers`.

    Args:
        rule: "cut-off", "overlap", "on-data", "size", "contrast" or "glyphs".
        reason: Why the figure is right as it is. It must not be empty.
        text: Accept only findings about a text that contains this. By default, all of the rule.

    Example:
        Waiver("contrast", text="DRAFT", reason="A watermark should be faint.")
    """

    rule: str
    _: KW_ONLY
    reason: str
    text: str = ""

    def __post_init__(self) -> None:
        if self.rule not in RULES:
            raise unknown("lint rule", str(self.rule), RULES)
        if not isinstance(self.reason, str) or not self.reason.strip():
            raise UsageError("A waiver needs a reason: say why the figure is right as it is.")
        if not isinstance(self.text, str):
            raise UsageError(f"A waiver's text must be in quotes, not {self.text!r}.")
