"""The textbook bagging loop: draw rows, fit a copy of the learner, then average or vote."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, clone, is_classifier
from sklearn.dummy import DummyClassifier

from forest_core.arrays import Floats, Ints
from forest_core.errors import InputError
from forest_core.model import checks


def draw_rows(n_rows: int, n_draws: int, replace: bool, rng: np.random.Generator) -> Ints:
    """Choose the rows for one member. With replacement some come twice, and some not at all."""
    if replace:
        return rng.integers(n_rows, size=n_draws)
    return rng.permutation(n_rows)[:n_draws]


def take_rows(X: Any, rows: Ints) -> Any:
    """A DataFrame stays one, since a pipeline may pick its columns by name."""
    return X.iloc[rows] if hasattr(X, "iloc") else X[rows]


def fresh_copy(learner: BaseEstimator, rng: np.random.Generator) -> Any:
    """The same learner, unfitted, with randomness of its own."""
    copy = clone(learner)
    seeds = {name: int(rng.integers(2**32)) for name in copy.get_params() if name.endswith("random_state")}
    return copy.set_params(**seeds)


def fit_member(learner: BaseEstimator, X: Any, y: NDArray, rng: np.random.Generator) -> Any:
    """Fit a fresh copy of the learner to one resample."""
    if is_classifier(learner) and len(np.unique(y)) == 1:
        return DummyClassifier().fit(X, y)  # some learners refuse a resample that holds one class
    return fresh_copy(learner, rng).fit(X, y)


def aligned_prediction(member: Any, X: Any, classes: NDArray | None) -> Floats:
    """One member's prediction, with a column for every class, even one that its resample missed."""
    if classes is None:
        return member.predict(X)
    if not hasattr(member, "predict_proba"):
        return (member.predict(X)[:, None] == classes).astype(float)
    probabilities = np.zeros((X.shape[0], len(classes)))
    probabilities[:, np.searchsorted(classes, member.classes_)] = member.predict_proba(X)
    return probabilities


def combine(predictions: Floats, voting: str = "soft") -> Floats:
    """Average over the members. In a hard vote, each first gives all its weight to its top class."""
    if voting == "hard" and predictions.ndim == 3:
        predictions = np.eye(predictions.shape[2])[predictions.argmax(axis=2)]
    return predictions.mean(axis=0)


def bag(
    learner: BaseEstimator,
    X: ArrayLike,
    y: ArrayLike,
    *,
    n_members: int = 100,
    n_draws: int | None = None,
    replace: bool = True,
    seed: int = 0,
    first_member: int = 0,
) -> "Bag":
    """Fit one copy of a scikit-learn estimator to each of n_members resamples of n_draws rows."""
    names, y = _column_names(X), np.asarray(y)
    table = _as_table(X, names)
    n_draws = _checked_draws(table, y, n_draws, replace)
    members, inbag_counts = [], []
    for b in _checked_members(n_members, first_member, seed):
        row_rng, learner_rng = np.random.default_rng([b, seed]).spawn(2)
        rows = draw_rows(len(y), n_draws, replace, row_rng)
        members.append(fit_member(learner, take_rows(table, rows), y[rows], learner_rng))
        inbag_counts.append(np.bincount(rows, minlength=len(y)))
    classes = np.unique(y) if is_classifier(learner) else None
    return Bag(members, np.array(inbag_counts), classes, names, clone(learner), replace)


@dataclass(frozen=True, eq=False)
class Bag:
    """The fitted members of a bagged ensemble."""

    members_: list[Any]
    inbag_counts_: Ints  # (members, rows)
    classes_: NDArray | None  # None in regression
    feature_names_in_: list[str] | None  # None unless the columns had names
    learner: BaseEstimator
    replace: bool

    def member_predictions(self, X: ArrayLike) -> Floats:
        """(members, points), with a last axis of classes for a classifier."""
        points = _as_table(X, self.feature_names_in_)
        return np.array([aligned_prediction(member, points, self.classes_) for member in self.members_])

    def predict(self, X: ArrayLike, voting: str = "soft") -> NDArray:
        """The members' mean, or the class that wins their vote."""
        combined = combine(self.member_predictions(X), checks.one_of("voting", voting, "soft", "hard"))
        return combined if self.classes_ is None else self.classes_[combined.argmax(axis=1)]


def _column_names(X: Any) -> list[str] | None:
    """A DataFrame's column names. As in scikit-learn, columns that are only numbered have none."""
    names = list(getattr(X, "columns", ()))
    return names if any(isinstance(name, str) for name in names) else None


def _as_table(X: Any, names: list[str] | None) -> Any:
    """A DataFrame with these names, or an array if there are none."""
    if names is None:
        return np.asarray(X)
    given = _column_names(X)
    if given is None and np.shape(X)[1:] == (len(names),):
        import pandas as pd

        X = pd.DataFrame(np.asarray(X), columns=names)
    elif given != names:
        raise InputError(
            f"X must have the columns that the bag was fitted on, in the same order: {names}, "
            f"not {given or np.shape(X)}."
        )
    return X if all(isinstance(name, str) for name in names) else np.asarray(X)  # scikit-learn refuses a mix


def _checked_draws(X: Any, y: NDArray, n_draws: int | None, replace: bool) -> int:
    if len(X.shape) != 2 or 0 in X.shape or y.shape != (len(X),):
        raise InputError(f"X must be rows by features and y one value a row, not {X.shape} and {y.shape}.")
    if y.dtype.kind == "f":
        checks.finite_numbers("y", y)
    highest = checks.LARGEST_COUNT if checks.flag("replace", replace) else len(X)
    return checks.whole_number("n_draws", len(X) if n_draws is None else n_draws, 1, highest)


def _checked_members(n_members: int, first_member: int, seed: int) -> range:
    checks.whole_number("seed", seed, 0, checks.LARGEST_SEED)
    first = checks.whole_number("first_member", first_member, 0)
    return range(first, first + checks.whole_number("n_members", n_members))
