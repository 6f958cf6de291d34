"""Spot the columns that a forest should not learn from."""

import re

import numpy as np
import pandas as pd

from forest_core.arrays import Floats
from forest_core.tables.prepare.tidying import is_labels

FEWEST_ROWS = 5  # With fewer, any column may count upwards or never repeat by chance.
FEWEST_TO_RISE = 20
WIDEST_GAP = 20  # On average, between the row numbers that a filter leaves.
SURE_OF_TIES = 7  # With this many expected, none is a chance of 1 in 1,000.
YEARS = (1500, 2100)
ID_NAME = re.compile(
    r"(.* )?(id|index|idx)|id .*|no|nr|row names?|"
    r"(row|obs|observation|case|record|subject|participant|respondent|patient|sample|serial|seq|entry|s[lr])"
    r"( ?(number|num|no|nr))?|s ?no"
)
NUMBER_NAME = re.compile(r".* (number|num|no|nr|code|key)")

EMPTY = "it is empty"
MOSTLY_EMPTY = "it is mostly empty"
CONSTANT = "it holds only one value"
ROW_NUMBERS = "it only numbers the rows"
NAMES = "most rows have a value of their own, like a name"
GROUPS = "it is an id, which says only which rows belong together"
DROPPED = "you dropped it"


def words_of(name: str) -> str:
    """'customerID' and 'Customer_Id' are both 'customer id'."""
    return " ".join(re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name))).lower()


def is_mostly_empty(values: pd.Series) -> bool:
    return values.count() < len(values) / 2


def reason_to_set_aside(name: str, values: pd.Series, table: pd.DataFrame) -> str | None:
    """`values` is the tidied sample. Only the whole table, with no row left out, shows a count 1, 2, 3."""
    different, filled = values.nunique(), values.count()
    if filled == 0:
        return EMPTY
    is_tick = is_labels(values) and filled < len(values)  # A tick or a blank still varies.
    if different == 1 and not is_tick:
        return MOSTLY_EMPTY if is_mostly_empty(values) else CONSTANT
    if filled < FEWEST_ROWS:
        return None
    if is_labels(values) and (different == filled or different > max(20, filled / 2)):
        return MOSTLY_EMPTY if is_mostly_empty(values) else NAMES
    if values.dtype.kind == "f" and different >= 0.9 * filled and _numbers_rows(name, values, table):
        return ROW_NUMBERS
    return None


def _numbers_rows(name: str, values: pd.Series, table: pd.DataFrame) -> bool:
    whole = values.dropna() % 1 == 0
    if _is_saved_index(name, table):
        return bool(whole.mean() > 0.5)  # R calls the copies of row 7 "7.1" and "7.2".
    if not whole.all():
        return False
    if name == "#" or ID_NAME.fullmatch(words_of(name)):
        return True
    numbers = pd.to_numeric(table[name], errors="coerce").to_numpy("float64", na_value=np.nan)
    if name in ("Column 1", "0"):  # With no header to go by, any order or any gaps will do.
        return bool((np.diff(numbers) > 0).all() or (np.diff(np.sort(numbers)) == 1).all())
    leads = name == table.columns[0] and table.shape[1] > 2
    if _counts_from_the_start(numbers) or (leads and _counts_an_extract(numbers)):
        return True
    # Measurements that lay so close together would have many ties. Numbers that are handed out have none.
    ordered, named = np.sort(numbers), bool(NUMBER_NAME.fullmatch(words_of(name)))
    ties_expected = len(ordered) ** 2 / (2 * np.ptp(ordered))
    if named and (np.diff(ordered) > 0).all() and ordered[-1] < 10 * ordered[0]:
        return True
    return (named or ties_expected > SURE_OF_TIES) and _counts_an_extract(ordered)


def _is_saved_index(name: str, table: pd.DataFrame) -> bool:
    """pandas and R give their index no name, while the other columns have one."""
    return name in ("", "Unnamed: 0") or (name == "Column 1" and "Column 2" not in table.columns)


def _counts_from_the_start(numbers: Floats) -> bool:
    return bool(numbers[0] in (0, 1) and (np.diff(numbers) == 1).all())


def _counts_an_extract(numbers: Floats) -> bool:
    """5, 7, 12 or 1001, 1002, 1003. Years do not, nor does a design such as every age from 18."""
    steps = np.diff(numbers)
    rises = len(numbers) >= FEWEST_TO_RISE and (steps > 0).all() and steps.mean() <= WIDEST_GAP
    years = YEARS[0] <= numbers[0] <= numbers[-1] <= YEARS[1]
    designed = steps.min() == steps.max() and (steps[0] > 1 or numbers[0] < 100)
    return bool(rises and not years and not designed)
