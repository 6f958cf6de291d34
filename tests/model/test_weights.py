"""sample_weight and class_weight mean what they mean in scikit-learn's forests."""

import numpy as np
import pytest
from scipy.stats import chi2_contingency
from sklearn.datasets import make_friedman1
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.class_weight import compute_sample_weight

from forest_core import ForestClassifier, ForestRegressor, InputError

X, Y = make_friedman1(150, 5, noise=1, random_state=0)
X = np.round(X * 2**12) / 2**12  # exact in scikit-learn's float32
LABELS = np.array(["low", "middle", "high"])[np.digitize(Y, [9, 17])]
WEIGHTS = np.random.default_rng(0).exponential(2, 150) * (np.arange(150) % 10 > 0)
CLASS_WEIGHTS = [None, "balanced", "balanced_subsample", {"low": 5, "high": 0.3}, {"middle": 0}]


@pytest.mark.parametrize("class_weight", CLASS_WEIGHTS, ids=str)
def test_a_bootstrap_draws_rows_as_often_as_scikit_learns(class_weight):
    settings = {"max_samples": 4.0, "max_depth": 1, "class_weight": class_weight, "random_state": 0}
    ours = ForestClassifier(20, **settings).fit(X, LABELS, WEIGHTS).inbag_counts_.sum(axis=0)
    forest = RandomForestClassifier(20, **settings).fit(X, LABELS, WEIGHTS)
    theirs = np.bincount(np.concatenate(forest.estimators_samples_), minlength=150)
    assert ours.sum() == theirs.sum() and not ours[WEIGHTS == 0].any()
    assert chi2_contingency(np.array([ours, theirs])[:, ours + theirs > 0]).pvalue > 1e-3


@pytest.mark.parametrize("class_weight", ["balanced", "balanced_subsample", {"low": 5}], ids=str)
def test_after_the_draw_only_balanced_subsample_weighs_rows_within_a_tree(class_weight):
    forest = ForestClassifier(4, class_weight=class_weight, min_samples_leaf=12, random_state=0)
    forest.fit(X[:, 3:4], LABELS, WEIGHTS)
    for counts, predictions in zip(forest.inbag_counts_, forest.member_predictions(X[:, 3:4]), strict=True):
        factors = 1
        if class_weight == "balanced_subsample":
            factors = compute_sample_weight("balanced", LABELS, indices=np.repeat(np.arange(150), counts))
        tree = DecisionTreeClassifier(min_samples_leaf=12).fit(X[:, 3:4], LABELS, counts * factors)
        np.testing.assert_allclose(predictions, tree.predict_proba(X[:, 3:4]), atol=1e-12)


@pytest.mark.parametrize("class_weight", CLASS_WEIGHTS, ids=str)
def test_without_a_bootstrap_the_classifier_is_scikit_learns(class_weight):
    settings = {"bootstrap": False, "max_features": None, "max_depth": 2, "class_weight": class_weight}
    ours, theirs = (
        forest(2, min_samples_leaf=8, random_state=0, **settings).fit(X, LABELS, WEIGHTS)
        for forest in (ForestClassifier, RandomForestClassifier)
    )
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-12)
    np.testing.assert_allclose(ours.feature_importances_, theirs.feature_importances_, atol=1e-12)


@pytest.mark.parametrize("scale", [1, 1e-200, 1e90])
def test_without_a_bootstrap_the_regressor_is_scikit_learns_whatever_the_weights_units(scale):
    settings = {"bootstrap": False, "min_samples_leaf": 8, "random_state": 0}
    ours = ForestRegressor(2, **settings).fit(X, Y, WEIGHTS * scale)
    np.testing.assert_allclose(
        ours.predict(X), RandomForestRegressor(2, **settings).fit(X, Y, WEIGHTS).predict(X)
    )


def test_whole_weights_are_repeated_rows():
    repeats = np.random.default_rng(1).integers(4, size=150)
    forest = ForestRegressor(10, max_samples=0.8, random_state=0)
    weighted = forest.fit(X[:, :1], Y, repeats).predict(X[:, 1:2])
    repeated = forest.fit(X[:, :1].repeat(repeats, axis=0), Y.repeat(repeats)).predict(X[:, 1:2])
    np.testing.assert_allclose(weighted, repeated)


def test_a_subsample_takes_no_row_of_weight_zero():
    counts = ForestRegressor(30, bootstrap=False, max_samples=0.5).fit(X, Y, WEIGHTS).inbag_counts_
    assert (counts.sum(axis=1) == 75).all() and not counts[:, WEIGHTS == 0].any()


@pytest.mark.parametrize(("forest", "y"), [(ForestClassifier, LABELS), (ForestRegressor, Y)])
def test_rows_of_next_to_no_weight_do_not_choose_the_split(forest, y):
    for seed in range(20):
        weights = np.where(np.random.default_rng(seed).random(150) < 0.5, WEIGHTS, 1e-30)
        stump = forest(1, bootstrap=False, max_depth=1, max_features=None, random_state=0)
        with_them = stump.fit(X, y, weights).trees_.importances.sum()
        without = stump.fit(X, y, weights * (weights > 1e-30)).trees_.importances.sum()
        assert with_them == pytest.approx(without, rel=1e-4)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("class_weight", ["balanced", "balanced_subsample"])
def test_balancing_passes_over_a_class_with_no_weight(class_weight):
    forest = ForestClassifier(200, class_weight=class_weight, random_state=0)
    forest.fit(X * 0, LABELS, sample_weight=LABELS != "high")
    np.testing.assert_allclose(forest.predict_proba(X[:1]), [[0, 0.5, 0.5]], atol=0.01)


@pytest.mark.parametrize("weights", [WEIGHTS[1:], -WEIGHTS, 0, WEIGHTS * np.nan, [WEIGHTS], "heavy", 1e308])
def test_bad_sample_weights_are_named(weights):
    with pytest.raises(InputError, match="sample_weight"):
        ForestRegressor(2).fit(X, Y, weights)


@pytest.mark.parametrize(
    "class_weight", ["even", [1, 2, 3], WEIGHTS, {"lwo": 2}, {"low": -1}, {"low": np.nan}, {"low": "2"}]
)
def test_bad_class_weights_are_named(class_weight):
    with pytest.raises(InputError, match="class_weight"):
        ForestClassifier(2, class_weight=class_weight).fit(X, LABELS)


def noise(share, seed, n=1000):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(n, 4)), rng.random(n) < share


@pytest.mark.parametrize("share", [0.01, 0.05, 0.1])
def test_rare_rows_that_are_in_every_bag_leave_no_out_of_bag_error(share):
    with pytest.warns(UserWarning, match="balanced_subsample") as caught:
        forest = ForestClassifier(class_weight="balanced", oob_score=True).fit(*noise(share, 0))
    assert np.isnan([forest.oob_error_, forest.oob_score_]).all() and caught[0].filename == __file__


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("class_weight", "share"), [("balanced_subsample", 0.05), ("balanced", 0.25), ({True: 2}, 0.05)], ids=str
)
def test_an_out_of_bag_error_that_is_given_is_the_test_error(class_weight, share, seed):
    forest = ForestClassifier(class_weight=class_weight, oob_score=True, random_state=seed)
    forest.fit(*noise(share, seed))
    error = 1 - forest.score(*noise(share, 10 + seed, 20_000))
    assert forest.oob_error_ == pytest.approx(error, abs=3 * np.sqrt(error * (1 - error) / 1000))


@pytest.mark.filterwarnings("error")
def test_heavy_rows_count_as_a_rare_class_does_and_equal_weights_change_nothing():
    assert np.isnan(ForestRegressor().fit(X, Y, np.where(Y > 22, 50, 1)).oob_error_)
    assert np.isnan(ForestRegressor(bootstrap=False).fit(X, Y, WEIGHTS).oob_error_)
    for seed in range(10):
        forest = ForestClassifier(2, oob_score=True, random_state=seed)
        assert forest.fit(X, LABELS, np.ones(150)).oob_error_ == forest.fit(X, LABELS).oob_error_


@pytest.mark.parametrize(("n_rows", "total"), [(8, 1), (150, 1), (150, 10), (3000, 100)])
def test_weights_that_would_starve_the_trees_are_refused(n_rows, total):
    rows, y = make_friedman1(n_rows, random_state=0)
    weights = np.full(n_rows, total / n_rows)
    with pytest.raises(InputError, match=f"weights sum to only {total},.*max_samples={int(0.8 * n_rows)}"):
        ForestRegressor(2, max_samples=0.8).fit(rows, y, weights)
    for max_samples, draws in (None, n_rows), (6, 6):
        assert ForestRegressor(1, max_samples=max_samples).fit(rows, y, weights).inbag_counts_.sum() == draws


def test_light_weights_and_small_shares_keep_their_meaning():
    for share, weight, draws in (0.8, 0.25, 30), (0.01, 1, 1):
        assert ForestRegressor(1, max_samples=share).fit(X, Y, weight).inbag_counts_.sum() == draws


@pytest.mark.parametrize("class_weight", [{"1": 3, "2": 1}, {"1": 3}, {1: 3}, {"1": 3, "2": 1, "3": 9}])
def test_classes_may_be_named_by_digits(class_weight):
    labels = np.where(Y > 14, "1", "2")
    by_class = ForestClassifier(3, class_weight=class_weight, random_state=0).fit(X, labels)
    by_row = ForestClassifier(3, random_state=0).fit(X, labels, np.where(labels == "1", 3, 1))
    np.testing.assert_array_equal(by_class.inbag_counts_, by_row.inbag_counts_)
