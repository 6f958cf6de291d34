"""A sample, and the resamples drawn from it."""

import numpy as np

from forest_core.arrays import Floats, Ints
from forest_core.charts import style
from forest_core.charts.axis import Axis
from forest_core.charts.chart import Chart
from forest_core.data.dataset import Rows
from forest_core.data.populations import SHOWN, Population
from forest_core.lessons.bootstrap.measure import ALONG
from forest_core.numbers import number
from forest_core.wording import counted

_SHELF, _STACK_HEIGHT, _STOREY = -4.7, 2.5, 0.56
"""Where the stacks of draws stand under the curve, how tall they may grow, and the height of one draw."""

# The floor of each lane, on an axis from 0 to 10.
_POPULATION, _SAMPLE, _RESAMPLE, _HISTOGRAM = 7.9, 6.3, 3.7, 0.0
_LANE_HEIGHT = 1.7
_TALLEST_BAR = 2.6
_RIM = {"color": style.PAPER, "width": 0.7}


def draws_chart(sample: Rows, drawn: Ints, tree: Floats | None, earlier_trees: list[Floats]) -> Chart:
    """Each draw drops a copy of a row onto the stack below that row. The trees are predictions `ALONG` x."""
    x, y, counts = sample.X[:, 0], sample.y, np.bincount(drawn, minlength=len(sample))
    alt = (
        f"{len(x)} rows lie along a curve. Below each is a stack of its copies in the resample. After "
        f"{counted(len(drawn), 'draw')}, the rows with no copy number {np.sum(counts == 0)}, "
        f"those with one {np.sum(counts == 1)}, and those with more {np.sum(counts > 1)}."
        + " A staircase, the tree, follows only the rows that were drawn."
        * (tree is not None)
    )
    across = Axis("", ALONG[0], ALONG[-1], ticks={}, grid=False)
    up = Axis("", _SHELF - 0.5, 2.1, ticks={}, grid=False)
    chart = Chart("The rows, and a tree grown on the resample", across, up, alt)
    chart.band(ALONG[[0, -1]], chart.y.low, _SHELF + _STACK_HEIGHT + 0.45, style.IN_BAG, 0.07)
    inside = {"xanchor": "left", "yanchor": "top", "bgcolor": style.PAPER}
    chart.note("<b>The resample</b>", ALONG[0], _SHELF + _STACK_HEIGHT + 0.45, **inside)
    if earlier_trees:
        chart.members(ALONG, earlier_trees, "earlier tree")
    if tree is not None:
        chart.line(ALONG, tree, "tree", style.IN_BAG, width=2.4, label=False)

    storeys = np.array([np.sum(drawn[:turn] == row) for turn, row in enumerate(drawn)])
    heights = _SHELF + storeys * min(_STOREY, _STACK_HEIGHT / max(counts.max() - 1, 1))
    if len(drawn):
        latest = drawn[-1]
        fall = [y[latest], heights[-1]]
        chart.line(x[[latest] * 2], fall, "latest draw", style.IN_BAG, width=1.2, dash="dot", label=False)
    missed, gaps = counts == 0, np.full(len(x), _SHELF)
    chart.dots(x[missed], gaps[missed], "no copy", style.OUT_OF_BAG, shape="line-ew-open", label=False)
    chart.dots(x[missed], y[missed], "not drawn", style.OUT_OF_BAG, size=11, shape="circle-open", label=False)
    chart.traces[-1]["marker"]["line"] = {"width": 2}
    chart.dots(x[~missed], y[~missed], "drawn", style.IN_BAG, size=12, label=False)
    chart.dots(x[drawn], heights, "copy", style.IN_BAG, size=21, label=False)
    turns = [str(turn + 1) for turn in range(len(drawn))]
    chart.traces[-1] |= {"mode": "markers+text", "text": turns, "textfont": {"color": "white", "size": 12}}
    for trace in chart.traces:
        trace["hoverinfo"] = "skip"
    return chart


def lanes(
    population: Population, sample: Floats, counts: Ints, estimates: Floats, *, statistic: str, truth: float
) -> Chart:
    """`counts` says how often the latest resample drew each row. Its statistic is the last estimate."""
    alt = (
        "Four lanes: the population, a sample of it, a resample of that, and a histogram of the resamples. "
        f"The population's {statistic} is {number(truth)}. The latest resample leaves out "
        f"{np.sum(counts == 0)} of the sample's {len(sample)} rows. The resamples' {statistic}s run from "
        f"{number(estimates.min())} to {number(estimates.max())}."
    )
    x = Axis("value", -1, max(SHOWN, sample.max() + 1), grid=False)
    chart = Chart("From population to histogram", x, Axis("", 0, 10.2, ticks={}, grid=False), alt)
    _population_lane(chart, population)
    _sample_lanes(chart, sample, counts)
    _histogram_lane(chart, estimates, bin_width=population.values.std() / np.sqrt(len(sample)) / 3)

    chart.theory([truth, truth], [0, _POPULATION + _LANE_HEIGHT], f"true {statistic}", label=False)
    chart.note(f"true {statistic}", truth, _POPULATION + _LANE_HEIGHT, yanchor="bottom")
    latest = f"the latest resample's {statistic}"
    chart.dots(
        estimates[-1], _RESAMPLE - 0.3, latest, style.FOREST, size=12, shape="triangle-down", label=False
    )
    captions = {
        _POPULATION: "<b>Population</b>",
        _SAMPLE: "<b>Sample</b> (hollow: left out)",
        _RESAMPLE: f"<b>Resample {len(estimates):,}</b> (▼ its {statistic})",
        _HISTOGRAM + 1: f"<b>Every resample's {statistic}</b>",
    }
    for floor, caption in captions.items():
        top = floor + (0.9 if floor == _SAMPLE else _LANE_HEIGHT)
        chart.note(caption, x.high, top, xanchor="right")
    for floor in (_POPULATION, _SAMPLE, _RESAMPLE):
        rule = {"color": style.pale(style.TREE, 0.5), "width": 1}
        chart.add(x=[x.low, x.high], y=[floor, floor], mode="lines", line=rule, hoverinfo="skip")
    return chart


def _population_lane(chart: Chart, population: Population) -> None:
    xs = np.linspace(0, chart.x.high, 200)
    density = population.density(xs)
    outline = _POPULATION + (_LANE_HEIGHT - 0.2) * density / density.max()
    chart.band(xs, _POPULATION, outline, style.NOISE, 0.45)
    chart.line(xs, outline, "population", style.NOISE, width=1.4, label=False)


def _sample_lanes(chart: Chart, sample: Floats, counts: Ints) -> None:
    size = 10 if len(sample) <= 40 else 7
    for name, rows, colour, shape in (
        ("drawn", sample[counts > 0], style.IN_BAG, "circle"),
        ("left out", sample[counts == 0], style.OUT_OF_BAG, "circle-open"),
    ):
        chart.dots(
            rows, np.full(len(rows), _SAMPLE + 0.25), name, colour, size=size, shape=shape, label=False
        )
        chart.traces[-1]["marker"]["line"] = {"width": 2} if name == "left out" else _RIM
    # The copies of a row stand on top of each other.
    storeys = np.concatenate([np.arange(count) for count in counts])
    heights = _RESAMPLE + 0.25 + storeys * min(0.38, 2 / counts.max())
    chart.dots(np.repeat(sample, counts), heights, "resample", style.IN_BAG, size=size, label=False)
    chart.traces[-1]["marker"]["line"] = _RIM


def _histogram_lane(chart: Chart, estimates: Floats, bin_width: float) -> None:
    bins, counts = np.unique(np.floor(estimates / bin_width), return_counts=True)
    chart.bars((bins + 0.5) * bin_width, counts, "resamples", style.FOREST, width=bin_width)
    bars = {"y": _TALLEST_BAR * counts / max(counts.max(), 8), "customdata": counts}
    chart.traces[-1] |= bars | {"hovertemplate": "%{customdata} near %{x}<extra></extra>"}
