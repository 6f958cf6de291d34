"""The plain forest, the textbook loop and their rivals, fitted to the same rows within a budget.

scikit-learn is slow to import, and so are `bagging` and `rivals`, which use it.
"""

import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from math import log2
from timeit import timeit
from typing import Any

import numpy as np

from forest_core.arrays import Floats
from forest_core.errors import InputError
from forest_core.lab.budget import BUDGET_SECONDS, affordable, cut_rows, library_seconds, within_budget
from forest_core.lab.experiment import Experiment
from forest_core.lab.measures import yardstick
from forest_core.lab.stage import Stage
from forest_core.model import plain
from forest_core.model.trees import grow, rank_rows
from forest_core.runtime.cache import cached
from forest_core.runtime.progress import paced, sharpening
from forest_core.theory.losses import targets

_SECONDS_PER_FIT = 0.6
_SECONDS_PER_PIECE = 0.2
_LARGEST_PIECE = 10
_MOST_PREDICTIONS = 2_000_000
_LARGEST_VALUE = 1e30  # scikit-learn's trees add up features as 32-bit floats
_SOFT_ONLY = "scikit-learn's forests have no hard vote, so they vote softly."


def plain_seconds(forest: Experiment) -> float:
    """A rough cost of one plain tree. Most of it is Python's, for each split; hard classes need more."""
    data, rows = forest.data, forest.data.n_rows
    splits = rows * min(0.63, 0.03 + yardstick(forest.source).error / 2 if data.n_classes else 1)
    sorting = rows * log2(rows + 1) * forest.recipe.max_features * (5e-8 + 8e-9 * data.n_outputs)
    return 1.5e-4 * splits + sorting + 4e-6 * len(data.test)


def admitted(stage: Stage, forest: Experiment, *costs: Callable[[Experiment], float]) -> Experiment:
    """With no more rows than let each fit end soon, as none can report progress, and the trees that fit."""
    if library_seconds in costs:
        _check_for_library(forest)

    def longest_fit(forest: Experiment) -> float:
        lone_tree = library_seconds(forest.plain_tree()) if library_seconds in costs else 0
        return max(lone_tree, *(cost(forest) for cost in costs))

    while longest_fit(forest) > _SECONDS_PER_FIT:
        forest = forest.on(replace(forest.source, most_rows=forest.data.n_rows // 2))
        cut_rows(stage, forest.data.n_rows)
    # Every tree's predictions are held at once, so many of them cost as much as a slow fit.
    holding = BUDGET_SECONDS * len(forest.data.test) * forest.data.n_outputs / _MOST_PREDICTIONS
    seconds = max(holding, sum(cost(forest) for cost in costs))
    return within_budget(stage, [forest], seconds_per_tree=lambda _: seconds)[0]


def _check_for_library(forest: Experiment) -> None:
    data = forest.data
    if max(np.abs(rows.X).max() for rows in (data.train, data.test)) > _LARGEST_VALUE:
        raise InputError("This table holds numbers too large for scikit-learn's trees. Rescale it first.")
    if not np.ptp(data.train.X, axis=0).any():
        raise InputError("Every feature is constant in the training rows, so there is nothing to learn.")


def plain_members(forest: Experiment) -> Floats:
    """(trees, test rows, outputs): the very trees that one call of `plain.grow_forest` would grow."""
    state, members = json.dumps(np.random.default_rng(forest.recipe.seed).bit_generator.state), []
    for _ in paced(range(forest.n_trees), "Running the plain code"):
        prediction, state = _next_plain_tree(forest.but(n_trees=1), state)
        members.append(prediction)
    return np.array(members)


@cached
def _next_plain_tree(forest: Experiment, state: str) -> tuple[Floats, str]:
    """Its test predictions, and the state in which it leaves the random generator for the next tree."""
    data, rng = forest.data, np.random.default_rng()
    rng.bit_generator.state = json.loads(state)
    answers = targets(data.train.y, data.n_outputs)
    try:
        trees = plain.grow_forest(data.train.X, answers, 1, forest.recipe.max_features, rng)
    except RecursionError:
        raise InputError("This table needs a deeper tree than Python lets the plain code grow.") from None
    return plain.predict(trees, data.test.X), json.dumps(rng.bit_generator.state)


def differences(experiment: Experiment) -> list[str]:
    """Where these settings make scikit-learn's forest another algorithm than the loop."""
    recipe, found = experiment.recipe, [_SOFT_ONLY] * experiment.hard
    if recipe.replace and recipe.min_samples_leaf > 1:
        found.append("Towards a leaf's size, the loop counts a repeated row each time and the library once.")
    return found


def caveats(experiment: Experiment) -> list[str]:
    """Where an exported script departs from the experiment."""
    found = [
        "The plain forest takes only the number of trees and m.",
        "Each program makes its own random draws, so these trees are not those of the other lessons.",
    ]
    if experiment.recipe.per_tree or not experiment.recipe.replace:
        found.append(
            "scikit-learn's random forest cannot draw in this way, so its bagging of trees stands in."
        )
    if experiment.data.train.groups is not None:
        found.append("The test rows are whole groups, but these programs draw their resamples row by row.")
    return found + [_SOFT_ONLY] * experiment.hard


def _loop(experiment: Experiment, members: range) -> list[Any]:
    from forest_core.model import bagging, rivals

    data, recipe = experiment.data, experiment.recipe
    return bagging.bag(
        rivals.library_tree(recipe, data.n_classes, max_features=recipe.max_features),
        data.train.X,
        data.train.y,
        n_members=len(members),
        n_draws=recipe.draws,
        replace=recipe.replace,
        seed=recipe.seed,
        first_member=members.start,
    ).members_


def _test_prediction(experiment: Experiment, model: Any) -> Floats:
    from forest_core.model.bagging import aligned_prediction

    data = experiment.data
    classes = np.arange(data.n_classes) if data.n_classes else None
    return aligned_prediction(model, data.test.X, classes).reshape(len(data.test), -1)


@cached
def _piece(experiment: Experiment, forest: str, members: range) -> Floats:
    from forest_core.model.rivals import library_members

    data = experiment.data
    if forest == "loop":
        return np.array([_test_prediction(experiment, each) for each in _loop(experiment, members)])
    train = data.train.X, data.train.y
    return library_members(experiment.recipe, data.n_classes, members, train, data.test.X)


def members_of(experiment: Experiment, *forests: str) -> Iterator[list[Floats]]:
    """For "loop" or "library", (members, test rows, outputs): more members each time, and at last all."""
    size = affordable(_LARGEST_PIECE, library_seconds(experiment), seconds=_SECONDS_PER_PIECE)
    endless, n_trees = experiment.but(n_trees=0, hard=False), experiment.n_trees

    def pieces(first: int) -> list[Floats]:
        members = range(first, min(first + size, n_trees))
        return [_piece(endless, forest, members) for forest in paced(forests, "Fitting")]

    for done in sharpening(pieces, range(0, n_trees, size), "Fitting scikit-learn's trees"):
        yield [np.concatenate(parts) for parts in zip(*done, strict=True)]


def library_models(experiment: Experiment) -> dict[str, Any]:
    """The three entrants that need only scikit-learn, not yet fitted."""
    from forest_core.model import rivals

    recipe, n_classes = experiment.recipe, experiment.data.n_classes
    return {
        "library": rivals.library_forest(recipe, n_classes, experiment.n_trees),
        "tree": rivals.library_tree(recipe, n_classes, random_state=recipe.seed),
        "simple": rivals.simple_model(n_classes),
    }


def baselines(experiment: Experiment) -> dict[str, Floats]:
    """The test predictions of the two entrants that are not forests."""
    alone = experiment.plain_tree().but(hard=False)
    return {entrant: _baseline(alone, entrant) for entrant in paced(("tree", "simple"), "Fitting one tree")}


@cached
def _baseline(experiment: Experiment, entrant: str) -> Floats:
    train = experiment.train
    return _test_prediction(experiment, library_models(experiment)[entrant].fit(train.X, train.y))


def entrants(experiment: Experiment) -> Iterator[dict[str, Floats]]:
    """All five entrants' test predictions. The three forests grow in step, and are whole at the last."""
    from forest_core.model.bagging import combine

    others = baselines(experiment)
    for loop, library in members_of(experiment, "loop", "library"):
        yield {
            "loop": combine(loop, "hard" if experiment.hard else "soft"),
            "compiled": experiment.but(n_trees=len(loop)).predict(experiment.data.test.X),
            "library": combine(library),
        } | others


@cached
def fit_seconds(experiment: Experiment, entrant: str) -> float:
    """The quicker of two real fits, which leaves out any compiling and importing in the first."""
    train, members, models = experiment.train, range(experiment.n_trees), library_models(experiment)

    def fit() -> object:
        if entrant == "loop":
            return _loop(experiment, members)
        if entrant == "compiled":
            return grow(rank_rows(train.X, train.y, experiment.data.n_classes), experiment.recipe, members)
        return models[entrant].fit(train.X, train.y)

    return min(timeit(fit, number=1) for _ in paced(range(2), "Timing"))
