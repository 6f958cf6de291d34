"""/playground: one forest with every control, seen in several ways."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from forest_core.arrays import Floats
from forest_core.lab import measures
from forest_core.lab.choosing import MAIN_SLIDERS, Chooser
from forest_core.lab.common import REPEATS, SPLITTER
from forest_core.lab.experiment import Experiment
from forest_core.lab.lesson import Lesson
from forest_core.lab.stage import Stage
from forest_core.lab.variances import aim_of
from forest_core.lab.views.ambiguity import show_ambiguity
from forest_core.lab.views.boundary import show_boundary
from forest_core.lab.views.growth import show_growth
from forest_core.lab.views.out_of_bag import show_out_of_bag
from forest_core.lessons.playground.overview import show_overview
from forest_core.lessons.playground.pinning import Result, pinnable
from forest_core.lessons.playground.variance import Found, show_variance
from forest_core.runtime.cache import cached
from forest_core.theory.losses import squared_length, squared_loss

LESSON = Lesson(
    "playground", "Playground", "One forest, three sliders and four live charts.", shares_settings=True
)


@LESSON.step("Overview", has_draft=True)
@pinnable
def overview(stage: Stage) -> Iterator[Result]:
    stage.ask("Why does a forest beat its trees?")
    forest = _forest(stage, main=MAIN_SLIDERS)
    axes = Chooser(stage).axes(forest.data, in_use=not forest.data.is_digits, main=False)
    for _ in show_overview(stage, forest, axes):
        yield _test_error(forest)
    stage.fold_notes()


@LESSON.step("Decision boundary")
@pinnable
def boundary(stage: Stage) -> Iterator[Result]:
    stage.ask("What does a forest see that one tree does not?")
    forest = _forest(stage)
    show_boundary(stage, forest, Chooser(stage).axes(forest.data, in_use=not forest.data.is_digits))
    yield _test_error(forest)


@LESSON.step("Grow it")
@pinnable
def viewer(stage: Stage) -> Iterator[Result]:
    stage.ask("How does the forest take shape, tree by tree?")
    forest = _forest(stage)
    show_growth(stage, forest, Chooser(stage).axes(forest.data))
    yield _test_error(forest)


@LESSON.step("Out of bag")
@pinnable
def out_of_bag(stage: Stage) -> Iterator[Result]:
    stage.ask("How many rows does a tree miss, and what are they good for?")
    forest = _forest_with_no_map(stage)
    show_out_of_bag(stage, forest)
    curves = {"the out-of-bag error": measures.out_of_bag_curve, "the test error": measures.held_out_curve}
    yield Result(forest, lambda: {name: curve(forest).losses for name, curve in curves.items()}, rates=True)


@LESSON.step("Ambiguity")
@pinnable
def ambiguity(stage: Stage) -> Iterator[Result]:
    stage.ask("Why is the forest better than its average tree?")
    forest = _forest_with_no_map(stage)
    show_ambiguity(stage, forest)
    yield Result(forest, lambda: _ambiguity_by_row(forest))


@LESSON.step("Variance and correlation", slider="max_features", has_draft=True)
@pinnable
def variance(stage: Stage) -> Iterator[Result]:
    stage.ask("When the trees are less alike, what do we gain and lose?")
    forest = _forest_with_no_map(stage)
    for found in show_variance(stage, forest):
        yield Result(forest, partial(_error_parts, found))


def _forest(stage: Stage, main: tuple[str, ...] = (*MAIN_SLIDERS, "seed")) -> Experiment:
    """Every tab reads the same settings, so that one tab's link is the next one's too."""
    forest = Chooser(stage, main).experiment(edits=True)
    random_cuts = stage.control(SPLITTER, main=False) == "random"
    stage.read(REPEATS)
    return forest.but(random_cuts=random_cuts)


def _forest_with_no_map(stage: Stage) -> Experiment:
    forest = _forest(stage)
    Chooser(stage).axes(forest.data, in_use=False)
    return forest


def _test_error(forest: Experiment) -> Result:
    return Result(forest, lambda: {"the test error": measures.held_out_curve(forest).losses}, rates=True)


def _error_parts(found: Found) -> dict[str, Floats]:
    bias_squared, variance = found.parts
    return {"the variance by the formula": variance, aim_of(found.forest.source).bias_name: bias_squared}


@cached
def _ambiguity_by_row(forest: Experiment) -> dict[str, Floats]:
    test = forest.data.test
    votes = forest.predict(test.X)
    blocks = forest.member_predictions(test.X)
    strays = np.sum([squared_length(block - votes).sum(axis=0) for block in blocks], axis=0)
    return {"the forest's error": squared_loss(votes, test.y), "the ambiguity": strays / forest.n_trees}
