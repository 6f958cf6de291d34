"""`diagnose`, against scikit-learn's own predictions and scores, and against ρ on truly fresh sets."""

import pickle
from dataclasses import astuple

import numpy as np
import pandas as pd
import pytest
from plotly.graph_objects import Figure
from scipy.sparse import csr_array
from sklearn import ensemble
from sklearn.base import clone, is_classifier
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_wine, make_friedman1
from sklearn.feature_selection import SelectKBest
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, RidgeClassifier
from sklearn.metrics import brier_score_loss
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeRegressor

from forest_core import ForestClassifier, ForestRegressor, InputError, bag, diagnose, prepare
from forest_core.diagnosis import measuring
from forest_core.diagnosis.ensembles import Ensemble
from tests.orchards import clinic, orchard

X, Y = make_friedman1(200, noise=1, random_state=0)
LABELS = np.array(["low", "middle", "high"])[np.digitize(Y, [11, 17])]
MODELS = [
    ForestRegressor(31, max_features=3, oob_score=True),
    ForestClassifier(31, min_samples_leaf=3, oob_score=True),
    ensemble.RandomForestRegressor(31, max_samples=0.5, oob_score=True),
    ensemble.RandomForestClassifier(31, min_samples_leaf=3, oob_score=True),
    ensemble.ExtraTreesRegressor(31, bootstrap=True, oob_score=True),
    ensemble.ExtraTreesClassifier(31, bootstrap=True, min_samples_leaf=3, oob_score=True),
    ensemble.BaggingRegressor(LinearRegression(), 31, max_features=0.5, oob_score=True),
    ensemble.BaggingClassifier(KNeighborsClassifier(7), 31, max_features=6, oob_score=True),
]


def error_rate(shares, is_true):
    leaders = np.isclose(shares, shares.max(axis=1, keepdims=True))
    return 1 - np.mean(leaders[is_true] / leaders.sum(axis=1))


@pytest.fixture
def fits(monkeypatch):
    """Each clone that was fitted, with its rows."""
    found, fit_copy = [], Ensemble._fit_copy

    def recorded(self, X, y, *rest):
        found.append((fit_copy(self, X, y, *rest), X, y))
        return found[-1][0]

    monkeypatch.setattr(Ensemble, "_fit_copy", recorded)
    return found


@pytest.mark.parametrize("model", MODELS, ids=lambda model: type(model).__name__)
def test_the_numbers_are_those_of_the_models_own_predictions(model, fits):
    y = LABELS if is_classifier(model) else Y
    found = diagnose(model, X, y, n_sets=3)
    fitted, train_X, train_y = fits[-1]
    unseen = ~np.isin(X[:, 0], train_X[:, 0])
    assert unseen.sum() == 60 and all(np.isin(rows[:, 0], train_X[:, 0]).all() for _, rows, _ in fits)
    scored = clone(fitted).set_params(oob_score=True).fit(train_X, train_y)
    if is_classifier(model):
        squared = brier_score_loss(y[unseen], fitted.predict_proba(X[unseen]))
        errors = (
            error_rate(scored.oob_decision_function_, train_y[:, None] == fitted.classes_),
            error_rate(fitted.predict_proba(X[unseen]), y[unseen, None] == fitted.classes_),
        )
        vote, member, outvoted, overruled, _ = astuple(found.votes)
        assert vote == pytest.approx(member - outvoted + overruled) and vote < member
    else:
        squared = np.mean((fitted.predict(X[unseen]) - y[unseen]) ** 2)
        errors = (1 - scored.oob_score_) * train_y.var(), squared
        assert found.votes is None
    ensemble_error, member_error, ambiguity = astuple(found.ambiguity)
    assert [ensemble_error, member_error - ambiguity] == pytest.approx([squared] * 2)
    assert (found.out_of_bag.error, found.out_of_bag.test_error) == pytest.approx(errors)
    assert ("Brier score" in str(found)) == is_classifier(model)


def test_the_vote_is_that_of_the_members_labels(fits):
    found = diagnose(ensemble.RandomForestClassifier(15, max_depth=2), X, Y > 14, n_sets=3)
    fitted, train_X, _ = fits[-1]
    unseen = ~np.isin(X[:, 0], train_X[:, 0])
    wrong = np.array([tree.predict(X[unseen]) != (Y > 14)[unseen] for tree in fitted.estimators_])
    assert astuple(found.votes)[:2] == pytest.approx((np.mean(wrong.sum(axis=0) > 7), wrong.mean()))


def test_rho_is_that_of_fresh_sets_and_its_error_covers_it_though_the_model_has_a_seed():
    tables = [make_friedman1(286, noise=1, random_state=seed) for seed in range(12)]
    found = [diagnose(ForestRegressor(25, random_state=0), *table).variance for table in tables]
    rhos = [parts.measured(lambda each: each.rho) for parts in found]
    assert np.mean([rho.value for rho in rhos]) == pytest.approx(0.113, abs=0.015)
    assert sum(abs(rho.value - 0.113) < 3 * rho.standard_error for rho in rhos) >= 11
    assert found[0].bias_squared is None


def test_the_model_is_left_alone_and_only_the_seed_matters():
    unfitted = ensemble.RandomForestRegressor(5, warm_start=True)
    fitted = clone(unfitted).set_params(random_state=7).fit(X[:50], Y[:50])
    before = pickle.dumps(fitted)
    first, same, other = (
        str(diagnose(model, X, Y, seed=seed, n_sets=3))
        for model, seed in [(unfitted, 1), (fitted, 1), (fitted, 2)]
    )
    assert first == same != other
    assert pickle.dumps(fitted) == before and not hasattr(unfitted, "estimators_")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "last", [ForestClassifier(9), ensemble.BaggingClassifier(RidgeClassifier(), 9), None]
)
def test_a_pipeline_gets_its_named_columns_and_their_gaps(last):
    table = orchard(150).set_axis([3] * 150)
    table["girth"] = table["girth"].mask(table["grade"] == 1)
    columns = make_column_transformer((OneHotEncoder(), ["soil"]), (SimpleImputer(), ["girth", "height"]))
    if last is None:
        model = bag(make_pipeline(columns, RidgeClassifier()), table, table["fruit"], n_members=9)
    else:
        model = make_pipeline(columns, "passthrough", make_pipeline(StandardScaler(), last))
    found = diagnose(model, table.drop(columns="fruit"), table["fruit"], n_sets=3)
    assert max(found.out_of_bag.error, found.out_of_bag.test_error) < 0.35 and "9 members" in str(found)


def test_sparse_rows_lists_and_frames_give_the_same_answer():
    model = ensemble.RandomForestRegressor(5, max_depth=2)
    tables = X, X.tolist(), pd.DataFrame(X).add_prefix("x"), csr_array(X).tocoo()
    assert len({str(diagnose(model, table, Y.tolist(), n_sets=3)) for table in tables}) == 1


@pytest.mark.parametrize(
    "model", [ForestClassifier(5), MODELS[3], MODELS[7]], ids=["ours", "forest", "bagging"]
)
def test_a_class_of_one_row_moves_no_other_classes_column(model):
    labels = np.array(["a rare one", *np.where(X[1:, 3] > 0.5, "high", "low")])
    for seed in range(3):
        assert diagnose(model, X, labels, seed=seed, n_sets=3).out_of_bag.test_error < 0.25


NOISE = np.random.default_rng(0).random(1000) < 0.05


@pytest.mark.parametrize(
    ("model", "table", "cause"),
    [
        (ensemble.ExtraTreesRegressor(5), (X, Y), "every member saw every row"),
        (make_pipeline(SelectKBest(k=2), ForestClassifier(5)), (X, LABELS), "learnt from the targets"),
        (ForestClassifier(class_weight="balanced"), (make_friedman1(1000)[0], NOISE), "balanced_subsample"),
        (
            MODELS[3].__class__(class_weight="balanced"),
            (make_friedman1(1000)[0], NOISE),
            "balanced_subsample",
        ),
    ],
)
def test_an_out_of_bag_error_that_would_mislead_is_none_with_the_reason(model, table, cause):
    found = diagnose(model, *table, n_sets=3)
    assert found.out_of_bag is None and cause in str(found) and "out_of_bag" not in found.figures()


@pytest.mark.parametrize("way", ["column", "groups", "copies"])
def test_a_patients_visits_are_held_out_together(way):
    errors = []
    for seed in range(8):
        table = clinic(seed=seed)
        rows, y, groups = table.drop(columns="outcome"), table["outcome"], None
        if way == "groups":
            rows, groups = (getattr(prepare(table, "outcome"), name) for name in ("X", "groups"))
        if way == "copies":
            rows = rows.groupby("patient_id").transform("first").to_numpy()
        found = diagnose(ForestClassifier(15), rows, y, groups=groups, seed=seed, n_sets=3)
        assert found.out_of_bag is None and "held out together" in str(found)
        errors.append(found.votes.vote_error)
    assert np.mean(errors) == pytest.approx(0.5, abs=3 * 0.5 / np.sqrt(24 * 8))


def test_the_groups_that_prepare_found_cannot_be_forgotten():
    data = prepare(clinic(), "outcome")
    for rows in data.X, data.X_with_gaps:
        with pytest.raises(InputError, match=r"'patient_id'. Give groups=data.groups"):
            diagnose(ForestClassifier(), rows, data.y)


def test_the_table_is_short_and_the_figures_show_its_numbers():
    found = diagnose(ForestClassifier(600), *load_wine(return_X_y=True, as_frame=True))
    text, figures = repr(found), found.figures()
    assert len(text.splitlines()) <= 12 and text.encode("cp1252")
    assert f"rho = {found.variance.rho:.3f}" in text
    assert list(figures) == ["ambiguity", "ambiguity_by_members", "votes", "out_of_bag", "variance"]
    assert all(isinstance(each, Figure) and "#00003" not in each.to_json() for each in figures.values())

    def ends(name):
        return {trace.name: trace.y[-1] for trace in figures[name].data if trace.name}

    assert ends("ambiguity")["A"] == pytest.approx(found.ambiguity.ambiguity)
    assert ends("votes")["outvoted"] == pytest.approx(found.votes.outvoted)
    assert ends("out_of_bag")["out of bag"] == pytest.approx(found.out_of_bag.error)
    assert 10 ** figures["out_of_bag"].layout.xaxis.range[1] > 600


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("model", [ForestRegressor(1), ForestRegressor(3, bootstrap=False, max_depth=1)])
def test_one_member_and_identical_members_have_no_ambiguity(model):
    found = diagnose(model, X, Y, n_sets=3)
    assert found.ambiguity.ambiguity == pytest.approx(0) and "nan" not in str(found) and found.figures()


def test_only_long_work_shows_progress(capsys, monkeypatch):
    for seconds, progress, said in (1e9, True, False), (-1, False, False), (-1, True, True):
        monkeypatch.setattr(measuring, "QUIET_SECONDS", seconds)
        diagnose(ForestRegressor(2), X, Y, n_sets=3, progress=progress)
        assert ("2 of 3" in capsys.readouterr().err) == said


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"model": ensemble.GradientBoostingRegressor()}, "boosted: each member is fitted to what"),
        ({"model": ensemble.HistGradientBoostingRegressor()}, "boosted"),
        ({"model": make_pipeline(StandardScaler(), ensemble.AdaBoostRegressor())}, "boosted"),
        ({"model": DecisionTreeRegressor()}, "DecisionTreeRegressor is none of them"),
        ({"model": ensemble.IsolationForest()}, "none of them"),
        ({"model": ForestRegressor}, "none of them"),
        ({"model": GridSearchCV(ForestRegressor(), {})}, "best_estimator_"),
        ({"model": ForestClassifier()}, "continuous"),
        ({"y": LABELS}, "only numbers"),
        ({"y": Y[1:]}, "same rows"),
        ({"y": np.c_[Y, Y]}, "1d array"),
        ({"y": Y * np.nan}, "missing"),
        ({"y": Y * 0}, "varies"),
        ({"X": X * np.nan}, "NaN"),
        ({"X": X[:9], "y": Y[:9]}, "10 rows or groups"),
        ({"X": X[:0], "y": Y[:0]}, "10 rows or groups"),
        ({"groups": Y > 14}, "10 rows or groups"),
        ({"groups": [1, 2]}, "one value for each"),
        ({"seed": -1}, "seed"),
        ({"n_sets": 2}, "n_sets"),
    ],
)
def test_refusals_name_the_cause(changes, cause):
    with pytest.raises(InputError, match=cause):
        diagnose(**{"model": ForestRegressor(2), "X": X, "y": Y} | changes)
