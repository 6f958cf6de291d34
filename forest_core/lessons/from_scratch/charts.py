"""Two forests as they grow, one row's votes, and five models' scores and times."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from forest_core.arrays import Floats, Ints
from forest_core.charts import style
from forest_core.charts.axis import Axis, error_axis
from forest_core.charts.chart import Chart, Series
from forest_core.charts.maps import MOST_POINTS
from forest_core.charts.scores import Look, intervals_chart, rows_axis, two_errors_each_way
from forest_core.data.dataset import Dataset
from forest_core.lessons.from_scratch.controls import PLAIN_TREES
from forest_core.numbers import number, percent, score
from forest_core.theory.measured import Measured
from forest_core.theory.scores import headline, wilson_interval

_MOST_NUMBERED_CLASSES = 10
_SPANS = (0.1, 0.25, 0.5, 1.0)


def looks(n_classes: int) -> dict[str, Look]:
    simple = "Gaussian Naive Bayes" if n_classes else "linear regression"
    return {
        "loop": Look("textbook loop", style.FOREST, "circle", 3.6),
        "compiled": Look("compiled forest", style.VARIANCE, "diamond"),
        "library": Look("scikit-learn's forest", style.CLASS_COLOURS[1], "square"),
        "tree": Look("one tree", style.TREE, "triangle-up", 1.3),
        "simple": Look(simple, style.BIAS, "cross", 1.3),
    }


def race_chart(plain: Floats, compiled: Floats, usual: float, n_classes: int) -> Chart:
    """Each forest's test error after 1, 2, 3, ... trees. `usual` is about one tree's, to scale the axis."""
    x = Axis(
        "trees, B", 0.9, 1.1 * PLAIN_TREES.top, log=True, ticks={b: str(b) for b in (1, 2, 5, 10, 20, 50)}
    )
    y = error_axis(style.steady_top(max(plain.max(), compiled.max()), 1.4 * usual), n_classes)
    chart = Chart("Test error", x, y, "A line for each of the two forests.")
    sizes = np.arange(1, len(plain) + 1)
    chart.line(sizes, compiled, "compiled", style.VARIANCE)
    chart.ensemble(sizes, plain, "this code")
    return chart


def vote_chart(data: Dataset, votes: Floats, row: int) -> Chart:
    """What each member says about one test row, and their mean as they join."""
    if data.n_classes:
        y, truth = Axis("vote for the true class", -0.05, 1.05, percent=True), 1
    else:
        y, truth = Axis(style.plain(data.target_name), *data.target_range), data.test.y[row]
    x, members = Axis("members so far", 0, style.steady_top(len(votes), 100) + 1), np.arange(len(votes)) + 1
    chart = Chart(f"Test row {data.test.number(row)}", x, y, "A dot for each member, and their running mean.")
    chart.dots(members, votes, "member", style.TREE, size=5, opacity=0.7, label=False)
    chart.level(truth, "truth", dash="dash")
    chart.ensemble(members, votes.cumsum() / members, "mean")
    return chart


def accuracy_charts(data: Dataset, predictions: dict[str, Floats], entrant: str) -> tuple[Chart, Chart]:
    """Every entrant's score, and one entrant's mistakes."""
    from sklearn.metrics import confusion_matrix

    every, y = looks(data.n_classes), data.test.y
    look, scores = every[entrant], [headline(each, y) for each in predictions.values()]
    if data.n_classes:
        title, interval = "Accuracy", wilson_interval
        x = Axis("test rows right", 1 - _span(1 - min(interval(each)[0] for each in scores)), 1, percent=True)
        counts = confusion_matrix(y, predictions[entrant].argmax(axis=1), labels=range(data.n_classes))
        closer = _confusion_chart(f"Confusion matrix: {look.name}", counts, data.class_names)
    else:
        title, interval = "Test error", two_errors_each_way
        x = error_axis(
            style.steady_top(np.nanmax([(each.value, *interval(each)) for each in scores]), y.var()), 0
        )
        closer = _predicted_chart(f"Row by row: {look.name}", look, predictions[entrant], data)
    spell = partial(score, n_classes=data.n_classes)
    return intervals_chart(
        f"{title}, with 95% intervals", x, [*every.values()], scores, spell, interval
    ), closer


def roc_charts(
    data: Dataset, votes: Sequence[Floats], code: int, areas: Sequence[Measured]
) -> tuple[Chart, Chart]:
    """One class against the rest, from each entrant's votes for it."""
    from sklearn.metrics import roc_curve

    def interval(area: Measured) -> tuple[float, float]:
        low, high = np.clip(two_errors_each_way(area), 0, 1)
        return low, high

    every = list(looks(data.n_classes).values())
    x = Axis("area under the curve", 1 - _span(1 - np.nanmin([(a.value, *interval(a)) for a in areas])), 1)
    summary = intervals_chart("AUC, with 95% intervals", x, every, areas, "{:.3f}".format, interval)
    # A curve passes within twice its missing area of the corner, so every curve stays in view.
    span = _span(3 * (1 - min(area.value for area in areas)))
    curves = [roc_curve(data.test.y == code, each)[:2] for each in votes]
    return _roc_chart(every, curves, span), summary


def milliseconds(seconds: float) -> str:
    return f"{number(1000 * seconds, 2)} ms"


def times_chart(seconds: dict[str, float], n_classes: int) -> Chart:
    timed = [(looks(n_classes)[entrant], each) for entrant, each in seconds.items()]
    x = Axis("milliseconds", 0, style.steady_top(1250 * max(seconds.values()), 300))
    listed = ", ".join(f"{look.name} {milliseconds(each)}" for look, each in timed)
    y = rows_axis([look.name for look, _ in timed])
    chart = Chart("Fit time, measured on this server", x, y, f"A bar for each model: {listed}.")
    for row, (look, each) in enumerate(timed):
        chart.bars([row], [1000 * each], look.name, look.colour, sideways=True, width=0.6)
        chart.note(milliseconds(each), 1000 * each, row, xanchor="left", xshift=3)
    return chart


def _span(needed: float) -> float:
    """Axes that end at 1 zoom in a few large steps, and otherwise hold still."""
    return next((span for span in _SPANS if span >= needed), 1.0)


def _roc_chart(looks: Sequence[Look], curves: Sequence[tuple[Floats, Floats]], span: float) -> Chart:
    """Each curve is (false positive rates, true positive rates). A span under 1 shows only the corner."""
    margin = 0.02 * span
    chart = Chart(
        "ROC curves" if span == 1 else "ROC curves, top left corner",
        Axis("false positive rate", -margin, span + margin, percent=True),
        Axis("true positive rate", 1 - span - margin, 1 + margin, percent=True),
        "A curve for each model. The nearer the top left corner, the better.",
    )
    if span == 1:
        chart.theory([0, 1], [0, 1], "chance", style.FADED_INK, label=False)
    for place, (look, (false_rates, true_rates)) in enumerate(zip(looks, curves, strict=True)):
        chart.line(false_rates, true_rates, look.name, look.colour, width=look.width, label=False)
        chart.traces[-1]["showlegend"] = False
        chart.series[-1] = chart.series[-1]._replace(kind="marks")  # All run from corner to corner.
        early = np.interp(span / 5, false_rates, true_rates)
        chart.alt += f" At {percent(span / 5, 0)} across, {look.name} has reached {percent(early, 0)}."
        # Curves this close leave no room for labels, so each wears its marker, at places of its own.
        across = span * (np.arange(3) + (place + 0.5) / len(looks)) / 3
        marker = {"color": look.colour, "symbol": look.shape, "size": 9}
        up = np.interp(across, false_rates, true_rates)
        chart.add(x=across, y=up, mode="markers", marker=marker, name=look.name, hoverinfo="skip")
    chart.legend = {"x": 1, "y": 0.02, "xanchor": "right", "yanchor": "bottom", "bgcolor": style.PAPER}
    return chart


def _confusion_chart(title: str, counts: Ints, class_names: Sequence[str]) -> Chart:
    """Right answers lie on the diagonal. A cell's shade is its share of its true class."""
    n_classes, codes = len(counts), np.arange(len(counts))
    names = {float(code): style.plain(name, 12, class_names) for code, name in enumerate(class_names)}
    chart = Chart(
        title,
        Axis("predicted class", -0.5, n_classes - 0.5, ticks=names, grid=False),
        Axis("true class", n_classes - 0.5, -0.5, ticks=names, grid=False),
        f"A confusion matrix with {counts.trace()} of {counts.sum()} test rows on its diagonal.",
    )
    shades = np.sqrt(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1))
    colours = style.pale(style.WRONG, 0.7), style.pale(style.TREE, 0.06), style.pale(style.RIGHT, 0.55)
    chart.add(
        type="heatmap",
        z=shades * (2 * np.eye(n_classes) - 1),
        zmin=-1,
        zmax=1,
        colorscale=list(zip((0, 0.5, 1), colours, strict=True)),
        showscale=False,
        xgap=2,
        ygap=2,
        text=counts.tolist(),
        texttemplate="%{text}" if n_classes <= _MOST_NUMBERED_CLASSES else "",
        textfont={"color": style.INK, "size": 20 if n_classes <= 4 else 11},
        hovertemplate="%{text} rows<extra></extra>",
        name="rows",
    )
    chart.series.append(Series("rows", codes, codes[:, None], counts))
    return chart


def _predicted_chart(title: str, look: Look, predictions: Floats, data: Dataset) -> Chart:
    """What a confusion matrix is to classes, for a target that is a number."""
    name, ends = style.plain(data.target_name), data.target_range
    alt = "Each test row's prediction against its true value. A perfect model would lie on the diagonal."
    chart = Chart(title, Axis(f"predicted {name}", *ends), Axis(f"true {name}", *ends), alt)
    shown = slice(MOST_POINTS)
    chart.dots(
        predictions[shown, 0], data.test.y[shown], "test row", look.colour, size=6, opacity=0.6, label=False
    )
    chart.theory(ends, ends, "perfect")
    return chart
