"""The rows that each tree left out, and the error measured on them."""

import numpy as np

from forest_core.arrays import Floats
from forest_core.charts import style
from forest_core.charts.axis import TREES_AXIS, Axis
from forest_core.charts.chart import Chart
from forest_core.numbers import percent

SHARE_AXIS = Axis("rows left out", 0, 1.02, percent=True)


def shares_chart(shares: Floats, expected: float, *, replace: bool) -> Chart:
    alt = (
        f"A dot for each tree, between {percent(shares.min())} and {percent(shares.max())}. The average tree "
        f"leaves out {percent(shares.mean())} of the rows. Theory says {percent(expected)}."
    )
    chart = Chart("The share that each tree left out", TREES_AXIS, SHARE_AXIS, alt)
    trees = np.arange(1, len(shares) + 1)
    chart.dots(trees, shares, "one tree", style.OUT_OF_BAG, size=5, opacity=0.35, label=False)
    chart.ensemble(trees, np.cumsum(shares) / trees, "mean so far", style.OUT_OF_BAG, label=False)
    clear_of_the_lines = 0.14 if expected > 0.6 else 0.86
    chart.note("dots: trees; line: their mean", 1, clear_of_the_lines, style.OUT_OF_BAG, xanchor="left")
    chart.level(1 / np.e, f"1/e = {percent(1 / np.e)}", style.FADED_INK)
    chart.level(expected, "(1 − 1/n)ᵏ" if replace else "1 − k/n", dash="dash")
    return chart


def errors_chart(y: Axis, *, out_of_bag: Floats, test: Floats, training: Floats, alt: str) -> Chart:
    chart = Chart("The forest's errors, as trees are added", TREES_AXIS, y, alt)
    trees = np.arange(1, len(test) + 1)
    chart.line(trees, training, "training", style.IN_BAG)
    chart.ensemble(trees, test, "test")
    if np.isfinite(out_of_bag).any():
        chart.ensemble(trees, out_of_bag, "out of bag", style.OUT_OF_BAG, label=False)
        # It ends beside the test error, so its label alone would not tell the two apart.
        ringed = np.isin(trees, 3 ** np.arange(6))
        ring = {"color": style.PAPER, "size": 8, "line": {"color": style.OUT_OF_BAG, "width": 2}}
        chart.add(x=trees[ringed], y=out_of_bag[ringed], mode="markers", marker=ring, hoverinfo="skip")
        chart.label("○ out of bag", trees[-1], out_of_bag[-1], style.OUT_OF_BAG)
    return chart
