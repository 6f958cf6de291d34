"""Changes to a data set's columns, to see what importance makes of them."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from forest_core.arrays import Floats
from forest_core.data.dataset import Dataset, Rows, Stream, padded_bounds


@dataclass(frozen=True)
class WithNoise:
    """One more column, of random whole numbers. With no `levels` it is an id: each row has its own."""

    levels: int | None
    seed: int
    draw: int = 0

    def __call__(self, data: Dataset) -> Dataset:
        def widen(X: Floats, part: int) -> Floats:
            rng = _generator(self.seed, self.draw, part)
            column = rng.integers(self.levels, size=len(X)) if self.levels else rng.permutation(len(X))
            return np.column_stack([X, column])

        name = "random noise" if self.levels else "random id"
        return _remade(data, widen, (*data.feature_names, name))


@dataclass(frozen=True)
class WithCopy:
    """These features once more, under one name."""

    features: tuple[int, ...]

    def __call__(self, data: Dataset) -> Dataset:
        names = (*data.feature_names, *["the copy"] * len(self.features))
        return _remade(data, lambda X, _: np.column_stack([X, X[:, self.features]]), names)


@dataclass(frozen=True)
class WithBlurredCopy:
    """One feature once more, plus noise of half its spread. It says nothing that the original does not."""

    feature: int
    seed: int

    def __call__(self, data: Dataset) -> Dataset:
        spread = data.train.X[:, self.feature].std()

        def widen(X: Floats, part: int) -> Floats:
            noise = _generator(self.seed, 0, part).normal(0, spread / 2, len(X))
            return np.column_stack([X, X[:, self.feature] + noise])

        return _remade(data, widen, (*data.feature_names, "the blurred copy"))


@dataclass(frozen=True)
class Without:
    """These features taken away, after another change if there is one."""

    features: tuple[int, ...]
    first: Callable[[Dataset], Dataset] | None = None

    def __call__(self, data: Dataset) -> Dataset:
        data = self.first(data) if self.first else data
        kept = [feature for feature in range(data.n_features) if feature not in self.features]
        return _remade(data, lambda X, _: X.take(kept, axis=1), tuple(data.feature_names[f] for f in kept))


def _generator(seed: int, draw: int, part: int) -> np.random.Generator:
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(Stream.DECOY, draw, part)))


def _remade(data: Dataset, change: Callable[[Floats, int], Floats], names: tuple[str, ...]) -> Dataset:
    """`change` gets the features of one set of rows, and a number that tells that set from the others."""

    def changed(rows: Rows, part: int) -> Rows:
        return replace(rows, X=change(rows.X, part))

    train = changed(data.train, 0)
    return replace(
        data,
        train=train,
        test=changed(data.test, 1),
        fresh=lambda index: changed(data.fresh(index), 2 + index),
        feature_names=names,
        bounds=padded_bounds(train.X),
        truth=None,
        axes=(0, 1),
    )
