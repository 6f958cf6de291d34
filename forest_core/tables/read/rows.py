"""A row of a file, and what the rows of data in a table look like."""

import re
from collections import Counter
from typing import NamedTuple

from forest_core.tables.read.missing import is_missing

MOST_LINES = 1_100_000  # Empty ones too: a spreadsheet may save all 1,048,576 of its rows.
VALUE = re.compile(r"[-+−($€£¥ ]*[.,]?\d(?:[-+\d.,:/'’\s]|[eET][-+\d])*[)%$€£¥Z]?")
COMMENT_MARKS = ("#", "%", "//")
REMARK = re.compile(r"(#+|%%+|//+)(\s+(?!of\b)\D|\s*$)")  # Unlike "#ff0000", "# 1", "# of rooms" and "% fat".


class Row(NamedTuple):
    number: int  # Counted from 1, as a spreadsheet shows it: a line break inside a cell starts no row.
    cells: list[str]


def filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def texts(cells: list[str]) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, cells)))


def reach(cells: list[str]) -> int:
    """The number of cells up to the last that holds anything."""
    return max((place for place, cell in enumerate(cells, start=1) if cell), default=0)


def variety(cells: list[str]) -> int:
    return len({*cells} - {""})


def is_remark(cells: list[str]) -> bool:
    """Whether a row reads like a comment, before anything is known of the table."""
    return cells[0].startswith(COMMENT_MARKS) and (filled(cells) == 1 or bool(REMARK.match(cells[0])))


class Body:
    """What the data look like, judged from the later of the first rows, which no title reaches."""

    def __init__(self, head: list[Row]) -> None:
        plain = [row for row in head if not is_remark(row.cells)] or head
        later = [row.cells for row in plain[len(plain) // 2 :]]
        self.width = Counter(map(len, later)).most_common(1)[0][0]
        rows = [cells for cells in later if len(cells) == self.width]
        columns = [[cell for cell in column if not is_missing(cell)] for column in zip(*rows, strict=True)]
        self.rows = rows
        self.labels = [Counter(column) for column in columns]
        self.reach = max(map(reach, rows))
        self.used = sum(map(bool, columns))
        self.numeric = [
            place
            for place, column in enumerate(columns)
            if sum(bool(VALUE.fullmatch(cell)) for cell in column) > len(column) / 2
        ]

    def is_full(self, cells: list[str]) -> bool:
        """Whether a row fills enough of the table to be part of it, unlike a title or 'Source:, survey'."""
        if filled(cells) <= 2 and cells[0].endswith(":") and not cells[reach(cells) - 1].endswith(":"):
            return False
        unnamed_index = not cells[0] and reach(cells) == self.reach
        return filled(cells) + unnamed_index > self.used / 2

    def is_title(self, cells: list[str]) -> bool:
        return not self.is_full(cells) and not self.above_numbers(cells)[1]

    def fits(self, cells: list[str]) -> bool:
        return len(cells) >= self.reach and reach(cells) <= self.width

    def above_numbers(self, cells: list[str]) -> tuple[list[str], list[str]]:
        """The words, and the values, that a row has in the columns of numbers."""
        found = [
            cells[place] for place in self.numeric if place < len(cells) and not is_missing(cells[place])
        ]
        return [c for c in found if not VALUE.fullmatch(c)], [c for c in found if VALUE.fullmatch(c)]

    def repeats(self, cells: list[str]) -> int:
        """How many of a row's cells occur again further down their columns."""
        itself = any(cells is row for row in self.rows)
        return sum(labels[cell] > itself for cell, labels in zip(cells, self.labels, strict=False))

    def has_new_label(self, cells: list[str]) -> bool:
        """Whether a row has a word above a column of a few labels, and that word is not one of them."""
        return any(
            place not in self.numeric and cell not in labels and 0 < len(labels) <= labels.total() / 3
            for place, (cell, labels) in enumerate(zip(cells, self.labels, strict=False))
        )

    def is_all_words(self, cells: list[str]) -> bool:
        words, values = self.above_numbers(cells)
        return bool(words) and not values and not self.repeats(cells)

    def is_data(self, cells: list[str]) -> bool:
        words, values = self.above_numbers(cells)
        return self.is_full(cells) and len(values) > len(words) and len(cells) >= self.reach - 1 > 0

    def is_comment(self, cells: list[str]) -> bool:
        """Whether a row starts with a comment's mark and cannot be data, as '#ff0000,12' can."""
        if not cells[0].startswith(COMMENT_MARKS) or is_missing(cells[0]):
            return False
        if filled(cells) == 1 or not self.fits(cells):
            return True
        return 0 in self.numeric or (is_remark(cells) and self.is_all_words(cells))
