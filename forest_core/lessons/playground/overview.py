"""The four headline charts of one forest. Each leads to its own tab."""

from collections.abc import Iterator
from dataclasses import replace

from forest_core.charts.ambiguity import identity_chart, printed
from forest_core.charts.chart import Chart
from forest_core.charts.variance import add_key, formula_curves
from forest_core.lab import measures
from forest_core.lab.experiment import Experiment
from forest_core.lab.stage import Stage
from forest_core.lab.variances import explain_if_below_zero
from forest_core.lab.views.ambiguity import explain_brier, squared_error_axis
from forest_core.lab.views.boundary import predictions_chart
from forest_core.lab.views.out_of_bag import shares_left_out
from forest_core.lessons.playground.variance import found_by, plan_for, variance_chart
from forest_core.numbers import number, percent, score
from forest_core.wording import counted

TALL, SHORT = 440, 180
VARIANCE_TITLE = "Variance against correlation"


def show_overview(stage: Stage, forest: Experiment, axes: tuple[int, int] | None) -> Iterator[None]:
    """Yields with the three quick charts on the stage, and again once the slow one has its forests."""
    shares, left_out = shares_left_out(forest)
    curve = measures.held_out_ambiguity(forest)
    y = squared_error_axis(forest, 1.2 * curve.final.mean_member_error)
    terms = identity_chart(curve.final, replace(y, title="squared error", grid=False), "Ambiguity: E = Ē − A")
    left_out = replace(
        left_out,
        title=f"Out of bag: {percent(shares.mean())} of the rows",
        x=replace(left_out.x, grid=False),
        y=replace(left_out.y, grid=False),
    )
    quick = (
        _tile(predictions_chart(stage, forest, axes, _predictions_title(forest)), "boundary", TALL),
        _tile(left_out, "out_of_bag", SHORT),
        _tile(terms, "ambiguity", SHORT),
    )
    plan = plan_for(stage, forest)
    explain_brier(stage, forest)
    members, _, ensemble = printed(curve.final)
    opening = (
        f"The average tree has **{percent(shares.mean())}** of the rows out of bag and a squared error of "
        f"**{members}**; a forest of {counted(forest.n_trees, 'tree')} has **{ensemble}**"
    )
    waiting = formula_curves(VARIANCE_TITLE, forest.n_trees)
    add_key(waiting, "measuring real forests…")
    stage.show(*quick, _tile(waiting, "variance", TALL))
    stage.say(f"{opening}.")
    yield

    (own,) = found_by([plan], forest.n_trees)
    rho = f": ρ = {number(own.real.rho.value, 2)}" if own.real.varies else ""
    stage.show(*quick, _tile(variance_chart(VARIANCE_TITLE + rho, own), "variance", TALL))
    kept = f", and in theory **{percent(own.by_formula)}** of a tree's variance" * own.real.varies
    stage.say(f"{opening}{kept}.")
    explain_if_below_zero(stage, own.real.rho.value)
    yield


def _predictions_title(forest: Experiment) -> str:
    data = forest.data
    error = score(measures.held_out_error(forest).value, data.n_classes)
    name = "What it reads" if data.is_digits else "Decision boundary" if data.n_classes else "Predictions"
    return f"{name}: test error {error}"


def _tile(chart: Chart, view: str, height: int) -> Chart:
    return replace(chart, leads_to=f"playground/{view}", height=height)
