"""Go deeper: a second measure of importance, and the ways in which both mislead."""

from dataclasses import replace

import numpy as np

from forest_core.charts import style
from forest_core.charts.axis import Axis
from forest_core.charts.chart import Chart
from forest_core.charts.importance import MOST_SHOWN
from forest_core.charts.tree import asked_pixels_chart, path_to_leaf, tree_chart
from forest_core.lab.budget import affordable, grown_and_tested, within_budget
from forest_core.lab.choosing import Chooser
from forest_core.lab.experiment import Experiment
from forest_core.lab.markup import literal
from forest_core.lab.measures import yardstick
from forest_core.lab.picking import choose_row
from forest_core.lab.stage import Stage
from forest_core.lab.study import Study
from forest_core.lab.views.importance import importances, impurity_chart, rise_axis, show_importance
from forest_core.lessons.importance.charts import dropping_chart, noise_chart, row_chart
from forest_core.lessons.importance.controls import DECOY, TEST_ROW, TREE_TO_READ, WITH_COPY
from forest_core.lessons.importance.measure import (
    LEVELS,
    REGROWN,
    noise_importance,
    questions_asked,
    regrown_losses,
    top_column,
    with_decoy,
    without,
)
from forest_core.numbers import number, percent, score, tex
from forest_core.runtime.progress import paced, sharpening
from forest_core.theory.importance import impurity_importance, permutation_importance
from forest_core.theory.measured import Measured
from forest_core.wording import counted

SLIDERS = ("trees", "max_features")
NO_VOTE = {"voting": "soft"}
MOST_DROPPED = 8


def reading(stage: Stage) -> None:
    stage.ask(
        "You can read a tree. Can you read a forest?",
        "The first chart is one test row, with marks on the features that one tree asks about. The second "
        "follows the row down that tree to its leaf. Move to another tree, and it has other reasons.",
    )
    forest = Chooser(stage, ["trees", "max_depth"], fixed=NO_VOTE).experiment()
    data, b = forest.data, stage.control(TREE_TO_READ.but(limit=forest.n_trees)) - 1
    row = choose_row(stage, TEST_ROW.but(follows_data=True), data.test)
    asked, tree = questions_asked(forest, row), forest.tree(b).tree(0)
    point, target = data.test.X[row], data.test.y[row]
    truth = style.plain(data.class_names[target]) if data.n_classes else number(target)
    title = f"Test row {data.test.number(row)}, whose true answer is {truth}"
    stage.show(
        replace(asked_pixels_chart(tree, point), title=title)
        if data.is_digits
        else row_chart(title, data, point, asked, b),
        tree_chart(tree, data, title=f"Its path down tree {b + 1}", point=point),
    )
    stage.say(
        f"Tree {b + 1} asks this row **{counted(int(asked[b].sum()), 'question')}**. "
        f"The forest of {counted(forest.n_trees, 'tree')} asks **{asked.sum():,}**."
    )
    if data.n_features > MOST_SHOWN and not data.is_digits:
        stage.note(f"Only {MOST_SHOWN} of the row's {data.n_features} features are shown.")
    stage.explain(
        "A path down one tree is a rule that you could say aloud. A forest gives that up: its answer is the "
        "mean of all its trees' answers. We can still ask which features it relies on."
    )
    stage.source(path_to_leaf, questions_asked)


def measures(stage: Stage) -> None:
    stage.ask(
        "Are there other ways to measure importance?",
        "**Impurity importance** credits a column with the fall in Gini impurity or squared error at each "
        "split on it, counted on the rows that the tree learnt from. It is scikit-learn's "
        "`feature_importances_`. Beside it is permutation importance, which shuffles the column out of bag.",
    )
    forest = Chooser(stage, SLIDERS, fixed=NO_VOTE).experiment()
    found, top = show_importance(stage, forest), top_column(forest)
    share = tex(percent(found.impurity[:, top].mean()))
    stage.formula(
        r"\text{mean over the trees of } \frac{\text{fall at its splits}}{\text{fall at all splits}}",
        rf"= {share} \text{{ for the top column}}",
    )
    stage.claim(
        "single_trees_disagree_but_the_forest_finds_the_features_that_matter",
        "Single trees disagree about which column is first, so both measures are averaged. In “Friedman #1” "
        "only x1 to x5 matter, and both put those at the top.",
    )
    stage.aside(
        "What does a negative importance mean?",
        "It means that the trees did a little *better* with that column shuffled. That is luck. A useless "
        "column's permutation importance scatters around zero, so it is often below zero. In “Friedman #1”, "
        "watch x6 to x10 as you change the seed. Read a small negative value as zero, and a positive value "
        "of the same size too. Impurity importance is never negative, even for a useless column.",
        claim="a_useless_column_scatters_around_zero_by_permutation_only",
    )
    stage.source(impurity_importance, permutation_importance)


def decoy(stage: Stage) -> None:
    stage.ask(
        "What if we add a column that tells us nothing new?",
        "The bold name is an extra column: a coin flip, a random id for each row, a copy of the top column, "
        "or a copy blurred with noise. Not one adds any information. Try all four, and see which measure "
        "each one fools.",
    )
    kind = stage.control(DECOY)
    plain = Chooser(stage, SLIDERS, fixed=NO_VOTE).experiment()
    plain, _ = within_budget(stage, [plain, plain], seconds=6)
    before, top, n_classes = importances(plain), top_column(plain), plain.data.n_classes
    found = show_importance(stage, with_decoy(plain, kind), marked=len(before.names))
    shares, rises = found.impurity.mean(axis=0), found.permutation
    if kind == "copy":
        sentence = (
            f"Alone, {literal(found.names[top])} had **{percent(before.impurity[:, top].mean())}** by "
            f"impurity. Now it has **{percent(shares[top])}**, and its copy **{percent(shares[-1])}**."
        )
        if len(rises):
            old, new = (score(each.permutation[:, top].mean(), n_classes) for each in (before, found))
            sentence += f" Its permutation importance goes from **{old}** to **{new}**."
    else:
        sentence = (
            f"By impurity, {found.names[-1]} ranks **{np.sum(shares >= shares[-1])}** of {len(shares)}."
        )
        if len(rises):
            means = rises.mean(axis=0)
            sentence += (
                f" By permutation it ranks **{np.sum(means >= means[-1])}**: shuffling it changes the error "
                f"by **{score(means[-1], n_classes)}**."
            )
    stage.say(sentence)
    stage.claim(
        "an_id_fools_impurity_but_not_permutation",
        "Deep trees split on coins and ids to memorise their rows, and impurity credits those splits. Rows "
        "out of the bag expose them, so their permutation importance stays near zero.",
    )
    stage.claim(
        "twins_share_the_credit_and_a_blurred_copy_fools_both_measures",
        "**A correlated column fools permutation importance too.** Trees split on the blurred copy, most of "
        "all where the original is not on offer. So shuffling it hurts, though a forest does as well without "
        "it. An exact copy takes part of the original's credit, in both measures.",
    )
    stage.source(with_decoy, permutation_importance)


def many_values(stage: Stage) -> None:
    stage.ask(
        "Why does an id fool impurity more than a coin does?",
        "We add one column of pure noise, and measure its importance. From left to right it takes more "
        "different values: two, like a coin, up to one for every row, like an id.",
    )
    choose = Chooser(stage, ["min_samples_leaf", "max_features"], fixed=NO_VOTE | {"trees": 10})
    forest = choose.experiment()
    n_classes, scale = forest.data.n_classes, yardstick(forest.source).error
    study = Study(stage, [forest] * len(LEVELS), sets=12, points=forest.data.n_rows, seconds=1)
    for rounds in study.run(
        lambda fresh, *_: [noise_importance(fresh, levels) for levels in paced(LEVELS, "Drawing noise")]
    ):
        falls, rises = np.moveaxis(np.array(rounds), 2, 0)
        rises = rises[~np.isnan(rises).any(axis=(1, 2))]
        coin, *_, ids = falls[..., 0].mean(axis=0)
        said = f"Impurity gives the coin **{percent(coin)}**, and the id **{percent(ids)}**."
        top = style.steady_top(1.1 * falls.mean(axis=0).max(), min(1.1, 1.4 / forest.data.n_features))
        y = Axis("share of the fall in impurity", -0.2 * top, top, percent=True)
        first = noise_chart("Impurity importance", y, falls, style.IN_BAG)
        second: Chart | str = "Too few rows are out of bag for a shuffle to measure anything."
        if len(rises) > 1:
            change = _change(Measured.mean(rises[:, -1, 0]), forest)
            said += f" Shuffling the id changes the error by **{change}**."
            top = style.steady_top(1.1 * np.abs(rises.mean(axis=0)).max(), 0.01 * scale)
            y = rise_axis(-style.steady_top(-rises[..., 0].mean(axis=0).min(), 0.2 * top), top, n_classes)
            second = noise_chart("Permutation importance", y, rises, style.OUT_OF_BAG)
        stage.show(first, second)
        stage.say(said)
        stage.note(
            f"Each dot averages {len(rounds)} fresh columns of noise, with {study.forests[0].n_trees} trees "
            "each. Bars are one standard error.",
            about="sets",
        )
    stage.claim(
        "only_impurity_grows_with_the_number_of_values_and_larger_leaves_curb_it",
        "A coin offers a split one place to cut. An id offers one between every two rows, and the best of "
        "many random cuts looks good. So impurity favours columns with many values (Strobl and others, "
        "2007). Larger leaves give the trees fewer chances to memorise.",
    )
    stage.source(noise_importance)


def dropping(stage: Stage) -> None:
    stage.ask(
        "Does the forest need its most important column?",
        "Take one column away, grow the forest again, and compare the test errors. The first chart ranks the "
        "leading columns by importance. The second shows what losing each one costs.",
    )
    forest = Chooser(stage, SLIDERS).experiment(lambda entry: entry.n_features > 1)
    copied = stage.control(WITH_COPY)
    forest, *_ = within_budget(stage, [forest] * (1 + copied + 2 * REGROWN), seconds=6)
    top, n_classes = top_column(forest), forest.data.n_classes
    forest = with_decoy(forest, "copy") if copied else forest
    found = importances(forest)
    if len(found.names) == 1:
        stage.show("This table has one column to learn from. Without it there would be no forest to grow.")
        return
    order = np.argsort(-found.impurity.mean(axis=0), stable=True)
    seconds_each = REGROWN * forest.n_trees * grown_and_tested(forest) + 2e-7 * forest.data.train.X.size
    columns = [top, *order[order != top].tolist()][: affordable(MOST_DROPPED, seconds_each)]
    names, before = [found.names[column] for column in columns], regrown_losses(forest)
    for afters in sharpening(lambda column: regrown_losses(without(forest, column)), columns, "Regrowing"):
        costs = [Measured.gap(after, before) for after in afters]
        chart = dropping_chart(names, costs, yardstick(forest.source).error, n_classes)
        stage.show(impurity_chart(found, columns, 0), chart)
        verdict = {"higher": "a clear rise", "same": "within chance", "lower": "a clear fall"}
        stage.say(
            f"Without {literal(names[0])}, the test error goes from **{score(before.mean(), n_classes)}** to "
            f"**{score(afters[0].mean(), n_classes)}**. The change, {_change(costs[0], forest)}, is "
            f"{verdict[costs[0].direction]}."
        )
    stage.note(
        f"The forest is regrown without {len(columns)} of its {len(found.names)} columns, one at a time, on "
        f"the same training rows. Each error is the mean of {REGROWN} seeds. The whiskers are one standard "
        f"error, and count the luck of the trees and of the {counted(before.shape[1], 'test row')}."
    )
    stage.claim(
        "the_top_column_is_needed_only_if_no_other_carries_its_information",
        "Importance says what this forest uses, not what a forest needs. In “Breast cancer” many columns "
        "rise and fall together, and the top one can go at little cost. In “Friedman #1” nothing can stand "
        "in for the top column, and losing it is costly. Copy it first, and most of that cost goes.",
    )
    stage.source(without, regrown_losses)


def _change(measured: Measured, forest: Experiment) -> str:
    return f"{measured:%}" if forest.data.n_classes else f"{measured}"
