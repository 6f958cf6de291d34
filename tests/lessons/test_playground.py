import gzip
import json

import numpy as np
import pytest
from sklearn.ensemble import RandomForestRegressor

from forest_core import ForestRegressor, ambiguity_decomposition
from forest_core.classroom.course import follow
from forest_core.data.catalogue import load
from forest_core.lab import choosing, experiment
from forest_core.lab.study import REDUCED_NOTE, STAND_IN_NOTE
from forest_core.lab.viewer import payload
from forest_core.lessons.playground.measure import SETS, TREES_FOR_RHO
from forest_core.lessons.playground.steps import LESSON
from forest_core.lessons.playground.variance import EDITS_IGNORED
from forest_core.numbers import number
from forest_core.runtime.cache import SHARED
from forest_core.theory.planes import true_boundary
from forest_core.ui import rendering, wire
from forest_core.wording import counted
from tests.lessons.test_contract import ends
from tests.scenes import Visit


def drawn(page):
    return wire.dumps(wire.scene_json(page.step, page.scene)["pictures"])


@pytest.mark.parametrize("view", LESSON.steps)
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


def test_every_tab_has_the_same_link_so_it_is_one_forest():
    tuned = {"trees": 7, "max_features": 2, "bootstrap_size": 60, "x_axis": 2, "y_axis": 1, "repeats": 2}
    tuned |= {"edits": "hidden_moons~r3", "pin": "trees:2", "splitter": "random", "voting": "hard"}
    for settings in ({}, tuned, tuned | {"dataset": "digits", "trees": 2, "repeats": 1}):
        page = Visit("playground", **settings)
        assert page.step.slug == "overview"
        assert all(page.move(view=view).scene.link == page.scene.link for view in LESSON.steps)


@pytest.mark.parametrize("dataset", ["hidden_moons", "sine", "friedman1", "digits"])
def test_the_overviews_charts_and_sentence_are_those_of_its_tabs(dataset):
    page = Visit("playground", dataset=dataset, trees=7, seed=2)
    for chart in page.charts:
        address, view = chart.leads_to.split("/")
        own = page.move(view=view).charts[0].series
        assert address == "playground" and repr(chart.series) == repr(own[: len(chart.series)])
    ring = page.series("this forest, by the formula")
    left_out, members, forest = page.series("one tree").y.mean(), page.series("Ē").y[0], page.series("E").y[0]
    assert page.readings == pytest.approx([100 * left_out, members, forest, 100 * ring.y[0]], rel=0.006)
    assert len(page.charts) == 4 and ". " not in page.sentence


@pytest.mark.parametrize("pin", ["none", "trees:3,seed:90"])
def test_a_draft_has_the_quick_charts_before_any_fresh_set_is_drawn(pin, monkeypatch):
    SHARED.clear()
    view = follow("playground", {"trees": "5", "seed": "90", "pin": pin})
    with monkeypatch.context() as patched:
        patched.delattr(experiment.Experiment, "on_fresh_set")
        draft = json.loads(gzip.decompress(rendering.render_draft(view, None, lambda *_: None)))
    assert draft["isDraft"] and rendering.get_cached(view, None) is None
    whole = json.loads(gzip.decompress(rendering.render(view, None)))
    drawn = [picture | {"numbers": None} for picture in whole["pictures"]]
    assert draft["pictures"][:3] == drawn[:3] and draft["pictures"][3] != drawn[3]
    # The variance is now known for every number of trees, so a drag of that slider needs no draft.
    more_trees = follow("playground", view.settings | {"trees": "400"})
    assert "isDraft" not in json.loads(
        gzip.decompress(rendering.render_draft(more_trees, None, lambda *_: None))
    )


def forests_of(page):
    """The real forests on the chart of variance against correlation, as its download has them."""
    table = page.table().set_axis(
        ["series", "rho", "share", "error", "m", "size", "trees", "rho_error"], axis=1
    )
    return table[table.error.notna()]


@pytest.mark.parametrize("dataset", ["hidden_moons", "friedman1", "sine"])
def test_real_forests_lie_on_the_formulas_curves_within_their_errors(dataset):
    misses = []
    for seed in range(6):
        real = forests_of(Visit("playground", view="variance", dataset=dataset, trees=20, seed=seed))
        assert {*real.trees} == {1, 3, 10, 20, 30, 100}
        spread = np.hypot(real.error, real.rho_error * (1 - 1 / real.trees))
        misses += list((real.share - real.rho - (1 - real.rho) / real.trees) / spread)
    assert np.abs(misses).max() < 4 and 0.4 < np.std(misses) < 1.4


def test_the_variance_and_rho_are_those_of_scikit_learns_forests():
    data = load("friedman1")
    points, sets = data.test.X[:200], [data.fresh(500 + index) for index in range(30)]
    fitted = [
        RandomForestRegressor(10, max_features=3, random_state=i).fit(s.X, s.y) for i, s in enumerate(sets)
    ]
    trees = np.array([[tree.predict(points) for tree in forest] for forest in fitted])
    share = trees.mean(axis=1).var(axis=0, ddof=1).mean() / trees.var(axis=0, ddof=1).mean()
    own = forests_of(Visit("playground", view="variance", dataset="friedman1", trees=10)).query("m == 3")
    assert own.query("trees == 10").share.item() == pytest.approx(share, rel=0.15)
    assert own.rho.iloc[0] == pytest.approx((share - 0.1) / 0.9, abs=0.02)


def test_rho_is_estimated_on_other_training_sets_than_the_real_forests(monkeypatch):
    sets, grow_once = {}, experiment.Experiment.grow_once

    def noting(forest):
        sets.setdefault(forest.n_trees, set()).add(forest.fresh_set)
        return grow_once(forest)

    monkeypatch.setattr(experiment.Experiment, "grow_once", noting)
    Visit("playground", view="variance", seed=91)
    assert len(sets[100]) == len(sets[TREES_FOR_RHO]) == SETS and not sets[100] & sets[TREES_FOR_RHO]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("dataset", ["hidden_moons", "friedman1"])
def test_a_smaller_m_or_bootstrap_moves_the_forest_down_its_curve_and_m_costs_bias(dataset, seed):
    page = Visit("playground", view="variance", dataset=dataset, trees=20, max_features=50, seed=seed)
    ring, bias = page.series("this forest, by the formula"), page.series("bias²")
    for smaller in (page.move(max_features=1), page.move(bootstrap_size=10)):
        moved = smaller.series("this forest, by the formula")
        assert moved.x[0] < 0.6 * ring.x[0] and moved.y[0] == pytest.approx(
            moved.x[0] + (1 - moved.x[0]) / 20
        )
    assert bias.y[0] > 1.5 * bias.y[-1]


@pytest.mark.parametrize("trees", [1, 8, 77, 500])
@pytest.mark.parametrize("dataset", ["hidden_moons", "sine", "wine"])
def test_the_variance_views_sentence_reads_the_visitors_own_forest(dataset, trees):
    page = Visit("playground", view="variance", dataset=dataset, trees=trees)
    ring, real = (
        page.series("this forest, by the formula"),
        forests_of(page).query("series == 'real forests'"),
    )
    measured = real.set_index("trees").share[min(trees, 100)]
    assert page.readings == pytest.approx([ring.x[0], 100 * ring.y[0], 100 * measured], abs=0.051)
    assert f"a forest of {counted(trees, 'tree')} keeps" in page.sentence
    assert ("Real forests of 100 trees" in page.sentence) == ("trees" in page.scene.cuts) == (trees > 100)
    variance, bias, total, _ = page.charts[1].series
    assert total.y == pytest.approx(variance.y + bias.y)
    assert (
        page.trace("variance")["line"]["dash"]
        == page.trace(f"formula, B = {trees}")["line"]["dash"]
        == "dash"
    )


def test_on_the_digits_more_trees_still_lower_the_variance():
    page = Visit("playground", view="variance", dataset="digits", trees=10)
    shares = [page.move(trees=trees).readings[1] for trees in (10, 100, 500)]
    assert shares[0] > 5 * shares[1] > 7 * shares[2]
    variance_now = page.press("pin").move(trees=500).readings[0]
    assert variance_now < page.series("variance").y.min() / 5


@pytest.mark.parametrize("view", ["overview", "variance"])
def test_fresh_sets_know_nothing_of_edited_points_and_the_page_says_so(view):
    page = Visit("playground", view=view, dataset="moons", trees=5)
    edited = page.move(edits="moons~a0.5_0.5_0~r1~r2")
    assert EDITS_IGNORED in edited.text and EDITS_IGNORED not in page.text
    assert EDITS_IGNORED in edited.press("pin").move(edits="none").text
    assert repr(edited.series("real forests")) == repr(page.series("real forests"))


@pytest.mark.parametrize("dataset", ["hidden_moons", "sine", "digits"])
@pytest.mark.parametrize("view", LESSON.steps)
def test_every_control_changes_the_picture_or_says_why_not(view, dataset, fewest_runs):
    page = Visit("playground", view=view, dataset=dataset, trees=3, rows=40)
    for control, _, _ in page.scene.widgets[1:]:
        if others := [text for text in map(control.spell, ends(control)) if text != page.link[control.key]]:
            moved = page.move(**{control.key: others[0]})
            assert drawn(moved) != drawn(page) or moved.scene.captions != page.scene.captions, control.key


@pytest.mark.parametrize(
    ("view", "words"), [("overview", "grown"), ("boundary", "grown"), ("viewer", "drawn")]
)
def test_a_slider_shows_where_the_budget_cuts_it(view, words, monkeypatch):
    monkeypatch.setattr(choosing, "FOREST_SECONDS", 0.02 if words == "grown" else 8)
    monkeypatch.setattr(payload, "MOST_TREE_BYTES", 10_000)
    page = Visit("playground", view=view, trees=500)
    (slider,) = (each for each in wire.scene_json(page.step, page.scene)["widgets"] if each["key"] == "trees")
    n_trees = slider["cut"]["at"]
    assert slider["cut"]["words"] == f"only {n_trees} trees are {words}" and page.link["trees"] == "500"
    assert view == "overview" or page.scene.saved_charts()[0].title == f"The forest of {n_trees} trees"
    assert f"forest of {n_trees} trees" in page.sentence


def test_the_digits_download_names_each_row_and_its_true_class():
    saved, test = Visit("playground", dataset="digits", trees=5).table(), load("digits").test
    np.testing.assert_array_equal(saved["true digit"], test.y[saved["test row"] - 1])
    np.testing.assert_array_equal(saved.filter(like="pixel"), test.X[saved["test row"] - 1])


def test_the_page_says_what_stands_in_and_what_is_held():
    assert STAND_IN_NOTE in Visit("playground", view="variance", dataset="wine", trees=2).text
    assert "held at its training median" in Visit("playground", trees=2).text
    assert "held at" not in Visit("playground", dataset="moons", trees=2).text


def test_slow_settings_get_fewer_repetitions(monkeypatch):
    """Counts the work that reaches the kernel, so that a wrong cost formula cannot vouch for itself."""
    sets, cells, grow = set(), [], experiment.grow

    def counting(rows, recipe, members, counts):
        sets.add(recipe.seed)
        cells.append(len(members) * recipe.draws * recipe.max_features)
        assert sum(cells) < 3e8
        # Stumps stand in for the trees, to keep the test quick.
        return grow(rows, experiment.replace(recipe, max_depth=1, max_features=1), members, counts)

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
