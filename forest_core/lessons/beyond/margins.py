"""Margins, strength, correlation and Breiman's bound."""

from typing import NamedTuple

import numpy as np

from forest_core.arrays import Floats, Ints
from forest_core.charts import style
from forest_core.charts.axis import Axis
from forest_core.charts.chart import Chart
from forest_core.lab.experiment import Experiment
from forest_core.lab.stage import Stage
from forest_core.lessons.beyond.forests import full_forest, has_classes
from forest_core.numbers import number, percent, tex
from forest_core.runtime.cache import cached
from forest_core.theory.losses import loss


def margins(stage: Stage) -> None:
    stage.ask(
        "Why does a vote work, where E = Ē − A fails?",
        "That identity is about squared error, not wrong answers. For those, take a row's **margin**: the "
        "true class's share of the vote, less its best rival's. The mean margin is the **strength**. From "
        "it, and from how alike the trees are, Breiman proved a ceiling on the error rate. Move m.",
    )
    reveal = stage.guess(
        "How will that ceiling compare with the forest's real error rate?",
        {"tight": "Close: at most double", "loose": "Loose: more than double"},
        usually="loose",
    )
    found = held_out_margins(full_forest(stage, "max_features", offer=has_classes))
    stage.show(margins_chart(found))
    s, rho, error = number(found.strength, 2), number(found.correlation, 2), percent(found.error)
    if found.strength > 0:
        stage.say(
            f"The strength is **{s}** and the trees' correlation is **{rho}**. The ceiling is "
            f"**{percent(found.bound)}**, and the real error is **{error}**."
            + " No error rate is above 100%, so this ceiling says nothing."
            * (found.bound >= 1)
        )
        stage.formula(r"\text{error} \le \bar\rho \, (1 - s^2) / s^2", f"= {tex(percent(found.bound))}")
        outcome = "loose" if found.bound > 2 * found.error else "tight"
        reveal(outcome, "The ceiling must hold for margins of any shape, so it allows for the worst one.")
    else:
        stage.say(f"The strength is **{s}**, and the ceiling needs more than zero. The error is **{error}**.")
    stage.claim(
        "the_ceiling_holds_and_is_loose",
        "A vote is lost only where the margin falls to zero or below. Strong trees move the margins to the "
        "right, and trees that err on different rows keep them close together. The ceiling names those two "
        "aims. It is no estimate: on the digits it is several times too high. With weak trees it can pass "
        "100%, and then it says nothing.",
    )
    stage.explain(
        r"This correlation, $\bar\rho$, is taken across the test rows, for one training set. It is not "
        "the ρ of the variance formula, which is taken across training sets."
    )
    stage.derive(
        "Where the ceiling comes from",
        (r"\text{error} \le P(\text{margin} \le 0)", "A row with a positive margin is answered correctly."),
        (
            r"\le \mathrm{Var}(\text{margin}) / s^2",
            "Zero lies s below the mean margin, and Chebyshev's inequality limits how many rows get that "
            "far.",
        ),
        (
            r"= \bar\rho \, \bar\sigma^2 / s^2",
            r"Score a tree +1 for the true class, −1 for the rival and otherwise 0. The margin is the "
            "trees' mean score, so its variance is their mean correlation times the square of their mean "
            "standard deviation.",
        ),
        (
            r"\le \bar\rho \, (1 - s^2) / s^2",
            "Scores between −1 and 1 with mean s have a variance of at most 1 − s².",
        ),
    )
    stage.source(margins_of)


class Margins(NamedTuple):
    margins: Floats
    correlation: float
    error: float

    @property
    def strength(self) -> float:
        return float(self.margins.mean())

    @property
    def bound(self) -> float:
        """Breiman's ceiling on the error rate. It needs a strength above zero."""
        return self.correlation * (1 - self.strength**2) / self.strength**2


def margins_of(choices: Ints, y: Ints, n_classes: int) -> Margins:
    """From the class that each tree chooses for each row, (trees, rows)."""
    votes = np.column_stack([np.mean(choices == code, axis=0) for code in range(n_classes)])
    rival = np.where(np.eye(n_classes, dtype=bool)[y], -1, votes).argmax(axis=1)
    points = (choices == y).astype(float) - (choices == rival)  # +1 for the true class, −1 for its rival
    margins, spread = points.mean(axis=0), points.std(axis=1).mean()
    return Margins(margins, float(margins.var() / spread**2) if spread else 0, float(loss(votes, y).mean()))


@cached
def held_out_margins(forest: Experiment) -> Margins:
    data = forest.data
    choices = np.concatenate([block.argmax(axis=2) for block in forest.member_predictions(data.test.X)])
    return margins_of(choices, data.test.y, data.n_classes)


def margins_chart(found: Margins) -> Chart:
    # Bins are closed on the right, so that a tied vote does not pass for a win.
    bins = np.clip(np.ceil(found.margins * 10 - 1e-9).astype(int) + 9, 0, 19)
    heights, centres = np.bincount(bins, minlength=20) / len(bins), np.linspace(-0.95, 0.95, 20)
    y = Axis("test rows", 0, style.steady_top(1.1 * heights.max(), 0.3), percent=True)
    alt = (
        f"A histogram, tallest near {number(centres[heights.argmax()], 2)}. The margins average "
        f"{number(found.strength, 2)}, and {percent(heights[:10].sum())} are zero or less."
    )
    chart = Chart("How clearly each row's vote is won", Axis("margin", -1.02, 1.02, grid=False), y, alt)
    chart.bars(centres[:10], heights[:10], "lost or tied", style.WRONG, width=0.092)
    chart.bars(centres[10:], heights[10:], "won", style.RIGHT, width=0.092)
    chart.note("lost or tied", -0.5, y.high / 4, style.WRONG)
    chart.line([found.strength] * 2, [0, 0.93 * y.high], "strength", style.INK, dash="dot", label=False)
    chart.note(
        "strength, s", found.strength, 0.97 * y.high, xanchor="right" if found.strength > 0.8 else "center"
    )
    return chart
