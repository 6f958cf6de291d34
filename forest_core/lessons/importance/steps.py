"""/importance: which features a forest relies on, and how that can mislead."""

from forest_core.charts import style
from forest_core.charts.chart import Chart
from forest_core.charts.digits import PIXEL_NOTE, SIDE
from forest_core.lab.choosing import Chooser, held_at_defaults
from forest_core.lab.lesson import Lesson
from forest_core.lab.markup import literal
from forest_core.lab.stage import Stage
from forest_core.lab.views.importance import columns_to_show, importances, permutation_chart
from forest_core.lessons.importance import deeper
from forest_core.lessons.importance.charts import some_digits
from forest_core.lessons.importance.measure import by_region
from forest_core.numbers import percent, score
from forest_core.theory.importance import permutation_importance

LESSON = Lesson("importance", "Importance", "Which features a forest relies on, and how that can mislead.")


@LESSON.step(
    "Which pixels?",
    guided=True,
    preset={"dataset": "digits", "max_features": 8},
    terms={
        "importance|permutation importance": "How much a tree's out-of-bag error rises when one feature's "
        "values are shuffled among the rows, averaged over the trees."
    },
)
def pixels(stage: Stage) -> None:
    fixed = held_at_defaults(but=["dataset", "seed", "rows", "trees", "max_features"])
    forest = Chooser(stage, ["trees", "max_features"], fixed=fixed).experiment()
    data, found = forest.data, importances(forest)
    noun = "pixel" if data.is_digits else "feature"
    stage.ask(
        f"Which {noun}s does the forest read?",
        f"Nobody can read a hundred trees, but we can test them. Shuffle one {noun}'s values among a tree's "
        f"out-of-bag rows, so that it tells the tree nothing. The rise in error, averaged over the trees, is "
        f"that {noun}'s **importance**, or permutation importance.",
        look="Move B down to one tree, and back.",
    )
    chart = permutation_chart(forest, columns_to_show(stage, forest))
    stage.show(*([chart, some_digits(data)] if data.is_digits else [chart]))
    rises = found.permutation.mean(axis=0) if len(found.permutation) else None
    if rises is None or rises.max() <= 0:
        stage.say("No shuffle makes these trees any worse.")
    else:
        top = f"**{literal(found.names[rises.argmax()])}**"
        rise = f"{100 * rises.max():.1f} percentage points" if data.n_classes else score(rises.max(), 0)
        stage.say(f"Shuffling {top} hurts most: it adds **{rise}** to the average tree's error.")
    if data.is_digits and rises is not None:
        reveal = stage.guess(
            "Each digit is written in a square of 64 pixels. Which pixels will matter least?",
            {"ends": "The top and bottom edges", "sides": "The left and right edges", "middle": "The middle"},
            usually="sides",
        )
        stage.note(f"{PIXEL_NOTE} The ring marks the most important.", about="ring")
        if isinstance(chart, Chart):
            down, across = divmod(int(rises.argmax()), SIDE)
            chart.dots(across, down, "most important", style.INK, size=34, shape="circle-open", label=False)
            chart.series.pop()  # The download has every pixel already.
        means = by_region(rises)
        reveal(
            min(means, key=means.__getitem__),
            f"Shuffling a pixel at the left or right edge adds {percent(means['sides'], 2)} to the error, "
            f"one at the top or bottom {percent(means['ends'], 2)}, and one inside "
            f"{percent(means['middle'], 2)}.",
        )
        stage.claim(
            "the_blank_edges_do_not_matter_and_a_forest_reads_more_pixels_than_a_tree",
            "Digits are tall and narrow, so the left and right edges are nearly always blank, and tell "
            "nothing. One tree relies on a few pixels, and the next on others. The forest spreads its trust.",
        )
    stage.formula(
        rf"\text{{importance}} = \text{{error with the {noun} shuffled}} - \text{{error as it was}}"
    )
    stage.claim(
        "twins_share_the_credit_and_a_blurred_copy_fools_both_measures",
        "Read it with care: it says what *this forest uses*, not what causes the answer. Features that carry "
        "the same information share their importance, and [a useless feature](step:importance/decoy) "
        "can look important just by being correlated with one that matters.",
    )
    stage.source(permutation_importance)


LESSON.step("Read a tree", preset={"dataset": "penguins"}, slider="tree_to_read")(deeper.reading)
LESSON.step("Two measures", preset={"dataset": "friedman1"})(deeper.measures)
LESSON.step("Add a decoy", preset={"dataset": "diabetes", "decoy": "blurred"})(deeper.decoy)
LESSON.step("Many values", preset={"dataset": "diabetes"})(deeper.many_values)
LESSON.step("Drop a column", preset={"dataset": "breast_cancer"})(deeper.dropping)
