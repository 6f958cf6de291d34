"""Go deeper: when the trade pays, and other ways to make it."""

import numpy as np

from forest_core.charts import style
from forest_core.charts.axis import Axis
from forest_core.data.catalogue import Entry
from forest_core.lab.choosing import Chooser
from forest_core.lab.experiment import Experiment
from forest_core.lab.measures import yardstick
from forest_core.lab.stage import Stage
from forest_core.lab.variances import aim_of, explain_if_below_zero
from forest_core.lessons.random_forest.charts import (
    Curve,
    correlation_curve,
    curves_chart,
    features_axis,
    panels_chart,
    settings_map,
)
from forest_core.lessons.random_forest.measure import (
    Outcome,
    Setting,
    Sweep,
    feature_counts,
    lowest_error,
    sweep,
)
from forest_core.numbers import number, tex
from forest_core.theory.error_parts import expected_losses
from forest_core.theory.measured import Measured

USUAL_FOREST = {"voting": "soft", "feature_sampling": "split"}
SIZES = (10, 20, 50, 100, 300)
SQUARED_ERROR = "expected squared error"


def has_a_choice(entry: Entry) -> bool:
    return entry.n_features > 1


def chosen_setting(stage: Stage) -> Setting:
    """Where the sliders stand."""
    return Setting(int(stage.scene.link["max_features"]), int(stage.scene.link["bootstrap_size"]))


def features(stage: Stage) -> None:
    stage.ask(
        "Is a random forest always better than bagging?",
        "The first chart shows what m does to the ingredients of the error, and the "
        "second what they add up to. Find the best m. Then add useless features, or noise, and look again.",
    )
    choose = Chooser(stage, ["max_features", "noise_features", "noise"], fixed=USUAL_FOREST)
    forest = choose.experiment(has_a_choice)
    chosen, p = chosen_setting(stage), forest.data.n_features
    grid = [chosen._replace(max_features=m) for m in feature_counts(p)]
    for outcomes in sweep(stage, forest, grid, chosen):
        _show_path(stage, forest, features_axis(p), outcomes, chosen, "max_features")
        verdict = _compared(outcomes[chosen], outcomes[grid[-1]], "bagging's")
        stage.say(
            f"At m = {chosen.max_features} the error is **{number(outcomes[chosen].error.value)}**"
            f"{'. This is plain bagging' if chosen == grid[-1] else f', {verdict}'}. "
            f"The lowest measured is at m = **{lowest_error(outcomes).max_features}**."
        )
    small_print(stage, forest, outcomes)
    stage.claim(
        "useless_features_favour_bagging_and_noise_favours_a_small_m",
        "In “Friedman #1” half the features are useless. With m = 2, two splits in nine are offered nothing "
        "useful. Bias² rises by more than the floor falls, and bagging wins. More useless features widen "
        "that gap. More noise narrows it, as it raises bagging's floor the most.",
    )
    stage.explain("On [other data](step:random_forest/trade) a small m wins. So tune m, and try m = p too.")


def resample(stage: Stage) -> None:
    stage.ask(
        "Does a smaller bootstrap size do the same job?",
        "Here m stays where it is, and each tree draws fewer rows, or more. The first chart shows what that "
        "does to the ingredients of the error, and the second what they add up to. Move the bootstrap size.",
    )
    choose = Chooser(stage, ["bootstrap_size", "max_features"], fixed=USUAL_FOREST)
    forest, chosen = choose.experiment(), chosen_setting(stage)
    grid = [chosen._replace(bootstrap_size=size) for size in _sizes(forest)]
    x = Axis("bootstrap size, % of rows", -8, 1.04 * grid[-1].bootstrap_size, grid=False)
    usual = chosen._replace(bootstrap_size=100)
    for outcomes in sweep(stage, forest, grid, chosen):
        _show_path(stage, forest, x, outcomes, chosen, "bootstrap_size")
        verdict = _compared(outcomes[chosen], outcomes[usual], "the usual size's")
        stage.say(
            f"At {chosen.bootstrap_size}% the error is **{number(outcomes[chosen].error.value)}**"
            f"{'' if chosen == usual else f', {verdict}'}. "
            f"The lowest measured is at **{lowest_error(outcomes).bootstrap_size}%**."
        )
    small_print(stage, forest, outcomes)
    stage.claim(
        "small_resamples_lower_rho_and_pay_only_under_heavy_noise",
        "Small resamples share few rows, so ρ falls, but each tree learns from less, so the bias rises. Past "
        "100%, the trees share ever more rows, and grow more alike. With all features on offer, 20% "
        "beats 100% on the noisy “Correlated features”, and loses on “Friedman #1”.",
    )


def both(stage: Stage) -> None:
    stage.ask(
        "Is the least correlated forest the best one?",
        "Each cell is a forest with its own m and bootstrap size. The first map shows its ρ, and the second "
        "its error. A star marks the lowest. Click a cell.",
    )
    choose = Chooser(stage, ["max_features", "bootstrap_size"], fixed=USUAL_FOREST)
    forest, chosen = choose.experiment(has_a_choice), chosen_setting(stage)
    grid = [Setting(m, size) for m in feature_counts(forest.data.n_features) for size in _sizes(forest)]
    for outcomes in sweep(stage, forest, grid, chosen, sets=10):
        rhos = {setting: outcomes[setting].rho.value for setting in grid}
        errors = {setting: outcomes[setting].error.value for setting in grid}
        stage.show(
            settings_map("Correlation of two trees, ρ", rhos, style.CORRELATION, chosen)
            if np.isfinite(list(rhos.values())).all()
            else "At some of these settings the trees never vary, so they have no ρ.",
            settings_map(SQUARED_ERROR.capitalize(), errors, style.FOREST, chosen),
        )
        best = min(grid, key=errors.__getitem__)
        own = outcomes[chosen]
        verdict = "the lowest on the map" if chosen == best else _compared(own, outcomes[best], "the star's")
        stage.say(
            f"At m = {chosen.max_features} and {chosen.bootstrap_size}% the error is "
            f"**{number(own.error.value)}**, {verdict}."
        )
    small_print(stage, forest, outcomes)
    stage.claim(
        "the_least_correlated_forest_is_not_the_best",
        "With both settings at their smallest, ρ is near zero, but the trees learn too little. Both "
        "trade bias for correlation, so one can make up for the other: on “Correlated features”, few "
        "features with many rows and many features with few rows both beat plain bagging.",
    )


def per_tree(stage: Stage) -> None:
    stage.ask(
        "Why draw the features at every split, and not once per tree?",
        "A tree could draw its m features once, and use only those: the **random subspace method**. The "
        "charts compare that with a random forest, which draws afresh at every split. Move m.",
    )
    forest = Chooser(stage, ["max_features"], fixed=USUAL_FOREST).experiment(has_a_choice)
    chosen, p, source = chosen_setting(stage), forest.data.n_features, forest.source
    m, x, scale = chosen.max_features, features_axis(p), yardstick(source).squared_error

    def ways(count: int) -> tuple[Setting, Setting]:
        # With all the features there is nothing to draw, so both ways end at the same forest.
        return Setting(count, chosen.bootstrap_size), Setting(count, chosen.bootstrap_size, count < p)

    grid = sorted({way for count in feature_counts(p) for way in ways(count)})
    for outcomes in sweep(stage, forest, grid, *ways(m), sets=12):
        biases, errors = [], []
        for way, (name, colour) in enumerate([("per split", style.FOREST), ("per tree", style.IN_BAG)]):
            path = {each.max_features: outcomes[ways(each.max_features)[way]] for each in outcomes}
            biases.append(
                Curve(name, {at: each.bias_squared for at, each in path.items()}, colour, scale / 9)
            )
            errors.append(Curve(name, {at: each.error for at, each in path.items()}, colour, scale / 3))
        stage.show(
            curves_chart("What averaging cannot remove", x, aim_of(source).bias_name, biases, m),
            curves_chart("The whole forest", x, SQUARED_ERROR, errors, m),
        )
        split, tree = (outcomes[way] for way in ways(m))
        stage.say(
            f"At m = {m}, drawing per tree gives an error of **{number(tree.error.value)}**"
            + (". Both ways are plain bagging." if m == p else f", {_compared(tree, split, 'per split’s')}.")
        )
    small_print(stage, forest, outcomes)
    stage.claim(
        "drawing_per_tree_adds_bias_where_each_feature_is_needed",
        "A tree that misses a vital feature never gets it back, and averaging cannot mend that bias. Drawing "
        "at each split only makes the feature wait. The gap is wide on “Friedman #1”, where no feature can "
        "stand in for another, and much narrower on “Correlated features”.",
    )


def _sizes(forest: Experiment) -> list[int]:
    return [size for size in SIZES if forest.recipe.replace or size <= 100]


def _compared(outcome: Outcome, rival: Outcome, whose: str) -> str:
    gap, other = Measured.gap(outcome.losses, rival.losses), f"{whose} {number(rival.error.value)}"
    if not gap.sign:
        return f"within chance of {other}"
    return f"{abs(gap)} {'above' if gap.sign > 0 else 'below'} {other}"


def _show_path(
    stage: Stage, forest: Experiment, x: Axis, outcomes: Sweep, chosen: Setting, varied: str
) -> None:
    """The error and its ingredients, along the one field of Setting that varies."""
    path = {getattr(setting, varied): outcome for setting, outcome in outcomes.items()}
    aim, scale, place = aim_of(forest.source), yardstick(forest.source).squared_error, getattr(chosen, varied)
    ingredients = [
        correlation_curve({at: each.rho for at, each in path.items()}),
        Curve(
            "σ², one tree's variance", {at: e.tree_variance for at, e in path.items()}, style.VARIANCE, scale
        ),
        Curve(aim.bias_name, {at: each.bias_squared for at, each in path.items()}, style.BIAS, scale / 30),
    ]
    error = Curve("error", {at: each.error for at, each in path.items()}, style.FOREST, scale / 3)
    stage.show(
        panels_chart("The ingredients", x, ingredients, place),
        curves_chart("What they add up to", x, SQUARED_ERROR, [error], place),
    )
    error_formula(stage, forest, outcomes[chosen])


def error_formula(stage: Stage, forest: Experiment, own: Outcome) -> None:
    aim = aim_of(forest.source)
    terms = aim.noise, own.bias_squared.value, own.parts.floor, own.parts.within / forest.n_trees
    names = r"\text{noise} + \text{bias}^2"
    stage.formula(
        (f"({names})" if aim.noise is None else names) + r" + \rho\sigma^2 + \tfrac{(1 - \rho)\sigma^2}{B}",
        "= " + " + ".join(tex(number(term)) for term in terms if term is not None).replace("+ -", "- "),
        rf"\approx {tex(number(own.error.value))}",
    )


def small_print(stage: Stage, forest: Experiment, outcomes: Sweep) -> None:
    explain_if_below_zero(
        stage, *(part.value for each in outcomes.values() for part in (each.floor, each.bias_squared))
    )
    stage.note(
        "A bar is one standard error. The settings share their training sets and test points, so a gap "
        "between two is more precise than either error."
    )
    if forest.data.n_classes:
        stage.caption(
            "This is the squared error of the vote's shares. The error rate can favour another setting."
        )
    if not forest.source.simulated:
        stage.caption(
            "These forests learn from resamples of the table. So each sees only about 63% of its rows."
        )
    stage.source(sweep, expected_losses)
