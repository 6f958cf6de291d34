"""The pictures of the steps that go deeper."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple

import numpy as np

from forest_core.arrays import Floats
from forest_core.charts import digits, style
from forest_core.charts.axis import Axis
from forest_core.charts.chart import Chart, Series
from forest_core.charts.describing import ends_of
from forest_core.charts.maps import feature_axis
from forest_core.charts.pointer import Targets
from forest_core.lab.experiment import Experiment
from forest_core.lab.views.ambiguity import squared_error_axis
from forest_core.lessons.ambiguity import measure
from forest_core.lessons.ambiguity.controls import TREE_WEIGHTS
from forest_core.numbers import number
from forest_core.theory.ambiguity import majority_error
from forest_core.theory.disagreement import mean_vote_error
from forest_core.theory.measured import Measured

_STEPS = 20
WEIGHTINGS = (
    np.array([(a, b, _STEPS - a - b) for a in range(_STEPS + 1) for b in range(_STEPS + 1 - a)]) / _STEPS
)
_CORNERS = np.array([[0.0, 0.0], [1.0, 0.0], [0.5, 0.75**0.5]])
_MARKS = {
    "yours": ("circle-open", style.INK),
    "equal": ("square-open", style.INK),
    "tuned": ("star", style.VARIANCE),
}


def disagreement_chart(experiment: Experiment, points: Floats, at_points: Floats) -> Chart:
    """Where the trees disagree: which digits, where along the one feature, or where on the map."""
    data, title = experiment.data, "Where the trees disagree"
    alt = f"Among these rows, the ambiguity runs from {number(at_points.min())} to {number(at_points.max())}."
    if data.is_digits:
        ranks = np.unique(np.linspace(0, len(points) - 1, 24).astype(int))
        shown = np.argsort(-at_points, stable=True)[ranks]
        captions, title = [f"{each:.2f}" for each in at_points[shown]], "From the largest A to the smallest"
        details = digits.identified(data.test, shown) | {"ambiguity, A": at_points[shown]}
        colours = [style.AMBIGUITY] * len(shown)
        return digits.gallery(points[shown], captions, colours, details=details, title=title, alt=alt)
    across, up = (0, 0) if data.n_features == 1 else data.axes
    if data.n_features == 1:
        xs, along = measure.ambiguity_on_line(experiment)
        y = Axis("ambiguity, A", 0, 1.05 * squared_error_axis(experiment, along.max(), usual=1).high)
        chart, heights = Chart(title, feature_axis(data, 0), y, alt), at_points
        chart.band(xs, 0, along, style.AMBIGUITY)
        chart.line(xs, along, "A", style.AMBIGUITY, width=1.2, label=False)
    else:
        chart, heights = Chart(title, feature_axis(data, across), feature_axis(data, up), alt), points[:, up]
        _shade(chart, experiment)
    chart.dots(points[:, across], heights, "row with no label", style.INK, size=4.5, opacity=0.7, label=False)
    return chart


def _shade(chart: Chart, experiment: Experiment) -> None:
    (plane, ambiguity), n_classes = measure.ambiguity_on_plane(experiment), experiment.data.n_classes
    # With classes, A is greatest when the trees split evenly among them.
    top = 1 - 1 / n_classes if n_classes else squared_error_axis(experiment, ambiguity.max(), usual=1).high
    ticks = {"tickvals": [0, 255], "ticktext": ["0", number(top, 2)], "title": {"text": "A"}}
    chart.alt += f" The map is shaded by ambiguity. {ends_of(ambiguity)}"
    chart.room_beside = 4
    chart.add(
        type="heatmap",
        **{"x": plane.xs, "y": plane.ys, "zmin": 0, "zmax": 255, "zsmooth": "fast"},
        z=np.rint(255 * np.minimum(ambiguity / top, 1)).astype(np.uint8),
        colorscale=[[0, style.pale(style.AMBIGUITY, 0.02)], [1, style.pale(style.AMBIGUITY, 0.9)]],
        colorbar={"thickness": 10, "outlinewidth": 0, "xpad": 4, "ypad": 0, **ticks},
        hoverinfo="skip",
    )
    chart.series.append(Series("A", plane.xs, plane.ys[:, None], ambiguity))


def triangle_chart(errors: Floats, marked: Mapping[str, Floats]) -> Chart:
    """errors has one value for each of WEIGHTINGS."""
    best = ", ".join(f"{weight:.0%}" for weight in WEIGHTINGS[errors.argmin()])
    alt = (
        "A triangle of dots, one for each way to weight three trees, with a tree alone at each corner. The "
        f"error runs from {number(errors.max())} down to {number(errors.min())}, near weights of {best}."
    )
    x, y = Axis("", -0.1, 1.1, ticks={}, grid=False), Axis("", -0.11, 0.97, ticks={}, grid=False)
    chart = Chart("The larger the dot, the lower the error", x, y, alt, square=True)
    # Ranks spread the sizes evenly, so the bottom of a shallow valley still shows.
    merit = 1 - np.searchsorted(np.sort(errors.round(12)), errors.round(12)) / len(errors)
    across, up = (WEIGHTINGS @ _CORNERS).T
    shades = [[0, style.pale(style.TREE, 0.6)], [0.6, style.pale(style.FOREST, 0.45)], [1, style.FOREST]]
    dots = {"size": 3 + 10 * merit**2, "color": merit, "colorscale": shades, "line": {"width": 0}}
    hover = {"customdata": errors, "hovertemplate": "E = %{customdata:.4~g}<extra></extra>"}
    chart.add(x=across, y=up, mode="markers", marker=dots, **hover)
    columns = {f"weight {member + 1}": column for member, column in enumerate(WEIGHTINGS.T)}
    chart.series.append(Series("error", value=errors, details=columns))
    per_cent = np.rint(100 * WEIGHTINGS.T).astype(int)
    chart.pointer = Targets(across, up, {each.key: per_cent[tree] for tree, each in enumerate(TREE_WEIGHTS)})
    for tree, (across, up) in enumerate(_CORNERS):
        chart.note(f"tree {tree + 1}", across, up, yshift=20 if up else -20)
    for place, (name, weights) in enumerate(marked.items()):
        shape, colour = _MARKS[name]
        marker = {"symbol": shape, "color": colour, "size": 18, "line": {"width": 2, "color": style.PAPER}}
        # The second mark of each pair is its key.
        across, up = np.array([weights @ _CORNERS, [-0.03, 0.86 - 0.1 * place]]).T
        chart.add(x=across, y=up, mode="markers", marker=marker, name=name, hoverinfo="skip")
        chart.note(name, across[1], up[1], xanchor="left", xshift=13)
    return chart


def sweep_charts(yours: Experiment, by_size: Sequence[Experiment], by_m: Sequence[Experiment]) -> list[Chart]:
    """The three terms against the bootstrap size, and against m if there is more than one feature."""
    data, recipe = yours.data, yours.recipe
    largest = max(measure.pointwise(each).average_tree.mean() for each in [*by_size, *by_m])
    y = squared_error_axis(yours, 1.03 * largest, usual=3)
    sizes = {each.recipe.draws / data.n_rows: each for each in by_size}
    ticks = {size / 100: f"{size}%" for size in measure.BOOTSTRAP_SIZES}
    x = Axis("bootstrap size", 0.85 * min(*sizes, 0.03), 3.3, log=True, percent=True, ticks=ticks)
    charts = [_sweep("Fewer rows, to the left", x, y, sizes, recipe.draws / data.n_rows)]
    if data.n_features > 1:
        features = {float(each.recipe.max_features): each for each in by_m}
        ticks = {m: f"{m:.0f}" for m in features}
        x = Axis("features per split, m", 0.93, 1.05 * data.n_features, log=True, ticks=ticks)
        charts.append(_sweep("Fewer features, to the left", x, y, features, recipe.max_features))
    return charts


def _sweep(title: str, x: Axis, y: Axis, forests: Mapping[float, Experiment], chosen: float) -> Chart:
    terms, settings = [astuple(measure.pointwise(each).terms()) for each in forests.values()], list(forests)
    ensemble, members, ambiguity = np.transpose(terms)
    chart = Chart(title, x, y, f"The gap between Ē and E is shaded. Yours is at {x.spell(chosen)}.")
    chart.band(settings, ensemble, members, style.AMBIGUITY, 0.12)
    chart.line([chosen, chosen], [y.low, y.high], "yours", style.FADED_INK, width=1, dash="dot", label=False)
    chart.note("yours", chosen, y.high, style.FADED_INK, yanchor="top", xanchor="left")
    chart.dots(settings, members, "Ē, trees", style.TREE, size=7, shape="square", joined=True)
    chart.dots(settings, ambiguity, "A", style.AMBIGUITY, shape="diamond", joined=True)
    chart.dots(settings, ensemble, "E, forest", style.FOREST, joined=True)
    chart.traces[-1]["line"]["width"] = 3.2
    return chart


def ranking_chart(member_errors: Floats, ensemble_error: float, y: Axis) -> Chart:
    """member_errors comes in order of rank, the favourite first."""
    ranks = np.arange(1, len(member_errors) + 1)
    alt = (
        f"A dot for each tree, with {np.sum(member_errors < ensemble_error)} below the forest's line. "
        f"The top-ranked tree's error is {number(member_errors[0])}."
    )
    ticks = {rank: str(rank) for rank in ranks.tolist()} if len(ranks) <= 12 else None
    margin = 0.5 + 0.02 * len(ranks)
    x = Axis("trees, ranked on other rows", 1 - margin, len(ranks) + margin, ticks=ticks, grid=False)
    chart = Chart("Every tree against the forest", x, y, alt)
    chart.dots(ranks, member_errors, "one tree", style.TREE, size=6, opacity=0.7, label=False)
    chart.line([x.low, x.high], [member_errors.mean()] * 2, "Ē, trees", style.TREE)
    chart.ensemble([x.low, x.high], [ensemble_error] * 2, "E, forest")
    chart.dots(1, member_errors[0], "top-ranked tree", style.INK, size=14, shape="star", label=False)
    chart.note("top-ranked tree", 1, member_errors[0], xanchor="left", yanchor="top", xshift=-6, yshift=-10)
    return chart


def voters_chart(n_voters: int, voter_error: float, majority: Measured, squared: Measured) -> Chart:
    """The two errors in theory at every voter's error rate, and as simulated at the chosen one."""
    rates = np.linspace(0, 1, 101)
    alt = (
        f"The simulated majority is wrong {majority:%} of the time. "
        f"The squared error of the voters' mean is {squared}."
    )
    x = Axis("each voter's error rate", -0.02, 1.02, percent=True)
    chart = Chart("Dashed: theory. Dots: simulated", x, Axis("error", -0.02, 1.02), alt)
    chart.band(rates, rates, 1.02, style.WRONG, 0.07)
    corner = {"xanchor": "left", "yanchor": "top", "align": "left"}
    chart.note("worse than<br>one voter", 0.02, 0.98, style.FADED_INK, **corner)
    chart.line(rates, rates, "one voter", style.TREE, width=1.4, label=False)
    for name, formula, found, colour, shape, place in (
        ("majority's error rate", majority_error, majority, style.WRONG, "diamond", (0.42, 0.04)),
        ("squared error", mean_vote_error, squared, style.FOREST, "circle", (0.66, 0.36)),
    ):
        chart.theory(rates, [formula(n_voters, rate) for rate in rates], name, colour, label=False)
        chart.dots(voter_error, found.value, f"simulated {name}", colour, size=11, shape=shape, label=False)
        chart.note(f"{'◆' if shape == 'diamond' else '●'} {name}", *place, colour, xanchor="left")
    return chart
