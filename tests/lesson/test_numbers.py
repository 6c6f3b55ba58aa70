import json
import math

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import KFold, TimeSeriesSplit
from sklearn.preprocessing import PolynomialFeatures
from support import DATA, ROOT, lesson_module

from figreel import UsageError, load_scene

REFERENCE = json.loads((DATA / "numbers.json").read_bytes())
FILIP = ROOT.parent / "shared" / "data" / "nist-filip.csv"


def facts(name, **parameters):
    return load_scene(name)(**parameters).facts()


@pytest.mark.parametrize(
    ("scene", "keys"),
    [
        ("data", "train_x train_y test_x test_y"),
        ("three-degree-fit", "degrees train_rms test_rms"),
        ("degree-sweep", "degrees train_rms test_rms"),
        ("error-curve", "train_rms test_rms"),
        ("bias-variance", "bias2 variance"),
        ("cross-validation", "cv_rms folds"),
        ("choose-degree", "train_rms cv_rms"),
    ],
)
def test_facts_match_the_reference(cli, scene, keys):
    found = json.loads(cli("facts", scene, "--json").out)
    for key in keys.split():
        np.testing.assert_allclose(found[key], REFERENCE[key], rtol=1e-6)
    assert found.get("best_degree", 4) == 4


def test_expected_error_and_its_parts():
    found, parts = facts("expected-error"), facts("decomposition")
    for count, expected in REFERENCE["expected_rms"].items():
        np.testing.assert_allclose(found["expected_rms"][count], expected, rtol=1e-6)
    assert found["best_degree"] == {"20": 4, "80": 9, "320": 10}
    total = np.add(parts["expected_bias2"], parts["expected_variance"]) + parts["noise"]
    np.testing.assert_allclose(np.sqrt(total), REFERENCE["expected_rms"]["20"], rtol=1e-6)


def test_blocked_folds_pick_degree_two():
    found = facts("cross-validation", split="blocked", max_degree=10)
    np.testing.assert_allclose(found["cv_rms"], REFERENCE["cv_rms_blocked_1_to_10"], rtol=1e-6)
    assert found["best_degree"] == 2


def test_the_whole_method():
    found = facts("choose-degree", predict="14:30")
    assert found["prediction"] == pytest.approx(REFERENCE["prediction_at_14.5"], rel=1e-6)
    assert (found["held_out"], found["near_best"], found["extrapolation"]) == (5, [2, 3, 4], False)
    assert [np.argmin(found[name]) + 1 for name in ("aicc", "aic", "bic")] == [4, 15, 15]
    assert found["aicc"][3] == pytest.approx(20 * math.log(0.223146118**2) + 12 + 84 / 13)


def test_the_figure_says_what_to_beware_of():
    note = " ".join(load_scene("choose-degree")(predict=26).figure().get_supxlabel().split())
    for caution in ("extrapolation", "bottom is flat", "leaves out bias and the choice of degree"):
        assert caution in note


def test_the_sweeps_label_shows_only_real_degrees():
    scene = load_scene("degree-sweep")()
    assert scene.timeline.duration == pytest.approx(16)
    labels = [scene.figure(at=at, size=700).axes[0].get_title("left") for at in (3.4, 3.6)]
    assert labels == [
        "degree 3 · training 0.32 K · fresh 0.38 K",
        "degree 4 · training 0.22 K · fresh 0.21 K",
    ]


def test_a_fit_that_leaves_its_panel_says_how_far():
    axes = load_scene("three-degree-fit")().figure().axes
    assert [text.get_text() for ax in axes for text in ax.texts] == ["down to 15.4 °C"]


@pytest.mark.parametrize("split", ["shuffled", "blocked", "forward"])
@pytest.mark.parametrize(("readings", "folds"), [(20, 5), (103, 3), (9000, 7)])
def test_cross_validation_agrees_with_scikit_learn(split, readings, folds):
    scene = load_scene("cross-validation")(readings=readings, folds=folds, split=split)
    x, y = scene.experiment.train
    splits = {
        "shuffled": [(np.setdiff1d(np.arange(readings), held), held) for held in scene.cuts.held],
        "blocked": list(KFold(folds).split(x)),
        "forward": list(TimeSeriesSplit(folds).split(x)),
    }[split]
    for degree, error in enumerate(scene.facts()["cv_rms"][:10], 1):
        misses = []
        for rest, held in splits:
            scaled = (x[:, None] - x[rest].min()) / np.ptp(x[rest]) * 2 - 1
            powers = PolynomialFeatures(degree).fit_transform(scaled)
            model = LinearRegression(tol=1e-14).fit(powers[rest], y[rest])
            misses += list(model.predict(powers[held]) - y[held])
        assert error == pytest.approx(np.sqrt(np.mean(np.square(misses))), rel=1e-6)


@pytest.mark.parametrize("penalty", [1e-8, 1e-3, 10])
def test_ridge_agrees_with_scikit_learn(penalty):
    scene = load_scene("penalty-sweep")()
    x, y = scene.experiment.train
    powers = PolynomialFeatures(15, include_bias=False).fit_transform(x[:, None] / 11.4 - 1)
    hat = Ridge(penalty, solver="svd").fit(powers, np.eye(20)).predict(powers)
    np.testing.assert_allclose(scene.ridge.curve(x, penalty), hat @ y, rtol=1e-9)
    gcv = 20 * np.sum((hat @ y - y) ** 2) / (20 - np.trace(hat)) ** 2
    assert scene.ridge.gcv(penalty) == pytest.approx(gcv, rel=1e-6)


def test_gcv_picks_a_penalty_that_tames_the_fit():
    found = facts("penalty-sweep")
    assert found["best_penalty"] == pytest.approx(found["penalties"][np.argmin(found["gcv"])])
    assert 5 < found["effective_parameters"] < 10


def test_the_interval_covers_the_truth_at_its_stated_rate():
    fitting, rng = lesson_module("_maths.fitting"), np.random.default_rng(3)
    assert [round(fitting.student_95(n), 3) for n in (1, 5, 10**6)] == [12.706, 2.571, 1.96]
    x, hits = np.linspace(0, 1, 9), 0
    for _ in range(1500):
        fits = fitting.Fits.of(x, x**3 - x + 0.3 * rng.standard_normal(9), 3)
        hits += abs(fits.curves([0.6])[2, 0] - (0.6**3 - 0.6)) <= fits.margin([0.6], 3)[0]
    assert hits / 1500 == pytest.approx(0.95, abs=0.015)


@pytest.mark.skipif(not FILIP.is_file(), reason="NIST's Filip data set is not beside the checkout")
def test_nist_filip():
    found = facts("choose-degree", data=FILIP, holdout=0)
    assert 82 * found["train_rms"][9] ** 2 == pytest.approx(0.795851382172941e-3, rel=1e-9)


def test_degree_19_fits_to_round_off():
    assert facts("error-curve", max_degree=19)["train_rms"][-1] < 1e-10


def test_arrays_and_any_function_from_python():
    x = np.linspace(-2, 2, 40)
    exact = facts("choose-degree", data=(x, 1 + x**2))
    assert (exact["best_degree"], exact["held_out"]) == (2, 8)
    assert facts("decomposition", truth=math.exp, span=(0, 1), sigma=0.01)["best_degree"] == 3
    assert facts("data", example="cosine")["readings"] == 30


def test_the_degrees_shrink_to_what_the_readings_support():
    x = np.repeat([1, 2, 3, 4], 10)
    assert facts("choose-degree", data=(x, x + np.sin(np.arange(40))))["degrees"] == [1, 2, 3]
    assert facts("cross-validation", split="forward")["degrees"] == [1, 2, 3, 4]
    with pytest.raises(UsageError, match="too few for 5 shuffled folds"):
        facts("cross-validation", readings=4)
