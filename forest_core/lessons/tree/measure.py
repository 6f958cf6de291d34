"""One cut, one tree at every depth, and what a tree does when its rows change."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from forest_core.arrays import Flags, Floats, Ints
from forest_core.data.dataset import Dataset
from forest_core.lab.experiment import Experiment, draws_for
from forest_core.lessons.tree.controls import DEPTH
from forest_core.runtime.cache import cached
from forest_core.runtime.progress import paced
from forest_core.theory.gini import every_cut, split_impurity
from forest_core.theory.losses import loss

DEPTHS = range(DEPTH.low, DEPTH.high + 1)


class Cut(NamedTuple):
    feature: int
    threshold: float
    left: Ints
    """Each class's count among the rows at or below the threshold."""
    right: Ints

    @property
    def impurity(self) -> float:
        return float(split_impurity(self.left, self.right))


def cut_at(data: Dataset, feature: int, threshold: float) -> Cut:
    goes_left = data.train.X[:, feature] <= threshold
    left = np.bincount(data.train.y[goes_left], minlength=data.n_classes)
    right = np.bincount(data.train.y[~goes_left], minlength=data.n_classes)
    return Cut(feature, threshold, left, right)


def best_cut(data: Dataset) -> Cut | None:
    """Of all the cuts on the map's two features, the one with the least impurity."""
    winners = []
    for feature in data.axes:
        thresholds, impurities = every_cut(data.train.X[:, feature], data.train.y, data.n_classes)
        if len(thresholds):
            winners.append(cut_at(data, feature, thresholds[impurities.argmin()]))
    return min(winners, key=lambda cut: cut.impurity, default=None)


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


def spread_and_miss(curves: Floats, truth: Floats) -> tuple[float, float]:
    """Mean squared distances: from the curves (trees, points) to their mean, and from that to the truth."""
    mean = curves.mean(axis=0)
    return float(np.mean((curves - mean) ** 2)), float(np.mean((mean - truth) ** 2))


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
