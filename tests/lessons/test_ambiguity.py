"""The claims of /ambiguity, and its readings against its charts."""

import re

import numpy as np
import pytest

from forest_core import ambiguity_decomposition
from forest_core.lab import measures
from forest_core.lab.experiment import Experiment
from forest_core.lab.source import Source
from forest_core.lessons.ambiguity.measure import misses_at, pointwise, three_squares
from forest_core.model.recipe import Recipe
from forest_core.theory.ambiguity import majority_error
from forest_core.theory.disagreement import ambiguity_at, mean_vote_error, weighted_errors
from forest_core.theory.measured import Measured
from tests.scenes import SEEDS, Visit, at_preset

FEW_SEEDS = range(3)
DATA = ["sine", "stairs", "moons", "blobs", "wine", "esl", "digits"]


def forest(slug, seed, n_trees=30, m=2, draws=200):
    return Experiment(Source(slug, seed=seed), Recipe(m, draws, seed=seed), n_trees)


def everywhere(step, slider="trees", ends=(1, 12)):
    for seed, dataset in enumerate(DATA):
        for end in ends:
            yield at_preset(f"ambiguity/{step}", dataset=dataset, seed=seed, **{"trees": 12, slider: end})


def as_printed(values):
    """Three significant digits of the largest."""
    return pytest.approx(values, abs=0.006 * max(values) + 1e-12)


@pytest.mark.parametrize("n_trees", [1, 2, 70])
@pytest.mark.parametrize("slug", ["sine", "blobs", "digits"])
def test_the_identity_holds_at_every_row(slug, n_trees):
    for seed in FEW_SEEDS:
        trees = forest(slug, seed, n_trees, m=1)
        found = three_squares(misses_at(trees, trees.data.test))
        np.testing.assert_allclose(found.forest, found.average_tree - found.ambiguity, atol=1e-12)
        np.testing.assert_allclose(found, pointwise(trees), atol=1e-12)
        assert (found.ambiguity.mean() > 0) == (n_trees > 1)


def test_ambiguity_in_blocks_is_the_members_variance_whatever_the_offset():
    members = np.random.default_rng(0).normal(size=(9, 5, 1))
    np.testing.assert_allclose(ambiguity_at(np.split(members + 1e8, 3)), members.var(axis=0)[:, 0], rtol=1e-6)


def areas(trace):
    x, y = (np.reshape(trace[axis], (-1, 6))[:, :5] for axis in "xy")
    assert np.ptp(x, axis=1) == pytest.approx(np.ptp(y, axis=1))
    return np.ptp(y, axis=1) ** 2


def test_the_squares_have_the_areas_in_the_sentence_for_numbers_and_for_classes():
    for page in everywhere("point"):
        thin, filled = page.charts[1].traces[::2], page.charts[1].traces[1::2]
        members, ambiguity, ensemble = drawn = [areas(trace)[0] for trace in filled]
        assert page.readings == as_printed([members, ensemble, ambiguity])
        assert [areas(trace).mean() for trace in thin] == pytest.approx(drawn)
        assert len(areas(thin[0])) == int(page.link["trees"])
        assert max(np.nanmax(trace["y"]) for trace in thin) <= page.charts[1].y.high


@pytest.mark.parametrize("seed", FEW_SEEDS)
def test_the_squares_are_those_of_the_marked_row(seed):
    page = at_preset("ambiguity/point", seed=seed, test_row=7)
    trees = Experiment(Source("sine", 30, seed=seed), Recipe(1, 30, max_depth=3, seed=seed), 5)
    row = trees.data.test[6:7]
    terms = ambiguity_decomposition(trees.all_predictions(row.X), row.y)
    assert page.readings == as_printed([terms.mean_member_error, terms.ensemble_error, terms.ambiguity])
    assert page.trace("chosen row")["y"] == row.y


def test_a_perfect_fit_has_no_negative_or_leftover_error():
    pages = [Visit("ambiguity", dataset="stairs", noise=0, test_row=row) for row in range(1, 51)]
    assert not any(re.search(r"−\d|\de−", page.sentence) for page in pages)
    assert not any("10^" in "".join(page.scene.formula) for page in pages)
    assert pages[2].readings == [0, 0, 0]


def test_the_curves_end_on_the_numbers_in_the_sentence():
    for page in everywhere("average"):
        ends = [page.series(name).y[-1] for name in ("Ē, average tree", "E, forest", "A, ambiguity")]
        assert page.readings == as_printed(ends)
        assert f"or {ends[2] / ends[0]:z.0%} of" in page.sentence


@pytest.mark.parametrize("dataset", ["sine", "moons", "friedman1"])
def test_the_gain_comes_from_ambiguity_and_not_from_better_trees(dataset):
    pages = [at_preset("ambiguity/average", dataset=dataset, seed=seed, trees=50) for seed in SEEDS]
    members, ambiguity = (
        np.array([p.series(n).y for p in pages]) for n in ("Ē, average tree", "A, ambiguity")
    )
    assert Measured.mean(members[:, 4] / members[:, -1] - 1).is_within(0.1)
    assert not ambiguity[:, 0].any()
    assert np.mean(ambiguity[:, 9] > ambiguity[:, -1] / 2) >= 0.9


@pytest.mark.parametrize(
    ("slug", "depth", "n_seeds"), [("sine", 3, 40), ("moons", None, 40), ("digits", None, 5)]
)
def test_worse_trees_can_make_a_better_forest(slug, depth, n_seeds):
    errors = []
    for seed in range(n_seeds):
        source = Source(slug, 30, seed=seed)
        recipe = Recipe(source.data.n_features, source.data.n_rows, max_depth=depth, seed=seed)
        bagged = Experiment(source, recipe, 20)
        terms, plain = (measures.held_out_ambiguity(each).final for each in (bagged, bagged.plain_tree()))
        errors.append([terms.mean_member_error, plain.ensemble_error, terms.ensemble_error])
    members, plain, ensemble = np.transpose(errors)
    assert Measured.gap(members, plain).direction == "higher"
    assert np.mean(ensemble < plain) > 0.75


@pytest.mark.parametrize("seed", FEW_SEEDS)
@pytest.mark.parametrize("wilder", [{"m": 1}, {"m": 10, "draws": 10}])
def test_disagreement_has_a_price(seed, wilder):
    calm, wild = (pointwise(forest("friedman1", seed, **recipe)).terms() for recipe in ({"m": 10}, wilder))
    assert wild.ambiguity > calm.ambiguity and wild.mean_member_error > calm.mean_member_error


def test_on_the_sine_wave_a_small_bootstrap_pays():
    for seed in range(8):
        errors = at_preset("ambiguity/price", dataset="sine", seed=seed).series("E, forest")
        by_size = dict(zip(errors.x, errors.y, strict=True))
        assert by_size[0.3] < by_size[1]


def test_the_two_forests_in_the_sentence_are_those_of_the_charts():
    for page in everywhere("price", ends=[5]):
        ambiguity, errors = (
            np.concatenate([each.y for chart in page.charts for each in chart.series if each.name == name])
            for name in ("A", "E, forest")
        )
        wildest = ambiguity == ambiguity.max()
        own, rival = errors[wildest][0], errors[~wildest].min()
        assert page.readings[:2] == pytest.approx([ambiguity.max(), own], rel=0.03)
        assert page.readings[3] == pytest.approx(rival, rel=0.03)
        assert page.scene.guess.outcome in (None, "higher" if own > rival else "lower")


def test_the_best_tree_can_beat_the_forest():
    def behind(**changes):
        pages = (at_preset("ambiguity/best", seed=seed, **changes) for seed in range(10))
        return Measured.mean(np.array([page.readings[1] - page.readings[2] for page in pages]))

    for noise in (80, 100):
        assert behind(noise=noise).direction == "higher"
        assert behind(noise=noise, feature_sampling="split").direction == "lower"


def test_the_words_on_the_best_tree_follow_its_chart():
    others = [
        Visit("ambiguity", view="best", dataset=each, rows=200, noise=100)
        for each in ("hidden_moons", "wine", "esl")
    ]
    for page in [*everywhere("best"), *others]:
        errors = [np.ravel(page.series(name).y)[0] for name in ("Ē, trees", "E, forest", "top-ranked tree")]
        assert page.readings == as_printed(errors)
        _, ensemble, tree = errors
        direction, guess = "higher" if ensemble > tree else "lower", page.scene.guess
        assert (f"{direction} than that tree's" in page.sentence) != np.isclose(ensemble, tree)
        if guess.outcome:
            assert guess.outcome == direction and direction in guess.why and "chance" not in page.sentence
        else:
            assert "could be chance" in page.sentence or np.isclose(ensemble, tree)


@pytest.mark.parametrize("n_voters", [3, 4, 25, 101])
def test_a_majority_magnifies_the_way_that_voters_lean(n_voters):
    for rate in np.arange(1, 100) / 100:
        assert np.sign(round(majority_error(n_voters, rate) - rate, 12)) == np.sign(rate - 0.5)
        assert mean_vote_error(n_voters, rate) < rate


@pytest.mark.parametrize("voters", [1, 2, 26])
@pytest.mark.parametrize("rate", [0, 30, 50, 60, 100])
def test_simulated_voters_follow_the_theory_and_the_verdict_follows_both(voters, rate):
    page = Visit("ambiguity", view="votes", voters=voters, voter_error=rate, seed=voters + rate)
    majority, _, squared, _ = page.readings
    for name, reading in (("majority's error rate", majority / 100), ("squared error", squared)):
        assert page.series(name).y[rate] == pytest.approx(reading, abs=6e-4)
        assert page.series(f"simulated {name}").y[0] == pytest.approx(reading, abs=0.03)
    assert page.scene.guess.outcome == ["lower", "same", "higher"][int(np.sign(majority - rate)) + 1]


@pytest.mark.parametrize("dataset", ["moons", "friedman1"])
def test_unlabelled_rows_measure_the_gain(dataset):
    pages = (at_preset("ambiguity/unlabelled", dataset=dataset, seed=seed, trees=10) for seed in SEEDS)
    estimates, gains = np.transpose([page.readings for page in pages])
    assert Measured.gap(estimates, gains).is_within(0.1 * gains.mean())


@pytest.mark.parametrize("n_rows", [2, 500])
def test_the_estimate_is_the_mean_of_the_unlabelled_dots(n_rows):
    page = at_preset("ambiguity/unlabelled", dataset="sine", unlabelled=n_rows)
    heights = page.series("row with no label").y
    assert len(heights) == n_rows
    assert page.readings[0] == pytest.approx(heights.mean(), rel=0.06)


@pytest.mark.parametrize("seed", FEW_SEEDS)
def test_it_holds_for_weights_that_sum_to_one(seed):
    three = forest("friedman1", seed, 3)
    predictions, y = three.all_predictions(three.data.test.X), three.data.test.y
    weightings = np.vstack([np.random.default_rng(seed).dirichlet(np.ones(3), 5), [1, 0, 0]])
    for weights, error in zip(weightings, weighted_errors(predictions, y, weightings), strict=True):
        terms = ambiguity_decomposition(predictions, y, weights)
        assert error == pytest.approx(terms.mean_member_error - terms.ambiguity)
    assert terms.ambiguity == 0


def test_weights_tuned_on_few_rows_overfit():
    pages = [at_preset("ambiguity/weights", seed=seed) for seed in SEEDS]
    _, equal, tuned = np.transpose([page.readings for page in pages])
    assert Measured.gap(tuned, equal).direction == "higher"
    assert np.mean([page.series("error").value.min() for page in pages] / equal) > 0.95


def test_a_click_on_the_triangle_gives_that_dot_s_error():
    for page in everywhere("weights", "tuning_rows", ends=[1]):
        clicked = page.move(**{key: values[77] for key, values in page.charts[0].pointer.settings.items()})
        assert clicked.readings[0] == pytest.approx(page.series("error").value[77], rel=0.006)


@pytest.mark.parametrize("weight", [0, 40])
def test_the_reader_s_weights_are_scaled_and_zeros_count_as_equal(weight):
    page = Visit("ambiguity", view="weights", weight_1=weight, weight_2=weight, weight_3=weight)
    assert page.readings[0] == page.readings[1]
