"""One test row: where it is, and its squared errors drawn as squares."""

import numpy as np

from forest_core.charts import digits, maps, picking, style
from forest_core.charts.ambiguity import printed
from forest_core.charts.axis import Axis
from forest_core.charts.chart import Chart, Series
from forest_core.charts.pointer import Targets
from forest_core.data.dataset import Rows
from forest_core.lab.experiment import Experiment
from forest_core.lessons.ambiguity.controls import OVER, TEST_ROW
from forest_core.theory.ambiguity import AmbiguityDecomposition
from forest_core.theory.planes import cell_centres

_GALLERY_COLUMNS = 10
_GAP = 0.12
"""Between two squares, in sides of the largest that the chart has room for."""


def row_picker(experiment: Experiment, rows: Rows, row: int | None) -> Chart:
    """With no row, none is marked."""
    data, title = experiment.data, "Click a test row"
    alt = f"{len(rows)} test rows to choose from."
    if data.is_digits:
        names = [data.class_names[code] for code in rows.y]
        captions = [f"[{name}]" if place == row else name for place, name in enumerate(names)]
        colours = [style.AMBIGUITY if place == row else style.FADED_INK for place in range(len(rows))]
        details = digits.identified(rows, np.arange(len(rows)))
        chart = digits.gallery(
            rows.X, captions, colours, details=details, title=title, alt=alt, columns=_GALLERY_COLUMNS
        )
        chart.alt += "" if row is None else f" Row {rows.number(row)}, a {names[row]}, is in brackets."
        x, y = digits.places(len(rows), _GALLERY_COLUMNS)
    else:
        chart, (x, y) = picking.rows_chart(data, rows, title=title, alt=alt), picking.places(data, rows)
        if data.n_features == 1:
            xs = cell_centres(data, 0, 200)[:, None]
            shown = experiment.but(n_trees=min(experiment.n_trees, maps.MOST_MEMBERS))
            chart.members(xs[:, 0], shown.all_predictions(xs)[..., -1], "tree")
            chart.ensemble(xs[:, 0], experiment.predict(xs)[:, -1], "forest")
        if row is not None:
            picking.add_picker(chart, data, rows, row, TEST_ROW.key)
    chart.pointer = Targets(x, y, {TEST_ROW.key: np.arange(len(rows)) + 1, OVER.key: ["row"] * len(rows)})
    return chart


def squares_chart(terms: AmbiguityDecomposition, usual: float) -> Chart:
    """The scale holds still for as long as the trees' error is not far above the `usual`."""
    members, ambiguity, ensemble = printed(terms)
    squares = {
        "Ē": (terms.mean_member_error, members, style.TREE, "trees' error"),
        "A": (terms.ambiguity, ambiguity, style.AMBIGUITY, "disagreement"),
        "E": (terms.ensemble_error, ensemble, style.FOREST, "forest's error"),
    }
    unit = style.steady_top(terms.mean_member_error, 1.1 * usual) ** 0.5
    alt = (
        f"Three squares in a subtraction. The trees' error, an area of {members}, less their disagreement, "
        f"{ambiguity}, is the forest's error, {ensemble}."
    )
    x = Axis("", -0.02 * unit, (3.02 + 2 * _GAP) * unit, ticks={}, grid=False)
    y = Axis("", -0.6 * unit, 1.05 * unit, ticks={}, grid=False)
    chart = Chart("The same errors, as areas", x, y, alt, square=True)
    for place, (name, (area, value, colour, meaning)) in enumerate(squares.items()):
        middle, side = (place * (1 + _GAP) + 0.5) * unit, area**0.5
        across, up = side * np.array([[-0.5, 0.5, 0.5, -0.5, -0.5], [0, 0, 1, 1, 0]])
        look = {
            "fill": "toself",
            "fillcolor": style.pale(colour, 0.55),
            "line": {"color": colour, "width": 2.5},
        }
        chart.add(x=middle + across, y=up, mode="lines", hoverinfo="skip", name=name, **look)
        chart.note(f"<b>{name} = {value}</b><br>{meaning}", middle, 0, yanchor="top", yshift=-6)
        chart.series.append(Series(name, details={"side": side, "area": area}))
        if place:
            large = {"size": 2 * style.FONT_SIZE, "color": style.INK}
            chart.note(" −="[place], middle - (1 + _GAP) / 2 * unit, 0, font=large, yanchor="bottom")
    return chart
