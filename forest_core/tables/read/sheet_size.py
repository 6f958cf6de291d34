"""Measure a worksheet before it is loaded.

The workbook library sets memory aside for the whole rectangle that the values span, and copies a shared
text into every cell that uses it. So one stray cell, or one long text repeated, could end the process.
The size that a sheet states for itself is often wrong.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import IO
from xml.parsers import expat

from forest_core.errors import InputError
from forest_core.tables.limits import (
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_WORKBOOK_CELLS,
    MAX_WORKBOOK_TEXT,
    MEGABYTE,
)
from forest_core.wording import quoted

MARGIN = 100  # Rows and columns allowed around the table, for titles and gaps.


def measure_shared_texts(xml: IO[bytes]) -> list[int]:
    """The size of each text in the list that a workbook's cells refer to."""
    sizes = [0]  # The first is whatever comes before the list.

    def visit(tag: str, attributes: dict[str, str]) -> None:
        if tag.rpartition(":")[2] == "si":
            sizes.append(0)
        if max(len(sizes), int(attributes.get("uniqueCount", 0))) > MAX_WORKBOOK_CELLS:
            raise _too_much_text()

    def count(text: str) -> None:
        sizes[-1] += len(text.encode())

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.CharacterDataHandler = visit, count
    parser.ParseFile(xml)
    if sum(sizes) > MAX_WORKBOOK_TEXT:
        raise _too_much_text()
    return sizes[1:]


def measure_sheet(xml: IO[bytes], name: str, shared_sizes: Sequence[int]) -> tuple[int, int]:
    """The last row and the last column that hold a value. Refuses as soon as a limit is passed."""
    parser = expat.ParserCreate()
    address = kind = ""
    row = column = last_row = last_column = values = text_size = 0

    def visit(tag: str, attributes: dict[str, str]) -> None:
        nonlocal address, kind, row, column, last_row, last_column, values
        if ":" in tag:
            tag = tag.rpartition(":")[2]
        if tag == "c":  # A cell. Many are only formatted, and those cost nothing.
            kind = attributes.get("t", "n")
            if address := attributes.get("r", ""):
                letters = address.rstrip("0123456789")
                row, column = int(address[len(letters) :]), _column_number(letters)
            else:
                column += 1
        elif tag == "v" or tag == "is":  # The cell's value, or its own text.
            values += 1
            parser.CharacterDataHandler = None if kind == "n" else count_text
            if row > last_row or column > last_column or values > MAX_WORKBOOK_CELLS:
                last_row, last_column = max(row, last_row), max(column, last_column)
                if limit := limit_passed(last_row, last_column, values):
                    raise InputError(
                        f"Sheet {quoted(name)} reaches {f'cell {address}' if address else f'row {row:,}'}, "
                        f"past the limit of {limit}. Delete any stray cells, or save a smaller table."
                    )
        elif tag == "row":
            row, column = int(attributes.get("r", row + 1)), 0
        elif tag == "f":  # A formula, which is not loaded.
            parser.CharacterDataHandler = None

    def count_text(text: str) -> None:
        nonlocal text_size
        text_size += shared_sizes[int(text)] if kind == "s" and text.isdigit() else len(text)
        if text_size > MAX_WORKBOOK_TEXT:
            raise _too_much_text()

    parser.StartElementHandler = visit
    parser.ParseFile(xml)
    return last_row, last_column


@lru_cache(maxsize=1024)
def _column_number(letters: str) -> int:
    """A is 1 and AA is 27."""
    if len(letters) > 3 or not letters.isalpha():
        raise ValueError(letters)
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters.upper())))


def limit_passed(rows: int, columns: int, values: int) -> str | None:
    if rows > MAX_ROWS + MARGIN:
        return f"{MAX_ROWS:,} rows"
    if columns > MAX_COLUMNS + MARGIN:
        return f"{MAX_COLUMNS} columns"
    if max(rows * columns, values) > MAX_WORKBOOK_CELLS:
        return f"{MAX_WORKBOOK_CELLS:,} cells in a workbook (a CSV file may have more)"
    return None


def _too_much_text() -> InputError:
    return InputError(
        f"The workbook unpacks to more than {MAX_WORKBOOK_TEXT // MEGABYTE} MB of text, the limit. "
        "Delete the columns of long text."
    )
