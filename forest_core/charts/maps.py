"""What a model predicts across a plane or along a line, with the training rows on top."""

from collections.abc import Iterable
from math import ceil

import numpy as np
from contourpy import contour_generator

from forest_core.arrays import Floats
from forest_core.charts import describing, style
from forest_core.charts.axis import Axis
from forest_core.charts.chart import Chart, Series, Spec, with_gaps
from forest_core.data.dataset import Dataset, Rows
from forest_core.model.maps import Plane
from forest_core.numbers import number
from forest_core.wording import counted, joined

MOST_POINTS = 600
MOST_MEMBERS = 40
_SHADES = 8
_LONGEST_CLASS = 18
_MOST_LEGEND_ROWS = 6


def feature_axis(data: Dataset, feature: int) -> Axis:
    low, high = data.bounds[feature]
    return Axis(style.plain(data.feature_names[feature], 40, data.feature_names), low, high, grid=False)


def decision_map(data: Dataset, plane: Plane, predictions: Floats, *, title: str, alt: str) -> Chart:
    """predictions is (ny, nx, outputs). The shades travel as single bytes, which paints quickest."""
    chart = Chart(title, feature_axis(data, plane.x_feature), feature_axis(data, plane.y_feature), alt)
    if data.n_classes == 0:
        shading, name, values = _value_shading(data, predictions[..., 0]), "prediction", predictions[..., 0]
    elif data.n_classes == 2:
        name, values = f"vote for {_class_label(data, 1)}", predictions[..., 1]
        shading = _two_class_shading(values, name)
    else:
        name, values = "winning class", np.array(data.class_names)[predictions.argmax(axis=2)]
        shading = _many_class_shading(predictions)
    chart.alt += f" {_map_in_words(data, predictions)}"
    cells = {
        "x0": plane.xs[0],
        "dx": plane.xs[1] - plane.xs[0],
        "y0": plane.ys[0],
        "dy": plane.ys[1] - plane.ys[0],
    }
    chart.room_beside = 0 if data.n_classes else 4
    chart.add(type="heatmap", **cells, zmin=0, zsmooth="fast", **shading)
    chart.series.append(Series(name, plane.xs, plane.ys[:, None], values))
    return chart


def _map_in_words(data: Dataset, predictions: Floats) -> str:
    if data.n_classes:
        return describing.regions([_class_label(data, code) for code in range(data.n_classes)], predictions)
    return f"The map is shaded by the prediction. {describing.ends_of(predictions[..., 0])}"


def classes_in_words(chart: Chart, data: Dataset, rows: Rows) -> str:
    middles = []
    for code in np.unique(rows.y).astype(int):
        x, y = np.median(rows.X[rows.y == code][:, list(data.axes)], axis=0)
        place = describing.place_of(chart.x.share(x), chart.y.share(y))
        middles.append(f"{_class_label(data, code)} around the {place}")
    return f"The rows are scattered, with {joined(middles)}."


def add_rows(chart: Chart, data: Dataset, plane: Plane, rows: Rows | None = None) -> None:
    """The training rows, or others, on a map: a colour and a shape for each class."""
    shown = (data.train if rows is None else rows)[:MOST_POINTS]
    x, y = shown.X[:, plane.x_feature], shown.X[:, plane.y_feature]
    size = 7 if len(shown) <= 300 else 5
    marker = {"size": size, "line": {"color": style.PAPER, "width": 0.7}}
    if not data.n_classes:
        low, high = data.target_range
        colours = {"color": shown.y, "cmin": low, "cmax": high, "colorscale": _value_scale(1.0)}
        chart.add(x=x, y=y, mode="markers", marker=marker | colours, hoverinfo="skip", showlegend=False)
        chart.series.append(Series("row", x, y, shown.y))
        return
    for code, name in enumerate(data.class_names):
        own = shown.y == code
        look: Spec = {"color": style.class_colour(code), "symbol": style.class_shape(code)}
        if look["symbol"].startswith("triangle"):
            look["size"] = size + 2  # to cover as much as a circle does
        chart.add(
            x=x[own],
            y=y[own],
            mode="markers",
            marker=marker | look,
            name=style.plain(name, _LONGEST_CLASS, data.class_names),
            hoverinfo="skip",
        )
        chart.series.append(Series(f"row of class {_class_label(data, code)}", x[own], y[own]))
    # Scattered points have no line to carry a label, so maps are the one place for a legend.
    chart.legend = {
        "orientation": "h",
        "x": 0,
        "y": 1,
        "yanchor": "bottom",
        "maxheight": 0.45,
        "bgcolor": "rgba(0,0,0,0)",
    }
    chart.room_above = 0.2 + 1.6 * min(_legend_rows(data.class_names), _MOST_LEGEND_ROWS)


def _class_label(data: Dataset, code: int) -> str:
    return style.plain(data.class_names[code], among=data.class_names)


def _legend_rows(names: tuple[str, ...]) -> int:
    """On a phone, whose charts are 46 letters wide. A marker takes the room of 7."""
    widths = [7 + min(len(name), _LONGEST_CLASS) for name in names]
    return 1 if sum(widths) <= 46 else ceil(len(names) / max(2, 46 // max(widths)))


def add_outlines(
    chart: Chart, plane: Plane, surfaces: Iterable[Floats], name: str, opacity: float = 1
) -> None:
    """A line wherever one of these surfaces over the plane crosses zero."""
    pieces = (piece for each in surfaces for piece in contour_generator(plane.xs, plane.ys, each).lines(0))
    x, y = with_gaps(map(np.asarray, pieces)).astype(np.float32)
    if len(x):
        look = {"line": {"color": style.INK, "width": 1}, "opacity": opacity}
        chart.add(x=x, y=y, mode="lines", name=name, hoverinfo="skip", **look)


def add_true_boundary(chart: Chart, boundary: Floats) -> None:
    """boundary is (points, 2), with a row of NaN between its pieces."""
    chart.theory(boundary[:, 0], boundary[:, 1], "true boundary", label=False)
    chart.traces[-1]["hoverinfo"] = "skip"


def curve_chart(
    data: Dataset, *, title: str, alt: str, x: Axis | None = None, rows: Rows | None = None
) -> Chart:
    """For one feature: the training rows and the truth, ready for a model's curves.

    With classes, the curves are the vote for the last class.
    """
    shown = (data.train if rows is None else rows)[:MOST_POINTS]
    if data.n_classes:
        y = Axis(f"vote for {style.plain(data.class_names[-1])}", -0.05, 1.05, percent=True)
        heights = (shown.y == data.n_classes - 1).astype(float)
    else:
        y, heights = Axis(style.plain(data.target_name), *data.target_range), shown.y
    dots = f" The dots are {counted(len(shown), 'row')}." if len(shown) else ""
    chart = Chart(title, x or feature_axis(data, 0), y, alt + dots)
    chart.dots(shown.X[:, 0], heights, "training row", style.IN_BAG, size=5, opacity=0.55, label=False)
    chart.traces[-1]["cliponaxis"] = False
    if data.truth is not None:
        xs = np.linspace(chart.x.low, chart.x.high, 300)
        chart.theory(xs, data.truth(xs[:, None])[:, -1], "truth")
    return chart


def _two_class_shading(share: Floats, name: str) -> Spec:
    first, second = style.CLASS_COLOURS[:2]
    deep, faint = style.UNANIMOUS_OPACITY, style.TIE_OPACITY
    stops = [(0, first, deep), (0.5, first, faint), (0.5, second, faint), (1, second, deep)]
    return {
        "z": np.rint(100 * share).astype(np.uint8),
        "zmax": 100,
        "colorscale": [[place, style.pale(colour, opacity)] for place, colour, opacity in stops],
        "showscale": False,
        "hovertemplate": f"%{{z}}% {name}<extra></extra>",
    }


def _many_class_shading(shares: Floats) -> Spec:
    """Each class has a band of the colour scale, which deepens with its lead."""
    n_classes = shares.shape[2]
    lead = (shares.max(axis=2) - 1 / n_classes) / (1 - 1 / n_classes)
    top = n_classes * _SHADES - 1
    return {
        "z": (shares.argmax(axis=2) * _SHADES + np.rint(lead * (_SHADES - 1))).astype(np.uint8),
        "zmax": top,
        "colorscale": [
            [(code * _SHADES + shade) / top, style.pale(style.class_colour(code), opacity)]
            for code in range(n_classes)
            for shade, opacity in ((0, style.TIE_OPACITY), (_SHADES - 1, style.UNANIMOUS_OPACITY))
        ],
        "showscale": False,
        "hoverinfo": "skip",
    }


def _value_shading(data: Dataset, values: Floats) -> Spec:
    low, high = data.target_range
    ticks = {"tickvals": [0, 127.5, 255], "ticktext": [number(value) for value in np.linspace(low, high, 3)]}
    return {
        "z": np.rint(255 * np.clip((values - low) / (high - low), 0, 1)).astype(np.uint8),
        "zmax": 255,
        "colorscale": _value_scale(style.SURFACE_OPACITY),
        "colorbar": {"thickness": 10, "outlinewidth": 0, "xpad": 4, "ypad": 0, **ticks},
        "hoverinfo": "skip",
    }


def _value_scale(opacity: float) -> list[list[float | str]]:
    last = len(style.VALUE_COLOURS) - 1
    return [[place / last, style.pale(colour, opacity)] for place, colour in enumerate(style.VALUE_COLOURS)]
