"""Three prediction intervals, and how often each holds a new row's y."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri

from forest_core.arrays import Floats
from forest_core.charts import style
from forest_core.charts.axis import Axis
from forest_core.charts.chart import Chart, Series
from forest_core.charts.scores import rows_axis
from forest_core.data.dataset import Dataset
from forest_core.errors import InputError
from forest_core.lab.experiment import Experiment
from forest_core.lab.measures import out_of_bag_curve
from forest_core.lab.stage import Stage
from forest_core.lessons.beyond.controls import (
    INTERVAL,
)
from forest_core.lessons.beyond.forests import full_forest
from forest_core.numbers import number, percent
from forest_core.runtime.cache import cached

PROMISE = 0.9
_ROWS_SHOWN = 30


def intervals(stage: Stage) -> None:
    stage.ask(
        "How sure is a prediction?",
        "Here the forest predicts a number, y. We want a **prediction interval**: a range that holds a new "
        "row's y, noise and all, 9 times in 10. The prediction is a mean of trees, so the usual recipe is "
        "tempting: that mean, plus or minus 1.64 of its standard errors. Add trees, then try the other two "
        "recipes.",
    )
    reveal = stage.guess(
        "For how many new rows will the usual recipe hold y?",
        {"most": "About 9 in 10", "half": "About half", "few": "Under a third"},
        usually="few",
    )
    forest = full_forest(stage, "trees", offer=lambda entry: not entry.n_classes)
    chosen, found = stage.control(INTERVAL), three_intervals(forest)
    coverages = {name: float(each.holds(forest.data.test.y).mean()) for name, each in found.items()}
    stage.show(intervals_chart(forest.data, found[chosen]), coverage_chart(coverages, chosen))
    stage.say(
        f"Built from the {INTERVAL.options[chosen].lower()}, the intervals hold y for "
        f"**{percent(coverages[chosen])}** of the test rows. "
        f"Their mean width is **{number(found[chosen].width)}**."
    )
    stage.note("These shares are for one training set. Another seed can move them by a few points.")
    held = coverages["mean"]
    reveal(
        "few" if held < 1 / 3 else "half" if held < 0.7 else "most",
        f"It holds {percent(held)}. It knows how much the trees' mean wobbles, and nothing of noise or bias.",
    )
    stage.claim(
        "the_standard_error_shrinks_with_trees_and_the_misses_do_not",
        "That standard error measures only the luck of the trees' random draws. More trees shrink it towards "
        "zero, while the forest's misses stay. The middle 90% of the trees' own answers comes nearer, but it "
        "too never looks at a miss, and promises nothing.",
    )
    stage.claim(
        "out_of_bag_misses_keep_the_promise_on_average",
        "The honest recipe adds the middle 90% of the out-of-bag misses to the prediction. With enough "
        "trees it holds about 9 in 10, on average over rows and training sets. Its width is the same for "
        "easy rows and hard ones.",
    )
    stage.source(three_intervals)


class Interval(NamedTuple):
    low: Floats
    high: Floats

    @property
    def width(self) -> float:
        return float(np.mean(self.high - self.low))

    def holds(self, y: Floats) -> Floats:
        return ((self.low <= y) & (y <= self.high)).astype(float)


@cached
def three_intervals(forest: Experiment) -> dict[str, Interval]:
    """Each is built to hold a test row's y with the chance PROMISE."""
    tails = (1 - PROMISE) / 2, (1 + PROMISE) / 2
    trees = forest.all_predictions(forest.data.test.X)[:, :, 0]
    mean, standard_error = trees.mean(axis=0), trees.std(axis=0) / np.sqrt(len(trees))
    misses = forest.train.y - out_of_bag_curve(forest).predictions[:, 0]
    if np.isnan(misses).all():
        raise InputError("No row is out of bag yet. Add trees.")
    return {
        "mean": Interval(*(mean + ndtri(tail) * standard_error for tail in tails)),
        "trees": Interval(*np.quantile(trees, tails, axis=0)),
        "misses": Interval(*(mean + np.nanquantile(misses, tail) for tail in tails)),
    }


def intervals_chart(data: Dataset, interval: Interval) -> Chart:
    """The first test rows, from the lowest y to the highest."""
    rows = np.argsort(data.test.y[:_ROWS_SHOWN])
    places, y, held = np.arange(len(rows)), data.test.y[rows], interval.holds(data.test.y)[rows] > 0
    x = Axis(f"{len(rows)} test rows (crosses: missed)", -1, len(rows), ticks={}, grid=False)
    alt = f"A bar for each interval, and a mark at the true y. {held.sum()} bars hold their mark."
    chart = Chart(
        "Intervals, and each row's y", x, Axis(style.plain(data.target_name), *data.target_range), alt
    )
    low, high = interval.low[rows], interval.high[rows]
    chart.bars(
        places, high - low, "width", style.pale(style.FOREST, 0.45), base=low, width=0.7, hoverinfo="skip"
    )
    chart.series.append(Series("low end", places, low))
    chart.dots(places[held], y[held], "held", style.INK, size=6, label=False)
    chart.dots(places[~held], y[~held], "missed", style.WRONG, shape="x", label=False)
    return chart


def coverage_chart(coverages: Mapping[str, float], chosen: str) -> Chart:
    shares = ", ".join(
        f"{INTERVAL.options[name].lower()} {percent(each)}" for name, each in coverages.items()
    )
    alt = f"A bar for each kind of interval, against a line at the promised {percent(PROMISE, 0)}: {shares}."
    y = rows_axis([INTERVAL.options[name].lower().replace(" ", "<br>") for name in coverages])
    chart = Chart("All the test rows", Axis("rows whose y is held", 0, 1.02, percent=True), y, alt)
    for row, (name, share) in enumerate(coverages.items()):
        colour = style.pale(style.FOREST, 0.6) if name == chosen else style.pale(style.TREE, 0.4)
        chart.bars([row], [share], name, colour, sideways=True, width=0.5)
        chart.note(percent(share), 0, row, xanchor="left", yanchor="bottom", yshift=24)
    chart.theory([PROMISE] * 2, [-0.4, y.low], "promised", label=False)
    chart.note("promised", PROMISE, -0.5)
    return chart
