"""What each column of X stands for, so that a split can be put in words."""

import calendar
import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from forest_core.numbers import number
from forest_core.wording import isolated

Kind = Literal["number", "indicator", "code", "days", "month", "weekday", "hour"]
MISSING_LABEL = "(missing)"
MOST_NAMED = 3


@dataclass(frozen=True)
class Feature:
    name: str
    column: str  # The table's column behind it.
    kind: Kind = "number"
    categories: tuple[str, ...] = ()  # All of the column's categories. A "code" is a place among them.
    category: int = 0  # The place of the category that an "indicator" marks with 1.

    def sides(self, threshold: float) -> tuple[str, str]:
        """What holds at or below a threshold, and above it: 'Thal is not normal' and 'Thal is normal'."""
        if self.kind == "indicator":
            marked = self.categories[self.category]
            other = self.categories[0] if len(self.categories) == 2 else f"not {marked}"
            return f"{self.column} is {other}", f"{self.column} is {marked}"
        if self.kind == "days":
            moment = f"{datetime(1970, 1, 1) + timedelta(days=threshold):%Y-%m-%d %H:%M}"
            return f"{self.column} is up to {moment}", f"{self.column} is after {moment}"
        if self.kind in ("number", "hour"):
            return f"{self.name} ≤ {threshold:g}", f"{self.name} > {threshold:g}"
        cut = math.floor(threshold) + (self.kind != "month")  # Months count from 1.
        names = {"month": calendar.month_name[1:], "weekday": calendar.day_name[:]}.get(self.kind)
        if names:
            return self._within(names[:cut]), self._within(names[cut:])
        return self._among(self.categories[:cut]), self._among(self.categories[cut:])

    def describe(self, value: float, digits: int = 2) -> str:
        """'Thal is normal' or 'Age = 55'. Empty where the row's category is another feature's to name."""
        if self.kind == "indicator":
            return self.sides(0.5)[int(value)] if value or len(self.categories) == 2 else ""
        if self.kind == "code":
            return f"{self.column} is {self.categories[int(value)]}"
        if self.kind == "days":
            return f"{self.column} is {datetime(1970, 1, 1) + timedelta(days=value):%Y-%m-%d}"
        return f"{isolated(self.name)} = {number(value, digits)}"

    def _within(self, names: Sequence[str]) -> str:
        return f"{self.column} falls in {' to '.join(dict.fromkeys([*names[:1], *names[-1:]]))}"

    def _among(self, names: Sequence[str]) -> str:
        if len(names) > MOST_NAMED:
            names = [*names[: MOST_NAMED - 1], f"one of {len(names) - MOST_NAMED + 1:,} more"]
        return f"{self.column} is {' or '.join(filter(None, [', '.join(names[:-1]), *names[-1:]]))}"
