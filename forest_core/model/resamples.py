"""The rows that each tree is grown on."""

from dataclasses import replace

import numpy as np

from forest_core.arrays import Floats, Ints
from forest_core.errors import InputError
from forest_core.model import checks
from forest_core.model.kernel.drawing import ROWS, count_draws, open_streams, uniforms
from forest_core.model.recipe import Recipe


def draw_inbag(n_rows: int, recipe: Recipe, members: range, weights: Floats | None = None) -> Ints:
    """(members, rows): how often each member draws each row. More draws extend the same resample.

    With replacement, a row's chance is in proportion to its weight. Without, a weight matters only if
    it is zero: that row is never drawn.
    """
    n_rows, n_draws = checks.whole_number("n_rows", n_rows), int(recipe.draws)
    if n_draws > n_rows and not recipe.replace:
        raise InputError(f"Cannot draw {n_draws} rows from {n_rows} without replacement.")
    if weights is not None and (weights.shape != (n_rows,) or not 0 < weights.sum() < np.inf):
        raise InputError(f"weights must be {n_rows} numbers with a finite sum above zero.")
    counts = np.zeros((len(members), n_rows), np.int32)
    streams = open_streams(recipe.seed, members, ROWS)
    if recipe.replace:
        count_draws(streams, n_draws, np.empty(0) if weights is None else _stretch_ends(weights), counts)
    else:
        # Every row gets a lottery ticket, and the lowest tickets are drawn.
        tickets = uniforms(streams, n_rows)
        if weights is not None:
            tickets[:, weights == 0], n_draws = 1, min(n_draws, int(np.count_nonzero(weights)))
        rows = tickets.argpartition(n_draws - 1, axis=1)[:, :n_draws]
        np.put_along_axis(counts, rows, 1, axis=1)
    return counts


def in_units(recipe: Recipe, units: Ints) -> tuple[int, Recipe]:
    """How many groups there are, and the recipe that draws the same share of them as it did of the rows."""
    n_units = int(units.max()) + 1
    return n_units, replace(recipe, draws=max(1, round(recipe.draws * n_units / len(units))))


def draw_units(units: Ints, recipe: Recipe, members: range) -> Ints:
    """As `draw_inbag`, but by whole groups, so that a row which is out of bag has no relative in it."""
    return draw_inbag(*in_units(recipe, units), members)[:, units]


def _stretch_ends(weights: Floats) -> Floats:
    """Give each row a stretch of the line from 0 to 1, as long as its share of the weight."""
    ends = weights.cumsum()
    return ends / ends[-1]
