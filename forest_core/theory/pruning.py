"""CART's cost-complexity pruning, which Breiman's single trees had and a forest's trees do not.

A price is what one leaf costs, as a share of the training error of a tree with no split: rpart's `cp`.
"""

from collections.abc import Iterator

import numpy as np

from forest_core.arrays import Flags, Floats
from forest_core.data.dataset import Rows
from forest_core.model.recipe import Recipe
from forest_core.model.trees import Tree, grow, rank_rows
from forest_core.theory import nodes
from forest_core.theory.losses import loss

N_FOLDS = 10
PRICES = np.geomspace(0.3, 1e-4, 40)
"""Dearest first, so that ties go to small trees."""


def pruned(tree: Tree, train: Rows, price: float) -> Tree:
    """Of all the smaller trees inside this one, that with the least training error + price × leaves."""
    leaves = cheapest_leaves(tree, nodes.tally(tree, train).losses, np.array([price]))
    return nodes.cut_back(tree, train, leaves[:, 0])


def cheapest_leaves(tree: Tree, losses: Floats, prices: Floats) -> Flags:
    """(nodes, prices): the highest nodes that cost no more as a leaf than with their best branches."""
    as_leaf = losses[:, None] + prices * losses[0]
    least = as_leaf.copy()
    for splits in reversed([*nodes.splits_by_level(tree)]):
        least[splits] = np.minimum(as_leaf[splits], least[tree.left[splits]] + least[tree.right[splits]])
    stops = least == as_leaf
    return stops & nodes.reached(tree, stops)


def total_losses(tree: Tree, train: Rows, prices: Floats, rows: Rows) -> Floats:
    """(prices,): the pruned tree's losses on these rows, added up."""
    tally, (row, node) = nodes.tally(tree, train), nodes.visits(tree, rows.X)
    as_leaves = np.bincount(node, loss(tally.means[node], rows.y[row]), len(tree.feature)).astype(float)
    return as_leaves @ cheapest_leaves(tree, tally.losses, prices)


def fold_losses(train: Rows, n_classes: int, prices: Floats, seed: int) -> Iterator[Floats]:
    """For each tenth of the rows: its total losses under a tree that the other nine grew and pruned."""
    n_rows, n_features = train.X.shape
    ranked, recipe = rank_rows(train.X, train.y, n_classes), Recipe(n_features, n_rows, seed=seed)
    for fold in range(N_FOLDS):
        seen = train.units % N_FOLDS != fold  # The rows come in random order.
        tree = grow(ranked, recipe, range(fold, fold + 1), seen[None].astype(int)).tree(0)
        yield total_losses(tree, train[np.flatnonzero(seen)], prices, train[np.flatnonzero(~seen)])


def cross_validated_tree(train: Rows, n_classes: int, points: Floats, seed: int) -> tuple[Floats, Floats]:
    """What one tree predicts at the points: pruned as far as cross-validation advises, and in full."""
    price = PRICES[np.sum([*fold_losses(train, n_classes, PRICES, seed)], axis=0).argmin()]
    recipe = Recipe(train.X.shape[1], len(train), replace=False, seed=seed)
    full = grow(rank_rows(train.X, train.y, n_classes), recipe, range(N_FOLDS, N_FOLDS + 1))
    return nodes.predict(pruned(full.tree(0), train, price), points), full.total(points)
