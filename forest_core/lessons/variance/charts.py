"""Two trees' predictions against each other, and the variance formula."""

import numpy as np

from forest_core.arrays import Floats
from forest_core.charts import maps, style
from forest_core.charts.axis import TREES_AXIS, Axis
from forest_core.charts.chart import Chart, Series
from forest_core.charts.pointer import Targets
from forest_core.charts.variance import ALL_SIZES, variance_axis
from forest_core.lab.experiment import Experiment
from forest_core.lessons.variance.measure import Floors
from forest_core.numbers import number, percent
from forest_core.theory.averaging import effective_trees
from forest_core.theory.variance import variance_of_average

_FLOOR_HEIGHT = 375
"""It leaves room on a laptop for a verdict above and a formula below."""
SHARE_AXIS = Axis("variance, as a share of σ²", -0.01, 1.08, percent=True)


def two_trees_chart(two_trees: Experiment, x: float, pair: Floats) -> Chart:
    """One training set, its two trees, and what they predict at the point x."""
    title = f"Training set {(two_trees.fresh_set or 0) + 1}, and its two trees"
    alt = f"Two staircases. At x = {x:z.1f} they predict {pair[0]:z.2f} and {pair[1]:z.2f}."
    chart = maps.curve_chart(two_trees.data, title=title, alt=alt, rows=two_trees.train)
    xs = np.linspace(chart.x.low, chart.x.high, 300)
    first, second = two_trees.grow_once().predict(xs[:, None])[..., 0]
    chart.line(xs, first, "first", style.TREE, width=3.5)
    chart.line(xs, second, "second", style.VARIANCE, width=1.5)
    upright = [chart.y.low, chart.y.high]
    chart.line([x, x], upright, "the point", style.FADED_INK, width=1, dash="dot", label=False)
    chart.note("the point", x, chart.y.low, yanchor="bottom", bgcolor=style.PAPER)
    chart.dots([x, x], pair, "predictions", style.OUT_OF_BAG, size=12, label=False)
    return chart


def pair_scatter(pair: Floats, span: tuple[float, float], title: str, dot: str, colour: str) -> Chart:
    """pair is (2, dots): two trees' predictions, over training sets or across test points."""
    alt = f"Each dot is one {dot}. {_cloud_in_words(pair)}"
    chart = Chart(title, Axis("first tree's prediction", *span), Axis("second tree's prediction", *span), alt)
    chart.line(span, span, "they agree", style.FADED_INK, width=1, dash="dot", label=False)
    chart.dots(pair[0], pair[1], dot, colour, size=6, opacity=0.55, label=False)
    return chart


def _cloud_in_words(pair: Floats) -> str:
    if pair.shape[1] < 3 or not np.ptp(pair, axis=1).all():
        return "The dots form no cloud yet."
    rho = float(np.asarray(np.corrcoef(pair))[0, 1])
    shapes = {0.8: "is narrow and rising", 0.2: "is wide and rising", -0.2: "hardly leans", -2: "is falling"}
    shape = next(words for least, words in shapes.items() if rho > least)
    return f"The cloud {shape}: the dots' correlation is {number(rho, 2)}."


def add_latest(chart: Chart, latest: Floats, mean: float) -> None:
    """Pick out one dot, and shade where both predictions are on one side of the mean."""
    low, high = chart.x.low, chart.x.high
    chart.band([mean, high], mean, high, style.CORRELATION, 0.1)
    chart.band([low, mean], low, mean, style.CORRELATION, 0.1)
    chart.note("both high", mean, high, style.CORRELATION, xanchor="left", yanchor="top")
    chart.note("both low", mean, low, style.CORRELATION, xanchor="right", yanchor="bottom")
    chart.dots(latest[0], latest[1], "latest set", style.OUT_OF_BAG, size=12, label=False)


def formula_chart(rho: float, n_trees: float) -> Chart:
    """The variance of an average against its size, as a share of one tree's, with a ring at n_trees."""
    variance = float(variance_of_average(rho, 1, n_trees))
    alt = f"A ring on the formula's curve marks B = {n_trees:.3g}, where it gives {percent(variance)}."
    chart = Chart("The variance of an average", TREES_AXIS, SHARE_AXIS, alt)
    curve = variance_of_average(rho, 1, ALL_SIZES)
    chart.band(ALL_SIZES, rho, curve, style.VARIANCE, 0.12)
    chart.band(ALL_SIZES, 0, rho, style.CORRELATION)
    chart.level(1, "one tree, σ²", style.TREE, dash="solid")
    chart.level(rho, "floor, ρσ²", style.CORRELATION)
    chart.line(ALL_SIZES, 1 / ALL_SIZES, "σ²/B", style.TREE, width=1.2, dash="dash")
    chart.theory(ALL_SIZES, curve, "formula")
    _ring(chart, n_trees, variance)
    return chart


def floor_chart(found: Floors, size: int, n_trees: int, tried_rho: float) -> Chart:
    """The formula at the measured ρ, with real forests on it."""
    parts, usual = found.by_size[size], found.by_size[100].tree_variance
    values, errors = np.transpose([(each.value, each.standard_error) for each in found.variances])
    top = style.steady_top(1.05 * max(parts.tree_variance, *values + errors), 1.55 * usual)
    alt = (
        f"Dots for real forests go from {number(values[0])} for one tree to {number(values[-1])} for "
        f"{found.sizes[-1]}, beside the formula's curve. What is above that curve has been removed."
    )
    chart = Chart("What more trees remove", TREES_AXIS, variance_axis(top), alt, _FLOOR_HEIGHT)
    formula = parts.ensemble_variance(ALL_SIZES)
    chart.band(ALL_SIZES, formula, parts.tree_variance, style.AMBIGUITY)
    chart.note("removed: A", 100, (parts.tree_variance + values[-1]) / 2)
    chart.band(ALL_SIZES, 0, parts.floor, style.CORRELATION)
    chart.level(parts.tree_variance, "one tree, σ²", style.TREE, dash="solid")
    chart.level(parts.floor, "floor, ρσ²", style.CORRELATION)
    spread = parts.whole_error(lambda each: each.ensemble_variance(ALL_SIZES))
    chart.theory(ALL_SIZES, formula, "formula", style.VARIANCE, error=spread, label=False)
    if tried_rho:
        tried = variance_of_average(tried_rho, parts.tree_variance, ALL_SIZES)
        chart.theory(ALL_SIZES, tried, f"ρ = {tried_rho:.2f}")
    chart.dots(found.sizes, values, "real forests", style.VARIANCE, error=errors, label=False)
    _ring(chart, n_trees, float(parts.ensemble_variance(n_trees)))
    return chart


def _ring(chart: Chart, n_trees: float, variance: float) -> None:
    chart.dots(n_trees, variance, "this average", style.INK, size=18, shape="circle-open", label=False)
    chart.traces[-1]["marker"]["line"] = {"width": 2}


def what_stays_chart(found: Floors, size: int) -> Chart:
    """The floor and bias², stacked, at each bootstrap size."""
    sizes, places = list(found.by_size), np.arange(len(found.by_size))
    floor, bias = np.transpose([(each.floor, each.bias_squared or 0) for each in found.by_size.values()])
    errors = [each.whole_error(lambda p: p.floor + p.bias_squared) for each in found.by_size.values()]
    ticks = {place: f"{each}%" for place, each in enumerate(sizes)}
    x = Axis("bootstrap size", -0.6, len(sizes) - 0.4, ticks=ticks, grid=False)
    y = Axis(
        "squared error", 0, style.steady_top(1.1 * max(floor + bias), 0.9 * found.by_size[100].tree_variance)
    )
    alt = ". ".join(
        f"At {each}%, the floor is {number(low)} and bias² {number(high)}"
        for each, low, high in zip(sizes, floor, bias, strict=True)
    )
    chart = Chart(
        "What stays, with any number of trees",
        x,
        y,
        f"Bars of bias² stacked on the floor. The shortest is at {sizes[np.argmin(floor + bias)]}%. {alt}.",
        _FLOOR_HEIGHT,
        pointer=Targets(places, floor, {"bootstrap_size": sizes}),
    )
    shades = [0.95 if each == size else 0.4 for each in sizes]
    chart.bars(places, floor, "floor", style.CORRELATION, hoverinfo="skip")
    chart.bars(places, bias, "bias²", style.BIAS, base=floor, error=errors, hoverinfo="skip")
    chart.traces[-1]["marker"]["line"] = {"color": style.PAPER, "width": 1.5}
    for trace in chart.traces:
        trace["marker"]["opacity"] = shades
    if size in sizes:
        place = sizes.index(size)
        chart.note("▼", place, floor[place] + bias[place] + errors[place], yanchor="bottom")
    chart.series = [series._replace(x=sizes) for series in chart.series]
    chart.label("floor", x.high, floor[-1] / 2, style.CORRELATION)
    chart.label("bias²", x.high, floor[-1] + bias[-1], style.BIAS)
    return chart


def covariance_square(rho: float, weights: Floats) -> Chart:
    """Each pair of trees has a cell of area w_a w_b, shaded by its covariance: the mean shade is Var."""
    diagonal = 1 / effective_trees(weights)
    alt = (
        f"A square with a cell for each pair of trees. The diagonal covers {percent(diagonal)} of it and "
        f"holds σ². The rest holds ρσ², which is {percent(rho)} of that."
    )
    x = Axis("each tree, as wide as its weight", 0, 1, ticks={}, grid=False)
    chart = Chart("Every pair of trees", x, Axis("the same trees", 0, 1, ticks={}, grid=False), alt)
    edges = np.append(0, weights.cumsum())
    chart.band([0, 1], 0, 1, style.CORRELATION, 0.04 + 0.76 * rho)
    if len(weights) <= 50:
        ends, cuts = np.tile([0, 1, np.nan], len(edges)), np.repeat(edges, 3)
        rules = {"mode": "lines", "line": {"color": style.PAPER, "width": 1}, "hoverinfo": "skip"}
        chart.add(x=np.append(ends, cuts), y=np.append(1 - cuts, ends), **rules)
    start, stop, gap = edges[:-1], edges[1:], np.full(len(weights), np.nan)
    chart.add(
        x=np.column_stack([start, stop, stop, start, gap]).ravel(),
        y=1 - np.column_stack([start, start, stop, stop, gap]).ravel(),
        mode="lines",
        line={"color": style.VARIANCE, "width": 0.5},
        fill="toself",
        fillcolor=style.VARIANCE,
        hoverinfo="skip",
    )
    boxed = {"bgcolor": style.PAPER, "borderpad": 4}
    own = f"diagonal, a tree with itself: σ²<br>{percent(diagonal)} of the area"
    chart.note(own, 0.98, 0.97, style.VARIANCE, xanchor="right", yanchor="top", **boxed)
    if diagonal < 1:
        pairs = f"two different trees: ρσ²<br>{percent(1 - diagonal)} of the area"
        chart.note(pairs, 0.02, 0.03, style.CORRELATION, xanchor="left", yanchor="bottom", **boxed)
    chart.series.append(Series("cell of a tree with itself", start, 1 - start, weights**2))
    return chart
