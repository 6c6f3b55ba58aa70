"""Made-up data for the bar race and the cloud of points."""

import numpy as np

TEAMS = np.array([f"team {letter}" for letter in "ABCDEFGHIJKLMN"])
COLORS = np.array([f"C{number}" for number in range(len(TEAMS))])


def scores(weeks):
    return np.random.default_rng(1).gamma(1, 4, (weeks, len(TEAMS))).cumsum(axis=0)


def clouds():
    return np.random.default_rng(1).standard_normal((5, 100_000, 2))
