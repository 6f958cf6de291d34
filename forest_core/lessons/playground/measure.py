"""How alike a recipe's trees are, and how much of their variance its real forests keep."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import nan

import numpy as np

from forest_core.arrays import Floats
from forest_core.charts.variance import CURVE_SIZES
from forest_core.lab.common import TREES
from forest_core.lab.experiment import Experiment
from forest_core.lab.source import Source
from forest_core.lab.study import affordable_runs, seconds_per_set, shrunk_to_fit
from forest_core.lab.variances import aim_of, decomposition, study_points, summary
from forest_core.runtime.cache import cached
from forest_core.runtime.progress import paced
from forest_core.theory.error_parts import ErrorParts, error_parts
from forest_core.theory.measured import Measured
from forest_core.theory.variance import summarise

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
class Measurements:
    rho: Measured
    shares: dict[int, Measured]
    """By the number of trees: real forests' variance, as a share of one tree's."""
    largest: ErrorParts
    within: Floats
    """(sets, points): the variance among the trees of one training set."""

    @property
    def varies(self) -> bool:
        return not np.isnan(self.rho.value + self.shares[1].value)

    def parts_at(self, n_trees: int) -> ErrorParts:
        """The bias² as measured, and the variance as the formula carries it to this many trees."""
        bias_squared, variance = self.largest
        return ErrorParts(bias_squared, variance + self.within * (1 / n_trees - 1 / max(self.shares)))


def measure(plans: Sequence[Plan], n_trees: int) -> list[Measurements]:
    """At each of the slider's stops that a plan reaches, and at this number of trees."""
    sizes = frozenset({*TREES.stops, min(n_trees, CURVE_SIZES[-1])})
    return _measure_each(plans[0].largest.source, tuple(plans), sizes) if plans else []


@cached
def _measure_each(source: Source, plans: tuple[Plan, ...], sizes: frozenset[int]) -> list[Measurements]:
    """Cached as a whole, since any report of progress would end a draft. The source picks the store."""
    return [_measure(source, plan, sizes) for plan in paced(plans, _STATUS)]


@cached
def _measure(source: Source, plan: Plan, wanted: frozenset[int]) -> Measurements:
    largest, few = plan.largest, plan.few
    sizes = sorted({min(size, largest.n_trees) for size in wanted})
    whole, apart = [], []
    for index in paced(range(plan.n_sets), _STATUS):
        whole.append(_grown(largest.on_fresh_set(index), sizes))
        # The formula fits its own trees by construction, so ρ comes from other training sets.
        apart.append(summary(few.on_fresh_set(_SETS_FOR_RHO + index)))
    rho = decomposition(few, apart).measured(lambda each: each.rho)

    forests, within = map(np.array, zip(*whole, strict=True))
    parts = [error_parts(of_one_size, aim_of(source).values) for of_one_size in forests.swapaxes(0, 1)]
    one_tree = parts[-1].variance + within * (1 - 1 / largest.n_trees)
    shares = {size: _ratio(each.variance, one_tree) for size, each in zip(sizes, parts, strict=True)}
    return Measurements(rho, shares, parts[-1], within)


def _grown(forest: Experiment, sizes: list[int]) -> tuple[Floats, Floats]:
    """What the first trees say together (sizes, points, outputs), and all the trees' variance (points)."""
    trees, counts = forest.grow_once().predict(study_points(forest.source), forest.hard), np.array(sizes)
    totals = np.add.reduceat(trees, [0, *sizes[:-1]]).cumsum(axis=0)
    return totals / counts[:, None, None], summarise(trees[None])[1][0]


def _ratio(part: Floats, whole: Floats) -> Measured:
    """Of two grids' means. Luck that moves both together cancels, so the error is that of what is left."""
    if not whole.mean() > 0:
        return Measured(nan, nan)
    ratio = float(part.mean() / whole.mean())
    return Measured(ratio, Measured.mean((part - ratio * whole) / whole.mean()).standard_error)
