"""Handwritten digits as the pictures that they are."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import ceil

import numpy as np
from numpy.typing import ArrayLike

from forest_core.arrays import Floats, Ints
from forest_core.charts import style
from forest_core.charts.axis import Axis
from forest_core.charts.chart import Chart, Series
from forest_core.data.dataset import Rows
from forest_core.data.real import PIXEL_NAMES
from forest_core.theory.losses import loss

SIDE = 8
DARKEST = 16
GALLERY_SIZE = 32
_CELL_WIDTH, _CELL_HEIGHT = SIDE + 2, SIDE + 5
LINE_HEIGHT = 5
PIXEL_NOTE = "Pixel (2, 5) is 2 down and 5 across."


def pixels_chart(values: Floats, colour: str, *, top: float, title: str, alt: str) -> Chart:
    """One value for each of the 64 pixels. Pixel i is drawn at x = i % 8, y = i // 8."""
    chart = _canvas(title, alt, SIDE, SIDE)
    numbered = {place: str(place + 1) for place in range(SIDE)}
    chart.x, chart.y = (replace(axis, ticks=numbered) for axis in (chart.x, chart.y))
    grid = values[: SIDE * SIDE].reshape(SIDE, SIDE)
    _paint(chart, grid, [[0, style.pale(colour, 0.06)], [1, colour]], top, xgap=1, ygap=1)
    place = {"pixel down": np.arange(1, SIDE + 1)[:, None], "pixel across": np.arange(1, SIDE + 1)}
    chart.series.append(Series(title, value=grid, details=place))
    return chart


def shares_chart(
    values: Floats, labels: Sequence[str], colour: str, *, top: float, title: str, alt: str
) -> Chart:
    """The same, with a label in each pixel, in shades pale enough to read it. Small values still show."""
    chart = pixels_chart(values, colour, top=1, title=title, alt=alt)
    chart.traces[0] |= {
        "z": 0.8 * np.sqrt(np.clip(values[: SIDE * SIDE] / top, 0, 1)).reshape(SIDE, SIDE),
        "text": np.reshape(labels[: SIDE * SIDE], (SIDE, SIDE)).tolist(),
        "texttemplate": "%{text}",
        "textfont": {"color": style.INK, "size": style.FONT_SIZE - 1},
    }
    return chart


def gallery(
    X: Floats,
    captions: Sequence[str],
    colours: Sequence[str],
    *,
    details: Mapping[str, ArrayLike],
    title: str,
    alt: str,
    columns: int = 8,
    spare_lines: int = 0,
) -> Chart:
    """Rows of the digits table as pictures, each with a short caption under it, and room for more.

    `details` are the download's columns before the pixels: which rows these are, and what is said of them.
    """
    height = max(1, ceil(len(X) / columns)) * (_CELL_HEIGHT + spare_lines * LINE_HEIGHT)
    width = columns * _CELL_WIDTH
    chart, sheet = _canvas(title, alt, width, height), np.zeros((height, width), np.uint8)
    x, y = places(len(X), columns, spare_lines)
    for image, left, top in zip(X, (x - 3.5).astype(int), (y - 3.5).astype(int), strict=True):
        sheet[top : top + SIDE, left : left + SIDE] = 1 + image[: SIDE * SIDE].reshape(SIDE, SIDE)
    _paint(chart, sheet, [[0, style.PAPER], [1, style.INK]], DARKEST + 1)
    font = {"color": list(colours), "weight": 600}
    chart.add(
        x=x, y=y + 6, text=list(captions), mode="text", textfont=font, hoverinfo="skip", cliponaxis=False
    )
    pixels = dict(zip(PIXEL_NAMES, X.T.astype(int), strict=False))
    chart.series.append(Series("digit", details={**details, **pixels}))
    return chart


def identified(rows: Rows, shown: Ints, kind: str = "test row") -> dict[str, ArrayLike]:
    """For a download: the numbers of the rows that are shown, and their true classes."""
    return {kind: shown + 1, "true digit": rows.y[shown]}


def readings(test: Rows, shown: Ints, votes: Floats, *, title: str, columns: int = 8) -> Chart:
    """Digits, each over what a model reads it as: right, wrong, or a tie that includes the right answer."""
    rows = test[shown]
    losses = loss(votes, rows.y)
    captions = [
        {0: f"{answer} ✓", 1: f"{answer} ✗"}.get(miss, "tie")
        for answer, miss in zip(votes.argmax(axis=1), losses, strict=True)
    ]
    colours = [{0: style.RIGHT, 1: style.WRONG}.get(miss, style.FADED_INK) for miss in losses]
    alt = f"Pictures of {len(rows)} digits, each over its reading. {np.sum(losses == 0)} are read correctly."
    details = identified(test, shown) | {"read as": read_as(votes)}
    return gallery(rows.X, captions, colours, details=details, title=title, alt=alt, columns=columns)


def read_as(votes: Floats) -> list[str]:
    """The digit that wins each row of votes, or "?" for a tie."""
    tied = np.sum(votes == votes.max(axis=1, keepdims=True), axis=1) > 1
    return np.where(tied, "?", votes.argmax(axis=1).astype(str)).tolist()


def places(count: int, columns: int = 8, spare_lines: int = 0) -> tuple[Floats, Floats]:
    """The centres of a gallery's pictures."""
    row, column = np.divmod(np.arange(count), columns)
    return column * _CELL_WIDTH + 4.5, row * (_CELL_HEIGHT + spare_lines * LINE_HEIGHT) + 3.5


def _canvas(title: str, alt: str, width: int, height: int) -> Chart:
    across = Axis("", -0.5, width - 0.5, ticks={}, grid=False)
    return Chart(title, across, Axis("", height - 0.5, -0.5, ticks={}, grid=False), alt, square=True)


def _paint(chart: Chart, z: np.ndarray, colours: list[list[float | str]], top: float, **gaps: int) -> None:
    chart.add(
        type="heatmap", z=z, zmin=0, zmax=top, colorscale=colours, showscale=False, hoverinfo="skip", **gaps
    )
