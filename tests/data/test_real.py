"""Real tables: what is loaded, and how a table stands in for a population."""

import numpy as np
import pytest
from sklearn import datasets

from forest_core.data import real
from forest_core.data.catalogue import load
from forest_core.data.dataset import Rows
from forest_core.data.sampling import MOST_TEST_ROWS
from forest_core.tables.limits import TRAINING_ROWS


def numbered(n_rows):
    """A table whose feature and target are both the row's number."""
    numbers = np.arange(n_rows, dtype=float)
    return real.Table(Rows(numbers[:, None], numbers), ("row",), (), "row")


@pytest.mark.parametrize(
    ("name", "options"), [("breast_cancer", {}), ("wine", {}), ("diabetes", {"scaled": False})]
)
def test_scikit_learn_s_tables_arrive_unchanged(name, options):
    X, y = getattr(datasets, f"load_{name}")(return_X_y=True, **options)
    rows = getattr(real, name)().rows
    assert np.array_equal(rows.X, X)
    assert np.array_equal(rows.y, y)


def test_class_names_belong_to_their_codes():
    penguins, tumours = real.penguins(), real.breast_cancer()
    counts = dict(zip(penguins.class_names, np.bincount(penguins.rows.y), strict=True))
    assert counts == {"Adelie": 151, "Chinstrap": 68, "Gentoo": 123}
    assert np.sum(tumours.rows.y == tumours.class_names.index("malignant")) == 212


@pytest.mark.parametrize(("n_rows", "n_test"), [(2, 1), (3, 1), (10, 3), (333, 100)])
def test_every_row_is_for_training_or_for_testing(n_rows, n_test):
    data = real.split(numbered(n_rows), seed=n_rows)
    assert len(data.test) == n_test
    assert sorted([*data.train.y, *data.test.y]) == list(range(n_rows))
    assert np.array_equal(data.train.X[:, 0], data.train.y)


def test_a_large_table_is_sampled_from_end_to_end():
    data = real.split(numbered(50_000))
    assert (data.n_rows, len(data.test)) == (TRAINING_ROWS, MOST_TEST_ROWS)
    assert not set(data.train.y) & set(data.test.y)
    assert data.train.y.mean() == pytest.approx(25_000, rel=0.04)


def test_fresh_sets_are_bootstraps_of_the_training_rows():
    data = real.split(numbered(2000))
    first, second = data.fresh(0), data.fresh(1)
    assert len(first) == data.n_rows
    assert set(first.y) <= set(data.train.y)
    assert len(set(first.y)) / data.n_rows == pytest.approx(1 - np.exp(-1), abs=0.03)
    assert np.array_equal(first.y, data.fresh(0).y)
    assert not np.array_equal(first.y, second.y)


def test_only_the_seed_changes_a_real_data_set():
    data = load("wine", seed=1)
    assert np.array_equal(data.train.X, load("wine", n_rows=20, noise=3, noise_features=2, seed=1).train.X)
    assert not np.array_equal(data.train.X, load("wine", seed=2).train.X)
    assert not data.noise_at(data.test.X).any()
