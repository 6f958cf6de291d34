"""A chart's numbers as a CSV file."""

import html
import re
from collections.abc import Mapping

import numpy as np
import pandas as pd

from forest_core.charts.axis import Axis
from forest_core.charts.chart import Chart
from forest_core.tables.exporting import safe_csv
from forest_core.wording import unique_names

_GROUP = 0.45
"""Marks this near to a name on an axis that has only names belong to it."""


def chart_csv(chart: Chart) -> bytes:
    """One row for each point of each mark."""
    headings = _heading(chart.x, "across"), _heading(chart.y, "up")
    names = unique_names(["series", *headings, "value", "standard error"])
    tables = []
    for name, *numbers, details in chart.series:
        parts = zip(names, [_as_text(name), *numbers], strict=True)
        given = {heading: part for heading, part in parts if part is not None} | {**details}
        columns = map(np.ravel, np.broadcast_arrays(*given.values()))
        # As objects, so that whole numbers stay whole beside another mark's empty cells.
        tables.append(pd.DataFrame(dict(zip(given, columns, strict=True)), dtype=object))
    table = pd.concat(tables, ignore_index=True)
    for heading, axis in zip(names[1:3], (chart.x, chart.y), strict=True):
        if heading in table and axis.ticks and not axis.log:
            table[heading] = _named(table[heading], axis.ticks, loosely=not axis.title)
    return safe_csv(table)


def _as_text(markup: str) -> str:
    """Text from a visitor's table is escaped, so the only tags are our own."""
    return html.unescape(re.sub(r"<[^>]*>", "", markup.replace("<br>", " ")))


def _heading(axis: Axis, direction: str) -> str:
    return _as_text(axis.title) or ("name" if axis.ticks else f"place {direction}")


def _named(places: pd.Series, ticks: Mapping[float, str], *, loosely: bool) -> pd.Series:
    """The ticks' names, if every mark is at one. `loosely` names each mark that is near one."""
    gaps = np.abs(np.subtract.outer(places.to_numpy(float), list(ticks)))
    is_near = gaps.min(axis=1) <= _GROUP * loosely
    names = np.array(list(map(_as_text, ticks.values())))[gaps.argmin(axis=1)]
    return places.mask(is_near, names) if loosely or is_near.all() else places
