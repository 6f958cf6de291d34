"""/random_forest: offer each split only a few features, and worse trees make a better forest."""

from forest_core.charts import style
from forest_core.charts.axis import error_axis
from forest_core.charts.digits import PIXEL_NOTE
from forest_core.lab.budget import within_budget
from forest_core.lab.choosing import Chooser
from forest_core.lab.common import REPEATS
from forest_core.lab.lesson import Lesson, Question
from forest_core.lab.markup import literal
from forest_core.lab.measures import held_out_error, yardstick
from forest_core.lab.stage import Stage
from forest_core.lessons.random_forest import deeper
from forest_core.lessons.random_forest.charts import (
    Curve,
    correlation_curve,
    curves_chart,
    features_axis,
    openings_chart,
    panels_chart,
)
from forest_core.lessons.random_forest.deeper import USUAL_FOREST, chosen_setting, has_a_choice
from forest_core.lessons.random_forest.measure import errors_on_all_rows, feature_counts, first_splits, sweep
from forest_core.numbers import percent, score, tex
from forest_core.runtime.progress import sharpening
from forest_core.theory.measured import Measured
from forest_core.wording import counted

FRIEDMAN, CORRELATED = {"dataset": "friedman1"}, {"dataset": "correlated"}
DIGITS = {"dataset": "digits", "max_features": 8}

LESSON = Lesson(
    "random_forest",
    "Random forest",
    "Make the trees less alike, and worse trees give a better vote.",
    takeaway="A random forest is bagging with only m features on offer at each split. More trees, B, bring "
    "the variance down to its floor. A smaller m or bootstrap size lowers that floor, but usually adds bias, "
    "which more trees cannot remove. So the best m is a compromise.",
    questions=[
        Question(
            "You go from 500 trees to 5,000, and the error does not move. What is worth trying next?",
            {
                "50,000 trees": "The variance is already at its floor, ρσ², and B does not change that.",
                "Another m": "Yes. m changes ρ, and so the floor. Compare the out-of-bag errors.",
                "Another random run": "With so many trees, another run gives almost the same forest.",
            },
            right=1,
        ),
        Question(
            "Of your 100 features, only 2 say anything about the answer. How will m = 1 do?",
            {
                "Well: its trees are the least alike": "They are, but a low ρ cannot make up for trees that "
                "have learnt almost nothing.",
                "The same as any other m": "With m = 100, every split could use the two useful features.",
                "Badly": "Yes. 98 splits in 100 must use a useless feature, so a larger m is better here.",
            },
            right=2,
        ),
        Question(
            "You cut the bootstrap size from 100% of the rows to 20%. What happens to the trees?",
            {
                "Less alike, and each is worse": "Yes. Two trees share fewer rows, and each has fewer to "
                "learn from. It is the same trade as a smaller m.",
                "More alike, and each is worse": "Small resamples overlap less, so the trees differ more.",
                "Less alike, and each is better": "They do differ more, but each learns from fewer rows.",
            },
            right=0,
        ),
    ],
)


@LESSON.step(
    "The first split",
    core=True,
    preset=DIGITS,
    terms={
        "random forest": "Bagged trees in which each split may choose among only a few features, drawn at "
        "random for that split.",
        "features per split|m": "How many features each split may choose among.",
        "p": "The number of features in the data.",
    },
)
def roots(stage: Stage) -> None:
    only_first_splits = USUAL_FOREST | {"max_depth": 1, "min_samples_leaf": 1}
    forest = Chooser(stage, ["max_features"], fixed=only_first_splits).experiment(has_a_choice)
    data, m, p = forest.data, forest.recipe.max_features, forest.data.n_features
    bagging, forest = within_budget(stage, [forest.but(max_features=p), forest], seconds=6)
    n_trees, noun = forest.n_trees, "pixel" if data.is_digits else "feature"
    stage.ask(
        "Why are bagged trees alike?",
        "Back to the digits. "
        * data.is_digits
        + f"A bagged tree's split chooses among all {p} {noun}s. In a **random forest**, each split draws a "
        "few at random, and must choose among those. That number is the **features per split**, m, out of p "
        "in all (a plain p, not ρ).",
        look=f"Both pictures count the trees whose first split uses each {noun}. Move m.",
    )
    reveal = stage.guess(
        f"Each bagged tree picks one {noun} for its first split. What share of the trees pick the favourite?",
        {"few": "Under 5%", "some": "5% to 30%", "many": "Over 30%"},
        usually="many",
    )

    bagged, random = first_splits(bagging), first_splits(forest)
    stage.show(
        openings_chart(f"Bagging: all {p} on offer", bagged, n_trees, style.TREE, data, bagged),
        openings_chart(f"Random forest: {m} on offer", random, n_trees, style.FOREST, data, bagged),
    )
    if data.is_digits:
        stage.note(PIXEL_NOTE)
    top, share = int(bagged.argmax()), bagged.max() / n_trees
    if share:
        stage.say(
            f"**{bagged[top]}** of {counted(n_trees, 'bagged tree')} open with "
            f"{literal(data.feature_names[top])}. "
            + (
                "With m = p, the random forest is plain bagging."
                if m == p
                else f"With m = {m}, no {noun} opens more than **{random.max()}** of the trees."
            )
        )
        outcome = "many" if share > 0.3 else "some" if share >= 0.05 else "few"
        reveal(outcome, f"{percent(share, 0)} of the bagged trees chose the same {noun}.")
    else:
        stage.say("No tree found a first split: these resamples are too small or too uniform.")
    stage.formula(
        rf"\text{{chance that a {noun} is on offer}} = \frac{{m}}{{p}}",
        rf"= \frac{{{m}}}{{{p}}} \approx {tex(percent(m / p, 0))}",
    )
    stage.claim(
        "a_strong_feature_opens_most_trees_until_it_is_not_on_offer",
        f"Resamples share many rows, so a {noun} that stands out in one stands out in the others, and bagged "
        "trees start alike. In a random forest it is often not on offer, and others get a turn.",
    )
    stage.explain(
        "The draw is made afresh at every split, all the way down. But a split that may not use its best "
        f"{noun} must settle for a worse one. Can that be worth it?"
    )
    stage.source(first_splits)


@LESSON.step(
    "The trade",
    core=True,
    preset=DIGITS | {"trees": 50},
    slider="max_features",
)
def trade(stage: Stage) -> None:
    fully_grown = USUAL_FOREST | {"max_depth": "none", "min_samples_leaf": 1, "replace": True}
    forest = Chooser(stage, ["max_features"], fixed=fully_grown).experiment(has_a_choice)
    chosen, p, n_classes = chosen_setting(stage), forest.data.n_features, forest.data.n_classes
    m, grid = chosen.max_features, feature_counts(p)
    forest, *_ = within_budget(stage, [forest.but(max_features=count) for count in grid], seconds=3.5)
    stage.ask(
        "What do fewer features per split buy, and cost?",
        f"We grow a forest of {counted(forest.n_trees, 'tree')} for each of several values of m. With every "
        "feature on offer, m = p, it is plain bagging.",
        look="The first chart is about the single trees: how alike they are, and how wrong. The second is "
        "about all of them together. Move m to move the ring.",
    )
    reveal = stage.guess(
        f"Give each split only {m} of the {p} features. Compared with bagging, the forest's error will be…",
        {"lower": "Lower", "same": "About the same", "higher": "Higher"},
        usually="lower",
    )

    stage.read(REPEATS)  # Before any long work, so that `Step.link` finds it.
    x, scale, counts = features_axis(p), yardstick(forest.source).error, sorted({*grid, m})
    for found in sharpening(
        lambda count: errors_on_all_rows(forest.but(max_features=count)), counts, "Growing forests"
    ):
        errors = dict(zip(counts, found, strict=False))
        points = {count: each.forest for count, each in errors.items()}
        level = ("bagging", points[p].value) if p in points else None
        votes = Curve("the forest", points, style.FOREST, 0.35 * scale, n_classes > 0, level)
        result = curves_chart("The whole forest", x, error_axis(1, n_classes).title, [votes], m)
        stage.show("Measuring how alike the trees are…", result)

    own, bagged = errors[m], errors[p]
    stage.say(
        f"At m = {m} the average tree's error is **{score(own.tree.value, n_classes)}**, and the forest's is "
        f"**{score(own.forest.value, n_classes)}**. "
        + (
            "This is plain bagging."
            if m == p
            else f"With bagging they are **{score(bagged.tree.value, n_classes)}** and "
            f"**{score(bagged.forest.value, n_classes)}**."
        )
    )
    gap = Measured.gap(own.losses, bagged.losses)
    if gap.sign or gap.is_within(0.05 * bagged.forest.value):
        both = " against bagging's ".join(score(each.forest.value, n_classes) for each in (own, bagged))
        change = Measured(abs(gap.value), gap.standard_error)
        reveal(gap.direction, f"It is {both}, a gap of {change:{'%' if n_classes else ''}}.")

    plain = "one tree on all the rows", held_out_error(forest.plain_tree()).value
    points = {count: each.tree for count, each in errors.items()}
    trees = Curve("the average tree's error", points, style.TREE, 1.3 * scale, n_classes > 0, plain)
    settings = [chosen._replace(max_features=count) for count in grid]
    for outcomes in sweep(stage, forest, settings, chosen, sets=6):
        rho = correlation_curve({setting.max_features: each.rho for setting, each in outcomes.items()})
        stage.show(panels_chart("The single trees", x, [rho, trees], m), result)
    stage.note(
        f"A forest is scored on {len(own.losses):,} rows: the test rows, and the training rows out of bag. "
        "Single trees are scored on the test rows. Bars are one standard error."
    )
    if not forest.source.simulated:
        stage.caption(
            "Resamples of our one training set stand in for new ones, so ρ reads low. Trust its trend."
        )
    stage.claim(
        "on_digits_worse_trees_that_are_less_alike_give_a_better_vote",
        "**This is how a crowd of worse trees beats one good one.** A smaller m makes each tree worse, but "
        "it lowers ρ, and with it the floor under the variance. The trees make different mistakes, and most "
        "are outvoted. On the digits the gain beats the cost, until m is so small that the trees learn too "
        "little.",
    )
    stage.claim(
        "the_rule_for_m_is_a_good_start_but_bagging_can_win",
        "**The rule for m:** start at √p for classes, or p/3 for predicting a number. Then try smaller and "
        "larger values, and keep the one with the lowest out-of-bag error. On some data "
        "[bagging beats the rule](step:random_forest/features).",
    )
    stage.claim(
        "a_smaller_bootstrap_makes_trees_worse_and_less_alike",
        "A smaller [bootstrap size](step:random_forest/resample) makes the same trade: worse trees that are "
        "less alike. More trees, B, change neither: they only bring the variance nearer to its floor. "
        "([Can the trees be more random still?](step:beyond/extra_trees))",
    )
    stage.aside(
        "Must I scale the features, or remove outliers, first?",
        "There is no need to scale. A split asks only which rows are below a value, so metres and "
        "millimetres give the same tree. For the same reason, making a feature's largest value larger still "
        "changes no tree's groups of rows. An outlier in a number that you *predict* does matter, as it "
        "pulls on its leaf's mean.",
        claim="only_the_order_of_a_features_values_matters",
    )
    stage.source(errors_on_all_rows, sweep)


LESSON.step("When bagging wins", slider="max_features", preset=FRIEDMAN | {"max_features": 2})(
    deeper.features
)
LESSON.step("Fewer rows", preset=CORRELATED | {"max_features": 10}, slider="bootstrap_size")(deeper.resample)
LESSON.step("Both at once", preset=CORRELATED)(deeper.both)
LESSON.step("Per split or per tree", preset=FRIEDMAN)(deeper.per_tree)
