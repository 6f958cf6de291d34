"""The classic experiments: our runs beside the published values."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np

from forest_core.arrays import Floats
from forest_core.charts import style
from forest_core.charts.axis import Axis
from forest_core.charts.chart import Chart, Series
from forest_core.theory.measured import Measured
from forest_core.theory.papers import esl
from forest_core.theory.papers.breiman import Comparison

_MEASURED = "Lines join our measurements, each with its standard error."
_M_AXIS = Axis("features per split, m", 0.85, 58, log=True, ticks={m: str(m) for m in esl.MAX_FEATURES})


def bagging_chart(found: Comparison) -> Chart:
    """The four problems have four units, so each is drawn relative to its published single tree."""
    axis = Axis("error ÷ published pruned tree's", 0.3, 1.7, percent=True, ticks=_shares(0.5, 1, 1.5))
    colours = style.TREE, style.TREE, style.FOREST
    return _comparison_chart(found, axis, found.paper.published[:, [1]], colours)


def forests_chart(found: Comparison) -> Chart:
    axis = Axis("error rate", 0, 0.45, percent=True, ticks=_shares(0, 0.1, 0.2, 0.3, 0.4))
    return _comparison_chart(found, axis, np.array(100.0), (style.TREE, style.FOREST, style.FOREST))


def _shares(*ticks: float) -> dict[float, str]:
    return {tick: f"{tick:.0%}" for tick in ticks}


def _comparison_chart(found: Comparison, axis: Axis, unit: Floats, colours: tuple[str, ...]) -> Chart:
    """A row for each method under each problem's name: every run, our mean and the published value."""
    paper, n_runs = found.paper, len(found.runs)
    headings = (len(paper.methods) + 1) * np.arange(len(paper.problems))
    rows = (headings[:, None] + 1 + np.arange(len(paper.methods))).ravel()
    names = {
        row: f"<b>{problem.title}</b>" for row, problem in zip(headings.tolist(), paper.problems, strict=True)
    }
    names |= dict(zip(rows.tolist(), paper.methods * len(headings), strict=True))
    alt = f"For each problem and method, a dot for our error beside a diamond for Breiman's of {paper.year}."
    y = Axis("", rows.max() + 0.7, -0.6, ticks=names, grid=False)
    chart = Chart(f"● Ours, {n_runs} runs   ◇ Published", axis, y, alt)
    # Steps of the golden ratio spread the runs evenly across a row, and keep each in its place.
    jitter = 0.6 * (np.arange(n_runs) * 0.618 % 1 - 0.5)
    runs, units = found.runs.reshape(n_runs, -1).T, np.broadcast_to(unit, paper.published.shape).ravel()
    for cell, row, errors, size, colour in zip(found.cells, rows, runs, units, cycle(colours)):
        ours, marks = cell.ours, {"mode": "markers", "hoverinfo": "skip"}
        chart.add(
            x=errors / size, y=row + jitter, marker={"color": colour, "size": 3.5, "opacity": 0.25}, **marks
        )
        bar = {"array": [ours.standard_error / size], "color": colour, "width": 0}
        dot = {"color": colour, "size": 10, "line": {"color": style.PAPER, "width": 1}}
        chart.add(x=[ours.value / size], y=[row], error_x=bar, marker=dot, **marks)
        name = f"{cell.problem.title}, ours"
        chart.series.append(Series(name, ours.value / size, row, ours.value, ours.standard_error))
        if not np.isnan(cell.published):
            diamond = {"color": style.INK, "size": 12, "symbol": "diamond-open", "line": {"width": 1.5}}
            chart.add(x=[cell.published / size], y=[row], marker=diamond, **marks)
            name = f"{cell.problem.title}, published"
            chart.series.append(Series(name, cell.published / size, row, cell.published))
    return chart


def correlation_chart(found: esl.Findings) -> Chart:
    chart = Chart("Correlation between trees", _M_AXIS, Axis("ρ", 0, 0.1), _MEASURED)
    _measured(chart, found["rho"], "ρ", style.CORRELATION)
    _level(chart, esl.PUBLISHED_TYPICAL_RHO, "published: typically this or lower", "dash", above=True)
    return chart


def variance_chart(found: esl.Findings) -> Chart:
    chart = Chart("Variance", _M_AXIS, Axis("variance", 0, 2.5), _MEASURED)
    _measured(chart, found["tree_variance"], "tree, σ²", style.TREE)
    _measured(chart, found["floor"], "forest, ρσ²", style.VARIANCE)
    return chart


def error_chart(found: esl.Findings) -> Chart:
    chart = Chart("Error against the truth", _M_AXIS, Axis("mean squared error", 0, 1.2), _MEASURED)
    _measured(chart, found["error"], "forest", style.FOREST)
    _measured(chart, found["bias_squared"], "its bias²", style.BIAS, "square")
    _measured(chart, found["floor"], "its variance", style.VARIANCE, "triangle-up")
    ours, published = found["ridge_error"][0].value, esl.PUBLISHED_RIDGE_ERROR
    _level(chart, ours, "ridge, ours", "solid", above=ours > published)
    _level(chart, published, "ridge, published", "dash", above=ours <= published)
    return chart


def trade_off_chart(found: esl.Findings) -> Chart:
    chart = Chart("Change from bagging (m = 50)", _M_AXIS, Axis("change", -0.15, 0.2), _MEASURED)
    chart.line([_M_AXIS.low, _M_AXIS.high], [0, 0], "bagging", style.FADED_INK, width=1, label=False)
    # The three lines meet at the right, so they are named at the left.
    for name, label, colour, shape, lift in [
        ("bias_squared_change", "bias²", style.BIAS, "square", 11),
        ("floor_change", "variance", style.VARIANCE, "triangle-up", -13),
        ("error_change", "their sum", style.FOREST, "circle", 11),
    ]:
        _measured(chart, found[name], label, colour, shape, label=False)
        chart.note(label, 1, found[name][0].value, colour, xanchor="left", xshift=6, yshift=lift)
    return chart


def _measured(
    chart: Chart, found: Sequence[Measured], name: str, colour: str, shape: str = "circle", label: bool = True
) -> None:
    value, error = esl.values_of(found), [each.standard_error for each in found]
    chart.dots(esl.MAX_FEATURES, value, name, colour, error=error, shape=shape, joined=True, label=label)


def _level(chart: Chart, y: float, name: str, dash: str, *, above: bool) -> None:
    """A line right across, named along its length, where a long name takes no room from the plot."""
    chart.line([_M_AXIS.low, _M_AXIS.high], [y, y], name, style.INK, width=1.4, dash=dash, label=False)
    chart.note(name, 1, y, xanchor="left", yanchor="bottom" if above else "top")
