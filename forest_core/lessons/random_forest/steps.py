"""/random_forest: offer each split only a few features, and worse trees make a better forest."""

from inspect import getsource

from forest_core.charts import style
from forest_core.charts.digits import PIXEL_NOTE
from forest_core.lab import common
from forest_core.lab.budget import within_budget
from forest_core.lab.choosing import Chooser, held_at_defaults
from forest_core.lab.lesson import Lesson
from forest_core.lab.markup import literal
from forest_core.lab.measures import held_out_votes
from forest_core.lab.stage import Stage
from forest_core.lab.views import puzzle
from forest_core.lessons.random_forest import deeper, questions, trade, wall
from forest_core.lessons.random_forest.charts import openings_chart
from forest_core.lessons.random_forest.deeper import USUAL_FOREST, has_a_choice
from forest_core.lessons.random_forest.measure import first_splits
from forest_core.model import plain
from forest_core.numbers import percent
from forest_core.theory.votes import vote_account
from forest_core.wording import counted

FRIEDMAN, CORRELATED = {"dataset": "friedman1"}, {"dataset": "correlated"}

LESSON = Lesson(
    "random_forest", "Random forest", "Make the trees less alike, and worse trees give a better vote."
)


@LESSON.step(
    "The first split",
    guided=True,
    preset={"dataset": "digits", "max_features": puzzle.FEATURES_PER_SPLIT},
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
        "Can we make the trees less alike?",
        f"In bagging, each split chooses among all {p} {noun}s. In a **random forest**, it must choose among "
        "a few, drawn at random. How many? That is the **features per split**, m.",
        look="Each square is one pixel of the picture. " * data.is_digits
        + "The numbers count the trees' first splits. Move m.",
    )
    reveal = stage.guess(
        f"How many bagged trees choose the favourite {noun} for their first split?",
        {"few": "Under 5%", "some": "5% to 30%", "many": "Over 30%"},
        usually="many",
    )

    bagged, random = first_splits(bagging), first_splits(forest)
    stage.show(
        openings_chart(f"Random forest: {m} on offer", random, n_trees, style.FOREST, data, bagged),
        openings_chart(f"Bagging: all {p} on offer", bagged, n_trees, style.TREE, data, bagged),
    )
    stage.note(
        f"Of the p = {p} {noun}s, each is on offer with a chance of m/p = {percent(m / p, 0)}. "
        + PIXEL_NOTE * data.is_digits
    )
    top, share = int(bagged.argmax()), bagged.max() / n_trees
    if share:
        stage.say(
            f"**{bagged[top]}** of {counted(n_trees, 'bagged tree')} start with "
            f"{literal(data.feature_names[top])}. "
            + (
                f"With all {p} on offer, the random forest is bagging."
                if m == p
                else f"With m = {m}, at most **{random.max()}** start alike."
            )
        )
        reveal(
            "many" if share > 0.3 else "some" if share >= 0.05 else "few",
            f"{percent(share, 0)} choose the same one.",
        )
    else:
        stage.say("No tree found a first split: these resamples are too small or too uniform.")
    stage.claim(
        "a_strong_feature_opens_most_trees_until_it_is_not_on_offer",
        f"A strong {noun} wins in most resamples, so bagged trees start alike. With a small m it is often "
        "not on offer, and others get a turn.",
    )
    stage.explain(f"But a split that cannot use its best {noun} makes a worse tree. Can that be worth it?")
    stage.source(first_splits)


@LESSON.step("Whose mistakes?", guided=True, preset={"max_features": puzzle.FEATURES_PER_SPLIT})
def mistakes(stage: Stage) -> None:
    fixed = held_at_defaults(but=["seed", "max_features"]) | {"dataset": "digits", "trees": puzzle.N_TREES}
    forest = Chooser(stage, ["max_features"], fixed=fixed).experiment()
    m, p, n_digits = forest.recipe.max_features, forest.data.n_features, len(forest.data.test)
    bagging, usual = forest.but(max_features=p), puzzle.FEATURES_PER_SPLIT
    stage.ask(
        "Do the trees make the same mistakes?",
        f"{forest.n_trees} trees read {n_digits} new digits, and vote.",
        look="Each line is a tree, and each column a digit, with hard ones on the left. A numbered square is "
        "a mistake: what that tree read. Look for the same number down a column. Move m.",
    )
    reveal = stage.guess(
        f"Compared with bagging, the vote of trees with m = {m} will make…",
        {"more": "More mistakes", "fewer": "Fewer mistakes"},
        usually="fewer",
    )
    ours, bagged = held_out_votes(forest), held_out_votes(bagging)
    columns = wall.shown_digits(bagging, forest.but(max_features=usual))
    stage.show(
        wall.wall_chart(f"Random forest: m = {m}", forest, columns),
        wall.wall_chart(f"Bagging: m = {p}", bagging, columns),
    )
    stage.say(
        f"At m = {m}, a tree misreads **{percent(ours.mean_member_error)}** and the vote "
        f"**{percent(ours.vote_error)}**. Trees' mistakes have correlation "
        f"**{ours.mistake_correlation:.2f}** (bagging: **{bagged.mistake_correlation:.2f}**)."
    )
    if gap := round(ours.vote_error - bagged.vote_error, 9):
        reveal(
            "more" if gap > 0 else "fewer",
            f"It misreads {percent(ours.vote_error)}, against {percent(bagged.vote_error)}.",
        )

    stage.claim(
        "the_forest_wins_because_its_mistakes_are_less_alike",
        "Bagged trees often share a mistake, which wins the vote. With a smaller m, the trees make more "
        "mistakes, but different ones. So the vote improves, until the trees are too weak.",
    )
    stage.explain(
        f"The sums are error rates on all {n_digits} digits. Wrong trees that lose the vote are "
        "**outvoted**. Right trees that lose it are **overruled**."
    )
    stage.derive(
        "Why the sum is exact",
        (r"w", "At one digit, this is the share of the trees that are wrong."),
        (r"0 = w - w", "If the vote is right, its error is 0. The wrong trees, $w$, are outvoted."),
        (r"1 = w + (1 - w)", "If it is wrong, its error is 1. The right trees, $1 - w$, are overruled."),
        (
            r"\text{vote} = \text{tree} - \text{outvoted} + \text{overruled}",
            "Average over the digits (Brown and Kuncheva, 2010). Unlike in E = Ē − A, something is added, so "
            "[a vote can lose](step:ambiguity/votes) to its trees.",
        ),
    )
    stage.aside(
        "Is this the floor again?",
        "It is the same idea, but another measure. The floor belongs to squared error, and a vote only "
        f"counts mistakes. In squared error, m = {usual} *loses* to bagging on these digits. "
        "On [other data](step:random_forest/trade), a lower floor is what pays.",
        claim="in_squared_error_the_forest_loses_to_bagging_on_the_digits",
    )
    stage.note(
        f"The wall shows the first {wall.SHOWN_TREES} trees, and the vote of all {forest.n_trees}. Up to "
        f"{wall.HARD_DIGITS} of its digits are hard: bagging misreads them, or m = {usual} does, or both, "
        "in the same proportions as on all the digits. The rest are a fair sample of the others. A tie is "
        "shown as “?”, and scored as a coin toss. A sum with ≈ is off only by rounding."
    )
    stage.source(vote_account)


LESSON.step("Check yourself")(questions.check)


@LESSON.step("The answer", guided=True)
def answer(stage: Stage) -> None:
    stage.ask(
        "How a hundred worse trees beat a good one",
        "**They make different mistakes, so most are outvoted.** The good tree may use every row and pixel, "
        "but nobody corrects it.\n\n"
        "Resamples make trees worse, but different: that is bagging. A small m does more of both, and gives "
        "our worse trees. With a hundred, their vote is better still on these digits.",
    )
    n_trees = stage.control(common.TREES)
    forest = puzzle.worse_trees(stage.control(common.SEED, main=False), n_trees)
    bagging = forest.but(max_features=forest.data.n_features)
    bars = {
        **puzzle.good_bar(forest),
        **puzzle.crowd_bars(bagging, "bagged", style.IN_BAG),
        **puzzle.crowd_bars(forest, "worse"),
    }
    stage.show(puzzle.gallery(forest), puzzle.errors_chart(bars, len(forest.data.test)))
    good, _, bagged, _, vote = (percent(error) for error, _ in bars.values())
    stage.say(f"One tree misreads **{good}**, bagging **{bagged}**, and the random forest **{vote}**.")
    stage.note(f"The worse trees have m = {puzzle.FEATURES_PER_SPLIT}. {puzzle.GALLERY_NOTE}")
    stage.claim(
        "each_slider_does_what_its_line_says",
        "- [More trees](step:out_of_bag/free_test) outvote more mistakes, until only shared ones remain.\n"
        "- [Fewer features per split](step:random_forest/mistakes) make the trees worse, but less alike.\n"
        "- [A smaller bootstrap size](step:variance/floor) does the same. Choose both by "
        "out-of-bag error.",
    )
    stage.explain(
        "**You have finished the course.** Next, try [the playground](step:playground/overview), "
        "[which pixels matter](step:importance/pixels), "
        f"[a forest in {len(getsource(plain).splitlines())} lines](step:from_scratch/code), or "
        "[your own table](step:your_data/table)."
    )
    stage.aside(
        "Names in scikit-learn and R",
        "| Here | scikit-learn | R's randomForest |\n|---|---|---|\n"
        "| Trees, B | `n_estimators` | `ntree` |\n"
        "| Features per split, m | `max_features` | `mtry` |\n"
        "| Bootstrap size | `max_samples` | `sampsize` |\n"
        "| Fewest rows in a leaf | `min_samples_leaf` | `nodesize`, roughly |\n"
        "| Out-of-bag error | `oob_score_` (an accuracy, or R²) | `err.rate` or `mse` |",
    )
    stage.source(puzzle.worse_trees)


LESSON.step("The trade", guided=True, preset=trade.PRESET, slider="max_features")(trade.trade)
LESSON.step("When bagging wins", slider="max_features", preset=FRIEDMAN | {"max_features": 2})(
    deeper.features
)
LESSON.step("Fewer rows", preset=CORRELATED | {"max_features": 10}, slider="bootstrap_size")(deeper.resample)
LESSON.step("Both at once", preset=CORRELATED)(deeper.both)
LESSON.step("Per split or per tree", preset=FRIEDMAN)(deeper.per_tree)
