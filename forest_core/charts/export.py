"""A chart's numbers: all of them as a CSV file, and as many as can be read as a table on the page."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import isfinite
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
    whole = list(_marks(chart, [each for each in chart.series if each.kind in ("marks", "line")]))
    marks = list(map(_sample, whole))
    table, (_, across, up, *_) = _stacked(chart, marks), _headings(chart)
    spellings = {across: chart.x.spell, up: chart.y.spell}
    if "value" not in table:
        spellings["standard error"] = (chart.y if chart.y.title else chart.x).spell
    cells = [_cells(table[name].tolist(), spellings.get(name, _plainly)) for name in table]
    total = sum(mark["series"].size for mark in whole)
    return ShortTable(list(table), list(zip(*cells, strict=True)), total)


def _sample(mark: Columns) -> Columns:
    names = mark["series"]
    most, count = (_WHOLE_GRID, _GRID_SAMPLE) if names.ndim > 1 else (_WHOLE_LIST, _LIST_SAMPLE)
    spread = (np.linspace(0, n - 1, min(n, count)).round().astype(int) for n in names.shape)
    places: Any = np.ix_(*spread) if names.size > most else ...
    return {name: column[places] for name, column in mark.items() if name not in PIXEL_NAMES}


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


def _marks(chart: Chart, series: Sequence[Series]) -> Iterator[Columns]:
    headings = _headings(chart)
    for each in series:
        numbers = each.x, each.y, each.value, each.standard_error
        parts = zip(headings, (as_text(each.name), *numbers), strict=True)
        given = {heading: part for heading, part in parts if part is not None} | {**each.details}
        yield dict(zip(given, np.broadcast_arrays(*given.values()), strict=True))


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
