"""Which column a table is probably meant to predict, and whether that is more than a guess."""

import re
from dataclasses import dataclass

import pandas as pd

from forest_core.errors import InputError
from forest_core.tables.limits import TRAINING_ROWS
from forest_core.tables.prepare import screening
from forest_core.tables.prepare.targets import as_target, guess_task
from forest_core.tables.prepare.tidying import Tidier, is_labels, plain
from forest_core.tables.read.notation import notation_of

# These are matched against a name's words, in lower case: "isTrain" and "is_train" are both "is train".
TARGET = re.compile(r"(class )?(target|label|outcome)( variable)?")
USUAL_TARGET = re.compile(r"class|response|y|species|survived|diagnosis")  # But each can be a feature too.
LIKELY_TARGET = re.compile(r"target .*|.* (target|outcome)|(class|label) id|y ?1")
EVENT = re.compile(
    r"((is|has|was|did) )?(churn(ed)?|attrition|exited|defaulted|fraud(ulent)?|spam|died|death|readmitted|"
    r"converted|purchased|approved|admitted|passed|cancell?ed)( flag| status| event)?"
)
SPLIT = re.compile(
    r"(is |in )?(train(ing)?|holdout|validation|split|(cv |k)?fold|partition|subset)"
    r"( test| split| set| flag)*|(is|in) test|test set"
)
REMARK = re.compile(r"(.* )?(id|notes?|comments?|remarks?|description|url|file ?name|sample weight)|source")
PART = re.compile(r"train(ing)?|test(ing)?|val(id(ation)?)?|dev|hold ?out", re.IGNORECASE)
LONGEST_LABEL = 40


@dataclass(frozen=True)
class TargetGuess:
    name: str
    sure: bool  # If not, ask.
    reason: str  # Completes "It was chosen because ...".


def suggest_target(table: pd.DataFrame) -> TargetGuess:
    """A column that is plainly meant is chosen even if `prepare` will refuse it and say why."""
    marked, table = notation_of(table).get("target"), plain(table)
    if marked and marked in table.columns:
        return TargetGuess(marked, True, "the file marks it as the class")

    names = [name for name in table.columns if not _is_bookkeeping(name, table[name])]
    named = [
        name
        for name in _called(TARGET, names) + _called(USUAL_TARGET, names)
        if not _is_coordinate(name, table[names])
    ]
    if named:
        obvious = named[0] in (names[0], names[-1], *_called(TARGET, names))
        return TargetGuess(named[0], obvious and len(named) == 1, "of its name")
    events = [name for name in _called(EVENT, names) if table[name].nunique() == 2]
    if likely := _called(LIKELY_TARGET, names) or events:
        return TargetGuess(likely[-1], False, "of its name")

    last = table.columns[-1]
    one_class = last in names and table[last].notna().all() and table[last].nunique() == 1
    name = (
        last if one_class else next((name for name in reversed(names) if _can_be_target(name, table)), last)
    )
    return TargetGuess(
        name, False, "it is the last column" + ("" if name == last else " that looks like an outcome")
    )


def _called(pattern: re.Pattern[str], names: list[str]) -> list[str]:
    return [name for name in names if pattern.fullmatch(screening.words_of(name))]


def _is_coordinate(name: str, table: pd.DataFrame) -> bool:
    """Whether a column is the y of numbers x and y, with something else to follow."""
    x = name.replace("y", "x").replace("Y", "X")
    return len(name) == 1 and x in table and table[name].dtype.kind in "if" and name != table.columns[-1]


def _is_bookkeeping(name: str, column: pd.Series) -> bool:
    """Whether a column is about the file itself: an id, a note, or a mark on the training rows."""
    words = screening.words_of(name)
    if SPLIT.fullmatch(words) or (REMARK.fullmatch(words) and not LIKELY_TARGET.fullmatch(words)):
        return True
    labels = column.iloc[:: 1 + len(column) // 100].dropna().astype("str").unique()
    return len(labels) > 0 and all(map(PART.fullmatch, labels))


def _can_be_target(name: str, table: pd.DataFrame) -> bool:
    values = Tidier().tidy(name, table[name].iloc[:: 1 + len(table) // TRAINING_ROWS])
    if screening.reason_to_set_aside(name, values, table) or screening.is_mostly_empty(values):
        return False
    if is_labels(values) and values.array.categories.str.len().to_series().median() > LONGEST_LABEL:
        return False
    try:
        as_target(name, values.dropna(), guess_task(values.dropna()))
    except InputError:
        return False
    return True
