"""Rows to click on, with the chosen one ringed."""

import numpy as np

from forest_core.arrays import Floats
from forest_core.charts import describing, maps, style
from forest_core.charts.chart import Chart
from forest_core.charts.pointer import Targets
from forest_core.data.dataset import Dataset, Rows
from forest_core.theory.planes import plane_of


def rows_chart(data: Dataset, rows: Rows, *, title: str, alt: str) -> Chart:
    """The rows along their one feature, or on the data set's usual two."""
    if data.n_features == 1:
        chart = maps.curve_chart(data, title=title, alt=alt, rows=rows)
        chart.series[0] = chart.series[0]._replace(name="row")  # They need not be training rows.
        return chart
    across, up = data.axes
    chart = Chart(title, maps.feature_axis(data, across), maps.feature_axis(data, up), alt)
    maps.add_rows(chart, data, plane_of(data, data.axes), rows)
    if data.n_classes:
        chart.alt += f" {maps.classes_in_words(chart, data, rows)}"
    return chart


def add_picker(chart: Chart, data: Dataset, rows: Rows, chosen: int, key: str) -> None:
    """Ring the chosen row, counted from 0. A click sets the control `key` to another, counted from 1."""
    x, y = places(data, rows)
    ring = {"symbol": "circle-open", "size": 20, "color": style.INK, "line": {"width": 2.5}}
    chart.add(x=x[[chosen]], y=y[[chosen]], mode="markers", marker=ring, name="chosen row", showlegend=False)
    place = describing.place_of(chart.x.share(x[chosen]), chart.y.share(y[chosen]))
    chart.alt += f" Row {rows.number(chosen)} is ringed, at the {place}."
    shown = min(len(rows), maps.MOST_POINTS)
    chart.pointer = Targets(x[:shown], y[:shown], {key: np.arange(shown) + 1})


def places(data: Dataset, rows: Rows) -> tuple[Floats, Floats]:
    if data.n_features > 1:
        return rows.X[:, data.axes[0]], rows.X[:, data.axes[1]]
    return rows.X[:, 0], (rows.y == data.n_classes - 1).astype(float) if data.n_classes else rows.y
