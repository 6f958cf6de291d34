"""Made-up rows that could occur, for a map that shows only two of a table's features."""

from collections.abc import Sequence

import numpy as np

from forest_core.arrays import Floats
from forest_core.tables.prepare.features import Feature


def typical_row(features: Sequence[Feature], X: Floats) -> Floats:
    """A row that could occur: the commonest category of each column of labels, and else a middle value."""
    return slice_rows(features, X, [], np.empty((1, 0)))[0]


def slice_rows(features: Sequence[Feature], X: Floats, axes: Sequence[int], points: Floats) -> Floats:
    """The typical row of X once for each point, with the features at `axes` set to the point's values.

    Every column of labels keeps exactly one category: the one that an axis turns on (the first, if two do),
    or else the commonest that no axis turns off.
    """
    middle = np.quantile(X, 0.5, axis=0, method="lower")  # Unlike the median, a value that occurs.
    indicators: dict[str, list[int]] = {}
    for place, feature in enumerate(features):
        if feature.kind == "code":
            middle[place] = np.bincount(X[:, place].astype(int)).argmax()
        elif feature.kind == "indicator" and len(feature.categories) > 2:
            indicators.setdefault(feature.column, []).append(place)
    rows = np.tile(middle.astype(float), (len(points), 1))
    rows[:, list(axes)] = points
    for places in indicators.values():
        on_axis = np.isin(places, axes)
        claims = np.where(on_axis, np.where(rows[:, places] > 0.5, 2, -1), X[:, places].mean(axis=0))
        rows[:, places] = np.eye(len(places))[claims.argmax(axis=1)]
    return rows
