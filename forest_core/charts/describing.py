"""A chart in words. The shapes of lines and maps are read off their numbers, so the words cannot go stale."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import pairwise

import numpy as np

from forest_core.arrays import Floats, Ints
from forest_core.charts import style
from forest_core.charts.axis import Axis
from forest_core.charts.chart import Chart, Series
from forest_core.numbers import number, percent
from forest_core.wording import joined

PLACES = (
    *("lower left", "bottom", "lower right"),
    *("left", "middle", "right"),
    *("upper left", "top", "upper right"),
)
CLOSE_VOTE = 2 / 3
_MOST_LEGS = 4
_TURNS = {0.15: "starts at", 0.45: "is bumpy, but on the whole it starts at"}
"""A line has turned once it has gone back by this share of its height: the first that leaves few turns."""
_FLAT = 0.02
"""As a share of the axis."""

Spelling = Callable[[float], str]


def described(chart: Chart) -> str:
    """Plain text: the title, the axes, what the marks are, and the course of each line."""
    axes = [f"{way}: {axis.title}" for way, axis in (("Across", chart.x), ("Up", chart.y)) if axis.title]
    lines = [f"“{each.name}” {course}" for each in chart.series if (course := _course_of(chart, each))]
    parts = [chart.title.replace("<br>", ". "), *([] if chart.outline else axes), chart.alt, *lines]
    return style.as_text(" ".join(part if part[-1] in ".?" else f"{part}." for part in parts if part))


def _course_of(chart: Chart, series: Series) -> str:
    """Nothing, unless it is a line that runs from left to right, against a scale."""
    heights = series.value if series.y is None else series.y
    if series.kind != "line" or (series.y is not None and (not chart.y.title or chart.y.ticks == {})):
        return ""
    x, y = np.broadcast_arrays(np.asarray(series.x, float), np.asarray(heights, float))
    x, y = x[np.isfinite(y)], y[np.isfinite(y)]
    if len(x) > 1 and x[0] > x[-1]:
        x, y = x[::-1], y[::-1]
    if len(x) < 2 or x[0] == x[-1] or not np.all(np.diff(x) >= 0):
        return ""
    span = abs(chart.y.high - chart.y.low) if series.y is not None else np.abs(y).max()
    return course(x, y, chart.x, chart.y.spell, flat=_FLAT * span)


def course(x: Floats, y: Floats, across: Axis, spell: Spelling, *, flat: float) -> str:
    """Such as "starts at 0.3, falls to 0.1 at 4, then rises to 0.2 at 12"."""
    if np.ptp(y) <= flat:
        return f"stays {'near' if np.ptp(y) else 'level at'} {spell(y[-1])}"
    for turn, opening in _TURNS.items():
        legs = list(pairwise(_turns(y, max(flat, turn * float(np.ptp(y))))))
        if len(legs) <= _MOST_LEGS:
            return f"{opening} {_leg_by_leg(x, y, legs, across, spell)}"
    return f"zigzags between {spell(y.min())} and {spell(y.max())}, and ends at {spell(y[-1])}"


def _leg_by_leg(x: Floats, y: Floats, legs: list[tuple[int, int]], across: Axis, spell: Spelling) -> str:
    names = {} if across.log else across.ticks or {}
    words = [
        f"{'rises' if y[end] > y[start] else 'falls'} to {spell(y[end])} at "
        f"{names.get(x[end]) or across.spell(x[end])}"
        for start, end in legs
    ]
    last_turn = legs[-1][0]
    if _levels_off(x[last_turn:], y[last_turn:], across):
        words[-1] += ", levelling off"
    return f"{spell(y[0])}, {', then '.join(words)}"


def _turns(y: Floats, least: float) -> list[int]:
    """The two ends, and each peak or trough that stands out by more than `least` on both sides."""
    turns, low, high, is_rising = [0], 0, 0, None
    for i, height in enumerate(y):
        low, high = (i if height < y[low] else low), (i if height > y[high] else high)
        if is_rising is not True and height - y[low] > least:
            turns, high, is_rising = turns + [low] * (is_rising is False), i, True
        elif is_rising is not False and y[high] - height > least:
            turns, low, is_rising = turns + [high] * (is_rising is True), i, False
    return [*turns, len(y) - 1]


def _levels_off(x: Floats, y: Floats, across: Axis) -> bool:
    """Whether the last third of a leg, as it is drawn, has less than an eighth of its change."""
    places = np.log(x) if across.log else x
    tail = y[places.searchsorted(places[-1] - np.ptp(places) / 3, "right") - 1 :]
    return bool(np.ptp(tail) < abs(y[-1] - y[0]) / 8)


def place_of(across: float, up: float) -> str:
    """Both are shares of an axis."""
    column, row = np.clip(np.array([across, up]) * 3, 0, 2).astype(int)
    return PLACES[3 * row + column]


def ninths(grid: np.ndarray) -> list[np.ndarray]:
    """The parts of a map, in the order of PLACES."""
    return [part for band in np.array_split(grid, 3) for part in np.array_split(band, 3, axis=1)]


def ends_of(grid: Floats) -> str:
    """Where a map of numbers is low, and where it is high."""
    means = [part.mean() for part in ninths(grid)]
    if not np.ptp(grid):
        return f"It is {number(grid[0, 0])} everywhere."
    return (
        f"It runs from {number(grid.min())} to {number(grid.max())}, and on the whole is lowest at the "
        f"{PLACES[np.argmin(means)]} and highest at the {PLACES[np.argmax(means)]}."
    )


def regions(names: Sequence[str], shares: Floats) -> str:
    """Which class wins in which ninths of a map. `shares` is (up, across, classes)."""
    winners: Ints = shares.argmax(axis=2)
    leaders = [int(np.bincount(part.ravel()).argmax()) for part in ninths(winners)]
    sentences = []
    for code in dict.fromkeys(leaders):
        places = [place for place, leader in zip(PLACES, leaders, strict=True) if leader == code]
        where = "in every part" if len(places) == len(PLACES) else f"at the {joined(places, len(PLACES))}"
        sentences.append(f"{names[code]} leads {where}.")
    border = sum(np.count_nonzero(np.diff(winners, axis=way)) / winners.shape[1 - way] for way in (0, 1))
    if border:
        sentences.append(f"The borders are {border:.1f} times as long as a side of the map.")
    # Class by class, since NumPy is slow along a short last axis.
    if close := np.mean(reduce(np.maximum, shares.T) < CLOSE_VOTE):
        sentences.append(f"On {percent(close)} of it, the winner has under two thirds of the vote.")
    return " ".join(sentences)
