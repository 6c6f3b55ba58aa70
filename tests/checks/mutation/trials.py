"""Checking each approved figure as it is, and then with one mutation at a time."""

import json
import os
import random
import subprocess
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from figreel.checks import regression
from figreel.rendering.options import Options

from .approving import file_of
from .cases import figure_of, picture_of
from .mutations import MUTATIONS, shown_artists

TESTS = Path(__file__).parents[2]
VISIBLE_LEVELS, VISIBLE_PIXELS = 8, 4
"""A mutation counts if it changes at least this many pixels by at least this many levels."""


class Trial(NamedTuple):
    case: str
    mutation: str
    """Empty for the unchanged figure."""
    outcome: str
    """passed, alarm, caught, missed or crashed."""
    details: str


def approve_under(python, folder, cases, gallery_figures=0, most_seconds=0):
    """Approve in one process of `python`, and give the cases to try."""
    request = {"cases": cases, "gallery_figures": gallery_figures, "most_seconds": most_seconds}
    paths = os.pathsep.join(filter(None, [str(TESTS), os.environ.get("PYTHONPATH")]))
    subprocess.run(
        [python, "-m", "checks.mutation.approving", folder],
        input=json.dumps(request),
        text=True,
        env=os.environ | {"PYTHONPATH": paths, "MPLBACKEND": "agg"},
        check=True,
    )
    return json.loads((folder / "chosen.json").read_text())


def trials_of(case, folder, seed, count, only=None):
    """The unchanged check and, if that passes, up to `count` visible mutations."""
    if not file_of(folder, case, "zip").exists():
        yield Trial(case, "", "crashed", file_of(folder, case, "crashed").read_text())
        return
    with figure_of(case) as figure:
        names = only if only is not None else _mutations_for(figure, f"{seed} {case}")
        unchanged = picture_of(figure)
        outcome, details = _check(figure, case, folder, if_passed="passed", if_failed="alarm")
    yield Trial(case, "", outcome, details)
    if outcome != "passed":
        old = np.array(Image.open(file_of(folder, case, "old.png")))
        _save_side_by_side(old, unchanged, file_of(folder, case, "alarm.png"))
        return
    for name in names[: 3 * count]:
        if trial := _mutated_trial(case, name, folder, seed, unchanged):
            yield trial
            count -= 1
            if not count:
                return


def _mutations_for(figure, seed):
    """The names of those that apply, in a weighted random order."""
    rng, artists = random.Random(seed), shown_artists(figure)
    names = [name for name, each in MUTATIONS.items() if any(map(each.applies_to, artists))]
    return sorted(names, key=lambda name: rng.expovariate(MUTATIONS[name].weight))


def _mutated_trial(case, name, folder, seed, unchanged):
    rng, mutation = random.Random(f"{seed} {case} {name}"), MUTATIONS[name]
    with figure_of(case) as figure:
        artist = rng.choice(list(filter(mutation.applies_to, shown_artists(figure))))
        target = f"{type(artist).__name__} {str(artist)[:60]!r}"
        try:
            mutation.change(artist, rng)
            picture = picture_of(figure)
        except Exception:  # matplotlib does not allow this change to this artist
            return None
        pixels = _changed_pixels(unchanged, picture)
        if pixels < VISIBLE_PIXELS:
            return None
        outcome, details = _check(figure, case, folder, if_passed="missed", if_failed="caught")
    if outcome != "caught":
        _save_side_by_side(unchanged, picture, file_of(folder, case, f"{name}.png"))
    return Trial(case, name, outcome, f"{target}, {pixels} pixels. {details}")


def _check(figure, case, folder, if_passed, if_failed):
    try:
        problems = regression.check(figure, Options(), file_of(folder, case, "zip")).problems
    except Exception as error:
        return "crashed", repr(error)
    words = [problem.partition(": ")[2] for problem in problems[:3]]
    return if_failed if problems else if_passed, " | ".join(words)


def _changed_pixels(before, after):
    if before.shape != after.shape:
        return after.shape[0] * after.shape[1]
    return int((np.abs(before.astype(np.int16) - after) >= VISIBLE_LEVELS).any(axis=2).sum())


def _save_side_by_side(left, right, path):
    both = Image.new("RGBA", (left.shape[1] + right.shape[1], max(len(left), len(right))))
    both.paste(Image.fromarray(left))
    both.paste(Image.fromarray(right), (left.shape[1], 0))
    both.save(path, compress_level=1)
