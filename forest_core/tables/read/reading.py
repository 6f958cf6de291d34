"""From the bytes of a file to a table, with every guess open to view and to correction."""

import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

import pandas as pd

from forest_core.arrays import Ints
from forest_core.errors import InputError
from forest_core.tables.limits import MAX_BYTES, MEGABYTE
from forest_core.tables.read import text_file
from forest_core.tables.read.arff import Arff, is_arff
from forest_core.tables.read.code_pages import UNICODE, guess_encoding, lines_of, spellings
from forest_core.tables.read.columns import COLUMN_TYPES, DAY_FIRST, MONTH_FIRST, ColumnType, Style
from forest_core.tables.read.conversion import convert, describe
from forest_core.tables.read.grid import gather
from forest_core.tables.read.layout import NO_HEADER
from forest_core.tables.read.notation import Notation, guesses_in, notation_of
from forest_core.tables.read.rows import Row
from forest_core.tables.read.workbook import Workbook, is_workbook
from forest_core.wording import listed, quoted

DECIMALS = (".", ",")
DATE_ORDERS = (DAY_FIRST, MONTH_FIRST)


@dataclass(frozen=True)
class Overrides:
    """The user's corrections. None leaves a setting to be guessed."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None  # One character; a space stands for any run of spaces and tabs.
    header: int | None = None  # The row of names, counted from 1, or NO_HEADER.
    decimal: str | None = None
    date_order: str | None = None
    types: tuple[tuple[str, ColumnType], ...] = ()  # Pairs of a column's name and its type.

    def __post_init__(self) -> None:
        if self.separator is not None and (len(self.separator) != 1 or self.separator in "\"'\r\n"):
            raise InputError("The separator must be one character, and not a quotation mark or a line end.")
        if self.header is not None and not (isinstance(self.header, int) and self.header >= 0):
            raise InputError("The header must be the number of a row, counted from 1.")
        choices = [("decimal mark", self.decimal, DECIMALS), ("date order", self.date_order, DATE_ORDERS)]
        for setting, value, allowed in [*choices, *(("type", kind, COLUMN_TYPES) for _, kind in self.types)]:
            if value is not None and value not in allowed:
                raise InputError(f"{quoted(value)} is not a {setting}. The choices are {listed(allowed)}.")


@dataclass(frozen=True)
class Reading:
    """A table, and the settings that it was read with. Those that its format lacks are None or empty."""

    table: pd.DataFrame
    row_numbers: Ints  # Where each row is in the file, as a spreadsheet counts.
    sheet: str | None
    sheets: tuple[str, ...]
    encoding: str | None
    spellings: dict[str, str]  # A few words in each encoding that could be meant; empty if there is no doubt.
    separator: str | None
    header: int
    decimal: str
    date_order: str
    types: dict[str, ColumnType]
    notes: list[str]


def read_table(
    file: str | os.PathLike[str] | IO[bytes],
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    header: int | bool | None = None,
    decimal: str | None = None,
    date_order: str | None = None,
    types: Mapping[str, ColumnType] | None = None,
    like: pd.DataFrame | None = None,
) -> pd.DataFrame:
    """Read a text table, an ARFF file or a workbook from a path or an open binary file.

    Whatever is not given is guessed, and `.attrs["notes"]` on the result says what was assumed.
    `header` is the row of names, counted from 1, or False for none. `types` maps a column's name to
    "number", "date" or "text". `like` is a table that was read before: columns of the same name are read
    in the same way. Raises InputError for a file that holds no usable table.
    """
    if header == 0 and header is not False:  # In pandas, 0 is the first row: never guess which is meant.
        raise InputError("Rows are counted from 1. Give header=1 for the first row, or False for no header.")
    header = int(header) if isinstance(header, bool) else header
    overrides = Overrides(
        sheet, encoding, separator, header, decimal, date_order, tuple((types or {}).items())
    )
    if like is not None and not (isinstance(like, pd.DataFrame) and notation_of(like)):
        raise InputError("like must be a table that read_table returned.")
    reading = understand(content_of(file), overrides, like=None if like is None else notation_of(like))
    reading.table.attrs["notes"] = reading.notes
    return reading.table


def content_of(file: str | os.PathLike[str] | IO[bytes]) -> bytes:
    if isinstance(file, str | os.PathLike):
        try:
            with Path(file).open("rb") as opened:
                return content_of(opened)
        except OSError as error:
            raise InputError(f"Cannot open {file}: {error.strerror}.") from error
    content = file.read(MAX_BYTES + 1)
    if not isinstance(content, bytes):
        raise InputError('Open the file in binary mode ("rb"), or give its path.')
    return content


def sheets_in(content: bytes) -> tuple[str, ...]:
    """A workbook's sheets, so that another can be offered when `understand` refuses one."""
    return Workbook(content).sheets if is_workbook(content) else ()


def understand(
    content: bytes,
    overrides: Overrides = Overrides(),
    on_row: Callable[[int], None] = lambda number: None,
    like: Notation | None = None,
) -> Reading:
    """Read a file's content, whatever the file was called.

    `on_row` hears how far the reading has come. `like` says how an earlier file was read.
    """
    if not content:
        raise InputError("The file is empty.")
    if len(content) > MAX_BYTES:
        raise InputError(f"The file is larger than {MAX_BYTES // MEGABYTE} MB, the limit. Save fewer rows.")

    like = like or {}
    source = (
        _open_workbook(content, overrides) if is_workbook(content) else _open_text(content, overrides, like)
    )
    header, earlier = source.header or overrides.header, like.get("ways", {})
    grid = gather(_announced(source.rows, on_row), header, source.separator, like)
    if unknown := [name for name, _ in overrides.types if name not in grid.columns]:
        raise InputError(f"A type is set for {listed(unknown)}, but the columns are {listed(grid.columns)}.")
    types = source.types | dict(overrides.types)
    columns, ways, style = convert(grid.columns, types, _style(overrides), source.separator, earlier)
    table = pd.DataFrame({name: column.values for name, column in columns.items()}, copy=False)
    table.attrs["notation"] = Notation(
        encoding=source.encoding,
        headless=grid.header == NO_HEADER,
        target=grid.target,
        ways=ways,
        units={name: column.unit for name, column in columns.items() if column.unit},
    ) | (Notation() if like else guesses_in(columns))
    return Reading(
        table=table,
        row_numbers=grid.row_numbers,
        sheet=source.sheet,
        sheets=source.sheets,
        encoding=source.encoding,
        spellings=source.spellings,
        separator=source.separator,
        header=grid.header,
        decimal=style.decimal,
        date_order=style.date_order,
        types={name: column.type for name, column in columns.items()},
        notes=source.notes + grid.notes + describe(columns, grid.row_numbers),
    )


@dataclass
class _Source:
    """A file's rows, and what its format tells about them."""

    rows: Iterator[Row]
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    encoding: str | None = None
    separator: str | None = None
    header: int | None = None
    spellings: dict[str, str] = field(default_factory=dict)
    types: dict[str, ColumnType] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def _open_workbook(content: bytes, overrides: Overrides) -> _Source:
    book = Workbook(content)
    sheet = book.choose(overrides.sheet)
    source = _Source(book.rows_of(sheet, overrides.decimal or "."), sheet, book.sheets)
    if len(book.sheets) > 1:
        source.notes.append(f"Read sheet {quoted(sheet)}, one of the workbook's {len(book.sheets)}.")
    return source


def _open_text(content: bytes, overrides: Overrides, like: Notation) -> _Source:
    encoding = overrides.encoding or guess_encoding(content, like.get("encoding"))
    if is_arff(lines_of(content, encoding)):
        arff = Arff(lines_of(content, encoding))
        source = _Source(
            arff.rows(), separator=",", header=arff.header, types=dict.fromkeys(arff.coded, "text")
        )
    else:
        separator, quote = text_file.guess_dialect(lines_of(content, encoding), overrides.separator)
        source = _Source(
            text_file.rows_of(lines_of(content, encoding), separator, quote), separator=separator
        )
    source.encoding = encoding
    if overrides.encoding or encoding not in UNICODE:
        source.spellings = spellings(content)
    if not overrides.encoding and encoding not in UNICODE:
        words = f", which gives {quoted(source.spellings[encoding])}" if encoding in source.spellings else ""
        source.notes.append(
            f"The text was read as {encoding}{words}. If letters look wrong, set another encoding."
        )
    return source


def _announced(rows: Iterator[Row], on_row: Callable[[int], None]) -> Iterator[Row]:
    for row in rows:
        on_row(row.number)
        yield row


def _style(overrides: Overrides) -> Style:
    chosen: dict[ColumnType, str | None] = {"number": overrides.decimal, "date": overrides.date_order}
    fixed = frozenset(kind for kind, choice in chosen.items() if choice)
    return Style(overrides.decimal or ".", overrides.date_order or DAY_FIRST, fixed)
