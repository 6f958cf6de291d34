"""A vote's error as trees are added, and what bagging does for other models."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from forest_core.arrays import Floats, Ints
from forest_core.data.dataset import Dataset
from forest_core.lab.common import TREES
from forest_core.lab.experiment import Experiment, draws_for
from forest_core.lab.source import Source
from forest_core.lab.views.averaging import curve_points
from forest_core.lessons.bagging.controls import LEARNER
from forest_core.model.maps import Plane
from forest_core.runtime.cache import cached
from forest_core.runtime.progress import paced
from forest_core.theory.learners import fit_and_predict
from forest_core.theory.losses import loss
from forest_core.theory.planes import plane_of

ORDERS = 10
SCORED_ROWS = 1000
MOST_MEMBERS = 20
_LEARNER_TEST_ROWS = 500
_MOST_VALUES = 20_000
_MAP_CELLS = 60


class Growth(NamedTuple):
    sizes: Ints
    runs: Floats
    """(orders, sizes): the test error of the first trees in each order."""
    losses: Floats
    """(sizes, test rows), averaged over the orders."""

    def at(self, size: int) -> Floats:
        return self.losses[self.sizes.searchsorted(size)]


def sizes_up_to(most: int, chosen: int) -> tuple[int, ...]:
    return tuple(sorted({size for size in TREES.stops if size < most} | {chosen, most // 2, most}))


@cached
def growth(forest: Experiment, sizes: tuple[int, ...]) -> Growth:
    """Add the same trees in several orders. Each is as likely as the first, and costs no new trees."""
    test, rng = forest.data.test[:SCORED_ROWS], np.random.default_rng(forest.recipe.seed)
    turns = np.array(
        [np.arange(forest.n_trees), *(rng.permutation(forest.n_trees) for _ in range(ORDERS - 1))]
    )
    has_joined = turns[:, None, :] < np.array(sizes)[:, None]  # (orders, sizes, trees)
    votes, first = np.zeros((ORDERS, len(sizes), len(test), forest.data.n_outputs)), 0
    for block in forest.member_predictions(test.X):
        votes += np.tensordot(has_joined[..., first : first + len(block)], block, 1)
        first += len(block)
    losses = loss(votes, test.y)
    return Growth(np.array(sizes), losses.mean(axis=2), losses.mean(axis=0))


@cached
def closest_votes_first(forest: Experiment) -> Ints:
    """The test rows, by how few votes their winning class gets."""
    return forest.predict(forest.data.test.X).max(axis=1).argsort(kind="stable")


@dataclass(frozen=True)
class LeftmostRows:
    percent: int

    def __call__(self, data: Dataset) -> Dataset:
        leftmost = data.train.X[:, 0].argsort()[: draws_for(data.n_rows, self.percent)]
        return replace(data, train=data.train[np.sort(leftmost)])


def rows_used(data: Dataset) -> int:
    """The textbook loop is slow, so on a large table it fits only the first rows."""
    return min(data.n_rows, max(100, _MOST_VALUES // data.n_features), 1000)


def seconds_per_set(data: Dataset) -> float:
    per_fit = 2e-3 + 5e-7 * rows_used(data) * data.n_features * (1 + data.n_classes / 10)
    return len(LEARNER.options) * MOST_MEMBERS * per_fit


def alone_and_bagged(source: Source, learner: str, n_members: int, fresh_set: int) -> Floats:
    """(2, test rows): the losses of one fit to a whole training set, and of the members' average."""
    alone, *members = (
        _on_test_rows(source, learner, fresh_set, member)
        for member in paced([None, *range(n_members)], "Fitting")
    )
    return loss(np.array([alone, np.mean(members, axis=0)]), source.data.test.y[:_LEARNER_TEST_ROWS])


@cached
def _on_test_rows(source: Source, learner: str, fresh_set: int, member: int | None) -> Floats:
    data = source.data
    train, seed = data.fresh(fresh_set)[: rows_used(data)], source.seed ^ (fresh_set + 1)
    return fit_and_predict(learner, train, data.n_classes, data.test.X[:_LEARNER_TEST_ROWS], member, seed)


def coarse_plane(data: Dataset) -> Plane:
    return plane_of(data, data.axes, _MAP_CELLS)


@cached
def member_picture(source: Source, learner: str, member: int) -> Floats:
    """(points, outputs): at `curve_points` for one feature, or else over `coarse_plane`."""
    data = source.data
    X = curve_points(data) if data.n_features == 1 else coarse_plane(data).points()
    picture = fit_and_predict(learner, data.train[: rows_used(data)], data.n_classes, X, member, source.seed)
    return picture.astype(np.float32) if data.n_classes else picture
