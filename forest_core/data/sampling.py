"""Test rows and further training sets from one table. Rows that belong together are never parted."""

import numpy as np

from forest_core.arrays import Ints

TEST_SHARE = 0.3
MOST_TEST_ROWS = 2000


def hold_out(units: Ints, rng: np.random.Generator) -> tuple[Ints, Ints]:
    """Which rows train, and which test. `units` numbers each row's group from 0, as `Rows.units` does."""
    order = rng.permutation(units.max() + 1)
    rows, starts = _rows_of(order, units)
    wanted = min(round(TEST_SHARE * len(rows)), MOST_TEST_ROWS)
    cuts = starts[1 : max(2, len(starts) - 1)]  # One to test on and, if it can be, two to train on.
    n_test = cuts[np.abs(cuts - wanted).argmin()]
    return rows[n_test:], rows[: min(n_test, MOST_TEST_ROWS)]


def redraw(units: Ints, rng: np.random.Generator) -> tuple[Ints, Ints]:
    """As many rows again, to stand in for a fresh sample, and the number of the draw that brought each.

    With replacement: subsets drawn without it overlap so much that they hide most of the variance.
    """
    sizes = np.bincount(units)
    drawn = rng.integers(len(sizes), size=len(units))
    drawn = drawn[: 1 + np.searchsorted(sizes[drawn].cumsum(), len(units))]
    rows, _ = _rows_of(drawn, units)
    return rows[: len(units)], np.repeat(np.arange(len(drawn)), sizes[drawn])[: len(units)]


def _rows_of(chosen: Ints, units: Ints) -> tuple[Ints, Ints]:
    """The rows of these units, one unit after another, and where each unit starts among them."""
    sizes = np.bincount(units)
    starts, sorted_starts = sizes[chosen].cumsum() - sizes[chosen], sizes.cumsum() - sizes
    shifts = np.repeat(sorted_starts[chosen] - starts, sizes[chosen])
    return units.argsort(kind="stable")[np.arange(len(shifts)) + shifts], starts
