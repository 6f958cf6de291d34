"""A chart, and the marks that mean the same on every page.

Theory is dashed, a measurement is dots or a solid line, single trees are thin and pale, and the ensemble
is bold. Lines carry their own labels, so that a legend is seldom needed.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from forest_core.charts import style
from forest_core.charts.axis import Axis
from forest_core.charts.packing import packed
from forest_core.charts.pointer import Place, Targets

Spec = dict[str, Any]


class Series(NamedTuple):
    """The numbers behind one mark, for its table and its words. The arrays are broadcast together."""

    name: str
    x: ArrayLike | None = None
    y: ArrayLike | None = None
    value: ArrayLike | None = None
    standard_error: ArrayLike | None = None
    details: Mapping[str, ArrayLike] = {}
    """More columns, by name: what a reader needs to know which point is which."""
    kind: Literal["marks", "line", "member", "guide"] = "marks"
    """A line's course is put into words. Only the download has a crowd's members, and guides to the eye."""


class Branch(NamedTuple):
    """A node of a tree, as an item of a nested list."""

    text: str
    children: "list[Branch]"


class _Label(NamedTuple):
    text: str
    x: float
    y: float
    colour: str


@dataclass
class Chart:
    title: str
    x: Axis
    y: Axis
    alt: str
    """For a reader who cannot see it: what the marks are and what they show. `described` adds the rest."""
    height: int = style.CHART_HEIGHT
    traces: list[Spec] = field(default_factory=list)
    series: list[Series] = field(default_factory=list)
    outline: list[Branch] = field(default_factory=list)
    """What a tree has in the place of a table."""
    annotations: list[Spec] = field(default_factory=list)
    legend: Spec = field(default_factory=dict)
    """Where to put one, for marks that have no end to label."""
    layout: Spec = field(default_factory=dict)
    """Anything else for Plotly's layout."""
    square: bool = False
    """Whether a unit is as long across as up, whatever the chart's width."""
    pointer: Targets | Place | None = None
    """What a click, a tap or a drag on the chart sets."""
    leads_to: str | None = None
    """The step that a click on it opens. Such a chart is one of several, so its type is smaller."""
    room_beside: float = 0
    room_above: float = 0
    """For a colour bar and for a legend, in multiples of the font size."""
    _labels: list[_Label] = field(default_factory=list)

    def theory(self, x: ArrayLike, y: ArrayLike, name: str, colour: str = style.INK, **options: Any) -> None:
        self.line(x, y, name, colour, width=1.6, dash="dash", **options)

    def level(self, y: float, name: str, colour: str = style.INK, *, dash: str = "dot") -> None:
        """A limit or a reference value, right across the chart."""
        self.line([self.x.low, self.x.high], [y, y], name, colour, width=1.4, dash=dash)

    def ensemble(
        self, x: ArrayLike, y: ArrayLike, name: str, colour: str = style.FOREST, **options: Any
    ) -> None:
        self.line(x, y, name, colour, width=3.2, **options)

    def members(self, x: ArrayLike, ys: ArrayLike, name: str, colour: str = style.TREE) -> None:
        """Many curves (members, points) as one trace with gaps, which is far quicker than many traces."""
        curves = np.asarray(ys, float)
        gap = np.full((len(curves), 1), np.nan)
        self.add(
            x=_compact(np.hstack([np.broadcast_to(x, curves.shape), gap]).ravel()),
            y=_compact(np.hstack([curves, gap]).ravel()),
            mode="lines",
            line={
                "color": style.pale(colour, float(np.clip(1.6 / np.sqrt(len(curves)), 0.3, 0.9))),
                "width": 1,
            },
            hoverinfo="skip",
            name=name,
        )
        self.series += [Series(f"{name} {b + 1}", x, curve, kind="member") for b, curve in enumerate(curves)]

    def line(
        self,
        x: ArrayLike,
        y: ArrayLike,
        name: str,
        colour: str,
        *,
        width: float = 2,
        dash: str = "solid",
        error: ArrayLike | None = None,
        label: bool = True,
    ) -> None:
        """A line, labelled at its end, in a band of one standard error if that is given."""
        xs, ys = np.asarray(x, float), np.asarray(y, float)
        if error is not None:
            self.band(xs, ys - np.asarray(error), ys + np.asarray(error), colour)
        self.add(
            x=xs,
            y=ys,
            mode="lines" if np.isfinite(ys).sum() > 1 else "markers",
            line={"color": colour, "width": width, "dash": dash},
            marker={"color": colour, "size": 8},
            name=name,
        )
        is_guide = not label and ys.size == 2 and ys[0] != ys[1]
        self.series.append(Series(name, xs, ys, standard_error=error, kind="guide" if is_guide else "line"))
        if label:
            self._label_end(name, xs, ys, colour)

    def dots(
        self,
        x: ArrayLike,
        y: ArrayLike,
        name: str,
        colour: str,
        *,
        error: ArrayLike | None = None,
        size: float = 8,
        shape: str = "circle",
        opacity: float = 1,
        joined: bool = False,
        label: bool = True,
    ) -> None:
        """Measurements, with bars of one standard error if those are given."""
        xs, ys = np.atleast_1d(np.asarray(x, float)), np.atleast_1d(np.asarray(y, float))
        trace = self.add(
            x=xs,
            y=ys,
            mode="lines+markers" if joined else "markers",
            marker={"color": colour, "size": size, "symbol": shape, "opacity": opacity},
            line={"color": colour, "width": 2},
            name=name,
        )
        if error is not None:
            trace["error_y"] = {"array": np.atleast_1d(error), "color": colour, "thickness": 1.2, "width": 3}
        self.series.append(Series(name, xs, ys, standard_error=error, kind="line" if joined else "marks"))
        if label:
            self._label_end(name, xs, ys, colour)

    def bars(
        self,
        places: ArrayLike,
        lengths: ArrayLike,
        name: str,
        colour: str,
        *,
        error: ArrayLike | None = None,
        sideways: bool = False,
        **options: Any,
    ) -> None:
        x, y = (lengths, places) if sideways else (places, lengths)
        trace = self.add(
            type="bar",
            x=np.asarray(x, float),
            y=np.asarray(y, float),
            orientation="h" if sideways else "v",
            marker={"color": colour},
            name=name,
            **options,
        )
        if error is not None:
            bar = {"array": np.asarray(error), "color": style.INK, "thickness": 1.2, "width": 3}
            trace["error_x" if sideways else "error_y"] = bar
        self.series.append(Series(name, x, y, standard_error=error))

    def band(self, x: ArrayLike, low: ArrayLike, high: ArrayLike, colour: str, opacity: float = 0.18) -> None:
        xs, lows, highs = np.broadcast_arrays(x, low, high)
        known = np.isfinite(lows + highs)
        if known.any():
            self.add(
                x=np.concatenate([xs[known], xs[known][::-1]]),
                y=np.concatenate([lows[known], highs[known][::-1]]),
                mode="none",
                fill="toself",
                fillcolor=style.pale(colour, opacity),
                hoverinfo="skip",
            )

    def add(self, **trace: Any) -> Spec:
        """Any Plotly trace; a scatter unless `type` says otherwise."""
        self.traces.append({"type": "scatter", **trace})
        return self.traces[-1]

    def label(self, text: str, x: float, y: float, colour: str = style.INK) -> None:
        """Text to the right of a line's end, clear of other labels. The right margin grows to hold it."""
        self._labels.append(_Label(text, x, y, colour))

    def note(self, text: str, x: float, y: float, colour: str = style.INK, **options: Any) -> None:
        """Text exactly at a point. The options are those of a Plotly annotation."""
        place = {"x": self.x.position(x), "y": self.y.position(y)}
        self.annotations.append(
            {"text": text, **place, "showarrow": False, "font": {"color": colour}} | options
        )

    def figure(self) -> Spec:
        """Plotly's description of it. A plotly.Figure would take longer to build than the forest."""
        return {"data": packed(self.traces), "layout": self.layout_for()}

    def layout_for(self, font_scale: float = 1.0, height_scale: float = 1.0) -> Spec:
        font_size, height = style.FONT_SIZE * font_scale, round(self.height * height_scale)
        if self.leads_to:
            font_size = min(font_size, style.LARGEST_SMALL_FONT)
        more_lines = self.title.count("<br>")
        longest_label = max((len(label.text) for label in self._labels), default=0)
        margin = {
            "l": self.y.room(font_size, upright=True),
            "r": 12 + font_size * max(0.5 * longest_label, self.room_beside),
            "t": font_size * (2.6 + self.room_above + 1.3 * more_lines),
            "b": self.x.room(font_size, upright=False),
            "pad": 3,
        }
        # Plotly hangs a title of several lines from its first line's foot.
        pad = {"t": 8 + 0.8 * font_size * bool(more_lines)}
        layout: Spec = {
            "title": {"text": self.title, "font": {"size": font_size + 1}, "x": 0, "y": 1, "pad": pad},
            "height": height,
            "font": {"size": font_size, "color": style.INK},
            "margin": margin,
            "xaxis": self.x.layout(font_size),
            "yaxis": self.y.layout(font_size),
            "annotations": self.annotations
            + self._placed_labels(1.2 * font_size, height - margin["t"] - margin["b"]),
            "showlegend": False,
            "barmode": "overlay",
            "dragmode": False,
        }
        if self.square:
            layout["xaxis"] |= {"constrain": "domain"}
            layout["yaxis"] |= {"constrain": "domain", "scaleanchor": "x"}
        if self.legend:
            fixed = {"font": {"size": font_size - 1}, "itemclick": False, "itemdoubleclick": False}
            layout |= {"showlegend": True, "legend": fixed | self.legend}
        return layout | self.layout

    def _label_end(self, text: str, xs: np.ndarray, ys: np.ndarray, colour: str) -> None:
        known = np.flatnonzero(np.isfinite(ys))
        if len(known):
            last = known[xs[known].argmax()]
            self.label(text, xs[last], ys[last], colour)

    def _placed_labels(self, line_height: float, plot_height: float) -> list[Spec]:
        placed: list[tuple[_Label, float]] = []
        for label in sorted(self._labels, key=lambda label: self.y.share(label.y)):
            across = self.x.share(label.x)
            below = [pixels for other, pixels in placed if abs(self.x.share(other.x) - across) < 0.3]
            wanted = float(np.clip(self.y.share(label.y), 0.02, 1)) * plot_height
            placed.append((label, max([wanted, *(pixels + line_height for pixels in below)])))
        return [
            {
                "text": label.text,
                "x": float(np.clip(self.x.share(label.x), 0, 1)),
                "y": pixels / plot_height,
                "xref": "paper",
                "yref": "paper",
                "xanchor": "left",
                "yanchor": "middle",
                "xshift": 5,
                "showarrow": False,
                "font": {"color": label.colour},
            }
            for label, pixels in placed
        ]


def with_gaps(lines: Iterable[ArrayLike]) -> np.ndarray:
    """The x and y of one trace that draws many lines, each of them (points, 2)."""
    gap = np.full((1, 2), np.nan)
    return np.vstack([np.empty((0, 2)), *(part for line in lines for part in (line, gap))]).T


def _compact(values: np.ndarray) -> np.ndarray:
    """Half the bytes, unless a large offset would swallow the detail."""
    return values.astype(np.float32) if np.nanmax(np.abs(values)) < 1e3 else values
