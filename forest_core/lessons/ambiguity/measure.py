"""The measurements of the ambiguity lesson."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from forest_core.arrays import Floats
from forest_core.data.dataset import Dataset, Rows
from forest_core.errors import InputError
from forest_core.lab.experiment import Experiment, draws_for
from forest_core.model.maps import Plane
from forest_core.runtime.cache import cached
from forest_core.theory.ambiguity import AmbiguityDecomposition
from forest_core.theory.disagreement import ambiguity_at
from forest_core.theory.losses import squared_length, squared_loss, targets
from forest_core.theory.planes import cell_centres, plane_of

BOOTSTRAP_SIZES = (3, 10, 30, 100, 300)
_MAP_CELLS, _LINE_CELLS = 56, 600


class Pointwise(NamedTuple):
    """E, Ē and A at each of some rows."""

    forest: Floats
    average_tree: Floats
    ambiguity: Floats

    def terms(self, rows: int | slice = slice(None)) -> AmbiguityDecomposition:
        return AmbiguityDecomposition(*(float(each[rows].mean()) for each in self))


def three_squares(misses: Floats) -> Pointwise:
    """E, Ē and A, each from its own definition. A miss is a tree's prediction less the true value."""
    forest_miss = misses.mean(axis=0)  # The first axis runs over the trees.
    return Pointwise(
        forest=squared_length(forest_miss),
        average_tree=squared_length(misses).mean(axis=0),
        ambiguity=squared_length(misses - forest_miss).mean(axis=0),
    )


def misses_at(experiment: Experiment, rows: Rows) -> Floats:
    """(trees, rows, outputs). A leaf's mean of equal values can be off in its last bit, which is no miss."""
    predictions, truth = experiment.all_predictions(rows.X), targets(rows.y, experiment.data.n_outputs)
    return np.where(np.isclose(predictions, truth, rtol=1e-13, atol=0), 0.0, predictions - truth)


@cached
def pointwise(experiment: Experiment) -> Pointwise:
    """At all the test rows, with only a block of trees in memory at a time."""
    test, n_trees = experiment.data.test, experiment.n_trees
    total, errors = np.zeros((len(test), experiment.data.n_outputs)), np.zeros(len(test))

    def scored_blocks() -> Iterator[Floats]:
        """Predicting is the slow part, so one pass serves all three terms."""
        for block in experiment.member_predictions(test.X):
            total[:] += block.sum(axis=0)
            errors[:] += squared_loss(block, test.y).sum(axis=0)
            yield block

    ambiguity = ambiguity_at(scored_blocks())
    return Pointwise(squared_loss(total / n_trees, test.y), errors / n_trees, ambiguity)


def halves(data: Dataset) -> tuple[slice, slice]:
    """The test rows in two parts: one to choose with, and one to score the choice."""
    if len(data.test) < 4:
        raise InputError("This step splits the test rows in two, so it needs a table of at least 12 rows.")
    return slice(len(data.test) // 2), slice(len(data.test) // 2, None)


@cached
def errors_by_half(experiment: Experiment) -> Floats:
    """(2, trees): each tree's squared error on each half of the test rows."""
    test = experiment.data.test
    blocks = (squared_loss(block, test.y) for block in experiment.member_predictions(test.X))
    return np.hstack(
        [[losses[:, half].mean(axis=1) for half in halves(experiment.data)] for losses in blocks]
    )


@cached
def ambiguity_on_line(experiment: Experiment) -> tuple[Floats, Floats]:
    xs = cell_centres(experiment.data, 0, _LINE_CELLS)
    return xs, ambiguity_at(experiment.member_predictions(xs[:, None]))


@cached
def ambiguity_on_plane(experiment: Experiment) -> tuple[Plane, Floats]:
    plane = plane_of(experiment.data, experiment.data.axes, _MAP_CELLS)
    return plane, ambiguity_at(experiment.member_predictions(plane.points())).reshape(_MAP_CELLS, _MAP_CELLS)


def at_each_size(experiment: Experiment) -> list[Experiment]:
    """The forest at several bootstrap sizes, its own among them."""
    data, recipe = experiment.data, experiment.recipe
    draws = {draws_for(data.n_rows, size) for size in BOOTSTRAP_SIZES if recipe.replace or size <= 100}
    return [experiment.but(draws=k) for k in sorted({recipe.draws, *draws})]


def at_each_m(experiment: Experiment) -> list[Experiment]:
    """The forest at several numbers of features per split, its own among them."""
    features = np.rint(np.geomspace(1, experiment.data.n_features, 5)).astype(int).tolist()
    return [experiment.but(max_features=m) for m in sorted({experiment.recipe.max_features, *features})]
