"""Several scores, a row each, with their intervals."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from forest_core.charts import style
from forest_core.charts.axis import Axis
from forest_core.charts.chart import Chart, Series
from forest_core.theory.measured import CLEAR, Measured


class Look(NamedTuple):
    """How one model, or one column, is told from the others. The name is safe to put in a chart."""

    name: str
    colour: str
    shape: str = "circle"
    width: float = 2


def rows_axis(names: Sequence[str]) -> Axis:
    return Axis("", len(names) - 0.5, -0.6, ticks=dict(enumerate(names)), grid=False)


def two_errors_each_way(score: Measured, /) -> tuple[float, float]:
    return score.value - CLEAR * score.standard_error, score.value + CLEAR * score.standard_error


def intervals_chart(
    title: str,
    x: Axis,
    looks: Sequence[Look],
    scores: Sequence[Measured],
    spell: Callable[[float], str],
    interval: Callable[[Measured], tuple[float, float]] = two_errors_each_way,
) -> Chart:
    """A row for each score: a marker under its number, on a line that spans its 95% interval."""
    values, lows, highs = np.transpose([(score.value, *interval(score)) for score in scores])
    listed = ", ".join(f"{look.name} {spell(value)}" for look, value in zip(looks, values, strict=True))
    overlap = "All the intervals overlap." if lows.max() <= highs.min() else "Not all the intervals overlap."
    alt = f"A marker for each score, on a line that spans its interval: {listed}. {overlap}"
    chart = Chart(title, x, rows_axis([look.name for look in looks]), alt)
    rows = np.arange(len(scores))
    reach = {"array": np.nan_to_num(highs - values), "arrayminus": np.nan_to_num(values - lows)}
    chart.add(
        x=values,
        y=rows,
        mode="markers",
        marker={
            "color": [look.colour for look in looks],
            "symbol": [look.shape for look in looks],
            "size": 12,
        },
        error_x=reach | {"color": style.FADED_INK, "thickness": 1.4, "width": 4},
        cliponaxis=False,
        hoverinfo="x",
        name="score",
    )
    chart.series += [Series("score", values, rows), Series("low", lows, rows), Series("high", highs, rows)]
    for row, value in enumerate(values):
        anchor = "right" if x.share(value) > 0.93 else "left" if x.share(value) < 0.07 else "center"
        chart.note(spell(value), value, row, yshift=15, xanchor=anchor)
    return chart
