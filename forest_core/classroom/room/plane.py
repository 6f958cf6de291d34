"""The problem that a room works on, and what chance deals each player."""

from typing import NamedTuple

import numpy as np

from forest_core.arrays import Floats, Ints
from forest_core.data import problems
from forest_core.data.dataset import Rows
from forest_core.data.simulated import simulate

PROBLEM = problems.DIAGONAL
"""No few cuts can follow a slope, and every player's staircase misses it in other places."""
N_ROWS = 80
SIDE = 100
"""The plane is SIDE x SIDE cells, and a cut runs between two of them."""
MOST_CUTS = 6


class Plane(NamedTuple):
    seed: int
    train: Rows
    test: Rows

    @classmethod
    def drawn(cls, seed: int) -> "Plane":
        data = simulate(PROBLEM, n_rows=N_ROWS, seed=seed)
        return cls(seed, *(Rows(_in_cells(rows.X), rows.y) for rows in (data.train, data.test)))

    def bag(self, player: int) -> Ints:
        """How often this player's bootstrap sample holds each training row."""
        return np.bincount(self.luck(player, "bag").integers(N_ROWS, size=N_ROWS), minlength=N_ROWS)

    def luck(self, player: int, purpose: str) -> np.random.Generator:
        return np.random.default_rng([self.seed, player, *purpose.encode()])


def _in_cells(X: Floats) -> Floats:
    """To a tenth of a cell, and never on a line where a cut could run."""
    return np.floor((X + 1) * SIDE * 5) / 10 + 0.05
