"""Convert all of a table's columns in one style, and say what was assumed."""

from collections import Counter
from collections.abc import Mapping

import pandas as pd

from forest_core.arrays import Ints
from forest_core.tables.read.columns import (
    DAY_FIRST,
    HOURS,
    MONTH_FIRST,
    TYPE_OF_WAY,
    Column,
    ColumnType,
    Style,
    read_column,
)
from forest_core.tables.read.grid import unpack
from forest_core.wording import counted, joined, listed, quoted

MOST_STRAY_NOTES = 8
DAY_NUMBERS = (36_526, 51_136)  # How a spreadsheet stores the years 2000 to 2039.


def convert(
    cells: dict[str, bytearray],
    types: Mapping[str, ColumnType],
    style: Style,
    separator: str | None,
    earlier: Mapping[str, str],
) -> tuple[dict[str, Column], dict[str, str], Style]:
    """The columns, the way that each was read, and the file's style. Empties `cells` to save memory.

    A doubt is settled by the column's own values, then by the other columns, then by the `earlier` way
    in which a column of the same name was read.
    """
    wanted = {name: TYPE_OF_WAY[way] for name, way in earlier.items()} | dict(types)
    columns = {}
    for name in list(cells):
        columns[name] = read_column(unpack(cells[name]), wanted.get(name), style.leaning(earlier.get(name)))
        if name not in types and columns[name].strays and not columns[name].values.count():
            columns[name] = read_column(unpack(cells[name]), None, style)  # Nothing like the earlier one.
        if columns[name].doubt is None:
            del cells[name]

    clues = Counter(
        clue for name, column in columns.items() for clue in column.clues if clue != earlier.get(name)
    )
    doubts = [(c.doubt[0], c.grouped) for c in columns.values() if c.doubt and not earlier]
    by_grouping = sum(1 if "." in text else -1 for text, grouped in doubts if grouped)
    # Spreadsheets separate with semicolons in the countries where the comma is the decimal mark.
    comma_likely = by_grouping > 0 if by_grouping else separator == ";" and any("," in t for t, _ in doubts)

    def settled(start: Style) -> Style:
        for way, other, hint in ((",", ".", comma_likely / 2), (MONTH_FIRST, DAY_FIRST, 0)):
            if lead := clues[way] + hint - clues[other]:
                start = start.leaning(way if lead > 0 else other)
        return start

    ways = {}
    for name in columns:
        first_try = style.leaning(earlier.get(name))
        if name in cells and settled(first_try) != first_try:
            columns[name] = read_column(unpack(cells.pop(name)), wanted.get(name), settled(first_try))
        ways[name] = next(iter(columns[name].clues), settled(first_try).way(columns[name].type))
    return columns, ways, settled(style)


def describe(columns: dict[str, Column], row_numbers: Ints) -> list[str]:
    notes = []
    if commas := [name for name, column in columns.items() if "," in column.clues]:
        notes.append(f"The comma was read as the decimal mark in {listed(commas)}.")
    notes += _doubts(columns)
    if markers := sorted({marker for column in columns.values() for marker in column.markers}):
        marked = [name for name, column in columns.items() if column.markers]
        notes.append(f"Read {listed(markers)} as missing, in {listed(marked)}.")
    if times := [name for name, column in columns.items() if column.unit == HOURS]:
        notes.append(f"The times in {listed(times)} were read as numbers: 19:30 is 19.5, as is 19h 30m.")
    if units := [
        f"{quoted(c.unit)} in {quoted(name)}" for name, c in columns.items() if c.unit and name not in times
    ]:
        notes.append(f"Units were left off the numbers: {joined(units)}.")
    if days := [name for name, column in columns.items() if _may_count_days(column)]:
        notes.append(
            f"The numbers in {listed(days)} could be a spreadsheet's dates. If so, set the type to date."
        )
    return notes + _strays(columns, row_numbers)


def _may_count_days(column: Column) -> bool:
    first, last = DAY_NUMBERS
    return column.type == "number" and first <= column.values.min() < column.values.max() <= last


def _doubts(columns: dict[str, Column]) -> list[str]:
    notes = []
    points_throughout = {clue for c in columns.values() for clue in c.clues} & {".", ","} == {"."}
    for kind, setting in (("number", "decimal mark"), ("date", "order of day and month")):
        doubts = {
            name: column.doubt
            for name, column in columns.items()
            if column.doubt and column.type == kind
            if not (kind == "number" and points_throughout and "." in column.doubt[0])
        }
        if doubts:
            text, value = next(iter(doubts.values()))
            day = pd.Timestamp(int(value), unit="s") if kind == "date" else None
            meaning = f"{day.day} {day.month_name()} {day.year}" if day else f"{value:g}"
            notes.append(
                f"Values in {listed(doubts)} can be read in two ways: {quoted(text)} was taken to mean "
                f"{meaning}. If that is wrong, set the {setting}."
            )
    return notes


def _strays(columns: dict[str, Column], row_numbers: Ints) -> list[str]:
    notes = {}
    for name, column in columns.items():
        if column.strays:
            count, place, text = column.strays
            which = f"{counted(count, 'value')}, starting with" if count > 1 else "the value"
            which += f" {quoted(text)} in row {row_numbers[place]:,}"
            notes[name] = (
                f"{quoted(name)} is mostly numbers or dates, but was read as text because of {which}."
                if column.type == "text"
                else f"{quoted(name)} holds {column.type}s, so {which}, which is not one, counts as missing."
            )
    others = list(notes)[MOST_STRAY_NOTES:]
    summary = [f"Text is also mixed with numbers or dates in {listed(others)}."] if others else []
    return list(notes.values())[:MOST_STRAY_NOTES] + summary
