"""What the features per split and the bootstrap size do to a forest."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from forest_core.arrays import Floats, Ints
from forest_core.charts import style
from forest_core.charts.axis import Axis
from forest_core.charts.chart import Chart, Series
from forest_core.charts.digits import shares_chart
from forest_core.charts.pointer import Targets
from forest_core.data.dataset import Dataset
from forest_core.lessons.random_forest.measure import Setting, feature_counts, usual_feature_counts
from forest_core.numbers import decimals, number, percent
from forest_core.theory.measured import Measured

MOST_BARS = 12
_PANEL = 0.7
"""The share of each panel's height that its curve may use. The rest holds its name."""


def openings_chart(
    title: str, counts: Ints, n_trees: int, colour: str, data: Dataset, ranking: Ints
) -> Chart:
    """How many trees open with each feature. Of many features, those low in `ranking` share one bar."""
    names = [style.plain(name, 20, data.feature_names) for name in data.feature_names]
    alt = (
        f"{'A grid of pixels' if data.is_digits else 'A bar for each feature'}, with the trees that open "
        f"there. They are spread over {np.count_nonzero(counts)} of the {len(names)} features. The most "
        f"are at {names[counts.argmax()]}, with {counts.max()}."
    )
    if data.is_digits:
        labels = [str(count or "") for count in counts]
        return shares_chart(counts.astype(float), labels, colour, top=n_trees / 2, title=title, alt=alt)
    shown = (
        np.argsort(-ranking, stable=True)[: MOST_BARS - 1] if len(names) > MOST_BARS else range(len(names))
    )
    labels, lengths = [names[feature] for feature in shown], [counts[feature] for feature in shown]
    if len(shown) < len(names):
        labels.append(f"the other {len(names) - len(shown)}")
        lengths.append(counts.sum() - sum(lengths))
    x = Axis("trees that open with it", 0, 1.14 * n_trees, ticks={0: "0", n_trees: str(n_trees)})
    chart = Chart(title, x, Axis("", len(labels) - 0.4, -0.6, ticks=dict(enumerate(labels)), grid=False), alt)
    words = {"text": [str(length or "") for length in lengths], "textposition": "outside"}
    chart.bars(np.arange(len(labels)), lengths, title, colour, sideways=True, hoverinfo="skip", **words)
    return chart


def features_axis(p: int) -> Axis:
    """The rules of thumb and bagging are named under their values of m."""
    named = [*usual_feature_counts(p).items(), ("bagging", p)]
    ticks = {
        m: "<br>".join([str(m), *(name for name, place in named if place == m)]) for m in feature_counts(p)
    }
    return Axis("features per split, m", p**-0.06, p**1.1, log=True, ticks=ticks, grid=False)


class Curve(NamedTuple):
    name: str
    points: Mapping[int, Measured]
    colour: str
    usual: float
    """The top of its axis, unless it outgrows that."""
    percent: bool = False
    level: tuple[str, float] | None = None
    """A named value to compare it with."""

    @property
    def values(self) -> Floats:
        return np.array([point.value for point in self.points.values()])

    @property
    def errors(self) -> Floats:
        return np.array([point.standard_error for point in self.points.values()])

    @property
    def top(self) -> float:
        largest = np.nan_to_num([*self.values, self.level[1] if self.level else 0]).max()
        return float(f"{style.steady_top(1.1 * largest, self.usual):.2g}")


def panels_chart(title: str, x: Axis, curves: Sequence[Curve], chosen: int) -> Chart:
    """Curves on one x axis, from the top down, each with its own scale."""
    ticks: dict[float, str] = {}
    y = Axis("", -0.08, len(curves) - 0.1, ticks=ticks)
    chart = Chart(title, x, y, f"Lines one above another, each on a scale of its own. Yours is at {chosen}.")
    for row, curve in enumerate(reversed(curves)):
        ticks |= {row: "0", row + _PANEL: percent(curve.top, 0) if curve.percent else number(curve.top, 2)}
        _draw(chart, curve, chosen, base=row, scale=_PANEL / curve.top)
        chart.note(curve.name, x.low, row + _PANEL, curve.colour, xanchor="left", yanchor="bottom")
    # The heights on the shared axis mean nothing, and these are each curve's own values.
    chart.series = [each._replace(y=None, value=each.y) for each in chart.series]
    return chart


def curves_chart(
    title: str, x: Axis, y_title: str, curves: Sequence[Curve], chosen: int, beside: Sequence[Curve] = ()
) -> Chart:
    """One curve, or rivals on one scale. The curves `beside` it, in another chart, share that scale."""
    top = max(curve.top for curve in [*curves, *beside])
    y = Axis(y_title, -0.03 * top, top, percent=curves[0].percent)
    chart = Chart(title, x, y, f"Lines join the measurements. Yours is at {chosen}.")
    for curve, shape in zip(curves, ("circle", "square"), strict=False):
        _draw(chart, curve, chosen, shape=shape)
    if len(curves) > 1:  # They meet at their ends, which leaves no room for labels there.
        chart.legend = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"}
    chart.room_above = 1.4 if len(curves) > 1 or beside else 0
    return chart


def _draw(
    chart: Chart, curve: Curve, chosen: int, *, base: float = 0, scale: float = 1, shape: str = "circle"
) -> None:
    places, heights = list(curve.points), base + scale * curve.values
    if curve.level:
        name, height = curve.level[0], base + scale * curve.level[1]
        line = {"color": style.INK, "width": 1.2, "dash": "dot"}
        chart.add(x=[chart.x.low, chart.x.high], y=[height] * 2, mode="lines", line=line, hoverinfo="skip")
        chart.note(name, np.sqrt(chart.x.low * chart.x.high), height, yanchor="bottom", yshift=4)
        chart.series.append(Series(name, places, curve.level[1], kind="line"))
    bars = scale * curve.errors
    chart.dots(places, heights, curve.name, curve.colour, error=bars, shape=shape, joined=True, label=False)
    spelling = ".1%" if curve.percent else ".3~g"
    chart.traces[-1] |= {"customdata": curve.values, "hovertemplate": f"%{{x}}: %{{customdata:{spelling}}}"}
    chart.series[-1] = Series(curve.name, places, curve.values, standard_error=curve.errors, kind="line")
    if chosen in places:
        ring = {"symbol": "circle-open", "size": 18, "color": style.INK, "line": {"width": 2}}
        here = {"x": [chosen], "y": [heights[places.index(chosen)]]}
        chart.add(**here, mode="markers", marker=ring, hoverinfo="skip", cliponaxis=False, showlegend=False)


def settings_map(title: str, values: Mapping[Setting, float], colour: str, chosen: Setting) -> Chart:
    """A cell for each pair of settings. The deeper its colour, the lower its value."""
    counts, sizes = (sorted({setting[field] for setting in values}) for field in (0, 1))
    cells = [Setting(m, size) for size in sizes for m in counts]
    grid = np.reshape([values[cell] for cell in cells], (len(sizes), len(counts)))
    best, worst = (end(values, key=values.__getitem__) for end in (min, max))
    x = _cells("features per split, m", [str(m) for m in counts])
    y = _cells("bootstrap size", [f"{size}%" for size in sizes])
    alt = (
        f"A grid of numbers. The lowest is {number(grid.min())}, at m = {best[0]} and a bootstrap size of "
        f"{best[1]}%. The highest is {number(grid.max())}, at m = {worst[0]} and {worst[1]}%."
    )
    chart = Chart(title, x, y, alt)
    # The square root spends the shades on the low values, where the choice is made.
    height = np.sqrt((grid - grid.min()) / (np.ptp(grid) or 1))
    shades = [[0, style.pale(colour, 0.7)], [1, style.pale(colour, 0.04)]]
    chart.add(type="heatmap", z=height, colorscale=shades, showscale=False, xgap=2, ygap=2, hoverinfo="skip")
    rows, columns = np.indices(grid.shape).reshape(2, -1)
    places = decimals(np.abs(grid).max())
    words = [f"{values[cell]:z,.{places}f}".replace("-", "−") for cell in cells]
    words[cells.index(best)] = f"<b>★<br>{words[cells.index(best)]}</b>"
    font = {"color": style.INK, "size": style.FONT_SIZE - 2}
    chart.add(x=columns, y=rows, text=words, mode="text", textfont=font, hoverinfo="skip")
    across, up = (np.interp(chosen[i], ends, range(len(ends))) for i, ends in enumerate((counts, sizes)))
    around = 0.48 * np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]])
    outline = {"color": style.INK, "width": 2.5}
    chart.add(x=across + around[0], y=up + around[1], mode="lines", line=outline, hoverinfo="skip")
    max_features, bootstrap_size, _ = zip(*cells, strict=True)
    chart.series.append(Series(title, max_features, bootstrap_size, grid.ravel()))
    chart.pointer = Targets(columns, rows, {"max_features": max_features, "bootstrap_size": bootstrap_size})
    return chart


def _cells(title: str, names: Sequence[str]) -> Axis:
    return Axis(title, -0.55, len(names) - 0.45, ticks=dict(enumerate(names)), grid=False)


def correlation_curve(points: Mapping[int, Measured]) -> Curve:
    return Curve("ρ, how alike two trees are", points, style.CORRELATION, 0.08)
