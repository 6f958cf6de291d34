"""The textbook loop, over several kinds of learner."""

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.datasets import make_friedman1
from sklearn.ensemble import BaggingRegressor
from sklearn.linear_model import LinearRegression, LogisticRegression, RidgeClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from forest_core import InputError, bag
from forest_core.model.bagging import combine

X, Y = make_friedman1(60, 5, noise=1, random_state=0)
LABELS = np.array(["a rare one", *np.where(Y[1:] > 14, "high", "low")])


@pytest.mark.parametrize(("n_draws", "replace"), [(None, True), (150, True), (30, False)])
def test_each_member_is_the_learner_fitted_to_its_inbag_counts(n_draws, replace):
    bagged = bag(LinearRegression(), X, Y, n_members=4, n_draws=n_draws, replace=replace)
    assert (bagged.inbag_counts_.sum(axis=1) == (n_draws or 60)).all()
    assert (bagged.inbag_counts_.max() > 1) == replace
    expected = [LinearRegression().fit(X, Y, counts).predict(X) for counts in bagged.inbag_counts_]
    np.testing.assert_allclose(bagged.member_predictions(X), expected)
    np.testing.assert_allclose(bagged.predict(X), np.mean(expected, axis=0))


def test_a_member_depends_only_on_the_seed_and_its_number():
    learner = make_pipeline(StandardScaler(), DecisionTreeRegressor(max_features=1))
    whole = bag(learner, X, Y, n_members=5, seed=3).member_predictions(X)
    part = bag(learner, X, Y, n_members=2, seed=3, first_member=3).member_predictions(X)
    other = bag(learner, X, Y, n_members=5, seed=4).member_predictions(X)
    np.testing.assert_array_equal(whole[3:], part)
    assert len(np.unique([*whole, *other], axis=0)) == 10


def test_members_have_randomness_of_their_own_and_the_learner_is_untouched():
    learner = DecisionTreeRegressor(max_features=1, max_depth=3, random_state=0)
    predictions = bag(learner, X, Y, n_members=5, replace=False).member_predictions(X)
    assert len(np.unique(predictions.round(8), axis=0)) == 5
    assert learner.random_state == 0 and not hasattr(learner, "tree_")


@pytest.mark.parametrize(
    "learner", [DecisionTreeClassifier(), LogisticRegression(), RidgeClassifier(), KNeighborsClassifier(1)]
)
def test_a_resample_may_miss_a_class_or_hold_only_one(learner):
    bagged = bag(learner, X, LABELS, n_members=20, n_draws=3)
    seen = bagged.inbag_counts_ @ (LABELS[:, None] == bagged.classes_) > 0
    assert {1, 2} <= set(seen.sum(axis=1))
    predictions = bagged.member_predictions(X)
    np.testing.assert_allclose(predictions.sum(axis=2), 1)
    assert not predictions.max(axis=1)[~seen].any()
    assert set(bagged.predict(X, voting="hard")) <= set(LABELS)


def test_new_rows_must_have_the_columns_that_were_fitted():
    table = pd.DataFrame(X, columns=list("abcde"))
    bagged = bag(LinearRegression(), table, Y, n_members=2)
    for same in (X, pd.DataFrame(X)):
        np.testing.assert_allclose(bagged.predict(same), bagged.predict(table))
    for other in (table[list("bacde")], table.rename(columns={"a": "z"}), table[list("abcd")]):
        with pytest.raises(InputError, match="same order"):
            bagged.predict(other)


def test_one_sure_member_sways_a_soft_vote_but_not_a_hard_one():
    predictions = np.array([[[0.6, 0.4]], [[0.6, 0.4]], [[0.0, 1.0]]])
    np.testing.assert_allclose(combine(predictions, "soft"), [[0.4, 0.6]])
    np.testing.assert_allclose(combine(predictions, "hard"), [[2 / 3, 1 / 3]])


def test_bagged_trees_predict_what_scikit_learns_do():
    points, _ = make_friedman1(300, 5, random_state=1)
    members = bag(DecisionTreeRegressor(), X, Y).member_predictions(points)
    theirs = BaggingRegressor(n_estimators=100, random_state=0).fit(X, Y).predict(points)
    # Two independent means of 100 members differ by twice the variance of one.
    assert np.mean((members.mean(axis=0) - theirs) ** 2) < 2 * (2 * members.var(axis=0).mean() / 100)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"n_members": 0}, "n_members"),
        ({"n_draws": 0}, "n_draws"),
        ({"n_draws": 61, "replace": False}, "n_draws"),
        ({"seed": -1}, "seed"),
        ({"y": Y[1:]}, "one value a row"),
        ({"y": Y * np.nan}, "NaN"),
        ({"X": X[:0], "y": Y[:0]}, "rows by features"),
    ],
)
def test_bad_arguments_are_named(changes, message):
    with pytest.raises(InputError, match=message):
        bag(LinearRegression(), **{"X": X, "y": Y, **changes})


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("y", [Y, LABELS], ids=["numbers", "classes"])
def test_a_pipeline_may_pick_its_columns_by_name_and_by_type(y):
    table = pd.DataFrame(X, columns=list("abcde"), index=[7] * 60).assign(soil=["clay", "sand"] * 30)
    columns = make_column_transformer(
        (OneHotEncoder(), ["soil"]), ("passthrough", make_column_selector(dtype_include="number"))
    )
    learner = LinearRegression() if y is Y else KNeighborsClassifier(1)
    named = bag(make_pipeline(columns, learner), table, pd.Series(y), n_members=4)
    by_hand = np.column_stack([np.tile(np.eye(2), (30, 1)), X])
    expected = bag(learner, by_hand, y, n_members=4).member_predictions(by_hand)
    np.testing.assert_allclose(named.member_predictions(table), expected)


def test_columns_may_be_partly_named():
    table = pd.DataFrame(X, columns=["a", 1, 2, 3, 4])
    np.testing.assert_allclose(*(bag(LinearRegression(), rows, Y).predict(rows) for rows in (table, X)))
