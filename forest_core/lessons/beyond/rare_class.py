"""A rare class: the threshold, and balanced resamples."""

from dataclasses import dataclass, replace

import numpy as np

from forest_core.arrays import Floats, Ints
from forest_core.charts import style
from forest_core.charts.axis import Axis
from forest_core.charts.chart import Chart
from forest_core.charts.pointer import Place
from forest_core.data.dataset import Dataset, Rows
from forest_core.errors import InputError
from forest_core.lab.choosing import Chooser
from forest_core.lab.experiment import Experiment
from forest_core.lab.markup import literal
from forest_core.lab.stage import Stage
from forest_core.lessons.beyond.controls import (
    BALANCED,
    RARE_CLASS,
    RARE_SHARE,
    VOTE_NEEDED,
)
from forest_core.lessons.beyond.forests import FULL_TREES, has_classes
from forest_core.model.resamples import draw_inbag
from forest_core.model.trees import grow, rank_rows
from forest_core.numbers import percent
from forest_core.runtime.cache import cached
from forest_core.runtime.progress import paced
from forest_core.theory.baseline import baseline_losses
from forest_core.theory.measured import Measured
from forest_core.wording import unique_names

_TREES_AT_ONCE = 25
_FEWEST_IN_A_BIN = 5


def rare_class(stage: Stage) -> None:
    stage.ask(
        "What if one class is rare?",
        "Think of fraud, or a rare disease: one class against a crowd of other rows. The forest flags a row "
        "when its vote for that class is above a **threshold**, usually 50%. Move the threshold. Then "
        "balance the resamples, so that each tree draws equally from both sides.",
    )
    reveal = stage.guess(
        "One row in twenty is rare, and the forest gets over 90% of all rows right. Of the rare rows, it "
        "flags…",
        {"higher": "More than half", "lower": "Fewer than half"},
        usually="lower",
    )
    needed, balanced = stage.control(VOTE_NEEDED), stage.control(BALANCED)
    forest = with_a_rare_class(stage)
    data, votes = forest.data, rare_votes(forest, balanced)
    y, flagged = data.test.y, votes > needed / 100 + 1e-9
    stage.show(threshold_chart(votes, y, needed), calibration_chart(votes, y))
    found = Measured.mean(1.0 * flagged[y == 1])
    stage.say(
        f"It flags **{percent(found.value)}** of class {literal(data.class_names[1])} and "
        f"**{percent(flagged[y == 0].mean())}** of the rest. Its accuracy is "
        f"**{percent(np.mean(flagged == y))}**; giving every row the commoner answer scores "
        f"**{percent(1 - baseline_losses(data).mean())}**."
    )
    stage.note(
        f"The class has {y.sum():,} of the {len(y):,} test rows. The vote for it averages "
        f"{percent(votes.mean())}."
    )
    if (found - 0.5).sign:
        reveal(
            (found - 0.5).direction, f"It flags {flagged[y == 1].sum():,} of the {y.sum():,} rare test rows."
        )
    stage.claim(
        "accuracy_hides_a_rare_class_that_a_lower_threshold_finds",
        "Where a rare class overlaps the crowd, it seldom wins half the vote, and accuracy is no better than "
        "doing nothing. Yet its rows do get higher votes. A lower threshold finds far more of them, at the "
        "price of false alarms. Set it by what each kind of mistake costs you.",
    )
    stage.claim(
        "balanced_resamples_find_more_and_inflate_the_votes",
        "Balanced resamples also find more. But their trees learn from a world in which the class is common, "
        "so the votes run far too high to be read as probabilities.",
    )
    stage.source(rare_votes)


def with_a_rare_class(stage: Stage) -> Experiment:
    """The smallest class, unless another is chosen. A visitor's own table keeps all its rows."""
    choose = Chooser(stage, (), fixed=FULL_TREES)
    source = choose.source(has_classes)
    data = source.data
    sizes = np.bincount(data.train.y, minlength=data.n_classes) * np.isin(range(data.n_classes), data.test.y)
    names = {str(code + 1): name for code, name in enumerate(unique_names(data.class_names))}
    smallest = data.n_classes - 1 if source.simulated else np.where(sizes, sizes, np.inf).argmin()
    slug = stage.control(RARE_CLASS.but(options=names, default=str(smallest + 1)), main=False)
    share = None if source.upload else stage.control(RARE_SHARE, main=False) / 100
    return choose.forest(source.twisted(OneAgainstRest(int(slug) - 1, share)))


@dataclass(frozen=True)
class OneAgainstRest:
    """One class becomes class 1 and all others class 0. Its rows are thinned to at most `share` of all."""

    code: int
    share: float | None

    def __call__(self, data: Dataset) -> Dataset:
        test = data.test
        if data.truth is not None:  # Thinning leaves few rare rows to test on, and a simulation has more.
            more = data.fresh(0)
            test = Rows(np.vstack([test.X, more.X]), np.concatenate([test.y, more.y]))
        train, test, name = self._thinned(data.train), self._thinned(test), data.class_names[self.code]
        if not (np.ptp(train.y) and np.ptp(test.y)):
            raise InputError("The training rows and the test rows each need this class and another one.")
        return replace(data, train=train, test=test, class_names=("the rest", name), truth=None)

    def _thinned(self, rows: Rows) -> Rows:
        rare = rows.y == self.code
        most = max(1, int(np.sum(~rare) * self.share / (1 - self.share))) if self.share else len(rows)
        return replace(rows, y=rare.astype(np.intp))[np.flatnonzero(~rare | (rare.cumsum() <= most))]


@cached
def rare_votes(forest: Experiment, balanced: bool) -> Floats:
    """Each test row's vote for class 1. A balanced resample draws the two classes equally often."""
    train, test = forest.train, forest.data.test
    if not balanced:
        return forest.predict(test.X)[:, 1]
    sizes, ranked, total = np.bincount(train.y), rank_rows(train.X, train.y, 2), np.zeros(len(test))
    recipe = replace(forest.recipe, draws=2 * int(sizes.min()))
    for first in paced(range(0, forest.n_trees, _TREES_AT_ONCE), "Growing balanced trees"):
        members = range(forest.n_trees)[first : first + _TREES_AT_ONCE]
        counts = draw_inbag(len(train), recipe, members, 1 / sizes[train.y])
        total += grow(ranked, recipe, members, counts).total(test.X)[:, 1]
    return total / forest.n_trees


def threshold_chart(votes: Floats, y: Ints, chosen: int) -> Chart:
    """What is flagged at every threshold. `chosen` is in per cent."""
    thresholds = np.arange(101) / 100
    flagged = votes > thresholds[:, None] + 1e-9
    found, alarms = flagged[:, y == 1].mean(axis=1), flagged[:, y == 0].mean(axis=1)
    alt = (
        f"An upright line marks the threshold. It flags {percent(found[chosen])} of the rare class, and "
        f"{percent(alarms[chosen])} of the rest."
    )
    x = Axis("threshold", 0, 1, percent=True)
    chart = Chart("Who is flagged", x, Axis("rows flagged", -0.02, 1.02, percent=True), alt)
    chart.line([chosen / 100] * 2, [0, 1], "threshold", style.INK, width=1.4, dash="dot", label=False)
    chart.traces[-1]["showlegend"] = False
    for name, curve, code, width in ("of the rare class", found, 1, 4), ("of the rest", alarms, 0, 1.6):
        chart.line(thresholds, curve, name, style.class_colour(code), width=width, label=False)
    chart.legend, chart.room_above = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"}, 1.8
    chart.pointer = Place(across=VOTE_NEEDED.key)
    return chart


def calibration_chart(votes: Floats, y: Ints) -> Chart:
    """Rows are grouped by their vote. An honest vote of 30% comes true for 30% of its group."""
    bins = np.minimum((5 * votes).astype(int), 4)
    groups = [bins == each for each in np.unique(bins)]
    groups = [rows for rows in groups if rows.sum() >= _FEWEST_IN_A_BIN] or [bins >= 0]
    real = [Measured.mean(y[rows].astype(float)) for rows in groups]
    x, up = (
        Axis(title, -0.02, 1.02, percent=True)
        for title in ("vote for the rare class", "rows that really are")
    )
    alt = (
        f"Honest votes would lie on the diagonal. The votes average {percent(votes.mean())}, and "
        f"{percent(y.mean())} of the rows are of the class."
    )
    chart = Chart("Is a vote a probability?", x, up, alt, room_above=1.8)
    chart.theory([0, 1], [0, 1], "honest", label=False)
    chart.note("honest", 0.85, 0.9, xanchor="right")
    heights, errors = [each.value for each in real], [each.standard_error for each in real]
    said = [votes[rows].mean() for rows in groups]
    chart.dots(said, heights, "forest", style.FOREST, error=errors, joined=True, label=False)
    return chart
