"""Which rows each tree drew, how many it missed, and how the estimates of a forest's error compare."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from forest_core.arrays import Floats, Ints
from forest_core.charts import style
from forest_core.charts.axis import Axis
from forest_core.charts.chart import Chart, Series, with_gaps
from forest_core.charts.out_of_bag import SHARE_AXIS
from forest_core.numbers import percent, score
from forest_core.theory.measured import Measured

SHOWN_TREES, MOST_NUMBERED_ROWS = 12, 24
MOST_DRAWS = 8
_SHADES = [style.pale(style.OUT_OF_BAG, 0.85), *(style.pale(style.IN_BAG, a) for a in (0.16, 0.34, 0.52))]
_COLOURS = {
    "training": style.IN_BAG,
    "out of bag": style.OUT_OF_BAG,
    "cross-validated": style.VARIANCE,
    "test": style.FOREST,
    "average tree": style.TREE,
}


def grid_chart(inbag_counts: Ints) -> Chart:
    counts = inbag_counts[:SHOWN_TREES]
    n_trees, n_rows = counts.shape
    alt = (
        f"A grid with a line for each of {n_trees} trees, and a column for each of {n_rows} rows. "
        f"{np.sum(counts == 0)} of its {counts.size} cells are out of bag, and "
        f"{np.sum(counts.all(axis=0))} columns have none of those."
    )
    x = Axis("row", 0.5, n_rows + 0.5, ticks=_round_ticks(n_rows), grid=False)
    y = Axis("tree", SHOWN_TREES + 0.5, 0.5, ticks=_round_ticks(n_trees), grid=False)
    numbered, deepest = n_rows <= MOST_NUMBERED_ROWS, len(_SHADES) - 1
    chart = Chart(f"Times drawn ({'no number' if numbered else 'with a stroke'}: never)", x, y, alt)
    chart.add(
        type="heatmap",
        z=np.minimum(counts, deepest).astype(np.uint8),
        **{"x0": 1, "dx": 1, "y0": 1, "dy": 1, "zmin": 0, "zmax": deepest, "xgap": 2 * numbered, "ygap": 2},
        colorscale=[[times / deepest, shade] for times, shade in enumerate(_SHADES)],
        showscale=False,
        hoverinfo="skip",
    )
    trees, rows = np.mgrid[1 : n_trees + 1, 1 : n_rows + 1]
    if numbered:
        drawn, font = counts > 0, {"color": style.INK, "size": 12}
        text = counts[drawn].astype(str).tolist()
        chart.add(x=rows[drawn], y=trees[drawn], mode="text", text=text, textfont=font, hoverinfo="skip")
    else:
        # One line with gaps, since a thousand markers would slow a drag.
        never = np.column_stack([rows[counts == 0], trees[counts == 0]])
        across, up = with_gaps(never[:, None] + [[0, -0.15], [0, 0.15]]).astype(np.float32)
        stroke = {"color": style.INK, "width": 2 if n_rows <= 80 else 1}
        if len(never):
            chart.add(x=across, y=up, mode="lines", line=stroke, hoverinfo="skip")
    chart.series.append(Series("times drawn", rows, trees, counts))
    return chart


def _round_ticks(last: int) -> dict[float, str]:
    step = 1 if last <= SHOWN_TREES else 5 if last <= 40 else 25
    return {tick: str(tick) for tick in range(1, last + 1) if tick == 1 or tick % step == 0}


def counts_chart(measured: Floats, exact: Floats, poisson: Floats | None) -> Chart:
    """Each array is the share of the rows drawn 0, 1, 2, ... times."""
    times = np.arange(len(measured))
    top = min(1.05, style.steady_top(1.05 * max(*measured, *exact), 0.5))
    x = Axis(
        "times drawn", -0.6, times[-1] + 0.6, ticks={time: str(time) for time in times.tolist()}, grid=False
    )
    alt = (
        f"Bars, each under a diamond for the exact chance. Of the rows, {percent(measured[0])} are never "
        f"drawn, {percent(measured[1])} once, and {percent(1 - measured[0] - measured[1])} more often."
    )
    chart = Chart("How often a row is drawn", x, Axis("share of the rows", 0, top, percent=True), alt)
    chart.bars(times[:1], measured[:1], "out of bag", style.OUT_OF_BAG, width=0.75)
    chart.bars(times[1:], measured[1:], "in bag", style.pale(style.IN_BAG, 0.75), width=0.75)
    chart.dots(times, exact, "exact", style.INK, shape="diamond", label=False)
    key = "bars: measured<br>◆ exact chance"
    if poisson is not None:
        chart.theory(times, poisson, "Poisson", label=False)
        key += "<br>dashes: Poisson"
    chart.note(key, x.high, top, xanchor="right", yanchor="top", align="right")
    return chart


def share_chart(
    title: str,
    x: Axis,
    shares: Mapping[Any, tuple[Measured, float]],
    chosen: float,
    limit: tuple[float, str],
) -> Chart:
    """`shares` has the measured and the exact share left out, at some places along x."""
    places = sorted(shares)
    measured, exact = zip(*map(shares.get, places), strict=True)
    alt = f"Dots beside the formula's curve go from {measured[0]:%} to {measured[-1]:%}."
    chart = Chart(title, x, SHARE_AXIS, alt)
    chart.level(*limit, style.FADED_INK)
    chart.theory(places, exact, "formula", label=False)
    _measurements(chart, places, measured, "measured", style.OUT_OF_BAG, label=False)
    chart.dots(
        chosen, shares[chosen][0].value, "chosen", style.INK, size=17, shape="circle-open", label=False
    )
    key = "dots: measured<br>dashes: formula"
    chart.note(key, x.high, 1, style.FADED_INK, xanchor="right", yanchor="top", align="right")
    return chart


def estimates_chart(y: Axis, estimates: Mapping[str, Floats], n_classes: int) -> Chart:
    """Each way of scoring a forest: a small dot for each training set, and their bold mean."""
    names = {
        float(place): name.replace("-", "-<br>").replace(" ", "<br>", 1)
        for place, name in enumerate(estimates)
    }
    x = Axis("", -0.55, len(names) - 0.45, ticks=names, grid=False)
    alt = "A cluster of dots for each kind of error."
    chart = Chart("Each training set (dots), and their mean", x, y, alt)
    for place, (name, errors) in enumerate(estimates.items()):
        colour, apart = _COLOURS[name], place + np.linspace(-0.25, 0.25, len(errors))
        chart.dots(apart, errors, name, colour, size=7, opacity=0.45, label=False)
        chart.ensemble([place - 0.36, place + 0.36], [errors.mean()] * 2, f"{name} mean", colour, label=False)
        text = f"<b>{score(errors.mean(), n_classes)}</b>"
        chart.note(text, place, errors.max(), colour, yanchor="bottom", yshift=6)
    return chart


def leak_chart(y: Axis, errors: Mapping[str, Sequence[Measured]], chosen: int, alt: str) -> Chart:
    """The errors are for 1, 2, ... copies of each row."""
    copies = range(1, len(errors["test"]) + 1)
    x = Axis("copies of each row", 0.7, len(copies) + 0.2, ticks={c: str(c) for c in copies}, grid=False)
    chart = Chart("As every row is repeated", x, y, alt)
    chart.band([chosen - 0.15, chosen + 0.15], y.low, y.high, style.TREE)
    for (name, measured), shape in zip(errors.items(), ("square", "circle"), strict=True):
        _measurements(chart, copies, measured, name, _COLOURS[name], shape=shape, joined=True)
        chart.traces[-1]["cliponaxis"] = False
    return chart


def _measurements(
    chart: Chart, x: Sequence[float], measured: Sequence[Measured], name: str, colour: str, **options: Any
) -> None:
    errors = np.nan_to_num([each.standard_error for each in measured])
    chart.dots(x, [each.value for each in measured], name, colour, error=errors, **options)
