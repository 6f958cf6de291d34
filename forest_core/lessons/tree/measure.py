"""One cut, one tree at every depth and price, and what a tree does when its rows change."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from forest_core.arrays import Flags, Floats, Ints
from forest_core.data.dataset import Dataset
from forest_core.lab.experiment import Experiment, draws_for
from forest_core.lab.views.averaging import curve_points
from forest_core.lessons.tree.controls import DEPTH, LEAF_PRICE
from forest_core.model.trees import Tree
from forest_core.runtime.cache import cached
from forest_core.runtime.progress import paced
from forest_core.theory import nodes, pruning
from forest_core.theory.gini import Criterion, entropy, every_cut, gini, split_impurity
from forest_core.theory.losses import loss
from forest_core.theory.measured import Measured
from forest_core.theory.variance import decompose

DEPTHS = range(DEPTH.low, DEPTH.high + 1)
CRITERIA = {"gini": gini, "entropy": entropy}
MANY_SETS = 400
PRICES = np.arange(LEAF_PRICE.high, LEAF_PRICE.low - 1, -1)
"""Every place of the slider, in thousandths. Dearest first, so that ties go to small trees."""


class Cut(NamedTuple):
    feature: int
    threshold: float
    left: Ints
    """Each class's count among the rows at or below the threshold."""
    right: Ints
    criterion: Criterion

    @property
    def impurity(self) -> float:
        return float(split_impurity(self.left, self.right, self.criterion))


def cut_at(data: Dataset, feature: int, threshold: float, criterion: Criterion = gini) -> Cut:
    goes_left = data.train.X[:, feature] <= threshold
    left = np.bincount(data.train.y[goes_left], minlength=data.n_classes)
    right = np.bincount(data.train.y[~goes_left], minlength=data.n_classes)
    return Cut(feature, threshold, left, right, criterion)


def cut_near(data: Dataset, feature: int, place: int, criterion: Criterion, best: Cut | None) -> Cut:
    """At a whole per cent of the axis. The best cut may lie between two, so the nearer stands for it."""
    ends = data.bounds[feature]
    if best and best.feature == feature and round(np.interp(best.threshold, ends, [0, 100])) == place:
        return best
    return cut_at(data, feature, np.interp(place, [0, 100], ends), criterion)


def best_cut(data: Dataset, criterion: Criterion = gini) -> Cut | None:
    """Of all the cuts on the map's two features, the one with the least impurity."""
    winners = []
    for feature in data.axes:
        thresholds, impurities = every_cut(data.train.X[:, feature], data.train.y, data.n_classes, criterion)
        if len(thresholds):
            winners.append(cut_at(data, feature, thresholds[impurities.argmin()], criterion))
    return min(winners, key=lambda cut: cut.impurity, default=None)


def first_features(tree: Tree, data: Dataset) -> tuple[int, int]:
    """The first two features that a tree asks about. Within a level, splits of more rows come first."""
    order = np.lexsort((-nodes.tally(tree, data.train).n_rows, nodes.depths(tree)))
    asked = [int(feature) for feature in tree.feature[order] if feature >= 0]
    across, up = sorted([*dict.fromkeys([*asked, *data.axes])][:2])
    return across, up


class DepthErrors(NamedTuple):
    training: Floats
    """(depths,)"""
    test_losses: Floats
    """(depths, test rows)"""


@cached
def errors_by_depth(tree: Experiment) -> DepthErrors:
    train, test = tree.train, tree.data.test
    trees = [tree.but(max_depth=depth).grow_once() for depth in paced(DEPTHS, "Growing trees")]
    on_train = loss(np.array([each.total(train.X) for each in trees]), train.y)
    on_test = loss(np.array([each.total(test.X) for each in trees]), test.y)
    return DepthErrors(on_train.mean(axis=1), on_test)


class MeanTree(NamedTuple):
    curve: Floats
    bias_squared: Measured


@cached
def mean_tree(tree: Experiment) -> MeanTree:
    """The mean of many trees, each on fresh rows, and its squared distance from the truth."""
    data, xs = tree.data, curve_points(tree.data)
    assert data.truth is not None
    sets = paced(range(MANY_SETS), "Drawing fresh training sets")
    curves = np.array([tree.on_fresh_set(index).grow_once().total(xs) for index in sets])
    # Even this mean keeps a little of the trees' variance, which is no bias. `decompose` takes it off.
    parts = decompose(curves, np.zeros(curves.shape[:2]), n_trees=1, truth=data.truth(xs))
    assert parts.bias_squared is not None and parts.standard_error.bias_squared is not None
    return MeanTree(
        curves.mean(axis=0)[:, 0], Measured(parts.bias_squared, parts.standard_error.bias_squared)
    )


class PrunedErrors(NamedTuple):
    """An entry for each tree that some price gives, from the smallest tree to the largest."""

    leaves: Ints
    price: Ints
    """The middle one of the prices that give it."""
    training: Floats
    cross_validated: Floats
    test: Floats


@cached
def errors_by_leaves(tree: Experiment) -> PrunedErrors:
    train, test = tree.train, tree.data.test
    largest = pruning.pruned(tree.tree(0).tree(0), train, PRICES.min() / 1000)
    sizes = pruning.cheapest_leaves(largest, nodes.tally(largest, train).losses, PRICES / 1000).sum(axis=0)
    leaves, first, count = np.unique(sizes, return_index=True, return_counts=True)
    middle = np.rint(np.sqrt(PRICES[first] * PRICES[first + count - 1])).astype(int)
    folds = pruning.fold_losses(train, tree.data.n_classes, middle / 1000, tree.recipe.seed)
    held_out = [next(folds) for _ in paced(range(pruning.N_FOLDS), "Cross-validating")]
    seen, unseen = (pruning.total_losses(largest, train, middle / 1000, rows) for rows in (train, test))
    return PrunedErrors(
        leaves, middle, seen / len(train), np.sum(held_out, 0) / len(train), unseen / len(test)
    )


@dataclass(frozen=True)
class WithoutSomeRows:
    percent: int
    choice: int

    def removed(self, n_rows: int) -> Flags:
        """A larger share removes the same rows and more, but never the last one."""
        n_removed = min(draws_for(n_rows, self.percent), n_rows - 1)
        return np.random.default_rng(self.choice).permutation(n_rows) < n_removed

    def __call__(self, data: Dataset) -> Dataset:
        return replace(data, train=data.train[np.flatnonzero(~self.removed(data.n_rows))])
