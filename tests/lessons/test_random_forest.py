"""The claims of /random_forest, and its readings against its charts."""

import re

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

from forest_core.lab import measures
from forest_core.lab.source import Source
from forest_core.lessons.random_forest import wall
from forest_core.lessons.random_forest.measure import first_splits
from forest_core.theory.losses import loss
from forest_core.theory.votes import vote_account
from tests.lessons.forests import bagged
from tests.scenes import at_preset

SEEDS = range(3)
every_seed = pytest.mark.parametrize("seed", SEEDS)


def forest(slug, seed, n_trees=100, **changes):
    return bagged(Source(slug, seed=seed), n_trees).but(**changes)


def visit(step, **changes):
    return at_preset(f"random_forest/{step}", **changes)


@every_seed
@pytest.mark.parametrize(("dataset", "m", "p"), [("digits", 8, 64), ("friedman1", 2, 10)])
def test_a_strong_feature_opens_most_trees_until_it_is_not_on_offer(dataset, m, p, seed):
    all_, few = (
        first_splits(forest(dataset, seed, max_depth=1, max_features=count)) / 100 for count in (p, m)
    )
    assert all_.max() > 0.4
    assert few.max() < m / p + 3 * np.sqrt(m / p * (1 - m / p) / 100)
    assert np.count_nonzero(few) > np.count_nonzero(all_)
    page = visit("roots", dataset=dataset, max_features=m, seed=seed)
    assert page.readings == pytest.approx([100 * all_.max(), 100 * few.max()])


@pytest.mark.parametrize(("m", "seed"), [(2, 0), (10, 1)])
def test_the_first_splits_agree_with_scikit_learns(m, seed):
    stumps = forest("friedman1", seed, 400, max_depth=1, max_features=m)
    library = RandomForestRegressor(200, max_depth=1, max_features=m, random_state=seed)
    library.fit(stumps.train.X, stumps.train.y)
    np.testing.assert_allclose(first_splits(stumps) / 400, library.feature_importances_, atol=0.13)


def answers_of(trees):
    return trees.all_predictions(trees.data.test.X).argmax(axis=2)


def account_of(answers, y):
    return vote_account(np.eye(10)[answers].sum(axis=0), y)


@every_seed
def test_the_forest_wins_because_its_mistakes_are_less_alike(seed):
    """Change only the likeness, and leave the trees as wrong as they were."""
    rng, y = np.random.default_rng(seed), Source("digits", seed=seed).data.test.y
    ours, theirs = (answers_of(forest("digits", seed, max_features=m)) for m in (8, 64))
    random, bagging = account_of(ours, y), account_of(theirs, y)
    assert random.mean_member_error > bagging.mean_member_error and random.vote_error < bagging.vote_error
    assert random.mistake_correlation < 0.8 * bagging.mistake_correlation

    # Each bagged tree makes its own mistakes, but on other pictures of the same digit.
    for digit in range(10):
        theirs[:, y == digit] = rng.permuted(theirs[:, y == digit], axis=1)
    scattered = account_of(theirs, y)
    assert scattered.mean_member_error == pytest.approx(bagging.mean_member_error)
    assert scattered.vote_error < random.vote_error

    # At each digit, some of the forest's trees copy one of them, until they are as alike as bagging's.
    copying = np.sqrt(1 - (1 - bagging.mistake_correlation) / (1 - random.mistake_correlation))
    leaders = ours[rng.integers(100, size=len(y)), np.arange(len(y))]
    alike = account_of(np.where(rng.random(ours.shape) < copying, leaders, ours), y)
    assert alike.mean_member_error == pytest.approx(random.mean_member_error, abs=0.02)
    assert alike.mistake_correlation == pytest.approx(bagging.mistake_correlation, abs=0.04)
    assert alike.vote_error > bagging.vote_error


def test_as_m_falls_the_trees_get_worse_and_less_alike_and_the_vote_improves_until_they_are_too_weak():
    readings = [
        [visit("mistakes", seed=seed, max_features=m).readings for m in (64, 8, 1)] for seed in range(5)
    ]
    tree, vote, correlation, _ = np.transpose(readings, (2, 0, 1))
    assert np.all(np.diff(tree) > 0) and np.all(np.diff(correlation) < 0)
    bagging, usual, fewest = vote.mean(axis=0)
    assert usual < fewest < bagging


def test_in_squared_error_the_forest_loses_to_bagging_on_the_digits():
    for seed in SEEDS:
        few, all_ = (measures.held_out_ambiguity(forest("digits", seed, max_features=m)) for m in (8, 64))
        assert few.final.ensemble_error > all_.final.ensemble_error


def test_the_account_agrees_with_scikit_learns_forest():
    def theirs(data):
        library = RandomForestClassifier(100, max_features=8, random_state=0).fit(data.train.X, data.train.y)
        return account_of(np.array([tree.predict(data.test.X) for tree in library]).astype(int), data.test.y)

    for seed in SEEDS:
        trees = forest("digits", seed, max_features=8)
        assert vars(measures.held_out_votes(trees)) == pytest.approx(vars(theirs(trees.data)), abs=0.015)


@pytest.mark.parametrize(("seed", "m"), [(0, 1), (1, 8), (2, 64)])
def test_the_wall_shows_what_each_tree_read_and_its_sum_is_the_sentences(seed, m):
    page, trees = visit("mistakes", seed=seed, max_features=m), forest("digits", seed, max_features=m)
    columns = page.series("the vote").details["test row"] - 1
    rows, answers = trees.data.test[columns], answers_of(trees)[:, columns]
    shown = answers[: wall.SHOWN_TREES]
    assert page.trace("truth")["text"] == [rows.y.astype(str).tolist()]
    assert page.trace("mistake")["text"] == np.where(shown != rows.y, shown.astype(str), "").tolist()
    np.testing.assert_array_equal(page.trace("pictures")["z"][:, :8], rows.X[0].reshape(8, 8))
    votes = np.eye(10)[answers].mean(axis=0)
    np.testing.assert_array_equal(np.isnan(page.trace("vote right")["z"][0]), loss(votes, rows.y) > 0)
    sharing, colours = votes[np.arange(len(rows)), shown][shown != rows.y], page.trace("mistake")["z"]
    assert np.all(np.diff(colours[shown != rows.y][sharing.argsort()]) >= 0)

    figures = [note["text"] for note in page.charts[0].annotations]
    tree, outvoted, overruled, vote = (float(re.search(r"[\d.]+", text)[0]) for text in figures)
    assert [tree, vote] == page.readings[:2]
    assert tree - outvoted + overruled == pytest.approx(vote, abs=1e-9 if "=" in figures[-1] else 0.21)
    assert (page.scene.guess.outcome is None) == (m == 64)


@every_seed
def test_the_walls_digits_favour_neither_forest_and_stay_as_m_moves(seed):
    pair = [forest("digits", seed, max_features=m) for m in (64, 8)]
    columns, fails = wall.shown_digits(*pair), [measures.held_out_curve(each).losses > 0 for each in pair]
    for each in fails:
        fair = wall.HARD_DIGITS * each.sum() / np.any(fails, axis=0).sum()
        assert each[columns].sum() == pytest.approx(fair, abs=1)
    for m in (1, 8):
        np.testing.assert_array_equal(
            visit("mistakes", seed=seed, max_features=m).series("the vote").details["test row"], columns + 1
        )

    ours, bagging = (chart.traces for chart in visit("mistakes", seed=seed).charts)
    colours = [
        np.nanmean(next(t["z"] for t in traces if t["name"] == "mistake")) for traces in (ours, bagging)
    ]
    assert colours[0] < colours[1]


@every_seed
def test_the_answer_has_the_puzzles_own_digits_and_bars_and_the_walls_votes(seed):
    answer, puzzle = visit("answer", seed=seed), at_preset("/puzzle", seed=seed)
    np.testing.assert_array_equal(answer.charts[0].traces[0]["z"], puzzle.charts[0].traces[0]["z"])
    assert [answer.series(bar.name).x for bar in puzzle.charts[1].series] == [
        bar.x for bar in puzzle.charts[1].series
    ]
    good, bagging, ours = answer.readings
    assert good > bagging > ours
    assert [ours, bagging] == [visit("mistakes", seed=seed, max_features=m).readings[1] for m in (8, 64)]


@every_seed
def test_each_slider_does_what_its_line_says(seed):
    usual = forest("digits", seed, max_features=8)
    one, ten, hundred, more = (measures.held_out_votes(usual.but(n_trees=size)) for size in (1, 10, 100, 300))
    assert one.vote_error > ten.vote_error > hundred.vote_error
    assert more.vote_error == pytest.approx(hundred.vote_error, abs=0.01)
    for smaller in usual.but(max_features=2), usual.but(draws=usual.recipe.draws // 5):
        found = measures.held_out_votes(smaller)
        assert found.mean_member_error > hundred.mean_member_error
        assert found.mistake_correlation < hundred.mistake_correlation
