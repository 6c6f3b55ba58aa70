"""Approve figures under OLD_PYTHON, mutate them under this Python, and count what is caught.

FIGREEL_GALLERY adds matplotlib's gallery. The folder keeps the baselines, trials.jsonl, and a pair
of pictures for each miss and alarm.
"""

import argparse
import json
import logging
import os
import warnings
from collections import Counter
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import matplotlib as mpl
import pytest

from .cases import gallery_cases, library_cases, own_cases
from .trials import Trial, approve_under, trials_of

FAILURES = ("alarm", "missed", "crashed")


def arguments():
    parser = argparse.ArgumentParser(prog="python -m checks.mutation", description=__doc__)
    add = parser.add_argument
    add("folder", type=lambda name: Path(name).resolve())
    add("--seed", type=int, default=77)
    add("--gallery", type=int, default=130, help="how many gallery figures")
    add("--each", type=int, default=4, help="visible mutations for each figure")
    add("--most-seconds", type=float, default=0.5, help="leave out slower gallery scripts")
    add("--prefix", default="", help="only the cases that start so, such as gallery/ticks")
    add("--only", nargs="+", metavar="CASE[:MUTATION]", help="such as own/table:cell_text")
    add("--again", choices=FAILURES, nargs="+", help="only these outcomes of the last whole run")
    add("--keep-baselines", action="store_true", help="do not approve again")
    return parser.parse_args()


def chosen_mutations(options):
    """For each case that was asked for, the names of its mutations."""
    pairs = [name.partition(":")[::2] for name in options.only or []]
    if options.again:
        lines = (options.folder / "trials.jsonl").read_text().splitlines()
        trials = [Trial(*json.loads(line)) for line in lines]
        pairs += [trial[:2] for trial in trials if trial.outcome in options.again]
    return {case: [name for each, name in pairs if each == case and name] for case, _ in pairs}


def run(options):
    folder, chosen = options.folder, chosen_mutations(options)
    is_whole = not options.only and not options.again
    everything = [*own_cases(), *library_cases(), *gallery_cases(options.seed)]
    everything = [case for case in everything if case.startswith(options.prefix)]
    if not options.keep_baselines:
        for baseline in folder.glob("*.zip"):
            baseline.unlink()
    cases = approve_under(
        os.environ["OLD_PYTHON"],
        folder,
        everything if is_whole else list(chosen),
        options.gallery,
        options.most_seconds if is_whole else 60,
    )
    trials = []
    with open(folder / ("trials.jsonl" if is_whole else "again.jsonl"), "w") as log:
        for case in cases:
            only = chosen.get(case)
            try:
                for trial in trials_of(
                    case, folder, options.seed, len(only or []) or options.each, only
                ):
                    trials.append(trial)
                    print(json.dumps(trial), file=log, flush=True)
                    if trial.outcome in FAILURES or options.only:
                        print(
                            f"- {trial.outcome} {case}:{trial.mutation} {trial.details}", flush=True
                        )
            except pytest.skip.Exception as reason:
                print(f"- left out {case}: {reason}")
    return trials


def print_scores(trials):
    print("\n| figures | unchanged and passed | mutations caught | kinds |\n|---|---|---|---|")
    for source in [*dict.fromkeys(trial.case.partition("/")[0] for trial in trials), ""]:
        group = [trial for trial in trials if trial.case.startswith(source)]
        outcomes = Counter(trial.outcome for trial in group)
        mutations = [trial.mutation for trial in group if trial.mutation]
        print(
            f"| {source or 'all'} | {outcomes['passed']} of {len(group) - len(mutations)} "
            f"| {outcomes['caught']} of {len(mutations)} | {len(set(mutations))} |"
        )


if __name__ == "__main__":
    mpl.use("agg")
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)
    options = arguments()
    options.folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch, chdir(scratch):  # scripts save files where they run
        print_scores(run(options))
