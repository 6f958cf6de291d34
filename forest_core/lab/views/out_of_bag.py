"""The share of the rows that is out of bag, and the error on them."""

import dataclasses

import numpy as np

from forest_core.arrays import Floats
from forest_core.charts.axis import Axis, error_axis
from forest_core.charts.chart import Chart
from forest_core.charts.out_of_bag import errors_chart, shares_chart
from forest_core.charts.style import steady_top
from forest_core.lab import measures
from forest_core.lab.experiment import Experiment
from forest_core.lab.stage import Stage
from forest_core.numbers import percent, score, tex
from forest_core.theory.out_of_bag import expected_share, measured_shares
from forest_core.wording import counted

NO_ROW_LEFT_OUT = "Every tree drew every row, so no row is out of bag and there is no out-of-bag error."


def show_out_of_bag(stage: Stage, experiment: Experiment) -> None:
    shares, chart = shares_left_out(experiment)
    stage.show(chart, three_errors(experiment))
    stage.say(
        f"The average tree leaves out **{percent(shares.mean())}** of the rows. {errors_sentence(experiment)}"
    )
    stage.formula(*missing_formula(*experiment.bag_size, replace=experiment.recipe.replace))
    if experiment.train.groups is not None:
        stage.note("Rows that belong together are drawn as one group, so n is the number of groups.")


def shares_left_out(experiment: Experiment) -> tuple[Floats, Chart]:
    """Each tree's share, and their chart."""
    recipe = experiment.recipe
    shares = np.concatenate([measured_shares(trees.inbag_counts) for trees in experiment.blocks()])
    expected = float(expected_share(*experiment.bag_size, replace=recipe.replace))
    return shares, shares_chart(shares, expected, replace=recipe.replace)


def three_errors(experiment: Experiment, *, headroom: float = 2) -> Chart:
    """Out-of-bag, test and training error as trees are added."""
    curves = {
        "out_of_bag": measures.out_of_bag_curve(experiment).errors,
        "test": measures.held_out_curve(experiment).errors,
        "training": measures.training_curve(experiment).errors,
    }
    alt = errors_sentence(experiment).replace("**", "")
    return errors_chart(room_for(experiment, np.nanmax(list(curves.values())), headroom), **curves, alt=alt)


def room_for(experiment: Experiment, largest: float, headroom: float = 2) -> Axis:
    """An axis for errors up to `largest`. It holds still below `headroom` times a typical tree's error."""
    yardstick = measures.yardstick(dataclasses.replace(experiment.source, twist=None)).error
    return error_axis(steady_top(largest, headroom * yardstick), experiment.data.n_classes)


def errors_sentence(experiment: Experiment) -> str:
    data, out_of_bag = experiment.data, measures.out_of_bag_curve(experiment)
    test = score(measures.held_out_curve(experiment).final, data.n_classes)
    if np.isnan(out_of_bag.final):
        return f"{NO_ROW_LEFT_OUT} The test error is **{test}**."
    sentence = (
        f"The out-of-bag error is **{score(out_of_bag.final, data.n_classes)}** "
        f"and the test error is **{test}**."
    )
    if unjudged := data.n_rows - len(out_of_bag.losses):
        sentence += f" The first skips {counted(unjudged, 'row')} that no tree left out."
    return sentence


def missing_formula(n: int, k: int, *, replace: bool) -> list[str]:
    """The chance that k draws from n rows miss a given one."""
    share = tex(percent(float(expected_share(n, k, replace=replace))))
    if not replace:
        return [rf"1 - \frac{{k}}{{n}} = 1 - \frac{{{k}}}{{{n}}} = {share}"]
    power, limit = ("n", "1/e") if k == n else ("k", "e^{-k/n}")
    return [
        rf"\Big(1 - \frac{{1}}{{n}}\Big)^{power} = \Big(1 - \frac{{1}}{{{n}}}\Big)^{{{k}}} = {share}",
        rf"\quad \text{{For large }} n \text{{, it nears }} {limit} = {tex(percent(np.exp(-k / n)))}",
    ]
