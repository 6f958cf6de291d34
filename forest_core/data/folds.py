"""Parts of a data set's training rows."""

from dataclasses import dataclass, replace

import numpy as np

from forest_core.data.dataset import Dataset
from forest_core.errors import InputError


@dataclass(frozen=True)
class Fold:
    """One turn of cross-validation: every `n_folds`-th training row, or group, becomes the test set."""

    index: int
    n_folds: int

    def __call__(self, data: Dataset) -> Dataset:
        held = data.train.units % self.n_folds == self.index
        if held.all():
            raise InputError("The training rows all belong together, so none of them can be held out.")
        return replace(data, train=data.train[np.flatnonzero(~held)], test=data.train[np.flatnonzero(held)])
