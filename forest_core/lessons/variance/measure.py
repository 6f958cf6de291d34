"""What /variance measures on each fresh training set."""

import numpy as np

from forest_core.arrays import Floats
from forest_core.lab.experiment import Experiment
from forest_core.lab.source import Source
from forest_core.lab.variances import study_points
from forest_core.runtime.cache import cached
from forest_core.runtime.progress import paced
from forest_core.theory.planes import cell_centres


def line_of(source: Source) -> Floats:
    """(points, 1): even steps along a problem's only feature."""
    return cell_centres(source.data, 0, 100)[:, None]


@cached
def pairs_at(two_trees: Experiment, x: float, n_sets: int) -> Floats:
    """(2, sets): what the two trees of each fresh training set predict at one point."""
    sets = paced(range(n_sets), "Drawing fresh training sets")
    point = np.array([[x]])
    return np.hstack([two_trees.on_fresh_set(index).grow_once().predict(point)[:, 0] for index in sets])


@cached
def pair_everywhere(two_trees: Experiment) -> Floats:
    """(2, points): what they predict at each of the study's points."""
    return two_trees.grow_once().predict(study_points(two_trees.source))[..., 0]


@cached
def growing_curves(forest: Experiment) -> Floats:
    """(trees, points, 1): the forest's curve after each tree."""
    trees = forest.grow_once().predict(line_of(forest.source))
    return (trees.cumsum(axis=0) / np.arange(1, len(trees) + 1)[:, None, None]).astype(np.float32)
