"""The side trips of /tree."""

from dataclasses import replace

import numpy as np

from forest_core.charts import digits
from forest_core.charts.tree import tree_chart
from forest_core.lab.budget import FOREST_SECONDS, affordable, cut_rows
from forest_core.lab.choosing import BAGGING, Chooser, held_features
from forest_core.lab.stage import Stage
from forest_core.lessons.tree import asides, charts, controls
from forest_core.lessons.tree.measure import WithoutSomeRows, errors_by_leaves
from forest_core.numbers import number, percent, score
from forest_core.theory import pruning
from forest_core.wording import counted

_DEEPEST_DRAWN = 12


def prune(stage: Stage) -> None:
    stage.ask(
        "How large should one tree be?",
        "Grow a large tree, and then cut branches off. This is **pruning**. Each leaf has a price, and a "
        "branch stays only if it removes more training error than its extra leaves cost.",
        look="Move the price. The diamond marks the lowest cross-validated error.",
    )
    price, tree = stage.control(controls.LEAF_PRICE), controls.choose_tree(stage)
    seconds_a_row = (pruning.N_FOLDS + 1) * tree.seconds_per_tree() / tree.data.n_rows
    if (n_rows := affordable(tree.data.n_rows, seconds_a_row, seconds=FOREST_SECONDS)) < tree.data.n_rows:
        tree = tree.on(replace(tree.source, most_rows=n_rows))
        cut_rows(stage, n_rows)
    data, errors = tree.data, errors_by_leaves(tree)
    pruned = pruning.pruned(tree.tree(0).tree(0), data.train, price / 1000)
    here, best = errors.leaves.searchsorted(np.sum(pruned.feature < 0)), errors.cross_validated.argmin()
    choice = {controls.LEAF_PRICE.key: errors.price[best]}
    stage.button("cross_validate", "Let cross-validation choose", choice, primary=True)
    stage.show(
        tree_chart(pruned, data, title="The pruned tree", depth=_DEEPEST_DRAWN, train=data.train),
        charts.leaves_chart(errors, int(here), data.n_classes),
    )
    seen, held_out, unseen = (
        score(curve[here], data.n_classes) for curve in (errors.training, errors.cross_validated, errors.test)
    )
    stage.say(
        f"With **{errors.leaves[here]}** {'leaf' if here == 0 else 'leaves'}, the training error is "
        f"**{seen}**, the cross-validated error **{held_out}** and the test error **{unseen}**. "
        f"Cross-validation chooses **{errors.leaves[best]}**."
    )
    stage.explain(
        "The training error always prefers more leaves, so **cross-validation** chooses the price. Hide a "
        "tenth of the training rows, grow and prune a tree on the rest, and test it on the hidden rows. Do "
        "this for each tenth. The test rows play no part."
    )
    stage.claim(
        "on_noisy_rows_the_chosen_tree_beats_the_largest",
        "On noisy rows, the chosen tree usually does better on new rows than the largest. A forest does not "
        "prune: it [averages deep trees](step:tree/average) instead.",
    )
    asides.about_pruning(stage)
    stage.source(pruning.cheapest_leaves, pruning.fold_losses)


def remove_rows(stage: Stage) -> None:
    stage.ask(
        "How much does a tree change when a few rows go?",
        "You do not need a whole new training set to get another tree. Here is one tree, and the tree that "
        "grows once a few of its rows are removed. Try removing other rows.",
    )
    fixed = BAGGING | {"trees": 1, "bootstrap_size": 100, "replace": True, "voting": "soft"}
    tree = Chooser(stage, [], fixed=fixed).experiment().plain_tree()
    removal = WithoutSomeRows(stage.control(controls.REMOVED), stage.read(controls.REMOVAL))
    following = (removal.choice + 1) % (controls.REMOVAL.high + 1)
    stage.button("other_rows", "Remove other rows", {controls.REMOVAL.key: following}, primary=True)
    data, other = tree.data, tree.on(tree.source.twisted(removal))
    gone = data.train[np.flatnonzero(removal.removed(data.n_rows))]
    before, after = (model.predict(data.test.X) for model in (tree, other))
    changed = np.flatnonzero(before.argmax(axis=1) != after.argmax(axis=1))

    if data.is_digits:
        shown = changed[: digits.GALLERY_SIZE]
        answers = {"Changed answers: before": before, "And after": after}
        stage.show(
            *(digits.readings(data.test, shown, each[shown], title=title) for title, each in answers.items())
        )
    else:
        stage.show(*charts.before_and_after(tree, other, gone))
        if data.n_features > 1:
            patches = "In the outlined patches, the answer has changed. " if data.n_classes else ""
            stage.note(patches + held_features(data, data.axes))
    opening = f"Without {counted(len(gone), 'row')}, the tree"
    if data.n_classes:
        stage.say(
            f"{opening} changes its answer for **{len(changed):,}** of {counted(len(data.test), 'test row')} "
            f"(**{percent(len(changed) / len(data.test))}**)."
        )
    else:
        shift = np.sqrt(np.mean((after - before) ** 2))
        stage.say(
            f"{opening}'s test predictions move by **{number(shift)}** (root mean square). "
            f"The numbers to predict have a standard deviation of {number(data.test.y.std())}."
        )
    stage.claim(
        "a_few_rows_move_a_deep_tree_far_more_than_a_line",
        "A deep tree fits every row, and each split decides which rows the splits below it see. So a few "
        "rows can redraw a whole region, where a fitted straight line would move far less. A model like this "
        "is called **unstable**: it has a high variance.",
    )
    stage.source(WithoutSomeRows.removed)
