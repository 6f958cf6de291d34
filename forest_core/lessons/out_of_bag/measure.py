"""The measurements of /out_of_bag: resamples alone, and every way of scoring a forest."""

from dataclasses import dataclass, replace

import numpy as np

from forest_core.arrays import Floats, Ints
from forest_core.data.dataset import Rows
from forest_core.data.folds import Fold
from forest_core.lab import common
from forest_core.lab.experiment import Experiment, draws_for
from forest_core.lab.stage import Stage
from forest_core.lessons.out_of_bag.controls import TABLE_ROWS
from forest_core.model.recipe import Recipe
from forest_core.model.resamples import draw_inbag
from forest_core.model.trees import Trees
from forest_core.runtime.cache import cached
from forest_core.runtime.progress import paced
from forest_core.theory.losses import loss
from forest_core.theory.measured import Measured
from forest_core.theory.out_of_bag import error_curve, expected_share, measured_shares

FOLDS = 5
_TREES_AT_ONCE = 10


@dataclass(frozen=True)
class Bags:
    """Some trees' resamples. They depend on the number of rows, and on nothing that is in them."""

    n_rows: int
    size: int
    """The bootstrap size, in per cent of the rows."""
    with_replacement: bool
    seed: int
    n_trees: int

    @classmethod
    def chosen_on(cls, stage: Stage) -> "Bags":
        n_rows, replacing = stage.control(TABLE_ROWS), stage.control(common.REPLACE, main=False)
        size = stage.control(common.BOOTSTRAP_SIZE.but(limit=None if replacing else 100))
        seed, n_trees = stage.control(common.SEED, main=False), stage.control(common.TREES, main=False)
        return cls(n_rows, size, replacing, seed, n_trees)

    @property
    def draws(self) -> int:
        return draws_for(self.n_rows, self.size)

    def inbag_counts(self) -> Ints:
        recipe = Recipe(1, self.draws, self.with_replacement, seed=self.seed)
        return draw_inbag(self.n_rows, recipe, range(self.n_trees))


@cached
def share_left_out(bags: Bags) -> tuple[Measured, float]:
    """As measured, and by the formula."""
    exact = expected_share(bags.n_rows, bags.draws, replace=bags.with_replacement)
    return Measured.mean(measured_shares(bags.inbag_counts())), float(exact)


def rerun(experiment: Experiment, index: int) -> Experiment:
    """On another sample, or another split of a table. A Study's sets would repeat its rows, and leak."""
    seed = int(np.random.SeedSequence([experiment.source.seed, index]).generate_state(1)[0])
    return experiment.but(source=replace(experiment.source, seed=seed), seed=seed)


@cached
def estimates(forest: Experiment) -> dict[str, float]:
    """The forest's error, scored each way. Those that need a row to be left out may be NaN."""
    trees, train, test = forest.grow_once(), forest.data.train, forest.data.test
    blocks = (trees[b : b + _TREES_AT_ONCE] for b in range(0, forest.n_trees, _TREES_AT_ONCE))
    juries = error_curve(
        ((few.predict(train.X, forest.hard), few.inbag_counts == 0) for few in blocks), train.y
    )
    return {
        "training": _losses(forest, trees, train).mean(),
        "out of bag": juries.final,
        "cross-validated": cross_validated_error(forest),
        "test": _losses(forest, trees, test).mean(),
        "average tree": juries.mean_member_error,
    }


def cross_validated_error(forest: Experiment) -> float:
    """Hold out each part of the training rows in turn, and score it with a forest grown on the rest."""
    n_folds, losses = min(FOLDS, forest.data.train.n_units), []
    for index in paced(range(n_folds), "Cross-validating"):
        rest = forest.on(forest.source.twisted(Fold(index, n_folds)))
        losses.append(_losses(rest, rest.grow_once(), rest.data.test))
    return float(np.concatenate(losses).mean())


def _losses(forest: Experiment, trees: Trees, rows: Rows) -> Floats:
    return loss(trees.total(rows.X, forest.hard) / forest.n_trees, rows.y)
