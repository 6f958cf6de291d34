"""Trees on one feature, their average, and how much that average varies."""

import numpy as np

from forest_core.arrays import Floats, Ints
from forest_core.charts import maps, style
from forest_core.charts.axis import TREES_AXIS, Axis
from forest_core.charts.chart import Chart
from forest_core.data.catalogue import Entry
from forest_core.data.dataset import Dataset, Rows
from forest_core.lab import measures
from forest_core.lab.choosing import is_curve
from forest_core.lab.common import TREES
from forest_core.lab.experiment import Experiment
from forest_core.lab.source import Source
from forest_core.numbers import number
from forest_core.runtime.cache import cached
from forest_core.theory.planes import cell_centres
from forest_core.theory.variance import measured_variance

AVERAGED_TREES = TREES.but(limit=maps.MOST_MEMBERS)
_SIZES = (1, 2, 3, 5, 10, 20, AVERAGED_TREES.top)


def is_known_curve(entry: Entry) -> bool:
    """For a Chooser's `offer`: only a simulated curve has a truth and fresh training sets."""
    return is_curve(entry) and entry.simulated


def curve_points(data: Dataset) -> Floats:
    return cell_centres(data, 0, 200)[:, None]


@cached
def tree_curves(forest: Experiment) -> Floats:
    """(trees, points): each tree's prediction along the feature."""
    return forest.grow_once().predict(curve_points(forest.data))[..., -1]


def curves_of(*forests: Experiment) -> Floats:
    return np.concatenate([tree_curves(forest) for forest in forests])


def sizes_with(n_trees: int) -> Ints:
    return np.union1d(_SIZES, [n_trees])


def variance_of_groups(curves: Floats, size: int) -> tuple[float, float]:
    """Deal independent curves into groups of this size. How much do the groups' averages vary?

    The second number is the standard error of the first.
    """
    n_groups = len(curves) // size
    groups = curves[: n_groups * size].reshape(n_groups, size, -1, 1)
    return measured_variance(groups.mean(axis=1))


def members_chart(data: Dataset, curves: Floats, title: str, rows: Rows, name: str = "tree") -> Chart:
    alt = (
        f"Thin curves spread around their bold average, with a standard deviation of "
        f"{number(np.sqrt(curves.var(axis=0).mean()), 2)}."
    )
    chart, xs = maps.curve_chart(data, title=title, alt=alt, rows=rows), curve_points(data)[:, 0]
    chart.members(xs, curves, name)
    chart.ensemble(xs, curves.mean(axis=0), "average")
    return chart


def averaging_chart(source: Source, sizes: Ints, variances: Floats, n_trees: int) -> Chart:
    """The variance of an average of independent trees, at each size, against σ²/B."""
    alt = (
        f"Dots stand beside the formula's curve. They measure a variance of {number(variances[0])} for one "
        f"tree, and {number(variances[-1])} for {sizes[-1]}."
    )
    top = style.steady_top(1.08 * variances.max(), 0.65 * measures.yardstick(source).squared_error)
    x = Axis(TREES_AXIS.title, 0.9, 1.1 * sizes[-1], log=True)
    chart = Chart("How much the average varies", x, Axis("variance", 0, top), alt)
    chart.band([n_trees / 1.08, n_trees * 1.08], 0, top, style.TREE)
    every = np.geomspace(1, sizes[-1], 50)
    chart.theory(every, variances[0] / every, "σ²/B")
    return chart
