"""Give new rows the same columns and codes as the rows that a forest learnt from."""

from dataclasses import dataclass

import pandas as pd

from forest_core.errors import InputError
from forest_core.tables.prepare.encoding import Coding, encode, explain_gaps
from forest_core.tables.prepare.features import MISSING_LABEL, Feature
from forest_core.tables.prepare.tidying import Tidier, plain
from forest_core.tables.read.columns import TYPE_OF_WAY
from forest_core.tables.read.notation import Notation, notation_of
from forest_core.wording import counted, listed, quoted

ADVICE = "Read the new file with read_table(file, like=first_table)."


@dataclass(frozen=True)
class Recipe:
    """All that was learnt from the first table. It holds none of the rows, so it is cheap to keep."""

    target: str
    codings: dict[str, Coding]
    missing: dict[str, list[float]]
    notation: Notation

    @property
    def features(self) -> list[Feature]:
        """One for each column of X, in order."""
        return [feature for coding in self.codings.values() for feature in coding.features]

    def transform(self, table: pd.DataFrame) -> pd.DataFrame:
        rows, theirs = plain(table), notation_of(table)
        if theirs.get("headless") and not self.notation.get("headless") and self.codings.keys() - {*rows}:
            raise InputError(f"The new table has no header. Add a row that names {listed(self.codings)}.")
        self._check_columns(rows.columns)
        tidier, columns, unseen = Tidier(self.missing), {}, []
        for name, coding in self.codings.items():
            columns[name] = tidier.tidy_as(name, rows[name], self.notation["ways"][name])
            self._check_reading(name, theirs, tidier.unit_of(name) or theirs.get("units", {}).get(name))
            if coding.categories:
                unseen += _explain_unseen(name, columns[name], coding)
            elif not columns[name].count() and (read := tidier.parsed.get(name)) and read.strays:
                found = quoted(read.strays[2])
                raise InputError(f"{quoted(name)} holds {read.type}s in the first table, but {found} here.")
        X = encode(columns, self.codings)
        X.attrs["notes"] = tidier.notes(rows.index) + explain_gaps(columns) + unseen
        return X

    def _check_columns(self, names: pd.Index) -> None:
        width = len(self.notation["ways"])
        if self.notation.get("headless") and self.target in names and len(names) != width:
            raise InputError(
                f"With no header, columns are known by their places. The first table has {width}, and the "
                f"new one has {len(names)}. Give it the same columns, even if the target is left empty."
            )
        if absent := [name for name in self.codings if name not in names]:
            raise InputError(f"The new table lacks {listed(absent)}. It has {listed(names)}.")

    def _check_reading(self, name: str, theirs: Notation, unit: str | None) -> None:
        """Refuse a column whose values would mean something else than they did in the first table."""
        first, second = self.notation["ways"][name], theirs.get("ways", {}).get(name, "text")
        first_unit, kind = self.notation["units"].get(name), TYPE_OF_WAY[second]
        if unit and first_unit and unit.lower() != first_unit.lower():
            raise InputError(f"{quoted(name)} is in {first_unit} in the first table, but in {unit} here.")
        if first == "text" and (unit or kind == "date" or name in theirs.get("emptied", [])):
            raise InputError(f"{quoted(name)} holds labels, but here it was read as {kind}s. {ADVICE}")
        if first != second and name in theirs.get("doubtful", []):
            raise InputError(f"{quoted(name)} can be read in two ways, and the two tables differ. {ADVICE}")


def _explain_unseen(name: str, values: pd.Series, coding: Coding) -> list[str]:
    labels, stand_in = values.array.categories, coding.categories[coding.filler]
    notes = []
    if len(unseen := labels[coding.places_of(labels) < 0]):
        notes.append(
            f"The forest never saw {listed(unseen)} in {quoted(name)}, so {quoted(stand_in)} stands in for "
            f"{'it' if len(unseen) == 1 else 'them'} in {counted(values.isin(unseen).sum(), 'row')}."
        )
    if values.hasnans and stand_in != MISSING_LABEL:
        notes.append(f"Filled the gaps in {quoted(name)} with its commonest label, {quoted(stand_in)}.")
    return notes
