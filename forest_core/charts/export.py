"""A chart's numbers: all of them as a CSV file, and as many as can be read as a table on the page."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import isfinite, prod
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from forest_core.charts.axis import Axis
from forest_core.charts.chart import Chart, Series
from forest_core.charts.style import as_text
from forest_core.data.real import PIXEL_NAMES
from forest_core.numbers import number
from forest_core.tables.exporting import safe_csv
from forest_core.wording import unique_names

_GROUP = 0.45
"""Marks this near to a name on an axis that has only names belong to it."""
_WHOLE_LIST, _WHOLE_GRID = 40, 320
"""A mark with more points than these has only a sample in the table."""
_LIST_SAMPLE, _GRID_SAMPLE = 12, 6

Columns = dict[str, np.ndarray]


class ShortTable(NamedTuple):
    columns: list[str]
    rows: list[tuple[str, ...]]
    total: int
    """The rows of the whole table."""


def chart_csv(chart: Chart) -> bytes:
    """One row for each point of each mark."""
    return safe_csv(pd.DataFrame(_stacked(chart, list(_marks(chart, chart.series)))))


def short_table(chart: Chart) -> ShortTable:
    """Without a digit's pixels, and with a sample of any long mark."""
    shown = [each for each in chart.series if each.kind in ("marks", "line")]
    marks = [
        {name: _sample(column) for name, column in mark.items() if name not in PIXEL_NAMES}
        for mark in _marks(chart, shown)
    ]
    table, (_, across, up, *_) = _stacked(chart, marks), _headings(chart)
    spellings = {across: chart.x.spell, up: chart.y.spell}
    if "value" not in table:
        spellings["standard error"] = (chart.y if chart.y.title else chart.x).spell
    cells = [_cells(table[name].tolist(), spellings.get(name, _plainly)) for name in table]
    total = sum(prod(np.broadcast_shapes(*map(np.shape, _parts(chart, each).values()))) for each in shown)
    return ShortTable(list(table), list(zip(*cells, strict=True)), total)


def _sample(column: np.ndarray) -> np.ndarray:
    whole, count = (_WHOLE_GRID, _GRID_SAMPLE) if column.ndim > 1 else (_WHOLE_LIST, _LIST_SAMPLE)
    if column.size <= whole:
        return column
    return column[np.ix_(*(np.linspace(0, n - 1, min(n, count)).round().astype(int) for n in column.shape))]


def _plainly(value: float) -> str:
    return f"{value:z,.0f}" if value % 1 == 0 else number(value)


def _cells(column: list[Any], spell: Callable[[float], str]) -> list[str]:
    spelt = {
        value: str(value) if isinstance(value, str | bool) else spell(value) if isfinite(value) else ""
        for value in set(column)
    }
    return [spelt[value] for value in column]


def _headings(chart: Chart) -> list[str]:
    axes = _heading(chart.x, "across"), _heading(chart.y, "up")
    return unique_names(["series", *axes, "value", "standard error"])


def _heading(axis: Axis, direction: str) -> str:
    return as_text(axis.title) or ("name" if axis.ticks else f"place {direction}")


def _parts(chart: Chart, series: Series) -> dict[str, Any]:
    parts = as_text(series.name), series.x, series.y, series.value, series.standard_error
    given = zip(_headings(chart), parts, strict=True)
    return {heading: part for heading, part in given if part is not None} | {**series.details}


def _marks(chart: Chart, series: Sequence[Series]) -> Iterator[Columns]:
    for parts in (_parts(chart, each) for each in series):
        yield dict(zip(parts, np.broadcast_arrays(*parts.values()), strict=True))


def _stacked(chart: Chart, marks: Sequence[Columns]) -> Columns:
    """As objects, so that whole numbers stay whole beside another mark's empty cells."""
    table = {
        name: np.concatenate(
            [np.ravel(mark.get(name, np.full(mark["series"].size, np.nan))) for mark in marks], dtype=object
        )
        for name in dict.fromkeys(name for mark in marks for name in mark)
    }
    for heading, axis in zip(_headings(chart)[1:3], (chart.x, chart.y), strict=True):
        if heading in table and axis.ticks and not axis.log:
            table[heading] = _named(table[heading], axis.ticks, loosely=not axis.title)
    return table


def _named(places: np.ndarray, ticks: Mapping[float, str], *, loosely: bool) -> np.ndarray:
    """The ticks' names, if every mark is at one. `loosely` names each mark that is near one."""
    gaps = np.abs(np.subtract.outer(places.astype(float), list(ticks)))
    is_near = gaps.min(axis=1) <= _GROUP * loosely
    names = np.array(list(map(as_text, ticks.values())), object)[gaps.argmin(axis=1)]
    return np.where(is_near, names, places) if loosely or is_near.all() else places
