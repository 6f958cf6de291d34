"""/from_scratch: a whole forest in plain NumPy, and then against the libraries."""

from collections.abc import Sequence
from dataclasses import replace
from inspect import getsource

import numpy as np

from forest_core.lab.budget import library_seconds, within_budget
from forest_core.lab.choosing import MAIN_SLIDERS, Chooser, held_at_defaults
from forest_core.lab.experiment import Experiment
from forest_core.lab.lesson import Lesson
from forest_core.lab.markup import literal
from forest_core.lab.measures import held_out_curve, yardstick
from forest_core.lab.scene import Code
from forest_core.lab.stage import Stage
from forest_core.lessons.from_scratch import charts, export, measure
from forest_core.lessons.from_scratch.controls import (
    ENTRANT,
    LOOP_MEMBER,
    PLAIN_TREES,
    POSITIVE_CLASS,
    VOTED_ROW,
)
from forest_core.model import plain
from forest_core.numbers import number, percent, score
from forest_core.runtime.progress import paced
from forest_core.theory import scores
from forest_core.theory.losses import loss
from forest_core.theory.measured import Measured
from forest_core.theory.out_of_bag import error_curve
from forest_core.wording import counted, unique_names

CANCER = {"dataset": "breast_cancer"}
PER_SPLIT = {"feature_sampling": "split"}
NO_VOTE = PER_SPLIT | {"voting": "soft"}
PLAIN = held_at_defaults(but=("dataset", "rows", "noise", "noise_features", "seed", "max_features"))
LEVEL = 0.04
"""Two error rates this close count as the same."""

LESSON = Lesson("from_scratch", "From scratch", "A whole random forest, in a page of Python.")


@LESSON.step("The whole forest", guided=True, preset={"dataset": "digits", "trees": 15, "max_features": 8})
def code(stage: Stage) -> None:
    source = getsource(plain)
    stage.ask(
        "How much code is a random forest?",
        f"A random forest fits in {len(source.splitlines())} lines of Python: find the best split among a "
        "few random features, keep splitting, give each tree its own resample, and vote. The other lessons "
        "run a far longer program, *compiled* to run fast. Here both learn from the same training rows.",
        look="Scroll through the code: its comments tell the story. Then add trees, and compare the two.",
    )
    reveal = stage.guess(
        "Beside the long program's test error, the short program's will be…",
        {"higher": "Clearly higher", "same": "About the same", "lower": "Clearly lower"},
        usually="same",
    )
    n_trees = stage.control(PLAIN_TREES)
    forest = Chooser(stage, (), fixed=PLAIN | {"trees": n_trees}).experiment()
    forest = measure.admitted(stage, forest, measure.plain_seconds)
    b = stage.control(LOOP_MEMBER.but(limit=forest.n_trees), main=False)
    data, members = forest.data, measure.plain_members(forest)
    ours, compiled = error_curve([(members, None)], data.test.y), held_out_curve(forest)
    stage.note(f"Alone, tree {b} scores {score(loss(members[b - 1], data.test.y).mean(), data.n_classes)}.")
    usual = yardstick(forest.source).error
    stage.show(Code(source), charts.race_chart(ours.errors, compiled.errors, usual, data.n_classes))
    stage.say(
        f"With {counted(forest.n_trees, 'tree')}, this code's test error is "
        f"**{score(ours.final, data.n_classes)}** and the compiled forest's is "
        f"**{score(compiled.final, data.n_classes)}**. This code's average tree has an error of "
        f"**{score(ours.mean_member_error, data.n_classes)}**."
    )
    gap = Measured.gap(ours.losses, compiled.losses)
    if data.n_classes and gap.is_within(LEVEL):
        reveal(
            "same", f"These two forests differ by {gap:%}. We count clearly under {LEVEL:.0%} as the same."
        )
    elif gap.sign:
        reveal(gap.direction, "The method is the same, so this gap comes from the random draws.")
    stage.claim(
        "the_plain_forest_scores_as_the_compiled_one",
        "The two programs draw different random numbers, so either may lead. Over many runs they score "
        "the same: the long one adds speed, and no accuracy.",
    )
    stage.explain(
        "Two lines turn a tree into a random forest. `rows = rng.integers(…)` is the bootstrap, and "
        "`offered = drawn[…]` gives a split its m random features. A constant feature uses up one of the m, "
        "as in scikit-learn. Download the code with its rows, change those lines, and see what happens."
    )
    offer_downloads(stage, forest)


@LESSON.step("A loop for any learner", preset=CANCER | {"trees": 30})
def vote(stage: Stage) -> None:
    from forest_core.model import bagging

    stage.ask(
        "Does bagging need to know about trees?",
        "The textbook loop draws rows, fits a copy of any learner to them, and repeats. Each copy is a "
        "*member*; here the members are scikit-learn's trees. Pick a test row, and watch their answers being "
        "averaged.",
    )
    forest = measure.admitted(
        stage, Chooser(stage, ("trees",), fixed=PER_SPLIT).experiment(), library_seconds
    )
    data, (*_, (members,)) = forest.data, measure.members_of(forest, "loop")
    if forest.hard:
        members = np.eye(data.n_classes)[members.argmax(axis=2)]
    by_dispute = np.argsort(-members.var(axis=0).sum(axis=1), stable=True)
    row = int(by_dispute[stage.control(VOTED_ROW.but(limit=len(by_dispute))) - 1])
    label, together = data.test.y[row], bagging.combine(members)
    output = label if data.n_classes else 0
    stage.show(charts.vote_chart(data, members[:, row, output], row))
    if data.n_classes:
        name, share = literal(data.class_names[label]), percent(together[row, output], 0)
        said = f"its true class, {name}, gets **{share}** of the vote"
    else:
        said = f"the members' mean is **{number(together[row, 0])}** and the truth is {number(label)}"
    alone, whole = (score(loss(each, data.test.y).mean(), data.n_classes) for each in (members, together))
    stage.say(
        f"For test row {data.test.number(row)}, {said}. On all test rows, the average member's error is "
        f"**{alone}** and the loop's is **{whole}**."
    )
    stage.explain(
        "The loop knows nothing about trees. Give it a tree that tries every feature, and it is bagging. "
        "Give it one that tries only m at each split, and it is a random forest. A resample can miss a "
        "class, so each member's votes are lined up with the full list of classes before they are averaged."
    )
    stage.source(
        bagging.bag,
        bagging.draw_rows,
        bagging.take_rows,
        bagging.fit_member,
        bagging.fresh_copy,
        bagging.aligned_prediction,
        bagging.combine,
    )


@LESSON.step("Accuracy", preset=CANCER | {"trees": 30})
def accuracy(stage: Stage) -> None:
    stage.ask(
        "Is the library doing something cleverer?",
        "Three forests are scored on the same test rows: the textbook loop, this app's compiled forest, and "
        "scikit-learn's. One tree and one simple model show what a forest has to beat.",
    )
    chosen = Chooser(stage, ("trees", "max_features"), fixed=PER_SPLIT).experiment()
    forest = measure.admitted(stage, chosen, library_seconds, library_seconds)
    data, entrant = forest.data, stage.control(ENTRANT)
    for predictions in measure.entrants(forest):
        stage.show(*charts.accuracy_charts(data, predictions, entrant))
    both = predictions["loop"], predictions["library"]
    ours, theirs = (score(scores.headline(each, data.test.y).value, data.n_classes) for each in both)
    gap = Measured.gap(*(scores.misses(each, data.test.y) for each in both))
    stage.say(
        f"On {counted(len(data.test), 'test row')}, the loop's {'accuracy' if data.n_classes else 'error'} "
        f"is **{ours}** and scikit-learn's is **{theirs}**. "
        f"The gap is {abs(gap):{'%' if data.n_classes else ''}}."
    )
    stage.note(
        "± is the gap's own standard error. It counts the luck of the test rows, but not that of the trees' "
        "random draws. Try another seed.",
        about="luck",
    )
    stage.note(" ".join(["A tied vote goes to the first class here.", *measure.differences(forest)]))
    stage.claim(
        "the_three_forests_are_level_and_beat_one_tree",
        "With full trees and soft votes, the three forests are one algorithm with different random draws. "
        "Averaged over seeds they are level, and on the breast cancer table all three beat one tree.",
    )
    stage.claim(
        "naive_bayes_beats_the_forest_on_blobs",
        "Always try a simple model too. Gaussian Naive Bayes fits a bell curve to each feature in each "
        "class. Where the classes really look like that, as in Three blobs, it beats the forests. For a "
        "number, a linear fit stands in.",
    )
    stage.explain("Accuracy can mislead when [one class is rare](step:beyond/rare_class).")
    stage.source(scores.misses, scores.headline)


@LESSON.step("ROC curves", preset=CANCER | {"trees": 30})
def roc(stage: Stage) -> None:
    stage.ask(
        "Who ranks the rows best, whatever the threshold?",
        "Flag every row whose vote for one class passes a threshold. Lower it, and you catch more of that "
        "class (true positives) and flag more of the rest (false positives). That traces an **ROC curve**. "
        "The area under it, **AUC**, is 1 for a perfect ranking and ½ for guessing.",
    )
    choose = Chooser(stage, ("trees", "max_features"), fixed=PER_SPLIT)
    chosen = choose.experiment(lambda entry: entry.n_classes > 0)
    forest = measure.admitted(stage, chosen, library_seconds, library_seconds)
    data, names = forest.data, unique_names(forest.data.class_names)
    present = {str(code + 1): names[code] for code in np.unique(data.test.y)}
    if len(present) == 1:
        stage.show("Every test row is of one class, and an ROC curve needs two. Try another seed.")
        return
    slug = next(iter(present))
    if data.n_classes > 2:
        slug = stage.control(POSITIVE_CLASS.but(options=present, default=slug))
    code = int(slug) - 1
    for predictions in measure.entrants(forest):
        votes = {entrant: each[:, code] for entrant, each in predictions.items()}
        areas = [scores.auc(each, data.test.y == code) for each in votes.values()]
        stage.show(*charts.roc_charts(data, list(votes.values()), code, areas))
    loop, tree = (scores.pair_shares(votes[each], data.test.y == code) for each in ("loop", "tree"))
    stage.say(
        f"Pair a test row of class {literal(present[slug])} with one of the rest. The loop ranks "
        f"**{percent(loop[0])}** of such pairs the right way round and ties **{percent(loop[1])}**. "
        f"One tree ranks **{percent(tree[0])}** and ties **{percent(tree[1])}**."
    )
    stage.formula(
        r"\mathrm{AUC} = P(\text{right way round}) + \tfrac12 P(\text{tie})", f"= {areas[0].value:.3f}"
    )
    stage.note("The intervals are DeLong's, and run narrow near 1.")
    stage.claim(
        "a_full_tree_ties_more_pairs_than_a_forest",
        "A fully grown tree votes only 0 or 1, so it ties many pairs and its curve has one corner. A "
        "forest's votes come in shades, which can put those pairs in order.",
    )
    stage.source(scores.auc, scores.pair_shares)


@LESSON.step("Fit time", preset=CANCER | {"trees": 30})
def speed(stage: Stage) -> None:
    stage.ask(
        "If the forests are the same, why compile one?", "Each bar times a real fit to the training rows."
    )
    forest = measure.admitted(stage, Chooser(stage, fixed=NO_VOTE).experiment(), library_seconds)
    (forest,) = within_budget(stage, [forest], seconds_per_tree=library_seconds, seconds=0.3)
    seconds = {
        entrant: measure.fit_seconds(forest, entrant) for entrant in paced([*ENTRANT.options], "Timing")
    }
    stage.show(charts.times_chart(seconds, forest.data.n_classes))
    loop, compiled, library, *_ = map(charts.milliseconds, seconds.values())
    stage.say(
        f"For {counted(forest.n_trees, 'tree')}, the loop takes **{loop}**, the compiled forest "
        f"**{compiled}** and scikit-learn's forest **{library}**."
    )
    stage.note(
        "The quicker of two fits on one core of this server, with no more trees than are quick to time."
    )
    stage.explain(
        "The loop and the library copy the learner and check its input for every tree. The compiled forest "
        "checks once, sorts each feature once, and grows all its trees in one call."
    )
    stage.source(measure.fit_seconds)


@LESSON.step("Take it home", preset=CANCER | {"trees": 30})
def download(stage: Stage) -> None:
    stage.ask(
        "Can you rebuild this experiment without us?",
        "This script holds the plain forest, and then the same experiment in scikit-learn, beside one tree "
        "and a simple model. Download it with its rows, unzip it, and run `python forest.py`.",
    )
    chosen = Chooser(stage, MAIN_SLIDERS).experiment()
    forest = measure.admitted(stage, chosen, library_seconds, measure.plain_seconds)
    data, looks, caveats = forest.data, charts.looks(forest.data.n_classes), measure.caveats(forest)
    models = {looks[entrant].name: model for entrant, model in measure.library_models(forest).items()}
    cells = export.library_cells(data, models, caveats)
    stage.show(Code(export.script(forest, cells)))
    offer_downloads(stage, forest, cells)
    error = loss(measure.plain_members(forest).mean(axis=0), data.test.y).mean()
    *_, (members,) = measure.members_of(forest, "library")
    library, tree, simple = (
        score(scores.headline(each, data.test.y).value, data.n_classes)
        for each in (members.mean(axis=0), *measure.baselines(forest).values())
    )
    ours = (
        f"an accuracy of **{percent(1 - error)}**" if data.n_classes else f"an error of **{number(error)}**"
    )
    stage.say(
        f"It prints {ours} for the plain forest, **{library}** for scikit-learn's, **{tree}** for one tree "
        f"and **{simple}** for {looks['simple'].name}."
    )
    stage.note(" ".join(caveats))


def offer_downloads(stage: Stage, forest: Experiment, more: Sequence[export.Cell] = ()) -> None:
    def zipped(name: str, text: str) -> bytes:
        return export.zipped(name, text, replace(forest.source, most_rows=None).data)

    stage.download(
        "download_script",
        "Download the script",
        "forest-lab-script.zip",
        lambda: zipped("forest.py", export.script(forest, more)),
    )
    stage.download(
        "download_notebook",
        "Download the notebook",
        "forest-lab-notebook.zip",
        lambda: zipped("forest.ipynb", export.notebook(forest, more)),
    )
