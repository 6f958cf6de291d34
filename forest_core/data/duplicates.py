"""A table in which every training row was recorded several times."""

from dataclasses import dataclass, replace

import numpy as np

from forest_core.data.dataset import Dataset, Rows


@dataclass(frozen=True)
class Repeated:
    """Each training row appears `copies` times, its twins beside it. The test rows stay as they were."""

    copies: int
    most_originals: int | None = None
    """Keep only this many rows before repeating them, so that a large table stays small."""

    def __call__(self, data: Dataset) -> Dataset:
        return replace(
            data, train=self._repeat(data.train), fresh=lambda index: self._repeat(data.fresh(index))
        )

    def _repeat(self, rows: Rows) -> Rows:
        """Nothing marks the twins as belonging together, so they leak."""
        originals = np.unique(rows.units, return_index=True)[1][: self.most_originals]
        return replace(rows[originals.repeat(self.copies)], groups=None)
