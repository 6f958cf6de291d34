"""The claims of /bagging, and its words against its numbers."""

import re

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from forest_core.charts.tree import path_to_leaf, tree_chart
from forest_core.data import real
from forest_core.data.dataset import Rows
from forest_core.lab import measures
from forest_core.lab.experiment import Experiment
from forest_core.lab.source import Source
from forest_core.lessons.bagging import measure
from forest_core.model.recipe import Recipe
from forest_core.numbers import percent
from forest_core.runtime.uploads.table import Upload
from forest_core.theory.learners import fit_and_predict
from tests.driving import wait_until_idle
from tests.scenes import Visit, at_preset

SEEDS = range(3)
over_seeds = pytest.mark.parametrize("seed", SEEDS)


def bagged(source, n_trees=1, **recipe):
    data = source.data
    return Experiment(source, Recipe(data.n_features, data.n_rows, seed=source.seed, **recipe), n_trees)


def error(forest):
    return measures.held_out_error(forest).value


def as_upload(X, y, features, classes, target="y"):
    return Upload(real.Table(Rows(X, y), features, classes, target), features, tuple(range(len(features))))


@pytest.mark.parametrize("dataset", ["moons", "diagonal", "sine"])
def test_the_vote_outvotes_what_few_trees_learnt(dataset):
    curves = [measures.held_out_curve(bagged(Source(dataset, seed=seed), 20)) for seed in range(10)]
    assert sum(curve.final < curve.mean_member_error for curve in curves) >= 9


@over_seeds
def test_more_trees_settle_and_do_not_overfit(seed):
    page = at_preset("bagging/mistakes", seed=seed)
    vote, plain = page.series("vote"), page.series("plain tree").y[0]
    assert vote.y[-1] < 0.6 * min(plain, vote.y[0])
    assert np.ptp(vote.y[vote.x >= 50]) < 0.01
    assert vote.y[-1] < vote.y.min() + 0.005


def test_a_tree_on_a_resample_tends_to_be_worse_than_one_on_all_the_rows():
    pages = [at_preset("bagging/mistakes", seed=seed) for seed in SEEDS]
    assert np.mean([page.series("vote").y[0] - page.series("plain tree").y[0] for page in pages]) > 0.01


@pytest.mark.parametrize(("dataset", "rows"), [("moons", 200), ("blobs", 50), ("penguins", 200)])
def test_five_hundred_trees_do_as_well_as_any_smaller_forest_on_average(dataset, rows):
    pages = [
        Visit("bagging", view="mistakes", dataset=dataset, rows=rows, trees=500, seed=seed)
        for seed in range(5, 11)
    ]
    errors = np.mean([page.series("vote").y for page in pages], axis=0)
    assert errors[-1] < errors[0] and errors[-1] < errors.min() + 0.005


@pytest.mark.parametrize(
    "link",
    [
        {"dataset": "blobs", "seed": 9, "rows": 50},
        {"dataset": "penguins", "trees": 7},
        {"dataset": "moons", "trees": 133, "voting": "hard", "max_depth": 3},
    ],
)
def test_the_sentence_reads_the_bold_line_which_is_the_mean_of_the_pale_ones(link):
    page = Visit("bagging", view="mistakes", **link)
    vote = page.series("vote")
    runs = np.array([page.series(f"order {number + 1}").y for number in range(measure.ORDERS)])
    np.testing.assert_allclose(vote.y, runs.mean(axis=0))
    (here,) = vote.y[vote.x == int(page.link["trees"])]
    assert page.readings == pytest.approx([100 * vote.y[0], 100 * here], abs=0.051)
    assert page.scene.guess.outcome != "rise"


def test_identical_trees_vote_as_one_and_the_verdict_says_so():
    page = Visit("bagging", view="mistakes", replace="false", max_depth=1)
    assert page.readings[0] == page.readings[1] and page.scene.guess.outcome == "flat"


def test_the_first_order_is_the_forest_itself_across_blocks():
    forest, sizes = bagged(Source("moons"), 120), (1, 7, 51, 120)
    expected = [error(forest.but(n_trees=size)) for size in sizes]
    assert measure.growth(forest, sizes).runs[0] == pytest.approx(expected)


@over_seeds
def test_the_gallery_shows_the_first_trees_mistakes_and_most_are_put_right(seed):
    page, forest = at_preset("bagging/mistakes", seed=seed), bagged(Source("digits", seed=seed), 20)
    test = forest.data.test
    answers = forest.all_predictions(test.X).argmax(axis=2)
    misread = np.flatnonzero(answers[0] != test.y)
    counts = (answers[..., None] == np.arange(10)).sum(axis=0)
    wins = (counts >= counts[np.arange(len(test)), test.y, None]).sum(axis=1) == 1
    np.testing.assert_array_equal(page.table(1).filter(like="pixel"), test.X[misread[:32]])
    for caption, row in zip(page.charts[1].traces[1]["text"], misread[:32], strict=True):
        assert (caption == f"{test.y[row]} ✓") == wins[row]
    assert f"Of all {len(misread)}, the vote puts {wins[misread].sum()} right" in page.text
    assert f"It loses {np.sum(~wins) - np.sum(~wins[misread])} that" in page.text
    assert wins[misread].mean() > 0.5


@over_seeds
def test_two_deep_trees_are_no_better_than_one(seed):
    pair = bagged(Source("moons", seed=seed), 2)
    assert error(pair) == pytest.approx(measures.held_out_curve(pair).mean_member_error)


def test_on_the_diagonal_the_vote_beats_a_tree_of_any_depth():
    forests = [bagged(Source("diagonal", seed=seed), 20) for seed in range(20)]
    best = [min(error(each.plain_tree().but(max_depth=depth)) for depth in range(1, 13)) for each in forests]
    assert np.mean(np.less([error(each) for each in forests], best)) >= 0.75
    assert "any depth" not in at_preset("bagging/viewer", dataset="moons").text


@over_seeds
def test_trees_that_all_see_the_same_rows_have_nothing_to_outvote(seed):
    resampled = bagged(Source("diagonal", seed=seed), 20)
    gain, without = (
        curve.mean_member_error - curve.final
        for curve in map(measures.held_out_curve, (resampled, resampled.but(replace=False)))
    )
    assert gain > 0.01 and abs(without) < gain / 3


@over_seeds
@pytest.mark.parametrize(("depth", "same"), [(None, True), (3, False)])
def test_hard_and_soft_votes_differ_only_with_mixed_leaves(seed, depth, same):
    soft = bagged(Source("moons", seed=seed), 25, max_depth=depth)
    X = soft.data.test.X
    assert np.allclose(soft.predict(X), soft.but(hard=True).predict(X)) == same
    assert (
        "soft vote is the same" in Visit("bagging", view="vote", seed=seed, max_depth=depth or "none").text
    ) == same


@over_seeds
def test_a_path_ends_in_the_leaf_that_the_kernel_finds_and_is_always_drawn_whole(seed):
    forest = bagged(Source("friedman1", seed=seed))
    tree = forest.tree(0).tree(0)
    for point in forest.data.test.X[:10]:
        path = path_to_leaf(tree, point)
        assert tree.value[path[-1]] == forest.predict(point[None])[0]
        marks = {
            each.name: each for each in tree_chart(tree, forest.data, title="", depth=2, point=point).series
        }
        assert max(marks["leaf"].y) >= len(path) - 1
        hidden = sum(int(text.split()[0]) for text in marks["folded branch"].value)
        assert hidden + len(marks["leaf"].x) == np.sum(tree.feature < 0)


def test_the_sentence_counts_the_ballots_and_tells_when_hard_and_soft_votes_part():
    forest = bagged(Source("moons"), 10, max_depth=4)
    places = np.mgrid[0:101:2, 0:101:2].reshape(2, -1).T
    X = forest.data.bounds[:, 0] + np.ptp(forest.data.bounds, axis=1) * places / 100
    hard, soft = forest.but(hard=True).predict(X), forest.predict(X)
    tied, parted = np.isclose(hard[:, 0], 0.5), hard.argmax(axis=1) != soft.argmax(axis=1)
    names = forest.data.class_names
    for at in (
        np.argmax(tied & (soft[:, 0] != 0.5)),
        np.argmax(parted & ~tied),
        np.argmax(~parted & (hard != soft).any(axis=1)),
    ):
        page = Visit("bagging", view="vote", trees=10, point_across=places[at, 0], point_up=places[at, 1])
        shapes = page.trace("ballots")["marker"]["symbol"]
        assert page.readings == [max(map(shapes.count, shapes)), round(100 * soft[at].max())]
        winner = "is a tie" if tied[at] else f"goes to **{names[hard[at].argmax()]}**"
        assert f"hard vote {winner}" in page.sentence
        assert f"soft vote goes to **{names[soft[at].argmax()]}**" in page.sentence


def test_the_digits_come_closest_vote_first_and_the_sentence_reads_the_tallest_bar():
    page, tallest = at_preset("bagging/vote", trees=20).press("digits"), []
    for place in (1, 30, 100, 500):
        page = page.move(test_digit=place)
        votes = np.concatenate([page.series(name).y for name in ("right", "wrong")])
        assert votes.sum() == 20 and f"**{votes.max():.0f} of 20**" in page.sentence
        tallest.append(votes.max())
    assert tallest == sorted(set(tallest))


@over_seeds
def test_resamples_remove_only_part_of_the_variance(seed):
    page = at_preset("bagging/average", seed=seed)
    fresh, resampled = page.series("fresh rows"), page.series("resamples").y
    assert 5 * fresh.y[-1] < resampled[-1] < 0.7 * fresh.y[0]
    assert resampled[-1] == pytest.approx(resampled[-2], rel=0.1)
    at_twenty = list(fresh.x).index(20)
    assert page.readings == pytest.approx([fresh.y[0], fresh.y[at_twenty], resampled[at_twenty]], rel=0.02)


@pytest.mark.parametrize("members_from", ["resamples", "fresh"])
def test_the_average_is_the_mean_of_the_curves_on_show(members_from):
    page = at_preset("bagging/average", trees=7, members_from=members_from)
    curves = [page.series(f"tree {number}").y for number in range(1, 8)]
    np.testing.assert_allclose(page.series("average").y, np.mean(curves, axis=0))


@over_seeds
@pytest.mark.parametrize("dataset", ["sine", "ramp"])
def test_bagging_helps_a_deep_tree_and_hardly_a_line(dataset, seed):
    source = Source(dataset, seed=seed)
    tree, line = (measure.alone_and_bagged(source, name, 20, 0).mean(axis=1) for name in ("tree", "linear"))
    assert tree[1] < 0.85 * tree[0]
    assert line[1] == pytest.approx(line[0], rel=0.02)


@pytest.mark.parametrize("dataset", ["moons", "diagonal", "ramp"])
def test_each_models_sentence_agrees_with_its_bars_and_its_members_are_drawn(dataset):
    for place, learner in enumerate(["tree", "stump", "linear", "neighbours"]):
        page = at_preset("bagging/learners", dataset=dataset, learner=learner, trees=4)
        alone, together = (page.series(name).y[place] for name in ("alone", "bagged"))
        scale = 1 if dataset == "ramp" else 100
        assert page.readings == pytest.approx([scale * alone, scale * together], rel=0.01)
        label = re.sub("<.*?>", "", page.charts[1].figure()["layout"]["annotations"][place]["text"])
        assert percent(together / alone - 1, 0) in label
        verdict = "too uncertain" if "?" in label else "clear fall" if together < alone else "clear rise"
        assert verdict in page.sentence
        assert np.isfinite(page.trace("member" if dataset == "ramp" else "members' boundaries")["y"]).any()


def test_a_learner_alone_sees_every_row_once_and_missing_classes_keep_their_columns():
    data = Source("friedman1").data
    expected = LinearRegression().fit(data.train.X, data.train.y).predict(data.test.X)
    np.testing.assert_allclose(fit_and_predict("linear", data.train, 0, data.test.X, None, 0)[:, 0], expected)
    rows = Rows(np.array([[0.0], [1.0]]), np.array([0, 2]))
    assert fit_and_predict("tree", rows, 3, rows.X, None, 0).tolist() == [[1, 0, 0], [0, 0, 1]]


@over_seeds
def test_a_forest_is_level_beyond_its_rows_and_within_their_range(seed):
    page = at_preset("bagging/beyond", seed=seed)
    kept = Source("ramp", n_rows=50, seed=seed).twisted(measure.LeftmostRows(60)).data.train
    forest, line = page.series("forest"), page.series("line fit")
    assert len(kept) == 30 and np.ptp(forest.y[forest.x > kept.X.max()]) == 0
    assert kept.y.min() <= forest.y.min() and forest.y.max() <= kept.y.max()
    said, truth = page.readings
    assert said == pytest.approx(forest.y[-1], abs=0.01)
    assert abs(line.y[-1] - truth) < abs(said - truth)


@over_seeds
def test_a_forest_pulls_extremes_towards_the_middle(seed):
    def slopes(noise_features):
        forest = bagged(Source("friedman1", noise_features=noise_features, seed=seed), 30)
        test = forest.data.test
        truth, predictions = forest.data.truth(test.X)[:, 0], forest.predict(test.X)[:, 0]
        return [np.polyfit(answers, predictions, 1)[0] for answers in (test.y, truth)]

    (on_answers, on_truth), (_, with_more_features) = slopes(0), slopes(20)
    assert on_answers < on_truth < 0.9
    assert with_more_features < on_truth


@pytest.mark.parametrize(("n_rows", "n_features", "n_classes"), [(4, 1, 0), (5, 1, 3), (12, 3, 9)])
def test_every_step_takes_a_tiny_upload_with_hostile_names(n_rows, n_features, n_classes):
    X = np.random.default_rng(0).normal(size=(n_rows, n_features))
    y = np.arange(n_rows) % n_classes if n_classes else X[:, 0]
    features, classes = (tuple(f"<a>[{i}](x)" for i in range(count)) for count in (n_features, n_classes))
    upload = as_upload(X, y, features, classes, "<a>y")
    for view in ("viewer", "mistakes", "vote", "learners", "beyond"):
        page = Visit("bagging", upload=upload, dataset="upload", view=view, trees=2)
        assert page.sentence and not re.search(r"(?<!\\)\]\(x\)|\bnan\b", page.text)
        assert "<a>" not in str([chart.figure() for chart in page.charts])


def test_each_tap_on_a_phone_moves_the_point_to_where_it_lands(open_page):
    page = open_page("bagging?view=vote", 390, 844, has_touch=True, is_mobile=True)
    for across, up in [(25, 75), (80, 30), (10, 10)]:
        x, y = page.locator(".js-plotly-plot").first.evaluate(
            """(plot, [across, up]) => {
                const { l, t, w, h } = plot._fullLayout._size, box = plot.getBoundingClientRect();
                return [box.x + l + w * across / 100, box.y + t + h * (1 - up / 100)];
            }""",
            [across, up],
        )
        page.touchscreen.tap(x, y)
        page.wait_for_url(re.compile(f"point_across={across}&point_up={up}"))
        wait_until_idle(page)
