"""The variance of a forest against its trees and against their correlation, and what it pays in bias."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from forest_core.arrays import Floats, Ints
from forest_core.charts import style
from forest_core.charts.axis import TREES_AXIS, Axis
from forest_core.charts.chart import Chart, Series
from forest_core.numbers import number, percent
from forest_core.theory.error_parts import Aim, ErrorParts
from forest_core.theory.measured import Measured
from forest_core.theory.variance import VarianceDecomposition, variance_of_average

ALL_SIZES = np.geomspace(1, 500, 60)
CURVE_SIZES = 1, 3, 10, 30, 100
_ROOM_FOR_A_NAME = 0.06
_NEAR_THE_END = 0.3
_LOW_END, _LEAST_RHO = 0.0015, 0.004
"""Where the axes of the formula's curves start, and where forests do. The curves' names lie between."""


def variance_axis(top: float) -> Axis:
    return Axis("variance of the prediction", 0, top)


def parts_axis(top: float) -> Axis:
    # An unbiased estimate of a small bias² can fall just below zero.
    return Axis("squared error", -0.02 * top, top)


def against_trees(
    parts: VarianceDecomposition, sizes: Ints, variances: Floats, errors: Floats, y: Axis
) -> Chart:
    alt = (
        f"Dots for real forests stand beside the formula's curve. They go from {number(variances[0])} for "
        f"one tree to {number(variances[-1])} for {sizes[-1]}."
    )
    chart = Chart("Real forests against the formula", TREES_AXIS, y, alt)
    formula = parts.ensemble_variance(ALL_SIZES)
    spread = parts.whole_error(lambda each: each.ensemble_variance(ALL_SIZES))
    chart.band(ALL_SIZES, formula - spread, formula + spread, style.VARIANCE)
    chart.level(parts.floor, "floor, ρσ²", style.CORRELATION)
    chart.theory(ALL_SIZES, formula, "formula")
    chart.dots(sizes, variances, "measured", style.VARIANCE, error=errors, label=False)
    chart.note("measured", 1, variances[0], style.VARIANCE, xanchor="left", xshift=10)
    return chart


def formula_curves(title: str, n_trees: int) -> Chart:
    """Variance against ρ, with a curve for each number of trees. The axes are logarithmic, and fixed."""
    rho_ticks = {tick: str(tick) for tick in (0.01, 0.03, 0.1, 0.3, 1)}
    share_ticks = {tick: percent(tick, 0) for tick in rho_ticks}
    x = Axis("correlation of two trees, ρ", _LOW_END, 1, log=True, ticks=rho_ticks, grid=False)
    y = replace(x, title="share of one tree's variance", high=1.7, percent=True, ticks=share_ticks)
    chart = Chart(title, x, y, "A curve for each number of trees: the more trees, the nearer to the floor.")
    rhos = np.geomspace(_LOW_END, 1, 40)
    chart.band(rhos, _LOW_END, rhos, style.CORRELATION, 0.12)
    chart.line(rhos, rhos, "floor, ρσ²", style.CORRELATION, width=1.6, dash="dot", label=False)
    add_key(chart, "<b>below the floor, ρσ²</b><br>only luck puts a dot here", style.CORRELATION, line=2.5)
    sizes = sorted({*CURVE_SIZES, n_trees}, key=lambda size: size == n_trees)
    heights = variance_of_average(_LEAST_RHO, 1, sizes)
    above = {"xanchor": "left", "yanchor": "bottom", "yshift": 1, "borderpad": 0}
    for size, height in zip(sizes, heights, strict=True):
        curve, is_chosen = variance_of_average(rhos, 1, size), size == n_trees
        colour, width = (style.FOREST, 2.6) if is_chosen else (style.TREE, 1.2)
        chart.line(rhos, curve, f"formula, B = {size}", colour, width=width, dash="dash", label=False)
        chart.series[-1] = chart.series[-1]._replace(kind="line" if is_chosen else "member")
        if is_chosen:
            chart.note(f"<b>B = {size}</b>", _LOW_END, height, colour, bgcolor=style.PAPER, **above)
        elif abs(y.share(height) - y.share(heights[-1])) > _ROOM_FOR_A_NAME:
            chart.note(f"B = {size}", _LOW_END, height, style.FADED_INK, **above)
    return chart


def add_key(chart: Chart, text: str, colour: str = style.INK, *, line: float = 0) -> None:
    """Words in the corner below the floor, where forests seldom go. Lines count from the foot."""
    place = {"xanchor": "right", "yanchor": "bottom", "xshift": -5, "yshift": 3 + 19 * line, "align": "right"}
    chart.note(text, 1, _LOW_END, colour, **place)


def add_formula_ring(chart: Chart, rho: Measured, n_trees: int, settings: Mapping[str, int]) -> None:
    """Where the formula puts a forest, which is theory whatever has been measured."""
    name, x = "this forest, by the formula", max(rho.value, _LEAST_RHO)
    drawn, share = variance_of_average([x, rho.value], 1, n_trees)
    ring = {"symbol": "circle-open", "size": 22, "color": style.FOREST, "line": {"width": 2.2}}
    chart.add(x=[x], y=[drawn], mode="markers", marker=ring, name=name, cliponaxis=False)
    details = {**settings, "trees, B": n_trees, "standard error of ρ": rho.standard_error}
    chart.series.append(Series(name, [rho.value], [share], details=details))
    add_key(chart, f"ring: {name}", style.FOREST, line=1)


def add_real_forests(
    chart: Chart, name: str, rho: Measured, shares: Mapping[int, Measured], settings: Mapping[str, int]
) -> None:
    """Forests of one recipe, by their number of trees. A ρ that is too small to draw is an arrow."""
    rhos, shape = np.full(len(shares), rho.value), "circle" if rho.value > _LEAST_RHO else "triangle-left"
    x = np.maximum(rhos, _LEAST_RHO)
    _measurements(chart, x, list(shares.values()), name, style.VARIANCE, size=9, shape=shape, label=False)
    trace = chart.traces[-1]
    # The forests share their ρ, so only the largest shows its error.
    across = np.append(np.full(len(shares) - 1, np.nan), rho.standard_error)
    trace |= {"error_x": trace["error_y"] | {"array": across}, "cliponaxis": False}
    details: dict[str, ArrayLike] = {"trees, B": list(shares), "standard error of ρ": rho.standard_error}
    chart.series[-1] = chart.series[-1]._replace(x=rhos, details={**settings, **details})


def name_forests(chart: Chart, places: Mapping[str, tuple[float, float]]) -> None:
    """Each beside its mark, the visitor's first. One that would touch an earlier one is left out."""
    named: list[Floats] = []
    for name, (rho, share) in places.items():
        x, y = max(rho, _LEAST_RHO), max(share, _LEAST_RHO)
        place = np.array([chart.x.share(x) / 4, chart.y.share(y)])  # A name is wide.
        if all(np.abs(place - other).max() > _ROOM_FOR_A_NAME for other in named):
            # Near the axis's end there is no room to the right, so the name goes underneath.
            at, side, drop = (x, "left", 6) if x < _NEAR_THE_END else (0.8, "right", 18)
            beside = {
                "xanchor": side,
                "xshift": 10,
                "yanchor": "top",
                "yshift": -drop,
                "bgcolor": style.PAPER,
            }
            chart.note(name, at, y, style.VARIANCE if named else style.FOREST, **beside)
            # A name hangs below its mark, so one from just above the ring would cover that too.
            named += [place] if named else [place, place + np.array([0, _ROOM_FOR_A_NAME])]


def parts_against(
    title: str,
    x: Axis,
    y: Axis,
    places: Ints,
    parts: Sequence[ErrorParts],
    aim: Aim,
    *,
    by_formula: bool = False,
) -> Chart:
    """Bias² and variance, for the forests at these places. A variance `by_formula` is drawn as theory."""
    bias, variance = ([Measured.mean(grid) for grid in grids] for grids in zip(*parts, strict=True))
    chart = Chart(title, x, y, "A line for each part of the error.")
    if by_formula:
        errors = [each.standard_error for each in variance]
        chart.theory(places, [each.value for each in variance], "variance", style.VARIANCE, error=errors)
    else:
        _measurements(chart, places, variance, "variance", style.VARIANCE, joined=True)
    _measurements(chart, places, bias, aim.bias_name, style.BIAS, joined=True, shape="square")
    return chart


def _measurements(
    chart: Chart, x: ArrayLike, values: Sequence[Measured], name: str, colour: str, **options: Any
) -> None:
    errors = [each.standard_error for each in values]
    chart.dots(x, [each.value for each in values], name, colour, error=errors, **options)
