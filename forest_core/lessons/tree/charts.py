"""A tree's errors as it grows or is pruned, and trees on other rows."""

import numpy as np

from forest_core.arrays import Floats
from forest_core.charts import maps, style
from forest_core.charts.axis import Axis, error_axis
from forest_core.charts.chart import Chart
from forest_core.data.dataset import Dataset, Rows
from forest_core.lab import measures
from forest_core.lab.experiment import Experiment
from forest_core.lab.views.averaging import curve_points
from forest_core.lessons.tree.controls import DEPTH
from forest_core.lessons.tree.measure import DEPTHS, MANY_SETS, PrunedErrors
from forest_core.model.maps import paint
from forest_core.numbers import percent
from forest_core.theory.planes import plane_of
from forest_core.wording import counted


def depth_chart(tree: Experiment, training: Floats, test: Floats, depth: int) -> Chart:
    """Both errors are (training sets, depths)."""
    n_classes = tree.data.n_classes
    alt = f"Two bold lines are means over {len(test)} training sets, and a band marks depth {depth}."
    top = style.steady_top(
        1.05 * max(test.max(), training.max()), 1.6 * measures.yardstick(tree.source).error
    )
    x = Axis("depth", 0.6, DEPTH.high + 0.4, ticks={each: str(each) for each in DEPTHS}, grid=False)
    chart = Chart("Error at each depth", x, error_axis(top, n_classes), alt)
    chart.band([depth - 0.3, depth + 0.3], 0, top, style.TREE)
    for name, errors, colour in (("training", training, style.IN_BAG), ("test", test, style.WRONG)):
        chart.members(DEPTHS, errors, f"{name} error of tree", colour)
        chart.traces[-1]["opacity"] = 0.55
        chart.ensemble(DEPTHS, errors.mean(axis=0), name, colour)
        chart.dots(depth, errors[:, depth - 1].mean(), f"{name} here", colour, size=11, label=False)
    return chart


def leaves_chart(errors: PrunedErrors, chosen: int, n_classes: int) -> Chart:
    """`chosen` is the place of the tree on show among those of `errors`."""
    leaves, best = errors.leaves, errors.cross_validated.argmin()
    curves = {
        "training": (errors.training, style.IN_BAG),
        "cross-validated": (errors.cross_validated, style.INK),
        "test": (errors.test, style.WRONG),
    }
    top = style.steady_top(max(curve.max() for curve, _ in curves.values()), 0)
    alt = (
        f"A line for each of three errors. A diamond marks cross-validation's choice: {leaves[best]} leaves."
    )
    x = Axis("leaves", 0.85, 1.15 * max(leaves[-1], 2), log=True, grid=False)
    chart = Chart("Error at each size", x, error_axis(top, n_classes), alt)
    chart.band([leaves[chosen] / 1.07, leaves[chosen] * 1.07], 0, top, style.TREE)
    for name, (curve, colour) in curves.items():
        chart.dots(leaves, curve, name, colour, size=4, joined=True)
        chart.dots(leaves[chosen], curve[chosen], f"{name} here", colour, size=10, label=False)
    lowest = errors.cross_validated[best]
    chart.dots(leaves[best], lowest, "lowest", style.INK, size=20, shape="diamond-open", label=False)
    return chart


def spread_chart(data: Dataset, curves: Floats, mean: Floats, rows: Rows) -> Chart:
    """curves is (trees, points), and the last of them was grown on these rows. `mean` is of many more."""
    xs, title = curve_points(data), f"{counted(len(curves), 'tree')}, and the rows of the latest"
    alt = "Each tree is a thin staircase. The gap between their mean and the truth is shaded."
    chart = maps.curve_chart(data, title=title, alt=alt, rows=rows)
    assert data.truth is not None
    truth = chart.traces.pop()
    chart.band(xs[:, 0], mean, data.truth(xs)[:, 0], style.BIAS, 0.4)
    if len(curves) > 1:
        chart.members(xs[:, 0], curves[:-1], "earlier tree")
    chart.line(xs[:, 0], curves[-1], "latest tree", style.IN_BAG, width=1.8)
    chart.ensemble(xs[:, 0], mean, f"mean of {MANY_SETS}")
    chart.traces.append(truth)  # On top, or the mean of deep trees would hide it.
    return chart


def before_and_after(tree: Experiment, other: Experiment, gone: Rows) -> list[Chart]:
    """A tree, and the one that grows without some of its rows."""
    data, charts = tree.data, []
    titles = f"A tree on all {data.n_rows:,} rows", f"The tree without {len(gone):,} of them (×)"
    if data.n_features == 1:
        xs = curve_points(data)
        for model, title in zip((tree, other), titles, strict=True):
            charts.append(
                maps.curve_chart(data, title=title, alt="Its prediction is a staircase.", rows=model.train)
            )
            charts[-1].line(xs[:, 0], tree.predict(xs)[:, -1], "before", style.TREE)
        charts[1].line(xs[:, 0], other.predict(xs)[:, -1], "after", style.VARIANCE)
        heights = gone.y == data.n_classes - 1 if data.n_classes else gone.y
    else:
        # Both maps use one plane, which would otherwise move with the medians of the rows.
        plane, heights = plane_of(data, data.axes), gone.X[:, data.axes[1]]
        before, after = (paint([model.tree(0)], plane) for model in (tree, other))
        for model, cells, title in zip((tree, other), (before, after), titles, strict=True):
            charts.append(maps.decision_map(data, plane, cells, title=title, alt="Its map is made of boxes."))
            maps.add_rows(charts[-1], data, plane, model.train)
        changed = (before.argmax(axis=2) != after.argmax(axis=2)).astype(np.uint8)
        if data.n_classes:
            charts[1].alt += f" The answer has changed in outlined patches: {percent(changed.mean())} of it."
        grey = {"colorscale": [[0, "rgba(0,0,0,0)"], [1, style.INK]], "zmin": 0, "zmax": 1, "opacity": 0.3}
        charts[1].add(
            type="heatmap", x=plane.xs, y=plane.ys, z=changed, showscale=False, hoverinfo="skip", **grey
        )
        maps.add_outlines(charts[1], plane, [changed - 0.5], "changed")
    across, shown = gone.X[:, data.axes[0]], slice(maps.MOST_POINTS)
    charts[1].dots(across[shown], heights[shown], "removed", style.INK, size=7, shape="x", label=False)
    return charts
