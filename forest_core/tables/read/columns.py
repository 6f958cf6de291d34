"""Decide whether a column of text holds numbers, dates or labels, and convert it.

Each different text is read once, in two ways: with a decimal point and with a decimal comma, or with the
day first and with the month first. A text that only one way can read shows which way its column means.
"""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from forest_core.arrays import Flags, Floats, Ints
from forest_core.tables.read.dates import from_day_numbers, read_dates, read_times
from forest_core.tables.read.missing import MISSING, MISSING_NUMBER
from forest_core.tables.read.numbers import are_codes, read_numbers

ColumnType: TypeAlias = Literal["number", "date", "text"]
COLUMN_TYPES: tuple[ColumnType, ...] = ("number", "date", "text")
DAY_FIRST, MONTH_FIRST = "day first", "month first"
HOURS = "hours"  # The unit of a column of times.
TYPE_OF_WAY: dict[str, ColumnType] = {
    ".": "number",
    ",": "number",
    HOURS: "number",
    DAY_FIRST: "date",
    MONTH_FIRST: "date",
    "text": "text",
}
SHAPES: dict[ColumnType, re.Pattern[str]] = {
    "number": re.compile(
        r"([A-Z]{1,3}s?)?\W*\d[\d.,:'’\s]*+([eE][-+]?\d+)?\W*+([^\W\d]\S{0,12}( \d+ ?\S+){0,3})?"
    ),
    "date": re.compile(r"(\w+,? )?\w+[-/. ]+\w+[-/., ]+\d.*"),
}


@dataclass(frozen=True)
class Style:
    """How to read a value that could be read in two ways, when its own column gives no clue."""

    decimal: str = "."
    date_order: str = DAY_FIRST
    fixed: frozenset[ColumnType] = frozenset()  # The types for which the user chose, so clues don't count.
    timed: bool = False  # Whether 45m alone is a time.

    def way(self, kind: ColumnType) -> str:
        return {"number": self.decimal, "date": self.date_order, "text": "text"}[kind]

    def leaning(self, way: str | None) -> "Style":
        """The same, but inclined to one way of reading, unless the user has chosen."""
        kind = TYPE_OF_WAY[way or "text"]
        if way == HOURS:
            return replace(self, timed=True)
        if not way or kind == "text" or kind in self.fixed:
            return self
        return replace(self, decimal=way) if kind == "number" else replace(self, date_order=way)


@dataclass
class Column:
    type: ColumnType
    values: pd.Series
    clues: list[str] = field(default_factory=list)  # The ways of reading that values demand, commonest first.
    doubt: tuple[str, float] | None = None  # A text that the clues don't settle, and how it was read.
    strays: tuple[int, int, str] | None = None  # Of the cells that fit no type: count, first place, text.
    markers: list[str] = field(default_factory=list)  # What was written for missing values.
    unit: str = ""
    grouped: bool = False  # Whether it has numbers such as 856, beside which 1.813 is over a thousand.


def read_column(cells: pa.Array, wanted: ColumnType | None, style: Style) -> Column:
    encoded = cells.dictionary_encode(null_encoding="encode")
    codes = encoded.indices.to_numpy()
    texts = pc.utf8_trim_whitespace(encoded.dictionary.fill_null(""))
    present = ~_among(pc.utf8_lower(texts), MISSING_NUMBER)
    candidates = texts.filter(present)
    counts = np.bincount(codes, minlength=len(texts))[present]

    mostly = None
    for kind in [wanted] if wanted else _worth_trying(candidates, counts):
        if kind == "text":
            break
        readings, units = _readings(candidates, kind, style)
        if wanted == "date":
            counted_days = from_day_numbers(read_numbers(candidates)[0])
            readings = {way: np.fmax(dates, counted_days) for way, dates in readings.items()}
        values, clues, doubtful = _choose(readings, style, kind)
        unread = np.isnan(values)
        strays = None
        if unread.any():
            first = int(np.flatnonzero(present)[unread.argmax()])
            strays = (int(counts[unread].sum()), int((codes == first).argmax()), texts[first].as_py())
        if wanted or (len(units) <= 1 and _few_strays(unread, counts)):
            every = np.full(len(texts), np.nan)
            every[present] = values
            doubt = next(((candidates[i].as_py(), values[i]) for i in np.flatnonzero(doubtful)[:1]), None)
            series, markers = _series(every, codes, kind), _markers(texts, ~present)
            grouped = kind == "number" and 100 < values[~doubtful & ~unread].max(initial=0) < 1000
            clues = [HOURS] if units == [HOURS] else clues
            return Column(kind, series, clues, doubt, strays, markers, "".join(units), grouped)
        if counts[unread].sum() < counts.sum() / 2:
            mostly = strays

    missing = _among(texts, MISSING)
    labels = pc.if_else(missing, None, _plain(texts))
    # A category is never mistaken for numbers later on, so the user's choice lasts.
    series = pd.Series(labels.take(codes), dtype="str")
    return Column(
        "text",
        series.astype("category") if wanted else series,
        strays=mostly,
        markers=_markers(texts, missing),
    )


def _among(texts: pa.Array, words: frozenset[str]) -> Flags:
    return pc.is_in(texts, pa.array(words, texts.type)).to_numpy(zero_copy_only=False)


def _markers(texts: pa.Array, missing: Flags) -> list[str]:
    return [text for text in texts.filter(missing).to_pylist() if text]


def _plain(texts: pa.Array) -> pa.Array:
    """Ordinary spaces, and an accented letter as one character even where macOS wrote two."""
    texts = pc.replace_substring(texts, "\xa0", " ")
    if not pc.any(pc.match_substring_regex(texts, "[\u0300-\u036f\u3099\u309a]")).as_py():
        return texts
    return pa.array([unicodedata.normalize("NFC", text) for text in texts.to_pylist()], texts.type)


def _worth_trying(texts: pa.Array, counts: Ints) -> list[ColumnType]:
    """A glance at a spread of the texts, so that no column is parsed in full for a type that it lacks."""
    spread = texts.take(np.argsort(-counts, kind="stable")[:: 1 + len(texts) // 50]).to_pylist()
    kinds = [kind for kind, shape in SHAPES.items() if any(shape.fullmatch(text[:50]) for text in spread)]
    return [] if "number" in kinds and are_codes(texts) else kinds


def _readings(texts: pa.Array, kind: ColumnType, style: Style) -> tuple[dict[str, Floats], list[str]]:
    if kind == "date":
        return dict(zip((DAY_FIRST, MONTH_FIRST), read_dates(texts), strict=True)), []
    if (hours := read_times(texts, style.timed)) is not None:
        return {".": hours, ",": hours}, [HOURS]
    with_point, with_comma, units = read_numbers(texts)
    return {".": with_point, ",": with_comma}, units


def _choose(readings: dict[str, Floats], style: Style, kind: ColumnType) -> tuple[Floats, list[str], Flags]:
    """The values, the ways of reading that some text demands, and which texts remain in doubt."""
    usual = style.way(kind)
    (other,) = set(readings) - {usual}
    if kind in style.fixed:
        return readings[usual], [], np.zeros(len(readings[usual]), dtype=bool)
    read = {way: ~np.isnan(values) for way, values in readings.items()}
    demands = {usual: (read[usual] & ~read[other]).sum(), other: (read[other] & ~read[usual]).sum()}
    best, rest = (other, usual) if demands[other] > demands[usual] else (usual, other)
    clues = [way for way in (best, rest) if demands[way]]
    ambiguous = read[usual] & read[other] & (readings[usual] != readings[other])
    return np.where(read[best], readings[best], readings[rest]), clues, ambiguous & (len(clues) != 1)


def _few_strays(unread: Flags, counts: Ints) -> bool:
    """Whether what is left over is a slip of the hand, rather than a label like the '5+' after 1 to 4."""
    strays, different_values = counts[unread].sum(), (~unread).sum()
    return bool(strays <= max(1, counts.sum() / 10) and different_values >= min(3 * strays, 10))


def _series(values: Floats, codes: Ints, kind: ColumnType) -> pd.Series:
    if kind == "date":
        microseconds = np.round(values * 1e3) * 1e3
        return pd.Series(microseconds.astype("datetime64[us]")[codes], copy=False)
    whole = (np.abs(values) < 2**53).all() and (values == np.round(values)).all()
    return pd.Series((values.astype("int64") if whole else values)[codes], copy=False)
