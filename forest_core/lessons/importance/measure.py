"""The experiments of /importance: follow one row, add a column, take one away."""

import numpy as np

from forest_core.arrays import Floats, Ints
from forest_core.charts.digits import SIDE
from forest_core.charts.tree import path_to_leaf
from forest_core.data.decoys import WithBlurredCopy, WithCopy, WithNoise, Without
from forest_core.lab.experiment import Experiment
from forest_core.lab.source import Source
from forest_core.lab.views.importance import columns_of, importances
from forest_core.model.resamples import draw_units
from forest_core.model.trees import grow, rank_rows
from forest_core.runtime.cache import cached
from forest_core.runtime.progress import paced
from forest_core.theory.importance import impurity_importance, permutation_importance
from forest_core.theory.losses import loss

LEVELS = (2, 4, 10, 30, None)
"""How many different values the noise takes. None gives each row its own."""
REGROWN = 5


def by_region(pixels: Floats) -> dict[str, float]:
    """The mean of a picture's side columns, of its top and bottom rows, and of its middle."""
    grid = pixels.reshape(SIDE, SIDE)
    regions = {"sides": grid[:, [0, -1]], "ends": grid[[0, -1], 1:-1], "middle": grid[1:-1, 1:-1]}
    return {name: float(region.mean()) for name, region in regions.items()}


@cached
def questions_asked(forest: Experiment, test_row: int) -> Ints:
    """(trees, features): how often each tree asks about each feature, on this row's way to its leaf."""
    data, asked = forest.data, []
    for trees in forest.blocks():
        for tree in map(trees.tree, range(len(trees))):
            splits = path_to_leaf(tree, data.test.X[test_row])[:-1]
            asked.append(np.bincount(tree.feature[splits], minlength=data.n_features))
    return np.array(asked, np.int16)


def top_column(forest: Experiment) -> int:
    return int(importances(forest).impurity.mean(axis=0).argmax())


def with_decoy(forest: Experiment, kind: str) -> Experiment:
    """The same forest, grown with one more column, which comes last."""
    source = forest.source
    if kind in ("noise", "id"):
        return forest.but(source=source.twisted(WithNoise(2 if kind == "noise" else None, source.seed)))
    features = _features(source, top_column(forest))
    copy = WithCopy(features) if kind == "copy" else WithBlurredCopy(features[0], source.seed)
    return forest.but(source=source.twisted(copy))


def without(forest: Experiment, column: int) -> Experiment:
    source = forest.source.twisted(Without(_features(forest.source, column), first=forest.source.twist))
    return forest.but(source=source, max_features=min(forest.recipe.max_features, source.data.n_features))


def _features(source: Source, column: int) -> tuple[int, ...]:
    return tuple(feature for feature, own in enumerate(columns_of(source).of_feature) if own == column)


@cached
def held_out_losses(forest: Experiment) -> Floats:
    test = forest.data.test
    return loss(forest.predict(test.X), test.y)


def regrown_losses(forest: Experiment) -> Floats:
    """(seeds, test rows). Two forests that differ only in their seed can differ clearly on many rows."""
    seeds = np.random.SeedSequence(forest.recipe.seed).generate_state(REGROWN).tolist()
    return np.array([held_out_losses(forest.but(seed=seed)) for seed in paced(seeds, "Regrowing")])


@cached
def noise_importance(forest: Experiment, levels: int | None) -> Floats:
    """Rows: impurity and permutation importance. Columns: the noise, and the average other column.

    Each fresh set renews the noise and the trees, and keeps the rows: repeated rows would leak out of bag.
    """
    data, groups = forest.data, columns_of(forest.source).of_feature
    train = WithNoise(levels, forest.source.seed, forest.fresh_set or 0)(data).train
    members = range(forest.n_trees)
    counts = draw_units(train.units, forest.recipe, members)
    trees = grow(rank_rows(train.X, train.y, data.n_classes), forest.recipe, members, counts)
    groups = (*groups, max(groups) + 1)
    falls = impurity_importance(trees, groups)
    rises = permutation_importance(trees, train.X, train.y, groups=groups, seed=forest.recipe.seed)
    judged = rises[~np.isnan(rises[:, 0])]
    means = falls.mean(axis=0), judged.mean(axis=0) if len(judged) else rises[0]
    return np.array([(each[-1], each[:-1].mean()) for each in means])
