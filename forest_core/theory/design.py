"""Whether predictions can have come from forests on independent training sets, as ρ needs."""

import warnings

import numpy as np

from forest_core.arrays import Floats
from forest_core.errors import InputError
from forest_core.theory.losses import squared_length

_ADVICE = "diagnose(model, X, y) draws the training sets and the seeds for you."
_FEWEST_TO_COMPARE = 100
"""Fewer predictions than this can be equal by chance."""
_FALSE_ALARMS = 1e-6
_SMALLEST_RHO = 0.015
"""A forest has more, unless its resamples are tiny."""


def check_sets_differ(trees: Floats, floor: float) -> None:
    """`trees` is (sets, trees, points, outputs). Tree b should owe nothing to another set's tree b."""
    from scipy.special import fdtrc

    n_sets, n_trees, n_points, _ = trees.shape
    deviations = trees - trees[:, :1]
    deviations = (deviations - deviations.mean(axis=1, keepdims=True)).reshape(n_sets, -1)
    varied = [each.tobytes() for each in deviations if np.count_nonzero(each) >= _FEWEST_TO_COMPARE]
    if len(set(varied)) < len(varied):
        raise InputError(
            "The predictions of one training set are repeated. Each forest needs rows and a seed of its own. "
            + _ADVICE
        )
    spread = squared_length(deviations).mean()
    pairs = (deviations @ deviations.T)[np.triu_indices(n_sets, 1)] / (spread or 1)
    shared = pairs.mean()
    if not 0 < shared < 1 or shared * spread / ((n_trees - 1) * n_points) < floor:
        return
    # An analysis of variance. Neighbouring points move together, so the pairs say how many of them count.
    freedom, ratio = 1 / np.mean(pairs**2), (1 + (n_sets - 1) * shared) / (1 - shared)
    if fdtrc(freedom, freedom * (n_sets - 1), ratio) < _FALSE_ALARMS:
        raise InputError(
            "Trees in the same place in different forests are more alike than the trees of one forest. "
            "Either the axes are not (training sets, trees, points), or the forests share a seed. " + _ADVICE
        )


def check_above_zero(trees: Floats, rho: float, standard_error: float) -> None:
    """Forests that all grew on one training set have a ρ of 0. So, by bad luck, can a small study."""
    if not rho < 3 * standard_error or trees[0].size < _FEWEST_TO_COMPARE:
        return
    doubt = (
        f"The trees of a forest are no more alike than any others: ρ = {rho:z.3f} ± {standard_error:.3f}. "
        "Either all grew on the same training set, or the axes are not (training sets, trees, points), "
        f"or ρ is too small to measure with so few sets and trees. {_ADVICE}"
    )
    # A leaf repeats its training rows' values, so those recur wherever the rows do.
    within, across = np.mean(trees[:, 1:] == trees[:, :-1]), np.mean(trees[1:] == trees[:-1])
    elsewhere = np.mean(trees[1:, :, 1:] == trees[:-1, :, :-1]) if trees.shape[2] > 1 else 1
    same_values = across > max(0.8 * within, 3 * elsewhere)
    if same_values or (across > 0 and rho + 2 * standard_error < _SMALLEST_RHO):
        raise InputError(doubt)
    if rho < 2 * standard_error:
        warnings.warn(doubt, stacklevel=3)
