"""A chart's numbers as a CSV file."""

import html
import re

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from forest_core.charts.axis import Axis
from forest_core.charts.chart import Chart
from forest_core.tables.exporting import safe_csv
from forest_core.wording import unique_names


def chart_csv(chart: Chart) -> bytes:
    """One row for each point of each mark."""
    axes = _heading(chart.x, "across"), _heading(chart.y, "up")
    names = unique_names(["series", *axes, "value", "standard error"])
    tables = []
    for name, x, y, value, error, details in chart.series:
        parts = _as_text(name), _as_read(x, chart.x), _as_read(y, chart.y), value, error
        given = {name: part for name, part in zip(names, parts, strict=True) if part is not None} | {
            **details
        }
        columns = map(np.ravel, np.broadcast_arrays(*given.values()))
        # As objects, so that whole numbers stay whole beside another mark's empty cells.
        tables.append(pd.DataFrame(dict(zip(given, columns, strict=True)), dtype=object))
    return safe_csv(pd.concat(tables))


def _as_text(markup: str) -> str:
    """Text from a visitor's table is escaped, so the only tags are our own."""
    return html.unescape(re.sub(r"<[^>]*>", "", markup.replace("<br>", " ")))


def _is_named(axis: Axis) -> bool:
    return bool(axis.ticks) and not axis.log


def _heading(axis: Axis, direction: str) -> str:
    return _as_text(axis.title) or ("name" if _is_named(axis) else f"place {direction}")


def _as_read(places: ArrayLike | None, axis: Axis) -> ArrayLike | None:
    """Marks at named ticks, or grouped about them on an axis that has only names, take those names."""
    if places is None or not (axis.ticks and _is_named(axis)):
        return places
    gaps = np.abs(np.subtract.outer(places, np.array(list(axis.ticks))))
    if axis.title and gaps.min(axis=-1).any():
        return places
    return np.array(list(map(_as_text, axis.ticks.values())))[gaps.argmin(axis=-1)]
