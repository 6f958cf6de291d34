"""The compiled forest as scikit-learn estimators."""

import warnings
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.metrics import accuracy_score, r2_score
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from forest_core.arrays import Flags, Floats, Ints
from forest_core.errors import InputError
from forest_core.model import checks, parameters, weights
from forest_core.model.blocks import ask_in_blocks, grow_in_blocks
from forest_core.model.checks import input_errors
from forest_core.model.recipe import Recipe
from forest_core.model.resamples import draw_inbag
from forest_core.model.trees import Trees, grow, rank_rows, shares

Metric = Callable[[NDArray, NDArray], Any]  # of the truth and the predictions

UNFAIR_JURY = (
    "The out-of-bag error and score are NaN. The weights keep some rows in nearly every bag, so the rows "
    "that were left out cannot stand for all. Score on test rows, grow more trees or, to balance classes, "
    'use class_weight="balanced_subsample", which leaves the draw alone.'
)


# A dataclass writes the __init__ that scikit-learn asks for: one that stores its arguments and no more.
@dataclass(repr=False, eq=False)
class _Forest(BaseEstimator):
    n_estimators: int = 100
    _: KW_ONLY
    max_features: int | float | str | None = 1.0
    max_samples: int | float | None = None
    bootstrap: bool = True
    max_depth: int | None = None
    min_samples_leaf: int | float = 1
    min_samples_split: int | float = 2
    feature_sampling: str = "split"
    splitter: str = "best"
    oob_score: bool | Metric = False
    n_jobs: int | None = None
    random_state: int | np.random.RandomState | None = None

    def apply(self, X: ArrayLike) -> Ints:
        """(points, trees): each point's leaf. A tree's nodes are numbered depth first, from 0."""
        points = self._points(X)
        leaves = self._ask(lambda some: self.trees_.leaves(points[some]).T, len(points))
        return _depth_first_numbers(self.trees_)[leaves]

    def _recipe(self, n_rows: int, n_features: int, row_weights: Floats | None) -> Recipe:
        bootstrap = checks.flag("bootstrap", self.bootstrap)
        return Recipe(
            max_features=parameters.features_per_split(self.max_features, n_features),
            draws=parameters.rows_per_tree(self.max_samples, n_rows, bootstrap, row_weights),
            replace=bootstrap,
            max_depth=self.max_depth,
            min_samples_leaf=parameters.rows_per_leaf(self.min_samples_leaf, n_rows),
            min_samples_split=parameters.rows_per_split(self.min_samples_split, n_rows),
            per_tree=checks.one_of("feature_sampling", self.feature_sampling, "split", "tree") == "tree",
            random_cuts=checks.one_of("splitter", self.splitter, "best", "random") == "random",
            seed=parameters.seed_from(self.random_state),
        )

    def _training_data(self, X: ArrayLike, y: ArrayLike) -> tuple[Floats, NDArray]:
        with input_errors():
            return validate_data(self, X, y, dtype=np.float64, order="C", ensure_all_finite=False)

    def _points(self, X: ArrayLike) -> Floats:
        check_is_fitted(self, "trees_")
        with input_errors():
            return validate_data(self, X, reset=False, dtype=np.float64, order="C", ensure_all_finite=False)

    def _grow(
        self, X: Floats, y: NDArray, n_classes: int, row_weights: Floats | None, balance_bags: bool = False
    ) -> Flags:
        """Returns the rows to score out of bag.

        Weights are a row's chance of being drawn in a bootstrap, and otherwise its weight in the trees.
        """
        n_trees = checks.whole_number("n_estimators", self.n_estimators)
        training, recipe = rank_rows(X, y, n_classes), self._recipe(len(X), X.shape[1], row_weights)
        wants_score = callable(self.oob_score) or checks.flag("oob_score", self.oob_score)
        if wants_score and not recipe.replace and recipe.draws == len(X):
            raise InputError("oob_score needs rows that are left out. Set bootstrap=True, or max_samples.")

        def grow_members(members: range) -> Trees:
            counts = draw_inbag(len(X), recipe, members, row_weights)
            if balance_bags:
                return grow(training, recipe, members, counts, weights.balancing(counts, y))
            return grow(training, recipe, members, counts, None if recipe.replace else row_weights)

        self.trees_ = grow_in_blocks(grow_members, n_trees, len(X), recipe, parameters.threads(self.n_jobs))
        self.inbag_counts_: Ints = self.trees_.inbag_counts
        self.feature_importances_ = shares(shares(self.trees_.importances).sum(axis=0))
        for left_by_an_earlier_fit in ("oob_score_", "oob_decision_function_"):
            self.__dict__.pop(left_by_an_earlier_fit, None)
        return self._rows_to_score(recipe, y if n_classes else None, row_weights)

    def _rows_to_score(self, recipe: Recipe, codes: Ints | None, row_weights: Floats | None) -> Flags:
        """Those that at least one tree left out, or none if they are no fair sample."""
        judged = self.inbag_counts_.min(axis=0) == 0
        if row_weights is None or judged.all():
            return judged
        left_out = weights.chances_left_out(row_weights, recipe)
        if weights.judged_fairly(left_out, len(self.trees_), codes, row_weights):
            return judged
        if self.oob_score:
            warnings.warn(UNFAIR_JURY, stacklevel=4)
        return np.zeros_like(judged)

    def _ask(self, ask: Callable[[slice], NDArray], n_points: int, axis: int = 0) -> NDArray:
        return ask_in_blocks(ask, n_points, parameters.threads(self.n_jobs), axis)

    def _each(self, X: ArrayLike, hard: bool = False) -> Floats:
        """(trees, points, outputs): each tree's prediction."""
        points = self._points(X)
        return self._ask(lambda some: self.trees_.predict(points[some], hard), len(points), axis=1)

    def _mean(self, X: ArrayLike, hard: bool = False) -> Floats:
        """(points, outputs): the mean over the trees."""
        points = self._points(X)
        return self._ask(lambda some: self.trees_.total(points[some], hard), len(points)) / len(self.trees_)

    def _out_of_bag_mean(self, X: Floats, hard: bool = False) -> Floats:
        """(rows, outputs): each row's mean over the trees that left it out, or NaN if none did."""

        def mean(some: slice) -> Floats:
            counts = np.ascontiguousarray(self.inbag_counts_[:, some])
            total = replace(self.trees_, inbag_counts=counts).out_of_bag_total(X[some], hard)
            jury_sizes = (counts == 0).sum(axis=0)
            return total / np.where(jury_sizes, jury_sizes, np.nan)[:, None]

        return self._ask(mean, len(X))

    def _score_out_of_bag(self, y: NDArray, predicted: NDArray, loss: Metric, score: Metric) -> None:
        self.oob_error_ = float(np.mean(loss(y, predicted))) if len(y) else np.nan
        if self.oob_score:
            score = self.oob_score if callable(self.oob_score) else score
            self.oob_score_ = score(y, predicted) if len(y) else np.nan


@dataclass(repr=False, eq=False, kw_only=True)
class ForestClassifier(ClassifierMixin, _Forest):
    """A random forest of Gini trees, for any number of classes.

    It takes the parameters of `ForestRegressor`, with max_features="sqrt" by default, and two more:

    voting : "soft" averages the trees' class probabilities; "hard" counts each tree's top class.
    class_weight : a dict from class to weight, or "balanced" to give every class the same total. These
        multiply sample_weight. "balanced_subsample" balances the classes within each tree's resample.

    Once fitted it has `classes_` as well. `oob_prediction_` holds class probabilities, (rows, classes),
    and with oob_score so does `oob_decision_function_`. `oob_error_` is an error rate, and `oob_score_`
    an accuracy. A tied vote goes to the class that sorts first.
    """

    max_features: int | float | str | None = "sqrt"
    voting: str = "soft"
    class_weight: dict[Any, float] | str | None = None

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        X, y = self._training_data(X, y)
        classes, codes = encode_labels(y)
        hard, row_weights = self._votes_hard(), weights.from_samples(sample_weight, len(X))
        by_bag = isinstance(self.class_weight, str) and self.class_weight == "balanced_subsample"
        balance_bags = by_bag and checks.flag("bootstrap", self.bootstrap)
        if not balance_bags:
            row_weights = weights.with_classes(row_weights, self.class_weight, classes, codes)
        scored = self._grow(X, codes, len(classes), row_weights, balance_bags)
        self.classes_ = classes
        self.oob_prediction_ = self._out_of_bag_mean(X, hard)
        winners = self.oob_prediction_.argmax(axis=1)
        self._score_out_of_bag(codes[scored], winners[scored], np.not_equal, accuracy_score)
        if self.oob_score:
            self.oob_decision_function_ = self.oob_prediction_
        return self

    def member_predictions(self, X: ArrayLike) -> Floats:
        """(trees, points, classes): each tree's probabilities, or under hard voting its one vote."""
        return self._each(X, self._votes_hard())

    def predict_proba(self, X: ArrayLike) -> Floats:
        """(points, classes): the mean of `member_predictions` over the trees."""
        return self._mean(X, self._votes_hard())

    def predict(self, X: ArrayLike) -> NDArray:
        winners = self.predict_proba(X).argmax(axis=1)
        return self.classes_[winners]

    def _votes_hard(self) -> bool:
        return checks.one_of("voting", self.voting, "soft", "hard") == "hard"


class ForestRegressor(RegressorMixin, _Forest):
    """A random forest of squared-error trees.

    Parameters
    ----------
    n_estimators : the number of trees.
    max_features : the features tried at a split: a count, a share, "sqrt", "log2" or None for all.
    max_samples : the rows drawn for a tree: a count, a share (which may exceed 1.0) or None for n.
    bootstrap : whether rows are drawn with replacement. Without it, at most n can be drawn.
    max_depth : the most splits between a root and a leaf, or None for no limit.
    min_samples_leaf : the fewest distinct rows in a leaf: a count, or a share of the training rows.
    min_samples_split : the fewest distinct rows in a node that is split: a count, or a share.
    feature_sampling : draw the features afresh at each "split", or once for each "tree".
    splitter : try every threshold of a feature for the "best", or one at "random", as extra trees do.
    oob_score : True, or a metric of (y, predictions), to set `oob_score_`.
    n_jobs : the threads that fit and predict, or -1 for every core. It changes no result.
    random_state : an integer fixes every tree, and more trees then extend the same forest.

    Attributes
    ----------
    inbag_counts_ : (trees, rows), how often each tree drew each training row.
    oob_prediction_ : (rows,), each row's mean over the trees that left it out; NaN if none did.
    oob_error_ : the mean squared error over the other rows; NaN if there are none, or if weights keep
        so many rows in every bag that the others cannot stand for all.
    oob_score_ : with oob_score, R² or the given metric over the same rows.
    feature_importances_ : (features,), shares of the fall in impurity; all zero if no tree split.
    """

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        X, y = self._training_data(X, y)
        y = checks.finite_numbers("y", y)
        scored = self._grow(X, y, 0, weights.from_samples(sample_weight, len(X)))
        self.oob_prediction_ = self._out_of_bag_mean(X)[:, 0]
        fitted = self.oob_prediction_[scored]
        self._score_out_of_bag(y[scored], fitted, lambda y, fitted: (y - fitted) ** 2, r2_score)
        return self

    def member_predictions(self, X: ArrayLike) -> Floats:
        """(trees, points): each tree's prediction."""
        return self._each(X)[:, :, 0]

    def predict(self, X: ArrayLike) -> Floats:
        return self._mean(X)[:, 0]


def encode_labels(y: NDArray) -> tuple[NDArray, Ints]:
    """The classes in sorted order, and each row's place among them."""
    try:
        classes, codes = np.unique(y, return_inverse=True)
    except TypeError as error:
        raise InputError("The labels in y must be all text or all numbers, with none missing.") from error
    with input_errors():
        check_classification_targets(y)
    return classes, codes


def _depth_first_numbers(trees: Trees) -> Ints:
    """(leaves,): how many nodes of its own tree were grown before each leaf.

    Splits and leaves are each stored in the order that they were grown, left half first.
    """
    n_leaves = trees.leaf_counts
    parents, sides = np.nonzero(trees.nodes.children < 0)
    splits_before = np.zeros(n_leaves.sum(), np.intp)
    splits_before[~trees.nodes.children[parents, sides]] = parents + 1
    # A leaf on the right comes straight after another leaf, with no split between them.
    nodes_before = np.maximum.accumulate(splits_before) + np.arange(len(splits_before))
    n_nodes = 2 * n_leaves - 1
    return nodes_before - np.repeat(n_nodes.cumsum() - n_nodes, n_leaves)
