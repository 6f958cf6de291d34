"""How many trees are enough: forests that differ only in their seed."""

from itertools import combinations

import numpy as np

from forest_core.arrays import Floats, Ints
from forest_core.charts import style
from forest_core.charts.axis import TREES_AXIS, Axis
from forest_core.charts.chart import Chart
from forest_core.lab.budget import grown_and_tested, within_budget
from forest_core.lab.experiment import Experiment
from forest_core.lab.measures import yardstick
from forest_core.lab.stage import Stage
from forest_core.lab.variances import checked_sizes
from forest_core.lessons.beyond.forests import full_forest, has_classes
from forest_core.model.trees import shares
from forest_core.numbers import percent
from forest_core.runtime.cache import cached
from forest_core.runtime.progress import paced
from forest_core.wording import counted

TWINS = 5


def enough(stage: Stage) -> None:
    stage.ask(
        "How many trees are enough?",
        "Grow two forests on the same training rows, changing only the seed of their random draws. Where "
        "they give a test row to different classes, luck decided the answer. Add trees, and watch the share "
        "of rows in dispute.",
    )
    reveal = stage.guess(
        "With ten times the trees, the disputed rows will fall to about…",
        {"tenth": "A tenth as many", "third": "A third as many", "most": "Three quarters as many"},
        usually="third",
    )
    forest = full_forest(stage, "trees", offer=has_classes)
    (forest,) = within_budget(stage, [forest], seconds_per_tree=lambda each: TWINS * grown_and_tested(each))
    sizes, pairs = twin_sizes(forest.n_trees), disagreements(forest)
    stage.show(twins_chart(sizes, pairs, yardstick(forest.source).error))
    fewer = forest.n_trees // 10
    before, after = pairs.mean(axis=0)[sizes.searchsorted([fewer, forest.n_trees])]
    stage.say(
        f"Two forests of {counted(forest.n_trees, 'tree')} disagree on **{percent(after)}** of the test rows."
        + (f" With {counted(fewer, 'tree')} each, they disagree on **{percent(before)}**." if fewer else "")
    )
    stage.note(
        f"Each thin line is one pair out of {TWINS} forests. The dashed rule goes through the last point."
    )
    if fewer and before > 0:
        # Whichever option is nearest, as a ratio.
        outcome = "tenth" if after < 0.18 * before else "third" if after < 0.5 * before else "most"
        reveal(outcome, f"They fell to {percent(after / before, 0)} of what they were. 1 / √10 is 32%.")
    stage.claim(
        "disputes_fall_as_one_over_the_root_of_the_trees",
        "A vote is an average, so its wobble shrinks as 1 / √B, and only rows whose vote is closer than that "
        "can change sides. On average, four times the trees leave half the disputes.",
    )
    stage.explain(
        "**A rule to take away:** fit twice, with two seeds. If the two forests disagree on more rows than "
        "you can accept, multiply the trees by four and try again."
    )
    stage.source(twins, disagreements)


def twins(forest: Experiment) -> list[Experiment]:
    """Forests on the same rows that differ only in their seed."""
    seeds = np.random.SeedSequence(forest.recipe.seed).generate_state(TWINS)
    return [forest.but(seed=int(seed)) for seed in seeds]


def twin_sizes(n_trees: int) -> Ints:
    return np.union1d(checked_sizes(n_trees), [max(1, n_trees // 10)])


@cached
def disagreements(forest: Experiment) -> Floats:
    """(pairs of twins, sizes): the share of the test rows that the two give to different classes."""
    answers = [_answers_while_growing(twin) for twin in paced(twins(forest), "Growing forests")]
    return np.array([1 - np.sum(one * other, axis=2).mean(axis=1) for one, other in combinations(answers, 2)])


def _answers_while_growing(forest: Experiment) -> Floats:
    """(sizes, test rows, classes): 1 for the winning class. Tied classes share it, as a coin toss would."""
    sizes, total, answers = set(twin_sizes(forest.n_trees)), np.zeros(1), []
    trees = (tree for block in forest.member_predictions(forest.data.test.X) for tree in block)
    for size, votes in enumerate(trees, 1):
        total = total + votes
        if size in sizes:
            answers.append(shares(total >= total.max(axis=1, keepdims=True) - 1e-9))
    return np.array(answers)


def twins_chart(sizes: Ints, pairs: Floats, usual: float) -> Chart:
    """`usual` is about one tree's error, which scales the axis."""
    mean, top = pairs.mean(axis=0), style.steady_top(pairs.max(), 1.5 * usual)
    alt = "A thin line for each pair of forests, and a bold one for their mean."
    chart = Chart(
        "Two forests, two seeds", TREES_AXIS, Axis("test rows in dispute", 0, top, percent=True), alt
    )
    chart.members(sizes, pairs, "pair")
    onward = np.geomspace(1, 500, 40)
    chart.theory(onward, mean[-1] * np.sqrt(sizes[-1] / onward), "1 / √B")
    chart.ensemble(sizes, mean, "mean of the pairs", label=False)
    chart.note(
        "mean of the pairs",
        sizes[-1],
        mean[-1],
        style.FOREST,
        yshift=30,
        xanchor="right" if sizes[-1] > 30 else "left",
        xshift=30 if sizes[-1] > 30 else 0,
    )
    return chart
