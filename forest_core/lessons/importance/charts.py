"""One row and the questions asked of it, the credit that noise gets, and the cost of losing a column."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from forest_core.arrays import Floats, Ints
from forest_core.charts import style
from forest_core.charts.axis import Axis
from forest_core.charts.chart import Chart
from forest_core.charts.digits import gallery, identified
from forest_core.charts.importance import MOST_SHOWN, rows_chart
from forest_core.data.dataset import Dataset
from forest_core.lab.views.importance import rise_axis, speller
from forest_core.lessons.importance.measure import LEVELS
from forest_core.theory.measured import Measured
from forest_core.wording import shortened


def some_digits(data: Dataset) -> Chart:
    shown = np.argsort(data.train.y, stable=True)[np.linspace(20, data.n_rows - 20, 12, dtype=int)]
    rows = data.train[shown]
    return gallery(
        rows.X,
        [data.class_names[code] for code in rows.y],
        [style.FADED_INK] * 12,
        details=identified(data.train, shown, "training row"),
        title="Some training rows",
        alt="Twelve handwritten digits of 8 × 8 pixels, each over its true class.",
        columns=4,
    )


def row_chart(title: str, data: Dataset, row: Floats, asked: Ints, b: int) -> Chart:
    """A row's values, with the questions asked about each. `asked` is (trees, features)."""
    alt = (
        f"A bar for each of the row's values: how often the forest asks about it. Tree {b + 1} asks about "
        f"{np.count_nonzero(asked[b])} of the {len(row)} features, and each of those has a diamond."
    )
    totals = asked.sum(axis=0)
    shown = np.sort(np.lexsort((-totals, asked[b] == 0))[:MOST_SHOWN])
    names = [_value_in_words(data, feature, row[feature]) for feature in shown]
    top = style.steady_top(1.1 * totals.max(), 10)
    x = Axis("the forest's questions (◆ this tree's)", -0.04 * top, top)
    chart, places = rows_chart(title, x, names, alt, longest=29), np.arange(len(shown))
    chart.bars(places, totals[shown], "forest", style.pale(style.FOREST, 0.6), sideways=True, width=0.6)
    own = asked[b, shown]
    if own.any():
        chart.dots(own[own > 0], places[own > 0], "tree", style.INK, shape="diamond", size=11, label=False)
    return chart


def _value_in_words(data: Dataset, place: int, value: float) -> str:
    feature = data.feature(place)
    feature = replace(feature, name=shortened(feature.name, 19, data.feature_names))
    return feature.describe(value, 3) or feature.sides(0.5)[0]


def noise_chart(title: str, y: Axis, draws: Floats, colour: str) -> Chart:
    """`draws` is (draws, levels, 2): the importance of the noise, and of the average other column."""
    places, names = np.arange(len(LEVELS)), [str(count or "all") for count in LEVELS]
    x = Axis(
        "different values in the noise", -0.3, places[-1] + 0.3, ticks=dict(enumerate(names)), grid=False
    )
    noise, others = draws.mean(axis=0).T
    listed = ", ".join(f"{speller(y)(mean)} with {name}" for mean, name in zip(noise, names, strict=True))
    chart = Chart(title, x, y, f"The importance of noise, by its number of values: {listed}.")
    chart.line([x.low, x.high], [0, 0], "zero", style.INK, width=1.2, dash="dot", label=False)
    chart.line(places, others, "the average other column", style.TREE, label=False)
    chart.note("the average other column", 0, others[0], style.FADED_INK, xanchor="left", yshift=12)
    errors = [Measured.mean(level).standard_error for level in draws[..., 0].T]
    chart.dots(places, noise, "noise", colour, error=errors, joined=True)
    return chart


def dropping_chart(names: Sequence[str], costs: Sequence[Measured], scale: float, n_classes: int) -> Chart:
    """The first row is the column in question. `scale` is a typical tree's error."""
    values, errors = np.nan_to_num([(cost.value, cost.standard_error) for cost in costs]).T
    high = style.steady_top(1.1 * max(values + errors), 0.5 * scale)
    x = rise_axis(-style.steady_top(1.1 * max(errors - values), 0.3 * high), high, n_classes)
    words, rows = [speller(x)(value) for value in values], np.arange(len(costs))
    listed = ", ".join(f"{style.plain(name)} {word}" for name, word in zip(names, words, strict=False))
    chart = rows_chart("The cost of going without it", x, names, f"A bar for each column: {listed}.", 0)
    chart.line(
        [0, 0], [chart.y.low, chart.y.high], "no change", style.INK, width=1.2, dash="dot", label=False
    )
    chart.bars(rows, values, "cost", style.FOREST, error=errors, sideways=True, width=0.5, hoverinfo="x")
    for row, word in enumerate(words):
        chart.note(word, max(values[row] + errors[row], 0), row, xanchor="left", xshift=4)
    return chart
