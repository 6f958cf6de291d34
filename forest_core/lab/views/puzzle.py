"""The puzzle that the course opens and ends on: one good tree, and the vote of many worse ones."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from forest_core.arrays import Flags, Floats, Ints
from forest_core.charts import digits, style
from forest_core.charts.axis import Axis
from forest_core.charts.chart import Chart, Series
from forest_core.data.dataset import Rows
from forest_core.lab import measures
from forest_core.lab.experiment import Experiment
from forest_core.lab.source import Source
from forest_core.model.recipe import Recipe
from forest_core.numbers import percent
from forest_core.theory.losses import loss
from forest_core.wording import counted

N_TREES = 100
FEATURES_PER_SPLIT = 8
"""The square root of the 64 pixels."""
COLUMNS, ON_SHOW = 6, 18
GALLERY_NOTE = (
    f"The {ON_SHOW} digits on show have mistakes in about the same proportions as all of them. "
    "A tied vote is shown as “?”."
)

Bars = Mapping[str, tuple[float, str]]
"""Each reader's name, with its error and its colour."""


def worse_trees(seed: int, n_trees: int = N_TREES) -> Experiment:
    source = Source("digits", seed=seed)
    return Experiment(source, Recipe(FEATURES_PER_SPLIT, source.data.n_rows, seed=seed), n_trees)


def good_bar(forest: Experiment) -> Bars:
    return {"One good tree": (measures.held_out_curve(forest.plain_tree()).final, style.TREE)}


def crowd_bars(forest: Experiment, kind: str, colour: str = style.FOREST) -> Bars:
    vote = measures.held_out_curve(forest)
    return {
        f"One {kind} tree, on average": (vote.mean_member_error, style.pale(style.TREE, 0.5)),
        f"The vote of {counted(forest.n_trees, f'{kind} tree')}": (vote.final, colour),
    }


def errors_chart(bars: Bars, n_digits: int) -> Chart:
    longest = max(error for error, _ in bars.values())
    x = Axis("", 0, style.steady_top(1.3 * longest, 0.4), ticks={}, grid=False)
    y = Axis("", len(bars) - 0.65, -0.6, ticks={}, grid=False)
    alt = "A bar for each reader. " + " ".join(
        f"{name} misreads {percent(error)}." for name, (error, _) in bars.items()
    )
    chart = Chart(f"Mistakes on all {n_digits} new digits", x, y, alt)
    font = {"size": style.FONT_SIZE * (1 + 3 / len(bars)), "weight": 700, "color": style.INK}
    for place, (name, (error, colour)) in enumerate(bars.items()):
        chart.bars([place], [error], name, colour, sideways=True, width=0.44, hoverinfo="skip")
        chart.series[-1] = Series(name, details={"error rate": error})
        words = f"{name}: 1 in {1 / error:.0f}" if error else name
        chart.note(words, 0, place - 0.22, xanchor="left", yanchor="bottom")
        chart.note(percent(error), error, place, xanchor="left", xshift=8, font=font)
    return chart


def even_steps(length: int, count: int) -> Ints:
    return ((np.arange(count) + 0.5) * length / count).astype(int)


def fair_pick(first: Flags, second: Flags, count: int) -> Ints:
    """Line the rows up so that each reader's mistakes stand together, and take some at even steps."""
    return np.lexsort([first == second, ~first])[even_steps(len(first), count)]


def gallery(forest: Experiment) -> Chart:
    """The same digits, however many trees vote."""
    good, vote, whole = map(
        measures.held_out_curve, (forest.plain_tree(), forest, forest.but(n_trees=N_TREES))
    )
    shown = np.random.default_rng(0).permutation(fair_pick(good.losses > 0, whole.losses > 0, ON_SHOW))
    return _readings_chart(forest.data.test, shown, good.predictions[shown], vote.predictions[shown])


def _readings_chart(test: Rows, shown: Ints, good_tree: Floats, vote: Floats) -> Chart:
    """Each digit, over what the good tree and the vote read it as."""
    rows = test[shown]
    wrong = {"good tree": loss(good_tree, rows.y) > 0, "the vote": loss(vote, rows.y) > 0}
    title = "How they read some digits (in a disc: wrong)"
    by_tree, by_vote = wrong.values()
    alt = (
        f"Pictures of {len(rows)} handwritten digits, each over two readings. The good tree misreads "
        f"{by_tree.sum()}, the vote misreads {by_vote.sum()}, and both miss {np.sum(by_tree & by_vote)}."
    )
    captions, colours = [""] * len(rows), [style.INK] * len(rows)
    read = {"the good tree reads": digits.read_as(good_tree), "the vote reads": digits.read_as(vote)}
    details = digits.identified(test, shown) | read
    chart = digits.gallery(
        rows.X, captions, colours, details=details, title=title, alt=alt, columns=COLUMNS, spare_lines=1
    )
    x, y = digits.places(len(rows), COLUMNS, spare_lines=1)
    ticks: dict[float, str] = {}
    for (who, misread), shares, drop in zip(wrong.items(), (good_tree, vote), (6, 10.2), strict=True):
        chart.dots(x[misread], y[misread] + drop, f"{who} misreads", style.WRONG, size=18, label=False)
        font = {"color": np.where(misread, "white", style.RIGHT).tolist(), "weight": 600}
        chart.add(x=x, y=y + drop, text=digits.read_as(shares), mode="text", textfont=font, name=who)
        ticks |= dict.fromkeys((y + drop).tolist(), who)
    chart.y = replace(chart.y, ticks=ticks)
    del chart.series[1:]  # Where the discs are drawn says nothing that the digits' own rows do not.
    for trace in chart.traces:
        trace["hoverinfo"] = "skip"
    return chart
