"""Our own figures, approved under OLD_PYTHON, pass until something visible changes."""

import os

import pytest
from checks.mutation.cases import own_cases
from checks.mutation.trials import approve_under, trials_of

OLD_PYTHON = os.environ.get("OLD_PYTHON")
MUTATIONS_EACH = 5

pytestmark = [
    pytest.mark.skipif(not OLD_PYTHON, reason="OLD_PYTHON names no Python with matplotlib 3.10"),
    pytest.mark.filterwarnings("ignore"),
]


@pytest.fixture(scope="module")
def baselines(tmp_path_factory):
    folder = tmp_path_factory.mktemp("baselines")
    approve_under(OLD_PYTHON, folder, own_cases())
    return folder


@pytest.mark.parametrize("case", own_cases())
def test_a_figure_passes_unchanged_and_fails_with_each_mutation(case, baselines):
    unchanged, *mutated = trials_of(case, baselines, seed=0, count=MUTATIONS_EACH)
    assert unchanged.outcome == "passed", unchanged.details
    assert [trial for trial in mutated if trial.outcome != "caught"] == []
    assert len(mutated) == MUTATIONS_EACH
