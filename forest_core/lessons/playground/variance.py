"""The visitor's forest on the variance formula's curves, beside others that differ in one setting."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from forest_core.charts import style
from forest_core.charts.axis import Axis
from forest_core.charts.chart import Chart
from forest_core.charts.variance import (
    CURVE_SIZES,
    add_formula_ring,
    add_real_forests,
    formula_curves,
    name_forests,
    parts_axis,
)
from forest_core.data.edits import Edits
from forest_core.lab import measures
from forest_core.lab.budget import BUDGET_SECONDS, cut_rows
from forest_core.lab.common import REPEATS, TREES
from forest_core.lab.experiment import Experiment, draws_for
from forest_core.lab.stage import Stage
from forest_core.lab.study import REDUCED_NOTE, STAND_IN_NOTE, offer_repetitions
from forest_core.lab.variances import BELOW_ZERO, FORMULA, aim_of
from forest_core.lessons.playground.measure import SETS, Plan, RealForests, measure
from forest_core.numbers import number, percent, tex
from forest_core.runtime.progress import paced
from forest_core.theory.error_parts import ErrorParts
from forest_core.theory.measured import Measured
from forest_core.theory.variance import variance_of_average
from forest_core.wording import counted

NEVER_VARY = "These trees predict the same on every training set, and what never varies has no correlation."
EDITS_IGNORED = "The variance is measured on fresh training sets, which do not have your edited points."
_SECONDS_FOR_ANOTHER = 1.0


class Found(NamedTuple):
    """A recipe's measurements, seen at the visitor's number of trees."""

    forest: Experiment
    rho: Measured
    real: RealForests

    @property
    def varies(self) -> bool:
        return not np.isnan(self.rho.value + self.real.shares[1].value)

    @property
    def by_formula(self) -> float:
        return float(variance_of_average(self.rho.value, 1, self.forest.n_trees))

    @property
    def measured_size(self) -> int:
        """The forest's own, if real forests were grown that far."""
        return min(self.forest.n_trees, max(self.real.shares))

    @property
    def parts(self) -> ErrorParts:
        return self.real.parts_at(self.forest.n_trees)

    @property
    def settings(self) -> dict[str, int]:
        return {"features per split, m": self.forest.recipe.max_features, _SIZE: _size_of(self.forest)}


_SIZE = "bootstrap size, % of rows"


def _size_of(forest: Experiment) -> int:
    return round(100 * forest.recipe.draws / forest.data.n_rows)


def plan_for(stage: Stage, forest: Experiment) -> Plan:
    """The page says what the measurement will leave out, before it starts."""
    if forest.source.edits:
        stage.caption(EDITS_IGNORED)
        forest = forest.on(replace(forest.source, edits=Edits()))
    repeats = stage.read(REPEATS)
    plan = Plan.of(forest, BUDGET_SECONDS, repeats)
    if plan.largest.n_trees < forest.n_trees:
        stage.cut(TREES, plan.largest.n_trees, f"variance is measured up to {plan.largest.n_trees}")
    if plan.largest.data.n_rows < forest.data.n_rows:
        cut_rows(stage, plan.largest.data.n_rows)
    reduced = f" {REDUCED_NOTE}" if plan.n_sets < SETS * repeats else ""
    stage.note(
        f"Real forests are measured on {plan.n_sets} fresh training sets, and ρ on as many others.{reduced}",
        about="variance",
    )
    if not forest.source.simulated:
        stage.note(STAND_IN_NOTE, about="sets")
    return plan


def found_by(plan: Plan, n_trees: int) -> Found:
    return Found(plan.largest.but(n_trees=n_trees), *measure(plan, n_trees))


def variance_chart(title: str, own: Found) -> Chart:
    """A ring where the formula puts the forest, and a column of real forests that fall towards the floor."""
    n_trees, size = own.forest.n_trees, own.measured_size
    chart = formula_curves(title, n_trees)
    if not own.varies:
        chart.note("these trees never vary", 0.07, 0.6)
        return replace(chart, alt=NEVER_VARY)
    shares = {each: share for each, share in own.real.shares.items() if each in (*CURVE_SIZES, size)}
    add_real_forests(chart, "real forests", own.rho, shares, own.settings)
    add_formula_ring(chart, own.rho, n_trees, own.settings)
    return replace(chart, alt=f"{chart.alt} {_reading(own).replace('**', '')}")


def _reading(own: Found) -> str:
    n_trees, size = own.forest.n_trees, own.measured_size
    real = "Real forests" if size == n_trees else f"Real forests of {size} trees"
    return (
        f"These trees have **ρ = {own.rho}**. By the formula, a forest of {counted(n_trees, 'tree')} keeps "
        f"**{percent(own.by_formula)}** of one tree's variance. {real} keep **{own.real.shares[size]:%}**."
    )


def show_variance(stage: Stage, forest: Experiment) -> Found:
    repeats, plan = offer_repetitions(stage), plan_for(stage, forest)
    setting, name, recipes = _others(plan.largest)
    plans = [plan, *(Plan.of(each, _SECONDS_FOR_ANOTHER, repeats) for each in recipes)]
    # A forest that has time only for fewer rows would not be a fair comparison.
    fair = [each for each in plans if each.largest.source == plan.largest.source]
    own, *others = (found_by(each, forest.n_trees) for each in paced(fair, "Drawing fresh training sets"))

    chart = variance_chart("Real forests on the formula's curves", own)
    places = {}
    for each in (each for each in (own, *others) if own.varies and each.varies):
        label, share = name.format(each.settings[setting]), each.real.shares[each.measured_size]
        places[f"<b>{label}</b>" if each is own else label] = each.rho.value, share.value
        if each is not own:
            add_real_forests(chart, label, each.rho, {each.measured_size: share}, each.settings)
    name_forests(chart, places)
    stage.show(chart, _price_chart(setting, own, others))
    stage.say(_reading(own) if own.varies else NEVER_VARY)
    share_kept = [rf"= {tex(percent(own.by_formula))} \text{{ of }} \sigma^2"] if own.varies else []
    stage.formula(FORMULA, *share_kept)
    if own.rho.value < 0:
        stage.explain(BELOW_ZERO)
    return own


def _others(forest: Experiment) -> tuple[str, str, list[Experiment]]:
    """The setting, a name with a gap for its value, and the forests. With one feature there is only one m."""
    data, recipe = forest.data, forest.recipe
    if data.n_features > 1:
        values = {*np.geomspace(1, data.n_features, 4).round().astype(int).tolist()} - {recipe.max_features}
        return "features per split, m", "m = {}", [forest.but(max_features=m) for m in sorted(values)]
    draws = {draws_for(data.n_rows, size) for size in (5, 15, 40, 100)} - {recipe.draws}
    return _SIZE, "size {}%", [forest.but(draws=each) for each in sorted(draws)]


def _price_chart(setting: str, own: Found, others: list[Found]) -> Chart:
    source, n_trees = own.forest.source, own.forest.n_trees
    found = sorted([own, *others], key=lambda each: each.settings[setting])
    places, bias_name = [each.settings[setting] for each in found], aim_of(source).bias_name
    bias, variance = (
        [Measured.mean(grid) for grid in grids] for grids in zip(*(f.parts for f in found), strict=True)
    )
    totals = [first.value + second.value for first, second in zip(bias, variance, strict=True)]
    ticks = {place: str(place) for place in places}
    x = Axis(setting, places[0] / 1.12, places[-1] * 1.12, log=True, ticks=ticks, grid=False)
    y = parts_axis(style.steady_top(1.08 * max(totals), 0.3 * measures.yardstick(source).squared_error))
    alt = "; ".join(
        f"at {place}, {bias_name} is {number(first.value)} and the variance {number(second.value)}"
        for place, first, second in zip(places, bias, variance, strict=True)
    )
    chart = Chart(
        f"The error of {counted(n_trees, 'tree')} (dashed: by the formula)", x, y, f"By {setting}: {alt}."
    )
    values, errors = zip(*((each.value, each.standard_error) for each in variance), strict=True)
    chart.theory(places, values, "variance", style.VARIANCE, error=errors)
    values, errors = zip(*((each.value, each.standard_error) for each in bias), strict=True)
    chart.dots(places, values, bias_name, style.BIAS, error=errors, joined=True, shape="square")
    chart.line(places, totals, "their sum", style.FOREST, width=2.6, dash="dash")
    total = sum(grid.mean() for grid in own.parts)
    chart.dots(
        own.settings[setting],
        total,
        "this forest's sum",
        style.FOREST,
        size=16,
        shape="circle-open",
        label=False,
    )
    chart.traces[-1]["marker"]["line"] = {"width": 2.2}
    return chart
