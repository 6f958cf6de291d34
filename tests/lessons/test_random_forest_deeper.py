"""The claims of the side trips in /random_forest, and their readings against their charts."""

import re
from math import hypot

import numpy as np
import pytest

from forest_core.classroom.course import step_named
from forest_core.lab.measures import held_out_ambiguity, held_out_error
from forest_core.lab.source import Source
from forest_core.lab.stage import Stage
from forest_core.lab.variances import BELOW_ZERO, aim_of, study_points
from forest_core.lessons.random_forest.charts import features_axis
from forest_core.lessons.random_forest.measure import (
    Setting,
    feature_counts,
    sweep,
)
from forest_core.theory.losses import squared_length
from forest_core.theory.measured import Measured
from forest_core.theory.votes import vote_account
from tests.lessons.forests import awkward_uploads, bagged
from tests.scenes import Visit, at_preset

SEEDS = range(3)
STEPS = ["trade", "features", "resample", "both", "per_tree"]
BAGGING = Setting(10, 100)
every_seed = pytest.mark.parametrize("seed", SEEDS)


def forest(slug, seed, n_trees=100, **changes):
    return bagged(Source(slug, seed=seed), n_trees).but(**changes)


def visit(step, **changes):
    return at_preset(f"random_forest/{step}", **changes)


def swept(slug, seed, *settings):
    *_, outcomes = sweep(Stage(step_named("random_forest/features"), {}), forest(slug, seed), settings)
    return [outcomes[setting] for setting in settings]


def gap_over_seeds(slug, *pair):
    """For a gap too narrow to be clear on every seed alone."""
    gaps = [Measured.gap(*(each.losses for each in swept(slug, seed, *pair))) for seed in SEEDS]
    return Measured(sum(gap.value for gap in gaps), hypot(*(gap.standard_error for gap in gaps)))


def curve(page, name):
    series = next(each for chart in page.charts for each in chart.series if each.name.startswith(name))
    return dict(zip(series.x, series.value if series.y is None else series.y, strict=True))


def cells(chart):
    (series,) = chart.series
    return dict(zip(zip(series.x, series.y, strict=True), series.value, strict=True))


def as_printed(value):
    return pytest.approx(value, rel=0.006)


@every_seed
def test_on_correlated_features_the_floor_falls_by_more_than_the_bias_rises(seed):
    page = visit("trade", seed=seed)
    floor, bias, errors = (curve(page, name) for name in ("floor", "bias²", "the forest"))
    for m in 1, 3:
        saved, added = floor[10] - floor[m], bias[m] - bias[10]
        assert 0 < added < saved
        assert errors[10] - errors[m] == pytest.approx(saved - added, rel=0.1)
    assert page.readings == pytest.approx([floor[3], bias[3], floor[10], bias[10]], rel=0.05)
    few, all_ = swept("correlated", seed, Setting(1, 100), BAGGING)
    assert few.rho.value < 0.6 * all_.rho.value and few.tree_variance.value > all_.tree_variance.value


@every_seed
def test_on_friedman_1_the_same_guess_has_the_other_answer(seed):
    guess = Visit("random_forest", view="trade", dataset="friedman1", seed=seed, trees=50).scene.guess
    assert "3 of the 10 features" in guess.question and guess.outcome == "higher"


def test_on_digits_worse_trees_with_less_alike_mistakes_give_a_better_vote():
    gains = []
    for seed in range(5):
        page = visit("trade", dataset="digits", max_features=8, seed=seed)
        alike, trees, votes = (
            curve(page, name) for name in ("the correlation", "the average tree", "the forest")
        )
        assert trees[1] > trees[3] > trees[8] > trees[64] and alike[1] < alike[8] < alike[64]
        shown = 100 * np.array([trees[8], votes[8], trees[64], votes[64]])
        assert page.readings[:4] == pytest.approx(shown, abs=0.051)
        assert page.readings[4:] == pytest.approx([alike[8], alike[64]], abs=0.0051)
        for m in 1, 64:
            assert votes[m] == pytest.approx(held_out_error(forest("digits", seed, 50, max_features=m)).value)
        assert votes[8] < votes[64]
        gains.append(votes[64] - votes[1])
    assert np.mean(gains) > 0, "Even m = 1 beats bagging."


@every_seed
def test_bagged_trees_with_as_many_mistakes_but_scattered_lose_no_votes(seed):
    bagging, rng = forest("digits", seed, 50), np.random.default_rng(seed)
    test = bagging.data.test
    answers = bagging.all_predictions(test.X)
    scattered = answers.copy()
    for digit in range(10):
        for tree in scattered:
            tree[test.y == digit] = rng.permutation(tree[test.y == digit])
    before, after = (vote_account(each.sum(axis=0), test.y) for each in (answers, scattered))
    assert after.mean_member_error == pytest.approx(before.mean_member_error)
    assert after.mistake_correlation < before.mistake_correlation / 4
    assert after.vote_error < before.vote_error / 10


def test_in_squared_error_the_digits_forest_does_not_beat_bagging():
    briers = [
        [held_out_ambiguity(forest("digits", seed, 50, max_features=m)).final.ensemble_error for m in (8, 64)]
        for seed in range(5)
    ]
    assert Measured.gap(*np.transpose(briers)).direction == "higher"


def test_the_rule_for_m_is_a_good_start_but_bagging_can_win():
    def over_seeds(step, name, **settings):
        curves = [curve(visit(step, seed=seed, **settings), name) for seed in SEEDS]
        return {m: np.mean([each[m] for each in curves]) for m in curves[0]}

    digits = over_seeds("trade", "the forest", dataset="digits")
    friedman, correlated = (over_seeds("features", "error", dataset=d) for d in ("friedman1", "correlated"))
    for errors, rule in (digits, 8), (friedman, 3), (correlated, 3):
        assert errors[rule] < 1.2 * min(errors.values()) and errors[rule] < max(errors.values())
    assert gap_over_seeds("friedman1", Setting(3, 100), BAGGING).sign == 1


@pytest.mark.parametrize(("p", "root", "third"), [(2, 1, 1), (10, 3, 3), (30, 5, 10), (64, 8, 21)])
def test_both_rules_and_bagging_are_named_on_the_axis(p, root, third):
    ticks, counts = features_axis(p).ticks, feature_counts(p)
    assert "√p" in ticks[root] and "p/3" in ticks[third] and "bagging" in ticks[p]
    assert counts == sorted(set(counts)) and (counts[0], counts[-1]) == (1, p)


def test_the_formula_carries_ten_trees_to_the_error_of_a_hundred():
    gaps = []
    for seed in range(2):
        whole = forest("friedman1", seed, max_features=3)
        aim, points = aim_of(whole.source), study_points(whole.source)
        (carried,) = swept("friedman1", seed, Setting(3, 100))
        forests = np.array([whole.on_fresh_set(i).predict(points) for i in range(len(carried.losses))])
        gaps += list((carried.losses - aim.noise - squared_length(forests - aim.values)).mean(axis=1))
    gap = Measured.mean(np.array(gaps))
    assert abs(gap.value) < 3 * gap.standard_error and abs(gap.value) < 0.05 * carried.error.value


@every_seed
def test_useless_features_favour_bagging_and_noise_favours_a_small_m(seed):
    def against_bagging(**data):
        page = visit("features", seed=seed, **data)
        rho, variance, bias, errors = (curve(page, name) for name in ("ρ", "σ²", "bias²", "error"))
        assert page.readings == as_printed([errors[2], min(errors, key=errors.get)])
        p = max(errors)
        return errors[2] - errors[p], bias[2] - bias[p], rho[p] * variance[p] - rho[2] * variance[2]

    gap, added, saved = against_bagging()
    assert added > saved > 0 and gap > 0
    assert against_bagging(noise_features=10)[0] > 2 * gap
    noisy_gap, _, noisy_saved = against_bagging(noise=300)
    assert noisy_gap < gap and noisy_saved > saved


def test_an_estimate_below_zero_is_explained_and_only_then():
    pages = [visit("resample", bootstrap_size=1, seed=seed) for seed in range(6)]
    below = [min(*curve(page, "ρ").values(), *curve(page, "bias²").values()) < 0 for page in pages]
    assert [BELOW_ZERO in page.text for page in pages] == below and set(below) == {True, False}


@every_seed
def test_small_resamples_lower_rho_and_pay_only_under_heavy_noise(seed):
    for dataset, sign in ("friedman1", 1), ("correlated", -1):
        small, usual, large = swept(dataset, seed, Setting(10, 20), BAGGING, Setting(10, 300))
        assert small.rho.value < usual.rho.value < large.rho.value
        assert small.bias_squared.value > usual.bias_squared.value
        assert Measured.gap(small.losses, usual.losses).sign == sign


@every_seed
def test_the_least_correlated_forest_is_not_the_best(seed):
    settings = BAGGING, Setting(1, 10), Setting(1, 100), Setting(10, 20)
    all_, smallest, few_features, few_rows = swept("correlated", seed, *settings)
    assert smallest.rho.value < 0.03 < all_.rho.value
    assert smallest.error.value > few_features.error.value
    assert gap_over_seeds("correlated", Setting(1, 10), Setting(1, 100)).sign == 1
    for other in few_features, few_rows:
        assert smallest.bias_squared.value > other.bias_squared.value
        assert Measured.gap(other.losses, all_.losses).sign == -1


@every_seed
def test_drawing_per_tree_adds_bias_where_each_feature_is_needed(seed):
    ways = Setting(3, 100), Setting(3, 100, per_tree=True)
    split, tree = swept("friedman1", seed, *ways)
    assert tree.bias_squared.value > 1.5 * split.bias_squared.value
    assert tree.error.value > 1.5 * split.error.value
    split, tree = swept("correlated", seed, *ways)
    assert tree.error.value < 1.15 * split.error.value


def test_the_other_readings_are_on_their_charts():
    page = visit("resample", bootstrap_size=20)
    errors = curve(page, "error")
    assert page.readings == as_printed([errors[20], min(errors, key=errors.get)])
    assert "below the usual size's" in page.sentence
    page = visit("both", max_features=10)
    errors = cells(page.charts[1])
    assert page.readings == as_printed([errors[10, 100]])
    assert f"above the star's {min(errors.values()):.2f}" in page.sentence
    page = visit("per_tree")
    assert page.readings == as_printed([page.charts[1].series[1].y[2]]) and "above per split" in page.sentence


@pytest.mark.parametrize("step", ["trade", "features", "per_tree"])
def test_with_every_feature_the_sentence_says_bagging(step):
    page = visit(step, dataset="moons", max_features=2, rows=40)
    assert "plain bagging" in page.sentence and "within chance" not in page.sentence


def test_on_moons_one_feature_is_compared_with_both_and_not_with_itself():
    page = Visit("random_forest", view="features", dataset="moons", max_features=1)
    errors = curve(page, "error")
    rival = float(re.search(r"bagging's (\d+\.\d+)", page.sentence)[1])
    assert [page.readings[0], rival] == as_printed([errors[1], errors[2]]) and errors[1] != errors[2]


@pytest.mark.parametrize("step", STEPS)
def test_tiny_tables_give_a_page_and_their_names_stay_text(step):
    for upload in list(awkward_uploads())[::3]:
        page = Visit("random_forest", view=step, upload=upload, dataset="upload", trees=3)
        shown = [page.text, *(str(chart.figure()) for chart in page.charts)]
        assert page.charts and not re.search(r"\b(nan|inf)\b", page.text)
        assert not any("<a>" in each for each in shown) and "](x)" not in page.text
