"""One kind of forest at many settings. All get the same rows and resamples, so their gaps are precise."""

from collections.abc import Iterator, Sequence
from math import isqrt
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from forest_core.arrays import Floats, Ints
from forest_core.lab.experiment import Experiment, draws_for
from forest_core.lab.stage import Stage
from forest_core.lab.study import STUDY_POINTS, Study
from forest_core.lab.variances import Summary, aim_of, decomposition, summary
from forest_core.runtime.cache import cached
from forest_core.runtime.progress import paced
from forest_core.theory.error_parts import expected_losses
from forest_core.theory.measured import Measured
from forest_core.theory.variance import VarianceDecomposition

TREES_PER_SET = 10
_SWEEP_SECONDS = 1.5


def usual_feature_counts(p: int) -> dict[str, int]:
    """The two rules of thumb for m."""
    return {"√p": isqrt(p), "p/3": max(1, p // 3)}


def feature_counts(p: int) -> list[int]:
    """Values of m from 1 to p, spread out on a logarithmic axis, with both rules among them."""
    between = [p**0.25, p**0.75] if p < 20 else [p**0.25]
    return sorted({1, *map(round, between), *usual_feature_counts(p).values(), p})


@cached
def first_splits(forest: Experiment) -> Ints:
    """For each feature, how many trees open with it. A tree with no split counts for none."""
    roots = np.concatenate([trees.root_features for trees in forest.blocks()])
    return np.bincount(roots[roots >= 0], minlength=forest.data.n_features)


class Setting(NamedTuple):
    max_features: int
    bootstrap_size: int
    """In per cent of the rows."""
    per_tree: bool = False

    def applied_to(self, forest: Experiment) -> Experiment:
        draws = draws_for(forest.data.n_rows, self.bootstrap_size)
        return forest.but(max_features=self.max_features, draws=draws, per_tree=self.per_tree)


class Outcome(NamedTuple):
    parts: VarianceDecomposition
    losses: Floats
    """(training sets, points): the squared error to expect."""

    @property
    def error(self) -> Measured:
        return Measured.mean(self.losses)

    @property
    def rho(self) -> Measured:
        return self.parts.measured(attrgetter("rho"))

    @property
    def floor(self) -> Measured:
        return self.parts.measured(attrgetter("floor"))

    @property
    def tree_variance(self) -> Measured:
        return self.parts.measured(attrgetter("tree_variance"))

    @property
    def bias_squared(self) -> Measured:
        return self.parts.measured(attrgetter("bias_squared"))


Sweep = dict[Setting, Outcome]


def sweep(
    stage: Stage,
    forest: Experiment,
    grid: Sequence[Setting],
    *chosen: Setting,
    sets: int = 20,
    points: int = STUDY_POINTS,
) -> Iterator[Sweep]:
    """Ever sharper results. Only the grid sets the budget, so it holds still as the chosen settings move."""
    few_trees, settings = forest.but(n_trees=TREES_PER_SET), sorted({*grid, *chosen})
    forests = [setting.applied_to(few_trees) for setting in grid]
    study = Study(stage, forests, sets=sets, points=points, by_formula=True, seconds=_SWEEP_SECONDS)
    grown, aim = study.forests[0], aim_of(forest.source, points)

    def on_one_set(fresh: Experiment, *_: Experiment) -> list[Summary]:
        return [summary(each.applied_to(fresh), points) for each in paced(settings, "Growing trees")]

    for rounds in study.run(on_one_set):
        outcomes = {}
        for setting, summaries in zip(settings, zip(*rounds, strict=True), strict=True):
            means, within = map(np.array, zip(*summaries, strict=True))
            losses = expected_losses(means, within, aim, grown=grown.n_trees, n_trees=forest.n_trees)
            outcomes[setting] = Outcome(decomposition(grown, summaries), losses)
        stage.note(
            f"Each setting grows {grown.n_trees} trees on each of the same {len(rounds)} training sets. "
            f"The variance formula carries the result to B = {forest.n_trees}.",
            about="trees",
        )
        yield outcomes


def lowest_error(outcomes: Sweep) -> Setting:
    return min(outcomes, key=lambda setting: outcomes[setting].losses.mean())
