"""/playground: every control, and the four headline charts."""

import numpy as np

from forest_core.arrays import Floats
from forest_core.lab import measures
from forest_core.lab.choosing import MAIN_SLIDERS, Chooser
from forest_core.lab.common import SPLITTER
from forest_core.lab.experiment import Experiment
from forest_core.lab.lesson import Lesson
from forest_core.lab.stage import Stage
from forest_core.lab.variances import aim_of
from forest_core.lab.views.ambiguity import show_ambiguity
from forest_core.lab.views.boundary import show_boundary
from forest_core.lab.views.growth import show_growth
from forest_core.lab.views.out_of_bag import show_out_of_bag
from forest_core.lab.views.variance import show_variance
from forest_core.lessons.playground.pinning import Result, pinnable
from forest_core.runtime.cache import cached
from forest_core.theory.losses import squared_length, squared_loss

LESSON = Lesson("playground", "Playground", "Every control, and the four headline charts.")
CONTROLS = (*MAIN_SLIDERS, "seed")


@LESSON.step("Decision boundary")
@pinnable
def boundary(stage: Stage) -> Result:
    stage.ask("What does a forest see that one tree does not?")
    forest = _forest(stage)
    show_boundary(stage, forest, _axes(stage, forest))
    return Result(forest, lambda: {"the test error": measures.held_out_curve(forest).losses}, rates=True)


@LESSON.step("Grow it")
def viewer(stage: Stage) -> None:
    stage.ask("How does the forest take shape, tree by tree?")
    forest = _forest(stage)
    show_growth(stage, forest, _axes(stage, forest))


@LESSON.step("Out of bag")
@pinnable
def out_of_bag(stage: Stage) -> Result:
    stage.ask("How many rows does a tree miss, and what are they good for?")
    forest = _forest(stage)
    show_out_of_bag(stage, forest)
    curves = {"the out-of-bag error": measures.out_of_bag_curve, "the test error": measures.held_out_curve}
    return Result(forest, lambda: {name: curve(forest).losses for name, curve in curves.items()}, rates=True)


@LESSON.step("Ambiguity")
@pinnable
def ambiguity(stage: Stage) -> Result:
    stage.ask("Why is the forest better than its average tree?")
    forest = _forest(stage)
    show_ambiguity(stage, forest)
    return Result(forest, lambda: _ambiguity_by_row(forest))


@LESSON.step("Variance and correlation", slider="max_features")
@pinnable
def variance(stage: Stage) -> Result:
    stage.ask("What do less alike trees buy, and what do they cost?")
    forest = _forest(stage, edits=False)
    parts = show_variance(stage, forest)
    scores = {"the variance": parts.variance, aim_of(forest.source).bias_name: parts.bias_squared}
    return Result(forest, lambda: scores)


def _forest(stage: Stage, *, edits: bool = True) -> Experiment:
    forest = Chooser(stage, CONTROLS).experiment(edits=edits)
    return forest.but(random_cuts=stage.control(SPLITTER, main=False) == "random")


def _axes(stage: Stage, forest: Experiment) -> tuple[int, int] | None:
    return Chooser(stage).axes(forest.data) if forest.data.n_features > 1 else None


@cached
def _ambiguity_by_row(forest: Experiment) -> dict[str, Floats]:
    test = forest.data.test
    votes = forest.predict(test.X)
    blocks = forest.member_predictions(test.X)
    strays = np.sum([squared_length(block - votes).sum(axis=0) for block in blocks], axis=0)
    return {"the forest's error": squared_loss(votes, test.y), "the ambiguity": strays / forest.n_trees}
