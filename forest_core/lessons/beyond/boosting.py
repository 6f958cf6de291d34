"""Stumps, bagged and boosted."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from forest_core.arrays import Floats
from forest_core.charts import maps, style
from forest_core.charts.axis import Axis, error_axis
from forest_core.charts.chart import Chart, Series
from forest_core.data.dataset import Dataset, Rows
from forest_core.lab.choosing import BAGGING, Chooser
from forest_core.lab.common import REPEATS
from forest_core.lab.experiment import Experiment
from forest_core.lab.measures import forest_map, held_out_curve
from forest_core.lab.source import Source
from forest_core.lab.stage import Stage
from forest_core.lab.study import repeated
from forest_core.lessons.beyond.controls import (
    BOOSTING_PICTURE,
    STUMPS,
    WRONG_LABELS,
)
from forest_core.lessons.beyond.forests import FULL_TREES
from forest_core.model.maps import Plane
from forest_core.model.trees import shares
from forest_core.numbers import percent, with_error
from forest_core.runtime.cache import cached
from forest_core.theory.measured import Measured
from forest_core.theory.planes import plane_of
from forest_core.wording import counted

_FEW_STUMPS = 30


def boosting(stage: Stage) -> None:
    stage.ask(
        "How is boosting different?",
        "A **stump** is a tree with one split, far too simple for a slanted line. Bagging fits each stump to "
        "its own resample. **Boosting** fits them in turn, giving more weight to the rows that the earlier "
        "ones got wrong. Larger marks weigh more. Add stumps.",
    )
    reveal = stage.guess(
        "Which vote of many stumps will make fewer mistakes on the test rows?",
        {"higher": "The bagged stumps", "same": "Neither, to within 2 points", "lower": "The boosted stumps"},
        usually="lower",
    )
    stumps_only = {"trees": stage.control(STUMPS), "max_depth": "1", "noise_features": 0}
    picture = stage.control(BOOSTING_PICTURE)
    choose = Chooser(stage, (), fixed=FULL_TREES | BAGGING | stumps_only)
    source = choose.source(lambda entry: entry.simulated and entry.n_features == entry.n_classes == 2)
    wrong = stage.control(WRONG_LABELS, main=False)
    bagged = choose.forest(source.twisted(WrongLabels(wrong / 100)))
    stage.read(REPEATS)  # Before any long work, so that `Step.link` finds it.
    if picture == "maps":
        show_maps(stage, bagged)
    for runs in on_other_sets(stage, bagged):
        by_bagging, by_boosting, training = np.swapaxes(runs, 0, 1)
        if picture == "errors":
            show_errors(stage, by_bagging, by_boosting, training)
    gap = Measured.gap(by_boosting[:, -1], by_bagging[:, -1])
    stage.note(
        "The booster is scikit-learn's AdaBoost. It stops early if no stump can help.", about="booster"
    )
    stage.button(
        "mislabel",
        "Try 50 rows, 10 of them mislabelled",
        {"wrong_labels": 20, "rows": 50, "trees": 100, "boosting_picture": "errors"},
    )
    if gap.sign or gap.is_within(0.02):
        points = with_error(100 * abs(gap.value), 100 * gap.standard_error)
        reveal(gap.direction, f"Over {gap.runs} training sets, the two errors are {points} points apart.")
    stage.claim(
        "boosting_mends_the_bias_that_bagging_leaves",
        "Bagging removes variance, but a stump's trouble is bias: bagged stumps all make much the same "
        "mistake. Each boosted stump works on what is still wrong, so together they build the slant. Bagging "
        "gets there too, if its trees are deep.",
    )
    stage.claim(
        "boosting_overfits_wrong_labels",
        "That has a price. Among 50 rows, let 10 have the wrong label: boosting piles weight on those very "
        "rows. Its training error keeps falling while, on average, its test error turns up by a few points. "
        "Unlike a forest, it can overfit by having more members.",
    )
    stage.source(boosted_stumps, *((boosted_votes, row_weights) if picture == "maps" else (error_curves,)))


def show_maps(stage: Stage, bagged: Experiment) -> None:
    data, stumps = bagged.data, boosted_stumps(bagged.source, bagged.n_trees)
    plane, even = plane_of(data, (0, 1)), np.full(data.n_rows, 1 / data.n_rows)
    votes = expit(boosted_votes(stumps, plane.points())).reshape(len(plane.ys), -1)
    stage.show(
        stumps_map(data, plane, votes, row_weights(stumps, data.train), "Boosted"),
        stumps_map(data, plane, forest_map(bagged, (0, 1))[..., 1], even, "Bagged"),
    )
    curve, missed = held_out_curve(bagged), (boosted_votes(stumps, data.test.X) > 0) != data.test.y
    stage.say(
        f"With {counted(bagged.n_trees, 'stump')} on these rows, the test error is "
        f"{_both(curve.final, missed.mean())}."
    )


def on_other_sets(stage: Stage, bagged: Experiment) -> Iterator[list[Floats]]:
    """The `error_curves` of several training sets. One alone is too lucky or unlucky for a verdict."""

    def run(index: int) -> Floats:
        seed = int(np.random.SeedSequence([bagged.source.seed, index]).generate_state(1)[0])
        return error_curves(bagged.but(source=replace(bagged.source, seed=seed), seed=seed))

    return repeated(stage, run, 8, seconds_each=0.3 + 1e-4 * bagged.data.n_rows, text="Boosting")


def show_errors(stage: Stage, bagged: Floats, boosted: Floats, training: Floats) -> None:
    stage.show(stumps_errors_chart(bagged, boosted, training))
    n_sets, n_stumps = boosted.shape
    last = bagged[:, -1].mean(), boosted[:, -1].mean()
    stage.say(f"With {counted(n_stumps, 'stump')}, the test error averages {_both(*last)}.")
    stage.note(f"Means of {n_sets} training sets. Each thin line is one set's boosted test error.")


def _both(bagged: float, boosted: float) -> str:
    return f"**{percent(bagged)}** bagged and **{percent(boosted)}** boosted"


def error_curves(bagged: Experiment) -> Floats:
    """(3, stumps): bagging's test error, boosting's, and boosting's training error."""
    data, stumps = bagged.data, boosted_stumps(bagged.source, bagged.n_trees)
    boosted = [boosted_errors(stumps, rows) for rows in (data.test, data.train)]
    unused = bagged.n_trees - len(stumps)
    return np.vstack([held_out_curve(bagged).errors, np.pad(boosted, ((0, 0), (0, unused)), "edge")])


@dataclass(frozen=True)
class WrongLabels:
    """This share of the training rows is given the other class. The test rows stay as they are."""

    share: float

    def __call__(self, data: Dataset) -> Dataset:
        wrong = np.arange(data.n_rows) < round(self.share * data.n_rows)  # The rows come in random order.
        return replace(data, train=replace(data.train, y=data.train.y ^ wrong))


class Stump(NamedTuple):
    """One split. Its vote on each side is positive for the second class, and as large as its say."""

    feature: int
    threshold: float
    left: float
    right: float

    def votes(self, X: Floats) -> Floats:
        return np.where(X[:, self.feature] <= self.threshold, self.left, self.right)


def boosted_stumps(source: Source, n_stumps: int) -> list[Stump]:
    """The first stumps never depend on the later ones, so two fits serve the whole slider."""
    return _adaboost(source, _FEW_STUMPS if n_stumps <= _FEW_STUMPS else STUMPS.top)[:n_stumps]


@cached
def _adaboost(source: Source, n_stumps: int) -> list[Stump]:
    from sklearn.ensemble import AdaBoostClassifier

    train, stumps = source.data.train, []
    booster = AdaBoostClassifier(n_estimators=n_stumps, random_state=source.seed).fit(train.X, train.y)
    for member, say in zip(booster.estimators_, booster.estimator_weights_, strict=False):
        nodes = member.tree_
        sides = say * (2 * member.classes_[nodes.value[:, 0].argmax(axis=1)] - 1)
        stumps.append(Stump(max(0, nodes.feature[0]), nodes.threshold[0], sides[len(sides) // 2], sides[-1]))
    return stumps


def boosted_votes(stumps: Iterable[Stump], X: Floats) -> Floats:
    return sum((stump.votes(X) for stump in stumps), np.zeros(len(X)))


def boosted_errors(stumps: Sequence[Stump], rows: Rows) -> Floats:
    """The error rate after 1, 2, 3, ... stumps."""
    return np.mean((np.cumsum([stump.votes(rows.X) for stump in stumps], axis=0) > 0) != rows.y, axis=1)


def row_weights(stumps: Sequence[Stump], train: Rows) -> Floats:
    """How much each row counts for the next stump: the more the vote so far is against it, the more."""
    against = boosted_votes(stumps, train.X) * (1 - 2 * train.y)
    return shares(np.exp((against - against.max()) / 2))


def stumps_map(data: Dataset, plane: Plane, second: Floats, weights: Floats, title: str) -> Chart:
    """`second` is each cell's vote for the second class. A row's area shows its weight."""
    alt = f"Each row is as large as its weight. The heaviest has {percent(weights.max())} of the total."
    chart = maps.decision_map(data, plane, np.stack([1 - second, second], axis=2), title=title, alt=alt)
    maps.add_rows(chart, data, plane)
    sizes = np.clip(7 * np.sqrt(len(weights) * weights), 3, 30)[: maps.MOST_POINTS]
    for code, trace in enumerate(chart.traces[1:]):
        trace["marker"]["size"] = sizes[data.train.y[: maps.MOST_POINTS] == code]
    chart.legend["itemsizing"] = "constant"
    chart.series.append(Series("weight", data.train.X[:, 0], data.train.X[:, 1], weights))
    return chart


def stumps_errors_chart(bagged: Floats, boosted: Floats, training: Floats) -> Chart:
    """Each is (training sets, stumps)."""
    x = Axis("stumps, B", 0.9, 1.1 * STUMPS.top, log=True, ticks={b: str(b) for b in (1, 3, 10, 30, 100)})
    alt = (
        f"Bagging ends on {percent(bagged[:, -1].mean())}, and boosting on {percent(boosted[:, -1].mean())}."
    )
    top = style.steady_top(max(bagged.max(), boosted.max(), training.max()), 0.4)
    chart, sizes = Chart("Test error", x, error_axis(top, 2), alt), np.arange(boosted.shape[1]) + 1
    chart.members(sizes, boosted, "boosted, set")
    chart.line(sizes, training.mean(axis=0), "boosted, training", style.IN_BAG)
    chart.ensemble(sizes, bagged.mean(axis=0), "bagged")
    chart.ensemble(sizes, boosted.mean(axis=0), "boosted", style.BIAS)
    return chart
