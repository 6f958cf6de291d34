"""Rows that belong together, as one patient's visits do. A test that parts them has seen its answers."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from forest_core.arrays import Ints
from forest_core.tables.prepare.screening import words_of

FEWEST_GROUPS = 10  # Fewer are categories, as three shops are.
PERSON = re.compile(
    r"(patient|subj(ect)?|participant|respondent|person|customer|client|user|student|animal)"
    r"( ?(id|number|num|no|nr|code|name))?"
)
ANY_ID = re.compile(r"(.* )?id|id .*")


def repeated_id(table: pd.DataFrame, rows: Ints, n_classes: int) -> str | None:
    """The column of ids that recur. Of several, a person's comes first, and then the one with most values."""
    found = []
    for name in table:
        is_person = bool(PERSON.fullmatch(words := words_of(name)))
        if is_person or ANY_ID.fullmatch(words):
            ids = table[name].iloc[rows].astype("str")
            # An id for each class is only the target by another name.
            if max(FEWEST_GROUPS, n_classes + 1) <= ids.nunique() < ids.count():
                found.append((is_person, ids.nunique(), name))
    return max(found)[2] if found else None


def by_id(ids: pd.Series) -> Ints:
    """A number for each id, from 0. A row with none is a group of its own."""
    return alike([ids, ids.isna().cumsum() * ids.isna()])


def alike(columns: Sequence[pd.Series]) -> Ints:
    """Rows get the same number, from 0, if they agree in every column."""
    groups = np.zeros(len(columns[0]), dtype="int64")
    for values in columns:
        groups, different = pd.factorize(groups * (len(groups) + 1) + pd.factorize(values)[0] + 1)
        if len(different) == len(groups):
            break
    return groups


def find_copies(columns: Sequence[pd.Series]) -> tuple[int, Ints | None]:
    """How many rows repeat another, and their groups, unless shuffled columns would agree nearly as often."""
    groups, rng = alike(columns), np.random.default_rng(0)
    repeats = len(groups) - groups.max() - 1
    if not repeats or groups.max() + 1 < FEWEST_GROUPS:
        return repeats, None
    by_chance = len(groups) - alike([each.sample(frac=1, random_state=rng) for each in columns]).max() - 1
    return repeats, groups if 20 * by_chance < repeats else None
