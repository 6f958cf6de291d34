"""How predictions are scored. A prediction's last axis holds one value, or one probability per class."""

from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from forest_core.arrays import Floats, Ints

_TIE = 1e-12


def targets(y: NDArray[Any], n_outputs: int) -> Floats:
    """y in the shape of a prediction: a column of values, or a one-hot row for each class code."""
    return y[:, None].astype(float) if n_outputs == 1 else np.eye(n_outputs)[y]


def squared_length(vectors: Floats) -> Floats:
    """The sum of squares along the last axis."""
    return np.einsum("...k,...k->...", vectors, vectors)


def squared_loss(predictions: Floats, y: NDArray[Any]) -> Floats:
    """The squared error at each point. For classes, that is the Brier score."""
    return squared_length(predictions - targets(y, predictions.shape[-1]))


def loss(predictions: Floats, y: NDArray[Any]) -> Floats:
    """The usual error at each point: squared for values, and 1 for a wrong class.

    A tie counts as a coin toss would on average, so that the error owes nothing to the classes' order.
    """
    if predictions.shape[-1] == 1:
        return squared_loss(predictions, y)
    by_class = np.moveaxis(predictions, -1, 0)  # NumPy is slow to reduce along a short last axis.
    leading = reduce(np.maximum, by_class) - _TIE
    n_leaders = sum(shares >= leading for shares in by_class)
    return 1 - (predictions[..., np.arange(len(y)), y] >= leading) / np.maximum(n_leaders, 1)


def by_unit(losses: Floats, units: Ints) -> Floats:
    """A value for each group of rows. Their mean is the rows', and their standard error allows for groups."""
    sizes = np.bincount(units)
    if sizes.max(initial=1) == 1:
        return losses
    surplus = np.bincount(units, losses - losses.mean())[sizes > 0]
    return losses.mean() + surplus * len(surplus) / len(losses)


def standard_error(values: Floats) -> float:
    """The standard error of the mean of independent values."""
    return float(np.std(values, ddof=1) / np.sqrt(len(values))) if len(values) > 1 else float("nan")
