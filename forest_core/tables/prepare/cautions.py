"""What a teacher would point out before anyone trusts the forest's score."""

from itertools import product

import numpy as np
import pandas as pd

from forest_core.tables.limits import TRAINING_ROWS
from forest_core.tables.prepare.screening import is_mostly_empty
from forest_core.tables.prepare.targets import Task
from forest_core.tables.prepare.tidying import is_labels
from forest_core.wording import counted, joined, listed, quoted

GIVEAWAY = 0.95
FEWEST_IN_A_CLASS = 10
FEWEST_ROWS = 30
MOST_CODES = 3  # At each end of a column.


def find_warnings(
    columns: dict[str, pd.Series],
    y: pd.Series,
    task: Task,
    absent: list[str],
    codes: dict[str, list[float]],
) -> list[str]:
    """`absent` holds the classes that the sample missed."""
    warnings = []
    if codes:
        where = joined(f"{code:g} in {quoted(name)}" for name, found in codes.items() for code in found)
        warnings.append(
            f"A value that lies apart from the rest may be a code for a missing one: {where}. "
            "It counts as a real amount unless you declare it missing."
        )
    if sparse := [
        name for name, values in columns.items() if not is_labels(values) and is_mostly_empty(values)
    ]:
        warnings.append(
            f"{listed(sparse)} {'is' if len(sparse) == 1 else 'are'} mostly empty, so most rows get the "
            "median, which says nothing about them."
        )
    if giveaways := _giveaways(columns, y, task):
        warnings.append(
            f"{listed(giveaways)} {'gives' if len(giveaways) == 1 else 'each give'} the target away, "
            "predicting it almost perfectly alone. Drop any column that is known only once the target is."
        )
    counts = (
        {**dict.fromkeys(absent, 0), **y.value_counts(ascending=True)} if task == "classification" else {}
    )
    if rare := [f"{quoted(c)} has {counted(n, 'row')}" for c, n in counts.items() if n < FEWEST_IN_A_CLASS]:
        warnings.append(
            f"A class with fewer than {FEWEST_IN_A_CLASS} rows is too rare to score reliably: {joined(rare)}."
        )
    if len(y) < FEWEST_ROWS:
        warnings.append(f"With only {len(y)} rows, any measured error is mostly chance.")
    return warnings


def suspect_codes(values: pd.Series) -> list[float]:
    """Values that lie far from the rest, as -200 or 99 may, or -1 where nothing else is negative."""
    different, counts = np.unique(values.dropna() if values.dtype.kind == "f" else [], return_counts=True)
    usual_step = np.median(np.diff(different[1:])) if len(different) > 2 else 0
    for below, above in sorted(product(range(MOST_CODES + 1), repeat=2), key=sum, reverse=True):
        rest = different[below : max(0, len(different) - above)]
        if len(rest) <= max(1, below + above):
            continue
        ends = [*range(below), *range(-above, 0)]
        codes = different[ends]
        wrong_sign = (codes < 0) & (codes % 1 == 0) & (rest[0] >= 0)
        far = np.where(wrong_sign, 1.5 * usual_step, max(rest[-1] - rest[0], 3 * np.diff(rest).max()))
        # A code recurs, and is whole or negative. Any other value must be much further, or it is a tail.
        far *= np.where((counts[ends] > 1) & ((codes % 1 == 0) | (codes < 0)) & (len(rest) > 2), 1, 10)
        if (np.maximum(rest[0] - codes, codes - rest[-1]) >= far).all():
            return codes.tolist()
    return []


def _giveaways(columns: dict[str, pd.Series], y: pd.Series, task: Task) -> list[str]:
    """Sort the rows by one column: if neighbours then nearly always share a target, it tells all.

    The score is 1 for that and about 0 for an unrelated column, like the R² of a nearest-neighbour fit.
    """
    # Shuffled, or ties would keep the file's order, and files are often sorted by class.
    rows = np.random.default_rng(0).permutation(len(y))[:TRAINING_ROWS]
    if task == "classification":
        target = pd.factorize(y.iloc[rows])[0]
        counts = np.bincount(target)
        unavoidable = len(counts) - 1
        by_chance = len(rows) - (counts**2).sum() / len(rows) - unavoidable
    else:
        target = y.iloc[rows].rank().to_numpy()  # Ranks, so that a few huge values don't decide.
        unavoidable, by_chance = 0, 2 * len(rows) * target.var()
    if len(rows) < 15 or by_chance < 5:
        return []

    found = []
    for name, values in columns.items():
        keys = values.array.codes if is_labels(values) else values.to_numpy()
        steps = np.diff(target[np.argsort(keys[rows], kind="stable")])
        change = np.count_nonzero(steps) if task == "classification" else (steps**2).sum()
        if 1 - (change - unavoidable) / by_chance >= GIVEAWAY:
            found.append(name)
    return found
