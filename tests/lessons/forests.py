"""A bagged forest and some uploads, for the tests of /tree and /bagging."""

import numpy as np

from forest_core.data import real
from forest_core.data.dataset import Rows
from forest_core.lab.experiment import Experiment
from forest_core.model.recipe import Recipe
from forest_core.runtime.uploads.table import Upload


def bagged(source, n_trees=1, **recipe):
    data = source.data
    return Experiment(source, Recipe(data.n_features, data.n_rows, seed=source.seed, **recipe), n_trees)


def awkward_uploads():
    """Tiny tables with markup in their names. The last one's features never vary."""
    for n_rows, n_features, n_classes, spread in [(4, 1, 0, 1), (5, 1, 3, 1), (12, 3, 9, 1), (8, 2, 2, 0)]:
        X = np.random.default_rng(0).normal(0, spread, size=(n_rows, n_features))
        y = np.arange(n_rows) % n_classes if n_classes else X[:, 0]
        features, classes = (tuple(f"<a>[{i}](x)" for i in range(count)) for count in (n_features, n_classes))
        yield Upload(real.Table(Rows(X, y), features, classes, "<a>y"), features, tuple(range(n_features)))
