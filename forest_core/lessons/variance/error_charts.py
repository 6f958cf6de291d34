"""Noise, bias² and variance: along a feature, and stacked."""

from collections.abc import Mapping

import numpy as np

from forest_core.arrays import Floats
from forest_core.charts import style
from forest_core.charts.axis import Axis
from forest_core.charts.chart import Chart
from forest_core.charts.maps import feature_axis
from forest_core.data.dataset import Dataset
from forest_core.numbers import number
from forest_core.theory.error_parts import Aim, ErrorParts
from forest_core.wording import joined

CURVES_SHOWN = 25


def forests_along(data: Dataset, xs: Floats, forests: Floats, truth: Floats) -> Chart:
    """forests is (sets, points)."""
    alt = f"The curves of forests from {len(forests)} training sets, with their mean and the truth."
    y = Axis(data.target_name, *data.target_range)
    chart = Chart("Each thin curve is from another training set", feature_axis(data, 0), y, alt)
    chart.members(xs, forests[:CURVES_SHOWN], "forest")
    chart.line(xs, forests.mean(axis=0), "their mean", style.BIAS, width=3)
    chart.theory(xs, truth, "truth")
    return chart


def parts_along(data: Dataset, xs: Floats, bias: Floats, variance: Floats, y: Axis) -> Chart:
    alt = (
        f"Along x, bias² peaks at x = {xs[bias.argmax()]:z.1f} and variance at "
        f"x = {xs[variance.argmax()]:z.1f}. The noise is {number(data.noise_variance)} everywhere."
    )
    chart = Chart("The three parts of the error", feature_axis(data, 0), y, alt)
    chart.level(data.noise_variance, "noise", style.NOISE, dash="dash")
    chart.band(xs, 0, bias, style.BIAS, 0.3)
    chart.line(xs, variance, "variance", style.VARIANCE, width=2.4)
    chart.line(xs, bias, "bias²", style.BIAS, width=1.4)
    return chart


def stacked_parts(models: Mapping[str, ErrorParts], aim: Aim, y: Axis) -> Chart:
    layers = {
        "noise": (style.NOISE, np.full(len(models), aim.noise or 0)),
        aim.bias_name: (style.BIAS, np.array([parts.bias_squared.mean() for parts in models.values()])),
        "variance": (style.VARIANCE, np.array([parts.variance.mean() for parts in models.values()])),
    }
    if aim.noise is None:
        del layers["noise"]
    totals = np.sum([heights for _, heights in layers.values()], axis=0)
    alt = "A stacked bar for each model. " + " ".join(
        f"{name}: {number(totals[place])}, of which "
        + joined(f"{number(heights[place])} is {layer}" for layer, (_, heights) in layers.items())
        + "."
        for place, name in enumerate(models)
    )
    x = Axis("", -0.5, len(models) - 0.6, ticks=dict(enumerate(models)), grid=False)
    chart = Chart("What the test error is made of", x, y, alt)
    places, base = np.arange(len(models)), np.zeros(len(models))
    for name, (colour, heights) in layers.items():
        chart.bars(places, heights, name, colour, base=base, width=0.64)
        chart.traces[-1]["marker"]["line"] = {"color": style.PAPER, "width": 1}
        chart.label(name, places[-1] + 0.32, base[-1] + heights[-1] / 2, colour)
        base = base + heights
    for place, total in enumerate(totals):
        chart.note(number(total), place, total, yanchor="bottom")
    return chart
