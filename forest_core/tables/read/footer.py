"""Recognise the totals and footnotes below a table."""

import re

from forest_core.tables.read.rows import VALUE, Row, texts

FOOTER_ROWS = 10
TOTAL = re.compile(r"((grand )?totals?|totale|totaal|sum|summe|gesamt):?", re.IGNORECASE)
FOOTNOTE = re.compile(r"[*#©]|(sources?|notes?)\b", re.IGNORECASE)


def count_footer(rows: list[Row]) -> int:
    """How many of the last rows are footnotes or a row of totals."""
    lines = [texts(row.cells) for row in rows[-10 * FOOTER_ROWS :]]
    footer = 0
    for back in range(1, min(FOOTER_ROWS, len(rows) - 1) + 1):
        text, *others = lines[-back]
        if others or VALUE.fullmatch(text):
            break
        if FOOTNOTE.match(text) or rows[-back].number > rows[-back - 1].number + 1:
            footer = back
    # A "Total" that also occurs higher up is an ordinary label.
    totals = [any(map(TOTAL.fullmatch, cells[:2])) for cells in lines[: len(lines) - footer]]
    return footer + (len(totals) > 1 and totals[-1] and not any(totals[:-1]))
