"""What `diagnose` found, as a short table and as the app's own charts."""

import json
import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from forest_core.arrays import Flags, Floats
from forest_core.charts import style
from forest_core.charts.ambiguity import ambiguity_chart, identity_chart, printed
from forest_core.charts.axis import TREES_AXIS, Axis, error_axis
from forest_core.charts.chart import Chart
from forest_core.charts.out_of_bag import errors_chart
from forest_core.charts.variance import add_formula_ring, formula_curves
from forest_core.charts.votes import account_chart, printed_account
from forest_core.numbers import number
from forest_core.theory.ambiguity import AmbiguityDecomposition, ambiguity_curve
from forest_core.theory.measured import Measured
from forest_core.theory.out_of_bag import error_curve
from forest_core.theory.variance import VarianceDecomposition
from forest_core.theory.votes import VoteAccount

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


@dataclass(frozen=True)
class OutOfBag:
    """Error rates, or mean squared errors."""

    error: float
    test_error: float
    standard_error: float
    test_standard_error: float


class Predictions(NamedTuple):
    members: Floats
    y: NDArray
    jury: Flags | None = None


@dataclass(frozen=True, repr=False, eq=False)
class Diagnosis:
    title: str
    ambiguity: AmbiguityDecomposition
    variance: VarianceDecomposition
    votes: VoteAccount | None
    out_of_bag: OutOfBag | None
    notes: list[str]
    _test_error: Measured
    _test: Predictions
    _training: Predictions | None

    def __repr__(self) -> str:
        lines = self._lines()
        width = max(map(len, lines))
        table = [f"{name:<{width}}  {figures}" for name, figures in lines.items()]
        # Any console can print this, even through a pipe on Windows.
        return "\n".join([self.title, "", *table, "", *self.notes]).replace("−", "-").replace("≈", "~")

    def _lines(self) -> dict[str, str]:
        kind, unit = ("Error rate", "%") if self.votes else ("Mean squared error", "")
        errors = f"{self._test_error:{unit}} on the test rows"
        if self.out_of_bag:
            errors += f", {Measured(self.out_of_bag.error, self.out_of_bag.standard_error):{unit}} out of bag"
        members, ambiguity, ensemble = printed(self.ambiguity)
        sizes = [1, len(self._test.members), np.inf]
        one, together, floor = map(number, self.variance.ensemble_variance(sizes))
        lines = {kind: errors}
        if self.votes:
            member, outvoted, overruled, vote = printed_account(self.votes)
            lines["Votes"] = f"{member} a member {outvoted} outvoted {overruled} overruled {vote} the vote"
        return lines | {
            "Ambiguity": f"{members} a member - {ambiguity} ambiguity = {ensemble} the ensemble",
            "Correlation": f"rho = {self._rho}" if self._rho else "none, as the members never vary",
            "Variance": f"{one} a member, {together} the ensemble, {floor} the floor",
        }

    @property
    def _rho(self) -> Measured | None:
        return self.variance.measured(lambda parts: parts.rho) if self.variance.tree_variance else None

    def figures(self) -> dict[str, "Figure"]:
        """Plotly figures, by name. A part that does not apply has none."""
        return {name: _as_figure(chart, len(self._test.members)) for name, chart in self._charts().items()}

    def _charts(self) -> dict[str, Chart]:
        members, y, _ = self._test
        curve = ambiguity_curve([members], y)
        top = style.steady_top(curve.mean_member_error.max(), 0)
        squared = Axis("Brier score" if self.votes else "mean squared error", 0, top)
        charts = {
            "ambiguity": identity_chart(self.ambiguity, squared),
            "ambiguity_by_members": ambiguity_chart(curve, squared),
        }
        if self.votes:
            charts["votes"] = account_chart(self.votes)
        if self._training:
            seen, answers, jury = self._training
            curves = {
                "out_of_bag": error_curve([(seen, jury)], answers).errors,
                "test": error_curve([(members, None)], y).errors,
                "training": error_curve([(seen, None)], answers).errors,
            }
            axis = error_axis(style.steady_top(float(np.nanmax([*curves.values()])), 0), bool(self.votes))
            charts["out_of_bag"] = errors_chart(axis, **curves, alt="")
        if rho := self._rho:
            charts["variance"] = formula_curves(f"Variance against correlation: ρ = {rho}", len(members))
            add_formula_ring(charts["variance"], rho, len(members), {})
        return charts


def _as_figure(chart: Chart, n_members: int) -> "Figure":
    from plotly.graph_objects import Figure
    from plotly.io.json import to_json_plotly

    if chart.x is TREES_AXIS:  # It has no slider to hold still for.
        chart.x = replace(chart.x, high=1.1 * n_members, ticks=None)
    text = to_json_plotly({"data": chart.traces, "layout": chart.layout_for()})
    figure = Figure(json.loads(re.sub("|".join(style.ON_WHITE), lambda code: style.ON_WHITE[code[0]], text)))
    return figure.update_layout(template="plotly_white", width=720, title={"yanchor": "top", "x": 0.01})
