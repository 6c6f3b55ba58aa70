"""The slides of a deck that `figreel.toml` lists."""

from collections.abc import Mapping
from typing import Any

from figreel.decks.deck import DECK_DEFAULTS
from figreel.project.config import DECK_OPTIONS, Config
from figreel.rendering.targets import Part, Target, checked_options, naming


def listed_parts(config: Config, deck: str, target: Target, given: Mapping[str, Any]) -> list[Part]:
    """One of the deck's `scenes`, as the deck shows it.

    The options `given` come first, then the deck's own, the asset's and those under [defaults].
    """
    options = checked_options(config, "decks", deck, DECK_OPTIONS)
    own = {k: v for k, v in options.items() if config.key_of("decks", deck, k).startswith("decks")}
    # A style under [defaults] was asked for too, which matters to a script.
    if "style" in options and "style" not in target.options:
        own["style"] = options["style"]
    with naming(f"decks.{deck}.scenes"):
        return target.deck_parts({}, {**own, **given}, DECK_DEFAULTS | options)
