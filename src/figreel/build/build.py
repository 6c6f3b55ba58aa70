"""Bringing everything that `figreel.toml` lists up to date."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from figreel.build.stamps import BuildRecord
from figreel.build.task import Task, recipe
from figreel.errors import FigreelError, UsageError, unknown
from figreel.project.config import FILE_NAME, read_config


class Build:
    """The named assets and decks of the project at `root`, or all of them."""

    def __init__(self, root: Path, names: Iterable[str] = ()) -> None:
        self.config, self._record = read_config(root), BuildRecord(root)
        listed = [*self.config.assets, *self.config.decks]
        if not listed:
            raise UsageError(
                f"There is nothing to build: {root} has no {FILE_NAME} with assets or decks."
            )
        self.names = list(names) or listed
        if unlisted := set(self.names) - set(listed):
            raise unknown("asset or deck", min(unlisted), listed)

    def stale(self) -> dict[str, str]:
        """The names that are out of date, each with the reason."""
        reasons = {n: self._record.why_stale(n, recipe(self.config, n)) for n in self.names}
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
        tasks = [Task(self.config, name, jobs_each, force) for name in ordered]
        for task, outcome in share(make, tasks, jobs or available_cores()):
            if isinstance(outcome, FigreelError):
                yield task.name, outcome
            else:
                self._record.save_stamp(task.name, outcome, listed)
                yield task.name, [self._record.path(key) for key in outcome["outputs"]]
