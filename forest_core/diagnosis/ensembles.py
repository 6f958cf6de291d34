"""Every kind of bagged ensemble, reduced to the two arrays that the theory needs."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn import ensemble as library
from sklearn.base import BaseEstimator, is_classifier
from sklearn.feature_selection import SelectorMixin, VarianceThreshold
from sklearn.pipeline import Pipeline
from sklearn.utils import check_array, get_tags

from forest_core.arrays import Floats, Ints
from forest_core.errors import InputError
from forest_core.model.bagging import Bag, aligned_prediction, bag, fresh_copy
from forest_core.model.estimators import ForestClassifier, ForestRegressor

OURS = ForestClassifier, ForestRegressor, Bag
BAGGING = library.BaggingClassifier, library.BaggingRegressor
FORESTS = (
    *(library.RandomForestClassifier, library.RandomForestRegressor),
    *(library.ExtraTreesClassifier, library.ExtraTreesRegressor),
)


@dataclass(frozen=True)
class Fitted:
    predict: Callable[[Any], Floats]
    """(members, points, outputs), with an output for every class of the whole table."""
    inbag_counts: Callable[[], Ints]


class Ensemble:
    """A model that is never fitted itself. Raises InputError unless it is bagged."""

    def __init__(self, model: Any) -> None:
        self.model, (self.steps, self.last) = model, _unwrapped(model)
        self.name = type(self.last).__name__
        if re.search("Boost|XGB(?!RF)|LGBM", self.name):
            raise InputError(
                f"{self.name} is boosted: each member is fitted to what the others got wrong, and their "
                "sum is the prediction. The theory holds for an average of members that are fitted apart."
            )
        if not isinstance(self.last, (*OURS, *BAGGING, *FORESTS)):
            advice = "Give its best_estimator_." if "SearchCV" in self.name else "bag(model, X, y) makes one."
            raise InputError(
                "diagnose takes a bagged ensemble: a random forest, extra trees, scikit-learn's Bagging or "
                f"the result of bag(). {self.name} is none of them. {advice}"
            )
        if isinstance(self.last, Bag):
            self.n_members, self.is_classifier = len(model.members_), model.classes_ is not None
        else:
            self.n_members, self.is_classifier = self.last.n_estimators, is_classifier(self.last)

    @property
    def steps_see_targets(self) -> bool:
        """Whether a step before the ensemble learns from y, and so knows the rows that are out of bag."""
        parts = [part for step in self.steps for part in (step, *step.get_params().values())]
        return any(
            get_tags(part).target_tags.required or isinstance(part, SelectorMixin)
            for part in parts
            if isinstance(part, BaseEstimator) and not isinstance(part, VarianceThreshold)
        )

    def fit(
        self, X: Any, y: NDArray, classes: NDArray | None, n_members: int, rng: np.random.Generator
    ) -> Fitted:
        steps, last = _unwrapped(self._fit_copy(X, y, n_members, rng))

        def predict(points: Any) -> Floats:
            for step in steps:
                points = step.transform(points)
            found = _member_predictions(last, points)
            if classes is None or len(classes) == len(last.classes_):
                return found.reshape(*found.shape[:2], -1)
            aligned = np.zeros((*found.shape[:2], len(classes)))
            aligned[:, :, np.searchsorted(classes, last.classes_)] = found
            return aligned

        def inbag_counts() -> Ints:
            if isinstance(last, OURS):
                return last.inbag_counts_
            return np.array([np.bincount(rows, minlength=len(y)) for rows in last.estimators_samples_])

        return Fitted(predict, inbag_counts)

    def _fit_copy(self, X: Any, y: NDArray, n_members: int, rng: np.random.Generator) -> Any:
        """Every copy gets new seeds: forests that shared theirs would corrupt ρ."""
        if isinstance(old := self.model, Bag):
            n_draws, seed = max(1, round(old.inbag_counts_.mean() * len(y))), int(rng.integers(2**32))
            return bag(
                old.learner, X, y, n_members=n_members, n_draws=n_draws, replace=old.replace, seed=seed
            )
        copy = fresh_copy(self.model, rng)
        last = _unwrapped(copy)[1]
        last.n_estimators, last.oob_score = n_members, False
        return copy.fit(X, y)


def _unwrapped(model: Any) -> tuple[list[Any], Any]:
    """The steps of any pipelines around a model, and the model."""
    if not isinstance(model, Pipeline):
        return [], model
    inner, last = _unwrapped(model[-1])
    return [step for _, step in model.steps[:-1] if step not in (None, "passthrough")] + inner, last


def _member_predictions(model: Any, X: Any) -> Floats:
    """scikit-learn's members know the classes by number, and Bagging's may have features of their own."""
    if isinstance(model, OURS):
        return model.member_predictions(X)
    if isinstance(model, FORESTS):
        points = check_array(X, dtype=np.float32, accept_sparse="csr", ensure_all_finite=False)
        method = "predict_proba" if is_classifier(model) else "predict"
        return np.array([getattr(tree, method)(points, check_input=False) for tree in model.estimators_])
    points = check_array(X, dtype=None, accept_sparse="csr", ensure_all_finite=False)
    codes = np.arange(model.n_classes_) if is_classifier(model) else None
    members = zip(model.estimators_, model.estimators_features_, strict=True)
    return np.array([aligned_prediction(member, points[:, features], codes) for member, features in members])
