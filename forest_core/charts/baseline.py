"""A forest's errors beside the error of doing nothing."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from forest_core.arrays import Floats
from forest_core.charts import style
from forest_core.charts.axis import Axis
from forest_core.charts.chart import Chart
from forest_core.theory.losses import standard_error

COLOURS = {"out of bag": style.OUT_OF_BAG, "test": style.FOREST, "doing nothing": style.NOISE}


def baseline_chart(losses: Mapping[str, Floats], y: Axis, spell: Callable[[float], str]) -> Chart:
    """`losses` holds each row's loss under the names in COLOURS. A name with no rows gets no bar."""
    bars = {name: (rows.mean(), standard_error(rows)) for name, rows in losses.items() if len(rows)}
    tops = {name: mean + np.nan_to_num(error) for name, (mean, error) in bars.items()}
    x = Axis("", -0.6, len(bars) - 0.4, ticks=dict(enumerate(bars)), grid=False)
    y = replace(y, high=style.steady_top(1.08 * max(tops.values()), 1.2 * tops["doing nothing"]))
    alt = f"A bar for each error: {', '.join(f'{name} {spell(mean)}' for name, (mean, _) in bars.items())}."
    chart = Chart("The forest against doing nothing", x, y, alt)
    for place, (name, (mean, error)) in enumerate(bars.items()):
        chart.bars([place], [mean], name, COLOURS[name], error=[error], width=0.6)
        chart.note(f"<b>{spell(mean)}</b>", place, tops[name], yanchor="bottom", yshift=2)
    return chart
