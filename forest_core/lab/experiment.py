"""A forest as the pages know it. Its trees grow on demand, in blocks that are cached one by one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce
from math import log2
from typing import Any

import numpy as np

from forest_core.arrays import Floats, Ints
from forest_core.data.dataset import Dataset, Rows
from forest_core.lab.source import Source
from forest_core.model.kernel.layout import TrainingSet
from forest_core.model.recipe import Recipe
from forest_core.model.resamples import draw_units, in_units
from forest_core.model.trees import Trees, grow, rank_rows
from forest_core.runtime.cache import Store, cached
from forest_core.runtime.progress import paced
from forest_core.theory.out_of_bag import expected_share

LARGEST_BLOCK = 50
_SECONDS_PER_BLOCK = 0.2
_BYTES_PER_LEAF = 36
_SHARE_FOR_MEASUREMENTS = 0.15
_PREDICTIONS_PER_BLOCK = 1_000_000


def draws_for(n_rows: int, percent: int) -> int:
    """A bootstrap size as a whole number of rows."""
    return max(1, (n_rows * percent + 50) // 100)


@dataclass(frozen=True)
class Experiment:
    source: Source
    recipe: Recipe
    n_trees: int
    hard: bool = False
    fresh_set: int | None = None
    """Grow on this further training set from the population, not on the usual one."""

    @property
    def store(self) -> Store:
        return self.source.store

    @property
    def data(self) -> Dataset:
        return self.source.data

    @property
    def train(self) -> Rows:
        return self.data.train if self.fresh_set is None else self.data.fresh(self.fresh_set)

    def but(self, **changes: Any) -> "Experiment":
        """The same, with some of its own fields or of its recipe's changed."""
        own = {name: changes.pop(name) for name in list(changes) if name in self.__dataclass_fields__}
        own.setdefault("recipe", replace(self.recipe, **changes))
        return replace(self, **own)

    def on(self, source: Source) -> "Experiment":
        """The same forest on more or fewer rows, drawing the same share of them."""
        share = self.recipe.draws / self.data.n_rows
        return self.but(source=source, draws=max(1, round(share * source.data.n_rows)))

    def plain_tree(self) -> "Experiment":
        """One tree that sees every training row once, and may split on any feature."""
        data = self.data
        return self.but(
            n_trees=1, replace=False, draws=data.n_rows, max_features=data.n_features, per_tree=False
        )

    def on_fresh_set(self, index: int) -> "Experiment":
        # Trees that shared their seeds across training sets would corrupt the measured correlation.
        seed = np.random.SeedSequence([self.recipe.seed, index + 1]).generate_state(1)[0]
        return self.but(fresh_set=index, seed=int(seed))

    def blocks(self) -> Iterator[Trees]:
        """The trees, some at a time, with progress shown."""
        size, endless = self._block_size, replace(self, n_trees=0, hard=False)
        for first in paced(range(0, self.n_trees, size), "Growing trees"):
            yield _grow_block(endless, range(first, first + size))[: self.n_trees - first]

    def tree(self, b: int) -> Trees:
        size = self._block_size
        first = b - b % size
        block = _grow_block(replace(self, n_trees=0, hard=False), range(first, first + size))
        return block[b - first : b - first + 1]

    def grow_once(self) -> Trees:
        """All the trees at once and uncached, for a simulation that keeps only a summary of them."""
        return _grow(self, range(self.n_trees))

    def inbag_counts(self) -> Ints:
        """(trees, rows). No tree has to be grown for them."""
        return draw_units(self.train.units, self.recipe, range(self.n_trees))

    @property
    def bag_size(self) -> tuple[int, int]:
        """n and k: how many there are to draw from, and how many are drawn. Groups count as one."""
        n_units, recipe = in_units(self.recipe, self.train.units)
        return n_units, recipe.draws

    def member_predictions(self, X: Floats) -> Iterator[Floats]:
        """(trees, points, outputs), a block at a time."""
        return (block.predict(X, self.hard) for block in self.blocks())

    def all_predictions(self, X: Floats) -> Floats:
        """(trees, points, outputs), all at once: for few trees or few points."""
        return np.concatenate(list(self.member_predictions(X)))

    def predict(self, X: Floats) -> Floats:
        """(points, outputs): the mean over the trees."""
        return reduce(np.add, (block.total(X, self.hard) for block in self.blocks())) / self.n_trees

    def seconds_per_tree(self, n_points: int = 0) -> float:
        """A rough cost of growing one tree and predicting with it.

        It is a formula and not a timing, so that what fits a budget is the same on every machine.
        """
        data, recipe = self.data, self.recipe
        rows = min(data.n_rows, recipe.draws)
        depth = min(log2(rows + 1), recipe.max_depth or rows)
        slowdown = (1 + data.n_classes / 30) * (1 + data.n_rows * data.n_features / 600_000)
        growing = 10e-9 * (recipe.max_features + 2) * rows * depth * slowdown + 10e-9 * recipe.draws
        return 5e-6 + growing + n_points * (8e-9 * depth * slowdown + 6e-9 * data.n_outputs)

    def trees_that_fit(self) -> int:
        """How many the store can hold beside the rows. More would be grown anew for every measurement."""
        data, recipe = self.data, self.recipe
        rows = 2.5 * data.train.X.nbytes + data.test.X.nbytes  # The ranked copy is half as large again.
        room = (1 - _SHARE_FOR_MEASUREMENTS) * self.store.max_bytes - rows
        leaves = data.n_rows * (1 - expected_share(data.n_rows, recipe.draws, replace=recipe.replace))
        return int(room / (_BYTES_PER_LEAF * leaves + 4 * data.n_rows + 8 * data.n_features))

    @property
    def _block_size(self) -> int:
        data = self.data
        by_time = _SECONDS_PER_BLOCK / self.seconds_per_tree()
        by_memory = _PREDICTIONS_PER_BLOCK / (max(data.n_rows, len(data.test)) * data.n_outputs)
        return max(1, int(min(LARGEST_BLOCK, by_time, by_memory)))


def _ranked(source: Source, fresh_set: int | None) -> TrainingSet:
    data = source.data  # Asking each time keeps a large forest from pushing its own rows out of the cache.
    if fresh_set is None:
        return _ranked_training_rows(source)
    rows = data.fresh(fresh_set)
    return rank_rows(rows.X, rows.y, data.n_classes)


@cached
def _ranked_training_rows(source: Source) -> TrainingSet:
    data = source.data
    return rank_rows(data.train.X, data.train.y, data.n_classes)


@cached
def _grow_block(experiment: Experiment, members: range) -> Trees:
    return _grow(experiment, members)


def _grow(experiment: Experiment, members: range) -> Trees:
    recipe, has_groups = experiment.recipe, experiment.data.train.groups is not None
    counts = draw_units(experiment.train.units, recipe, members) if has_groups else None
    return grow(_ranked(experiment.source, experiment.fresh_set), recipe, members, counts)
