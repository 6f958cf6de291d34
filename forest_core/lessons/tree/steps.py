"""/tree: one cut, a tree of cuts, and why one tree is not enough."""

from dataclasses import replace

import numpy as np

from forest_core.charts import style
from forest_core.charts.chart import Chart
from forest_core.charts.tree import asked_pixels_chart, path_to_leaf, tree_chart
from forest_core.data.dataset import Dataset
from forest_core.lab.budget import BUDGET_SECONDS
from forest_core.lab.choosing import held_features, is_class_map
from forest_core.lab.common import REPEATS
from forest_core.lab.experiment import Experiment
from forest_core.lab.lesson import Lesson
from forest_core.lab.markup import literal
from forest_core.lab.picking import choose_row
from forest_core.lab.stage import Stage
from forest_core.lab.study import Study
from forest_core.lab.views import averaging
from forest_core.lab.views.boundary import picture
from forest_core.lessons.tree import asides, charts, controls, cut_charts, deeper, measure, questions
from forest_core.model.trees import Tree
from forest_core.numbers import number, score, tex
from forest_core.theory import nodes
from forest_core.theory.gini import every_cut, split_impurity
from forest_core.theory.losses import loss
from forest_core.theory.measured import CLEAR, Measured
from forest_core.wording import counted

LESSON = Lesson("tree", "One tree", "How a decision tree learns, and why one is not enough.")

PENGUINS = {"dataset": "penguins_two"}
SINE = {"dataset": "sine", "rows": 50}
DEEPEST_GROWN = 8


@LESSON.step(
    "One cut",
    guided=True,
    preset=PENGUINS | {"cut": 20},
    terms={
        "row": "One example in a table of data. On a map it is one point.",
        "feature": "One measurement of a row: a column of the table, and an axis of a map.",
        "class|classes": "The kind that a row belongs to, which we want to predict from its features.",
        "Gini impurity|impurity|impurities": "How mixed a group's classes are. It is 0 if there is only one.",
    },
)
def cut(stage: Stage) -> None:
    stage.ask(question := "Where would you cut?")
    source = controls.choose_tree(stage, is_class_map).source
    example, kind = ("penguin", "species") if source.slug.startswith("penguins") else ("example", "kind")
    stage.ask(
        question,
        f"Each point is one {example}, one row of a table. Two measurements, its **features**, give its "
        f"place. Its shape shows its {kind}, or **class**.",
        look="Drag the cut to separate the classes. **Impurity** says how mixed the sides still are. Lower "
        "is better. Try both features.",
    )
    data, place = source.data, stage.control(controls.CUT)
    features = dict(zip(controls.CUT_FEATURE.options, data.axes, strict=True))
    names = {slug: data.feature_names[feature] for slug, feature in features.items()}
    feature = features[stage.control(controls.CUT_FEATURE.but(options=names))]
    criterion = measure.CRITERIA[stage.control(controls.CRITERION, main=False)]
    best = measure.best_cut(data, criterion)
    yours = measure.cut_near(data, feature, place, criterion, best)
    shown = stage.read(controls.BEST_CUT)
    label = "Hide the best cut" if shown else "Show the best cut"
    stage.button("best_cut", label, {controls.BEST_CUT.key: not shown}, primary=not shown)
    drawings = cut_charts.cut_chart, cut_charts.impurity_chart
    stage.show(*(draw(data, yours, best if shown else None) for draw in drawings))

    if shown and best:
        name = literal(data.feature_names[best.feature])
        other = f"The best cut (dotted), at {name} = {number(best.threshold)}, has **{best.impurity:.3f}**."
    else:
        other = f"With no cut it is {criterion(yours.left + yours.right):.3f}."
    stage.say(f"Your cut has an impurity of **{yours.impurity:.3f}**. {other}")
    left, right = (
        rf"\frac{{{side.sum()}}}{{{data.n_rows}}} \times {criterion(side):.3f}"
        for side in (yours.left, yours.right)
    )
    stage.formula(r"\text{larger sides count more: }", rf"{left} + {right}", rf"\approx {yours.impurity:.3f}")
    stage.note(
        "Each side is tinted like its commonest class. The counts above the map say how pure it is.",
        about="colour",
    )
    if data.n_features > 2:
        stage.note(f"Only these two of the {data.n_features} features are tried here. A tree tries them all.")
    stage.claim(
        "a_tree_opens_with_the_best_cut",
        "This is how a tree learns. It tries every cut on every feature, and keeps the one with the lowest "
        "impurity.",
    )
    asides.about_cuts(stage)
    stage.source(criterion, split_impurity, every_cut, measure.best_cut)


@LESSON.step(
    "More cuts",
    guided=True,
    preset=PENGUINS,
    terms={
        "split": "A cut that divides rows in two, by whether one feature is at most some value.",
        "decision tree": "A model that asks yes-or-no questions about a row's features until it has an "
        "answer.",
        "node": "A place in a tree: a split or a leaf.",
        "leaf|leaves": "An end of a tree. It gives one answer for all the rows that reach it.",
        "depth": "The most questions that a tree may ask about one row.",
    },
)
def grow(stage: Stage) -> None:
    stage.ask(question := "What if we cut again?")
    depth = stage.control(controls.DEPTH.but(limit=DEEPEST_GROWN))
    deepest = controls.choose_tree(stage).but(max_depth=DEEPEST_GROWN)
    data, whole = deepest.data, deepest.tree(0).tree(0)
    stage.ask(
        question,
        "Each cut is a yes-or-no question, called a **split**. The rows flow down through the splits. Each "
        f"stops in a **leaf**, which predicts the {'commonest class' if data.n_classes else 'mean'} there.",
        look="Raise the **depth**: the longest chain of questions. Click a point to follow it.",
    )
    tree = nodes.cut_back(whole, data.train, nodes.depths(whole) >= depth)
    row = choose_row(stage, controls.FOLLOWED_ROW, data.train)
    point, truth = data.train.X[row], data.train.y[row]
    stage.show(
        _cuts_among_rows(stage, tree, replace(data, axes=measure.first_features(whole, data)), row),
        tree_chart(tree, data, title="The tree", depth=depth, point=point, train=data.train),
    )
    predictions, n_leaves = nodes.predict(tree, data.train.X), np.sum(tree.feature < 0)
    size = f"With **{n_leaves}** {'leaf' if n_leaves == 1 else 'leaves'}, the tree"
    asked = f"After {counted(len(path_to_leaf(tree, point)) - 1, 'question')} it"
    if data.n_classes:
        answers = predictions.argmax(axis=1)
        stage.say(
            f"{size} gets **{np.sum(answers == data.train.y):,} of {data.n_rows:,}** rows right. {asked} "
            f"calls row {data.train.number(row)} “{literal(data.class_names[answers[row]])}”, which is "
            f"{'right' if answers[row] == truth else 'wrong'}."
        )
    else:
        stage.say(
            f"{size} has a mean squared error of **{number(loss(predictions, data.train.y).mean())}**. "
            f"{asked} predicts **{number(predictions[row, 0])}** for row {data.train.number(row)}, whose "
            f"value is {number(truth)}."
        )
    boxes = " Each leaf is one box on the map." if data.n_features == 2 else ""
    stage.explain(f"This is a decision tree.{boxes} A new row answers the same questions to find its leaf.")
    stage.claim(
        "splitting_goes_on_until_every_row_is_right",
        "With no limit on depth, it splits until every row is right, or cannot be separated. Is that a good "
        "tree?",
    )
    asides.about_nodes(stage)
    stage.source(path_to_leaf, nodes.tally)


def _cuts_among_rows(stage: Stage, tree: Tree, data: Dataset, row: int) -> Chart:
    if data.is_digits:
        return asked_pixels_chart(tree, data.train.X[row])
    if data.n_features == 1:
        return cut_charts.steps_chart(tree, data, "The cuts among the rows", row)
    if unseen := set(tree.feature) - {-1, *data.axes}:
        stage.caption(
            f"The map shows the tree's first two features. It uses {len(unseen)} more, and the map holds "
            "them as they are in the ringed row. Other points may land in other leaves."
        )
    return cut_charts.boxes_chart(tree, data, row)


@LESSON.step(
    "How deep?",
    guided=True,
    preset=SINE | {"depth": 10},
    terms={
        "regression": "Predicting a number, not a class. A leaf then says the mean of its training rows.",
        "squared error": "The gap between a prediction and the right answer, squared.",
        "training row|training set": "The rows that a model learns from. Together they are its training set.",
        "test row": "A row that is kept from the model, to see how it does on rows that are new to it.",
        "training error": "How wrong a model is on the rows that it learnt from.",
        "test error": "How wrong a model is on rows that it has never seen. This is the error that counts.",
        "noise": "The part of the data that comes from chance, and will not repeat in new rows.",
        "overfit|overfitting": "To learn the noise in the training rows, and so do worse on new rows than a "
        "simpler model would.",
    },
)
def stop(stage: Stage) -> None:
    stage.ask(question := "When should it stop?")
    depth, tree = stage.control(controls.DEPTH), controls.choose_tree(stage)
    data, seconds = tree.data, BUDGET_SECONDS / len(measure.DEPTHS)
    task = (
        "The error is the share of rows that a tree gets wrong."
        if data.n_classes
        else "Now we predict a number. Each leaf says the mean of its rows. Its distance from a row's value, "
        "squared, is the **squared error**."
    )
    stage.ask(
        question,
        f"{task}\n\nThe tree learns from training rows. Its error on new rows, the test rows, is the "
        "**test error**.",
        look="The dashed line is the true pattern. " * tree.source.simulated
        + "Move the depth. Each thin error curve uses another training set.",
    )
    reveal = stage.guess(
        "As the depth grows, the test error will…",
        {"fall": "Fall, and stay down", "turn": "Fall, then rise", "rise": "Rise from the start"},
        usually="turn",
    )
    stage.read(REPEATS)  # Before any long work, so that `Step.link` finds it.
    one = [] if data.is_digits else [_tree_among_rows(stage, tree.but(max_depth=depth))]
    study = Study(stage, [tree], sets=10, points=len(data.test) + data.n_rows, seconds=seconds)
    for runs in study.run(measure.errors_by_depth):
        training, losses = map(np.array, zip(*runs, strict=True))
        test = losses.mean(axis=2)
        stage.show(*one, charts.depth_chart(tree, training, test, depth))
        best = test.mean(axis=0).argmin()
        seen, unseen = (score(errors[:, depth - 1].mean(), data.n_classes) for errors in (training, test))
        stage.say(
            f"On average, the training error is **{seen}** and the test error is **{unseen}**. The lowest "
            f"test error is **{score(test[:, best].mean(), data.n_classes)}**, at depth "
            f"{measure.DEPTHS[best]}."
        )
    fall, rise = (Measured.gap(losses[:, end], losses[:, best]) for end in (0, -1))
    if rise.sign and fall.sign:
        reveal("turn", "Early splits find the pattern. Later ones follow single rows.")
    elif rise.sign and best == 0:
        reveal("rise", "Here no deeper tree does better than one split.")
    elif fall.sign and rise.is_within(0.05 * test[:, best].mean()):
        reveal("fall", "Here the deepest trees come within a twentieth of the lowest test error.")
    chance = "puts some rows among another class" if data.n_classes else "moves each row away from the truth"
    stage.claim(
        "deep_trees_overfit_noisy_rows",
        f"Chance {chance}. This is noise. A deep tree learns the noise too. With enough noise, it does worse "
        "on new rows than a smaller tree: it **overfits**.",
    )
    stage.note("Another way to stop is to [prune a large tree](step:tree/prune).", about="pruning")
    stage.source(measure.errors_by_depth, loss)


def _tree_among_rows(stage: Stage, tree: Experiment) -> Chart:
    data, title = tree.data, f"One tree of depth {tree.recipe.max_depth}"
    if data.n_features == 1:
        return cut_charts.steps_chart(tree.tree(0).tree(0), data, title)
    if held := held_features(data, data.axes):
        stage.note(held)
    if data.n_classes:
        dashes = " The true boundary is the best border that there could be." if tree.source.simulated else ""
        stage.note(f"A box with no tint is a tie between classes.{dashes}", about="colour")
    return picture(tree, data.axes, title)


@LESSON.step(
    "Other rows",
    guided=True,
    preset=SINE,
    terms={
        "variance": "How much a prediction changes with the training set: its mean squared distance from its "
        "mean.",
        "bias": "How far the mean prediction, over many training sets, is from the truth.",
    },
)
def other_rows(stage: Stage) -> None:
    stage.ask(
        "Would other rows give the same tree?",
        "Collect new training rows, and grow a new tree. Each thin line is one such tree. The bold line is "
        f"the mean of {measure.MANY_SETS} trees.",
        look="Add training sets. Then raise the depth.",
    )
    n_sets, depth = stage.control(controls.DRAWN_SETS), stage.control(controls.DEPTH)
    tree = controls.choose_tree(stage, averaging.is_known_curve).but(max_depth=depth)
    trees, mean = [tree.on_fresh_set(index) for index in range(n_sets)], measure.mean_tree(tree)
    curves = averaging.curves_of(*trees)
    stage.show(charts.spread_chart(tree.data, curves, mean.curve, trees[-1].train))
    spread = "This tree's squared distance from the mean" if n_sets == 1 else f"The {n_sets} trees' variance"
    variance, bias = float(np.mean((curves - mean.curve) ** 2)), mean.bias_squared
    size = (
        f"about **{number(bias.value, 2)}**"
        if bias.sign > 0
        else f"too small to measure: under **{number(max(bias.value, 0) + CLEAR * bias.standard_error, 2)}**"
    )
    stage.say(f"{spread} is **{number(variance)}**. The bias, squared, is {size}.")
    stage.explain(
        "A tree misses the truth in two ways. It changes with its rows: its squared distance from the mean, "
        "on average, is the **variance**. The mean can miss too: that shaded gap is the **bias**."
    )
    stage.claim(
        "shallow_trees_have_bias_and_deep_ones_variance",
        "A tree of depth 1 cannot follow the curve, so its bias is large. Deep trees have far less. But each "
        "follows its own noise, so their miss is mostly variance.",
    )
    stage.note(
        f"Both numbers are averages along x. Even the mean of {measure.MANY_SETS} trees moves a little by "
        f"chance, so we subtract the variance ÷ {measure.MANY_SETS} from its squared gap. That leaves "
        f"{bias}, where ± is one standard error."
    )
    stage.source(measure.mean_tree)


LESSON.step("Check yourself")(questions.check)


@LESSON.step(
    "Average them",
    guided=True,
    preset=SINE | {"trees": 10},
    terms={
        "B": "The number of trees that are averaged, or that vote.",
        "σ²": "Sigma squared: the variance of one tree's prediction.",
    },
)
def average(stage: Stage) -> None:
    stage.ask(
        "What if we average many trees?",
        "Grow *B* deep trees, each on its own training set. Predict with their average. Other training sets "
        "would give another average, so it has a variance too. One tree's variance is called σ² (sigma "
        "squared).",
        look="Add trees, and watch the average.",
    )
    reveal = stage.guess(
        "Average 10 trees. How much of one tree's variance is left?",
        {"same": "Nearly all of it", "third": "About a third", "tenth": "About a tenth"},
        usually="tenth",
    )
    n_trees = stage.control(averaging.AVERAGED_TREES)
    tree = controls.choose_tree(stage, averaging.is_known_curve)
    data, sizes = tree.data, averaging.sizes_with(n_trees)
    for rounds in Study(stage, [tree] * sizes[-1], sets=6, apart=True).run(averaging.curves_of):
        curves = np.concatenate(rounds)
        variances = np.array([averaging.variance_of_groups(curves, size)[0] for size in sizes])
        chart = averaging.averaging_chart(tree.source, sizes, variances, n_trees)
        chart.dots(sizes, variances, "measured", style.VARIANCE, size=10)
        title = f"{counted(n_trees, 'tree')}, and the average"
        stage.show(averaging.members_chart(data, curves[:n_trees], title, data.train[:0]), chart)
        alone, together = variances[0], variances[sizes.searchsorted(n_trees)]
        stage.say(
            f"One tree has a variance of **{number(alone)}**. An average of {counted(n_trees, 'tree')} has "
            f"**{number(together)}**."
        )
        stage.formula(
            r"\text{formula: } \sigma^2 / B",
            rf"= {tex(number(alone))} / {n_trees} = {tex(number(alone / n_trees))}",
        )
    if alone > 0:
        shares = {"same": 1, "third": 1 / 3, "tenth": 1 / 10}
        share = variances[sizes.searchsorted(10)] / alone
        nearest = min(shares, key=lambda option: abs(np.log(share / shares[option])))
        reveal(nearest, f"Here {share:.0%} is left.")
    stage.claim(
        "averaging_divides_the_variance_by_b",
        "Where one tree is too high, another is too low. They share no rows, so their errors partly cancel. "
        "The variance falls to σ²/*B*.",
    )
    stage.explain("But this needs *B* training sets, and in real life we have only one.")
    stage.note(f"Each dot comes from dealing {len(curves)} trees into groups, and comparing their averages.")
    asides.about_averages(stage)
    stage.source(averaging.variance_of_groups)


LESSON.step(
    "Prune it",
    preset={"dataset": "diabetes"},
    terms={"pruning": "Cutting branches off a grown tree, so that it overfits less."},
)(deeper.prune)
LESSON.step("Remove a few rows", preset={"dataset": "diagonal"})(deeper.remove_rows)
