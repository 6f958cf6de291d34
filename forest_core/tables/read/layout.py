"""Find a table's header among a file's first rows. Each rule is a small function."""

import re
from dataclasses import dataclass
from itertools import pairwise

from forest_core.errors import InputError
from forest_core.tables.read.rows import VALUE, Body, Row, filled, is_remark, reach, variety
from forest_core.wording import counted, quoted

NO_HEADER = 0
HEAD_ROWS = 100
MOST_DESCRIPTIONS = 3
TYPE_WORDS = {"continuous", "discrete", "numeric", "nominal", "string", "integer", "float", "int", "real"}
CODE = re.compile(r"([a-prt-z]|var|col|column|field|attr|feature)[ _.]?\d+", re.IGNORECASE)  # Q1 is a name.
UNIT = re.compile(r"^[(\[]|\?$")  # Or a question.
ORANGE_TYPE = re.compile(r"[cdst]?|continuous|discrete|string|text|time|\S+( \S+)+")
ORANGE_ROLE = re.compile(r"(class|meta|ignore|weight|[cmiw])?( ?[^\s=]+=\S++)*")


@dataclass(frozen=True)
class Layout:
    header: int  # The number of the row of names, or NO_HEADER.
    names: list[str]  # One a column; empty where the file gives none.
    start: int  # How many of the first rows come before the data.
    least_width: int  # A row may leave out columns past this one, which are empty anyway.
    body: Body
    notes: list[str]
    target: int | None = None  # The place of the column that the file marks as its class.


def find_layout(head: list[Row], header: int | None, separator: str | None, by_place: bool) -> Layout:
    """`head` holds the first rows that are not empty; `header` is the user's choice, if there is one."""
    if header and (not head or head[0].number != header):
        raise InputError(f"Row {header:,} is empty or past the end, so it cannot hold the column names.")
    body = Body(head)
    first = 0 if header else _first_row(head, body, separator)
    if header is None:
        cells = _uncommented(head[first].cells, separator)
        named = len(head) == 1 or _holds_names(cells, body)
        header = head[first].number if named and not by_place else NO_HEADER
        if by_place and named and head[first + 1 :] and (body.numeric or body.has_new_label(cells)):
            first += 1  # Names are of no use where columns are known by their places.

    notes = []
    if first:
        title = " ".join(head[0].cells)
        notes.append(f"Skipped {counted(first, 'row')} above the table, starting with {quoted(title)}.")
    if header == NO_HEADER:
        notes.append("The first row was read as data, not as names, so the columns are numbered.")
        return Layout(header, [""] * body.width, first, body.reach, body, notes)

    names, below = _uncommented(head[first].cells, separator), head[first + 1 :]
    if len(names) == body.reach - 1 and _first_is_unnamed(below, body, separator):
        names = ["", *names]
        notes.append("The header is one name short, so the first column was taken to have none.")
    descriptions = below[: _count_descriptions([row.cells for row in below[:-1]], body)]
    for number, cells in descriptions:
        notes.append(f"Skipped row {number:,}, which describes the columns: {quoted(' '.join(cells))}.")
    roles = descriptions[1].cells if len(descriptions) == 2 and _is_roles(descriptions[1].cells) else []
    target = next((place for place, role in enumerate(roles) if role in ("class", "c")), None)
    least_width = max(reach(names), min(body.reach, len(names)))
    return Layout(header, names, first + 1 + len(descriptions), least_width, body, notes, target)


# Where the table starts


def _first_row(head: list[Row], body: Body, separator: str | None) -> int:
    """The place of the first full row, unless that is a title and better names follow it."""
    rows = [_uncommented(row.cells, separator) for row in head]
    full = [
        place
        for place, cells in enumerate(rows)
        if body.is_full(cells) and (body.fits(cells) or not is_remark(head[place].cells))
    ] or [0]
    first = full[0]
    for place in full[1:]:
        above, cells = rows[first], rows[place]
        if body.is_data(above) or body.is_data(cells) or place > len(head) // 2:
            break
        after_gap = head[place].number > head[place - 1].number + 1
        better = (
            _is_wider_or_more_varied(cells, above, body)
            or (after_gap and _is_fresh_start(cells, body))
            or (_are_codes(above) and _is_fresh_start(cells, body) and not any(map(UNIT.search, cells)))
            or _is_commented_out(head[first].cells, separator)
        )
        if better and _could_be_names(cells, body, is_second=place == full[1]):
            first = place
    return first


def _is_wider_or_more_varied(cells: list[str], above: list[str], body: Body) -> bool:
    unnamed_index = not above[0]
    return not body.fits(above) or variety(cells) > variety(above) + unnamed_index


def _is_fresh_start(cells: list[str], body: Body) -> bool:
    return bool(body.numeric) and variety(cells) == filled(cells)


def _are_codes(cells: list[str]) -> bool:
    """X1, X2 and Y, or V1 and V2, only number the columns."""
    return sum(bool(CODE.fullmatch(cell)) for cell in cells) >= max(2, filled(cells) - 1)


def _is_commented_out(cells: list[str], separator: str | None) -> bool:
    """Between commas, a lone '#' is the name of a column."""
    return is_remark(cells) and (separator == " " or cells[0] != "#")


def _could_be_names(cells: list[str], body: Body, is_second: bool) -> bool:
    """With no numbers to go by, any row may pass for names, so only the second is given the chance."""
    if body.numeric:
        return body.fits(cells) and body.is_all_words(cells)
    return body.fits(cells) and is_second and _holds_names(cells, body)


def _uncommented(cells: list[str], separator: str | None) -> list[str]:
    """NumPy writes '# ' before the names. The mark stays where it is a word, as in '# of rooms'."""
    if separator == " " and cells[0] == "#":
        return cells[1:] or cells
    if cells[0].startswith("# ") and is_remark(cells):
        return [cells[0][1:].strip(), *cells[1:]]
    return cells


# Whether it starts with names


def _holds_names(cells: list[str], body: Body) -> bool:
    words, values = body.above_numbers(cells)
    if words:
        return len(words) >= len(values) or not set(words) & set().union(*body.labels)
    if values:
        return _are_names(values, body.has_new_label(cells)) and body.repeats(cells) < len(values)
    return body.repeats(cells) < max(1, body.used / 3)


def _are_names(values: list[str], beside_a_name: bool) -> bool:
    """Whether numbers are names: pandas' 0, 1, 2, a run of years, or 400, 410, 420 beside a name."""
    if not all(value.isdecimal() and len(value) < 10 for value in values):
        return False
    steps = {int(after) - int(before) for before, after in pairwise(values)}
    if re.fullmatch(r"(19|20)\d\d", values[0]) and steps == {1}:
        return True
    even = len(values) >= 3 and len(steps) == 1 and min(steps) > 0
    return even and (beside_a_name or (values[0] == "0" and steps == {1}))


def _first_is_unnamed(rows: list[Row], body: Body, separator: str | None) -> bool:
    """The only column of words may be. So may R's row names: words, or numbers that a filter has thinned."""
    firsts = [row.cells[0] for row in rows]
    only_words = body.numeric == [*range(1, body.reach)]
    if separator == ",":  # One value too many may be half of 1,5, unless the numbers show a decimal point.
        return only_words and any("." in cell for row in rows for cell in row.cells[1:])
    numbered = all(re.fullmatch(r"[1-9]\d*(\.[1-9]\d?)?", cell) for cell in firsts) and any(
        map(str.isdigit, firsts)
    )
    is_names = variety(firsts) == len(firsts) and (numbered or not any(map(VALUE.fullmatch, firsts)))
    return only_words or is_names


# What lies between the names and the data


def _count_descriptions(rows: list[list[str]], body: Body) -> int:
    """How many rows below the names hold units, questions, types or roles."""
    if len(rows) > 1 and _is_import_ids(rows[1]):
        return 2
    if len(rows) > 1 and _is_types(rows[0]) and _is_roles(rows[1]) and not body.repeats(rows[1]):
        return 2
    for count, cells in enumerate(rows[:MOST_DESCRIPTIONS]):
        if not (
            _is_rule(cells)
            or _is_units(cells, body)
            or _is_import_ids(cells)
            or _is_words_of_type(cells, body)
        ):
            return count
    return len(rows[:MOST_DESCRIPTIONS])


def _is_rule(cells: list[str]) -> bool:
    return bool(re.fullmatch("[-=:]+", "".join(cells)))


def _is_units(cells: list[str], body: Body) -> bool:
    """Words above the numbers. One word alone may be a slip, unless it has brackets or no label beside it."""
    words, _ = body.above_numbers(cells)
    convincing = len(words) > 1 or not cells[0] or any(map(UNIT.search, words))
    return body.is_all_words(cells) and convincing


def _is_import_ids(cells: list[str]) -> bool:
    """Qualtrics puts a row of JSON below its row of questions."""
    return cells[0].startswith('{"ImportId"')


def _is_types(cells: list[str]) -> bool:
    """Orange gives each column a type, or lists its classes, and then a role."""
    return all(map(ORANGE_TYPE.fullmatch, cells)) and any(cell and " " not in cell for cell in cells)


def _is_roles(cells: list[str]) -> bool:
    return all(ORANGE_ROLE.fullmatch(cell[:200]) for cell in cells)


def _is_words_of_type(cells: list[str], body: Body) -> bool:
    """Types with no roles below them."""
    spelt_out = all(cell.lower() in TYPE_WORDS for cell in cells)
    return not body.repeats(cells) and (spelt_out or (_is_types(cells) and body.is_all_words(cells)))
