"""What every page needs to know about the data, whether it is simulated or a real table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from forest_core.arrays import Floats, Ints
from forest_core.data.slices import typical_row
from forest_core.tables.prepare.features import Feature


class Stream(IntEnum):
    """Each use of the seed has a stream of its own, so that one slider never reshuffles another's draws."""

    TRAIN = 1
    TEST = 2
    FRESH = 3
    SPLIT = 4
    EDITS = 5
    DECOY = 6


@dataclass(frozen=True, eq=False)
class Rows:
    """Features (rows, p) with their targets: numbers, or class codes from 0."""

    X: Floats
    y: NDArray[Any]
    numbers: Ints | None = None
    """Where each row is in its file, if it came from one."""
    groups: Ints | None = None
    """The same number for rows that belong together, as one patient's do, if any do."""

    def __len__(self) -> int:
        return len(self.y)

    def __getitem__(self, which: slice | Ints) -> "Rows":
        numbers, groups = (None if each is None else each[which] for each in (self.numbers, self.groups))
        return Rows(self.X[which], self.y[which], numbers, groups)

    @property
    def units(self) -> Ints:
        """For each row, what is drawn or held out as one: its group, or else itself. Numbered from 0."""
        return np.arange(len(self)) if self.groups is None else np.unique(self.groups, return_inverse=True)[1]

    @property
    def n_units(self) -> int:
        return int(self.units.max()) + 1

    def number(self, row: int) -> int:
        """What a reader calls a row: its number in their file, or else its place here, from 1."""
        return row + 1 if self.numbers is None else int(self.numbers[row])


@dataclass(frozen=True, eq=False)
class Dataset:
    train: Rows
    test: Rows
    feature_names: tuple[str, ...]
    class_names: tuple[str, ...]
    """Empty for regression."""
    target_name: str
    bounds: Floats
    """(p, 2): the stretch of each feature that charts show."""
    fresh: Callable[[int], Rows]
    """The i-th further training set from the same population."""
    truth: Callable[[Floats], Floats] | None = None
    """The best possible prediction, (points, outputs). Known only for simulated problems."""
    noise_variance: float = 0.0
    """The variance of y around the truth, for simulated regression."""
    axes: tuple[int, int] = (0, 1)
    """The two features that a map shows first."""
    is_digits: bool = False
    """Whether a row is a picture: its first 64 features are 8 × 8 pixels."""
    features: Mapping[str, Feature] = field(default_factory=dict)
    """What the features that were made from a file's columns stand for, by name."""

    @property
    def n_rows(self) -> int:
        return len(self.train)

    @property
    def n_features(self) -> int:
        return len(self.feature_names)

    @property
    def n_classes(self) -> int:
        return len(self.class_names)

    @property
    def n_outputs(self) -> int:
        return max(1, self.n_classes)

    def feature(self, place: int) -> Feature:
        name = self.feature_names[place]
        return self.features.get(name) or Feature(name, name)

    @cached_property
    def typical(self) -> Floats:
        """Where a map holds the features that it does not show: a row that could occur."""
        if self.features:
            return typical_row([*map(self.feature, range(self.n_features))], self.train.X)
        return np.median(self.train.X, axis=0)

    @property
    def target_range(self) -> tuple[float, float]:
        low, high = padded_bounds(np.concatenate([self.train.y, self.test.y])[:, None])[0]
        return float(low), float(high)

    def noise_at(self, X: Floats) -> Floats:
        """The squared error that even the truth makes at each point. Zero where the truth is unknown."""
        if self.truth is not None and self.n_classes:
            return 1 - np.sum(self.truth(X) ** 2, axis=1)
        return np.full(len(X), self.noise_variance)


def padded_bounds(X: Floats) -> Floats:
    """Each column's range with a margin, never of zero width."""
    low, high = X.min(axis=0), X.max(axis=0)
    margin = np.where(high > low, 0.04 * (high - low), 0.5 + 0.01 * np.abs(low))
    return np.column_stack([low - margin, high + margin])
