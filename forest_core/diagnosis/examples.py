"""The caller's X and y, checked, and which of their rows belong together."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import issparse
from sklearn.utils.validation import column_or_1d

from forest_core.arrays import Ints
from forest_core.errors import InputError
from forest_core.model import checks
from forest_core.model.estimators import encode_labels
from forest_core.tables.prepare.groups import FEWEST_GROUPS, by_id, find_copies, repeated_id
from forest_core.wording import unique_names


@dataclass(frozen=True)
class Examples:
    X: Any
    labels: NDArray
    """y as it was given, which is what the model is fitted to."""
    y: NDArray
    """Numbers, or class codes from 0."""
    classes: NDArray | None
    units: Ints
    grouping: str
    """What ties rows together, if anything does."""


def checked_examples(X: Any, y: ArrayLike, groups: ArrayLike | None, has_classes: bool) -> Examples:
    X = X.tocsr() if issparse(X) else X if hasattr(X, "columns") else np.asarray(X)
    with checks.input_errors():
        labels = column_or_1d(y)
    if X.shape[:1] != labels.shape:
        raise InputError(
            f"X and y must have the same rows, but their shapes are {X.shape} and {labels.shape}."
        )
    if pd.isna(labels).any():
        raise InputError("y has missing values. Drop those rows first.")
    classes, codes = encode_labels(labels) if has_classes else (None, checks.finite_numbers("y", labels))
    units, grouping = _units(X, codes, 0 if classes is None else len(classes), groups)
    if units.max(initial=0) + 1 < FEWEST_GROUPS or not np.ptp(codes):
        raise InputError(f"diagnose needs {FEWEST_GROUPS} rows or groups at least, and a y that varies.")
    return Examples(X, labels, codes, classes, units, grouping if units.max() + 1 < len(units) else "")


def _units(X: Any, y: NDArray, n_classes: int, groups: ArrayLike | None) -> tuple[Ints, str]:
    """Unless they are given, the groups are found as `prepare` finds them."""
    if groups is not None:
        if np.shape(groups) != y.shape:
            raise InputError(f"groups must have one value for each of the {len(y):,} rows.")
        return by_id(pd.Series(np.asarray(groups))), "of one group"
    if name := getattr(X, "attrs", {}).get("grouped_by"):
        raise InputError(f"prepare found that rows belong together, by {name!r}. Give groups=data.groups.")
    rows = np.arange(len(y))
    if issparse(X) or len(X.shape) > 2 or not len(y):
        return rows, ""
    table = pd.DataFrame(X)
    table = table.set_axis(unique_names(map(str, table.columns)), axis="columns")
    if name := repeated_id(table, rows, n_classes):
        return by_id(table[name]), f"with the same {name!r}"
    _, copies = find_copies([pd.Series(y), *(column for _, column in table.items())])
    return rows if copies is None else copies, "that are copies"
