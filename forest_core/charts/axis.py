"""An axis with a stated range, so that it holds still while a slider moves."""

import html
from collections.abc import Mapping
from dataclasses import dataclass
from math import log10
from typing import Any

from forest_core.charts.style import FADED_INK, FAINT, INK
from forest_core.numbers import decimals, number, percent

_ROUND_NUMBERS = [first * 10.0**power for power in range(-4, 7) for first in (1, 2, 5)]


@dataclass(frozen=True)
class Axis:
    title: str
    low: float
    high: float
    log: bool = False
    percent: bool = False
    """Show shares from 0 to 1 as per cent."""
    ticks: Mapping[Any, str] | None = None
    """Names in the place of numbers. An empty mapping hides the ticks."""
    grid: bool = True

    def position(self, value: float) -> float:
        """Plotly places ranges and annotations on a log axis by their logarithm."""
        return log10(max(value, 1e-300)) if self.log else float(value)

    def share(self, value: float) -> float:
        """How far along the axis a value lies."""
        start = self.position(self.low)
        return (self.position(value) - start) / (self.position(self.high) - start)

    def spell(self, value: float) -> str:
        """A value on this axis, as a sentence or a table has it."""
        if self.percent:
            return percent(value)
        span = abs(self.high - self.low)
        # An axis that is far from zero, such as one of years, needs more digits.
        digits = 3 + max(0, int(log10(max(abs(self.low) / span, 1))))
        if abs(value - round(value)) < 1e-6 * min(span, 1):
            return f"{value:z,.0f}".replace("-", "−")
        return number(value, digits)

    def room(self, font_size: float, *, upright: bool) -> float:
        """The margin, in pixels, that the ticks and the title need.

        Plotly could measure this, but it would then draw the whole chart a second time.
        """
        lines = [html.unescape(name).split("<br>") for name in self._typical_ticks()]
        if upright:
            ticks = 0.54 * max((len(line) for name in lines for line in name), default=0)
        else:
            ticks = 1.3 * max(map(len, lines), default=0)
        return 10 + font_size * (ticks + (1.9 if self.title else 0))

    def _typical_ticks(self) -> list[str]:
        if self.ticks is not None:
            return list(self.ticks.values())
        if self.percent:
            return ["100%"]
        places = min(5, decimals((self.high - self.low) / 8, 1))
        return [f"{end:.{places}f}"[:8] for end in (self.low, self.high)]

    def layout(self, font_size: float) -> dict[str, Any]:
        layout: dict[str, Any] = {
            "title": {"text": self.title, "font": {"size": font_size, "color": INK}, "standoff": 8},
            "type": "log" if self.log else "linear",
            "range": [self.position(self.low), self.position(self.high)],
            "tickfont": {"size": font_size - 1, "color": FADED_INK},
            "showgrid": self.grid,
            "gridcolor": FAINT,
            "zeroline": False,
            "ticks": "",
            "automargin": False,
            # A chart that zooms would catch the finger that scrolls the page.
            "fixedrange": True,
            "hoverformat": ".1%" if self.percent else ".4~g",
        }
        if self.percent:
            layout["tickformat"] = ".1~%"
        if self.ticks is not None:
            layout |= {"tickmode": "array", "tickvals": list(self.ticks), "ticktext": [*self.ticks.values()]}
        elif self.log:
            inside = [tick for tick in _ROUND_NUMBERS if self.low <= tick <= self.high]
            powers = [tick for tick in inside if tick in _ROUND_NUMBERS[::3]]
            layout |= {"tickvals": inside if len(inside) < 8 else powers, "tickangle": 0}
        return layout


def error_axis(top: float, n_classes: int) -> Axis:
    return Axis("error rate" if n_classes else "mean squared error", 0, top, percent=n_classes > 0)


TREES_AXIS = Axis(
    "trees, B", 0.9, 550, log=True, ticks={size: str(size) for size in (1, 3, 10, 30, 100, 500)}
)
