"""Gather a stream of rows into named columns of text, a batch at a time so that memory stays small."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, dropwhile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from forest_core.arrays import Ints
from forest_core.errors import InputError
from forest_core.tables.limits import MAX_COLUMNS, MAX_ROWS, too_many_columns, too_many_rows
from forest_core.tables.read.footer import FOOTER_ROWS, count_footer
from forest_core.tables.read.layout import HEAD_ROWS, NO_HEADER, Layout, find_layout
from forest_core.tables.read.notation import Notation
from forest_core.tables.read.rows import VALUE, Row, is_remark, texts
from forest_core.wording import counted, listed, quoted, unique_names

CELL_END = "\0"  # The sources of rows remove this character from cells.
BATCH_CELLS = 50_000
WIDEST_ROW = 16_384  # A spreadsheet may pad every row with empty cells up to its own last column.


@dataclass(frozen=True)
class Grid:
    columns: dict[str, bytearray]  # Packed as tightly as in a file; `unpack` gives the cells.
    row_numbers: Ints
    header: int
    target: str | None  # The column that the file marks as its class.
    notes: list[str]


def one_column() -> InputError:
    return InputError(
        "The table has only one column, and a forest needs a target and at least one feature. "
        "If there should be more, check the separator."
    )


def gather(all_rows: Iterator[Row], header: int | None, separator: str | None, like: Notation) -> Grid:
    """`separator` is None for a workbook. `like` says how an earlier table was read, if there was one."""
    known = like.get("ways", {})
    rows = (row for row in all_rows if "".join(row.cells).strip())
    comments: list[int] = []
    head = _head(dropwhile(lambda row: row.number < (header or 0), rows), header, comments)
    if header is None and head and known and sum(cell in known for cell in head[0].cells) > len(known) / 2:
        header = head[0].number
    elif header is None and known and len(head) == 1 and not {*known} & {*head[0].cells}:
        header = NO_HEADER
    layout = find_layout(head, header, separator, like.get("headless", False))
    if layout.least_width < 2 or (header is None and _split_by_mistake(head, layout, separator)):
        raise one_column()
    notes = list(layout.notes)

    width = len(layout.names)
    packed = {place: bytearray() for place, name in enumerate(layout.names) if name}
    numbers: list[int] = []
    for batch in _batches(chain(head[layout.start :], rows), head[: layout.start], layout, comments, notes):
        cells = list(chain.from_iterable(_fitted(row, layout) for row in batch))
        for place in range(width):
            text = CELL_END.join(cells[place::width]) + CELL_END
            if place not in packed and text.replace(CELL_END, "").strip():
                packed[place] = bytearray(CELL_END.encode() * len(numbers))  # Nameless, but not empty.
            if place in packed:
                packed[place] += text.encode()
        numbers += [row.number for row in batch]
        if len(numbers) > MAX_ROWS:
            raise too_many_rows()
        if len(packed) > MAX_COLUMNS:
            raise too_many_columns()

    if not numbers:
        raise InputError("The table has column names but no rows of data.")
    if len(packed) < 2:
        raise one_column()
    places = sorted(packed)
    names = _names([layout.names[place] for place in places], layout.header, notes)
    columns = {name: packed[place] for name, place in zip(names, places, strict=True)}
    target = dict(zip(places, names, strict=True)).get(-1 if layout.target is None else layout.target)
    return Grid(columns, np.array(numbers), layout.header, target, notes)


def unpack(column: bytearray) -> pa.Array:
    return pc.split_pattern(pa.array([column[:-1].decode()]), CELL_END).flatten()


def _head(rows: Iterator[Row], header: int | None, comments: list[int]) -> list[Row]:
    """The first rows. Of the comments that open a file, only the last is kept, as it may hold the names."""
    head: list[Row] = []
    for number, cells in rows:
        if len(cells) > WIDEST_ROW:
            raise too_many_columns()
        head.append(Row(number, [cell.strip() for cell in cells]))
        if not header and len(head) == 2 and all(is_remark(row.cells) for row in head):
            comments.append(head.pop(0).number)
        if len(head) == HEAD_ROWS:
            break
    if not head and not header:
        raise InputError("The file is empty.")
    return head


def _split_by_mistake(head: list[Row], layout: Layout, separator: str | None) -> bool:
    """Whether one column, of values like '1,5' or 'Ada Lovelace', looks like two below a one-word title."""
    if separator not in (",", " ") or len(head) < 2 or len(head[0].cells) > 1 or " " in head[0].cells[0]:
        return False
    if head[1].number > head[0].number + 1 or is_remark(head[0].cells):
        return False
    if separator == " ":
        return not any(VALUE.fullmatch(cell) for row in head[1:] for cell in row.cells)
    return layout.header == NO_HEADER and len(layout.names) == 2


def _batches(
    rows: Iterator[Row], above: list[Row], layout: Layout, comments: list[int], notes: list[str]
) -> Iterator[list[Row]]:
    """The rows of data, without comments, a footer, or a later block's title and copy of the rows `above`."""
    size = max(FOOTER_ROWS, BATCH_CELLS // len(layout.names))
    waiting: list[Row] = []
    headings, repeated_headers = {texts(row.cells) for row in above}, 0
    openings = {"", *(heading[0] for heading in headings)}
    for row in rows:
        if row.cells[0].strip() in openings and texts(row.cells) in headings:
            repeated_headers += 1
            while waiting and layout.body.is_title(waiting[-1].cells):
                repeated_headers += 1
                waiting.pop()
            continue
        if layout.body.is_comment(row.cells):
            comments.append(row.number)
            continue
        # A short row may yet turn out to be a footnote. A long one is trimmed or refused at once.
        waiting.append(row if len(row.cells) <= len(layout.names) else Row(row.number, _fitted(row, layout)))
        if len(waiting) == size + 2 * FOOTER_ROWS:
            yield waiting[:size]
            del waiting[:size]
    if comments:
        notes.append(
            f"Skipped {counted(len(comments), 'row')} of comments, starting with row {comments[0]:,}."
        )
    if repeated_headers:
        notes.append(
            f"Skipped {counted(repeated_headers, 'row')} where the header is repeated, with any title."
        )
    if footer := count_footer(waiting):
        start = quoted(" ".join(waiting[-footer].cells))
        notes.append(
            f"Skipped {counted(footer, 'row')} of totals or notes at the end, starting with {start}."
        )
    if len(waiting) > footer:
        yield waiting[: len(waiting) - footer]


def _fitted(row: Row, layout: Layout) -> list[str]:
    cells, width = row.cells, len(layout.names)
    if len(cells) == width:
        return cells
    if len(cells) < layout.least_width or "".join(cells[width:]).strip():
        others = "the header has" if layout.header else "the other rows have"
        raise InputError(
            f"The rows are ragged: row {row.number:,} has {counted(len(cells), 'value')}, but {others} "
            f"{layout.least_width}. Mend that row, or check the separator and the header row."
        )
    return (cells + [""] * width)[:width]


def _names(given: list[str], header: int, notes: list[str]) -> list[str]:
    tidy = [" ".join(unicodedata.normalize("NFC", name).split()) for name in given]
    wanted = [name or f"Column {place}" for place, name in enumerate(tidy, start=1)]
    names = unique_names(wanted)
    if header and (unnamed := [name for name, old in zip(names, tidy, strict=True) if not old]):
        notes.append(f"Where the header gives no name, the column is numbered: {listed(unnamed)}.")
    if renamed := [name for name, old in zip(names, wanted, strict=True) if name != old]:
        notes.append(f"Repeated column names were numbered: {listed(renamed)}.")
    return names
