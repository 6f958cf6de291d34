"""Go deeper in /out_of_bag: other bootstrap sizes, other rows, other estimates, and a way to be fooled."""

from dataclasses import replace

import numpy as np

from forest_core.charts import digits, picking, style
from forest_core.charts.axis import Axis
from forest_core.charts.chart import Chart
from forest_core.charts.pointer import Targets
from forest_core.data.dataset import Dataset
from forest_core.data.duplicates import Repeated
from forest_core.lab import measures
from forest_core.lab.budget import within_budget
from forest_core.lab.choosing import Chooser
from forest_core.lab.experiment import Experiment
from forest_core.lab.picking import pick_row
from forest_core.lab.stage import Stage
from forest_core.lab.study import FEWEST_RUNS, repeated
from forest_core.lab.views.out_of_bag import NO_ROW_LEFT_OUT, errors_sentence, missing_formula, room_for
from forest_core.lessons.out_of_bag import charts, measure
from forest_core.lessons.out_of_bag.controls import COPIES, JURY_ROW
from forest_core.lessons.out_of_bag.jury import hear
from forest_core.numbers import number, percent, tex
from forest_core.runtime.progress import paced
from forest_core.theory.bags import expected_counts, measured_counts, poisson_counts, twin_in_bag
from forest_core.theory.measured import Measured
from forest_core.theory.out_of_bag import error_curve, expected_share, out_of_bag_predictions
from forest_core.wording import counted

TRAINING_SETS = 16
MOST_ORIGINALS = 2000
DIGITS_ON_SHOW = 24


def share(stage: Stage) -> None:
    stage.ask(
        "What does the bootstrap size change?",
        "Nothing forces a tree to make exactly as many draws, $k$, as there are rows. Move the bootstrap "
        "size, and watch how many rows are drawn never, once, twice and so on.",
    )
    bags = measure.Bags.chosen_on(stage)
    n, k, replacing = bags.n_rows, bags.draws, bags.with_replacement
    sizes = {1, bags.size, *(range(25, 301, 25) if replacing else range(10, 101, 10))}
    shares = {size / 100: measure.share_left_out(replace(bags, size=size)) for size in sizes}
    measured = measured_counts(bags.inbag_counts(), charts.MOST_DRAWS)
    exact = expected_counts(n, k, charts.MOST_DRAWS, replace=replacing)
    x = Axis("bootstrap size, k / n", -0.08, 3.08, percent=True)
    stage.show(
        charts.counts_chart(measured, exact, poisson_counts(k / n, charts.MOST_DRAWS) if replacing else None),
        charts.share_chart("The share out of bag", x, shares, bags.size / 100, (1 / np.e, "1/e")),
    )
    stage.say(
        f"With {counted(k, 'draw')} from {n} rows, the average tree misses **{percent(measured[0])}** of "
        f"them, gets **{percent(measured[1])}** once, and **{percent(1 - measured[:2].sum())}** more often."
    )
    stage.formula(*missing_formula(n, k, replace=replacing))
    stage.claim(
        "counts_are_binomial_and_nearly_poisson",
        "With replacement, each of the $k$ draws hits a given row with chance $1/n$, so its count has the "
        "**binomial** distribution. As $n$ grows, that nears the **Poisson** distribution, which depends "
        "only on $k/n$. Even three draws for each row miss about one row in twenty.",
    )
    stage.source(measured_counts, expected_counts)


def jury(stage: Stage) -> None:
    stage.ask(
        "Which rows do the juries get wrong?",
        "Click a training row to see how the trees vote on it. Those that left it out are its jury. "
        "Try one that is typical of its neighbours, and then one that is not.",
    )
    experiment = Chooser(stage, ["trees", "bootstrap_size"]).experiment()
    data, recipe = experiment.data, experiment.recipe
    row = pick_row(stage, JURY_ROW, experiment.source, held_out=False)
    votes, verdict = hear(experiment, row)
    stage.show(rows_to_pick(data, row), votes)
    stage.say(verdict)
    missed = float(expected_share(*experiment.bag_size, replace=recipe.replace))
    stage.formula(
        r"\text{expected jury} = B \times \text{share left out}",
        rf"= {experiment.n_trees} \times {tex(percent(missed))}",
        rf"\approx {tex(number(experiment.n_trees * missed))}",
    )
    stage.claim(
        "juries_miss_the_rows_that_are_unlike_their_neighbours",
        "A fully grown tree that trained on a row repeats its answer, noise and all. The jury has to go by "
        "other rows, so it misses those that are unlike their neighbours, as it would miss a new one.",
    )
    stage.explain(
        "For a number, the juries' misses also tell [how sure a prediction is](step:beyond/intervals)."
    )
    stage.source(out_of_bag_predictions)


def rows_to_pick(data: Dataset, row: int) -> Chart:
    title, alt = "Click a training row", "Training rows to choose from."
    if not data.is_digits:
        chart = picking.rows_chart(data, data.train, title=title, alt=alt)
        picking.add_picker(chart, data, data.train, row, JURY_ROW.key)
        return chart
    rows = np.arange(data.n_rows)[row - row % DIGITS_ON_SHOW :][:DIGITS_ON_SHOW]
    colours = [style.OUT_OF_BAG if each == row else style.FADED_INK for each in rows]
    details = digits.identified(data.train, rows, "training row")
    chart = digits.gallery(
        data.train.X[rows],
        [f"[{each + 1}]" if each == row else str(each + 1) for each in rows],
        colours,
        details=details,
        title=title,
        alt=f"{alt} Row {row + 1} is in brackets.",
        columns=6,
    )
    chart.pointer = Targets(*digits.places(len(rows), 6), {JURY_ROW.key: rows + 1})
    return chart


def errors(stage: Stage) -> None:
    stage.ask(
        "How good a guide is out-of-bag error?",
        "One training set can mislead, so here are many, each with its forest scored in five ways. "
        f"**Cross-validation** cuts the training rows into {measure.FOLDS} parts, and scores each with a "
        "forest grown on the others. The last column scores each tree alone, on the rows that it missed.",
    )

    def cost(forest: Experiment) -> float:
        return (1 + measure.FOLDS) * forest.seconds_per_tree(forest.data.n_rows)

    chosen = Chooser(stage, ["trees", "bootstrap_size"]).experiment()
    (forest,) = within_budget(stage, [chosen], seconds_per_tree=lambda each: FEWEST_RUNS * cost(each))
    n_classes, unit = forest.data.n_classes, "%" if forest.data.n_classes else ""
    for runs in repeated(
        stage,
        lambda index: measure.estimates(measure.rerun(forest, index)),
        TRAINING_SETS,
        seconds_each=forest.n_trees * cost(forest),
        text="Drawing training sets",
    ):
        scores = {name: np.array([run[name] for run in runs]) for name in runs[0]}
        known = {name: each[~np.isnan(each)] for name, each in scores.items() if not np.isnan(each).all()}
        y = room_for(forest, 1.12 * max(map(np.max, known.values())), headroom=1.5)
        stage.show(charts.estimates_chart(y, known, n_classes))
        means = {name: f"**{Measured.mean(each):{unit}}**" for name, each in known.items()}
        opening = f"Over {len(runs)} training sets, the test error averages {means['test']}"
        if "out of bag" in means:
            stage.say(f"{opening}, and the out-of-bag error {means['out of bag']}.")
        else:
            stage.say(f"{opening}. {NO_ROW_LEFT_OUT}")
    if not forest.source.simulated:
        stage.note("Each training set is another split of the same table, so ± counts only the splits' luck.")
    stage.claim(
        "it_is_about_as_good_as_cross_validation",
        "With many trees, out-of-bag error is about as good a guide as cross-validation, and needs no more "
        "forests. On one small training set either can be well off, in either direction. With five trees or "
        "so, out-of-bag error is too high on average.",
    )
    stage.claim(
        "it_is_not_the_trees_average_error",
        "It is not the trees' average error. A jury votes before it is scored, so its trees' mistakes can "
        "cancel. One measures the forest, and the other a typical tree.",
    )
    stage.source(error_curve, measure.cross_validated_error)


def leak(stage: Stage) -> None:
    stage.ask(
        "Can out-of-bag error lie?",
        "Suppose that every training row was recorded several times over. The copies add no information, "
        "and the test rows stay as they were. Move the number of copies.",
    )
    copies = stage.control(COPIES)
    honest = Chooser(stage, ["trees", "bootstrap_size"], fixed={"replace": True}).experiment()
    sources = [honest.source.twisted(Repeated(each, MOST_ORIGINALS)) for each in COPIES.stops]
    forests = within_budget(stage, [honest.on(source) for source in sources])
    scores: dict[str, list[Measured]] = {"test": [], "out of bag": []}
    for n_copies, forest in enumerate(paced(forests, "Growing trees"), 1):
        scores["test"].append(measures.held_out_error(forest))
        found = Measured.mean(measures.out_of_bag_curve(forest).losses)
        # A row's copies share its luck, so they count as one row.
        scores["out of bag"].append(Measured(found.value, found.standard_error * np.sqrt(n_copies)))
    chosen, highest = (
        forests[copies - 1],
        np.nanmax([[each.value for each in kind] for kind in scores.values()]),
    )
    sentence = errors_sentence(chosen)
    y = room_for(honest, 1.2 * highest, headroom=1)
    stage.show(charts.leak_chart(y, scores, copies, sentence.replace("**", "")))
    stage.say(sentence)
    n, k = chosen.data.n_rows, chosen.recipe.draws
    stage.formula(
        r"P(\text{a juror drew a copy}) = 1 - \Big(1 - \frac{\text{other copies}}{n - 1}\Big)^k",
        rf"= 1 - \Big(1 - \frac{{{copies - 1}}}{{{n - 1}}}\Big)^{{{k}}}",
        rf"= {tex(percent(twin_in_bag(n, k, copies)))}",
    )
    if honest.data.train.groups is not None:
        stage.note(f"This step repeats one training row from each of {n // copies:,} groups.")
    elif honest.data.n_rows > MOST_ORIGINALS:
        stage.note(f"This step repeats only the first {MOST_ORIGINALS:,} training rows.")
    stage.claim(
        "copies_flatter_the_out_of_bag_error_and_not_the_test_error",
        "At the usual bootstrap size, a tree that missed a row has probably drawn a copy of it, so the jury "
        "knows the answer. Out-of-bag error collapses, while the forest is no better. This is a **leak**. "
        "Cross-validation that deals out the rows at random has it too.",
    )
    stage.explain(
        "Watch for near copies: visits by one patient, frames of one video, readings a minute apart. "
        "Hold out whole groups instead."
    )
    stage.source(twin_in_bag)
