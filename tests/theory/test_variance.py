"""ρ, σ² and bias²: against pairwise covariances, a model whose answers are known, and a plain jackknife."""

from itertools import permutations

import numpy as np
import pytest
from sklearn.datasets import make_friedman1

from forest_core import ForestClassifier, ForestRegressor, InputError, variance_decomposition
from forest_core.theory.losses import standard_error
from forest_core.theory.variance import measured_variance, variance_of_average

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

QUANTITIES = ("floor", "tree_variance", "rho", "bias_squared")


def trees(seed, shape=(7, 4, 5), shared=1.0, own=2.0, bias=0.5):
    """Predictions of a truth of zero: a bias, a part shared within each training set, and each tree's own."""
    rng = np.random.default_rng(seed)
    return bias + shared * rng.normal(size=(shape[0], 1, *shape[2:])) + own * rng.normal(size=shape)


def read(parts):
    return np.array([*(getattr(parts, name) for name in QUANTITIES), parts.ensemble_variance(10)])


@pytest.mark.parametrize("seed", range(5))
def test_the_floor_is_the_covariance_of_two_trees_and_bias_squared_the_product_of_two_misses(seed):
    predictions, truth = trees(seed), np.linspace(-1, 1, 5)
    found = variance_decomposition(predictions, truth)
    covariances = np.array([np.cov(predictions[:, :, point].T) for point in range(5)])
    floor = covariances[:, ~np.eye(4, dtype=bool)].mean(axis=1)
    within = predictions.var(axis=1, ddof=1).mean(axis=0)
    # Covariances ignore a tree's mean over the sets, which the spread within a set includes.
    floor -= (within - (covariances.trace(axis1=1, axis2=2) / 4 - floor)) / 4
    misses = predictions.mean(axis=1) - truth
    bias_squared = np.mean([first * second for first, second in permutations(misses, 2)], axis=0)

    expected = np.array([floor, floor + within, floor / (floor + within), bias_squared, floor + within / 10])
    assert read(found.pointwise) == pytest.approx(expected)
    averages = expected.mean(axis=1)
    averages[2] = averages[0] / averages[1]
    assert read(found) == pytest.approx(averages)


def test_the_estimates_are_unbiased_even_from_three_sets_of_two_trees():
    found = variance_decomposition(trees(0, (3, 2, 40_000)), np.zeros(40_000)).pointwise
    for estimates, known in (found.floor, 1), (found.tree_variance, 5), (found.bias_squared, 0.25):
        assert abs(estimates.mean() - known) < 4 * standard_error(estimates)
    assert found.floor.min() < 0
    assert found.bias_squared.min() < 0


@pytest.mark.parametrize("shape", [(3, 2, 4), (8, 3, 5), (6, 4, 3, 2)])
def test_standard_errors_are_those_of_leaving_out_each_set(shape):
    predictions, truth, n_sets = trees(1, shape), np.zeros(shape[2:]), shape[0]
    without = [np.delete(predictions, index, axis=0) for index in range(n_sets)]
    replicates = np.array([read(variance_decomposition(rest, truth)) for rest in without])
    expected = np.sqrt((n_sets - 1) / n_sets * np.sum((replicates - replicates.mean(axis=0)) ** 2, axis=0))
    assert read(variance_decomposition(predictions, truth).standard_error) == pytest.approx(expected)


def test_standard_errors_match_the_spread_of_repeated_experiments():
    found = [variance_decomposition(trees(seed, (40, 5, 4)), np.zeros(4)) for seed in range(300)]
    stated = np.sqrt(np.mean([read(each.standard_error) ** 2 for each in found], axis=0))
    assert stated == pytest.approx(np.std([read(each) for each in found], axis=0), rel=0.15)


def test_the_formula_predicts_forests_that_it_never_saw():
    found = variance_decomposition(trees(0, (300, 3, 20)))
    for n_trees in 1, 5, 40:
        measured, error = measured_variance(trees(n_trees, (300, n_trees, 20, 1)).mean(axis=1))
        combined = np.hypot(error, found.standard_error.ensemble_variance(n_trees))
        assert abs(found.ensemble_variance(n_trees) - measured) < 3 * combined


def test_at_its_own_size_the_formula_is_the_measurement():
    predictions = trees(2, (9, 4, 5, 3))
    found = variance_decomposition(predictions)
    expected = found.ensemble_variance(4), found.standard_error.ensemble_variance(4)
    assert measured_variance(predictions.mean(axis=1)) == pytest.approx(expected)
    assert expected[0] == pytest.approx(predictions.mean(axis=1).var(axis=0, ddof=1).sum(axis=1).mean())


def test_ensemble_variance_takes_many_sizes_and_falls_to_the_floor():
    found, sizes = variance_decomposition(trees(3)), [1, 2.5, 100, np.inf]
    curve = found.ensemble_variance(sizes)
    assert curve == pytest.approx(variance_of_average(found.rho, found.tree_variance, sizes))
    assert curve[[0, -1]] == pytest.approx([found.tree_variance, found.floor])
    assert found.pointwise.ensemble_variance(sizes).mean(axis=1) == pytest.approx(curve)
    errors = found.standard_error
    assert errors.ensemble_variance(sizes) == pytest.approx(
        [errors.ensemble_variance(size) for size in sizes]
    )


@pytest.mark.parametrize("rho", [0, 0.3, 1])
def test_the_formula_is_the_variance_of_a_weighted_sum(rho):
    weights = np.random.default_rng(0).dirichlet(np.ones(6))
    covariance = 2.5 * np.where(np.eye(6), 1, rho)
    assert variance_of_average(rho, 2.5, 1 / np.sum(weights**2)) == pytest.approx(
        weights @ covariance @ weights
    )


def test_classes_are_summed_whether_the_truth_holds_numbers_or_rows():
    predictions, codes = trees(4, (6, 3, 5, 3)), np.arange(5) % 3
    one_hot = np.eye(3)[codes]
    summed = sum(read(variance_decomposition(predictions[..., k], one_hot[:, k])) for k in range(3))
    summed[2] = summed[0] / summed[1]
    assert read(variance_decomposition(predictions, one_hot)) == pytest.approx(summed)
    assert read(variance_decomposition(predictions.tolist(), codes)) == pytest.approx(summed)


def test_a_large_offset_changes_nothing():
    plain, shifted = (variance_decomposition(trees(5) + offset, np.full(5, offset)) for offset in (0, 1e8))
    assert read(shifted) == pytest.approx(read(plain), rel=1e-5)
    assert read(shifted.standard_error) == pytest.approx(read(plain.standard_error), rel=1e-5)


def test_there_is_no_bias_without_a_truth():
    found = variance_decomposition(trees(0))
    assert found.bias_squared is found.pointwise.bias_squared is found.standard_error.bias_squared is None


def test_two_sets_give_estimates_but_no_errors():
    found = variance_decomposition(trees(0, (2, 3, 4)), np.zeros(4))
    assert np.isfinite(read(found)).all()
    assert np.isnan(read(found.standard_error)).all()


def test_identical_trees_have_a_correlation_of_one():
    assert variance_decomposition(trees(0, own=0)).rho == pytest.approx(1)


@pytest.mark.parametrize("value", [0, 0.1, 1e6 / 3])
def test_trees_that_never_vary_have_no_correlation(value):
    found = variance_decomposition(np.full((7, 3, 2), value))
    assert found.tree_variance == 0
    assert np.isnan([found.rho, *found.pointwise.rho, found.standard_error.rho]).all()


@pytest.mark.parametrize(
    ("predictions", "truth", "message"),
    [
        (np.zeros((3, 3)), None, r"shape \(training sets, trees, points\)"),
        (np.zeros((1, 3, 3)), None, "at least 2 training sets"),
        (np.zeros((3, 1, 3)), None, "at least 2 trees"),
        (np.zeros((3, 3, 0)), None, "empty"),
        (np.full((3, 3, 3), np.inf), None, "infinity"),
        (np.zeros((3, 3, 3)), [0, 0], "truth must have the shape"),
        (np.zeros((3, 3, 3)), [0, 0, np.nan], "truth contains NaN"),
        (np.zeros((3, 3, 3, 2)), [0.2, 0.5, 0.9], "row of probabilities"),
    ],
)
def test_bad_arguments_are_named(predictions, truth, message):
    with pytest.raises(InputError, match=message):
        variance_decomposition(predictions, truth)


@pytest.mark.parametrize("n_trees", [0, -1, np.nan, [5, 0], None, "many"])
def test_a_forest_has_at_least_one_tree(n_trees):
    with pytest.raises(InputError, match="n_trees"):
        variance_decomposition(trees(0)).ensemble_variance(n_trees)


def real_trees(sets, seeds, classes=False):
    points, found = make_friedman1(200, random_state=10**6)[0], []
    for rows, seed in zip(sets, seeds, strict=True):
        X, y = make_friedman1(150, noise=1, random_state=rows)
        forest, y = (ForestClassifier, y > 14) if classes else (ForestRegressor, y)
        found.append(forest(20, random_state=seed).fit(X, y).member_predictions(points))
    return np.array(found)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("classes", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_a_design_that_cannot_be_right_is_refused_and_a_sound_one_is_not(seed, classes):
    each = range(100 * seed, 100 * seed + 20)
    sound = real_trees(each, each, classes)
    assert variance_decomposition(sound).rho > 0.03
    for predictions, cause in [
        ([sound[0]] * 10, "repeated"),
        (sound[[0, 1, 2, 3, 4, 0]], "repeated"),
        (real_trees([seed] * 20, each, classes), "same training set"),
        (sound.swapaxes(0, 1), "axes"),
    ]:
        with pytest.raises(InputError, match=f"{cause}.*diagnose"):
            variance_decomposition(predictions)


def test_a_rho_of_zero_that_may_be_true_is_given_with_a_warning():
    with pytest.warns(UserWarning, match="same training set"):
        assert variance_decomposition(trees(0, (30, 10, 100), shared=0)).rho == pytest.approx(0, abs=0.01)
