"""The visitor's forest on the variance formula's curves, beside others that differ in one setting."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from forest_core.charts import style
from forest_core.charts.axis import Axis
from forest_core.charts.chart import Chart
from forest_core.charts.variance import (
    CURVE_SIZES,
    add_formula_ring,
    add_key,
    add_real_forests,
    formula_curves,
    name_forests,
    parts_against,
    parts_axis,
)
from forest_core.data.edits import Edits
from forest_core.lab import measures
from forest_core.lab.budget import BUDGET_SECONDS, cut_rows
from forest_core.lab.common import REPEATS, TREES
from forest_core.lab.experiment import Experiment, draws_for
from forest_core.lab.stage import Stage
from forest_core.lab.study import REDUCED_NOTE, STAND_IN_NOTE, offer_repetitions
from forest_core.lab.variances import FORMULA, aim_of, explain_if_below_zero
from forest_core.lessons.playground.measure import SETS, Measurements, Plan, measure
from forest_core.numbers import percent, tex
from forest_core.theory.error_parts import ErrorParts
from forest_core.theory.variance import variance_of_average
from forest_core.wording import counted

NEVER_VARY = "These trees predict the same on every training set, and what never varies has no correlation."
EDITS_IGNORED = "The variance is measured on fresh training sets, which do not have your edited points."
_SECONDS_FOR_ANOTHER = 1.0
_M, _SIZE = "features per split, m", "bootstrap size, % of rows"
_NAMES = {_M: "m = {}", _SIZE: "size {}%"}


class Found(NamedTuple):
    """A recipe's measurements, seen at the visitor's number of trees."""

    forest: Experiment
    real: Measurements

    @property
    def by_formula(self) -> float:
        return float(variance_of_average(self.real.rho.value, 1, self.forest.n_trees))

    @property
    def measured_size(self) -> int:
        """The forest's own, if real forests were grown that far."""
        return min(self.forest.n_trees, max(self.real.shares))

    @property
    def parts(self) -> ErrorParts:
        return self.real.parts_at(self.forest.n_trees)


def _settings(forest: Experiment) -> dict[str, int]:
    return {_M: forest.recipe.max_features, _SIZE: round(100 * forest.recipe.draws / forest.data.n_rows)}


def plan_for(stage: Stage, forest: Experiment) -> Plan:
    """The page says what the measurement will leave out, before it starts."""
    if forest.source.edits:
        stage.caption(EDITS_IGNORED)
        forest = forest.on(replace(forest.source, edits=Edits()))
    repeats = stage.read(REPEATS)
    plan = Plan.of(forest, BUDGET_SECONDS, repeats)
    # The slider has room for one remark, and a cut of the forest itself matters more.
    if plan.largest.n_trees < forest.n_trees and TREES.key not in stage.scene.cuts:
        stage.cut(TREES, plan.largest.n_trees, f"variance measured to B = {plan.largest.n_trees}")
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


def found_by(plans: Sequence[Plan], n_trees: int) -> list[Found]:
    return list(map(Found, (plan.largest.but(n_trees=n_trees) for plan in plans), measure(plans, n_trees)))


def variance_chart(title: str, own: Found, others: Sequence[Found] = (), setting: str = _M) -> Chart:
    """A ring where the formula puts the forest, and a column of real forests that fall towards the floor.

    The `others` differ from it in one setting, and get a dot each.
    """
    forest, real = own
    chart = formula_curves(title, forest.n_trees)
    if not real.varies:
        add_key(chart, "these trees never vary")
        return replace(chart, alt=NEVER_VARY)
    shares = {size: share for size, share in real.shares.items() if size in (*CURVE_SIZES, own.measured_size)}
    add_real_forests(chart, "real forests", real.rho, shares, _settings(forest))
    add_key(chart, f"dots: measured, B = 1 to {max(shares)}", style.VARIANCE)
    add_formula_ring(chart, real.rho, forest.n_trees, _settings(forest))
    places = {f"<b>{percent(own.by_formula)}</b>": (real.rho.value, own.by_formula)}
    for each in others:
        if not each.real.varies:
            continue
        rho, size, settings = each.real.rho, each.measured_size, _settings(each.forest)
        name, share = _NAMES[setting].format(settings[setting]), each.real.shares[size]
        add_real_forests(chart, name, rho, {size: share}, settings)
        places[name] = rho.value, share.value
    name_forests(chart, places)
    return replace(chart, alt=f"{chart.alt} {_reading(own).replace('**', '')}")


def _reading(own: Found) -> str:
    n_trees, size = own.forest.n_trees, own.measured_size
    grown = "Real forests" if size == n_trees else f"Real forests of {size} trees"
    return (
        f"These trees have **ρ = {own.real.rho}**. By the formula, a forest of {counted(n_trees, 'tree')} "
        f"keeps **{percent(own.by_formula)}** of one tree's variance. "
        f"{grown} keep **{own.real.shares[size]:%}**."
    )


def show_variance(stage: Stage, forest: Experiment) -> Iterator[Found]:
    """Yields the visitor's forest twice: alone on the charts, and then among the others."""
    repeats, plan = offer_repetitions(stage), plan_for(stage, forest)
    setting, recipes = _others(plan.largest)
    plans = [Plan.of(each, _SECONDS_FOR_ANOTHER, repeats) for each in recipes]
    # A forest that has time only for fewer rows would not be a fair comparison.
    fair = [each for each in plans if each.largest.source == plan.largest.source]
    places = sorted(_settings(each.largest)[setting] for each in (plan, *fair))
    ticks = {place: str(place) for place in places}
    x = Axis(setting, places[0] / 1.12, places[-1] * 1.12, log=True, ticks=ticks, grid=False)

    if any(each.largest.n_trees < min(plan.largest.n_trees, forest.n_trees) for each in fair):
        stage.note("A slower forest is measured with fewer trees, so its dot is on a higher curve.")
    stage.note(
        "The shares are of one tree's variance, σ², which differs from forest to forest.", about="shares"
    )

    (own,) = found_by([plan], forest.n_trees)
    stage.say(_reading(own) if own.real.varies else NEVER_VARY)
    share_kept = [rf"= {tex(percent(own.by_formula))} \text{{ of }} \sigma^2"] if own.real.varies else []
    stage.formula(FORMULA, *share_kept)
    explain_if_below_zero(stage, own.real.rho.value)
    for measured in ([], fair):
        others = found_by(measured, forest.n_trees)
        curves = variance_chart("Real forests on the formula's curves", own, others, setting)
        stage.show(curves, _price_chart(x, own, others))
        yield own


def _others(forest: Experiment) -> tuple[str, list[Experiment]]:
    """The setting that they differ in, and the forests. With one feature there is only one m."""
    data, recipe = forest.data, forest.recipe
    if data.n_features > 1:
        values = {*np.geomspace(1, data.n_features, 4).round().astype(int).tolist()} - {recipe.max_features}
        return _M, [forest.but(max_features=m) for m in sorted(values)]
    draws = {draws_for(data.n_rows, size) for size in (5, 15, 40, 100)} - {recipe.draws}
    return _SIZE, [forest.but(draws=each) for each in sorted(draws)]


def _price_chart(x: Axis, own: Found, others: list[Found]) -> Chart:
    source, aim = own.forest.source, aim_of(own.forest.source)
    by_place = {_settings(each.forest)[x.title]: each.parts for each in (own, *others)}
    places = sorted(by_place)
    parts = [by_place[place] for place in places]
    totals = [(each.bias_squared + each.variance).mean() for each in parts]
    y = parts_axis(style.steady_top(1.08 * max(totals), 0.3 * measures.yardstick(source).squared_error))
    if aim.noise is not None:
        y = replace(y, title="squared error, without the noise")
    title = f"Bias² and variance at B = {own.forest.n_trees} (dashed: formula)"
    chart = parts_against(title, x, y, np.array(places), parts, aim, by_formula=True)
    chart.line(places, totals, "their sum", style.FOREST, width=2.6, dash="dash")
    place = _settings(own.forest)[x.title]
    total = totals[places.index(place)]
    chart.dots(place, total, "this forest's sum", style.FOREST, size=16, shape="circle-open", label=False)
    return chart
