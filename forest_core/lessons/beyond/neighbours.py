"""A forest as a nearest-neighbour method."""

from collections.abc import Iterable, Sequence

import numpy as np

from forest_core.arrays import Floats, Ints
from forest_core.charts import digits, style
from forest_core.charts.chart import Chart, Series
from forest_core.charts.picking import add_picker, rows_chart
from forest_core.data.dataset import Dataset
from forest_core.lab.markup import literal
from forest_core.lab.picking import pick_row
from forest_core.lab.stage import Stage
from forest_core.lessons.beyond.controls import (
    ASKED_ROW,
)
from forest_core.lessons.beyond.forests import full_forest
from forest_core.model.trees import Trees, shares
from forest_core.numbers import number, percent

_MOST_RINGS = 80


def neighbours(stage: Stage) -> None:
    stage.ask(
        "Which rows does the forest think alike?",
        "A tree answers with the training rows in one leaf, so only those rows have a say. Average over the "
        "trees, and every training row has some share of the say about one test row, perhaps none. Choose a "
        "test row, or click the picture. Then add trees.",
    )
    reveal = stage.guess(
        "How many of the training rows will hold nine tenths of the say?",
        {"one": "Just one", "few": "A group of under a third of them", "many": "A third or more"},
        usually="few",
    )
    forest = full_forest(stage, "trees")
    data, row = forest.data, pick_row(stage, ASKED_ROW, forest.source, held_out=True)
    weights = neighbour_weights(forest.blocks(), data.train.X, data.test.X[row])
    stage.show(neighbours_chart(data, row, weights))
    deciding = int(np.sort(weights)[::-1].cumsum().searchsorted(0.9 - 1e-9)) + 1
    if data.n_classes:
        votes = np.bincount(data.train.y, weights)
        answer = f"**{percent(votes.max(), 0)}** for {literal(data.class_names[votes.argmax()])}"
    else:
        answer = f"**{number(weights @ data.train.y)}**"
    stage.say(
        f"For test row {data.test.number(row)}, nine tenths of the say belongs to **{deciding:,}** of the "
        f"{data.n_rows:,} training rows. Weigh every row's answer by its say, and you get {answer}."
    )
    if not data.is_digits:
        stage.note(
            "The ring is the test row. A larger disc has more say. A click picks the nearest test row."
        )
        stage.button("digits", "Try the digits", {"dataset": "digits", "max_features": 8})
    reveal(
        "one" if deciding == 1 else "few" if 3 * deciding < data.n_rows else "many",
        "A row has a say only when no split comes between it and the test row.",
    )
    stage.claim(
        "the_weighted_mean_is_the_forests_prediction",
        "That weighted mean is exactly the forest's prediction. So a forest is a **nearest-neighbour** "
        "method: it answers from the rows that it finds alike. The share of trees in which two rows meet in "
        "a leaf is called their **proximity**.",
    )
    stage.claim(
        "neighbours_are_near_in_the_features_that_matter",
        "The forest learns what near means. On the moons among noise, the rows with a say are much closer in "
        "the feature that matters most than in the useless ones.",
    )
    stage.source(neighbour_weights)


def neighbour_weights(blocks: Iterable[Trees], X_train: Floats, point: Floats) -> Floats:
    """Each training row's share of the forest's answer at a point. A tree shares its say within one leaf."""
    says = [
        shares((trees.leaves(X_train) == trees.leaves(point[None])) * trees.inbag_counts) for trees in blocks
    ]
    return np.concatenate(says).mean(axis=0)


def neighbours_chart(data: Dataset, row: int, weights: Floats) -> Chart:
    heaviest = np.argsort(-weights, stable=True)[: min(_MOST_RINGS, np.count_nonzero(weights))]
    alt = (
        f"The training rows with a say about test row {data.test.number(row)}, each marked with how much it "
        f"has. The most is {percent(weights.max())}."
    )
    if data.is_digits:
        return _digit_neighbours(data, row, heaviest[:17], weights, alt)
    chart = rows_chart(data, data.train, title="The training rows that decide it", alt=alt)
    for trace in chart.traces:
        trace["opacity"] = 0.6
    X, y = data.train.X[heaviest], data.train.y[heaviest]
    heights = (y == data.n_classes - 1).astype(float) if data.n_classes else y
    x, up = X[:, data.axes].T if data.n_features > 1 else (X[:, 0], heights)
    colours = [style.class_colour(code) for code in y] if data.n_classes else style.FOREST
    discs = {"size": 4 + 80 * np.sqrt(weights[heaviest]), "color": colours, "opacity": 0.45}
    chart.add(x=x, y=up, mode="markers", marker=discs, name="say", showlegend=False, hoverinfo="skip")
    chart.series.append(Series("say", x, up, weights[heaviest]))
    add_picker(chart, data, data.test, row, ASKED_ROW.key)
    return chart


def _digit_neighbours(
    data: Dataset, row: int, heaviest: Sequence[int] | Ints, weights: Floats, alt: str
) -> Chart:
    same = data.train.y[heaviest] == data.test.y[row]
    return digits.gallery(
        np.vstack([data.test.X[row], data.train.X[heaviest]]),
        ["test row", *(f"{data.train.y[each]}: {percent(weights[each])}" for each in heaviest)],
        [style.INK, *np.where(same, style.RIGHT, style.WRONG).tolist()],
        details={
            "row": [f"test row {row + 1}", *(f"training row {each + 1}" for each in heaviest)],
            "true digit": np.append(data.test.y[row], data.train.y[heaviest]),
            "say": np.append(np.nan, weights[heaviest]),
        },
        title="The training rows with the most say",
        alt=alt,
        columns=6,
    )
