"""Cuts on the map: one with its score, and all of a tree's."""

from collections.abc import Iterable, Iterator

import numpy as np

from forest_core.arrays import Floats
from forest_core.charts import maps, style
from forest_core.charts.axis import Axis
from forest_core.charts.chart import Chart, with_gaps
from forest_core.charts.picking import add_picker, rows_chart
from forest_core.charts.pointer import Place
from forest_core.charts.tree import path_to_leaf
from forest_core.charts.tree_words import class_counts
from forest_core.data.dataset import Dataset
from forest_core.lessons.tree.controls import CUT, FOLLOWED_ROW
from forest_core.lessons.tree.measure import Cut
from forest_core.model.maps import Plane
from forest_core.model.trees import Tree
from forest_core.numbers import number
from forest_core.theory.gini import every_cut, gini
from forest_core.theory.planes import plane_of
from forest_core.wording import counted, joined

_CUT_HEIGHT = 420


def cut_chart(data: Dataset, cut: Cut, best: Cut | None) -> Chart:
    """Each side takes the colour of its commonest class, the deeper the purer it is."""
    upright = cut.feature == data.axes[0]
    sides = ("left", "right") if upright else ("below", "above")
    alt = f"A line cuts the map at {maps.feature_axis(data, cut.feature).title} = {number(cut.threshold)}."
    for side, counts in zip(sides, (cut.left, cut.right), strict=True):
        classes = (
            f"{counts[code]:,} {style.plain(data.class_names[code])}" for code in np.flatnonzero(counts)
        )
        alt += f" {side.capitalize()}: {joined(classes) or 'no rows'}."
    chart = rows_chart(data, data.train, title="Your cut", alt=alt)
    points, chart.traces, chart.height = chart.traces, [], _CUT_HEIGHT
    for counts, box in zip(
        (cut.left, cut.right), _halves(data.bounds, cut.feature, cut.threshold), strict=True
    ):
        if counts.any():
            purity = 1 - float(gini(counts)) / (1 - 1 / data.n_classes)
            across, (low, high) = box[list(data.axes)]
            chart.band(across, low, high, style.class_colour(int(counts.argmax())), 0.04 + 0.3 * purity)
            chart.traces[-1]["showlegend"] = False
    chart.traces += points
    for each, name, dash in ((best, "best cut", "dot"), (cut, "your cut", "solid")):
        if each:
            x, y = _edge(data.bounds, each.feature, each.threshold)[list(data.axes)]
            chart.line(x, y, name, style.INK, width=3, dash=dash, label=False)
            chart.traces[-1] |= {"showlegend": False, "hoverinfo": "skip"}
    _add_tallies(chart, cut, sides)
    chart.pointer = Place(across=CUT.key) if upright else Place(up=CUT.key)
    return chart


def _add_tallies(chart: Chart, cut: Cut, sides: tuple[str, str]) -> None:
    """Between the legend and the map, where they hide no point."""
    chart.room_above += 3.2
    chart.legend["y"] = 1.2
    for end, (side, counts) in enumerate(zip(sides, (cut.left, cut.right), strict=True)):
        lines = class_counts(counts, 18)
        rows = lines[0] if len(lines) == 1 else counted(counts.sum(), "row")
        corner = ("left", "right")[end]
        place = {"xref": "paper", "yref": "paper", "xanchor": corner, "yanchor": "bottom", "align": corner}
        chart.note(f"{side}: {rows}<br>impurity <b>{cut.criterion(counts):.3f}</b>", end, 1, **place)


def impurity_chart(data: Dataset, cut: Cut, best: Cut | None) -> Chart:
    """The curve of the feature that is being cut, and the other's too once the best cut is on show."""
    uncut, worst = float(cut.criterion(cut.left + cut.right)), cut.criterion(np.ones(data.n_classes, int))
    x = Axis("where the cut is", 0, 1, percent=True)
    y = Axis("Gini impurity" if cut.criterion is gini else "entropy", 0, 1.12 * float(worst))
    alt = f"The impurity of every cut. A dot marks yours, at {cut.impurity:.3f}."
    chart = Chart("Every cut's score", x, y, alt, _CUT_HEIGHT, pointer=Place(across=CUT.key), room_above=3.2)
    chart.legend = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "bgcolor": "rgba(0,0,0,0)"}
    chart.level(uncut, "no cut", style.TREE)
    chart.traces[-1]["showlegend"] = False
    for feature in data.axes if best else [cut.feature]:
        axis, values = maps.feature_axis(data, feature), data.train.X[:, feature]
        impurities = every_cut(values, data.train.y, data.n_classes, cut.criterion).impurities
        # A score holds from one row to the next, and is that of no cut beyond the outermost rows.
        rows = [*map(axis.share, np.unique(values))]
        places = [min(0, rows[0]), *rows, max(1, rows[-1])]
        colour, width = (style.INK, 2.2) if feature == cut.feature else (style.TREE, 1.2)
        chart.line(places, [uncut, *impurities, uncut, uncut], axis.title, colour, width=width, label=False)
        chart.traces[-1]["line"]["shape"] = "hv"
    for each, name, shape, size in (best, "best cut", "diamond-open", 18), (cut, "your cut", "circle", 13):
        if each:
            place = maps.feature_axis(data, each.feature).share(each.threshold)
            chart.dots(place, each.impurity, name, style.INK, size=size, shape=shape, label=False)
            chart.traces[-1]["showlegend"] = False
            if each is best:
                chart.note(name, place, each.impurity, yanchor="top", yshift=-12)
    return chart


def boxes_chart(tree: Tree, data: Dataset, row: int) -> Chart:
    """The tree's map through one row, with the cuts on that row's path in bold."""
    point, usual, axes = data.train.X[row], plane_of(data, data.axes), list(data.axes)
    plane = Plane(point, *data.axes, usual.xs, usual.ys)
    cells, cuts = np.zeros((len(plane.ys), len(plane.xs), data.n_outputs)), {}
    for node, box in _boxes_on(plane, tree, data.bounds):
        if tree.feature[node] in axes:
            cuts[node] = _edge(box, tree.feature[node], tree.threshold[node])[axes].T
        elif tree.feature[node] < 0:
            across, up = (
                plane.xs.searchsorted(box[axes[0]], "right"),
                plane.ys.searchsorted(box[axes[1]], "right"),
            )
            cells[slice(*up), slice(*across)] = tree.value[node]
    alt = f"The map is divided into boxes by {counted(len(cuts), 'cut')}."
    chart = maps.decision_map(data, plane, cells, title="The cuts on the map", alt=alt)
    chart.traces[0] |= {"hoverinfo": "skip", "hovertemplate": None}
    maps.add_rows(chart, data, plane)
    _add_cuts(chart, cuts, tree, data, row)
    return chart


def steps_chart(tree: Tree, data: Dataset, title: str, row: int | None = None) -> Chart:
    """For one feature: a flat step for each leaf. It follows one row, or else joins every row to its step."""
    leaves = [(node, box[0]) for node, box in _boxes_on(None, tree, data.bounds) if tree.feature[node] < 0]
    x = np.concatenate([ends for _, ends in leaves])
    y = np.repeat(tree.value[[node for node, _ in leaves], -1], 2)
    alt = f"Its prediction is a staircase of {counted(len(leaves), 'flat step')}."
    chart = maps.curve_chart(data, title=title, alt=alt)
    chart.traces[0]["marker"] |= {"size": 6, "opacity": 0.6}
    if row is None:
        xs, ys = chart.traces[0]["x"], chart.traces[0]["y"]
        fitted = y[x.searchsorted(xs)]
        _draw_lines(chart, np.transpose([[xs, ys], [xs, fitted]], (2, 0, 1)), style.TREE, 1)
    else:
        splits = np.flatnonzero(tree.feature >= 0).tolist()
        cuts = {
            node: np.array([[tree.threshold[node], end] for end in (chart.y.low, chart.y.high)])
            for node in splits
        }
        _add_cuts(chart, cuts, tree, data, row, width=1.8)
    chart.line(x, y, "tree", style.IN_BAG, width=2.4)
    return chart


def _add_cuts(
    chart: Chart, cuts: dict[int, Floats], tree: Tree, data: Dataset, row: int, width: float = 3
) -> None:
    path = path_to_leaf(tree, data.train.X[row])
    _draw_lines(chart, cuts.values(), style.FADED_INK, width / 3)
    _draw_lines(chart, [cuts[node] for node in path if node in cuts], style.INK, width)
    add_picker(chart, data, data.train, row, FOLLOWED_ROW.key)


def _boxes_on(plane: Plane | None, tree: Tree, box: Floats, node: int = 0) -> Iterator[tuple[int, Floats]]:
    """Each node that the plane crosses, with its box, from left to right. With no plane, every node."""
    yield node, box
    if (feature := tree.feature[node]) < 0:
        return
    sides = [
        *zip((tree.left[node], tree.right[node]), _halves(box, feature, tree.threshold[node]), strict=True)
    ]
    if plane and feature not in (plane.x_feature, plane.y_feature):
        sides = [sides[int(plane.origin[feature] > tree.threshold[node])]]
    for child, half in sides:
        yield from _boxes_on(plane, tree, half, child)


def _halves(box: Floats, feature: int, threshold: float) -> tuple[Floats, Floats]:
    """A box is (features, 2): the lowest and the highest value of each."""
    left, right = box.copy(), box.copy()
    left[feature, 1] = right[feature, 0] = threshold
    return left, right


def _edge(box: Floats, feature: int, threshold: float) -> Floats:
    edge = box.copy()
    edge[feature] = threshold
    return edge


def _draw_lines(chart: Chart, lines: Iterable[Floats], colour: str, width: float) -> None:
    x, y = with_gaps(lines)
    line = {"color": colour, "width": width}
    chart.add(x=x, y=y, mode="lines", line=line, hoverinfo="skip", showlegend=False)
