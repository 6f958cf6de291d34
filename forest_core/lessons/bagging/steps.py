"""/bagging: grow a tree on each resample, and let them vote."""

import numpy as np

from forest_core.charts import digits
from forest_core.charts.chart import Chart
from forest_core.charts.style import steady_top
from forest_core.lab import measures
from forest_core.lab.choosing import BAGGING, Chooser
from forest_core.lab.common import TREES
from forest_core.lab.experiment import Experiment
from forest_core.lab.lesson import Lesson
from forest_core.lab.stage import Stage
from forest_core.lab.views.growth import show_growth
from forest_core.lessons.bagging import charts, deeper, measure
from forest_core.theory.losses import loss
from forest_core.theory.measured import Measured
from forest_core.wording import counted

LESSON = Lesson("bagging", "Bagging", "Grow a tree on each resample, and let them vote.")

MOONS = {"dataset": "moons"}
SINE = {"dataset": "sine", "rows": 50}
FEWEST_GROWN = 100
"""The error curve reaches this far before the slider does. Going on to 500 takes seconds on the digits."""
GRID_ROWS = 50


@LESSON.step(
    "The vote",
    guided=True,
    preset={"dataset": "diagonal", "trees": 20},
    terms={
        "bagging|bagged|Bagging|Bagged": "Growing one model on each resample, then averaging them or taking "
        "their vote.",
        "ensemble": "Several models whose answers are combined into one.",
        "forest": "An ensemble of trees.",
    },
)
def viewer(stage: Stage) -> None:
    stage.ask(
        "What happens when the trees vote?",
        "Grow a deep tree on each of *B* resamples. For a number, average the trees. For a class, let them "
        "vote. This is **bagging**, and the trees together are a **forest**.",
        look="Go down to one tree, then add more.",
    )
    choose = Chooser(stage, ["trees"], fixed=BAGGING)
    forest = choose.experiment(edits=True)
    show_growth(stage, forest, choose.axes(forest.data))
    stage.claim(
        "the_vote_outvotes_what_few_trees_learnt",
        "Each tree saw different rows, so each overfits in different places. Where only a few are wrong, "
        "the others outvote them.",
    )
    if forest.source.slug == "diagonal" and stage.scene.changed <= {"seed", "trees"}:
        stage.claim(
            "on_the_diagonal_the_vote_beats_a_tree_of_any_depth",
            "On this sloping boundary, 20 trees usually beat one tree of any depth. How much can they gain?",
        )
    stage.note(
        "“Bagging” is short for bootstrap aggregating. Models that answer together are an ensemble.",
        about="name",
    )
    stage.source(Experiment.predict, loss)


@LESSON.step(
    "Too many trees?",
    guided=True,
    preset={"dataset": "digits", "trees": 20},
)
def mistakes(stage: Stage) -> None:
    reveal = stage.guess(
        "As the forest grows from one tree to a hundred, its test error will…",
        {
            "rise": "Fall, then rise",
            "level": "Fall, then level off",
            "zero": "Fall to zero",
            "flat": "Hardly change",
        },
        usually="level",
    )
    largest = Chooser(stage, [], fixed=BAGGING | {"trees": TREES.high}).experiment(
        lambda entry: entry.n_classes > 0
    )
    n_trees, data = stage.control(TREES.but(limit=largest.n_trees)), largest.data
    stage.ask(
        "Can there be too many trees?",
        (
            "A row is a small picture of a handwritten digit, and its features are its 64 pixels. "
            if data.is_digits
            else ""
        )
        + "We add trees to the vote one by one.",
        look="Each thin line adds the same trees in another order, and the bold line is their mean. "
        + ("Under each digit is the vote's answer. " if data.is_digits else "")
        + "Move *B*.",
    )
    grown = min(max(n_trees, FEWEST_GROWN), largest.n_trees)
    growth = measure.growth(largest.but(n_trees=grown), measure.sizes_up_to(grown, n_trees))
    plain_error = measures.held_out_error(largest.plain_tree()).value
    top = steady_top(
        1.05 * max(growth.runs.max(), plain_error), 1.3 * measures.yardstick(largest.source).error
    )
    stage.show(
        charts.growth_chart(growth, n_trees, plain_error, top),
        who_is_wrong(stage, largest.but(n_trees=n_trees)),
    )
    alone, together = (Measured.mean(growth.at(size)) for size in (1, n_trees))
    opening = (
        f"On {counted(len(growth.at(1)), 'test row')}, a tree grown on a resample gets **{alone:%}** wrong"
    )
    stage.say(f"{opening}, and a vote of {n_trees} gets **{together:%}**." if n_trees > 1 else f"{opening}.")

    last, lowest = growth.at(grown), growth.losses[growth.runs.mean(axis=0).argmin()]
    fall, margin = Measured.gap(growth.at(1), last), 0.1 * alone.value
    rise, late = Measured.gap(last, lowest), Measured.gap(last, growth.at(grown // 2))
    if fall.is_within(margin):
        reveal("flat", "These trees make much the same mistakes, so there is little to outvote.")
    elif not last.any():
        reveal("zero", "On these test rows, every mistake was outvoted.")
    elif fall.sign > 0 and rise.sign and rise.value > margin:
        reveal("rise", "Here most trees are wrong on some rows, and a larger vote makes that more certain.")
    elif fall.sign > 0 and late.is_within(margin):
        reveal(
            "level",
            f"From {grown // 2} trees to {grown} it moves by only {abs(late.value):.1%}.",
        )
    stage.claim(
        "more_trees_settle_and_do_not_overfit",
        "A tree on a resample misses some rows, so it tends to be worse than a tree on them all. Yet a vote "
        "of deep trees usually beats both. Another tree only steadies the vote, so the error settles: it can "
        "wobble, but more trees do not overfit. What remains are the mistakes that most trees share. "
        "([How many trees are enough?](step:beyond/enough))",
    )
    stage.explain(
        "The number after ± is a **standard error**: how far the luck of the test rows typically moves a "
        "score."
    )
    stage.aside(
        "Why are two trees no better than one?",
        "When two trees disagree, the vote is a tie, which we score as a coin toss. That is the same as "
        "asking one of the two at random. It takes a third tree to outvote a mistake. Trees with mixed "
        "leaves seldom tie, so with them a second tree can help.",
        claim="two_deep_trees_are_no_better_than_one",
    )
    stage.source(measure.growth, loss)


def who_is_wrong(stage: Stage, forest: Experiment) -> Chart:
    test = forest.data.test[: measure.SCORED_ROWS]
    if forest.data.is_digits:
        before, votes = loss(forest.but(n_trees=1).predict(test.X), test.y), forest.predict(test.X)
        after, shown = loss(votes, test.y), np.flatnonzero(before)[: digits.GALLERY_SIZE]
        stage.note(
            "The scores come from the bold line, and the digits from one thin line. "
            f"Its first tree misreads {counted(int(np.sum(before > 0)), 'digit')}, and {len(shown)} are "
            f"shown. Of all {np.sum(before > 0)}, the vote puts {np.sum((before > 0) & (after == 0))} right. "
            f"It loses {np.sum((before == 0) & (after > 0))} that the first tree had right."
        )
        title = f"Tree 1's mistakes, reread by {counted(forest.n_trees, 'tree')}"
        return digits.readings(test, shown, votes[shown], title=title)
    losses = np.concatenate([loss(block, test.y[:300]) for block in forest.member_predictions(test.X[:300])])
    shown = np.argsort(~losses.any(axis=0), kind="stable")[:GRID_ROWS]
    stage.note(
        f"The grid shows {counted(len(shown), 'test row')}, taking first those that some tree gets wrong."
    )
    return charts.mistakes_chart(losses[:, shown], loss(forest.predict(test.X[shown]), test.y[shown]))


LESSON.step("Counting the votes", preset=MOONS | {"max_depth": 4})(deeper.vote)
LESSON.step("Resamples or fresh rows", preset=SINE | {"trees": 20})(deeper.average)
LESSON.step("Other models", preset=SINE | {"trees": 20})(deeper.learners)
LESSON.step("Beyond the data", preset={"dataset": "ramp", "rows": 50})(deeper.beyond)
