"""One entry of `figreel.toml`, as something to make."""

import json
from typing import Any, NamedTuple

from figreel.project.config import Config


class Task(NamedTuple):
    """One asset or deck to make. Plain data, so that any process can take it."""

    config: Config
    name: str
    jobs: int | None
    force: bool
    """Replace files that were edited, or that figreel did not make."""


def recipe(config: Config, name: str) -> Any:
    """All of `figreel.toml` that bears on one asset or deck, as JSON would hand it back."""
    own = config.assets.get(name) or config.decks[name]
    parts = [own, *(config.assets.get(part) for part in own.get("scenes", ()))]
    # `check` has no effect on the files. A part is None if a deck names a scene, not an asset.
    relevant = [part and {k: v for k, v in part.items() if k != "check"} for part in parts]
    return json.loads(json.dumps(relevant, default=str))
