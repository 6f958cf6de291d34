import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from forest_core.classroom.course import step_named
from forest_core.data import real
from forest_core.data.dataset import Rows
from forest_core.lab import experiment, measures
from forest_core.lab.experiment import Experiment, draws_for
from forest_core.lab.source import Source
from forest_core.lab.stage import Stage
from forest_core.lab.study import Study
from forest_core.lab.variances import decomposition, summary
from forest_core.model.recipe import Recipe
from forest_core.runtime import cache
from forest_core.runtime.uploads.table import Upload
from tests.scenes import Visit


@pytest.fixture
def grown(monkeypatch):
    """The members that the kernel is asked for, from an empty cache."""
    members, grow = [], experiment.grow

    def recording(training, recipe, which, counts):
        members.extend(which)
        return grow(training, recipe, which, counts)

    cache.SHARED.clear()
    monkeypatch.setattr(experiment, "grow", recording)
    return members


def forest(seed=0, n_trees=60, slug="hidden_moons"):
    return Experiment(Source(slug, n_rows=80, seed=seed), Recipe(2, 80, seed=seed), n_trees)


def variance_parts(mine):
    *_, summaries = Study(Stage(step_named("playground/variance"), {}), [mine], sets=10).run(summary)
    return decomposition(mine, summaries)


def test_a_store_stays_within_its_bytes_and_forgets_the_oldest():
    store = cache.Store(100_000)
    for key in range(50):
        store.get(key, lambda: {"nested": [np.zeros(1000)]})
        assert store.used_bytes <= 100_000
    assert store.used_bytes > 80_000
    assert store.get(0, lambda: "again") == "again"
    assert store.get(49, lambda: "again") != "again"


def test_a_result_larger_than_the_store_is_returned_and_not_kept():
    store = cache.Store(10_000)
    assert len(store.get("big", lambda: np.zeros(10_000))) == 10_000
    assert store.used_bytes == 0


def test_a_waiting_visitor_takes_over_work_that_was_abandoned():
    store, started, abandon = cache.Store(10_000), threading.Event(), threading.Event()

    def abandoned():
        started.set()
        abandon.wait()
        raise KeyboardInterrupt

    with ThreadPoolExecutor(2) as pool:
        first = pool.submit(store.get, "key", abandoned)
        started.wait()
        second = pool.submit(store.get, "key", lambda: "mine")
        abandon.set()
        assert second.result() == "mine"
        assert isinstance(first.exception(), KeyboardInterrupt)


def test_thirty_visitors_on_one_link_grow_its_trees_once(grown):
    together = threading.Barrier(30)

    def arrive(_):
        together.wait()
        return measures.held_out_error(forest(n_trees=100))

    with ThreadPoolExecutor(30) as pool:
        assert len(set(pool.map(arrive, range(30)))) == 1
    assert grown == list(range(100))


def test_changing_the_trees_or_coming_back_refits_nothing(grown):
    page = Visit("playground", view="boundary", trees=100)
    assert grown == list(range(100))
    page.move(trees=30).move(trees=140).move(voting="hard").move(trees=100)
    assert grown == list(range(150))


def test_results_depend_on_neither_the_cache_nor_other_visitors(monkeypatch):
    def everything(seed):
        mine = forest(seed, slug=("moons", "friedman1")[seed % 2])
        parts = variance_parts(mine.but(n_trees=3))
        curves = measures.out_of_bag_curve(mine).errors, measures.held_out_ambiguity(mine).ambiguity
        return np.concatenate([*curves, measures.forest_map(mine, (0, 1)).ravel(), [parts.rho, parts.floor]])

    alone = []
    for seed in range(4):
        cache.SHARED.clear()
        alone.append(everything(seed))

    # So small a store that the visitors keep evicting each other's trees.
    monkeypatch.setattr(cache.SHARED, "_results", cache.Store(500_000)._results)
    with ThreadPoolExecutor(8) as pool:
        for seed, crowded in enumerate(pool.map(everything, [0, 1, 2, 3] * 2)):
            np.testing.assert_array_equal(crowded, alone[seed % 4])


def test_an_uploads_results_stay_out_of_the_shared_store():
    X = np.random.default_rng(0).normal(size=(60, 2))
    upload = Upload(real.Table(Rows(X, X.sum(axis=1)), ("a", "b"), (), "y"), ("a", "b"), (0, 1))
    cache.SHARED.clear()
    mine = Experiment(Source("upload", upload=upload), Recipe(1, 42), 5)
    measures.forest_map(mine, (0, 1)), measures.yardstick(mine.source), variance_parts(mine)
    assert upload.store.used_bytes > 0
    assert cache.SHARED.used_bytes == 0


def test_more_trees_extend_a_forest_without_changing_it():
    X = forest().data.test.X[:20]
    few, many = (np.concatenate(list(forest(n_trees=size).member_predictions(X))) for size in (7, 120))
    np.testing.assert_array_equal(many[:7], few)
    np.testing.assert_array_equal(many[77], forest().tree(77).predict(X)[0])


@pytest.mark.parametrize(("n_features", "percent"), [(2, 300), (60, 100), (60, 10)])
def test_a_forest_that_fits_its_store_is_grown_once(grown, n_features, percent):
    X = np.random.default_rng(0).normal(size=(1500, n_features))
    names = tuple(map(str, range(n_features)))
    table = real.Table(Rows(X, X.sum(axis=1)), names, (), "y")
    source = Source("upload", upload=Upload(table, names, tuple(range(n_features)), cache.Store(16_000_000)))
    mine = Experiment(source, Recipe(1, draws_for(source.data.n_rows, percent)), 1)
    mine = mine.but(n_trees=mine.trees_that_fit())
    measures.out_of_bag_curve(mine), measures.held_out_curve(mine), measures.forest_map(mine, (0, 1))
    assert len(grown) == len(set(grown))
    assert mine.store.used_bytes > 0.8 * mine.store.max_bytes


def test_the_largest_simulated_forest_fits_the_shared_store():
    source = Source("esl", n_rows=2000, noise_features=50)
    assert Experiment(source, Recipe(1, 6000), 1).trees_that_fit() >= 500


def test_a_prediction_needs_no_more_memory_for_more_trees():
    X, peaks = np.zeros((5000, forest().data.n_features)), []
    forest(n_trees=500).predict(X)
    for n_trees in (150, 500):
        tracemalloc.start()
        forest(n_trees=n_trees).predict(X)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.5 * peaks[0]


def test_per_cent_becomes_a_whole_number_of_rows():
    assert [draws_for(100, percent) for percent in range(1, 301)] == list(range(1, 301))
    assert draws_for(20, 1) == 1
