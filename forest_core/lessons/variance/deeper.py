"""Go deeper in /variance: weights, other forests, the parts of the error, and what ρ is not."""

from operator import methodcaller

import numpy as np

from forest_core.charts import style
from forest_core.charts.axis import TREES_AXIS
from forest_core.charts.variance import against_trees, parts_against, parts_axis, variance_axis
from forest_core.lab import measures
from forest_core.lab.choosing import Chooser, is_curve
from forest_core.lab.common import TREES
from forest_core.lab.stage import Stage
from forest_core.lab.study import Study
from forest_core.lab.variances import (
    FORMULA,
    FormulaCheck,
    aim_of,
    check_formula,
    checked_sizes,
    explain_if_below_zero,
    growing_forest,
    study_points,
)
from forest_core.lessons.variance import charts, derivations, error_charts
from forest_core.lessons.variance.controls import FIXED_POINT, RHO, WEIGHT_DROP
from forest_core.lessons.variance.measure import growing_curves, line_of, pair_everywhere
from forest_core.numbers import number, percent, tex
from forest_core.theory.averaging import effective_trees, falling_weights, pair_correlation
from forest_core.theory.error_parts import Aim, ErrorParts, error_parts
from forest_core.theory.measured import Measured
from forest_core.theory.variance import decompose, summarise, variance_of_average
from forest_core.wording import counted

CURVE_TREES = TREES.but(limit=30)
NO_CHANGE = 0.1
"""Bias² has stayed put if it has moved by less than this share of one tree's bias² and variance."""


def formula(stage: Stage) -> None:
    stage.ask(
        "Why that formula, and could unequal weights beat it?",
        "The square has a cell for every pair of trees: σ² where a tree meets itself, and ρσ² elsewhere. "
        "The variance of their average is the average over the whole square. Add trees to thin the "
        "diagonal, then make the weights unequal.",
    )
    n_trees, rho = stage.control(TREES), stage.control(RHO)
    weights = falling_weights(n_trees, stage.control(WEIGHT_DROP) / 100)
    worth = effective_trees(weights)
    variance, least = variance_of_average(rho, 1, [worth, n_trees])
    curve = charts.formula_chart(rho, worth)
    stage.show(charts.covariance_square(rho, weights), curve)
    opening = (
        f"This average of {counted(n_trees, 'tree')} keeps **{percent(variance)}** of one tree's variance"
    )
    stage.say(
        f"{opening}, as {worth:.1f} equal trees would. Equal weights keep **{percent(least)}**."
        if np.ptp(weights)
        else f"{opening}. The floor is **{percent(rho, 0)}**."
    )
    stage.formula(
        r"\mathrm{Var} = \rho\sigma^2 + (1 - \rho)\,\sigma^2 \sum w_a^2",
        rf"= {rho:.2f}\,\sigma^2 + {1 - rho:.2f}\,\sigma^2 \times {1 / worth:.3f}",
        rf"\approx {variance:.3f}\,\sigma^2",
    )
    stage.claim(
        "no_weights_beat_equal_ones",
        "A heavy tree takes a large cell of the diagonal. A forest's trees all have the same σ² and ρ, so no "
        "weights that sum to 1, chosen before the trees are tested, give less variance than equal ones.",
    )
    stage.derive("The variance of a weighted average", *derivations.WEIGHTED_AVERAGE)
    stage.source(variance_of_average, effective_trees)


def forests(stage: Stage) -> None:
    stage.ask(
        "Does the formula hold for any forest?",
        "Each dot is the variance of whole forests, regrown on training set after training set. The dashed "
        "curve never saw them: its ρ and σ² were measured on other sets. Try other data and other settings.",
    )
    experiment = Chooser(stage).experiment()
    usual_top = 0.9 * measures.yardstick(experiment.source).squared_error
    for check in check_formula(stage, experiment):
        parts, n_trees = check.parts, int(check.sizes[-1])
        y = variance_axis(style.steady_top(1.1 * max(parts.tree_variance, *check.variances), usual_top))
        stage.show(against_trees(parts, check.sizes, check.variances, check.errors, y))
        predicted = parts.measured(methodcaller("ensemble_variance", n_trees))
        stage.say(
            f"Forests of {counted(n_trees, 'tree')} have a variance of "
            f"**{Measured(check.variances[-1], check.errors[-1])}**. The formula says **{predicted}**, "
            f"with a floor of **{parts.measured(lambda each: each.floor)}**."
        )
        stage.note(sets_note(check))
    stage.formula(FORMULA)
    explain_if_below_zero(stage, parts.floor)
    stage.claim(
        "real_forests_land_on_the_formula",
        "The dots follow the curve, to within luck, for classes as for numbers. The formula asks only that "
        "every tree is grown in the same way. For classes it is about the shares of the vote.",
    )
    stage.derive("How ρ is measured", *derivations.MEASURING_RHO)
    stage.source(check_formula, summarise, decompose)


def sets_note(check: FormulaCheck) -> str:
    return (
        f"ρ and σ² come from {check.n_estimating_sets} training sets, and the dots from "
        f"{check.n_checking_sets} others. All are averages over the test points."
    )


def along_x(stage: Stage) -> None:
    stage.ask(
        "Where does a forest's error come from?",
        "The same forest is grown on many training sets. The curves' spread is the variance, and the gap "
        "from their mean to the truth is the bias. Add trees, then limit the depth.",
    )
    n_trees = stage.control(CURVE_TREES)
    fixed = {"trees": CURVE_TREES.top, "max_features": 1, "noise_features": 0}
    largest = Chooser(stage, ["max_depth"], fixed=fixed).experiment(lambda e: e.simulated and is_curve(e))
    data, line = largest.data, line_of(largest.source)
    assert data.truth is not None
    xs, truth, usual_top = line[:, 0], data.truth(line), 2 * measures.yardstick(largest.source).squared_error
    for sets in Study(stage, [largest], sets=100, points=len(line)).run(growing_curves):
        curves = np.array([growing[:n_trees][-1] for growing in sets], float)
        parts = error_parts(curves, truth)
        bias, variance = (grid.mean(axis=0) for grid in parts)
        y = parts_axis(style.steady_top(max(*bias, *variance), usual_top))
        stage.show(
            error_charts.forests_along(data, xs, curves[..., 0], truth[:, 0]),
            error_charts.parts_along(data, xs, bias, variance, y),
        )
        # These points are even steps and not a sample, so only the training sets bring luck.
        bias_squared, spread = (Measured.mean(grid.mean(axis=1)) for grid in parts)
        stage.say(
            f"With {counted(min(n_trees, len(sets[0])), 'tree')}, the variance averages **{spread}** "
            f"along x, and bias² averages **{bias_squared}**."
        )
        total = Measured.mean(data.noise_variance + np.add(*parts).mean(axis=1))
        _error_formula(stage, parts, Aim(truth, data.noise_variance), total)
        stage.note(f"Measured on {len(sets)} training sets.")
    explain_if_below_zero(stage, bias_squared.value)
    stage.claim(
        "trees_cut_the_variance_and_a_shallow_tree_adds_bias",
        "More trees draw the thin curves together. Trees too shallow to follow the curve, such as those of "
        "depth 1, pull their mean away from the truth. Noise is the scatter of new rows around the truth, "
        "which no model can predict.",
    )
    stage.derive("Why the three parts add up", *derivations.THREE_PARTS)
    stage.source(error_parts)


def bias(stage: Stage) -> None:
    stage.ask(
        "Which part of the error do more trees remove?",
        "A forest's squared error on new rows is noise + bias² + variance. Here each part is measured over "
        "many training sets as trees are added. Beside it is a plain tree, which may use every feature and "
        "every row of its training set.",
    )
    options = {"lower": "Falls", "same": "Stays put", "higher": "Rises"}
    reveal = stage.guess("As trees are added, the bias…", options, usually="same")
    forest = Chooser(stage, ["trees", "max_features", "max_depth"], fixed={"voting": "soft"}).experiment()
    source, aim = forest.source, aim_of(forest.source)
    noise, usual_top = forest.data.noise_at(study_points(source)), measures.yardstick(source).squared_error
    study = Study(stage, [forest, forest.plain_tree()], sets=40)
    sizes = checked_sizes(study.forests[0].n_trees)
    plain_name = "plain tree" if source.simulated else "plain tree,<br>on a resample"
    for sets in study.run(lambda *models: np.concatenate(list(map(growing_forest, models)))):
        *by_size, plain = (error_parts(models, aim.values) for models in np.stack(sets, axis=1))
        one, whole = by_size[0], by_size[-1]
        models = {plain_name: plain, "one of the<br>forest's trees": one, f"forest of {sizes[-1]}": whole}
        worst = max(np.mean(noise + np.add(*parts)) for parts in models.values())
        y = parts_axis(style.steady_top(1.1 * worst, 1.2 * usual_top))
        stage.show(
            parts_against("As trees are added", TREES_AXIS, y, sizes, by_size, aim),
            error_charts.stacked_parts(models, aim, y),
        )
        change = Measured.gap(whole.bias_squared, one.bias_squared)
        first, last = Measured.mean(one.variance), Measured.mean(whole.variance)
        stage.say(
            f"From one tree to {sizes[-1]}, the variance goes from **{first}** to **{last}**, "
            f"and {aim.bias_name} changes by **{change}**."
            if sizes[-1] > 1
            else f"One tree has a variance of **{first}**. Add trees to see which part moves."
        )
        _error_formula(stage, whole, aim, Measured.mean(noise + np.add(*whole)))
        mixed = " The truth is unknown, so bias and noise cannot be told apart." * (aim.noise is None)
        stage.note(f"Every size is measured on {len(sets)} training sets.{mixed}")
    explain_if_below_zero(stage, whole.bias_squared.mean())
    if not source.simulated:
        real_forest, real_tree = (
            number(measures.held_out_ambiguity(model).final.ensemble_error) for model in study.forests
        )
        stage.explain(
            "A real table has no fresh training sets, so resamples of it stand in. Each holds only about 63% "
            "of the rows. Grown on the table itself, and scored on all its test rows, the plain tree has a "
            f"squared error of **{real_tree}**, and the forest **{real_forest}**."
        )
    if sizes[-1] > 1 and change.is_within(NO_CHANGE * np.mean(np.add(*one))):
        reveal("same", f"It moves by less than {percent(NO_CHANGE, 0)} of one tree's bias² and variance.")
    elif change.sign:
        reveal(change.direction, "That is the luck of these training sets: try more repetitions.")
    stage.claim(
        "more_trees_leave_the_bias_and_cut_the_variance",
        "Every tree has the same mean prediction, so their average has it too: any change in bias² here is "
        "the luck of the training sets. Only the variance falls.",
    )
    stage.claim(
        "a_forests_tree_has_more_bias_than_a_plain_tree",
        "The bias that a forest keeps is that of its own random trees. On Friedman #1, with 3 of the 10 "
        "features per split, that is more than a plain tree's. The three parts add up for squared error "
        "only: the error rate of a vote has no such sum.",
    )
    stage.explain("Averaging cannot lower bias. [Boosting can](step:beyond/boosting).")
    stage.derive("Why averaging leaves the bias alone", *derivations.BIAS_STAYS)
    stage.derive("Why the three parts add up", *derivations.THREE_PARTS)
    stage.source(error_parts, growing_forest)


def _error_formula(stage: Stage, parts: ErrorParts, aim: Aim, total: Measured) -> None:
    terms = [*([] if aim.noise is None else [aim.noise]), *(float(grid.mean()) for grid in parts)]
    names = r"\text{noise} + \text{bias}^2"
    stage.formula(
        rf"\text{{test error}} = {f'({names})' if aim.noise is None else names} + \text{{variance}}",
        "= " + " + ".join(tex(number(term)) for term in terms).replace("+ -", "- "),
        rf"\approx {tex(f'{total}')}",
    )


def correlation(stage: Stage) -> None:
    stage.ask(
        "Can ρ be read from one training set?",
        "Both charts set two trees' predictions against each other. The first holds the point still and "
        "changes the training set. The second is a tempting shortcut: one training set, and many points.",
    )
    choose = Chooser(stage, ["max_features", "bootstrap_size"], fixed={"trees": 2})
    two_trees = choose.experiment(lambda entry: entry.n_classes == 0)
    point = stage.control(FIXED_POINT.but(limit=len(study_points(two_trees.source))))
    span = two_trees.data.target_range
    for sets in Study(stage, [two_trees], sets=100).run(pair_everywhere):
        pairs = np.array(sets)
        over_sets, over_points = pairs[:, :, point - 1].T, pairs[0]
        stage.show(
            charts.pair_scatter(
                over_sets, span, "ρ: one point, many sets", "training set", style.CORRELATION
            ),
            charts.pair_scatter(over_points, span, "Not ρ: one set, many points", "test point", style.TREE),
        )
        rho = decompose(*summarise(pairs[..., None]), n_trees=2, truth=None).measured(lambda parts: parts.rho)
        stage.say(
            f"Taken at every test point, the first chart gives {_correlation(rho)}. "
            f"The second gives {_correlation(pair_correlation(over_points))}."
        )
        stage.note(f"Two trees on each of {len(sets)} training sets.")
    explain_if_below_zero(stage, rho.value)
    stage.claim(
        "the_shortcut_is_far_above_rho",
        "Across points, any two good models agree, because both follow the truth up and down. So where the "
        "trees learn much, as on Friedman #1, the shortcut is far above ρ. Only ρ belongs in the formula.",
    )
    stage.derive("How ρ is measured", *derivations.MEASURING_RHO)
    stage.source(pair_correlation, summarise, decompose)


def _correlation(found: Measured) -> str:
    return "no correlation, for a tree there never varies" if np.isnan(found.value) else f"**{found}**"
