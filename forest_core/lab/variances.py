"""What a Study measures to find variance, correlation and bias."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from forest_core.arrays import Floats, Ints
from forest_core.lab.experiment import Experiment
from forest_core.lab.source import Source
from forest_core.lab.stage import Stage
from forest_core.lab.study import STUDY_POINTS, Study
from forest_core.runtime.cache import cached
from forest_core.theory.error_parts import Aim, error_parts
from forest_core.theory.losses import targets
from forest_core.theory.measured import Measured
from forest_core.theory.variance import VarianceDecomposition, decompose, summarise

FORMULA = r"\mathrm{Var} = \rho\sigma^2 + \frac{(1 - \rho)\,\sigma^2}{B}"
TREES_PER_SET = 12
BELOW_ZERO = (
    "An estimate here is below zero. The true ρ, floor and bias² never are. But when one of them is near "
    "zero, luck can put its estimate on either side."
)

_SIZES = (1, 2, 3, 5, 10, 20, 50, 100, 200, 500)


def study_points(source: Source, n_points: int = STUDY_POINTS) -> Floats:
    return source.data.test.X[:n_points]


@cached
def aim_of(source: Source, n_points: int = STUDY_POINTS) -> Aim:
    data, points = source.data, study_points(source, n_points)
    if data.truth is None:
        return Aim(targets(data.test.y[:n_points], data.n_outputs), None)
    return Aim(data.truth(points), float(data.noise_at(points).mean()))


class Summary(NamedTuple):
    """What one training set's trees say at the study's points."""

    forest: Floats
    within: Floats


@cached
def summary(forest: Experiment, n_points: int = STUDY_POINTS) -> Summary:
    trees = forest.grow_once().predict(study_points(forest.source, n_points), forest.hard)
    if forest.n_trees == 1:
        return Summary(trees[0], np.zeros(trees.shape[1]))
    means, within = summarise(trees[None])
    return Summary(means[0], within[0])


def decomposition(forest: Experiment, summaries: Sequence[Summary]) -> VarianceDecomposition:
    """ρ, σ² and bias² from this forest's summaries. On a real table, bias² includes the noise."""
    means, within = map(np.array, zip(*summaries, strict=True))
    truth = aim_of(forest.source, within.shape[1]).values
    return decompose(means, within, n_trees=forest.n_trees, truth=truth)


def explain_if_below_zero(stage: Stage, *estimates: float) -> None:
    """For the estimates of ρ, the floor and bias² that are on screen."""
    if any(each < 0 for each in estimates):
        stage.explain(BELOW_ZERO)


def checked_sizes(n_trees: int) -> Ints:
    return np.array([*(size for size in _SIZES if size < n_trees), n_trees])


@cached
def growing_forest(forest: Experiment) -> Floats:
    """(sizes, points, outputs): what its first trees say together, at each of the `checked_sizes`."""
    trees, points, sizes = forest.grow_once(), study_points(forest.source), checked_sizes(forest.n_trees)
    totals = [trees[first:last].total(points, forest.hard) for first, last in pairwise([0, *sizes])]
    return np.cumsum(totals, axis=0) / sizes[:, None, None]


@dataclass(frozen=True)
class FormulaCheck:
    """The formula's ingredients from some training sets, and whole forests measured on others."""

    parts: VarianceDecomposition
    sizes: Ints
    variances: Floats
    errors: Floats
    n_estimating_sets: int
    n_checking_sets: int


def check_formula(stage: Stage, experiment: Experiment, sets: int = 30) -> Iterator[FormulaCheck]:
    """Ever sharper results. The sets are kept apart, as the formula fits its own trees by construction."""
    few_trees = experiment.but(n_trees=TREES_PER_SET)
    study = Study(stage, [experiment, few_trees, few_trees], sets=sets, apart=True)
    forest, few_trees, _ = study.forests
    truth = aim_of(forest.source).values
    for rounds in study.run(lambda whole, *small: (growing_forest(whole), *map(summary, small))):
        summaries = [each for _, *some in rounds for each in some]
        by_size = np.stack([growing for growing, *_ in rounds], axis=1)
        measured = [Measured.mean(error_parts(forests, truth).variance) for forests in by_size]
        variances, errors = np.array([(each.value, each.standard_error) for each in measured]).T
        parts, sizes = decomposition(few_trees, summaries), checked_sizes(forest.n_trees)
        yield FormulaCheck(parts, sizes, variances, errors, len(summaries), len(rounds))
