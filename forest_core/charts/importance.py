"""How important each column looks, to a forest and to each of its trees."""

from collections.abc import Callable, Sequence

import numpy as np

from forest_core.arrays import Floats
from forest_core.charts import style
from forest_core.charts.axis import Axis
from forest_core.charts.chart import Chart, Series

MOST_SHOWN = 12
MOST_TICKS = 100


def importance_chart(
    title: str,
    x: Axis,
    names: Sequence[str],
    by_tree: Floats,
    colour: str,
    spell: Callable[[float], str],
    marked: int | None = None,
) -> Chart:
    """`by_tree` is (trees, names)."""
    means, rows = by_tree.mean(axis=0), np.arange(len(names))
    listed = ", ".join(f"{style.plain(names[row])} {spell(means[row])}" for row in np.argsort(-means)[:5])
    alt = f"A bar for each column, over a tick for each tree. The highest: {listed}."
    chart = rows_chart(title, x, names, alt, marked)
    chart.bars(rows - 0.14, means, "forest", colour, sideways=True, width=0.42, hoverinfo="x")
    chart.series[-1] = Series("forest", means, rows)
    shown = by_tree[:MOST_TICKS]
    chart.add(
        x=np.clip(shown.ravel(), x.low, x.high),
        cliponaxis=False,
        y=np.tile(rows + 0.25, len(shown)).astype(np.float32),
        mode="markers",
        marker={
            "symbol": "line-ns-open",
            "size": 5,
            "color": style.pale(style.TREE, float(np.clip(4 / np.sqrt(len(shown)), 0.5, 1))),
        },
        hoverinfo="skip",
        name="trees",
    )
    chart.series += [Series(f"tree {b + 1}", tree, rows, kind="member") for b, tree in enumerate(shown)]
    for row, mean in enumerate(means):
        chart.note(spell(mean), max(mean, 0), row - 0.14, xanchor="left", xshift=2)
    return chart


def rows_chart(
    title: str, x: Axis, names: Sequence[str], alt: str, marked: int | None = None, *, longest: int = 24
) -> Chart:
    """An empty chart with a row for each name. The marked row is shaded and named in bold."""
    labels = [style.plain(name, longest, names) for name in names]
    ticks = {row: f"<b>{label}</b>" if row == marked else label for row, label in enumerate(labels)}
    y = Axis("", len(names) - 0.5, -0.6, ticks=ticks, grid=False)
    chart = Chart(title, x, y, alt, min(style.CHART_HEIGHT, 130 + 45 * len(names)))
    if marked is not None:
        chart.band([x.low, x.high], marked - 0.5, marked + 0.5, style.AMBIGUITY, 0.2)
    return chart
