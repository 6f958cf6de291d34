"""A pinned chart, drawn behind the present one."""

from dataclasses import replace

import numpy as np

from forest_core.charts import style
from forest_core.charts.axis import Axis
from forest_core.charts.chart import Chart, Spec

OPACITY = 0.55
_BAR_WIDTH, _GHOST_BAR_WIDTH = 0.46, 0.24


def is_map(chart: Chart) -> bool:
    return any(trace["type"] == "heatmap" for trace in chart.traces)


def with_ghost(chart: Chart, pinned: Chart, name: str) -> Chart:
    """Shading and single trees stay out of the ghost, and so does any mark that has not moved."""
    moved = [
        trace
        for trace in pinned.traces
        if trace.get("hoverinfo") != "skip" and not any(_same(trace, own) for own in chart.traces)
    ]
    names = {trace["name"] for trace in moved}
    own = [trace | {"width": _BAR_WIDTH} if trace["type"] == "bar" else trace for trace in chart.traces]
    ghosts = [each._replace(name=f"{each.name}, pinned") for each in pinned.series if each.name in names]
    looks = " or ".join(sorted(set(map(_look, moved))))
    text = f"{looks}: {name}" if moved else f"{name}: the same"
    key = {"text": text, "font": {"color": style.FADED_INK}, "showarrow": False}
    corner = {"xref": "paper", "yref": "paper", "x": 1, "y": 1, "xanchor": "right", "yanchor": "bottom"}
    return replace(
        chart,
        x=_holding_both(chart.x, pinned.x),
        y=_holding_both(chart.y, pinned.y),
        alt=f"{chart.alt} Behind it is the pinned chart. {pinned.alt}",
        traces=[*map(_ghost, moved), *own],
        series=chart.series + ghosts,
        annotations=[*chart.annotations, key | corner],
        room_above=max(chart.room_above, 0.8),
    )


def _same(first: Spec, second: Spec) -> bool:
    return first["type"] != "bar" and all(np.array_equal(first[axis], second.get(axis, [])) for axis in "xy")


def _look(trace: Spec) -> str:
    return "hatched" if trace["type"] == "bar" else "dotted" if "lines" in trace["mode"] else "hollow"


def _ghost(trace: Spec) -> Spec:
    """It differs in shape too, for a reader who cannot tell tints apart."""
    ghost = trace | {"opacity": OPACITY, "name": f"{trace['name']}, pinned"}
    marker = trace.get("marker", {})
    if trace["type"] == "bar":
        hatched = marker | {"pattern": {"shape": "/", "size": 5, "solidity": 0.5}}
        offset = -_BAR_WIDTH / 2 - _GHOST_BAR_WIDTH
        return ghost | {"width": _GHOST_BAR_WIDTH, "offset": offset, "marker": hatched}
    hollow = marker | {"symbol": marker.get("symbol", "circle").removesuffix("-open") + "-open"}
    return ghost | {"line": trace.get("line", {}) | {"dash": "2px,2px"}, "marker": hollow}


def _holding_both(axis: Axis, other: Axis) -> Axis:
    ticks = axis.ticks and {**(other.ticks or {}), **axis.ticks}
    return replace(axis, low=min(axis.low, other.low), high=max(axis.high, other.high), ticks=ticks)
