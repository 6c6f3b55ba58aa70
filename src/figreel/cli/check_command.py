"""Commands that take the names of decks, as well as those of scenes."""

from collections.abc import Callable, Iterable, Sequence

import click

from figreel.cli.scene_command import Count, SceneCommand
from figreel.errors import FigreelError
from figreel.project.config import Config
from figreel.project.loading import Project
from figreel.rendering.targets import Target

DECK_PREFIX = "decks."


def deck_named(config: Config, name: str) -> str | None:
    """The deck that a name stands for. A scene of that name wins, but never over `decks.NAME`."""
    deck = name.removeprefix(DECK_PREFIX)
    if deck not in config.decks or name in {"all", *Project(config.root).scene_names()}:
        return None
    return deck


class CheckCommand(SceneCommand):
    """`approve`, `check` or `lint`. The callback runs even if no scene could be loaded."""

    def __init__(
        self,
        callback: Callable[..., int],
        options: Iterable[str],
        extras: Sequence[click.Option] = (),
        *,
        count: Count = Count.ANY,
    ) -> None:
        super().__init__(callback, options, extras, count=count, shows_errors=True)
        self._load_errors: list[FigreelError] = []

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.NoSuchOption:
            if self._load_errors:  # the flag may belong to the scene that failed to load
                raise self._load_errors[0] from None
            raise

    def _resolve(
        self, config: Config, names: Sequence[str]
    ) -> tuple[list[Target], list[FigreelError]]:
        """Decks are left out. They stay in `Request.names`."""
        scenes = [name for name in names if deck_named(config, name) is None]
        targets, broken = super()._resolve(config, scenes) if scenes or not names else ([], [])
        self._load_errors = [] if targets else broken
        return targets, broken
