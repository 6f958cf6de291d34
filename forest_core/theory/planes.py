"""The plane that a map shows, and the best possible boundary on it."""

from dataclasses import replace

import numpy as np
from contourpy import contour_generator

from forest_core.arrays import Flags, Floats
from forest_core.data.dataset import Dataset
from forest_core.data.slices import slice_rows
from forest_core.model.maps import Plane

MAP_CELLS = 150


def cell_centres(data: Dataset, feature: int, n_cells: int) -> Floats:
    low, high = data.bounds[feature]
    return low + (high - low) * (np.arange(n_cells) + 0.5) / n_cells


def plane_of(data: Dataset, axes: tuple[int, int], n_cells: int = MAP_CELLS) -> Plane:
    """Two features vary over their range, and the others are held at typical values."""
    across, up = axes
    return Plane(
        data.typical, across, up, cell_centres(data, across, n_cells), cell_centres(data, up, n_cells)
    )


def patches(data: Dataset, axes: tuple[int, int]) -> list[tuple[Flags, Plane]]:
    """The map's cells in groups, each with a plane on which its cells are possible rows.

    There is one group, unless an axis is one of a column's categories: turning it on turns another off.
    """
    plane = plane_of(data, axes)
    is_on = np.stack(np.meshgrid(plane.xs > 0.5, plane.ys > 0.5), axis=-1)
    is_on &= [data.feature(axis).kind == "indicator" for axis in axes]
    if not is_on.any():
        return [(~is_on[..., 0], plane)]
    corners = np.unique(is_on.reshape(-1, 2), axis=0)
    origins = slice_rows([*map(data.feature, range(data.n_features))], data.train.X, axes, 1.0 * corners)
    return [
        ((is_on == corner).all(axis=-1), replace(plane, origin=origin))
        for corner, origin in zip(corners, origins, strict=True)
    ]


def true_boundary(data: Dataset, axes: tuple[int, int]) -> Floats:
    """Where the likeliest class changes: (points, 2), with a row of NaN after each piece."""
    assert data.truth is not None
    plane = plane_of(data, axes, 60)
    # Log-probabilities change smoothly where probabilities jump, so a coarse grid gives a smooth line.
    scores = np.log(data.truth(plane.points()) + 1e-300).reshape(len(plane.ys), len(plane.xs), -1)
    pieces = [np.empty((0, 2))]
    for first, second in zip(*np.triu_indices(data.n_classes, 1), strict=True):
        rivals = np.delete(scores, [first, second], axis=2).max(axis=2, initial=-np.inf)
        margin = np.ma.array(scores[..., first] - scores[..., second], mask=rivals > scores[..., first] + 0.3)
        for piece in contour_generator(plane.xs, plane.ys, margin).lines(0):
            pieces += [np.asarray(piece), np.full((1, 2), np.nan)]
    return np.concatenate(pieces)
