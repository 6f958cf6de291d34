"""A challenge's conditions, each as a marker on a track with its target zone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf

import numpy as np

from forest_core.charts import style
from forest_core.charts.axis import Axis
from forest_core.charts.chart import Chart, Series
from forest_core.numbers import number


@dataclass(frozen=True)
class Condition:
    name: str
    value: float
    track_end: float
    at_least: float = -inf
    at_most: float = inf
    spell: Callable[[float], str] = number

    @property
    def met(self) -> bool:
        return bool(self.at_least <= self.value <= self.at_most)

    @property
    def reading(self) -> str:
        return "not defined" if np.isnan(self.value) else self.spell(self.value)

    @property
    def target(self) -> str:
        if self.at_least == -inf:
            return f"at most {self.spell(self.at_most)}"
        if self.at_most == inf:
            return f"at least {self.spell(self.at_least)}"
        return f"{self.spell(self.at_least)} to {self.spell(self.at_most)}"


def goals_chart(conditions: Sequence[Condition]) -> Chart:
    alt = "A marker on a track, and a block for the target. " + " ".join(
        f"{each.name}: {each.reading}, {'inside' if each.met else 'outside'} the target of {each.target}."
        for each in conditions
    )
    x = Axis("", -0.04, 1.04, ticks={}, grid=False)
    y = Axis("", 0.5 - len(conditions), 0.5, ticks={}, grid=False)
    chart = Chart("Your goal", x, y, alt, height=70 + 125 * len(conditions))
    for row, condition in enumerate(conditions):
        ends = [condition.at_least, condition.at_most, condition.value]
        start, stop, place = np.clip(np.divide(ends, condition.track_end), 0, 1)
        track = {"mode": "lines", "y": [-row, -row], "hoverinfo": "skip"}
        chart.add(x=[0, 1], line={"color": style.pale(style.TREE, 0.25), "width": 10}, **track)
        chart.add(
            x=[start, max(stop, start + 0.01)],
            line={"color": style.pale(style.RIGHT, 0.45), "width": 26},
            **track,
        )
        colour, shape = (style.RIGHT, "star") if condition.met else (style.WRONG, "diamond")
        marker = {"color": colour, "symbol": shape, "size": 22, "line": {"color": style.PAPER, "width": 1.5}}
        chart.add(x=[place], y=[-row], mode="markers", marker=marker, hoverinfo="skip", cliponaxis=False)
        chart.note(f"{condition.name}: <b>{condition.reading}</b>", 0, -row, xanchor="left", yshift=30)
        verdict = "met" if condition.met else "not met"
        chart.note(
            f"target: {condition.target}; {verdict}", 0, -row, style.FADED_INK, xanchor="left", yshift=-28
        )
        chart.series.append(
            Series(condition.name, value=condition.value, details={"target": condition.target})
        )
    return chart
