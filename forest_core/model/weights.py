"""scikit-learn's sample_weight and class_weight, turned into one weight for each row."""

from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from forest_core.arrays import Floats, Ints
from forest_core.errors import InputError
from forest_core.model import checks
from forest_core.model.recipe import Recipe

FAIR_SHARE = 0.9
"""Rows that are judged less often than this, beside the average row, are missing from the score."""


def from_samples(sample_weight: ArrayLike | None, n_rows: int) -> Floats | None:
    """One weight for each row, or None if none were given."""
    if sample_weight is None:
        return None
    weights = checks.finite_numbers("sample_weight", sample_weight)
    if weights.shape not in ((), (n_rows,)):
        raise InputError(f"sample_weight must have shape {(n_rows,)}, one value a row, not {weights.shape}.")
    return _usable("sample_weight", np.broadcast_to(weights, n_rows))


def with_classes(weights: Floats | None, class_weight: Any, classes: NDArray, codes: Ints) -> Floats | None:
    """The rows' weights, times the weights of their classes."""
    if class_weight is None:
        return weights
    if weights is None:
        weights = np.ones(len(codes))
    if isinstance(class_weight, str) and class_weight in ("balanced", "balanced_subsample"):
        return weights * balancing(weights[None], codes)[0]
    if not isinstance(class_weight, dict) or not all(isinstance(w, Real) for w in class_weight.values()):
        raise InputError(
            "class_weight must be None, 'balanced', 'balanced_subsample' or a dict from class to weight, "
            f"not {class_weight!r}."
        )
    by_class = checks.finite_numbers("class_weight", _by_class(class_weight, classes.tolist()))
    return _usable("class_weight", weights * by_class[codes])


def _by_class(class_weight: dict[Any, float], labels: list[Any]) -> list[float]:
    """As in scikit-learn, 1 may stand for "1", and a spare key is an error only if a class has none."""
    named = {key if key in labels else str(key): weight for key, weight in class_weight.items()}
    if named.keys() - labels and labels - named.keys():
        raise InputError(f"class_weight names {list(class_weight)}, but the classes are {labels}.")
    return [named.get(label, 1.0) for label in labels]


def balancing(amounts: Floats | Ints, codes: Ints) -> Floats:
    """(samples, rows): the factors that give every class in a sample an equal share of its amounts."""
    totals = np.array([np.bincount(codes, sample) for sample in amounts])
    equal_share = totals.mean(axis=1, keepdims=True)
    return (equal_share / np.where(totals > 0, totals, np.inf))[:, codes]


def chances_left_out(weights: Floats, recipe: Recipe) -> Floats:
    """Each row's chance of being out of one tree's bag."""
    if recipe.replace:
        return (1 - weights / weights.sum()) ** recipe.draws
    return np.where(weights > 0, max(0, 1 - recipe.draws / np.count_nonzero(weights)), 1)


def judged_fairly(left_out: Floats, n_trees: int, codes: Ints | None, weights: Floats | None = None) -> bool:
    """Whether the rows that some tree leaves out can stand for every class, and for the heavy rows."""
    judged = 1 - (1 - left_out) ** n_trees
    kinds = [] if codes is None else [judged[codes == code].mean() for code in np.unique(codes)]
    return bool(min([np.average(judged, weights=weights), *kinds]) >= FAIR_SHARE * judged.mean())


def _usable(name: str, weights: Floats) -> Floats:
    if weights.min() < 0 or weights.max() > checks.LARGEST_TARGET:
        raise InputError(f"{name} must hold weights from 0 to {checks.LARGEST_TARGET:g}.")
    if not weights.any():
        raise InputError(f"{name} leaves every row a weight of zero. At least one must be above zero.")
    return weights
