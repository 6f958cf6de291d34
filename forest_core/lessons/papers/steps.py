"""/papers: the classic results, rerun live beside the published values."""

from collections.abc import Iterator

import numpy as np

from forest_core.arrays import Floats
from forest_core.lab.common import SEED
from forest_core.lab.controls import Switch
from forest_core.lab.lesson import Lesson
from forest_core.lab.scene import Table
from forest_core.lab.stage import Stage
from forest_core.lessons.papers import charts
from forest_core.numbers import number, percent, tex
from forest_core.runtime.cache import cached
from forest_core.runtime.progress import sharpening
from forest_core.theory.measured import CLEAR
from forest_core.theory.papers import esl
from forest_core.theory.papers.breiman import (
    BAGGING,
    FORESTS,
    Comparison,
    Paper,
    bagging_errors,
    forest_errors,
)

LESSON = Lesson("papers", "Papers", "Three classic experiments, rerun beside their published values.")
RUN = Switch("run", "Run in full", False)
PREVIEW_RUNS = 3
KEY = "± is one standard error, and small dots are single runs."
SECOND_HAND = (
    "We read the published values and the set-up in secondary sources, not in the paper. Two sources agree "
    f"on each value; `docs/papers.md` describes them. A value is marked ≠ if its gap from ours is more than "
    f"{CLEAR} standard errors of that gap, which counts the luck of his runs and of ours. Luck alone marks "
    "about one value in twenty."
)


@LESSON.step("Bagging, 1996")
def bagging(stage: Stage) -> None:
    stage.ask(
        "How much does bagging cut a tree's error?",
        "Leo Breiman introduced bagging with a table of errors. We rerun its four simulated problems. "
        "His single trees were *pruned*: grown in full, then cut back so that they overfit less.",
    )
    stage.note(f"Waveform is in per cent wrong, the others in mean squared error. {KEY}")
    stage.claim(
        "bagging_cuts_the_error_by_about_as_much_as_published",
        "Bagged trees beat a pruned tree on all four problems, by about as much as he found.",
    )
    stage.claim(
        "pruning_closes_most_of_the_gap_to_his_single_regression_trees",
        "On Friedman's problems our full trees are worse than his single trees. Pruning closes most of "
        "the gap.",
    )
    stage.claim(
        "friedman_1_comes_out_higher_than_published",
        "**Where we differ.** Friedman #1 comes out higher here than in his table, and we have not found "
        "why: scikit-learn's bagged trees score as ours do. He pruned his bagged trees too, while ours are "
        "full. The noise in Friedman #2 and #3 is that of R's mlbench package, and may not be exactly his.",
    )
    stage.aside(
        "Set-up and sources",
        'Leo Breiman, "Bagging Predictors", *Machine Learning* 24 (1996). Every run draws new rows. '
        "Waveform has 300 training rows, 1,500 test rows and 50 trees. Friedman's problems have 1,200 rows "
        "and 25 trees; we train on 200 of the rows, a split that we could not confirm. Single trees are "
        f"pruned by ten-fold cross-validation.\n\n{SECOND_HAND}",
    )
    stage.source(bagging_errors)
    _, his_pruned, his_bagged = BAGGING.published.T
    for found in comparisons(stage, BAGGING):
        stage.show(charts.bagging_chart(found), side_by_side(found))
        _, pruned, bagged = found.ours.T
        stage.say(
            f"Bagging leaves **{span(bagged / pruned)}** of a pruned tree's error. "
            f"Breiman published {span(his_bagged / his_pruned)}. {verdict(found)}"
        )


@LESSON.step("Random forests, 2001")
def forests(stage: Stage) -> None:
    stage.ask(
        "Can trees that split on a random feature make a good forest?",
        "With m = 1, every split takes one feature at random. *Chosen* also grows a forest with m = 5, and "
        "keeps the one with the lower out-of-bag error. *One tree* is the average out-of-bag error of the "
        "kept forest's trees.",
    )
    stage.note(f"Errors are in per cent. {KEY}")
    stage.claim(
        "forests_of_poor_trees_come_close_to_the_published_errors",
        "They can. The single trees are poor, yet their forests come close to the errors that Breiman "
        "published.",
    )
    stage.claim(
        "his_threenorm_tree_is_nearer_to_trees_with_m_1_than_to_the_kept_ones",
        "**Where we differ.** On threenorm, his *one tree* is nearer to our trees with m = 1 than to those "
        "that we keep, as if he kept m = 1 more often. We have not seen his code, and our problems are those "
        "of R's mlbench package.",
    )
    stage.aside(
        "Set-up and sources",
        'Leo Breiman, "Random Forests", *Machine Learning* 45 (2001), Table 2. Every run draws 300 new '
        f"training rows and 3,000 test rows, and grows forests of 100 full trees.\n\n{SECOND_HAND}",
    )
    stage.source(forest_errors)
    for found in comparisons(stage, FORESTS):
        stage.show(charts.forests_chart(found), side_by_side(found))
        one_tree, single, _ = found.ours.T / 100
        stage.say(
            f"One tree is wrong **{span(one_tree)}** of the time. With m = 1, a forest is wrong "
            f"**{span(single)}** of the time. {verdict(found)}"
        )


@LESSON.step("ESL: correlation")
def correlation(stage: Stage) -> None:
    stage.ask(
        "What do fewer features per split do to the trees' correlation?",
        "This is a simulation from the textbook *The Elements of Statistical Learning* (ESL). The value to "
        "predict is the sum of 50 features, plus noise. At m = 50 the forest is plain bagging.",
    )
    stage.claim(
        "fewer_features_lower_the_correlation_and_leave_a_tree_s_variance",
        "**The book says** that ρ falls as m does, while one tree's variance hardly changes. It calls "
        f"{esl.PUBLISHED_TYPICAL_RHO} or lower typical for ρ.",
    )
    for found in findings(stage):
        stage.show(charts.correlation_chart(found), charts.variance_chart(found))
        rho, tree_variance, floor = (esl.values_of(found[name]) for name in ("rho", "tree_variance", "floor"))
        stage.say(
            f"ρ is **{found['rho'][-1]}** at m = 50, and **{found['rho'][0]}** at m = 1. One tree's variance "
            f"is between {number(tree_variance.min())} and {number(tree_variance.max())}. Without the "
            f"bootstrap it is {number(found['plain_variance'][0].value)}."
        )
        stage.formula(
            *(
                rf"{{m = {esl.MAX_FEATURES[column]}\colon\ \rho\sigma^2 = {tex(number(rho[column]))} \times "
                rf"{tex(number(tree_variance[column]))} \approx {tex(number(floor[column], 2))}}} \qquad"
                for column in (-1, 0)
            )
        )


@LESSON.step("ESL: bias and variance")
def trade_off(stage: Stage) -> None:
    stage.ask(
        "What does that lower variance cost in bias?",
        "In the same simulation, a forest's error against the truth is its bias² plus its variance. The book "
        "compares it with *ridge regression*: a linear fit whose coefficients are shrunk towards zero.",
    )
    stage.claim(
        "fewer_features_raise_the_bias_and_ridge_beats_every_forest",
        "**The book says** that bias grows as m falls, that every forest is more biased than one plain "
        "tree, and that ridge regression beats them all, because the truth here is linear.",
    )
    for found in findings(stage):
        stage.show(charts.error_chart(found), charts.trade_off_chart(found))
        best, bias_squared = esl.values_of(found["error"]).argmin(), esl.values_of(found["bias_squared"])
        stage.say(
            f"The forest's error is lowest at m = {esl.MAX_FEATURES[best]}: **{found['error'][best]}**. "
            f"Its bias² is {number(bias_squared[-1])} at m = 50 and {number(bias_squared[0])} at m = 1, "
            f"against a plain tree's {number(found['plain_bias_squared'][0].value)}. "
            f"Ridge regression's error is **{found['ridge_error'][0]}**."
        )
        stage.note(
            f"Our ridge has {found['ridge_freedom'][0].value:.1f} degrees of freedom. The published one has "
            f"{esl.PUBLISHED_RIDGE_FREEDOM}, and an error of about {esl.PUBLISHED_RIDGE_ERROR}.",
            about="ridge",
        )


def run_controls(stage: Stage, preview: int, full: int, unit: str) -> tuple[int, int]:
    """How many repetitions to run, and the seed. The paper sets the full number, so no budget cuts it."""
    if running := stage.read(RUN):
        stage.button("run_button", "Back to the preview", {RUN.key: False})
        stage.caption(f"The whole experiment: {full} {unit}.")
    else:
        stage.button("run_button", RUN.label, {RUN.key: True}, primary=True)
        stage.caption(f"A preview: {preview} of the {full} {unit}.")
    return full if running else preview, stage.control(SEED)


def comparisons(stage: Stage, paper: Paper) -> Iterator[Comparison]:
    """The paper's table so far, as its runs come in."""
    n_runs, seed = run_controls(stage, PREVIEW_RUNS, paper.n_runs, "runs")
    one_run = cached(Paper.run)
    for runs in sharpening(
        lambda run: one_run(paper, run, seed), range(n_runs), "Rerunning the paper", least=PREVIEW_RUNS
    ):
        yield Comparison(paper, np.array(runs))


def side_by_side(found: Comparison) -> Table:
    """Our mean with its standard error, and the published value exactly as it was printed."""
    cells, first_method = found.cells, found.paper.methods[0]
    published = ["none" if np.isnan(cell.published) else f"{cell.published:,}" for cell in cells]
    marks = [" **≠**" if found.complete and cell.gap.sign else "" for cell in cells]
    return Table(
        {
            "Problem": [f"**{cell.problem.title}**" if cell.method == first_method else "" for cell in cells],
            "Method": [cell.method for cell in cells],
            "Ours": [f"{cell.ours}" for cell in cells],
            "Published": [value + mark for value, mark in zip(published, marks, strict=True)],
        }
    )


def verdict(found: Comparison) -> str:
    if not found.complete:
        return f"That is after {len(found.runs)} of his {found.paper.n_runs} runs, too few for a verdict."
    cells = [cell for cell in found.cells if not np.isnan(cell.published)]
    close = sum(not cell.gap.sign for cell in cells)
    count = f"**{close} of his {len(cells)} values** agree with ours, to within luck."
    if close == len(cells):
        return count
    worst = max(cells, key=lambda cell: abs(cell.gap.value) / cell.gap.standard_error)
    return (
        f"{count} The clearest gap (≠) is {worst.problem.title}, {worst.method.lower()}: "
        f"ours is {percent(abs(worst.gap.value) / worst.published, 0)} {worst.gap.direction}."
    )


def span(shares: Floats) -> str:
    return f"{percent(shares.min(), 0)} to {percent(shares.max(), 0)}"


def findings(stage: Stage) -> Iterator[esl.Findings]:
    """The book's simulation so far, as its batches come in."""
    n_sets, seed = run_controls(stage, esl.SETS_PER_BATCH, esl.N_SETS, "training sets")
    stage.claim(
        "other_test_points_move_the_bias_by_more_than_its_error_bar",
        "**Where we differ.** The book draws its results, and we have read no values off its charts. Its "
        "test points were not ours: another 600 move bias² by several per cent, which the error bars leave "
        "out. Try another seed.",
    )
    stage.aside(
        "Set-up and source",
        "Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning*, second edition, "
        "section 15.4, read in a transcription. y is the sum of 50 standard normal features over √50, plus "
        f"noise. Each training set has {esl.N_ROWS} rows, and all share {esl.N_POINTS} test points.\n\n"
        f"We grow {esl.N_TREES} full trees for each set and each m, and correct the estimates to a forest "
        "of endless trees.",
    )
    stage.source(esl.run_batch)
    one_batch = cached(esl.run_batch)
    for batches in sharpening(
        lambda batch: one_batch(batch, seed), range(n_sets // esl.SETS_PER_BATCH), "Rerunning the book"
    ):
        stage.note(
            f"From {len(batches) * esl.SETS_PER_BATCH} training sets. Bars and ± are one standard error."
        )
        yield esl.pooled(batches)
    stage.aside("The numbers", by_max_features(esl.pooled(batches)))


def by_max_features(found: esl.Findings) -> str:
    """A table, in Markdown."""
    columns = {"ρ": "rho", "σ²": "tree_variance", "ρσ²": "floor", "bias²": "bias_squared", "error": "error"}
    numbers = zip(esl.MAX_FEATURES, *(found[name] for name in columns.values()), strict=True)
    rows = [["m", *columns], ["---"] * (1 + len(columns)), *numbers]
    return "\n".join(" | ".join(map(format, row)) for row in rows)
