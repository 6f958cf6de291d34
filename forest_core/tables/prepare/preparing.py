"""From any table to what a forest needs, with a list of every change."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from forest_core.arrays import Ints
from forest_core.errors import InputError
from forest_core.tables.prepare import screening
from forest_core.tables.prepare.cautions import find_warnings, suspect_codes
from forest_core.tables.prepare.encoding import encode, explain_codings, explain_gaps, learn_codings
from forest_core.tables.prepare.features import Feature
from forest_core.tables.prepare.groups import by_id, find_copies, repeated_id
from forest_core.tables.prepare.recipe import Recipe
from forest_core.tables.prepare.targets import TASKS, Task, as_target, guess_task
from forest_core.tables.prepare.tidying import Tidier, plain, type_of
from forest_core.tables.read.columns import TYPE_OF_WAY, Style
from forest_core.tables.read.notation import Notation, notation_of
from forest_core.wording import counted, listed, quoted

TOGETHER = "A fair test holds them out together."


@dataclass(frozen=True)
class Prepared:
    X: pd.DataFrame  # Numbers with no gaps. The index is each row's place in the table, from 0.
    y: pd.Series
    task: Task
    notes: list[str]  # What was changed, and why.
    warnings: list[str]  # Why the forest's score may mislead.
    origins: dict[str, str]  # The column of the table behind each column of X.
    set_aside: dict[str, str]  # The reason for each column that X leaves out.
    usable_rows: int  # The rows that have a target, before any sample is taken.
    suspected_codes: dict[str, list[float]]  # Values such as -999 that may stand for missing, by column.
    recipe: Recipe
    groups: Ints | None  # A number for each row, the same for rows that belong together, if any do.
    gaps: pd.DataFrame  # True where X holds a median. It has only the columns that hold one.

    @property
    def X_with_gaps(self) -> pd.DataFrame:
        """X with NaN for each median, for a model that fills its gaps from its own training rows."""
        return self.X.mask(self.gaps.reindex(columns=self.X.columns, fill_value=False))

    @property
    def features(self) -> list[Feature]:
        """What each column of X stands for."""
        return self.recipe.features

    def transform(self, table: pd.DataFrame) -> pd.DataFrame:
        """The columns and codes of X for every row of another table, which needs no target.

        A label that X never saw counts as missing. A gap takes what it took in X or, where X had no gaps
        among labels, the commonest label. `.attrs["notes"]` on the result says where that happened.
        """
        return self.recipe.transform(table)


def prepare(
    table: pd.DataFrame,
    target: Hashable,
    *,
    task: Task | None = None,
    keep: Iterable[Hashable] = (),
    drop: Iterable[Hashable] = (),
    missing: Iterable[float] | Mapping[Hashable, Iterable[float]] = (),
    max_rows: int | None = None,
    seed: int = 0,
) -> Prepared:
    """Make numeric features and a target from a table, which is left as it is.

    `keep` brings back columns that would be set aside, and `drop` leaves others out. `missing` lists the
    numbers that stand for no value, for all columns or by column. A table with more
    than `max_rows` usable rows gives a random sample of them, the same for the same `seed`.
    """
    given, table = table, plain(table)
    if table.shape[1] == 1:
        raise InputError("The table has only one column, and a forest needs a target and a feature.")
    codes = _missing_codes(table, missing)
    (name,), kept, dropped = _find(table, [target]), _find(table, keep), _find(table, drop)
    if task not in (None, *TASKS):
        raise InputError(f"{quoted(task)} is not a task. The choices are {listed(TASKS)}.")
    if max_rows is not None and max_rows < 2:
        raise InputError("max_rows must be at least 2.")

    all_y, task, notes = _target(table[name], name, task, Tidier(codes))
    y = all_y
    if max_rows is not None and len(y) > max_rows:
        y = y.iloc[np.sort(np.random.default_rng(seed).choice(len(y), max_rows, replace=False))]
        notes.append(f"Took a random sample of {max_rows:,} of the {len(all_y):,} rows (seed {seed}).")
        if y.nunique() == 1:
            raise InputError(
                f"The sample holds only one class or value of {quoted(name)}: others are too rare."
            )

    tidier, n_classes = Tidier(codes), y.nunique() * (task == "classification")
    id_name = repeated_id(table.drop(columns=[name, *kept]), y.index, n_classes)
    columns, set_aside = {}, {}
    for column in table.columns.drop(name):
        if column in dropped or column == id_name:
            set_aside[column] = screening.GROUPS if column == id_name else screening.DROPPED
            continue
        values = tidier.tidy(column, _in_use(table[column], y.index))
        reason = screening.reason_to_set_aside(column, values, table)
        if reason and (column not in kept or reason == screening.EMPTY):
            set_aside[column] = reason
            tidier.forget(column)
        else:
            columns[column] = values
    if not columns:
        raise InputError(" ".join(["No column is left to predict from.", *_explain(set_aside)]))

    codings = learn_codings(columns)
    recipe = Recipe(name, codings, codes, _notation(notation_of(given), columns, tidier))
    origins = {feature.name: feature.column for feature in recipe.features}
    notes += _explain(set_aside) + tidier.notes(y.index) + explain_gaps(columns) + explain_codings(codings)

    absent = sorted(set(all_y.unique()) - set(y.unique())) if task == "classification" else []
    numbers = columns | {name: y.astype("float64") if y.dtype.kind == "i" else y}
    suspects = {column: found for column, values in numbers.items() if (found := suspect_codes(values))}
    others = (_in_use(table[column], y.index).astype("str") for column in set_aside)
    ids = Tidier(codes).tidy(id_name, _in_use(table[id_name], y.index)).rename(id_name) if id_name else None
    groups, warnings = _groups(ids, [*columns.values(), y, *others])
    warnings += find_warnings(columns, y, task, absent, suspects)
    X = encode(columns, codings)
    X.attrs = {"grouped_by": id_name} if id_name else {}
    filled = [each for each in recipe.features if not each.categories and columns[each.column].hasnans]
    gaps = pd.DataFrame({each.name: columns[each.column].isna() for each in filled}, y.index)
    return Prepared(
        X, y, task, notes, warnings, origins, set_aside, len(all_y), suspects, recipe, groups, gaps
    )


def _groups(ids: pd.Series | None, columns: list[pd.Series]) -> tuple[Ints | None, list[str]]:
    repeats, groups = find_copies(columns)
    groups, warnings = groups if ids is None else by_id(ids), []
    if ids is not None:
        warnings.append(f"Rows with the same {quoted(ids.name)} belong together. {TOGETHER}")
    if repeats:
        remedy = "They may agree by chance, so each counts." if groups is None else TOGETHER
        warnings.append(f"Found {counted(repeats, 'duplicate row')}, alike in every column. {remedy}")
    return groups, warnings


def _in_use(column: pd.Series, rows: pd.Index) -> pd.Series:
    # One index for all the columns: a copy each would take as much room as their values.
    return column if len(rows) == len(column) else column.iloc[rows].set_axis(rows)


def _missing_codes(table: pd.DataFrame, missing: Any) -> dict[str, list[float]]:
    try:
        if not isinstance(missing, Mapping):
            missing = dict.fromkeys(
                table.columns, list(missing) if pd.api.types.is_list_like(missing) else missing
            )
        codes = [np.array(given, dtype=float, ndmin=1).tolist() for given in missing.values()]
    except (TypeError, ValueError):
        raise InputError(
            "missing must list numbers, such as [-999], or give a list for each column."
        ) from None
    return {name: found for name, found in zip(_find(table, missing), codes, strict=True) if found}


def _notation(from_file: Notation, columns: dict[str, pd.Series], tidier: Tidier) -> Notation:
    """How the columns were read: by read_table, or else here, from text that another reader left."""
    ways, units = dict(from_file.get("ways", {})), dict(from_file.get("units", {}))
    for name, values in columns.items():
        if name in tidier.parsed or name not in ways or TYPE_OF_WAY[ways[name]] != type_of(values):
            clues = tidier.parsed[name].clues if name in tidier.parsed else []
            ways[name], units[name] = next(iter(clues), Style().way(type_of(values))), tidier.unit_of(name)
    return from_file | Notation(ways=ways, units=units)


def _find(table: pd.DataFrame, wanted: Iterable[Hashable]) -> list[str]:
    names = [wanted] if isinstance(wanted, str) else [str(name) for name in wanted]
    if unknown := [name for name in names if name not in table.columns]:
        raise InputError(f"The table has no column {listed(unknown)}. It has {listed(table.columns)}.")
    return names


def _target(
    column: pd.Series, name: str, task: Task | None, tidier: Tidier
) -> tuple[pd.Series, Task, list[str]]:
    values = tidier.tidy(name, column).dropna().rename(name)
    chosen = task or guess_task(values)
    y = as_target(name, values, chosen)
    notes = tidier.notes(column.index)
    if lost := len(column) - len(y):
        notes.append(f"Dropped {counted(lost, 'row')} with no value for the target {quoted(name)}.")
    if task is None and chosen == "classification" and values.dtype.kind == "f" and y.nunique() > 2:
        notes.append(
            f"Treated the {y.nunique()} different numbers in {quoted(name)} as classes. "
            "If they measure an amount, regression also fits."
        )
    return y, chosen, notes


def _explain(set_aside: dict[str, str]) -> list[str]:
    notes = []
    for reason in dict.fromkeys(set_aside.values()):
        names = [name for name, why in set_aside.items() if why == reason]
        notes.append(f"Set aside {listed(names)}{', each' if len(names) > 1 else ''} because {reason}.")
    return notes
