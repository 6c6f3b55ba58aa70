"""Bringing everything that `figreel.toml` lists up to date."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from figreel.build.order import Order, recipe
from figreel.build.stamps import Ledger
from figreel.errors import FigreelError, UsageError, unknown
from figreel.project.config import FILE_NAME, read_config


class Build:
    def __init__(self, root: Path, names: Iterable[str] = ()) -> None:
        self.config, self._ledger = read_config(root), Ledger(root)
        listed = [*self.config.assets, *self.config.decks]
        if not listed:
            raise UsageError(
                f"There is nothing to build: {root} has no {FILE_NAME} with assets or decks."
            )
        self.names = list(names) or listed
        if strange := set(self.names) - set(listed):
            raise unknown("asset or deck", min(strange), listed)

    def stale(self) -> dict[str, str]:
        """The names that are out of date, each with the reason."""
        reasons = {n: self._ledger.why_stale(n, recipe(self.config, n)) for n in self.names}
        return {name: reason for name, reason in reasons.items() if reason}

    def run(
        self, names: list[str], jobs: int | None, force: bool = False
    ) -> Iterator[tuple[str, list[Path] | FigreelError]]:
        """Make these, yielding each as it ends. A failure leaves the others going."""
        if not names:
            return
        # Only now is matplotlib needed.
        from figreel.build.making import make, refuse_shared_outputs
        from figreel.rendering.workers.pool import available_cores, share

        refuse_shared_outputs(self.config)
        listed = {*self.config.assets, *self.config.decks}
        # Decks take longest, so they go first.
        ordered = sorted(names, key=lambda name: name not in self.config.decks)
        jobs_each = 1 if len(names) > 1 else jobs
        orders = [Order(self.config, name, jobs_each, force) for name in ordered]
        for order, outcome in share(make, orders, jobs or available_cores()):
            if isinstance(outcome, FigreelError):
                yield order.name, outcome
            else:
                self._ledger.record(order.name, outcome, listed)
                yield order.name, [self._ledger.path(key) for key in outcome["outputs"]]
