"""/out_of_bag: the rows that a tree misses are a free test."""

from dataclasses import replace

import numpy as np

from forest_core.charts import style
from forest_core.charts.axis import Axis
from forest_core.lab import common, measures
from forest_core.lab.choosing import BAGGING, Chooser, held_at_defaults
from forest_core.lab.lesson import Lesson
from forest_core.lab.picking import pick_row
from forest_core.lab.stage import Stage
from forest_core.lab.views.out_of_bag import errors_sentence, missing_formula, three_errors
from forest_core.lessons.out_of_bag import charts, deeper
from forest_core.lessons.out_of_bag.controls import JURY_ROW
from forest_core.lessons.out_of_bag.jury import hear
from forest_core.lessons.out_of_bag.measure import Bags, share_left_out
from forest_core.numbers import percent, score
from forest_core.theory.out_of_bag import error_curve, expected_share, measured_shares, out_of_bag_predictions
from forest_core.wording import counted

TABLE_SIZES = (2, 3, 5, 10, 20, 50, 100, 200, 500, 1000)
HARDLY = 0.05
MOST_JURORS = 100

LESSON = Lesson("out_of_bag", "Out of bag", "The rows that a tree misses are a free test.")


@LESSON.step(
    "Rows left out",
    guided=True,
    terms={
        "out of bag|out-of-bag": "Not drawn into a tree's resample, so never seen by that tree.",
        "e": "The constant 2.718… One divided by it is 36.8%.",
    },
)
def matrix(stage: Stage) -> None:
    stage.ask(
        "Which rows does a tree never see?",
        "Before we change the trees, we need a way to score them. A row that a tree never drew is **out of "
        "bag** for it.",
        look="Each line of the grid is one tree's resample, or “bag”. Move both sliders.",
    )
    reveal = stage.guess(
        "Go from 20 draws of 20 rows to 1,000 of 1,000. The share missed will be…",
        {"lower": "Much smaller", "same": "About the same", "higher": "Much larger"},
        usually="same",
    )
    bags = Bags.chosen_on(stage)
    n, k = bags.n_rows, bags.draws
    shares = {rows: share_left_out(replace(bags, n_rows=rows)) for rows in (*TABLE_SIZES, n)}
    limit = float(np.exp(-bags.size / 100)) if bags.with_replacement else 1 - bags.size / 100
    usual = bags.size == 100 and bags.with_replacement
    x, level = Axis("training rows, n", 1.6, 1250, log=True), (limit, "1/e" if usual else percent(limit))
    stage.show(
        charts.grid_chart(bags.inbag_counts()),
        charts.share_chart("The share out of bag", x, shares, n, level),
    )
    measured, exact = shares[n]
    stage.say(
        f"With {counted(k, 'draw')} from {n} rows, the average tree misses **{percent(measured.value)}**. "
        f"The formula says **{percent(exact)}**."
    )
    stage.formula(*missing_formula(n, k, replace=bags.with_replacement))
    shown = min(bags.n_trees, charts.SHOWN_TREES)
    drawn = "" if usual else " k is the number of draws."
    stage.note(
        f"The grid shows {shown} of the {counted(bags.n_trees, 'tree')} measured. Bars are one standard "
        f"error.{drawn}"
    )
    few, many = shares[20][0], shares[1000][0]
    if (same := (many - few).is_within(HARDLY)) or (many - few).sign:
        reveal(
            "same" if same else (many - few).direction,
            f"It goes from {percent(few.value)} to {percent(many.value)}.",
        )

    stage.claim(
        "the_share_settles_at_one_over_e",
        "One draw misses a given row with a chance of 1 − 1/*n*, and every draw must miss it. At the usual "
        "size, that settles near **37%**: 1 divided by the constant $e = 2.718…$ Can we test a tree on "
        "the rows that it missed?",
    )
    stage.derive(
        "Why 1/e?",
        (r"\frac{1}{n}", "The chance that one draw picks a given row, as all $n$ are equally likely."),
        (r"1 - \frac{1}{n}", "The chance that it picks another row."),
        (r"\Big(1 - \frac{1}{n}\Big)^n", "Rows are put back, so draws are independent: $n$ misses multiply."),
        (
            r"1 - \frac{1}{n} \approx e^{-1/n}",
            "$e = 2.718…$ is a constant. For small $x$, $e^{x}$ is nearly $1 + x$.",
        ),
        (r"\big(e^{-1/n}\big)^n = e^{-1} = 0.368", "Every row has this chance, so it is the expected share."),
        (r"\big(e^{-1/n}\big)^k = e^{-k/n}", "With $k$ draws instead, only the draws per row matter."),
    )
    stage.source(measured_shares, expected_share)


@LESSON.step(
    "The jury",
    guided=True,
    preset={"dataset": "digits", "trees": 50},
    terms={
        "pixel": "One small square of a picture. The ink in each of a digit's 64 pixels makes its 64 "
        "features.",
        "jury|juries": "The trees that left a given row out of bag.",
        "out-of-bag error": "The error on the training rows, each predicted only by trees that missed it.",
    },
)
def free_test(stage: Stage) -> None:
    reveal = stage.guess(
        "The out-of-bag error will be nearest to…",
        {
            "training": "The training error",
            "test": "The test error",
            "one tree": "One tree's error",
        },
        usually="test",
    )
    trees = stage.control(common.TREES.but(limit=MOST_JURORS))
    held = held_at_defaults(but=["dataset", "seed", "rows", "noise", "bootstrap_size"])
    experiment = Chooser(stage, [], fixed=held | BAGGING | {"trees": trees}).experiment()
    stage.ask(
        "Can a forest test itself?",
        "Back to the digits, with bagging. Each row is a picture of 64 **pixels**, its features. "
        * experiment.data.is_digits
        + "A row's **jury** is the trees that never drew it. Score every row by its jury, and you have the "
        "**out-of-bag error**.",
        look="Add trees.",
    )
    votes, verdict = hear(experiment, pick_row(stage, JURY_ROW, experiment.source, held_out=False))
    curves, juries = three_errors(experiment, headroom=1.15), measures.out_of_bag_curve(experiment)
    curves.x = replace(curves.x, high=1.1 * MOST_JURORS)
    stage.show(votes, curves)
    stage.say(f"{verdict} {errors_sentence(experiment)}")
    if len(juries.losses):
        curves.level(juries.mean_member_error, "average tree", style.TREE)
        others = {
            "training": measures.training_curve(experiment).final,
            "test": measures.held_out_curve(experiment).final,
            "one tree": juries.mean_member_error,
        }
        training, test, alone = (score(error, experiment.data.n_classes) for error in others.values())
        if experiment.n_trees > 1:
            reveal(
                min(others, key=lambda name: abs(others[name] - juries.final)),
                f"Training: {training}. Test: {test}. One tree: {alone}.",
            )

    stage.claim(
        "out_of_bag_error_lands_near_the_test_error",
        "A row is new to its jury. So with enough trees, this error lands near the test error, with no rows "
        "set aside.",
    )
    stage.claim(
        "more_trees_do_no_harm",
        "More trees do not overfit: both errors fall, then level off.",
    )
    stage.aside(
        "Why is it high with few trees?",
        "A jury is only about 37% of the forest, and a small vote is worse than a large one. So with a "
        "handful of trees, the out-of-bag error runs high [on average](step:out_of_bag/errors).",
        claim="with_few_trees_it_runs_high_on_average",
    )
    stage.aside(
        "Is 0% training error overfitting?",
        "A forest nearly always scores far better on its training rows than on new ones. About 63% of fully "
        "grown trees have memorised each training row, and they outvote the rest, so the training error is "
        "near zero even for an excellent forest. Ignore it, and compare forests by their out-of-bag or test "
        "error.",
        claim="training_error_is_near_zero_for_good_forests_and_bad",
    )
    stage.source(out_of_bag_predictions, error_curve)


LESSON.step("The bootstrap size", slider="bootstrap_size", preset={"trees": 200})(deeper.share)
LESSON.step("Any row's jury", preset={"dataset": "moons", "max_features": 2})(deeper.jury)
LESSON.step("Five ways to score", preset={"trees": 50})(deeper.errors)
LESSON.step("The leak")(deeper.leak)
