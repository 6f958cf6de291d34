"""One training row, judged by the trees that left it out."""

import numpy as np

from forest_core.arrays import Floats, Ints
from forest_core.charts import digits, style
from forest_core.charts.axis import Axis
from forest_core.charts.chart import Chart
from forest_core.data.dataset import Dataset
from forest_core.lab.experiment import Experiment
from forest_core.lab.markup import literal
from forest_core.numbers import number, percent
from forest_core.theory.losses import loss
from forest_core.theory.out_of_bag import out_of_bag_predictions
from forest_core.wording import counted

_BINS = 24
_MOST_CLASSES = 10
_ALT = "The jury's bars stand on a line, and the other trees' bars hang from it."


def hear(experiment: Experiment, row: int) -> tuple[Chart, str]:
    """What the trees say about a row, as a chart and as a sentence."""
    data, counts = experiment.data, np.vstack([trees.inbag_counts[:, [row]] for trees in experiment.blocks()])
    predictions = experiment.all_predictions(data.train.X[[row]])
    sentence = _verdict(data, row, predictions, counts)
    in_jury = counts[:, 0] == 0
    groups = {
        f"The jury: {in_jury.sum()} left it out": predictions[in_jury, 0],
        f"{np.sum(~in_jury)} trained on it": predictions[~in_jury, 0],
    }
    return _votes_chart(data, row, groups), sentence


def _verdict(data: Dataset, row: int, predictions: Floats, counts: Ints) -> str:
    n_jurors, y = int(np.sum(counts == 0)), data.train.y[[row]]
    if not n_jurors:
        return f"No tree left out row {data.train.number(row)}, so it has no jury."
    verdict = out_of_bag_predictions(predictions, counts)
    opening = f"Row {data.train.number(row)}'s jury of **{counted(n_jurors, 'tree')}**"
    if not data.n_classes:
        return f"{opening} says **{number(verdict.item())}**, and the true value is {number(y.item())}."
    if (wrong := loss(verdict, y).item()) % 1:
        return f"{opening} is tied."
    share, name = percent(verdict[0, y.item()], 0), literal(data.class_names[y.item()])
    return f"{opening} is {'wrong' if wrong else 'right'}, with **{share}** for the true class, {name}."


def _votes_chart(data: Dataset, row: int, groups: dict[str, Floats]) -> Chart:
    """Each group is (trees, outputs). A bar adds up their votes for a class, or for a range of values."""
    truth = data.train.y[row]
    if data.n_classes:
        all_votes = sum(group.sum(axis=0) for group in groups.values())
        codes = np.arange(data.n_classes)
        shown = np.flatnonzero((all_votes > 0) | (codes == truth) | (data.n_classes <= _MOST_CLASSES))
        bars = [group.sum(axis=0)[shown] for group in groups.values()]
        names = {
            place: style.plain(data.class_names[code], 12, data.class_names)
            for place, code in enumerate(shown)
        }
        names[int(np.searchsorted(shown, truth))] += "<br><b>true</b>"
        x = Axis("what the trees say", -0.6, len(shown) - 0.4, ticks=names, grid=False)
        places, step = np.arange(len(shown)) + 0.0, 1.0
    else:
        x = Axis("what the trees say", *data.target_range, grid=False)
        edges = np.linspace(*data.target_range, _BINS + 1)
        bars = [np.histogram(group, edges)[0] for group in groups.values()]
        places, step = (edges[1:] + edges[:-1]) / 2, edges[1] - edges[0]
    top = max(np.max(bars), 4)
    y = Axis("", -1.4 * top, 1.4 * top, ticks={}, grid=False)
    chart = Chart(f"Each tree's vote on training row {data.train.number(row)}", x, y, _ALT)
    sides = zip(groups, bars, (style.OUT_OF_BAG, style.IN_BAG), (1, -1), strict=True)
    for name, votes, colour, side in sides:
        if votes.any():
            top_vote = (
                names[votes.argmax()].split("<br>")[0]
                if data.n_classes
                else f"about {number(places[votes.argmax()])}"
            )
            chart.alt += f" Under “{name}”, the commonest vote is {top_vote}."
        text = [f"{round(vote, 1):g}" if vote else "" for vote in votes]
        chart.bars(places, votes, name, colour, width=0.7 * step, text=text, hoverinfo="skip")
        chart.traces[-1] |= {"textposition": "outside", "constraintext": "none"}
        chart.traces[-1]["y"] = side * votes  # The jury stands on the line, and the rest hang from it.
        chart.note(f"<b>{name}</b>", x.low, 1.32 * side * top, colour, xanchor="left")
    chart.line([x.low, x.high], [0, 0], "no votes", style.FADED_INK, width=1, label=False)
    if not data.n_classes:
        chart.line([truth, truth], [-top, top], "true value", style.INK, width=1.4, dash="dot", label=False)
        chart.note("true", truth, top, xanchor="left", yanchor="top", xshift=4)
    if data.is_digits:
        _add_picture(chart, data.train.X[row])
    return chart


def _add_picture(chart: Chart, pixels: Floats) -> None:
    """The digit itself, to the left of the bars."""
    picture = digits.pixels_chart(pixels, style.TREE, top=digits.DARKEST, title="", alt="")
    ink = {"colorscale": [[0, style.PAPER], [1, style.INK]], "xaxis": "x2", "yaxis": "y2"}
    chart.traces += [trace | ink for trace in picture.traces]
    hidden = {"visible": False, "fixedrange": True, "constrain": "domain"}
    chart.layout = {
        "xaxis": chart.x.layout(style.FONT_SIZE) | {"domain": [0.26, 1], "tickangle": 0},
        "xaxis2": hidden | {"domain": [0, 0.23], "range": [picture.x.low, picture.x.high], "anchor": "y2"},
        "yaxis2": hidden | {"range": [picture.y.low, picture.y.high], "anchor": "x2", "scaleanchor": "x2"},
    }
