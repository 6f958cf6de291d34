"""What /beyond claims, over seeds, and its links from the course."""

import re

import numpy as np
import pytest
from scipy.special import expit
from sklearn.ensemble import AdaBoostClassifier
from sklearn.metrics import accuracy_score, recall_score

from forest_core.classroom.course import pages
from forest_core.lab.experiment import Experiment
from forest_core.lab.measures import held_out_curve
from forest_core.lab.source import Source
from forest_core.lessons.beyond import (
    boosting,
    enough,
    intervals,
    margins,
    neighbours,
    rare_class,
)
from forest_core.model.recipe import Recipe
from forest_core.theory.error_parts import error_parts
from forest_core.theory.measured import Measured
from tests.lessons.forests import awkward_uploads, bagged
from tests.scenes import Visit, at_preset

SEEDS = range(5)
ASKED_IN = {
    "enough": "bagging/mistakes",
    "extra_trees": "random_forest/trade",
    "boosting": "variance/bias",
    "margins": "ambiguity/votes",
    "intervals": "out_of_bag/jury",
    "rare_class": "from_scratch/accuracy",
    "neighbours": "bagging/vote",
}
every_step = pytest.mark.parametrize("slug", pages()["beyond"].steps)


def forest_on(source, n_trees, m, **changes):
    return Experiment(source, Recipe(m, source.data.n_rows, seed=source.seed, **changes), n_trees)


def mean(values):
    return Measured.mean(np.array(values, float))


@every_step
def test_the_course_links_to_each_step_where_its_question_arises(slug):
    assert f"(step:beyond/{slug})" in at_preset(ASKED_IN[slug], trees=4, rows=40).text


@every_step
def test_each_step_asks_for_a_guess_and_opens_covered(slug):
    page = at_preset(f"beyond/{slug}")
    assert page.step.guided and page.scene.guess.outcome == page.scene.guess.usually


@every_step
def test_a_tiny_table_gives_a_picture_or_a_reason_and_its_names_stay_text(slug):
    for upload in awkward_uploads():
        page = Visit("beyond", upload=upload, view=slug, dataset="upload", trees=4)
        assert page.scene.pictures and "<a>[" not in page.text and "nan" not in page.sentence


def test_disputes_fall_as_one_over_the_root_of_the_trees():
    def left_by_four_times_the_trees(seed):
        curve = at_preset("beyond/enough", seed=seed).series("mean of the pairs")
        many = curve.x >= 10
        return 4 ** np.polyfit(np.log(curve.x[many]), np.log(curve.y[many]), 1)[0]

    assert (mean([left_by_four_times_the_trees(seed) for seed in range(20)]) - 0.5).is_within(0.08)


def test_four_times_the_trees_halve_the_wobble_of_a_vote():
    def wobble(seed, n_trees):
        forest = forest_on(Source("moons", seed=seed), n_trees, 1)
        return np.var([twin.predict(forest.data.test.X) for twin in enough.twins(forest)], axis=0).mean()

    assert (mean([np.sqrt(wobble(seed, 100) / wobble(seed, 25)) for seed in SEEDS]) - 0.5).is_within(0.1)


def test_a_dispute_is_two_forests_giving_a_row_to_different_classes():
    forest = forest_on(Source("moons"), 11, 1)  # An odd number of votes cannot tie.
    one, other, *_ = (twin.predict(forest.data.test.X).argmax(axis=1) for twin in enough.twins(forest))
    assert enough.disagreements(forest)[0, -1] == pytest.approx(np.mean(one != other))


def test_random_cuts_lower_rho_and_all_the_rows_make_better_trees():
    for seed in SEEDS:
        page = at_preset("beyond/extra_trees", seed=seed)
        usual_rho, cuts_rho, usual_error, cuts_error, extra_error = page.readings
        assert cuts_rho < usual_rho and cuts_error > max(usual_error, extra_error)
        assert page.series("random cuts").x == pytest.approx(cuts_rho, abs=0.005)


def test_boosting_mends_the_bias_that_bagging_leaves():
    stumps, boosted = np.transpose([at_preset("beyond/boosting", seed=seed).readings for seed in SEEDS])
    deep = np.array(
        [100 * held_out_curve(bagged(Source("diagonal", noise=0, seed=seed), 30)).final for seed in SEEDS]
    )
    for better in boosted, deep:
        assert np.all(better < stumps) and better.mean() < stumps.mean() / 2


def test_a_stumps_squared_error_is_mostly_bias_which_bagging_keeps_and_boosting_cuts():
    sources = [Source("diagonal", noise=0, seed=seed) for seed in range(10)]
    test = sources[0].data.test[:500]
    alone, by_bagging, by_boosting = (
        error_parts(np.array(votes)[..., None], test.y[:, None])
        for votes in (
            *([bagged(each, b, max_depth=1).predict(test.X)[:, 1] for each in sources] for b in (1, 30)),
            [expit(boosting.boosted_votes(boosting.boosted_stumps(each, 30), test.X)) for each in sources],
        )
    )
    bias = alone.bias_squared.mean()
    assert bias > alone.variance.mean() > by_bagging.variance.mean()
    assert by_bagging.bias_squared.mean() == pytest.approx(bias, rel=0.2)
    assert by_boosting.bias_squared.mean() < bias / 2


@pytest.mark.parametrize("slug", ["boosting", "extra_trees"])
def test_the_error_of_a_verdict_is_its_spread_over_seeds(slug):
    whys = (at_preset(f"beyond/{slug}", seed=seed).scene.guess.why for seed in range(12))
    values, errors = np.array([re.search(r"([\d.]+) ± ([\d.]*\d)", why).groups() for why in whys], float).T
    assert 0.55 < values.std(ddof=1) / errors.mean() < 1.5


def test_boosting_overfits_wrong_labels():
    # One set's rise spreads by more than the mean rise, so it takes about thirty sets to see it clearly.
    page = at_preset("beyond/boosting").press("mislabel").move(repeats=4)
    runs = np.array([each.y for each in page.charts[0].series if each.name.startswith("boosted, set")])
    assert mean(runs[:, -10:].mean(axis=1) - runs[:, 5:15].mean(axis=1)).sign > 0
    assert page.readings[1] == pytest.approx(100 * runs[:, -1].mean(), abs=0.051)
    assert np.all(np.diff(page.series("boosted, training").y[[0, 9, 29, 99]]) < 0)
    for seed in SEEDS:
        weights = page.move(seed=seed, trees=30, boosting_picture="maps").series("weight").value
        assert weights[:10].mean() > weights[10:].mean()


def test_the_stumps_and_the_rows_weights_are_those_of_scikit_learn():
    source = Source("moons")
    train, test, stumps = source.data.train, source.data.test, boosting.boosted_stumps(source, 11)
    booster = AdaBoostClassifier(n_estimators=11, random_state=0).fit(train.X, train.y)
    assert 1 - boosting.boosted_errors(stumps, test) == pytest.approx([*booster.staged_score(test.X, test.y)])
    for b, member in enumerate(booster.estimators_):
        missed = member.predict(train.X) != train.y
        assert boosting.row_weights(stumps[:b], train) @ missed == pytest.approx(booster.estimator_errors_[b])


def test_the_ceiling_holds_and_is_loose():
    for seed in SEEDS:
        *_, ceiling, error = at_preset("beyond/margins", seed=seed).readings
        assert ceiling > 3 * error
        for slug in "moons", "blobs", "spirals":
            found = margins.held_out_margins(forest_on(Source(slug, seed=seed), 20, 1))
            assert np.mean(found.margins < 0) <= found.error <= np.mean(found.margins <= 0) <= found.bound


def test_a_ceiling_above_one_hundred_per_cent_is_said_to_say_nothing():
    pages = [at_preset("beyond/margins", dataset="moons", noise=noise, trees=5) for noise in (50, 100, 300)]
    above = [page.readings[2] > 100 for page in pages]
    assert ["says nothing" in page.sentence for page in pages] == above and set(above) == {True, False}


def test_a_margin_is_the_true_classs_share_less_its_best_rivals():
    choices = np.array([[0, 0, 0, 1, 2], [0, 0, 2, 2, 1], [2, 2, 2, 2, 2]]).T
    assert margins.margins_of(choices, np.array([0, 1, 2]), 3).margins == pytest.approx([0.4, -0.2, 1])


def test_the_standard_error_shrinks_with_trees_and_the_misses_do_not():
    for seed in SEEDS:
        few, many = (
            intervals.three_intervals(forest_on(Source("friedman1", seed=seed), b, 3)) for b in (25, 100)
        )
        assert many["mean"].width / few["mean"].width == pytest.approx(0.5, abs=0.05)
        assert many["misses"].width / few["misses"].width > 0.8
        usual, trees = (
            at_preset("beyond/intervals", seed=seed, interval_from=way) for way in ("mean", "trees")
        )
        assert abs(trees.readings[0] - 90) < abs(usual.readings[0] - 90)


def test_the_standard_error_is_the_wobble_between_forests_on_the_same_rows():
    for seed in SEEDS:
        forest = forest_on(Source("friedman1", seed=seed), 25, 3)
        wobble = np.var([twin.predict(forest.data.test.X) for twin in enough.twins(forest)], axis=0, ddof=1)
        width = intervals.three_intervals(forest)["mean"].width
        assert width == pytest.approx(2 * 1.645 * np.sqrt(wobble.mean()), rel=0.15)


def test_the_intervals_are_scored_on_noisy_answers_and_not_on_the_truth():
    page = at_preset("beyond/intervals", dataset="sine", max_features=1, interval_from="misses")
    forest = forest_on(Source("sine"), 100, 1)
    held = intervals.three_intervals(forest)["misses"].holds(forest.data.test.y)
    assert page.readings[0] == pytest.approx(100 * held.mean(), abs=0.051)
    assert "true value" not in page.text + str([chart.figure()["layout"] for chart in page.charts])


@pytest.mark.parametrize("slug", ["friedman1", "sine", "diabetes"])
def test_out_of_bag_misses_keep_the_promise_on_average(slug):
    visits = (
        at_preset("beyond/intervals", dataset=slug, seed=seed, interval_from="misses") for seed in range(30)
    )
    assert (mean([page.readings[0] for page in visits]) - 90).is_within(3)


def test_accuracy_hides_a_rare_class_that_a_lower_threshold_finds():
    for seed in SEEDS:
        page = at_preset("beyond/rare_class", seed=seed)
        found, alarms, accuracy, doing_nothing = page.readings
        more_found, more_alarms, *_ = page.move(vote_needed=10).readings
        assert found < 50 and accuracy < doing_nothing + 1
        assert more_found > 1.5 * found and alarms < more_alarms < more_found / 3


def with_rare_moon(seed):
    return forest_on(
        Source("moons", 2000, 2.0, seed=seed).twisted(rare_class.OneAgainstRest(1, 0.05)), 100, 1
    )


def test_balanced_resamples_find_more_and_inflate_the_votes():
    for forest in map(with_rare_moon, SEEDS):
        y = forest.data.test.y
        plain, balanced = (rare_class.rare_votes(forest, each) for each in (False, True))
        assert recall_score(y, balanced > 0.5) > 1.5 * recall_score(y, plain > 0.5)
        assert plain.mean() == pytest.approx(y.mean(), abs=0.02) and balanced.mean() > 3 * y.mean()


def test_the_rare_class_reads_as_scikit_learn_scores_it():
    forest = with_rare_moon(0)
    y, flagged = forest.data.test.y, forest.predict(forest.data.test.X)[:, 1] > 0.505
    scores = (
        recall_score(y, flagged),
        1 - recall_score(y, flagged, pos_label=0),
        accuracy_score(y, flagged),
        1 - y.mean(),
    )
    assert at_preset("beyond/rare_class").readings == pytest.approx(100 * np.array(scores), abs=0.051)
    assert y.mean() == pytest.approx(0.05, abs=0.001)


@pytest.mark.parametrize("slug", ["moons", "blobs", "sine", "friedman1"])
def test_the_weighted_mean_is_the_forests_prediction(slug):
    for seed in SEEDS:
        forest = forest_on(Source(slug, seed=seed), 60, 1)
        data, point = forest.data, forest.data.test.X[seed]
        answers = np.eye(data.n_classes)[data.train.y] if data.n_classes else data.train.y[:, None]
        weights = neighbours.neighbour_weights(forest.blocks(), data.train.X, point)
        assert weights @ answers == pytest.approx(forest.predict(point[None])[0], abs=1e-5)


def test_neighbours_are_near_in_the_features_that_matter():
    for seed in SEEDS:
        forest = forest_on(Source("hidden_moons", seed=seed), 50, 3)
        X, blocks = forest.train.X, list(forest.blocks())
        gaps = [neighbours.neighbour_weights(blocks, X, x) @ np.abs(X - x) for x in forest.data.test.X[:40]]
        near = np.mean(gaps, axis=0) / X.std(axis=0)
        assert near[:2].min() < 0.7 * near[2:].min()


def test_the_digits_with_the_most_say_are_shown_beside_the_test_row():
    page = at_preset("beyond/neighbours").press("digits")
    captions = page.charts[0].traces[1]["text"]
    says = [float(caption.split()[1].rstrip("%")) for caption in captions[1:]]
    assert captions[0] == "test row" and says == sorted(says, reverse=True) and 0 < sum(says) <= 100
