"""Impurity importance beside out-of-bag permutation importance, tree by tree."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from forest_core.arrays import Floats, Ints
from forest_core.charts import style
from forest_core.charts.axis import Axis, error_axis
from forest_core.charts.chart import Chart
from forest_core.charts.digits import SIDE, shares_chart
from forest_core.charts.importance import MOST_SHOWN, MOST_TICKS, importance_chart
from forest_core.lab import measures
from forest_core.lab.experiment import Experiment
from forest_core.lab.markup import literal
from forest_core.lab.source import Source
from forest_core.lab.stage import Stage
from forest_core.numbers import decimals, number, percent, score
from forest_core.runtime.cache import cached
from forest_core.theory.importance import impurity_importance, permutation_importance

NOTHING_TO_SHUFFLE = "Every tree drew every row, so no row is out of bag and there is nothing to shuffle."


class Columns(NamedTuple):
    names: tuple[str, ...]
    of_feature: tuple[int, ...]


def columns_of(source: Source) -> Columns:
    """The columns as the reader knows them. A category that became several features is one column."""
    features, upload = source.data.feature_names, source.upload
    if upload is None:
        return Columns(features, tuple(range(len(features))))
    added = features[len(upload.column_of_feature) :]
    names = list(dict.fromkeys(added))
    places = [len(upload.column_names) + names.index(name) for name in added]
    return Columns((*upload.column_names, *names), (*upload.column_of_feature, *places))


@dataclass(frozen=True)
class Importances:
    names: tuple[str, ...]
    impurity: Floats
    """(trees, columns), for the trees that have a split. One row of zeros if none has."""
    permutation: Floats
    """(trees, columns), for the trees that left a row out. There may be none."""

    def leaders(self, count: int) -> Ints:
        """The columns that either measure puts highest, in order of impurity importance."""
        measured = [each.mean(axis=0) for each in (self.impurity, self.permutation) if len(each)]
        best_rank = np.min([np.argsort(np.argsort(-each, stable=True)) for each in measured], axis=0)
        chosen = np.argsort(best_rank, stable=True)[:count]
        return chosen[np.argsort(-measured[0][chosen], stable=True)]


@cached
def importances(experiment: Experiment) -> Importances:
    train, (names, groups) = experiment.train, columns_of(experiment.source)
    falls: list[Floats] = []
    rises: list[Floats] = []
    for trees in experiment.blocks():
        falls += list(impurity_importance(trees, groups))
        rises += list(
            permutation_importance(
                trees, train.X, train.y, groups=groups, seed=experiment.recipe.seed, first_member=len(rises)
            )
        )
    impurity, permutation = np.array(falls), np.array(rises)
    has_split = impurity.any(axis=1)
    return Importances(
        names[: impurity.shape[1]],
        impurity[has_split] if has_split.any() else impurity[:1],
        permutation[~np.isnan(permutation[:, 0])],
    )


def show_importance(stage: Stage, experiment: Experiment, marked: int | None = None) -> Importances:
    """Both charts, a sentence and a note. The marked column is always among those shown."""
    found = importances(experiment)
    shown = columns_to_show(stage, experiment, marked)
    row = None if marked is None or shown is None else shown.index(marked)
    stage.show(impurity_chart(found, shown, row), permutation_chart(experiment, shown, row))
    stage.say(_sentence(found, experiment.data.n_classes))
    return found


def columns_to_show(stage: Stage, experiment: Experiment, marked: int | None = None) -> list[int] | None:
    """Which columns get a bar, with a note on the bars. None if they are pixels, and make a picture."""
    found = importances(experiment)
    if experiment.data.is_digits and len(found.names) == SIDE * SIDE:
        stage.note("A pixel whose importance rounds to zero has no number.")
        return None
    shown = list(range(len(found.names)))
    notes = [
        "A bar is the mean over the trees, and each tick is one tree. Ticks beyond an axis sit at its end."
    ]
    if experiment.n_trees > MOST_TICKS:
        notes.append(f"Only the first {MOST_TICKS} trees have ticks.")
    if len(shown) > MOST_SHOWN:
        shown = found.leaders(MOST_SHOWN).tolist()
        if marked is not None:
            shown = [*[column for column in shown if column != marked][: MOST_SHOWN - 1], marked]
        notes.append(
            f"{len(found.names) - MOST_SHOWN} of the {len(found.names)} columns rank too low to show."
        )
    stage.note(" ".join(notes))
    return shown


def impurity_chart(found: Importances, shown: list[int] | None, marked: int | None = None) -> Chart:
    if shown is None:
        return _picture("Impurity importance, %", found.impurity, found.names, style.IN_BAG)
    names, falls = [found.names[column] for column in shown], found.impurity[:, shown]
    top = style.steady_top(_room_for(falls), 1 / 1.5**4)
    x = Axis("share of the fall in impurity", -0.01 * top, 1.01 * top, percent=True)
    return importance_chart("Impurity importance, in bag", x, names, falls, style.IN_BAG, percent, marked)


def permutation_chart(
    experiment: Experiment, shown: list[int] | None, marked: int | None = None
) -> Chart | str:
    found = importances(experiment)
    if not len(found.permutation):
        return NOTHING_TO_SHUFFLE
    if shown is None:
        return _picture("Permutation importance, % points", found.permutation, found.names, style.OUT_OF_BAG)
    names, rises = [found.names[column] for column in shown], found.permutation[:, shown]
    top = style.steady_top(_room_for(rises), 0.5 * measures.yardstick(experiment.source).error)
    low = -style.steady_top(-rises.mean(axis=0).min(), 0.25 * top)
    x = rise_axis(low, top, experiment.data.n_classes)
    title = "Permutation importance, out of bag"
    return importance_chart(title, x, names, rises, style.OUT_OF_BAG, speller(x), marked)


def _picture(title: str, by_tree: Floats, names: tuple[str, ...], colour: str) -> Chart:
    means = by_tree.mean(axis=0)
    labels = [f"{100 * mean:.0f}".replace("-", "−") if abs(mean) > 0.005 else "" for mean in means]
    listed = ", ".join(f"{names[pixel]} {percent(means[pixel])}" for pixel in np.argsort(-means)[:5])
    sides = means[: SIDE * SIDE].reshape(SIDE, SIDE)[:, [0, -1]]
    alt = f"A grid of pixels. The highest: {listed}. At the sides, it is {percent(sides.max())} at most."
    return shares_chart(means, labels, colour, top=0.1, title=title, alt=alt)


def rise_axis(low: float, high: float, n_classes: int) -> Axis:
    return Axis(f"rise in {error_axis(high, n_classes).title}", low, high, percent=n_classes > 0)


def speller(axis: Axis) -> Callable[[float], str]:
    """Numbers along this axis, all to the same decimal place."""
    if axis.percent:
        return percent
    if not 1e-4 < axis.high < 1e9:
        return lambda value: number(value, 2)
    return lambda value: f"{value:z,.{decimals(axis.high)}f}".replace("-", "−")


def _room_for(by_tree: Floats) -> float:
    """The axis must hold most ticks, and the number after the longest bar."""
    return float(max(np.quantile(by_tree, 0.9, axis=0).max(), 1.4 * by_tree.mean(axis=0).max()))


def _sentence(found: Importances, n_classes: int) -> str:
    if not found.impurity.any():
        return "No tree found a split that lowers impurity, so no column has any importance."
    first = int(found.impurity.mean(axis=0).argmax())
    shares = found.impurity[:, first]
    sentence = f"Impurity puts **{literal(found.names[first])}** first, with **{percent(shares.mean())}**"
    if np.ptp(shares) > 0.01:
        sentence += f"; single trees give it {percent(shares.min(), 0)} to {percent(shares.max(), 0)}"
    if not len(found.permutation):
        return f"{sentence}."
    rises = found.permutation.mean(axis=0)
    if rises.max() <= 0:
        return f"{sentence}. No shuffle makes the trees any worse."
    worst = int(rises.argmax())
    name = "it" if worst == first else f"**{literal(found.names[worst])}**"
    return (
        f"{sentence}. Shuffling {name} hurts most: it adds **{score(rises[worst], n_classes)}** "
        "to the average tree's out-of-bag error."
    )
