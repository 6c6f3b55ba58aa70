import pytest
from support import DATA, ROOT

from figreel import load_scene
from figreel.checks.lint import lint
from figreel.project.loading import Project
from figreel.rendering.options import Options

SCENES = list(Project(ROOT).catalogue().scenes)
NEED_THE_TRUTH = ("bias-variance", "decomposition", "expected-error")


@pytest.mark.parametrize("name", SCENES)
def test_against_the_baseline(figreel_check, name):
    figreel_check(name, name=name)
    assert (ROOT / f"tests/baselines/{name}.zip").stat().st_size < 1_000_000


@pytest.mark.parametrize("name", SCENES)
@pytest.mark.parametrize(
    ("parameters", "options"),
    [
        ({}, {}),
        ({}, {"style": "slides", "size": "720p", "captions": True}),
        ({}, {"style": "dark", "size": "720p"}),
        ({}, {"style": "print", "size": "8.5cm"}),
        ({"seed": 5, "readings": 40, "sigma": 0.5}, {"size": 800}),
        ({"seed": 11, "example": "sensor"}, {"size": "800x800"}),
        ({"seed": 2, "example": "cosine"}, {"style": "slides", "size": "960x540"}),
    ],
    ids=str,
)
def test_lint_finds_nothing(name, parameters, options):
    assert lint(load_scene(name)(**parameters), Options.of(options)) == []


@pytest.mark.parametrize("name", sorted(set(SCENES) - set(NEED_THE_TRUTH)))
def test_lint_finds_nothing_on_measurements(name):
    assert (
        lint(load_scene(name)(data=DATA / "room-clock-times.txt"), Options.of({"size": 800})) == []
    )
