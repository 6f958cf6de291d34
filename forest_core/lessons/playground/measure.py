"""How alike a recipe's trees are, and how much of their variance its real forests keep."""

from dataclasses import dataclass
from math import nan

import numpy as np

from forest_core.arrays import Floats
from forest_core.charts.variance import CURVE_SIZES
from forest_core.lab.common import TREES
from forest_core.lab.experiment import Experiment
from forest_core.lab.study import affordable_runs, seconds_per_set, shrunk_to_fit
from forest_core.lab.variances import aim_of, study_points
from forest_core.runtime.cache import cached
from forest_core.runtime.progress import paced
from forest_core.theory.error_parts import ErrorParts, error_parts
from forest_core.theory.measured import Measured
from forest_core.theory.variance import decompose, summarise

SETS = 16
TREES_FOR_RHO = 24
_SETS_FOR_RHO = 1000
"""Where the training sets that estimate ρ start, far beyond those of the real forests."""
_STATUS = "Drawing fresh training sets"


@dataclass(frozen=True)
class Plan:
    """What there is time for. The slider for trees moves none of it, so a drag measures nothing anew."""

    largest: Experiment
    few: Experiment
    n_sets: int

    @classmethod
    def of(cls, forest: Experiment, seconds: float, repeats: int) -> "Plan":
        wanted = [forest.but(n_trees=n_trees) for n_trees in (CURVE_SIZES[-1], TREES_FOR_RHO)]
        largest, few = shrunk_to_fit(wanted, SETS, seconds)
        on_a_curve = [size for size in CURVE_SIZES if 1 < size <= largest.n_trees]
        largest = largest.but(n_trees=max(on_a_curve, default=largest.n_trees))
        return cls(largest, few, repeats * affordable_runs(SETS, seconds_per_set([largest, few]), seconds))


@dataclass(frozen=True)
class RealForests:
    shares: dict[int, Measured]
    """By the number of trees: the forest's variance, as a share of one tree's."""
    largest: ErrorParts
    within: Floats
    """(sets, points): the variance among the trees of one training set."""

    def parts_at(self, n_trees: int) -> ErrorParts:
        """The bias² as measured, and the variance as the formula carries it to this many trees."""
        bias_squared, variance = self.largest
        return ErrorParts(bias_squared, variance + self.within * (1 / n_trees - 1 / max(self.shares)))


def measure(plan: Plan, n_trees: int) -> tuple[Measured, RealForests]:
    """The formula fits its own trees by construction, so ρ comes from other training sets."""
    most = plan.largest.n_trees
    sizes = sorted({min(size, most) for size in (*TREES.stops, n_trees)})
    return _rho(plan.few, plan.n_sets), _real_forests(plan.largest, tuple(sizes), plan.n_sets)


def _grow_on_sets(forest: Experiment, sizes: tuple[int, ...], sets: range) -> tuple[Floats, Floats]:
    """What the first trees say together (sizes, sets, points, outputs), and all the trees' own variance."""
    points, counts = study_points(forest.source), np.array(sizes)
    forests, within = [], []
    for index in paced(sets, _STATUS):
        trees = forest.on_fresh_set(index).grow_once().predict(points, forest.hard)
        forests.append(trees.cumsum(axis=0)[counts - 1] / counts[:, None, None])
        within.append(summarise(trees[None])[1][0])
    return np.stack(forests, axis=1), np.array(within)


@cached
def _rho(few: Experiment, n_sets: int) -> Measured:
    (forests,), within = _grow_on_sets(few, (few.n_trees,), range(_SETS_FOR_RHO, _SETS_FOR_RHO + n_sets))
    return decompose(forests, within, n_trees=few.n_trees, truth=None).measured(lambda parts: parts.rho)


@cached
def _real_forests(largest: Experiment, sizes: tuple[int, ...], n_sets: int) -> RealForests:
    by_size, within = _grow_on_sets(largest, sizes, range(n_sets))
    parts = [error_parts(forests, aim_of(largest.source).values) for forests in by_size]
    one_tree = parts[-1].variance + within * (1 - 1 / largest.n_trees)
    shares = {size: _ratio(each.variance, one_tree) for size, each in zip(sizes, parts, strict=True)}
    return RealForests(shares, parts[-1], within)


def _ratio(part: Floats, whole: Floats) -> Measured:
    """Of two grids' means. Luck that moves both together cancels, so the error is that of what is left."""
    if not whole.mean() > 0:
        return Measured(nan, nan)
    ratio = float(part.mean() / whole.mean())
    return Measured(ratio, Measured.mean((part - ratio * whole) / whole.mean()).standard_error)
