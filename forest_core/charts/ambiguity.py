"""E = Ē − A, as bars and tree by tree."""

import numpy as np

from forest_core.charts import style
from forest_core.charts.axis import TREES_AXIS, Axis
from forest_core.charts.chart import Chart
from forest_core.numbers import difference
from forest_core.theory.ambiguity import AmbiguityCurve, AmbiguityDecomposition


def printed(terms: AmbiguityDecomposition) -> tuple[str, str, str]:
    """Ē, A and E, in as many digits as make the subtraction right. Rounding never takes one below zero."""
    return difference(terms.mean_member_error, float(np.clip(terms.ambiguity, 0, terms.mean_member_error)))


def identity_chart(
    terms: AmbiguityDecomposition, y: Axis, title: str = "The three terms, on the test rows"
) -> Chart:
    """A hangs from the top of Ē, and reaches down to exactly the top of E."""
    members, ambiguity, ensemble = printed(terms)
    names = {0.0: "Ē<br>average tree", 1.0: "− A<br>ambiguity", 2.0: "= E<br>forest"}
    alt = (
        f"Three bars. The average tree's error is {members}. The ambiguity, {ambiguity}, hangs from its top, "
        f"and reaches down to just the height of the forest's error, {ensemble}."
    )
    chart = Chart(title, Axis("", -0.6, 2.6, ticks=names, grid=False), y, alt)
    lowered = terms.mean_member_error - terms.ambiguity
    chart.bars([0], [terms.mean_member_error], "Ē", style.TREE, width=0.7)
    chart.bars([1], [terms.ambiguity], "A", style.AMBIGUITY, width=0.7, base=lowered)
    chart.bars([2], [terms.ensemble_error], "E", style.FOREST, width=0.7)
    tops = terms.mean_member_error, terms.mean_member_error, terms.ensemble_error
    for place, (top, text) in enumerate(zip(tops, (members, ambiguity, ensemble), strict=True)):
        chart.note(text, place, top, yanchor="bottom")
    joins = {"x": [0.35, 0.65, None, 1.35, 1.65], "y": [tops[0], tops[0], None, lowered, lowered]}
    chart.add(**joins, mode="lines", line={"color": style.INK, "width": 1, "dash": "dot"}, hoverinfo="skip")
    return chart


def ambiguity_chart(curve: AmbiguityCurve, y: Axis) -> Chart:
    alt = "Three lines. At every number of trees, E is below Ē by exactly the height of A."
    chart = Chart("The shaded gap is as tall as A", TREES_AXIS, y, alt)
    trees = np.arange(1, len(curve.ambiguity) + 1)
    chart.band(trees, curve.ensemble_error, curve.mean_member_error, style.AMBIGUITY)
    chart.band(trees, 0, curve.ambiguity, style.AMBIGUITY)
    chart.line(trees, curve.mean_member_error, "Ē, average tree", style.TREE)
    chart.line(trees, curve.ambiguity, "A, ambiguity", style.AMBIGUITY)
    chart.ensemble(trees, curve.ensemble_error, "E, forest")
    return chart
