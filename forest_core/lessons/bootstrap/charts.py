"""Confidence intervals and how often they hold the truth, and lines through rows with outliers."""

from collections.abc import Mapping

import numpy as np

from forest_core.arrays import Floats
from forest_core.charts import style
from forest_core.charts.axis import Axis
from forest_core.charts.chart import Chart
from forest_core.lessons.bootstrap.measure import Intervals, Survey
from forest_core.numbers import number
from forest_core.theory.bootstrap import coverage, holds
from forest_core.theory.line_fit import N_OUTLIERS, TRUE_SLOPE, BaggedLine, fit_line, heights

MOST_INTERVALS = MOST_FITS = 40
_LINE_ENDS = np.array([-5.2, 5.2])
_COLOURS = {"percentile": style.FOREST, "parametric": style.VARIANCE}


def span(interval: Floats) -> str:
    return f"{number(interval[0])} to {number(interval[1])}"


def _statistic_axis(survey: Survey, shown: Floats) -> Axis:
    """Centred on the truth, and wider than usual only if what is shown needs it."""
    truth = survey.truth
    reach = style.steady_top(1.05 * np.abs(shown - truth).max(), 1.25 * survey.everyone.std())
    return Axis(survey.statistic, truth - reach, truth + reach, grid=False)


def histogram(survey: Survey, estimates: Floats, intervals: Intervals) -> Chart:
    x, truth = _statistic_axis(survey, np.concatenate([estimates, intervals.parametric])), survey.truth
    counts, edges = np.histogram(estimates, bins=80, range=(x.low, x.high))
    centres, width = (edges[1:] + edges[:-1]) / 2, 0.9 * (edges[1] - edges[0])
    (low, high), top = intervals.percentile, max(counts.max(), 8)
    middle, _ = np.histogram(estimates[(low <= estimates) & (estimates <= high)], edges)
    alt = (
        f"A histogram of the resamples. The percentile interval is {span(intervals.percentile)}, "
        f"the parametric one {span(intervals.parametric)}, and the truth {number(truth)}."
    )
    y = Axis("", -0.5 * top, 1.15 * top, ticks={}, grid=False)
    chart = Chart(f"The resamples' {x.title}s", x, y, alt)
    chart.bars(centres, counts, "all resamples", style.pale(style.TREE, 0.55), width=width)
    chart.bars(centres, middle, "inside the interval", style.FOREST, width=width)
    _add_interval(chart, "percentile", intervals.percentile, -0.1 * top)
    _add_interval(chart, "parametric", intervals.parametric, -0.32 * top)
    chart.theory([truth, truth], [y.low, 1.05 * top], "truth", label=False)
    chart.note(f"true {x.title}", truth, 1.05 * top, yanchor="bottom")
    return chart


def _add_interval(chart: Chart, name: str, ends: Floats, level: float) -> None:
    colour = _COLOURS[name]
    chart.dots(ends, [level, level], name, colour, shape="line-ns-open", size=12, joined=True, label=False)
    chart.traces[-1]["line"]["width"] = 4
    chart.note(name, ends.mean(), level, colour, yanchor="top", yshift=-7, bgcolor=style.PAPER)


def many_intervals(survey: Survey, intervals: Floats) -> Chart:
    shown, truth = intervals[:MOST_INTERVALS], survey.truth
    x, hit = _statistic_axis(survey, shown), holds(shown, truth)
    alt = f"Intervals, one below another. {hit.sum()} of them cross the line of the true {x.title}."
    y = Axis("one interval for each sample", MOST_INTERVALS + 1, -2, ticks={}, grid=False)
    chart = Chart(f"Of the first {len(shown)} intervals, {np.sum(~hit)} miss (×)", x, y, alt)
    places = np.arange(1, len(shown) + 1)
    for name, which, colour in (("holds", hit, style.RIGHT), ("misses", ~hit, style.WRONG)):
        ends = np.column_stack([shown[which], np.full(which.sum(), np.nan)]).ravel()
        chart.line(ends, np.repeat(places[which], 3), name, colour, width=2.4, label=False)
    chart.dots(shown[~hit].mean(axis=1), places[~hit], "miss", style.WRONG, shape="x", label=False)
    chart.theory([truth, truth], [0, y.low], "truth", label=False)
    chart.note(f"true {x.title}", truth, 0, yanchor="bottom")
    return chart


def coverage_chart(by_size: Mapping[int, Intervals], truth: float, confidence: float, n_rows: int) -> Chart:
    sizes = sorted(by_size)
    measured = {
        name: [coverage(getattr(by_size[size], name), truth) for size in sizes] for name in Intervals._fields
    }
    alt = "A line for each kind of interval, to compare with the level that was promised."
    lowest = min(share.value for shares in measured.values() for share in shares)
    low = max(0, confidence - style.steady_top(confidence - lowest + 0.02, 0.25))
    y = Axis("intervals that hold the truth", low, 1.005, percent=True)
    chart = Chart("How often, at each sample size", Axis("sample size, n", 4.5, 110, log=True), y, alt)
    chart.band([n_rows / 1.05, n_rows * 1.05], y.low, y.high, style.TREE)
    chart.level(confidence, "promised", dash="dash")
    for (name, shares), shape in zip(measured.items(), ("circle", "diamond"), strict=True):
        values, errors = [share.value for share in shares], [share.standard_error for share in shares]
        chart.dots(sizes, values, name, _COLOURS[name], error=errors, shape=shape, joined=True)
    return chart


def lines_chart(x: Floats, y: Floats, bagged: BaggedLine) -> Chart:
    plain = fit_line(x, y)
    alt = (
        "Rows lie along a line, and crosses at one end mark the outliers. "
        f"The true slope is {number(TRUE_SLOPE)}. The plain fit's is {number(plain[1])}, "
        f"and the bagged line's {number(bagged.line[1])}."
    )
    chart = Chart(
        "One data set, and a line per resample",
        Axis("x", _LINE_ENDS[0], _LINE_ENDS[1], grid=False),
        Axis("y", -24, 9),
        alt,
    )
    chart.members(_LINE_ENDS, heights(bagged.fits[:MOST_FITS], _LINE_ENDS), "fit")
    chart.dots(x[:-N_OUTLIERS], y[:-N_OUTLIERS], "row", style.IN_BAG, size=6, opacity=0.7, label=False)
    chart.dots(x[-N_OUTLIERS:], y[-N_OUTLIERS:], "outliers", style.WRONG, size=9, shape="x")
    chart.ensemble(_LINE_ENDS, heights(bagged.line, _LINE_ENDS), "bagged")
    chart.line(_LINE_ENDS, heights(plain, _LINE_ENDS), "plain", style.AMBIGUITY, width=1.8)
    chart.theory(_LINE_ENDS, TRUE_SLOPE * _LINE_ENDS, "truth")
    return chart


def slopes_chart(plain: Floats, bagged: Floats) -> Chart:
    alt = (
        f"Two clouds, with a dot for each data set. The plain slope averages {number(plain.mean())} "
        f"and the bagged one {number(bagged.mean())}. The truth is {number(TRUE_SLOPE)}."
    )
    x = Axis("", -0.5, 1.5, ticks={0: "plain", 1: "bagged"}, grid=False)
    y = Axis("slope", min(0, plain.min(), bagged.min()), max(1.3, 1.05 * bagged.max()))
    chart = Chart(f"The slope on {len(plain)} data sets", x, y, alt)
    apart = np.linspace(-0.25, 0.25, len(plain))
    chart.dots(apart, plain, "plain", style.AMBIGUITY, size=6, opacity=0.8, label=False)
    chart.dots(1 + apart, bagged, "bagged", style.FOREST, size=6, opacity=0.8, label=False)
    chart.level(TRUE_SLOPE, "truth", dash="dash")
    return chart
