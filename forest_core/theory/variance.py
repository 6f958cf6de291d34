"""The variance of an average of correlated trees: ρσ² + (1 − ρ)σ²/B, and how to measure its parts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from forest_core.arrays import Floats
from forest_core.errors import InputError
from forest_core.theory.checks import checked_n_trees, checked_predictions, checked_targets
from forest_core.theory.design import check_above_zero, check_sets_differ
from forest_core.theory.losses import squared_length
from forest_core.theory.measured import Measured

Value = TypeVar("Value", float, Floats)


def variance_of_average(rho: ArrayLike, tree_variance: float, n_trees: ArrayLike) -> Floats:
    """The formula itself. With unequal weights, n_trees is their effective number, 1 / sum(w²)."""
    correlation = np.asarray(rho, float)
    return tree_variance * (correlation + (1 - correlation) / np.asarray(n_trees))


@dataclass(frozen=True)
class Components(Generic[Value]):
    floor: Value
    """ρσ²: the variance that comes from the training set, which all its trees share."""
    within: Value
    """(1 − ρ)σ²: the variance among the trees of one training set, which averaging removes."""
    bias_squared: Value | None

    @property
    def tree_variance(self) -> Value:
        return self.floor + self.within

    @property
    def rho(self) -> Value:
        """NaN where the trees do not vary at all."""
        with np.errstate(invalid="ignore", divide="ignore"):
            return np.divide(self.floor, self.tree_variance)

    def ensemble_variance(self, n_trees: ArrayLike) -> Any:
        return self.floor + np.multiply.outer(1 / checked_n_trees(n_trees), self.within)


@dataclass(frozen=True)
class StandardErrors:
    """Jackknife errors over the training sets. They need at least three sets, and are NaN with two."""

    replicates: Components[Floats]
    """The estimates with each training set left out in turn."""

    @property
    def floor(self) -> float:
        return jackknife_error(self.replicates.floor)

    @property
    def tree_variance(self) -> float:
        return jackknife_error(self.replicates.tree_variance)

    @property
    def rho(self) -> float:
        return jackknife_error(self.replicates.rho)

    @property
    def bias_squared(self) -> float | None:
        replicates = self.replicates.bias_squared
        return None if replicates is None else jackknife_error(replicates)

    def ensemble_variance(self, n_trees: ArrayLike) -> Any:
        return jackknife_error(self.replicates.ensemble_variance(n_trees))


@dataclass(frozen=True)
class VarianceDecomposition(Components[float]):
    """Averages over the points. The floor and bias² are unbiased, so chance can take them below zero."""

    pointwise: Components[Floats]
    standard_error: StandardErrors

    def measured(self, quantity: Callable[[Components], Any]) -> Measured:
        """A quantity such as `lambda parts: parts.rho`, with the luck of the points as well as the sets'."""
        return Measured(float(quantity(self)), float(self.whole_error(quantity)))

    def whole_error(self, quantity: Callable[[Components], Any]) -> Any:
        """One jackknife over the training sets and one over the points, combined."""
        return np.hypot(*(jackknife_error(quantity(replicates)) for replicates in self.jackknives))

    @property
    def jackknives(self) -> tuple[Components[Floats], Components[Floats]]:
        """The estimates with each training set left out in turn, and with each point."""
        each = self.pointwise
        return self.standard_error.replicates, Components(
            _means_without_each(each.floor),
            _means_without_each(each.within),
            None if each.bias_squared is None else _means_without_each(each.bias_squared),
        )


def variance_decomposition(predictions: ArrayLike, truth: ArrayLike | None = None) -> VarianceDecomposition:
    """Measure ρ, σ² and bias² from forests grown on several independent training sets.

    predictions: (training sets, trees, points), with a last axis of classes if there are any.
    truth: the noise-free value, or the class probabilities, at each point.
    """
    trees = checked_predictions(predictions, ("training sets", "trees", "points"))
    n_sets, n_trees, n_points, n_outputs = trees.shape
    if n_sets < 2 or n_trees < 2:
        raise InputError(
            "A correlation needs at least 2 training sets of at least 2 trees each, "
            f"but the predictions hold {n_sets} of {n_trees}."
        )
    target = None if truth is None else checked_targets(truth, "truth", n_points, n_outputs)
    parts = decompose(*summarise(trees), n_trees=n_trees, truth=target)
    check_sets_differ(trees, parts.floor)
    check_above_zero(trees, parts.rho, parts.standard_error.rho)
    return parts


def summarise(trees: Floats) -> tuple[Floats, Floats]:
    """Each set's forest (sets, points, outputs), and its trees' variance around it (sets, points)."""
    return trees.mean(axis=1), _squared_deviations(trees.swapaxes(0, 1)).sum(axis=0) / (trees.shape[1] - 1)


def decompose(
    forests: Floats, within: Floats, *, n_trees: int, truth: Floats | None
) -> VarianceDecomposition:
    def components(mean: Floats, between: Floats, mean_within: Floats, n_sets: int) -> Components[Floats]:
        return Components(
            # Forests of finitely many trees still carry 1/B of the trees' own variance.
            floor=between - mean_within / n_trees,
            within=mean_within,
            # The mean of finitely many forests still carries 1/R of theirs.
            bias_squared=None if truth is None else squared_length(mean - truth) - between / n_sets,
        )

    n_sets = len(forests)
    pointwise = components(forests.mean(axis=0), variance_over_sets(forests), within.mean(axis=0), n_sets)
    replicates = components(
        _means_without_each(forests),
        _variances_without_each(forests),
        _means_without_each(within),
        n_sets - 1,
    )
    averages = _over_points(pointwise)
    return VarianceDecomposition(*averages, pointwise, StandardErrors(Components(*_over_points(replicates))))


def variance_over_sets(forests: Floats) -> Floats:
    """At each point, the variance of forests (sets, points, outputs) from one training set to the next."""
    return _squared_deviations(forests).sum(axis=0) / (len(forests) - 1)


def measured_variance(forests: Floats) -> tuple[float, float]:
    """That variance averaged over the points, with its standard error. No formula is involved."""
    error = jackknife_error(_variances_without_each(forests).mean(axis=-1))
    return float(variance_over_sets(forests).mean()), error


def jackknife_error(replicates: Floats) -> Any:
    return np.sqrt((replicates.shape[-1] - 1) * np.var(replicates, axis=-1))


def _squared_deviations(values: Floats) -> Floats:
    """From the mean over the first axis. Equal values give exactly 0, so that rounding never invents a ρ."""
    deviations = values - values[0]
    deviations -= deviations.mean(axis=0)
    return squared_length(deviations)


def _means_without_each(values: Floats) -> Floats:
    mean = values.mean(axis=0)
    return mean - (values - mean) / (len(values) - 1 or np.nan)


def _variances_without_each(forests: Floats) -> Floats:
    n_sets = len(forests)
    squares = _squared_deviations(forests)
    if n_sets < 3:
        return np.full_like(squares, np.nan)
    return (squares.sum(axis=0) - squares * n_sets / (n_sets - 1)) / (n_sets - 2)


def _over_points(parts: Components[Floats]) -> tuple[Any, Any, Any]:
    bias_squared = None if parts.bias_squared is None else parts.bias_squared.mean(axis=-1)
    return parts.floor.mean(axis=-1), parts.within.mean(axis=-1), bias_squared
