import numpy as np
import pytest

from forest_core import ForestRegressor, ambiguity_decomposition
from forest_core.data.catalogue import load
from forest_core.lab import experiment
from forest_core.lab.study import REDUCED_NOTE, STAND_IN_NOTE
from forest_core.numbers import number, with_error
from forest_core.runtime.cache import SHARED
from forest_core.theory.planes import true_boundary
from tests.scenes import Visit

VIEWS = ["boundary", "out_of_bag", "ambiguity", "variance"]


def drawn(page):
    return repr([chart.figure()["data"] for chart in page.charts])


@pytest.mark.parametrize("view", VIEWS)
def test_each_main_slider_and_the_splitter_drive_each_view(view):
    page = Visit("playground", view=view, trees=5)
    for key, value in {"trees": 9, "max_features": 1, "bootstrap_size": 40, "splitter": "random"}.items():
        assert drawn(page.move(**{key: value})) != drawn(page)


@pytest.mark.parametrize(("seed", "splitter"), [(0, "best"), (1, "best"), (2, "random")])
def test_the_page_shows_the_numbers_of_the_public_estimator(seed, splitter):
    data = load("friedman1", seed=seed)
    forest = ForestRegressor(
        n_estimators=70, max_features=4, max_samples=120, splitter=splitter, random_state=seed
    ).fit(data.train.X, data.train.y)
    settings = {"dataset": "friedman1", "trees": 70, "max_features": 4, "bootstrap_size": 60, "seed": seed}

    page = Visit("playground", view="out_of_bag", splitter=splitter, **settings)
    assert page.trace("out of bag")["y"][-1] == pytest.approx(forest.oob_error_)
    assert f"**{number(np.mean((forest.predict(data.test.X) - data.test.y) ** 2))}**" in page.text

    terms = ambiguity_decomposition(forest.member_predictions(data.test.X), data.test.y)
    assert page.move(view="ambiguity").trace("A")["y"][0] == pytest.approx(terms.ambiguity)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("dataset", ["hidden_moons", "friedman1"])
def test_a_smaller_m_moves_a_forest_down_the_line_and_costs_bias(dataset, seed):
    page = Visit("playground", view="variance", dataset=dataset, trees=20, seed=seed)
    forests, bias = page.series("forests"), page.series("bias²")
    assert len(forests.x) >= 4
    assert forests.y == pytest.approx(forests.x + (1 - forests.x) / 20, abs=0.04)
    assert forests.x[0] < 0.6 * forests.x[-1] and forests.y[0] < forests.y[-1]
    assert bias.y[0] > 1.5 * bias.y[-1]


@pytest.mark.parametrize("trees", [1, 8])
@pytest.mark.parametrize("dataset", ["hidden_moons", "sine", "wine"])
def test_the_variance_views_sentence_reads_the_visitors_own_dot(dataset, trees):
    page = Visit("playground", view="variance", dataset=dataset, trees=trees)
    dot, (variance, bias, total, own) = page.series("this forest"), page.charts[1].series
    assert own.x == [100 if dataset == "sine" else 3]
    place = bias.x.tolist().index(own.x)
    assert page.readings[0] == pytest.approx(dot.x[0], abs=0.001)
    assert page.readings[1] == pytest.approx(100 * dot.y[0], abs=0.051)
    assert f"**{with_error(bias.y[place], bias.standard_error[place])}**" in page.sentence
    assert total.y == pytest.approx(variance.y + bias.y) and own.y == total.y[place]
    assert (page.readings[1] == 100) == (trees == 1)


def test_the_page_says_what_stands_in_and_what_is_held():
    assert STAND_IN_NOTE in Visit("playground", view="variance", dataset="wine", trees=2).text
    assert "held at its training median" in Visit("playground", trees=2).text
    assert "held at" not in Visit("playground", dataset="moons", trees=2).text


def test_slow_settings_get_fewer_repetitions(monkeypatch):
    """Counts the work that reaches the kernel, so that a wrong cost formula cannot vouch for itself."""
    sets, cells, grow = set(), [], experiment.grow

    def counting(rows, recipe, members):
        sets.add(recipe.seed)
        cells.append(len(members) * recipe.draws * recipe.max_features)
        assert sum(cells) < 3e8
        # Stumps stand in for the trees, to keep the test quick.
        return grow(rows, experiment.replace(recipe, max_depth=1, max_features=1), members)

    monkeypatch.setattr(experiment, "grow", counting)
    slowest = {"rows": 2000, "noise_features": 50, "trees": 500, "max_features": 100, "bootstrap_size": 300}
    try:
        quick = Visit("playground", view="variance", dataset="moons", seed=41)
        quick_sets, _ = len(sets), sets.clear()
        slow = Visit("playground", view="variance", dataset="esl", seed=41, **slowest)
    finally:
        SHARED.clear()
    assert REDUCED_NOTE not in quick.text and REDUCED_NOTE in slow.text
    assert 6 <= len(sets) < quick_sets


def test_the_true_boundary_of_the_diagonal_is_the_diagonal():
    line = true_boundary(load("diagonal"), (0, 1))
    line = line[~np.isnan(line[:, 0])]
    np.testing.assert_allclose(line[:, 0], line[:, 1], atol=1e-9)
    assert np.ptp(line[:, 0]) > 2
