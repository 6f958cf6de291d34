"""Trees as voters, other models as members, and a forest beyond its rows."""

from collections.abc import Mapping
from dataclasses import replace
from math import ceil, sqrt

import numpy as np

from forest_core.arrays import Floats, Ints
from forest_core.charts import maps, style
from forest_core.charts.axis import TREES_AXIS, Axis, error_axis
from forest_core.charts.chart import Chart, Series
from forest_core.charts.pointer import Place
from forest_core.data.dataset import Dataset, Rows
from forest_core.lessons.bagging.controls import POINT_ACROSS, POINT_UP
from forest_core.lessons.bagging.measure import Growth, coarse_plane
from forest_core.numbers import number, percent, score
from forest_core.theory.measured import Measured


def growth_chart(growth: Growth, n_trees: int, plain_error: float, top: float) -> Chart:
    sizes, errors = growth.sizes, growth.runs.mean(axis=0)
    alt = "Thin lines add the same trees in different orders, and the vote's line is their mean."
    y = Axis("test error", 0, top, percent=True)
    chart = Chart("Test error as trees are added", TREES_AXIS, y, alt)
    chart.line(
        [TREES_AXIS.low, TREES_AXIS.high],
        [plain_error] * 2,
        "plain tree",
        style.TREE,
        dash="dot",
        label=False,
    )
    chart.note(
        "one tree on all the rows",
        TREES_AXIS.high,
        plain_error,
        style.FADED_INK,
        xanchor="right",
        yanchor="bottom",
    )
    chart.members(sizes, growth.runs, "order", style.FOREST)
    chart.traces[-1]["opacity"] = 0.6
    chart.ensemble(sizes, errors, "vote")
    chart.dots(n_trees, growth.at(n_trees).mean(), "this many", style.FOREST, size=13, label=False)
    return chart


def mistakes_chart(losses: Floats, vote_losses: Floats) -> Chart:
    """losses is (trees, rows). The rows are drawn from the fewest mistakes to the most."""
    n_trees, n_rows = losses.shape
    order = np.lexsort((vote_losses, losses.sum(axis=0)))
    alt = (
        f"A grid of {n_trees} trees by {n_rows} test rows. {percent(losses.mean())} of it is mistakes, "
        f"and the vote gets {np.sum(vote_losses == 1)} of the rows wrong."
    )
    vote = 0.5 + 1.08 * n_trees
    x = Axis("some test rows, from easy to hard", 0, n_rows + 1, ticks={}, grid=False)
    ticks = {1: "1", n_trees: str(n_trees), vote: "vote"}
    y = Axis("tree", vote + 0.06 * n_trees, 0.5, ticks=ticks, grid=False)
    chart = Chart("Which tree is wrong where (filled cells)", x, y, alt)
    scale = [[0, style.pale(style.TREE, 0.15)], [1, style.WRONG]]
    look = {"colorscale": scale, "zmin": 0, "zmax": 100, "showscale": False, "hoverinfo": "skip"}
    cells = {"x0": 1, "dx": 1, "y0": 1, "dy": 1, "xgap": 1, "ygap": int(n_trees <= 60)}
    chart.add(type="heatmap", z=(100 * losses[:, order]).astype(np.uint8), **cells, **look)
    places, outcomes = np.arange(1, n_rows + 1), vote_losses[order]
    chart.series.append(Series("tree is wrong", places, np.arange(1, n_trees + 1)[:, None], losses[:, order]))
    for name, which, colour, shape, size in (
        ("vote is right", outcomes == 0, style.RIGHT, "circle", 5),
        ("vote is tied", outcomes % 1 > 0, style.TREE, "square-open", 5),
        ("vote is wrong", outcomes == 1, style.WRONG, "x", 8),
    ):
        chart.dots(
            places[which], np.full(which.sum(), vote), name, colour, size=size, shape=shape, label=False
        )
    return chart


def add_chosen_point(chart: Chart, x: float, y: float) -> None:
    for colour, width in ((style.PAPER, 7), (style.INK, 3)):
        marker = {"symbol": "circle-open-dot", "size": 20, "color": colour, "line": {"width": width}}
        chart.add(x=[x], y=[y], mode="markers", marker=marker, hoverinfo="skip", showlegend=False)
    chart.pointer = Place(POINT_ACROSS.key, POINT_UP.key)


def add_ballots(chart: Chart, labels: Ints, followed: int) -> None:
    """Under a drawn tree, every tree's label, sorted, with a ring around the one that is drawn."""
    n_columns = max(20, ceil(sqrt(5 * len(labels))))
    n_rows = ceil(len(labels) / n_columns)
    columns, rows = np.divmod(labels.argsort(kind="stable").argsort(), n_rows)
    size, lane = min(11, 240 / n_columns), {"xaxis": "x2", "yaxis": "y2", "mode": "markers"}
    look = {"color": [*map(style.class_colour, labels)], "symbol": [*map(style.class_shape, labels)]}
    trees = np.arange(1, len(labels) + 1)
    hover = {"customdata": trees, "hovertemplate": "tree %{customdata}<extra></extra>"}
    chart.add(x=columns, y=rows, marker=look | {"size": size}, name="ballots", **hover, **lane)
    ring = {"symbol": "circle-open", "size": size + 7, "color": style.INK, "line": {"width": 2}}
    chart.add(x=columns[[followed]], y=rows[[followed]], marker=ring, hoverinfo="skip", **lane)
    chart.series.append(Series("class number that each tree votes for", trees, labels + 1))

    alike = np.sum(labels == labels[followed])
    chart.alt += f" Below is a mark for each tree's vote. Of {len(labels)}, {alike} are the same as this one."

    # The tree keeps the top 70% of the chart.
    chart.x = replace(chart.x, title="")
    chart.y = replace(chart.y, low=chart.y.high + (chart.y.low - chart.y.high) / 0.7)
    lane_rows = max(n_rows, 5)
    hidden = {"visible": False, "fixedrange": True}
    chart.layout |= {
        "xaxis2": hidden | {"range": [-1, n_columns], "anchor": "y2", "overlaying": "x"},
        "yaxis2": hidden
        | {"range": [lane_rows, lane_rows - (lane_rows + 1) / 0.22], "anchor": "x2", "overlaying": "y"},
    }
    place = {"xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "bottom"}
    chart.note("<b>Every tree's vote</b> (ring: this one)", 0, 0.22, **place)


def tally_chart(labels: Ints, truth: int, followed: int) -> Chart:
    """How many trees read a digit as each of 0 to 9."""
    every = np.arange(10)
    votes = np.bincount(labels, minlength=len(every))
    alt = f"A bar for each digit, tallest at {votes.argmax()}. The true one has {votes[truth]} of the votes."
    x = Axis(
        "what a tree reads it as", -0.6, 9.6, ticks={digit: str(digit) for digit in range(10)}, grid=False
    )
    chart = Chart(f"Every tree's vote on this {truth}", x, Axis("votes", 0, 1.22 * len(labels)), alt)
    for name, which, colour in (
        ("right", every == truth, style.RIGHT),
        ("wrong", every != truth, style.WRONG),
    ):
        chart.bars(every[which], votes[which], name, colour, width=0.75)
    for digit in np.flatnonzero(votes):
        arrow = f"tree {followed + 1}<br>↓<br>" if digit == labels[followed] else ""
        chart.note(f"{arrow}<b>{votes[digit]}</b>", int(digit), votes[digit], yanchor="bottom")
    return chart


def members_map(data: Dataset, members: Floats, title: str, rows: Rows) -> Chart:
    """The average of members (members, cells, outputs), under each one's boundary between its classes."""
    plane = coarse_plane(data)
    cells = members.reshape(len(members), len(plane.ys), len(plane.xs), -1)
    alt = "The average's map, under a thin line for each member's boundary."
    chart = maps.decision_map(data, plane, cells.mean(axis=0), title=title, alt=alt)
    leads = (
        shares[..., code] - np.delete(shares, code, axis=2).max(axis=2)
        for shares in cells
        for code in range(data.n_classes - 1)
    )
    maps.add_outlines(chart, plane, leads, "members' boundaries", 0.4)
    maps.add_rows(chart, data, plane, rows)
    return chart


def gains_chart(losses: Mapping[str, Floats], n_classes: int, yardstick: float) -> Chart:
    """Each model's losses, alone and bagged, are (2, training sets, test rows)."""
    alone, bagged = np.mean(list(losses.values()), axis=(2, 3)).T
    changes = [Measured.gap(together, single) for single, together in losses.values()]
    errors = np.array([change.standard_error for change in changes])
    heights, places = np.maximum(alone, bagged + errors), np.arange(len(losses))
    alt = "A pair of bars for each kind of model. " + " ".join(
        f"{name}: {score(alone[place], n_classes)} alone, {score(bagged[place], n_classes)} bagged."
        for place, name in enumerate(losses)
    )
    names = dict(enumerate(name.replace(" ", "<br>") for name in losses))
    x = Axis("", -0.55, len(losses) - 0.45, ticks=names, grid=False)
    y = error_axis(style.steady_top(1.1 * heights.max(), yardstick), n_classes)
    chart = Chart("Test error alone (left) and bagged (right)", x, y, alt)
    chart.bars(places - 0.19, alone, "alone", style.TREE, width=0.36)
    chart.bars(places + 0.19, bagged, "bagged", style.FOREST, error=errors, width=0.36)
    for place, change in enumerate(changes):
        if alone[place] > 0:
            share = change.value / alone[place]
            text = ("+" if share >= 0.005 else "") + percent(share, 0)
            chart.note(
                f"<b>{text}</b>" if change.sign else f"{text}?", place, heights[place], yanchor="bottom"
            )
    return chart


def beyond_chart(
    data: Dataset, kept: Rows, xs: Floats, curves: Floats, forest: Floats, line: Floats
) -> Chart:
    edge = kept.X[:, 0].max()
    alt = f"The rows end at {number(edge)}. From there on the forest stays level, at {number(forest[-1])}."
    chart = maps.curve_chart(data, title="A forest past its last row", alt=alt, rows=kept)
    chart.band([edge, chart.x.high], chart.y.low, chart.y.high, style.NOISE, 0.15)
    chart.note("no training rows", (edge + chart.x.high) / 2, chart.y.low, style.FADED_INK, yanchor="bottom")
    chart.members(xs, curves, "tree")
    chart.line(xs, line, "line fit", style.AMBIGUITY, width=1.8)
    chart.ensemble(xs, forest, "forest")
    return chart
