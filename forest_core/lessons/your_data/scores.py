"""A forest's errors on the visitor's table, beside the error of doing nothing."""

from functools import partial

import numpy as np

from forest_core.arrays import Floats
from forest_core.charts.axis import error_axis
from forest_core.charts.baseline import baseline_chart
from forest_core.data.dataset import Dataset
from forest_core.lab import measures
from forest_core.lab.experiment import Experiment
from forest_core.lab.markup import literal
from forest_core.lab.stage import Stage
from forest_core.lab.views.out_of_bag import errors_sentence, three_errors
from forest_core.numbers import number, percent, score
from forest_core.runtime.uploads.table import Upload
from forest_core.theory.baseline import baseline_losses, constant_prediction
from forest_core.theory.losses import by_unit
from forest_core.theory.measured import Measured
from forest_core.theory.scores import auc
from forest_core.wording import counted, quoted

FEWEST_TEST_ROWS = 10
"""With fewer, even the standard error is mostly chance."""
RARE = 0.2
"""A class is rare if it has under this share of the commonest class's rows."""
FEWEST_RARE_ROWS = 5
GOOD_AUC = 0.75


def summary(forest: Experiment) -> str:
    data = forest.data
    means = {name: score(rows.mean(), data.n_classes) for name, rows in _losses(forest).items() if len(rows)}
    out_of_bag = f" and **{means['out of bag']}** out of bag" if "out of bag" in means else ""
    return (
        f"Predicting {literal(quoted(data.target_name))}, a forest's "
        f"{'error' if data.n_classes else 'mean squared error'} is **{means['test']}** on the test rows"
        f"{out_of_bag}. Doing nothing gives **{means['doing nothing']}**. {ranking(forest)}"
    )


def show_errors(stage: Stage, forest: Experiment) -> None:
    data, losses = forest.data, _losses(forest)
    spell = partial(score, n_classes=data.n_classes)
    stage.show(baseline_chart(losses, error_axis(1, data.n_classes), spell), three_errors(forest))
    ranks, gap = ranking(forest), Measured.gap(losses["test"], losses["doing nothing"])
    ending = ranks if ranks and not gap.sign else f"{verdict(gap)} {ranks}"
    stage.say(
        f"{errors_sentence(forest)} Answering {_constant_answer(data)} every time gives "
        f"**{spell(losses['doing nothing'].mean())}**. {ending}"
    )


def verdict(gap: Measured) -> str:
    """`gap` is the forest's loss less that of doing nothing, row by row."""
    if gap.runs < FEWEST_TEST_ROWS:
        return "There are too few test rows to say which is better."
    return {
        "lower": "The forest does clearly better.",
        "same": "The test rows cannot tell the forest from that: the gap is under twice its standard error.",
        "higher": "The forest does clearly worse.",
    }[gap.direction]


def ranking(forest: Experiment) -> str:
    """What an error rate hides when a class is rare. Empty unless the forest clearly ranks that class."""
    data = forest.data
    if not data.n_classes:
        return ""
    shares = constant_prediction(data)
    rarest = int(shares.argmin())
    is_rare = data.test.y == rarest
    if shares[rarest] >= RARE * shares.max() or min(is_rare.sum(), (~is_rare).sum()) < FEWEST_RARE_ROWS:
        return ""
    area = auc(measures.held_out_curve(forest).predictions[:, rarest], is_rare)
    rows_a_group = len(data.test) / data.test.n_units  # At worst, a group is worth one row.
    if Measured(area.value - 0.5, area.standard_error * rows_a_group**0.5).sign <= 0:
        return ""
    name = literal(quoted(data.class_names[rarest]))
    how = "well" if area.value >= GOOD_AUC else "better than chance"
    return (
        f"Only {percent(shares[rarest])} of the training rows are {name}, so the error rate says little. "
        f"The forest **ranks them {how}**: its AUC is **{area.value:.2f}**, where guessing gives 0.50. "
        "See [what to do about a rare class](step:beyond/rare_class)."
    )


def rows_sentence(upload: Upload, data: Dataset) -> str:
    """Which of the file's rows the forest saw."""
    n_rows, in_use = upload.rows_in_file, len(upload.table.rows)
    sentence = (
        f"Of the file's {n_rows:,} rows, the seed picks {data.n_rows:,} to train on "
        f"and {len(data.test):,} to test on."
    )
    if data.train.groups is not None:
        training, testing = (counted(rows.n_units, "group") for rows in (data.train, data.test))
        sentence += (
            f" Rows that belong together stay together, in {training} and {testing}. "
            "Each tree draws whole groups too."
        )
    if upload.usable_rows < n_rows:
        sentence += f" The target is missing in {counted(n_rows - upload.usable_rows, 'row')}."
    if in_use < upload.usable_rows:
        sentence += f" Every seed picks from the same random sample of {in_use:,}; the rest are not used."
    return sentence


def _losses(forest: Experiment) -> dict[str, Floats]:
    data, juries = forest.data, measures.out_of_bag_curve(forest)
    return {
        "out of bag": by_unit(juries.losses, data.train.units[~np.isnan(juries.predictions[:, 0])]),
        "test": by_unit(measures.held_out_curve(forest).losses, data.test.units),
        "doing nothing": by_unit(baseline_losses(data), data.test.units),
    }


def _constant_answer(data: Dataset) -> str:
    constant = constant_prediction(data)
    if data.n_classes:
        return f"{literal(quoted(data.class_names[np.argmax(constant)]))}, the commonest training class,"
    return f"{number(constant[0])}, the training mean,"
