"""The forest's prediction for each row, to look at and to download."""

from typing import Any

import numpy as np

from forest_core.arrays import Floats
from forest_core.data.dataset import Dataset
from forest_core.lab import measures
from forest_core.lab.experiment import Experiment
from forest_core.lab.markup import literal
from forest_core.lab.scene import Table
from forest_core.numbers import number, percent
from forest_core.runtime.uploads.table import NewRows

ROWS_SHOWN = 8


def out_of_bag_csv(forest: Experiment) -> bytes:
    """Each row in use, by the trees that never saw it. A row that every tree drew has no prediction."""
    data = forest.data
    curves = measures.out_of_bag_curve(forest), measures.held_out_curve(forest)
    actual = np.concatenate([data.train.y, data.test.y])
    jurors = np.sum(forest.inbag_counts() == 0, axis=0)
    return _csv(
        {
            "row in file": [rows.number(row) for rows in (data.train, data.test) for row in range(len(rows))],
            "used for": ["training"] * data.n_rows + ["test"] * len(data.test),
            "trees that never saw it": np.append(jurors, np.full(len(data.test), forest.n_trees)),
            f"actual {data.target_name}": np.take(data.class_names, actual) if data.n_classes else actual,
            **_columns(data, np.concatenate([curve.predictions for curve in curves])),
        }
    )


def new_rows_csv(forest: Experiment, rows: NewRows) -> bytes:
    return _csv({"row in file": rows.numbers, **_columns(forest.data, forest.predict(rows.X))})


def first_rows(forest: Experiment, rows: NewRows) -> Table:
    data, predictions = forest.data, forest.predict(rows.X[:ROWS_SHOWN])
    columns = {"Row in file": [f"{place:,}" for place in rows.numbers[:ROWS_SHOWN]]}
    heading = f"Predicted {literal(data.target_name)}"
    if not data.n_classes:
        return Table(columns | {heading: [number(value, 4) for value in predictions[:, 0]]})
    winners = [literal(data.class_names[code]) for code in predictions.argmax(axis=1)]
    return Table(columns | {heading: winners, "Share of the vote": [*map(percent, predictions.max(axis=1))]})


def _columns(data: Dataset, predictions: Floats) -> dict[str, Any]:
    heading = f"predicted {data.target_name}"
    if not data.n_classes:
        return {heading: predictions[:, 0]}
    labels = np.array(data.class_names, object)
    votes = {f"vote for {name}": shares for name, shares in zip(labels, predictions.T, strict=True)}
    return {heading: np.where(np.isnan(predictions[:, 0]), "", labels[predictions.argmax(axis=1)]), **votes}


def _csv(columns: dict[str, Any]) -> bytes:
    # Every page imports this module, and only a visitor with a table should wait for pandas.
    import pandas as pd

    from forest_core.tables.exporting import safe_csv

    return safe_csv(pd.DataFrame(columns).sort_values("row in file"))
