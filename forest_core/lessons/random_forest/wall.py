"""The wall of mistakes: a line for each tree, a column for each digit, and the vote's account below."""

import numpy as np
from numpy.typing import ArrayLike

from forest_core.arrays import Flags, Floats, Ints
from forest_core.charts import digits, style
from forest_core.charts.axis import Axis
from forest_core.charts.chart import Chart, Series
from forest_core.charts.votes import TERMS, printed_account
from forest_core.lab import measures
from forest_core.lab.experiment import Experiment
from forest_core.lab.views.puzzle import even_steps, fair_pick
from forest_core.runtime.cache import cached
from forest_core.theory.losses import loss

SHOWN_TREES, HARD_DIGITS, OTHER_DIGITS = 15, 11, 9
# Down the chart, in lines of the wall.
_PICTURES, _TRUTH = -3.4, -1.1
_MORE, _VOTE, _ACCOUNT = SHOWN_TREES - 0.5, SHOWN_TREES + 1.1, SHOWN_TREES + 2.2
_FULL_COLOUR = 0.5
"""The share of the trees that gives a mistake its strongest colour."""


@cached
def shown_digits(one: Experiment, other: Experiment) -> Ints:
    """Test rows: some that either vote misreads, then some of the rest. Both forests have an equal say."""
    test = one.data.test
    fails, other_fails = (measures.held_out_curve(each).losses > 0 for each in (one, other))
    wrong_trees = sum(loss(each.all_predictions(test.X), test.y).sum(axis=0) for each in (one, other))
    hardest_first = np.argsort(-wrong_trees, stable=True)
    is_hard = (fails | other_fails)[hardest_first]
    hard, rest = hardest_first[is_hard], hardest_first[~is_hard]
    hard = hard[np.unique(fair_pick(fails[hard], other_fails[hard], HARD_DIGITS))]
    return np.append(hard, rest[even_steps(len(rest), HARD_DIGITS + OTHER_DIGITS - len(hard))])


def wall_chart(title: str, forest: Experiment, columns: Ints) -> Chart:
    rows = forest.data.test[columns]
    account = list(zip(printed_account(measures.held_out_votes(forest)), TERMS, strict=True))
    answers = forest.but(n_trees=SHOWN_TREES).all_predictions(rows.X).argmax(axis=2)
    votes = measures.held_out_curve(forest).predictions[columns]
    wrong, vote_fails = answers != rows.y, loss(votes, rows.y)[None] > 0
    agreeing = np.max([np.sum(wrong & (answers == digit), axis=0) for digit in range(10)], axis=0)
    alt = (
        f"A wall with a line for each of {SHOWN_TREES} trees, and a column for each of {len(rows)} digits. "
        f"It has {wrong.sum()} mistakes. In {np.sum(agreeing > SHOWN_TREES / 2)} of the columns, most of the "
        f"trees make the same mistake. Below, the vote makes {vote_fails.sum()}. On all the digits: "
        f"{' '.join(map(' '.join, account))}."
    )
    names = {_TRUTH: "truth", 0: "tree 1", _MORE: "⋮", _VOTE: "vote"}
    names[_ACCOUNT + 0.8] = f"all {len(forest.data.test)}"
    x = Axis("", -0.5, len(rows) - 0.5, ticks={}, grid=False)
    y = Axis("", _ACCOUNT + 3, _PICTURES - 0.1, ticks=names, grid=False)
    chart = Chart(title, x, y, alt, height=400)
    _add_pictures(chart, rows.X)
    _add_cells(chart, "truth", _TRUTH, rows.y[None], np.ones_like(vote_fails), style.TREE, 0)
    _add_cells(chart, "right", 0, "", ~wrong, style.TREE, 0.1)
    shared = votes[np.arange(len(rows)), answers]
    _add_cells(chart, "mistake", 0, answers, wrong, style.WRONG, np.clip(shared / _FULL_COLOUR, 0.15, 1))
    _add_cells(chart, "vote right", _VOTE, "✓", ~vote_fails, style.RIGHT, 0.6)
    _add_cells(chart, "vote wrong", _VOTE, [digits.read_as(votes)], vote_fails, style.WRONG, 1)
    for place, (figure, name) in enumerate(account):
        chart.note(f"<b>{figure}</b><br>{name}", (place + 0.5) * len(rows) / 4 - 0.5, _ACCOUNT, yanchor="top")
    identity = digits.identified(forest.data.test, columns)
    trees = {"tree": np.arange(SHOWN_TREES)[:, None] + 1, "read as": answers}
    chart.series.append(Series("one tree", details=identity | trees))
    chart.series.append(Series("the vote", details=identity | {"read as": digits.read_as(votes)}))
    return chart


def _add_cells(
    chart: Chart, name: str, top: float, labels: ArrayLike, which: Flags, colour: str, opacity: ArrayLike
) -> None:
    """`which` is (lines, digits)."""
    chart.add(
        type="heatmap",
        name=name,
        z=np.where(which, opacity, np.nan).astype(np.float32),
        zmin=0,
        zmax=1,
        y=top - 0.5 + np.arange(len(which) + 1),
        text=np.where(which, np.asarray(labels).astype(str), "").tolist(),
        texttemplate="%{text}",
        textfont={"color": style.INK, "weight": 600, "size": 11},
        colorscale=[[0, style.pale(colour, 0)], [1, style.pale(colour, 0.8)]],
        showscale=False,
        hoverinfo="skip",
        xgap=2,
        ygap=1,
    )


def _add_pictures(chart: Chart, X: Floats) -> None:
    side = digits.SIDE
    strip = np.hstack([np.pad(pixels.reshape(side, side), [(0, 0), (0, 1)]) for pixels in X.astype(np.uint8)])
    place = {"x0": 1 / (side + 1) - 0.5, "dx": 1 / (side + 1), "y0": _PICTURES + 0.1, "dy": 0.19}
    ink = {"colorscale": [[0, style.PAPER], [1, style.INK]], "zmin": 0, "zmax": digits.DARKEST}
    chart.add(type="heatmap", name="pictures", z=strip, showscale=False, hoverinfo="skip", **place, **ink)
